//! The line that says what to do next, and its buttons.

use bevy_egui::egui::{Button, Key, Modifiers, Ui};

use super::{
    ControlContext,
    controls::{BattleCryControls, can_fire, can_move, decision},
};
use crate::{
    app::{theme, widgets},
    game::{ShipId, SquadronId, counted},
    rules::battle_cry::{
        cadet::fire_at_will,
        orders::Order,
        state::{Decision, Stage},
    },
};

pub fn show(ui: &mut Ui, controls: &mut BattleCryControls, context: &mut ControlContext) -> String {
    match decision(context) {
        Some(Decision::Deploy) => {
            if widgets::action(
                ui,
                widgets::filled("Ready (Space)", theme::BLUE),
                Ok(()),
                Some(Key::Space),
            ) {
                context.give(Order::EndDeployment);
            }
            "to redeploy a ship, click it and then a lit hex. Or keep them as they stand."
                .to_owned()
        }
        Some(Decision::Activate(squadron)) => {
            format!(
                "click the ship of {} that acts next.",
                context.view.roster.squadron(squadron).name
            )
        }
        Some(Decision::Act(squadron)) => acting(ui, controls, context, squadron),
        Some(Decision::React) => {
            "the enemy is moving into range. Choose your reaction fire, on the right.".to_owned()
        }
        Some(Decision::AnswerDraw) | None => String::new(),
    }
}

fn acting(
    ui: &mut Ui,
    controls: &mut BattleCryControls,
    context: &mut ControlContext,
    squadron: SquadronId,
) -> String {
    let view = context.view;
    let able: Vec<ShipId> = view
        .acting(squadron)
        .filter(|&ship| can_move(view, ship) || can_fire(view, ship))
        .collect();
    // A player who has ordered some ships may take End Turn for the end of one ship's turn.
    let untouched =
        view.acting(squadron).filter(|&ship| view.ship(ship).stage == Stage::Fresh).count();
    let forgotten = if untouched < view.acting(squadron).count() { untouched } else { 0 };

    let label = if controls.ending { "End it anyway (Space)" } else { "End turn (Space)" };
    let button = if able.is_empty() || controls.ending {
        widgets::filled(label, theme::BLUE)
    } else {
        Button::new(label)
    };
    if able.is_empty() && context.quick {
        context.give(Order::EndTurn);
    } else if widgets::action(ui, button, Ok(()), Some(Key::Space)) {
        if forgotten == 0 || controls.ending {
            context.give(Order::EndTurn);
        }
        controls.ending = forgotten > 0;
    }
    if able.iter().any(|&ship| Some(ship) != controls.ship)
        && widgets::action(ui, Button::new("Next ship (N)"), Ok(()), Some(Key::N))
    {
        controls.take_next(view, squadron);
    }
    if view.acting(squadron).any(|ship| can_fire(view, ship))
        && widgets::action(ui, Button::new("Fire at will (A)"), Ok(()), Some(Key::A))
    {
        match fire_at_will(view, squadron) {
            attacks if attacks.is_empty() => controls.held_missiles = true,
            attacks => context.give(Order::Fire(attacks)),
        }
    }
    if widgets::pressed(ui, Modifiers::NONE, Key::Escape) {
        (controls.target, controls.ending) = (None, false);
    }

    let squadron_name = &view.roster.squadron(squadron).name;
    if controls.held_missiles && !controls.ending {
        return "AA would stop every missile. To fire them anyway, choose them by their number."
            .to_owned();
    }
    if controls.ending {
        let ships = counted(forgotten as i64, "ship has", "ships have");
        return format!("this ends the turn of all {squadron_name}, and {ships} not acted.");
    }
    if able.is_empty() {
        return format!("{squadron_name} can do no more. End the turn.");
    }
    let group = controls.group(context);
    let who = match group[..] {
        [] => return format!("click a ship of {squadron_name} to give it orders."),
        [ship] => context.name(ship),
        _ => squadron_name,
    };
    if let Some(target) =
        controls.target.filter(|&target| !controls.attacks(context, target).is_empty())
    {
        return format!("the odds are on the right. Click {} again to fire.", context.name(target));
    }
    let aim = if context.quick { "fire" } else { "aim" };
    match (can_move(view, group[0]), group.iter().any(|&ship| can_fire(view, ship))) {
        (true, true) => format!("click a lit hex to move {who}, or a marked enemy to {aim}."),
        (true, false) => format!("click a lit hex to move {who}."),
        (false, true) => format!("click a marked enemy to {aim} with {who}."),
        (false, false) => format!("{who} can do no more. Take the next ship."),
    }
}
