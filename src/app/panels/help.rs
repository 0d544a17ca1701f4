//! The dialogs that any screen can open: the settings, and the sheet of keys.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Context, Grid, Key, Slider, Ui},
};

use crate::{
    app::{
        shell::settings::{Animation, SCALE_STEP, SCALES, Settings},
        tabletop::{Shortcut, Tabletop},
        theme,
        widgets::{self, Scrolling, forms, muted},
    },
    campaign::with_game,
    game::GameId,
};

const ANYWHERE: &[Shortcut] = &[
    ("Tab, Shift+Tab", "Go from button to button"),
    ("Enter, Esc", "Press that button, or leave it"),
    ("F1, F2, F3", "Rules, referee, hint"),
    ("F4, F5, F6", "Players, keys, settings"),
    ("F7, F8", "Chat, invite"),
    ("F10, F11, F12", "Menu, present, save a picture"),
    ("Ctrl+Z, Ctrl+Y, Ctrl+S", "Undo, redo, save"),
    ("Ctrl+Q", "Quit"),
];

const ON_THE_TABLE: &[Shortcut] = &[
    ("Arrows", "Move the cursor"),
    ("T, O", "Put it on the next enemy, or your own"),
    ("Enter, Shift+Enter", "Click there, or right-click"),
    ("Enter again", "Confirm the order"),
    ("Shift+Arrows", "Pan"),
    ("+, −, F", "Zoom in, zoom out, frame the battle"),
    ("R", "Ruler"),
    ("L", "Open or close the log"),
    ("Y", "Give an order in spite of a warning"),
    ("P", "Go private, at a shared table"),
    ("X", "Point there, at a table online"),
    ("Esc", "Deselect, or skip the animation"),
];

#[derive(Resource, Clone, Copy)]
pub enum Help {
    Settings,
    Keys(GameId),
}

pub fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut help: ResMut<Help>,
    mut settings: ResMut<Settings>,
    window: Single<&Window>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let closed = match &mut *help {
        Help::Settings => {
            dialog(ctx, "Settings", 520.0, |ui| choices(ui, &mut settings, window.size()))
        }
        Help::Keys(game) => dialog(ctx, "Keys", 960.0, |ui| keys(ui, game)),
    };
    if closed {
        commands.remove_resource::<Help>();
    }
    Ok(())
}

/// Returns whether it was closed.
fn dialog(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let mut closed = false;
    let dismissed = widgets::dialog(ctx, title, width, |ui| {
        widgets::dialog_body(ctx, 170.0).reaching(ui, contents);
        closed =
            widgets::action(ui, widgets::filled("Done", theme::BLUE), Ok(()), Some(Key::Enter));
    });
    closed || dismissed
}

fn choices(ui: &mut Ui, settings: &mut Settings, window: Vec2) {
    ui.spacing_mut().item_spacing.y = 5.0;
    widgets::caption(ui, "Volume");
    ui.spacing_mut().slider_width = ui.available_width() - 80.0;
    ui.add(Slider::new(&mut settings.volume, 0..=100).suffix("%").trailing_fill(true));

    widgets::caption(ui, "Size of the text and panels");
    let scales = SCALES.step_by(SCALE_STEP.into()).map(|scale| (Some(scale), format!("{scale}%")));
    let scales: Vec<_> = [(None, "Automatic".to_owned())].into_iter().chain(scales).collect();
    forms::one_of(ui, &mut settings.scale, &scales);
    let in_force = (settings.scale_in(window) * 100.0) as u16;
    if settings.scale.is_some_and(|scale| scale > in_force) {
        ui.label(muted(format!("This window has room for {in_force}%.")));
    }

    widgets::caption(ui, "Animation");
    let speeds = [
        (Animation::Normal, "Normal"),
        (Animation::Fast, "Fast"),
        (Animation::Fastest, "Fastest"),
        (Animation::Off, "Off"),
    ];
    forms::one_of(ui, &mut settings.animation, &speeds);
    ui.add_space(6.0);
    for (on, title, summary) in [
        (
            &mut settings.reduced_motion,
            "Reduce motion",
            "No flashes or debris, and the camera and the title screen keep still.",
        ),
        (
            &mut settings.camera_follows,
            "The camera follows the action",
            "It closes in on small counters as they fire, and keeps a zoomed view on them.",
        ),
        (
            &mut settings.scrolling_pans,
            "Scrolling pans the table",
            "For a trackpad. Pinch to zoom, or scroll with Ctrl held.",
        ),
        (
            &mut settings.quick_orders,
            "Quick orders",
            "One click fires or moves, and a turn with nothing left in it ends by itself.",
        ),
    ] {
        ui.checkbox(on, title);
        ui.label(muted(widgets::with_own_keys(ui, summary)));
    }
}

fn keys(ui: &mut Ui, game: &mut GameId) {
    let list = |ui: &mut Ui, shortcuts: &[Shortcut]| {
        Grid::new(shortcuts).min_col_width(165.0).spacing([8.0, 4.0]).show(ui, |ui| {
            for &(key, effect) in shortcuts {
                ui.label(widgets::strong(widgets::with_own_keys(ui, key)));
                ui.label(muted(effect));
                ui.end_row();
            }
        });
    };
    widgets::halves(ui, |[left, right]| {
        for (caption, shortcuts) in [("In any battle", ANYWHERE), ("On the table", ON_THE_TABLE)] {
            widgets::caption(left, caption);
            list(left, shortcuts);
        }
        widgets::caption(right, "By rule system");
        forms::one_of(right, game, &GameId::ALL.map(|game| (game, game.title())));
        list(right, with_game!(*game, R => R::KEYS));
    });
}
