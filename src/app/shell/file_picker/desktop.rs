//! A dialog that the game draws itself.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::{
    app::screen::{Screen, ScreenSystems},
    file_names::ends_in,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FilePicker>();
    app.add_systems(PreUpdate, notice_drops.run_if(not(in_state(Screen::Loading))));
    app.add_systems(EguiPrimaryContextPass, show.after(ScreenSystems));
}

#[derive(Resource, Default)]
pub struct FilePicker {
    dialog: Option<FileDialog>,
    /// Where the last file came from.
    folder: Option<PathBuf>,
    chosen: Option<PathBuf>,
}

impl FilePicker {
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

    pub fn take_chosen(&mut self) -> Option<PathBuf> {
        self.chosen.take().inspect(|path| self.folder = path.parent().map(Path::to_owned))
    }
}

fn show(mut contexts: EguiContexts, mut picker: ResMut<FilePicker>) -> Result {
    let Some(dialog) = &mut picker.dialog else { return Ok(()) };
    let ctx = contexts.ctx_mut()?;
    dialog.update(ctx);
    // It keeps clicks from the screen behind it, but not keys.
    ctx.memory_mut(|memory| {
        let layers = memory.areas().visible_layer_ids();
        let own = layers.into_iter().find(|layer| layer.id == dialog.get_window_id());
        own.into_iter().for_each(|layer| memory.set_modal_layer(layer));
    });
    if *dialog.state() != DialogState::Open {
        picker.chosen = dialog.take_picked();
        picker.dialog = None;
    }
    Ok(())
}

fn notice_drops(mut drops: MessageReader<FileDragAndDrop>, mut picker: ResMut<FilePicker>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            (picker.chosen, picker.dialog) = (Some(path_buf.clone()), None);
        }
    }
}
