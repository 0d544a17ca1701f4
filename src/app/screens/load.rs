//! The list of saves and autosaves.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Button, Key, ScrollArea, Sides},
};
use web_time::SystemTime;

use crate::{
    app::{
        battle::Opening,
        screen::{Screen, ScreenSystems},
        shell::{
            notice::Notice,
            storage::{self, SaveFile, Storage},
        },
        theme,
        widgets::{self, Scrolling, muted},
    },
    game::counted,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Load), |mut commands: Commands, storage: Res<Storage>| {
        commands.insert_resource(Saves { files: storage.list(), deleting: None });
    });
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(ScreenSystems).run_if(in_state(Screen::Load)),
    );
}

#[derive(Resource)]
struct Saves {
    files: Vec<SaveFile>,
    /// The file whose Delete button has been pressed once.
    deleting: Option<PathBuf>,
}

fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut saves: ResMut<Saves>,
    storage: Res<Storage>,
    mut notice: ResMut<Notice>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    super::page(contexts.ctx_mut()?, egui::vec2(760.0, 620.0), |ui| {
        ui.heading("Load a battle");
        ui.label(muted(storage::whereabouts(&storage.user_files.folder)));
        ui.separator();
        ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(ui.available_height() - 40.0)
            .reaching(ui, |ui| {
                if saves.files.is_empty() {
                    ui.label(
                        "Nothing is saved yet. Every battle that you begin will be kept here.",
                    );
                }
                for file in saves.files.clone() {
                    let sure = saves.deleting.as_ref() == Some(&file.path);
                    let name = |ui: &mut egui::Ui| ui.label(widgets::strong(&file.name));
                    Sides::new().height(32.0).shrink_left().truncate().show(ui, name, |ui| {
                        ui.add_space(12.0);
                        let open = ui.add(widgets::filled("Open", theme::BLUE)).clicked();
                        if ui.button("Replay").clicked() || open {
                            match Opening::continuing(&file) {
                                Ok(opening) => commands.insert_resource(if open {
                                    opening
                                } else {
                                    opening.replaying()
                                }),
                                Err(error) => notice.warn(error),
                            }
                        }
                        if cfg!(browser) && ui.button("Download").clicked() {
                            notice.exported(storage.export_copy(&file.path));
                        }
                        if widgets::delete_button(ui, sure) {
                            saves.deleting = (!sure).then(|| file.path.clone());
                            if sure && let Err(cause) = file.delete() {
                                notice.warn(format!(
                                    "Cannot delete {}: {cause}.",
                                    file.path.display()
                                ));
                            }
                            saves.files = storage.list();
                        }
                        let kind = if file.automatic { "Autosaved" } else { "Saved" };
                        ui.label(muted(format!("{kind} {}", age(file.written))));
                    });
                }
            });
        if widgets::action(ui, Button::new("Back"), Ok(()), Some(Key::Escape)) {
            screen.set(Screen::Menu);
        }
    });
    Ok(())
}

fn age(written: SystemTime) -> String {
    match written.elapsed().unwrap_or_default().as_secs() as i64 / 60 {
        0 => "just now".to_owned(),
        minutes @ ..60 => counted(minutes, "minute ago", "minutes ago"),
        minutes @ ..1440 => counted(minutes / 60, "hour ago", "hours ago"),
        minutes => counted(minutes / 1440, "day ago", "days ago"),
    }
}
