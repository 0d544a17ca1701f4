//! The player's files, by kind, and the buttons that begin new ones.

use std::path::PathBuf;

use bevy_egui::egui::{self, Button, Context, Key, RichText, ScrollArea, Sides, Ui};

use super::{
    Next, editor_for,
    open_editor::{Request, Tools},
};
use crate::{
    Error,
    any_file::{self, Item},
    app::shell::storage,
    app::{
        screens,
        shell::file_picker,
        theme,
        widgets::{self, Scrolling, muted},
    },
    content::{Document, Kind},
    disk,
    game::GameId,
    workshop::user_files::UserFiles,
};

const TABS: [(Kind, &str, &str); 6] = [
    (
        Kind::Design,
        "Shipyard",
        "Design a ship, and see what it costs. Your designs can join any fleet.",
    ),
    (
        Kind::Fleet,
        "Fleets",
        "Gather ships within a budget. A fleet can take either side of a scenario.",
    ),
    (
        Kind::Scenario,
        "Scenarios",
        "Set a table and an objective. The file holds all it needs, so you can send it to a friend.",
    ),
    (
        Kind::Commander,
        "Commanders",
        "A character, with skills and a record of battles. Put one in charge of a squadron or wing.",
    ),
    (Kind::Campaign, "Campaigns", "Choose real stars, and put planets and task forces on them."),
    (
        Kind::HouseRules,
        "House rules",
        "Replace any table. Choose them when you set a battle up, or put them in a scenario.",
    ),
];

pub struct Library {
    items: Vec<Item>,
    kind: Kind,
    /// The file whose Delete button has been pressed once.
    deleting: Option<PathBuf>,
}

impl Library {
    pub fn of(user_files: &UserFiles, kind: Kind) -> Self {
        Self { items: any_file::items_of(user_files, kind), kind, deleting: None }
    }

    pub fn show(&mut self, ctx: &Context, tools: &mut Tools) {
        let user_files = &tools.storage.user_files;
        screens::page(ctx, egui::vec2(860.0, 660.0), |ui| {
            ui.heading("Workshop");
            widgets::cells(ui, &TABS, |ui, &(kind, title, _)| {
                if ui.add(widgets::choice(title, kind == self.kind)).clicked() {
                    *self = Self::of(user_files, kind);
                }
            });
            ui.label(TABS.iter().find(|tab| tab.0 == self.kind).map_or("", |tab| tab.2));
            ui.horizontal(|ui| {
                let is_for_it =
                    |game: &GameId| (*game == GameId::StarCruiser) == (self.kind == Kind::Campaign);
                for ruleset in GameId::ALL.into_iter().filter(is_for_it) {
                    if ui.button(format!("New for {}", ruleset.title())).clicked() {
                        tools.ask_for(
                            editor_for((self.kind, ruleset), None, user_files)
                                .map(Next::Editor)
                                .map(Request::Next),
                        );
                    }
                }
            });
            ui.separator();
            ScrollArea::vertical()
                .auto_shrink(false)
                .max_height(ui.available_height() - 40.0)
                .reaching(ui, |ui| {
                    let items: Vec<_> = self.items.clone();
                    if items.is_empty() {
                        ui.label(muted("You have none yet."));
                    }
                    items.iter().for_each(|item| self.row(ui, item, tools));
                });
            ui.horizontal(|ui| {
                if widgets::action(ui, Button::new("Back"), Ok(()), Some(Key::Escape)) {
                    tools.request = Some(Request::Menu);
                }
                if ui.button("Open a file…").clicked() {
                    tools.request = Some(Request::Browse(file_picker::ANY));
                }
                ui.add(
                    egui::Label::new(muted(storage::whereabouts(
                        &user_files.folder_for(self.kind),
                    )))
                    .truncate(),
                );
            });
        });
    }

    fn row(&mut self, ui: &mut Ui, item: &Item, tools: &mut Tools) {
        let (user_files, sure) =
            (&tools.storage.user_files, self.deleting.as_ref() == Some(&item.path));
        let title = |ui: &mut Ui| {
            ui.label(widgets::strong(&item.title)).on_hover_text(item.path.display().to_string())
        };
        Sides::new().height(32.0).shrink_left().truncate().show(ui, title, |ui| {
            ui.add_space(12.0);
            if let Some(ruleset) = item.ruleset
                && ui.add(widgets::filled("Edit", theme::BLUE)).clicked()
            {
                let editor = Document::open(&item.path)
                    .and_then(|file| editor_for((item.kind, ruleset), Some(&file), user_files));
                tools.ask_for(editor.map(Next::Editor).map(Request::Next));
            }
            if cfg!(browser) && ui.button("Download").clicked() {
                tools.notice.exported(tools.storage.export_copy(&item.path));
            }
            if widgets::delete_button(ui, sure) {
                self.deleting = (!sure).then(|| item.path.clone());
                if sure {
                    let deleted = disk::remove(&item.path)
                        .map_err(|cause| Error::new(item.path.display(), cause));
                    tools.ask_for(deleted.map(|()| Request::Next(Next::Library(self.kind))));
                }
            }
            item.ruleset.map(|ruleset| ui.label(muted(ruleset.title())));
        });
        let remark = item.fault.as_ref().map(Error::to_string).or(item.notice.clone());
        remark.map(|remark| ui.label(RichText::new(remark).size(13.0).color(theme::GOLD)));
    }
}
