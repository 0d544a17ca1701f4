//! The rulebook's window.

mod example;
mod links;
mod reference;

use bevy_egui::egui::{Context, RichText, ScrollArea, TextEdit, Ui};

use super::{
    diagram::chart::{self, Grid},
    theme,
    widgets::{self, Scrolling, muted},
};
use crate::{
    Error,
    content::{
        lesson::LessonFile,
        reference::Reference,
        rulebook::{Rulebook, Topic},
    },
    game::{Explained, GameId, RulesTable, TableCell, View},
};
use example::Example;

pub struct RulesWindow {
    ruleset: GameId,
    book: Rulebook,
    reference: Reference,
    pub tables: Vec<RulesTable>,
    lessons: Vec<LessonFile>,
    open_at: Option<Place>,
    search: String,
}

struct Place {
    topic: String,
    /// One of the topic's tables, in place of its words.
    table: Option<String>,
    lit: Vec<TableCell>,
    /// The topic's, once it has been shown.
    example: Option<Result<Example, Error>>,
}

impl Place {
    fn of(topic: &str) -> Self {
        Self { topic: topic.to_owned(), table: None, lit: Vec::new(), example: None }
    }
}

impl RulesWindow {
    /// With the tables that are in force in that battle.
    pub fn of<R: Explained>(state: &View<R>) -> Result<Self, Error> {
        Ok(Self {
            ruleset: R::GAME,
            book: Rulebook::of(R::GAME)?,
            reference: Reference::of(R::GAME)?,
            tables: R::tables(state),
            lessons: LessonFile::built_in_for(R::GAME)?,
            open_at: None,
            search: String::new(),
        })
    }

    pub fn table(&self, title: &str) -> Option<&RulesTable> {
        self.tables.iter().find(|table| table.title == title)
    }

    pub fn open(&mut self) {
        self.open_at = Some(Place::of(reference::PAGES[0].0));
    }

    pub fn open_table(&mut self, title: &str, lit: Vec<TableCell>) {
        let topic =
            self.book.topics.iter().find(|topic| topic.tables.iter().any(|table| table == title));
        self.open_at = topic.map(|topic| Place {
            table: Some(title.to_owned()),
            lit,
            ..Place::of(&topic.title)
        });
    }

    /// Returns a lesson whose link was clicked.
    pub fn show(&mut self, ctx: &Context) -> Option<&LessonFile> {
        let mut place = self.open_at.take()?;
        let window = ctx.viewport_rect();
        let (mut closed, mut lesson) = (false, None);
        let title = format!("{} rulebook", self.ruleset.title());
        let dismissed = widgets::dialog(ctx, &title, (window.width() - 90.0).min(1180.0), |ui| {
            ui.horizontal_top(|ui| {
                ui.set_height((window.height() - 190.0).min(620.0));
                ui.vertical(|ui| self.contents(ui, &mut place));
                ui.separator();
                ui.vertical(|ui| lesson = self.entry(ui, &mut place));
            });
            closed = ui.button("Close").clicked();
        });
        if closed || dismissed || lesson.is_some() {
            self.search.clear();
        } else {
            self.open_at = Some(place);
        }
        self.lessons.get(lesson?)
    }

    fn contents(&mut self, ui: &mut Ui, place: &mut Place) {
        ui.set_width(240.0);
        let field =
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search the rules").margin(6));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let found = self.book.search(&self.search);
        match found.first() {
            Some(best) if field.changed() => *place = Place::of(&best.title),
            Some(_) => {}
            None => drop(ui.label(muted("No entry has all those words."))),
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt("topics").auto_shrink(false).reaching(ui, |ui| {
            let pages =
                reference::PAGES.map(|page| page.0).into_iter().filter(|_| self.search.is_empty());
            for title in pages.chain(found.iter().map(|topic| &topic.title[..])) {
                if ui.selectable_label(place.topic == title, title).clicked() {
                    *place = Place::of(title);
                }
            }
        });
    }

    /// Returns the place in `lessons` of one that was clicked.
    fn entry(&self, ui: &mut Ui, place: &mut Place) -> Option<usize> {
        if let Some((title, page)) = reference::PAGES.into_iter().find(|page| page.0 == place.topic)
        {
            ScrollArea::vertical()
                .id_salt(title)
                .auto_shrink(false)
                .reaching(ui, |ui| page(ui, &self.reference));
        }
        let topic = self.book.titled(&place.topic)?;
        if !topic.tables.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for table in [None].into_iter().chain(topic.tables.iter().map(Some)) {
                    let label =
                        table.map_or("The rule".to_owned(), |title| format!("Table: {title}"));
                    if ui.add(widgets::choice(&label, place.table.as_ref() == table)).clicked() {
                        *place = Place { table: table.cloned(), ..Place::of(&topic.title) };
                    }
                }
            });
        }
        if let Some(table) = place.table.as_ref().and_then(|title| self.table(title)) {
            ui.label(muted(chart::legend(table)));
            Grid::new(table, &place.lit).whole(ui);
            return None;
        }
        let shown =
            ScrollArea::vertical().id_salt(&topic.title).auto_shrink(false).reaching(ui, |ui| {
                ui.scope(|ui| {
                    ui.set_max_width(700.0);
                    page(ui, topic);
                });
                match topic.example.as_ref().map(|(lesson, step)| {
                    place.example.get_or_insert_with(|| Example::of(lesson, *step))
                }) {
                    Some(Ok(example)) => example.show(ui),
                    Some(Err(error)) => drop(ui.colored_label(theme::GOLD, error.to_string())),
                    None => {}
                }
                ui.add_space(6.0);
                let linked = self
                    .lessons
                    .iter()
                    .enumerate()
                    .filter(|(_, lesson)| lesson.synopsis.topics.contains(&topic.title));
                linked.fold(None, |clicked, (index, lesson)| {
                    ui.link(format!("Lesson: {}", lesson.synopsis.scenario.title))
                        .clicked()
                        .then_some(index)
                        .or(clicked)
                })
            });
        shown.inner
    }
}

fn page(ui: &mut Ui, topic: &Topic) {
    ui.label(RichText::new(&topic.title).font(theme::bold(16.0)));
    for (source, text) in &topic.text {
        widgets::caption(ui, &source.to_string());
        ui.label(text);
    }
}
