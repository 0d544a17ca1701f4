use serde::Serialize;
use serde_json::json;

use super::Output;
use crate::{
    Error,
    content::Document,
    game::counted,
    workshop::{any_file, shelf::Shelf},
};

#[derive(clap::Args)]
pub struct Args {
    /// Scenarios, campaigns, designs, fleets, CSV rosters, house rules, lessons or saves
    #[arg(value_name = "FILE", required = true)]
    files: Vec<String>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Finding<'a> {
    file: &'a str,
    ok: bool,
    message: String,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let shelf = Shelf::of_user()?;
    let mut findings = Vec::new();
    for file in &args.files {
        let checked = check(file, &shelf).inspect_err(|fault| eprintln!("{fault}"));
        let ok = checked.is_ok();
        findings.push(Finding {
            file,
            ok,
            message: checked.unwrap_or_else(|fault| fault.to_string()),
        });
    }
    let sound: Vec<_> =
        findings.iter().filter(|one| one.ok).map(|one| one.message.as_str()).collect();
    if args.output.json || !sound.is_empty() {
        args.output.print(&json!({ "files": findings }), &sound.join("\n"))?;
    }
    match findings.len() - sound.len() {
        0 => Ok(()),
        faulty => Err(Error::new(
            "check",
            counted(faulty as i64, "file has a mistake", "files have mistakes"),
        )),
    }
}

fn check(file: &str, shelf: &Shelf) -> Result<String, Error> {
    let document = Document::find(file)?;
    let (kind, ruleset) = any_file::identify(&document, shelf)?;
    let title = any_file::check(&document, (kind, ruleset), shelf)?;
    Ok(format!("{file}: \"{title}\" is a sound {} for {}", kind.noun(), ruleset.title()))
}
