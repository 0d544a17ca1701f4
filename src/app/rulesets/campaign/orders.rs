//! The actions of the selected task force, each with its odds.

use bevy_egui::egui::{Button, Key, Panel, Ui};

use super::{
    ControlContext, View,
    chart::Chart,
    controls::{Aim, CampaignControls},
    landings, meeting, sheet,
};
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    campaign::{
        detection, logistics, movement,
        orders::Order,
        state::{Force, ForceId},
    },
    game::{capitalised, counted},
    rules::star_cruiser::{map::Place, patrol_percent},
};

/// A button that gives the order, or says why it cannot.
pub fn offer(ui: &mut Ui, context: &mut ControlContext, button: Button, order: Order) {
    if widgets::action(ui, button, context.check(&order), None) {
        context.give(order);
    }
}

/// The buttons that give or drop the order that is being put together, which stay in sight below it.
pub fn trigger(ui: &mut Ui, controls: &mut CampaignControls, context: &mut ControlContext) {
    let (Some((force, own)), Some(aim)) = (controls.own(context), &controls.aim) else { return };
    let view = context.view;
    let order = match *aim {
        Aim::Place(to) => Some(("Move", Order::Move { force, to })),
        Aim::Recon => Some(("Recon", Order::Recon { force, target: None })),
        Aim::Mines => Some(("Lay mines", Order::LayMines { force })),
        Aim::Patrol(ref beat) => Some(("Patrol", Order::Patrol { force, beat: beat.clone() })),
        Aim::Split(ref ships) => Some(("Split", Order::Split { force, ships: ships.clone() })),
        Aim::Enemy(target) => view.force(target).and_then(|enemy| match view.is_found(enemy) {
            true => Some(("Confront", Order::Confront { force, target })),
            false => (view.roster.map.are_in_sight(own.at, enemy.at))
                .then_some(("Recon", Order::Recon { force, target: Some(target) })),
        }),
    };
    widgets::foot(ui, Panel::bottom("order").show_separator_line(false), |ui| {
        if let Some((label, order)) = order
            && widgets::confirm(ui, label, context.check(&order))
        {
            context.give(order);
        }
        controls.aim.take_if(|_| {
            widgets::action(ui, widgets::choice("Cancel (Esc)", false), Ok(()), Some(Key::Escape))
        });
    });
}

pub fn show(ui: &mut Ui, controls: &mut CampaignControls, context: &mut ControlContext) {
    let Some((id, force)) = controls.own(context) else { return };
    let view = context.view;
    match &mut controls.aim {
        None => {
            landings::offers(ui, &mut controls.forecasts, context, id, force);
            controls.aim = actions(ui, context, id, force);
        }
        Some(Aim::Place(to)) => route(ui, context.view, force, *to),
        Some(Aim::Enemy(target)) => enemy(ui, context, id, force, *target),
        Some(Aim::Recon) => {
            recon(ui, context, force, &detection::unfound(view, force));
        }
        Some(Aim::Mines) => {
            widgets::caption(ui, "Mines and drones");
            let cost = view.roster.setup.tables.mines.supplies;
            let line = ui.label(muted(format!("They take {cost} supplies. Until a patrol clears them, they add to your initiative while you openly attack this system, if the enemy holds a planet in it.")));
            context.rules.hint(line, "Mines");
        }
        Some(Aim::Patrol(beat)) => {
            widgets::caption(ui, "Its beat");
            for place in view.roster.map.beat_around(force.at) {
                tick(ui, beat, place, &capitalised(&view.roster.place_name(place)));
            }
            let chance = patrol_percent(beat.len());
            ui.label(muted(format!("Each week it clears any mines, and has a {chance}% chance to find an intruder there, which it may then confront.")));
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
        }
    }
}

fn tick<T: PartialEq>(ui: &mut Ui, chosen: &mut Vec<T>, item: T, label: &str) {
    let mut on = chosen.contains(&item);
    if ui.checkbox(&mut on, label).changed() {
        chosen.retain(|other| *other != item);
        chosen.extend(on.then_some(item));
    }
}

/// Returns an order that needs putting together.
fn actions(ui: &mut Ui, context: &mut ControlContext, id: ForceId, force: &Force) -> Option<Aim> {
    let (view, mut aim) = (context.view, None);
    widgets::caption(ui, "Actions");
    let button = |label: &str| widgets::choice(label, false).truncate();
    let rows = [
        [
            ("Recon", Order::Recon { force: id, target: None }, Some(Aim::Recon)),
            (
                "Patrol",
                Order::Patrol { force: id, beat: vec![force.at] },
                Some(Aim::Patrol(vec![force.at])),
            ),
            ("Lay mines", Order::LayMines { force: id }, Some(Aim::Mines)),
        ],
        [
            ("Resupply", Order::Resupply { force: id, from: None }, None),
            ("Repair", Order::Repair { force: id }, None),
            (
                "Split",
                Order::Split { force: id, ships: force.ships[1..].to_vec() },
                Some(Aim::Split(Vec::new())),
            ),
        ],
    ];
    for row in &rows {
        widgets::cells(ui, row, |ui, (label, order, begun)| match begun {
            None => offer(ui, context, button(label), order.clone()),
            Some(_) if widgets::action(ui, button(label), context.check(order), None) => {
                aim.clone_from(begun)
            }
            Some(_) => {}
        });
    }
    if let repaired @ 1.. = logistics::repairable(view, id) {
        let damage = view.total(force, |ship| ship.wear.harm().points());
        ui.label(muted(format!(
            "This week’s repairs would restore {repaired} of its {}.",
            counted(damage, "point of damage", "points of damage")
        )));
    }
    show_itself(ui, context, id);
    for (other, _) in view.forces_of(force.side) {
        let name = view.known_name(other);
        let orders = [
            (format!("Merge into {name}"), Order::Merge { force: id, into: other }),
            (format!("Resupply from {name}"), Order::Resupply { force: id, from: Some(other) }),
        ];
        for (label, order) in orders {
            if context.check(&order).is_ok() {
                offer(ui, context, button(&label), order);
            }
        }
    }
    aim
}

pub fn show_itself(ui: &mut Ui, context: &mut ControlContext, id: ForceId) {
    let (order, view) = (Order::Show { force: id }, context.view);
    if context.check(&order).is_ok() && view.force(id).is_some_and(|force| !view.is_found(force)) {
        let tip = "It takes no action. A warship denies the orbit to a landing only once the enemy has found it.";
        if ui.add(widgets::choice("Show it to the enemy", false)).on_hover_text(tip).clicked() {
            context.give(order);
        }
    }
}

/// The chance of finding each contact, or with none, the best and the worst that there can be.
fn recon(ui: &mut Ui, context: &mut ControlContext, force: &Force, contacts: &[ForceId]) {
    let (view, roster) = (context.view, &context.view.roster);
    widgets::caption(ui, "Recon");
    let needed = roster.setup.tables.recon.target;
    ui.label(muted(format!("Every enemy in the system becomes a contact. Each is found on {needed} or more, after its signature is taken off. A failure gives you away.")));
    context.rules.modifiers(ui, &detection::recon_test(view, force, 0, 0), "Added to the d10");
    let named = |&id: &ForceId| {
        let (place, signature) = (roster.place_name(view.force(id)?.at), view.signature(id));
        Some((format!("At {place}, signature {signature}"), signature))
    };
    let mut cases: Vec<_> = contacts.iter().filter_map(named).collect();
    if cases.is_empty() {
        let enemys = roster.ship_ids().filter(|&id| view.ship(id).side != force.side);
        let all: Vec<_> = enemys.map(|id| roster.kind(id).entry.signature).collect();
        let ends = [all.iter().min(), all.iter().max()].into_iter().flatten();
        cases.extend(ends.map(|&signature| (format!("Against signature {signature}"), signature)));
        cases.dedup();
    }
    for (label, signature) in cases {
        let chance = percent(detection::recon_chance(view, force, signature));
        widgets::row(ui, label, widgets::strong(chance));
    }
}

fn route(ui: &mut Ui, view: &View, force: &Force, to: Place) {
    widgets::caption(ui, &format!("To {}", view.roster.place_name(to)));
    Chart::of(view).facts(to).into_iter().for_each(|fact| drop(ui.label(muted(fact))));
    widgets::row(
        ui,
        "Transit points needed",
        view.roster.map.routes(force.at).steps(to).to_string(),
    );
    if view.points(force).exactly().fract() > 0.0 {
        ui.label(muted("Its half point counts as a whole one in even weeks, and as none in odd."));
    }
    if matches!(to, Place::Orbit(planet) if view.world.planets[planet].owner == Some(force.side))
        && view.has_warship(force)
    {
        ui.label(muted("To defend it, Patrol there: you will find any landing, and may attack or deny it the orbit before it is rolled."));
    }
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
}

fn enemy(ui: &mut Ui, context: &mut ControlContext, id: ForceId, force: &Force, target: ForceId) {
    let view = context.view;
    let Some(enemy) = view.force(target) else { return };
    ui.separator();
    sheet::heading(ui, view, target, enemy);
    if view.is_found(enemy) {
        let defenders = meeting::foretell(ui, id, target, context);
        sheet::ships(ui, view, &view.ships_of(&defenders), "Their ships");
    } else if view.roster.map.are_in_sight(force.at, enemy.at) {
        recon(ui, context, force, &detection::unfound(view, force));
    } else {
        ui.label(muted(
            "It must be found before it can be confronted, and recon reaches only within a system.",
        ));
    }
}
