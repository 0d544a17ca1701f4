//! The browser's own dialog.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::page;

pub fn plugin(app: &mut App) {
    app.init_resource::<FilePicker>();
}

#[derive(Resource, Default)]
pub struct FilePicker;

impl FilePicker {
    pub fn ask(&mut self, endings: &'static [&'static str]) {
        page::pick_file(&format!(".{}", endings.join(",.")));
    }

    pub fn take_chosen(&mut self) -> Option<PathBuf> {
        page::take_opened_file().map(PathBuf::from)
    }
}
