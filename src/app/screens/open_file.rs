//! Takes a chosen or dropped file to the screen that it belongs on.

use std::path::Path;

use bevy::prelude::*;

use super::{
    set_up::Offered,
    workshop::{self, Next, Workshop},
};
use crate::{
    Error, any_file,
    app::{
        battle::Opening,
        screen::Screen,
        shell::{file_picker::FilePicker, idle::Redraw, notice::Notice, storage::Storage},
    },
    content::{Document, Kind, lesson::LessonFile, silhouette},
    file_names::ends_in,
    game::GameId,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, open_chosen);
}

fn open_chosen(world: &mut World) {
    let Some(path) = world.resource_mut::<FilePicker>().take_chosen() else { return };
    world.resource_mut::<Redraw>().request();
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
        (kind, ruleset) => {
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
