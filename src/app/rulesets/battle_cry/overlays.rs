//! What lights up on the map, and what a click there does.

use bevy_egui::egui::{Color32, Stroke};

use super::{
    ControlContext, View,
    controls::{BattleCryControls, decision},
    layout::{cell_at, centre, path},
    sheet, volley,
};
use crate::{
    app::{
        table::{areas::side_between, surface::Surface},
        tabletop::Controls,
        theme,
    },
    game::ShipId,
    rules::battle_cry::{
        firing,
        map::Cell,
        movement,
        orders::Order,
        reaction,
        state::{Decision, ReactionPolicy},
        terrain,
    },
};

pub fn show(surface: &Surface, controls: &mut BattleCryControls, context: &mut ControlContext) {
    let view = context.view;
    let pointed_at = surface.pointer.map(cell_at);
    let order = pointed_at.and_then(|cell| controls.order_to(context, cell));
    let legal = order.clone().filter(|order| context.check(order).is_ok());

    if let Some(ship) = controls.commanded(context) {
        light_hexes(surface, controls, context, ship);
        mark_targets(surface, controls, context, ship);
    }
    match decision(context) {
        Some(Decision::React) => controls.reactions.draw(surface, view),
        Some(Decision::Activate(squadron)) => {
            view.waiting(squadron)
                .for_each(|ship| surface.reticle(ship, Stroke::new(2.0, theme::TEXT)));
        }
        _ => {}
    }
    let inspected = surface.hovered.filter(|&ship| {
        controls.commanded(context).is_none() || controls.attacks(context, ship).is_empty()
    });
    let ranged = inspected
        .or(controls.commanded(context).filter(|_| decision(context) != Some(Decision::Deploy)));
    if let Some(ship) = ranged {
        let planned = pointed_at.filter(|_| legal.is_some() && surface.hovered.is_none());
        let shown = |slot| {
            Some(ship) != controls.ship
                || controls.together
                || controls.weapons.includes(view, ship, slot)
        };
        ranges(surface, view, ship, planned.unwrap_or(view.ship(ship).at), shown);
    }
    match (surface.hovered, &legal, pointed_at) {
        (Some(ship), ..) => describe(surface, controls, context, ship, legal.is_some()),
        (None, Some(Order::Move(moves) | Order::Deploy(moves)), Some(cell)) => {
            preview_move(surface, controls, context, moves, cell)
        }
        _ => {}
    }

    match (surface.hovered, order) {
        (Some(ship), _) if surface.clicked => controls.pick(ship, context),
        // A refused order is given all the same, so that its refusal says why.
        (_, Some(order)) if surface.clicked || surface.right_clicked => context.give(order),
        _ => {}
    }
}

fn light_hexes(
    surface: &Surface,
    controls: &BattleCryControls,
    context: &ControlContext,
    ship: ShipId,
) {
    let (view, map) = (context.view, context.view.roster.map);
    let [lit, edge] =
        [0.17, 0.4].map(|share| theme::side_colour(view.spec(ship).side).gamma_multiply(share));
    if decision(context) == Some(Decision::Deploy) {
        let zone = view.roster.deployment_zone(view.spec(ship).side);
        let allowed = |&cell: &Cell| {
            controls.order_to(context, cell).is_some_and(|order| context.check(&order).is_ok())
        };
        return zone
            .filter(allowed)
            .for_each(|cell| surface.hex(centre(cell), lit, Stroke::new(1.0, edge)));
    }
    for cell in movement::destinations(view, ship) {
        if map.contains(cell) {
            surface.hex(centre(cell), lit, Stroke::new(1.0, edge));
        } else {
            surface.hex(centre(cell), Color32::TRANSPARENT, Stroke::new(1.0, theme::LINE));
            surface.tag(surface.framing.to_screen(centre(cell)), "exit", theme::MUTED);
        }
    }
}

fn mark_targets(
    surface: &Surface,
    controls: &mut BattleCryControls,
    context: &ControlContext,
    ship: ShipId,
) {
    for target in controls.targets(context, ship) {
        let chosen = controls.target == Some(target);
        surface.reticle(target, Stroke::new(if chosen { 3.0 } else { 1.5 }, theme::GOLD));
        if chosen || surface.hovered == Some(target) {
            controls
                .attacks(context, target)
                .iter()
                .for_each(|attack| surface.line_of_fire(attack.ship, target));
            controls
                .volley(context, target)
                .into_iter()
                .for_each(|volley| surface.show_loss(target, volley.likely_loss(context.view)));
        }
    }
}

/// The edge of each ready weapon's reach, as if the ship stood at `from`.
fn ranges(surface: &Surface, view: &View, ship: ShipId, from: Cell, shown: impl Fn(u8) -> bool) {
    let (spec, map) = (view.spec(ship), view.roster.map);
    let colour = theme::side_colour(spec.side).lerp_to_gamma(theme::TEXT, 0.3).gamma_multiply(0.85);
    let ready = |&(_, slot): &(_, u8)| shown(slot) && firing::check_ready(view, ship, slot).is_ok();
    for (weapon, slot) in spec.weapons.iter().zip(0..).filter(ready) {
        let (_, reach, _) = firing::reach(view, weapon);
        let rim: Vec<Cell> = from
            .within(reach)
            .filter(|&cell| from.distance(cell) == reach && map.contains(cell))
            .collect();
        for &cell in &rim {
            for beyond in cell.within(1).filter(|&next| from.distance(next) > reach) {
                surface.line(side_between(centre(cell), centre(beyond)), Stroke::new(2.0, colour));
            }
        }
        // Each label has a row of its own, on the side that faces the middle of the map.
        let inward = |cell: &&Cell| {
            ((cell.1 - from.1 + i16::from(slot) + 1).abs(), map.doubled_distance_to_centre(**cell))
        };
        let empty = |cell: &&Cell| {
            view.roster.ship_ids().all(|ship| view.ship(ship).at.distance(**cell) > 1)
        };
        if let Some(&cell) = rim.iter().filter(empty).min_by_key(inward) {
            surface.tag(
                surface.framing.to_screen(centre(cell)),
                &format!("{} {reach}", weapon.row.name),
                theme::side_colour(spec.side),
            );
        }
    }
}

fn preview_move(
    surface: &Surface,
    controls: &mut BattleCryControls,
    context: &ControlContext,
    moves: &[(ShipId, Cell)],
    cell: Cell,
) {
    let view = context.view;
    let courses = movement::courses(view, moves);
    for course in &courses {
        let colour = theme::side_colour(view.spec(course.ship).side);
        surface.hex(centre(course.to), colour.gamma_multiply(0.15), Stroke::new(1.5, colour));
        surface.course(path(course), colour);
    }
    if !view.roster.map.contains(cell) {
        let warning = "A ship that leaves does not come back.".to_owned();
        surface.tip(centre(cell), "Withdraw", &[warning], theme::GOLD);
    } else if let Some(ship) = controls.commanded(context).filter(|_| view.round > 0) {
        let mut lines = volley::from_there(view, controls.prospects(view, ship, moves));
        let kinds = view.roster.terrain.at(cell).iter();
        lines.extend(kinds.map(|kind| {
            format!("{}: {}", kind.title(), terrain::effect(kind, &view.tables().terrain))
        }));
        let places = view.roster.lineup.places().iter().filter(|place| cell.is_in(place.area()));
        lines.extend(places.map(|place| {
            format!("It scores for {} if no enemy is there at the round’s end.", place.name)
        }));
        surface.tip(
            centre(cell),
            &format!("{}, from here", context.name(ship)),
            &lines,
            theme::LINE,
        );
    }
    for (ship, _) in reaction::chances(view, &courses) {
        if view.round > 0 && view.ship(ship).policy != ReactionPolicy::Never {
            surface.tag_above(ship, "may react", theme::GOLD);
        }
    }
}

/// A ship's facts, and the odds of firing on it or the reasons why not.
fn describe(
    surface: &Surface,
    controls: &mut BattleCryControls,
    context: &ControlContext,
    id: ShipId,
    can_share_hex: bool,
) {
    let (view, ship) = (context.view, &context.ships[&id]);
    let Some(record) = context.sheets.ship(id) else { return };
    let gauges = sheet::layers(&record).map(|(label, gauge, _)| format!("{label} {}", gauge.left));
    let mut title = format!("{} · {}", ship.ship.name, ship.kind());
    let mut lines = vec![gauges.join(" · "), sheet::statline(&record)];
    let attacker = controls
        .commanded(context)
        .filter(|&own| view.round > 0 && view.spec(own).side != view.spec(id).side);
    let mut edge = theme::LINE;
    if let Some(volley) = controls.volley(context, id) {
        (title, edge) = (format!("On {}: {}", ship.ship.name, volley.headline(view)), theme::GOLD);
        lines.splice(..0, volley.prospects(view));
    } else {
        let weapons = context.sheets.weapons(id);
        lines
            .extend(weapons.map(|mount| {
                format!("{}: {}", mount.weapon.row.name, sheet::weapon_facts(&mount))
            }));
        if let Some(own) = attacker {
            lines.push(format!("\n{} cannot fire on it.", context.name(own)));
            lines.extend(volley::obstacles(view, own, id, |slot| {
                controls.weapons.includes(view, own, slot)
            }));
        }
    }
    if can_share_hex && controls.ship != Some(id) {
        lines.push("Right-click to move into its hex.".to_owned());
    }
    surface.tip(ship.position.at, &title, &lines, edge);
}
