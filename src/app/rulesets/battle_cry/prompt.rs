//! The line that says what to do next, and its buttons.

use bevy_egui::egui::{Button, Key, Ui};

use super::{
    ControlContext, View,
    controls::{BattleCryControls, decision},
};
use crate::{
    app::{tabletop::Warning, theme, widgets},
    game::{ShipId, SquadronId, counted, listed},
    rules::battle_cry::{
        cadet::fire_at_will,
        movement,
        orders::Order,
        prospects::{can_fire, can_move, unfired_dice},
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
        Some(Decision::Ambush | Decision::AnswerDraw) | None => String::new(),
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
    let label = "End turn (Space)";
    let button =
        if able.is_empty() { widgets::filled(label, theme::BLUE) } else { Button::new(label) };
    if widgets::action(ui, button, Ok(()), Some(Key::Space)) || able.is_empty() && context.quick {
        context.give(Order::EndTurn);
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

    let squadron_name = &view.roster.squadron(squadron).name;
    if controls.held_missiles {
        return "AA would stop every missile. To fire them anyway, choose them by their number."
            .to_owned();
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

pub fn warning(view: &View, order: &Order) -> Option<Warning> {
    match (order, view.decision()?.1) {
        (Order::EndTurn, Decision::Act(squadron)) => {
            let idle = view
                .acting(squadron)
                .filter(|&ship| view.ship(ship).stage == Stage::Fresh && can_move(view, ship));
            let text = match (
                unfired_dice(view, squadron),
                listed(idle.map(|ship| &view.spec(ship).name)),
            ) {
                (0, idle) if idle.is_empty() => return None,
                (0, idle) => format!("{idle} will lose this round’s move."),
                (dice, _) => format!(
                    "weapons with {} are in range, and have not fired.",
                    counted(dice, "die", "dice")
                ),
            };
            Some(Warning { text, button: "End the turn anyway" })
        }
        (Order::Move(moves), _) => {
            let map = view.roster.map;
            let escapes = |ship, to| {
                view.roster.lineup.exit_of(ship).is_some_and(|edge| map.is_beyond(edge, to))
            };
            let leaves = |&&(ship, to): &&_| {
                !map.contains(to) && !escapes(ship, to) && movement::check(view, ship, to).is_ok()
            };
            Warning::of_leaving(moves.iter().filter(leaves).map(|&(ship, _)| &view.spec(ship).name))
        }
        _ => None,
    }
}
