//! The odds of a landing, before it is made and while it goes on.

use std::collections::HashMap;

use bevy_egui::egui::Ui;

use super::{ControlContext, orders};
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    campaign::{
        assault,
        forecast::Forecast,
        orders::Order,
        state::{Force, ForceId, seat},
    },
    game::Side,
};

/// Those that have been worked out for the present decision, by side, planet and joining task force.
#[derive(Default)]
pub struct Forecasts(HashMap<(Side, usize, Option<ForceId>), Forecast>);

/// The planets on which the task force could land.
pub fn offers(
    ui: &mut Ui,
    known: &mut Forecasts,
    context: &mut ControlContext,
    id: ForceId,
    force: &Force,
) {
    let view = context.view;
    for planet in view.roster.map.planets_at(force.at) {
        let (order, name) =
            (Order::Assault { force: id, planet }, &view.roster.planets[planet].name);
        let allowed = context.check(&order);
        if allowed.is_ok() {
            odds(ui, known, context, force.side, planet, Some(id));
        }
        let has_troops = view.total(force, |ship| ship.troops) > 0;
        if has_troops && view.world.planets[planet].owner != Some(force.side) {
            let button = widgets::filled(&format!("Land on {name}"), theme::GOLD);
            widgets::wide(ui, |ui| orders::offer(ui, context, button, order));
        }
    }
}

/// Both sides' troops on the ground.
pub fn under_way(ui: &mut Ui, known: &mut Forecasts, context: &mut ControlContext) {
    let view = context.view;
    for side in Side::BOTH {
        for planet in view.invasions(side) {
            ui.separator();
            let (who, name) =
                (view.roster.lineup.side_name(side), &view.roster.planets[planet].name);
            ui.label(widgets::of_side(side, &format!("{who} on {name}")));
            odds(ui, known, context, side, planet, None);
            if view.world.planets[planet].owner == Some(side.enemy())
                && context.turn == Some(seat(side.enemy()))
            {
                let advice = match assault::landing(view, side, planet, 0).orbit_secured {
                    true => format!("To defend {name}, bring a warship to its zone and show it. That takes away the landing’s bonus for the orbit."),
                    false => "Your warships have taken away the landing’s bonus for the orbit, which is all that they can do for the garrison.".to_owned(),
                };
                let line = ui.label(
                    muted(format!(
                        "{advice} Sinking its transports stops more troops from coming."
                    ))
                    .color(theme::GOLD),
                );
                context.rules.hint(line, "Planetary assault");
            }
        }
    }
}

fn odds(
    ui: &mut Ui,
    known: &mut Forecasts,
    context: &mut ControlContext,
    side: Side,
    planet: usize,
    joining: Option<ForceId>,
) {
    let (view, setup) = (context.view, &context.view.roster.setup);
    let forecast = known.0.entry((side, planet, joining));
    let &mut Forecast { taken, repulsed, forestalled, ref landing, ref battle } =
        forecast.or_insert_with(|| Forecast::of(view, side, planet, joining));
    let (name, [troops, garrison]) = (&view.roster.planets[planet].name, landing.troops);
    widgets::caption(ui, &format!("{name}: {troops} troops against {garrison}"));
    if let Some(chance) = forestalled {
        let (rival, chance) = (view.roster.lineup.side_name(side.enemy()), percent(chance));
        let warning = format!(
            "{rival} has landed too and rolls first, with a {chance} chance to take it. You would then face the garrison that it leaves. The figures are for the likeliest case, and the chances for every case."
        );
        ui.label(muted(warning).color(theme::GOLD));
    }
    if garrison > 0 && setup.scenario.options.land_table {
        widgets::row(ui, "Column", setup.quick.land.heading(battle.column(&setup.quick)));
        let totals = ["The attacker’s, to the die", "The defender’s, to the die"];
        for (sum, total) in battle.modifiers(&setup.quick).iter().zip(totals) {
            context.rules.modifiers(ui, sum, total);
        }
    } else if garrison > 0 {
        let totals = ["Added to the attacker’s d10", "Added to the defender’s"];
        for (test, total) in setup.tables.assault.tests([0; 2], landing).iter().zip(totals) {
            context.rules.modifiers(ui, test, total);
        }
    }
    let outcomes = [
        ("Taken this week", taken),
        ("Undecided this week", 1.0 - taken - repulsed),
        ("Beaten off", repulsed),
    ];
    for (label, chance) in outcomes.into_iter().filter(|outcome| outcome.1 > 1e-9) {
        widgets::row(ui, label, widgets::strong(percent(chance)));
    }
    if joining.is_some() {
        let shipload = setup.tables.assault.troops_a_ship;
        ui.label(muted(format!("Once it is taken, {shipload} troops stay as its garrison. The rest go back aboard any transports that are still in the zone, or else stay too.")).size(12.0));
    }
    if joining.is_some() && garrison > 0 && landing.orbit_secured {
        ui.label(muted("That is as things stand: if an enemy warship, even a damaged one, is found in this zone by the end of the week, the landing loses its bonus for holding the orbit, and may be beaten off with all its troops lost.").size(12.0));
    }
}
