//! House rules: choosing a set for a battle, and editing one as text that is checked as it is typed.

use std::marker::PhantomData;

use bevy_egui::egui::{Frame, Label, RichText, ScrollArea, TextEdit, Ui};

use super::bench::{AnyBench, Bench, Tools, Work};
use crate::{
    Error,
    app::{
        tabletop::Buildable,
        theme,
        widgets::{self, Scrolling, forms, muted},
    },
    content::{Document, Kind, ScenarioParts, writing},
    game::RulesetId,
    workshop::{files::HouseRules, shelf::Shelf},
};

/// Wide enough that no row of a table wraps.
const LINE_WIDTH: f32 = 2600.0;

pub struct HouseRulesChoice<R: Buildable>(Vec<HouseRules<R>>);

impl<R: Buildable> HouseRulesChoice<R> {
    pub fn on(shelf: &Shelf) -> Self {
        Self(shelf.readable(Kind::HouseRules, R::GAME, HouseRules::read))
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

pub fn open<R: Buildable>(file: Option<&Document>) -> Result<Box<dyn AnyBench>, Error> {
    let text =
        file.map_or_else(writing::house_rules::<R>, |file| Ok(file.text().replace("\r\n", "\n")))?;
    Ok(Bench::open(TextEditor::<R>(PhantomData), text))
}

impl<R: Buildable> Work for TextEditor<R> {
    type Draft = String;

    const KIND: Kind = Kind::HouseRules;
    const RULESET: RulesetId = R::ID;
    const NAME: &str = "House rules";

    /// Found without reading the whole, which may be half typed.
    fn title(text: &String) -> String {
        let title =
            text.split_once("title: \"").and_then(|(_, rest)| rest.split(['"', '\n']).next());
        title.unwrap_or("House rules").to_owned()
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
                        ui.add(editor.desired_width(LINE_WIDTH))
                    });
                });
            });
        });
    }
}
