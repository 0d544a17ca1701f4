//! The line over the table that says whose turn it is, and what to do.

use bevy_egui::egui::{
    Align, Button, Id, Key, Label, Layout, Margin, Modifiers, Rect, RichText, Ui,
};

use crate::app::{
    battle::Battle,
    panels::referee::typed_dice::TypedDice,
    tabletop::{ControlContext, Controls, Tabletop},
    theme,
    widgets::{self, Floats},
};
use crate::{app::panels::ambush, game::listed};

pub enum Asked {
    HandOver,
    Results,
    Skip,
    StopEditing,
    PlayersView,
    TipRead,
    NoMoreTips,
}

pub fn show<R: Tabletop>(
    floats: &mut Floats,
    column: Rect,
    battle: &Battle<R>,
    controls: &mut dyn Controls<R>,
    typed_dice: &mut TypedDice,
    context: &mut ControlContext<R>,
    (editing, is_reading): (bool, bool),
) -> Option<Asked> {
    let lineup = R::lineup(context.view);
    let player =
        |seat| format!("{} {}", theme::side_mark(lineup.side_of(seat)), lineup.player(seat));
    let answering = context.turn.or(battle.throw().map(|(wanted, _)| wanted.roll.seat));
    let tint = match context.doubted {
        Some(_) => theme::GOLD,
        None => answering.map_or(theme::MUTED, |seat| theme::side_colour(lineup.side_of(seat))),
    };
    let frame = Floats::frame(Margin { left: 12, right: 5, top: 4, bottom: 4 });
    let frame =
        frame.fill(frame.fill.lerp_to_gamma(tint, 0.16)).stroke((1.0, tint.gamma_multiply(0.5)));
    let size = if column.width() >= 900.0 { 14.5 } else { 13.0 };
    let mut asked = None;
    let line = |ui: &mut Ui| {
        let mut button = |ui: &mut Ui, button, key, answer| {
            if widgets::action(ui, button, Ok(()), key) {
                asked = Some(answer);
            }
        };
        if battle.is_refereeing() {
            button(ui, widgets::filled("Players’ view", theme::GOLD), None, Asked::PlayersView);
        }
        if editing {
            button(ui, widgets::filled("Done editing", theme::GOLD), None, Asked::StopEditing);
        }
        let text = if battle.is_held() {
            button(
                ui,
                widgets::filled("Got it (Space)", theme::GOLD),
                Some(Key::Space),
                Asked::TipRead,
            );
            "The battle waits while you read the tip.".to_owned()
        } else if let Some(seat) = battle.hand_over() {
            button(
                ui,
                widgets::filled("Hand over (Space)", theme::BLUE),
                Some(Key::Space),
                Asked::HandOver,
            );
            let then = if battle.situation().terms.by_file {
                "send them the battle"
            } else {
                "hand over the screen"
            };
            format!("{} is next, in private. When you are ready, {then}.", lineup.player(seat))
        } else if let Some(&(wanted, _)) = battle.throw() {
            format!("{}: {}", player(wanted.roll.seat), typed_dice.prompt(ui, wanted, context))
        } else if let Some((seat, text)) =
            context.turn.and_then(|seat| Some((seat, doubt(ui, context)?)))
        {
            format!("{}: {text}", player(seat))
        } else if let Some(seat) = context.turn {
            let ambush = if editing { None } else { ambush::prompt(ui, context) };
            let task = ambush.map_or_else(|| controls.prompt(ui, seat, context), str::to_owned);
            let task = if is_reading { "read the news on the right, and go on." } else { &task };
            if battle.is_known_to_be_shared() {
                button(ui, Button::new("In private (P)"), Some(Key::P), Asked::HandOver);
            } else if battle.may_go_private() && widgets::pressed(ui, Modifiers::NONE, Key::P) {
                asked = Some(Asked::HandOver);
            }
            format!("{}: {task}", if editing { "Referee".to_owned() } else { player(seat) })
        } else if let Some(verdict) = R::standing(context.view).verdict {
            button(ui, Button::new("Results"), None, Asked::Results);
            format!("{}.", verdict.headline(lineup))
        } else if battle.is_unconfirmed() {
            "Your order is on its way.".to_owned()
        } else if battle.is_elsewhere() && !battle.has_step() {
            let awaited: Vec<_> =
                battle.situation().awaited.iter().map(|&seat| player(seat)).collect();
            match awaited.is_empty() {
                true => "Waiting for the server.".to_owned(),
                false => format!("Waiting for {}.", listed(awaited.iter())),
            }
        } else {
            button(ui, Button::new("Skip ahead (Esc)"), Some(Key::Escape), Asked::Skip);
            match (battle.situation().awaited.first(), battle.situation().last_seat) {
                _ if battle.is_recapping() => {
                    "This is what happened while you were away.".to_owned()
                }
                (Some(&seat), _)
                    if battle.is_thinking() && !battle.people().any(|person| person == seat) =>
                {
                    format!("The computer is playing for {}.", player(seat))
                }
                _ if battle.is_elsewhere() => "The orders are being carried out.".to_owned(),
                (_, Some(_)) => "The orders are being carried out.".to_owned(),
                (_, None) => "The battle is about to begin.".to_owned(),
            }
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(text).font(theme::bold(size))).wrap()).rect.height()
        })
        .inner
    };
    // It grows by the last frame's text, if that took more than two lines.
    let id = Id::new("prompt's text");
    let height = floats.ctx.data(|data| data.get_temp::<f32>(id)).unwrap_or(0.0).max(30.0);
    let rect = column.with_max_y(column.top() + height + frame.total_margin().sum().y);
    let text = floats.filling("prompt", rect, frame, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), line).inner
    });
    floats.ctx.data_mut(|data| data.insert_temp(id, text));
    asked
}

/// Asks about an order that would throw something away. Its key is not the one that gave the order, so
/// that a second press cannot confirm it.
fn doubt<R: Tabletop>(ui: &mut Ui, context: &mut ControlContext<R>) -> Option<String> {
    let (order, warning) = context.doubted.take()?;
    let (text, sure) = (warning.text.clone(), Button::new(format!("{} (Y)", warning.button)));
    let back = widgets::action(
        ui,
        widgets::filled("Go back (Esc)", theme::GOLD),
        Ok(()),
        Some(Key::Escape),
    );
    if widgets::action(ui, sure, Ok(()), Some(Key::Y)) {
        context.give_anyway(order);
    } else if !back {
        *context.doubted = Some((order, warning));
    }
    Some(text)
}
