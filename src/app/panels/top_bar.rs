//! The battle's name and round, the chips, and the buttons that are always there.

use std::sync::Arc;

use bevy_egui::egui::{Button, Color32, Galley, Key, Label, Modifiers, RichText, Sense, Ui, vec2};

use crate::{
    app::{
        battle::{Audience, Battle},
        screen::Screen,
        tabletop::Tabletop,
        theme, widgets,
    },
    game::{Lineup, Ruleset, View, capitalised},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Pressed {
    Undo,
    Redo,
    Hint,
    Players,
    Rules,
    Referee,
    Save,
    Invite,
    Chat,
    Menu,
    WayOut,
    Present,
    Pictures,
    Handout,
    Film,
}

/// A battle that is only being watched has other buttons than the players'.
pub enum Watched {
    Replay { way_out: Screen },
    Lesson,
}

impl Watched {
    /// The label of its way out, and what can be taken away from it.
    fn buttons(&self) -> (&'static str, &'static [(Pressed, &'static str)]) {
        let film = &[(Pressed::Film, "Save as a GIF")];
        let (way_out, exports): (_, &[_]) = match self {
            Self::Replay { way_out: Screen::Lab } => ("Back to the lab", film),
            Self::Replay { .. } => ("Back to the battle", film),
            Self::Lesson => (
                "All lessons",
                &[(Pressed::Handout, "Save a handout"), (Pressed::Pictures, "Save pictures")],
            ),
        };
        // A second copy of the program draws them, which a browser cannot start.
        (way_out, if cfg!(browser) { &[] } else { exports })
    }
}

pub fn buttons<R: Tabletop>(
    ui: &mut Ui,
    battle: &Battle<R>,
    watched: Option<Watched>,
) -> Option<Pressed> {
    let situation = battle.situation();
    let quiet = if battle.is_busy() {
        Err("Wait for the current order to finish.".to_owned())
    } else {
        Ok(())
    };
    let undo = quiet.clone().and(situation.undo.map_err(|why| why.to_string()));
    let redo =
        quiet.and(situation.can_redo.then_some(()).ok_or("There is nothing to redo.".to_owned()));
    let rules = (Pressed::Rules, "Rules", Ok(()), Some((Modifiers::NONE, Key::F1)));
    let present = (Pressed::Present, "Present (F11)", Ok(()), Some((Modifiers::NONE, Key::F11)));
    let mut buttons = match watched.as_ref().map(Watched::buttons) {
        Some((way_out, exports)) => {
            let exports = exports.iter().map(|&(export, label)| (export, label, Ok(()), None));
            [(Pressed::WayOut, way_out, Ok(()), Some((Modifiers::NONE, Key::F10))), rules]
                .into_iter()
                .chain(exports)
                .collect()
        }
        None => vec![
            (Pressed::Menu, "Menu", Ok(()), Some((Modifiers::NONE, Key::F10))),
            (Pressed::Save, "Save", Ok(()), Some((Modifiers::COMMAND, Key::S))),
            (Pressed::Referee, "Referee", Ok(()), Some((Modifiers::NONE, Key::F2))),
            (Pressed::Players, "Players", Ok(()), Some((Modifiers::NONE, Key::F4))),
            rules,
            (
                Pressed::Hint,
                "Hint",
                widgets::unless(battle.turn().is_some(), "A hint waits for a person’s turn.").and(
                    widgets::unless(
                        !battle.is_known_to_be_shared(),
                        "A hint would show secrets. Go private first.",
                    ),
                ),
                Some((Modifiers::NONE, Key::F3)),
            ),
            (Pressed::Redo, "Redo", redo, Some((Modifiers::COMMAND, Key::Y))),
            (Pressed::Undo, "Undo", undo, Some((Modifiers::COMMAND, Key::Z))),
        ],
    };
    if watched.is_none() {
        buttons.insert(1, (Pressed::Invite, "Invite", Ok(()), Some((Modifiers::NONE, Key::F8))));
    }
    if watched.is_none() && battle.is_elsewhere() {
        let is_over = situation.is_over() && !situation.in_campaign;
        buttons
            .retain(|button| button.0 != Pressed::Redo && (button.0 != Pressed::Save || is_over));
        buttons.insert(1, (Pressed::Chat, "Chat", Ok(()), Some((Modifiers::NONE, Key::F7))));
    }
    buttons.extend((watched.is_some() || battle.people().next().is_none()).then_some(present));
    let mut pressed = None;
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding) = (0.0, vec2(8.0, 4.0));
        for (button, label, allowed, key) in buttons.into_iter().rev() {
            let by_key =
                allowed.is_ok() && key.is_some_and(|(held, key)| widgets::pressed(ui, held, key));
            if widgets::action(ui, Button::new(label).frame_when_inactive(false), allowed, None)
                || by_key
            {
                pressed = Some(button);
            }
        }
    });
    pressed
}

/// At most `room` wide.
pub fn title<R: Ruleset>(
    ui: &mut Ui,
    view: &View<R>,
    audience: Option<Audience>,
    chips: &[(String, bool)],
    room: f32,
) {
    ui.set_max_width(room);
    ui.horizontal(|ui| {
        ui.set_min_height(25.0);
        ui.label(RichText::new("STARBOARD").font(theme::bold(14.0)));
        match audience {
            Some(Audience::One) => chip(ui, "In private", theme::GOLD),
            Some(Audience::Referee) => chip(ui, "Referee’s eyes only", theme::GOLD),
            Some(Audience::Both) => chip(ui, "Both players may look", theme::BLUE),
            None => {}
        }
        let title = RichText::new(round_and_title::<R>(view)).size(13.0).color(theme::MUTED);
        ui.add(Label::new(title).truncate()).on_hover_text(R::GAME.title());
        // They give way to the battle's name.
        let width: f32 =
            chips.iter().map(|(text, _)| chip_text(ui, text, theme::MUTED).size().x + 26.0).sum();
        let fit = width <= ui.available_width();
        chips
            .iter()
            .filter(|_| fit)
            .for_each(|(text, lit)| chip(ui, text, if *lit { theme::BLUE } else { theme::MUTED }));
    });
}

/// As in "Round 2 of 15 · First Contact".
pub fn round_and_title<R: Ruleset>(view: &View<R>) -> String {
    let Lineup { title, round_limit, .. } = R::lineup(view);
    let title = match R::lineup(view).score_in_words(R::standing(view)) {
        Some(score) => format!("{score} · {title}"),
        None => title.clone(),
    };
    match R::round(view) {
        0 => format!("Before {} 1 · {title}", R::ROUND),
        round => format!("{} {round} of {round_limit} · {title}", capitalised(R::ROUND)),
    }
}

fn chip_text(ui: &Ui, text: &str, ink: Color32) -> Arc<Galley> {
    ui.painter().layout_no_wrap(text.to_owned(), theme::regular(12.5), ink)
}

fn chip(ui: &mut Ui, text: &str, ink: Color32) {
    let (fill, galley) = (
        if ink == theme::MUTED { theme::SPACE } else { ink.gamma_multiply(0.2) },
        chip_text(ui, text, ink),
    );
    let (rect, _) = ui.allocate_exact_size(galley.size() + vec2(20.0, 6.0), Sense::hover());
    ui.painter().rect_filled(rect, 12.0, fill);
    ui.painter().galley(rect.min + vec2(10.0, 3.0), galley, ink);
}
