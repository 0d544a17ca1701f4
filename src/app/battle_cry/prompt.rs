//! The line that says what to do next, and its buttons.

use bevy_egui::egui::{Button, Key, Modifiers, Ui};

use super::{
    Desk,
    controls::{Helm, can_fire, can_move, decision},
};
use crate::{
    ai::battle_cry::fire_at_will,
    app::{theme, widgets},
    game::{ShipId, SquadronId, counted},
    rules::battle_cry::{
        orders::Order,
        state::{Decision, Stage},
    },
};

pub fn show(ui: &mut Ui, helm: &mut Helm, desk: &mut Desk) -> String {
    match decision(desk) {
        Some(Decision::Deploy) => {
            if widgets::action(
                ui,
                widgets::filled("Ready (Space)", theme::BLUE),
                Ok(()),
                Some(Key::Space),
            ) {
                desk.give(Order::EndDeployment);
            }
            "to redeploy a ship, click it and then a lit hex. Or keep them as they stand."
                .to_owned()
        }
        Some(Decision::Activate(squadron)) => {
            format!(
                "click the ship of {} that acts next.",
                desk.view.roster.squadron(squadron).name
            )
        }
        Some(Decision::Act(squadron)) => acting(ui, helm, desk, squadron),
        Some(Decision::React) => {
            "the enemy is moving into range. Choose your reaction fire, on the right.".to_owned()
        }
        Some(Decision::AnswerDraw) | None => String::new(),
    }
}

fn acting(ui: &mut Ui, helm: &mut Helm, desk: &mut Desk, squadron: SquadronId) -> String {
    let view = desk.view;
    let able: Vec<ShipId> = view
        .acting(squadron)
        .filter(|&ship| can_move(view, ship) || can_fire(view, ship))
        .collect();
    // A player who has ordered some ships may take End Turn for the end of one ship's turn.
    let untouched =
        view.acting(squadron).filter(|&ship| view.ship(ship).stage == Stage::Fresh).count();
    let forgotten = if untouched < view.acting(squadron).count() { untouched } else { 0 };

    let label = if helm.ending { "End it anyway (Space)" } else { "End turn (Space)" };
    let button = if able.is_empty() || helm.ending {
        widgets::filled(label, theme::BLUE)
    } else {
        Button::new(label)
    };
    if able.is_empty() && desk.quick {
        desk.give(Order::EndTurn);
    } else if widgets::action(ui, button, Ok(()), Some(Key::Space)) {
        if forgotten == 0 || helm.ending {
            desk.give(Order::EndTurn);
        }
        helm.ending = forgotten > 0;
    }
    if able.iter().any(|&ship| Some(ship) != helm.ship)
        && widgets::action(ui, Button::new("Next ship (N)"), Ok(()), Some(Key::N))
    {
        helm.take_next(view, squadron);
    }
    if view.acting(squadron).any(|ship| can_fire(view, ship))
        && widgets::action(ui, Button::new("Fire at will (A)"), Ok(()), Some(Key::A))
    {
        match fire_at_will(view, squadron) {
            attacks if attacks.is_empty() => helm.held_missiles = true,
            attacks => desk.give(Order::Fire(attacks)),
        }
    }
    if widgets::pressed(ui, Modifiers::NONE, Key::Escape) {
        (helm.target, helm.ending) = (None, false);
    }

    let squadron_name = &view.roster.squadron(squadron).name;
    if helm.held_missiles && !helm.ending {
        return "AA would stop every missile. To fire them anyway, choose them by their number."
            .to_owned();
    }
    if helm.ending {
        let ships = counted(forgotten as i64, "ship has", "ships have");
        return format!("this ends the turn of all {squadron_name}, and {ships} not acted.");
    }
    if able.is_empty() {
        return format!("{squadron_name} can do no more. End the turn.");
    }
    let group = helm.group(desk);
    let who = match group[..] {
        [] => return format!("click a ship of {squadron_name} to give it orders."),
        [ship] => desk.name(ship),
        _ => squadron_name,
    };
    if let Some(target) = helm.target.filter(|&target| !helm.attacks(desk, target).is_empty()) {
        return format!("the odds are on the right. Click {} again to fire.", desk.name(target));
    }
    let aim = if desk.quick { "fire" } else { "aim" };
    match (can_move(view, group[0]), group.iter().any(|&ship| can_fire(view, ship))) {
        (true, true) => format!("click a lit hex to move {who}, or a marked enemy to {aim}."),
        (true, false) => format!("click a lit hex to move {who}."),
        (false, true) => format!("click a marked enemy to {aim} with {who}."),
        (false, false) => format!("{who} can do no more. Take the next ship."),
    }
}
