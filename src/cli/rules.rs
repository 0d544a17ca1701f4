use super::{Game, Output};
use crate::{
    Error,
    campaign::with_game,
    content::{Playable, reference::Reference, rulebook::Rulebook},
    game::{Explained, GameId, RulesTable},
};

const SOURCES: &str = "Each paragraph says where it is from. *Printed* rules were published by the \
    game's authors, and are retold here. A *ruling* is ours, where they left something open. What is \
    *reconstructed* was not available to us, and is rebuilt to agree with the printed numbers.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let text = markdown(args.game.id()?)?;
    args.output.print(&serde_json::json!({ "markdown": text }), text.trim_end())
}

fn markdown(game: GameId) -> Result<String, Error> {
    let mut page = format!("# {}\n\n{SOURCES}\n\n## Quick reference\n", game.title());
    let Reference { parts, glossary } = Reference::of(game)?;
    for (heading, lines) in parts {
        page += &format!("\n**{heading}**\n\n");
        page.extend(lines.iter().map(|line| format!("- {line}\n")));
    }
    page += "\n## Glossary\n\n| Term | Meaning |\n|---|---|\n";
    page.extend(glossary.iter().map(|(term, meaning)| format!("| {term} | {meaning} |\n")));
    let tables = with_game!(game, R => R::tables(&*R::example()?));
    for topic in Rulebook::of(game)?.topics {
        page += &format!("\n## {}\n", topic.title);
        page.extend(topic.text.iter().map(|(source, text)| format!("\n*{source:?}.* {text}\n")));
        let is_shown = |table: &&RulesTable| topic.tables.iter().any(|title| title == table.title);
        page.extend(tables.iter().filter(is_shown).map(table));
    }
    Ok(page)
}

fn table(RulesTable { title, source, corner, columns, rows, .. }: &RulesTable) -> String {
    let line = |heading: &str, cells: &[String]| format!("| {heading} | {} |\n", cells.join(" | "));
    let rows: String = rows.iter().map(|(heading, cells)| line(heading, cells)).collect();
    let rule = "---|".repeat(columns.len() + 1);
    format!("\n**{title}** ({source})\n\n{}|{rule}\n{rows}", line(corner, columns))
}
