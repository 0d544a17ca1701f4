//! Lists the text on screen, and where it is, in the file that `STARBOARD_SCREEN_TEXT` names.
//! That is how the window tests find what to click. Its format promises nothing.

use std::{env, fs, path::PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui::Shape};

pub fn plugin(app: &mut App) {
    let Some(path) = env::var_os("STARBOARD_SCREEN_TEXT").map(PathBuf::from) else { return };
    let write = move |output: Single<&EguiFullOutput>, mut frame: Local<u64>| -> Result {
        let shapes = output.0.iter().flat_map(|output| &output.shapes);
        let texts: Vec<_> = (shapes.filter_map(|clipped| {
            let Shape::Text(text) = &clipped.shape else { return None };
            let at = text.visual_bounding_rect().center();
            clipped.clip_rect.contains(at).then(|| (text.galley.text(), at.x as i32, at.y as i32))
        }))
        .collect();
        *frame += 1;
        let unfinished = path.with_extension("part");
        fs::write(&unfinished, serde_json::to_string(&(*frame, texts))?)?;
        Ok(fs::rename(unfinished, &path)?)
    };
    app.add_systems(
        PostUpdate,
        write.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}
