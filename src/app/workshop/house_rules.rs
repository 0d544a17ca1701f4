//! House rules: choosing a set for a battle, and editing one as text that is checked as it is typed.

use std::{marker::PhantomData, ops::Range};

use bevy_egui::egui::{Frame, Label, RichText, ScrollArea, TextEdit, Ui};

use super::open_editor::{AnyEditor, FileEditor, OpenEditor, Tools};
use crate::{
    Error,
    app::{
        tabletop::Buildable,
        theme,
        widgets::{self, Scrolling, forms, muted},
    },
    content::{Document, Kind, ScenarioParts, writing},
    game::RulesetId,
    workshop::{files::HouseRules, user_files::UserFiles},
};

/// Wide enough that no row of a table wraps.
const LINE_WIDTH: f32 = 2600.0;

pub struct HouseRulesChoice<R: Buildable>(Vec<HouseRules<R>>);

impl<R: Buildable> HouseRulesChoice<R> {
    pub fn on(user_files: &UserFiles) -> Self {
        Self(user_files.readable(Kind::HouseRules, R::GAME, HouseRules::read))
    }

    pub fn show(&self, ui: &mut Ui, setup: &mut R::Setup) -> Result<(), Error> {
        widgets::caption(ui, "House rules");
        let tables = R::scenario(setup).house_tables();
        ui.label(muted(match (tables.is_empty(), self.0.is_empty()) {
            (true, true) => "None. You can write some in the workshop.".to_owned(),
            (true, false) => "None.".to_owned(),
            (false, _) => {
                format!("These tables are changed: {}.", tables.join(", ").replace('_', " "))
            }
        }));
        if tables.is_empty() && self.0.is_empty() {
            return Ok(());
        }
        let titles = self.0.iter().map(|rules| rules.title.as_str());
        let titles: Vec<_> = titles.chain(["No house rules"]).collect();
        if let Some(place) = forms::menu(ui, "Choose house rules…", &titles) {
            let mut scenario = R::scenario(setup).clone();
            *scenario.outline().house_rules =
                self.0.get(place).map(|rules| rules.house_rules.clone()).unwrap_or_default();
            *setup = R::set_up(scenario)?;
        }
        Ok(())
    }
}

struct TextEditor<R>(PhantomData<R>);

pub fn open<R: Buildable>(file: Option<&Document>) -> Result<Box<dyn AnyEditor>, Error> {
    let text =
        file.map_or_else(writing::house_rules::<R>, |file| Ok(file.text().replace("\r\n", "\n")))?;
    Ok(OpenEditor::open(TextEditor::<R>(PhantomData), text))
}

impl<R: Buildable> FileEditor for TextEditor<R> {
    type Draft = String;

    const KIND: Kind = Kind::HouseRules;
    const RULESET: RulesetId = R::ID;
    const NAME: &str = "House rules";

    fn title(text: &String) -> String {
        let Some(quoted) = title_in(text).map(|place| &text[place]) else {
            return "House rules".to_owned();
        };
        ron::from_str(quoted).unwrap_or_else(|_| quoted.trim_matches('"').to_owned())
    }

    fn retitle(text: &mut String, title: &str) {
        let quoted = writing::inline(&title);
        let first_field = ends_of(text, "(").next().unwrap_or(0);
        match title_in(text) {
            Some(place) => text.replace_range(place, &quoted),
            None => text.insert_str(first_field, &format!("title: {quoted}, ")),
        }
    }

    fn text(text: &String) -> String {
        text.clone()
    }

    fn check(&self, text: &String) -> Result<(), String> {
        let read = HouseRules::<R>::read(&Document::new("", text));
        read.map(drop).map_err(|fault| match fault.to_string().split_at(1) {
            (_, rest) if rest.starts_with(' ') => crate::game::capitalised(rest.trim_start()),
            (_, place) => format!("Line {place}"),
        })
    }

    fn show(&mut self, ui: &mut Ui, text: &mut String, _: &mut Tools) {
        Frame::new().fill(theme::SPACE).inner_margin(12).show(ui, |ui| {
            ScrollArea::both().auto_shrink(false).reaching(ui, |ui| {
                ui.horizontal_top(|ui| {
                    let numbers: String =
                        (1..=text.split('\n').count()).map(|line| format!("{line:4}\n")).collect();
                    ui.add(
                        Label::new(RichText::new(numbers).monospace().color(theme::MUTED)).extend(),
                    );
                    let editor =
                        TextEdit::multiline(text).code_editor().frame(Frame::NONE).margin(0);
                    ui.allocate_ui([LINE_WIDTH, 0.0].into(), |ui| {
                        forms::lines(ui, editor.desired_width(LINE_WIDTH));
                    });
                });
            });
        });
    }
}

/// Where the title is, with its quotes. It is found without reading the whole, which may be half typed.
fn title_in(text: &str) -> Option<Range<usize>> {
    let value =
        |end: usize| text[end..].trim_start().strip_prefix(':')?.trim_start().strip_prefix('"');
    let rest = ends_of(text, "title").find_map(value)?;
    let (start, mut escaped) = (text.len() - rest.len(), false);
    let length = rest.find(|letter| {
        let ends = letter == '\n' || letter == '"' && !escaped;
        escaped = letter == '\\' && !escaped;
        ends
    });
    let length = length.unwrap_or(rest.len());
    Some(start - 1..start + length + usize::from(rest[length..].starts_with('"')))
}

/// The place after each `word` that is not in a comment.
fn ends_of(text: &str, word: &str) -> impl Iterator<Item = usize> {
    let is_comment =
        |before: &str| before.rsplit('\n').next().is_some_and(|line| line.contains("//"));
    let found = text.match_indices(word).filter(move |&(place, _)| !is_comment(&text[..place]));
    found.map(|(place, word)| place + word.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::battle_cry::BattleCry;

    type Editor = TextEditor<BattleCry>;

    #[test]
    fn the_title_is_found_and_changed_however_it_is_typed() {
        let new = r#"The "Iron" rules \"#;
        for (title, field) in [
            ("Ours", r#"title: "Ours","#),
            ("Ours", "title :\n\"Ours\","),
            (r#"A "B""#, r#"title:"A \"B\"","#),
            ("House rules", ""),
        ] {
            let mut text =
                format!("// (title: \"Old\")\n(ruleset: \"battle-cry\", {field} house_rules: ())");
            assert_eq!(Editor::title(&text), title);
            Editor::retitle(&mut text, new);
            assert_eq!(
                HouseRules::<BattleCry>::read(&Document::new("", &text)).unwrap().title,
                new
            );
        }
        assert_eq!(Editor::title(&"(title: \"Half\n".to_owned()), "Half");
    }
}
