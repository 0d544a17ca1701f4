//! Lists the text on screen, and where it is, in the file that `STARBOARD_SCREEN_TEXT` names, or
//! for a page whose address has `screen-text`.
//! That is how the window tests find what to click. Its format promises nothing.

use std::{fs, io};

use bevy::prelude::*;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui::Shape};

pub const VARIABLE: &str = "STARBOARD_SCREEN_TEXT";

/// Each text of the last frame, with its middle in pixels. It is listed only while this exists.
#[derive(Resource, Default)]
pub struct ScreenText(pub Vec<(String, i32, i32)>);

pub fn plugin(app: &mut App) {
    let listing = list.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    app.add_systems(PostUpdate, listing.run_if(resource_exists::<ScreenText>));
    let Some(publish) = publisher() else { return };
    let write = move |texts: Res<ScreenText>, mut frame: Local<u64>| -> Result {
        *frame += 1;
        Ok(publish(&serde_json::to_string(&(*frame, &texts.0))?)?)
    };
    app.init_resource::<ScreenText>().add_systems(Last, write);
}

#[cfg(desktop)]
fn publisher() -> Option<impl Fn(&str) -> io::Result<()>> {
    let path = std::path::PathBuf::from(std::env::var_os(VARIABLE)?);
    let unfinished = path.with_extension("part");
    Some(move |json: &str| {
        fs::write(&unfinished, json).and_then(|()| fs::rename(&unfinished, &path))
    })
}

#[cfg(browser)]
fn publisher() -> Option<impl Fn(&str) -> io::Result<()>> {
    let publish = |json: &str| {
        crate::page::list_text(json);
        Ok(())
    };
    crate::page::parameter("screen-text").map(|_| publish)
}

fn list(output: Single<&EguiFullOutput>, mut texts: ResMut<ScreenText>) {
    let Some(output) = &output.0 else { return };
    let listed = output.shapes.iter().filter_map(|clipped| {
        let Shape::Text(text) = &clipped.shape else { return None };
        let at = text.visual_bounding_rect().center();
        let pixel = at * output.pixels_per_point;
        clipped
            .clip_rect
            .contains(at)
            .then(|| (text.galley.text().to_owned(), pixel.x as i32, pixel.y as i32))
    });
    texts.0 = listed.collect();
}
