//! How the player likes the game to look, sound and answer. It is kept in `settings.ron`.

use std::{ops::RangeInclusive, path::PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use serde::{Deserialize, Serialize};

use super::{
    notice::Notice,
    presenting::Presenting,
    storage::Storage,
    window::{LEAST_SCALE, LEAST_WINDOW, USUAL_WINDOW},
};
use crate::{Error, content::Document, disk, game::erased};

pub const SCALES: RangeInclusive<u16> = 100..=200;
pub const SCALE_STEP: u16 = 25;

pub fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_systems(Startup, load);
    app.add_systems(Update, (set_scale, save.run_if(resource_exists::<SettingsFile>)));
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// In percent. With none, it suits the window.
    pub scale: Option<u16>,
    /// In percent.
    pub volume: u8,
    pub animation: Animation,
    pub reduced_motion: bool,
    pub camera_follows: bool,
    /// For a trackpad. Otherwise scrolling zooms.
    pub scrolling_pans: bool,
    /// A click gives an order with no second one to confirm it.
    pub quick_orders: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Animation {
    Normal,
    Fast,
    Fastest,
    Off,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scale: None,
            volume: 60,
            animation: Animation::Normal,
            reduced_motion: false,
            camera_follows: true,
            scrolling_pans: cfg!(target_os = "macos"),
            quick_orders: false,
        }
    }
}

impl Settings {
    fn read(document: &Document) -> Result<Self, Error> {
        let settings: Self = document.parse()?;
        if settings.scale.is_some_and(|scale| !SCALES.contains(&scale)) {
            return Err(document.error(format!(
                "`scale` must be from {} to {}",
                SCALES.start(),
                SCALES.end()
            )));
        }
        if settings.volume > 100 {
            return Err(document.error("`volume` must be from 0 to 100"));
        }
        Ok(settings)
    }

    pub fn follows(&self) -> bool {
        self.camera_follows && !self.reduced_motion
    }

    /// The scale that is asked for, as far as a window of that size has room for it.
    pub fn scale_in(&self, window: Vec2) -> f32 {
        let step = f32::from(SCALE_STEP) / 100.0;
        let suiting = ((window / USUAL_WINDOW).min_element() / step).floor() * step;
        let wanted = self.scale.map_or(suiting.max(1.0), |scale| f32::from(scale) / 100.0);
        wanted.min((window / LEAST_WINDOW).min_element()).max(LEAST_SCALE)
    }
}

/// There is none if the file has a mistake, so that it is never written over.
#[derive(Resource)]
struct SettingsFile {
    path: PathBuf,
    holds: Settings,
}

fn load(
    mut commands: Commands,
    storage: Res<Storage>,
    mut settings: ResMut<Settings>,
    mut notice: ResMut<Notice>,
) {
    let path = storage.user_files.folder.join("settings.ron");
    let stored = disk::exists(&path).then(|| Settings::read(&Document::open(&path)?));
    match stored.unwrap_or(Ok(*settings)) {
        Ok(holds) => {
            *settings = holds;
            commands.insert_resource(SettingsFile { path, holds });
        }
        Err(error) => notice.warn(format!(
            "{error}\nThe usual settings are in force, and no change is kept until that file is fixed or deleted."
        )),
    }
}

fn save(
    (settings, mouse): (Res<Settings>, Res<ButtonInput<MouseButton>>),
    mut file: ResMut<SettingsFile>,
    mut notice: ResMut<Notice>,
) -> Result {
    // A slider is saved when it is let go.
    if file.holds == *settings || mouse.pressed(MouseButton::Left) {
        return Ok(());
    }
    file.holds = *settings;
    let text = ron::ser::to_string_pretty(erased(&*settings), default())?;
    if let Err(cause) = disk::keep(&file.path, text.as_bytes()) {
        notice.warn(Error::unsaved(&file.path, cause));
    }
    Ok(())
}

fn set_scale(
    mut contexts: EguiContexts,
    (settings, presenting): (Res<Settings>, Option<Res<Presenting>>),
    window: Single<&Window>,
) {
    let Ok(ctx) = contexts.ctx_mut() else { return };
    let presented = presenting.map(|presenting| presenting.scale_in(window.size()));
    ctx.set_zoom_factor(presented.unwrap_or(settings.scale_in(window.size())));
    if (ctx.global_style().animation_time == 0.0) != settings.reduced_motion {
        let fading =
            if settings.reduced_motion { 0.0 } else { egui::Style::default().animation_time };
        ctx.all_styles_mut(|style| style.animation_time = fading);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_suits_the_window_and_never_outgrows_it() {
        let scale = |scale, width, height| {
            Settings { scale, ..default() }.scale_in(Vec2::new(width, height))
        };
        assert_eq!([scale(None, 1280.0, 720.0), scale(None, 1920.0, 1080.0)], [1.0; 2]);
        assert_eq!([scale(None, 2560.0, 1440.0), scale(None, 3840.0, 2160.0)], [1.5, 2.25]);
        assert_eq!(
            [scale(Some(200), 1280.0, 720.0), scale(Some(200), 3840.0, 2160.0)],
            [1.125, 2.0]
        );
        assert_eq!([scale(None, 960.0, 480.0), scale(Some(150), 0.0, 0.0)], [0.75, 0.5]);
    }

    /// The file is never rewritten: every later version must read it.
    #[test]
    fn stored_settings_are_read_whole_and_mistakes_are_named() {
        let read = |text| Settings::read(&Document::new("settings.ron", text));
        let stored = Settings {
            scale: Some(150),
            volume: 5,
            animation: Animation::Fast,
            reduced_motion: true,
            camera_follows: false,
            scrolling_pans: true,
            quick_orders: true,
        };
        assert_eq!(read(include_str!("../../../tests/saves/settings.ron")).unwrap(), stored);
        assert_eq!(read("(volume: 5)").unwrap(), Settings { volume: 5, ..default() });
        for (text, cause) in [
            ("(volum: 5)", "did you mean"),
            ("(volume: 101)", "0 to 100"),
            ("(scale: 0)", "100 to 200"),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
