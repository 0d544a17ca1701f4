//! Opening a file from anywhere: one that is chosen in a dialog, or dropped on the window.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use super::{
    Opening,
    panels::notice::Notice,
    screens::{Screen, ScreenSystems, set_up::Offered},
    shell::{idle::Awake, storage::Storage},
    workshop::{self, Next, Workshop},
};
use crate::{
    Error, any_file,
    content::{Document, Kind, lesson::LessonFile, silhouette},
    file_names::ends_in,
    game::GameId,
};

pub const ANY: &[&str] = &["ron", "csv"];

pub fn plugin(app: &mut App) {
    app.init_resource::<Browser>();
    app.add_systems(
        Update,
        (notice_drops, open_chosen).chain().run_if(not(in_state(Screen::Loading))),
    );
    app.add_systems(EguiPrimaryContextPass, show.after(ScreenSystems));
}

#[derive(Resource, Default)]
pub struct Browser {
    dialog: Option<FileDialog>,
    /// Where the last file came from.
    folder: Option<PathBuf>,
    chosen: Option<PathBuf>,
}

impl Browser {
    pub fn ask(&mut self, endings: &'static [&'static str]) {
        let kinds = endings.join(", ").to_uppercase();
        let home = directories::UserDirs::new().map(|folders| folders.home_dir().to_owned());
        let mut dialog = FileDialog::new()
            .title("Open a file")
            .initial_directory(self.folder.clone().or(home).unwrap_or_default())
            .add_file_filter(&kinds, Filter::new(move |path: &Path| ends_in(path, endings)))
            .default_file_filter(&kinds)
            .show_new_folder_button(false)
            // An idle window would not see the other thread finish.
            .load_via_thread(false)
            .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
            .default_size([820.0, 480.0]);
        dialog.pick_file();
        self.dialog = Some(dialog);
    }
}

fn show(mut contexts: EguiContexts, mut browser: ResMut<Browser>) -> Result {
    let Some(dialog) = &mut browser.dialog else { return Ok(()) };
    let ctx = contexts.ctx_mut()?;
    dialog.update(ctx);
    // It keeps clicks from the screen behind it, but not keys.
    ctx.memory_mut(|memory| {
        let layers = memory.areas().visible_layer_ids();
        let own = layers.into_iter().find(|layer| layer.id == dialog.get_window_id());
        own.into_iter().for_each(|layer| memory.set_modal_layer(layer));
    });
    if *dialog.state() != DialogState::Open {
        browser.chosen = dialog.take_picked();
        browser.dialog = None;
    }
    Ok(())
}

fn notice_drops(mut drops: MessageReader<FileDragAndDrop>, mut browser: ResMut<Browser>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            (browser.chosen, browser.dialog) = (Some(path_buf.clone()), None);
        }
    }
}

fn open_chosen(world: &mut World) {
    let mut browser = world.resource_mut::<Browser>();
    let Some(path) = browser.chosen.take() else { return };
    browser.folder = path.parent().map(Path::to_owned);
    world.resource_mut::<Awake>().stay();
    if let Err(error) = open(world, &path) {
        world.resource_mut::<Notice>().warn(error);
    }
}

fn open(world: &mut World, path: &Path) -> Result<(), Error> {
    if ends_in(path, &["png"]) {
        let mut workshop = world.resource_mut::<Workshop>();
        let design = workshop.editor.as_mut().and_then(|editor| editor.silhouette());
        let unwanted = || {
            Error::new(
                path.display(),
                "a picture goes on a design, so open one in the shipyard first",
            )
        };
        *design.ok_or_else(unwanted)? = silhouette::import(path)?;
        world.resource_mut::<NextState<Screen>>().set(Screen::Workshop);
        return Ok(());
    }
    let (document, user_files) =
        (Document::open(path)?, world.resource::<Storage>().user_files.clone());
    match any_file::identify(&document, &user_files)? {
        (Kind::Save, _) => world.insert_resource(Opening::of(&document, None, &[])?),
        (Kind::Lesson, _) => world.insert_resource(Opening::of_lesson(&LessonFile::of(document)?)?),
        (Kind::Scenario | Kind::Campaign, _) | (_, GameId::StarCruiser) => {
            world.insert_resource(Offered::of(&document)?);
            world.resource_mut::<NextState<Screen>>().set(Screen::SetUp);
        }
        (kind, GameId::Tabletop(ruleset)) => {
            let (editor, notice) =
                workshop::editor_with_notice((kind, ruleset), Some(&document), &user_files)?;
            world.resource_mut::<Workshop>().next = Some(Next::Editor(editor));
            if let Some(notice) = notice {
                world.resource_mut::<Notice>().warn(notice);
            }
        }
    }
    Ok(())
}
