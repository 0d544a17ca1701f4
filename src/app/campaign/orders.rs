//! The actions of the task force in hand, each with its odds.

use bevy_egui::egui::{Button, Key, Ui};

use super::{
    Desk,
    chart::Chart,
    controls::{Aim, Helm},
    sheet,
};
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    campaign::{
        assault, detection, logistics, movement,
        orders::Order,
        state::{Duty, Force, ForceId},
    },
    game::{capitalised, counted},
    rules::star_cruiser::{map::Place, patrol_percent},
};

/// A button that gives the order, or says why it cannot.
fn offer(ui: &mut Ui, desk: &mut Desk, button: Button, order: Order) {
    if widgets::action(ui, button, desk.check(&order), None) {
        desk.give(order);
    }
}

fn confirm(ui: &mut Ui, desk: &mut Desk, label: &str, order: Order) {
    if widgets::confirm(ui, label, desk.check(&order)) {
        desk.give(order);
    }
}

pub fn show(ui: &mut Ui, helm: &mut Helm, desk: &mut Desk) {
    let Some((id, force)) = helm.own(desk) else { return };
    let view = desk.view;
    match &mut helm.aim {
        None => {
            landings(ui, desk, id, force);
            helm.aim = actions(ui, desk, id, force);
            return;
        }
        Some(Aim::Place(to)) => route(ui, desk, id, force, *to),
        Some(Aim::Enemy(target)) => enemy(ui, desk, id, force, *target),
        Some(Aim::Patrol(beat)) => {
            widgets::caption(ui, "Its beat");
            let map = &view.roster.map;
            for place in map.planets_at(force.at).map(Place::Orbit).chain([map.zone(force.at)]) {
                tick(ui, beat, place, &capitalised(&view.roster.place_name(place)));
            }
            let chance = patrol_percent(beat.len());
            ui.label(muted(format!("Each week it clears any mines, and has a {chance}% chance to identify an intruder there.")));
            confirm(ui, desk, "Patrol", Order::Patrol { force: id, beat: beat.clone() });
        }
        Some(Aim::Split(ships)) => {
            widgets::caption(ui, "Ships to detach");
            for &ship in &force.ships {
                tick(
                    ui,
                    ships,
                    ship,
                    &format!(
                        "{}, {}",
                        view.roster.ship_name(ship),
                        view.roster.kind(ship).entry.name
                    ),
                );
            }
            confirm(ui, desk, "Split", Order::Split { force: id, ships: ships.clone() });
        }
    }
    helm.aim.take_if(|_| {
        widgets::action(ui, widgets::choice("Cancel (Esc)", false), Ok(()), Some(Key::Escape))
    });
}

fn tick<T: PartialEq>(ui: &mut Ui, chosen: &mut Vec<T>, item: T, label: &str) {
    let mut on = chosen.contains(&item);
    if ui.checkbox(&mut on, label).changed() {
        chosen.retain(|other| *other != item);
        chosen.extend(on.then_some(item));
    }
}

/// Returns an order that needs putting together.
fn actions(ui: &mut Ui, desk: &mut Desk, id: ForceId, force: &Force) -> Option<Aim> {
    let (view, mut aim) = (desk.view, None);
    widgets::caption(ui, "Actions");
    let button = |label: &str| widgets::choice(label, false).truncate();
    widgets::cells(ui, &["Patrol", "Resupply", "Repair", "Split"], |ui, &label| {
        let (order, begun) = match label {
            "Patrol" => {
                (Order::Patrol { force: id, beat: vec![force.at] }, Aim::Patrol(vec![force.at]))
            }
            "Split" => (
                Order::Split { force: id, ships: force.ships[1..].to_vec() },
                Aim::Split(Vec::new()),
            ),
            "Repair" => return offer(ui, desk, button(label), Order::Repair { force: id }),
            _ => return offer(ui, desk, button(label), Order::Resupply { force: id, from: None }),
        };
        aim = aim
            .take()
            .or(widgets::action(ui, button(label), desk.check(&order), None).then_some(begun));
    });
    if let damage @ 1.. = view.total(force, |ship| ship.wear.harm().points()) {
        let mended = logistics::repairable(view, id);
        ui.label(muted(format!(
            "A week’s repairs would mend {mended} of its {}.",
            counted(damage, "point of damage", "points of damage")
        )));
    }
    for (other, _) in view.forces_of(force.side) {
        let name = view.known_name(other);
        let orders = [
            (format!("Merge into {name}"), Order::Merge { force: id, into: other }),
            (format!("Resupply from {name}"), Order::Resupply { force: id, from: Some(other) }),
        ];
        for (label, order) in orders {
            if desk.check(&order).is_ok() {
                offer(ui, desk, button(&label), order);
            }
        }
    }
    aim
}

fn route(ui: &mut Ui, desk: &mut Desk, id: ForceId, force: &Force, to: Place) {
    let view = desk.view;
    widgets::caption(ui, &format!("To {}", view.roster.place_name(to)));
    Chart::of(view).facts(to).into_iter().for_each(|fact| drop(ui.label(muted(fact))));
    widgets::row(
        ui,
        "Transit points needed",
        view.roster.map.routes(force.at).steps(to).to_string(),
    );
    let journey = movement::journey(view, force, to);
    for leg in &journey {
        widgets::row(
            ui,
            muted(capitalised(&view.roster.place_name(leg.end))),
            format!("week {}", leg.week),
        );
    }
    if journey.last().is_some_and(|last| last.end != to) {
        ui.colored_label(theme::GOLD, "The war will be over before it arrives.");
    }
    confirm(ui, desk, "Move", Order::Move { force: id, to });
}

fn enemy(ui: &mut Ui, desk: &mut Desk, id: ForceId, force: &Force, target: ForceId) {
    let view = desk.view;
    let Some(enemy) = view.force(target) else { return };
    ui.separator();
    sheet::heading(ui, view, target, enemy);
    if enemy.ships.is_empty() {
        widgets::caption(ui, "Recon");
        desk.rules.modifiers(
            ui,
            &detection::recon_test(view, force, target, 0),
            "Added to the d10",
        );
        let (needed, chance) = (
            view.roster.setup.tables.recon.target,
            percent(detection::recon_chance(view, force, target)),
        );
        widgets::row(ui, format!("Chance of {needed} or more"), widgets::strong(chance));
        widgets::wide(ui, |ui| {
            offer(
                ui,
                desk,
                widgets::filled("Scan it", theme::BLUE),
                Order::Recon { force: id, target },
            )
        });
        ui.label(muted("If it fails, they identify you instead."));
    }
    confirm(ui, desk, "Confront", Order::Confront { force: id, target });
    sheet::ships(ui, view, enemy, "Their ships");
}

/// The planets that it is assaulting, or could.
fn landings(ui: &mut Ui, desk: &mut Desk, id: ForceId, force: &Force) {
    let (view, setup) = (desk.view, &desk.view.roster.setup);
    for planet in view.roster.map.planets_at(force.at) {
        let (order, name) =
            (Order::Assault { force: id, planet }, &view.roster.planets[planet].name);
        if desk.check(&order).is_err() && force.duty != Duty::Assault(planet) {
            continue;
        }
        let landing = assault::landing(view, force.side, planet, Some(id));
        widgets::caption(
            ui,
            &format!("{name}: {} troops against {}", landing.troops[0], landing.troops[1]),
        );
        if landing.troops[1] > 0 && setup.scenario.options.land_table {
            let battle = assault::land_battle(view, force.side, planet, &landing);
            widgets::row(ui, "Column", setup.quick.land.heading(battle.column(&setup.quick)));
            for (sum, total) in battle
                .modifiers(&setup.quick)
                .iter()
                .zip(["Yours, to the die", "Theirs, to the die"])
            {
                desk.rules.modifiers(ui, sum, total);
            }
        } else if landing.troops[1] > 0 {
            for (test, total) in setup
                .tables
                .assault
                .tests([0; 2], &landing)
                .iter()
                .zip(["Added to your d10", "Added to theirs"])
            {
                desk.rules.modifiers(ui, test, total);
            }
        }
        let [taken, repulsed] = assault::chances(view, force.side, planet, &landing);
        let outcomes = [
            ("Taken this week", taken),
            ("Goes on", 1.0 - taken - repulsed),
            ("Beaten off", repulsed),
        ];
        for (label, chance) in outcomes.into_iter().filter(|outcome| outcome.1 > 1e-9) {
            widgets::row(ui, label, widgets::strong(percent(chance)));
        }
        if force.duty != Duty::Assault(planet) {
            widgets::wide(ui, |ui| {
                offer(ui, desk, widgets::filled(&format!("Land on {name}"), theme::GOLD), order)
            });
        }
    }
}
