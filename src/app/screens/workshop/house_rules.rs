//! House rules: choosing a set for a battle, and editing one as tables or as text.

use std::ops::Range;

use bevy_egui::egui::{Frame, Label, RichText, ScrollArea, TextEdit, Ui};

use super::grid::GridEditor;
use super::open_editor::{AnyEditor, FileEditor, OpenEditor, Tools};
use crate::workshop::grid::Tables;
use crate::{
    Error, any_file,
    app::{
        tabletop::Buildable,
        theme,
        widgets::{self, Scrolling, forms, muted},
    },
    content::{
        Document, Kind,
        tokens::{tokens, values_of},
        writing,
    },
    game::{GameId, ron_text},
    workshop::{files::HouseRules, user_files::UserFiles},
};

/// Wide enough that no row of a table wraps.
const LINE_WIDTH: f32 = 2600.0;

pub struct HouseRulesChoice<R: Buildable>(Vec<HouseRules<R>>);

impl<R: Buildable> HouseRulesChoice<R> {
    pub fn on(user_files: &UserFiles) -> Self {
        Self(any_file::readable(user_files, Kind::HouseRules, R::GAME, HouseRules::read))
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
            scenario.house_rules =
                self.0.get(place).map(|rules| rules.house_rules.clone()).unwrap_or_default();
            *setup = R::set_up(scenario)?;
        }
        Ok(())
    }
}

struct RulesEditor<R> {
    grid: GridEditor<R>,
    shows_text: bool,
}

pub fn open<R: Buildable>(file: Option<&Document>) -> Result<Box<dyn AnyEditor>, Error> {
    let text =
        file.map_or_else(writing::house_rules::<R>, |file| Ok(file.text().replace("\r\n", "\n")))?;
    let shows_text = Tables::<R>::of(&text).is_err();
    Ok(OpenEditor::open(RulesEditor::<R> { grid: GridEditor::default(), shows_text }, text))
}

impl<R: Buildable> FileEditor for RulesEditor<R> {
    type Draft = String;

    const KIND: Kind = Kind::HouseRules;
    const RULESET: GameId = R::GAME;
    const NAME: &str = "House rules";

    fn title(text: &String) -> String {
        let Some(quoted) = title_in(text).map(|place| &text[place]) else {
            return "House rules".to_owned();
        };
        ron::from_str(quoted).unwrap_or_else(|_| quoted.trim_matches('"').to_owned())
    }

    fn retitle(text: &mut String, title: &str) {
        let quoted = ron_text::inline(&title);
        let opening = tokens(text).into_iter().find(|token| token.text == "(" && token.depth == 0);
        let first_field = opening.map_or(0, |bracket| bracket.span().end);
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

    fn buttons(&mut self, ui: &mut Ui, _: &String, _: &Result<(), String>, _: &mut Tools) {
        self.shows_text ^=
            ui.button(if self.shows_text { "As tables" } else { "As text" }).clicked();
    }

    fn show(&mut self, ui: &mut Ui, text: &mut String, _: &mut Tools) {
        if !self.shows_text {
            return self.grid.show(ui, text, |ui, text| {
                let mut title = Self::title(text);
                if forms::text(ui, "Title", &mut title) {
                    Self::retitle(text, &title);
                }
            });
        }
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

/// Where the title is, with its quotes. The text may be half typed, so it is not parsed.
fn title_in(text: &str) -> Option<Range<usize>> {
    let tokens = tokens(text);
    let mut values = values_of(&tokens, "title").map(|at| tokens[at]);
    let title = values.find(|value| value.depth == 1 && value.is_string())?;
    // One that lacks its closing quote would run on through the lines below.
    Some(title.start..title.start + title.text.lines().next()?.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::battle_cry::BattleCry;

    type Editor = RulesEditor<BattleCry>;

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

    #[test]
    fn slashes_in_a_string_do_not_hide_the_title() {
        let mut text =
            r#"(house_rules: (name: "A // B"), /* title: "Old" */ title: "Ours")"#.to_owned();
        assert_eq!(Editor::title(&text), "Ours");
        Editor::retitle(&mut text, "New");
        assert_eq!(text, r#"(house_rules: (name: "A // B"), /* title: "Old" */ title: "New")"#);
    }
}
