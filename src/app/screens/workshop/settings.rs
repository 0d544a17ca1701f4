//! A scenario's title, table, objective and options.

use std::mem::discriminant;

use bevy_egui::egui::{ScrollArea, Ui};

use super::brush;
use crate::{
    app::{
        tabletop::Buildable,
        widgets::{self, Scrolling, forms, muted},
    },
    game::{
        Area, Edge, FleetParts, MOST_POINTS, MOST_ROUNDS, Named, Objective, Patch, Scenario, Side,
        Terrain,
    },
};

pub fn show<R: Buildable>(ui: &mut Ui, setup: &mut R::Setup) {
    let scenario = R::scenario_mut(setup);
    forms::title_and_summary(ui, &mut scenario.title, &mut scenario.summary);
    widgets::caption(ui, "Table");
    forms::number(ui, "rounds at most", &mut scenario.round_limit, 1..=MOST_ROUNDS);
    R::table_form(ui, scenario);
    match R::table_size(&scenario.setting) {
        Some(size) => brush::remove(scenario, |area| !area.is_on(size)),
        None => terrain_everywhere(ui, scenario),
    }
    R::deploy(scenario);
    widgets::caption(ui, "Objective");
    objective(ui, scenario);
    super::entrances::story(ui, scenario);

    widgets::caption(ui, "First to attack");
    let [first, second] = [0, 1].map(|side| scenario.sides[side].name());
    let choices = [(None, "By the dice"), (Some(Side::First), first), (Some(Side::Second), second)];
    forms::one_of(ui, &mut scenario.first_initiative, &choices);
    widgets::caption(ui, "Options");
    for option in R::options(setup) {
        ui.checkbox(option.on, option.title).on_hover_text(option.summary);
    }
}

/// Where there is no table to paint it on.
fn terrain_everywhere<R: Buildable>(
    ui: &mut Ui,
    Scenario { terrain, sides, .. }: &mut Scenario<R>,
) {
    widgets::caption(ui, "Terrain (ours)");
    for kind in Terrain::ALL {
        let mut is_there = terrain.iter().any(|patch| patch.kind == kind);
        if ui.checkbox(&mut is_there, kind.title()).changed() {
            terrain.retain(|patch| patch.kind != kind);
            terrain.extend(is_there.then(|| Patch::new(kind, Area::default())));
        }
    }
    if let Some(planet) = terrain.iter_mut().find(|patch| patch.kind == Terrain::Planet) {
        let [first, second] = Side::BOTH.map(|side| (Some(side), sides[side.index()].name()));
        forms::one_of(ui, &mut planet.held_by, &[(None, "Unheld"), first, second]);
    }
}

fn objective<R: Buildable>(
    ui: &mut Ui,
    Scenario { objective, sides: fleets, .. }: &mut Scenario<R>,
) {
    let named = objective.as_mut().and_then(Objective::ships_mut);
    let (ships, needed) = named.map_or((Vec::new(), 1), |(ships, needed)| (ships.clone(), *needed));
    let kinds = [
        (
            None,
            "Beat the enemy",
            "The side with ships left wins, or else the one that has lost less.",
        ),
        (
            Some(Objective::Destroy { ships: ships.clone(), needed }),
            "Destroy",
            "Their enemy must put these ships out of the battle.",
        ),
        (
            Some(Objective::Protect { ships: ships.clone(), needed }),
            "Protect",
            "These ships must last to the end. Both sides may have some.",
        ),
        (
            Some(Objective::Escape { ships, needed, edge: Edge::Right }),
            "Escape",
            "These ships must get away.",
        ),
        (
            Some(Objective::Survive { side: Side::First }),
            "Survive",
            "This side must have a ship left at the round limit.",
        ),
        (
            Some(Objective::Hold { places: Vec::new(), points: 3 }),
            "Hold places",
            "Each scores for a side that is alone there. Add them with Place, above the table.",
        ),
    ];
    let kinds = &kinds[..kinds.len() - usize::from(!R::HAS_TABLE)];
    let is_held = |kind: &Option<Objective>| {
        kind.as_ref().map(discriminant) == objective.as_ref().map(discriminant)
    };
    let held = kinds.iter().position(|kind| is_held(&kind.0)).unwrap_or(0);
    let chosen = widgets::drop_down(
        ui,
        "objective",
        held,
        || 0..kinds.len(),
        |kind| kinds[kind].1.to_owned(),
    );
    if let Some(kind) = chosen.filter(|&kind| kind != held) {
        objective.clone_from(&kinds[kind].0);
    }
    ui.label(muted(kinds[held].2));
    match objective {
        Some(Objective::Survive { side }) => {
            forms::one_of(ui, side, &Side::BOTH.map(|side| (side, fleets[side.index()].name())));
        }
        Some(Objective::Escape { edge, .. }) if R::HAS_TABLE => {
            let labels = Edge::ALL.map(|edge| format!("{edge:?}"));
            forms::one_of(ui, edge, &Edge::ALL.map(|edge| (edge, &*labels[edge as usize])));
        }
        Some(Objective::Hold { places, points }) => {
            forms::number(ui, "points win", points, 1..=MOST_POINTS);
            for (number, place) in places.iter_mut().enumerate() {
                ui.push_id(number, |ui| forms::text(ui, "The place’s name", &mut place.name));
            }
        }
        _ => {}
    }
    let Some((names, needed)) = objective.as_mut().and_then(Objective::ships_mut) else { return };
    ScrollArea::vertical()
        .id_salt("named")
        .max_height(170.0)
        .min_scrolled_height(170.0)
        .auto_shrink([false, true])
        .reaching(ui, |ui| {
            for (fleet, side) in fleets.iter().zip(Side::BOTH) {
                for name in fleet.ships().map(Named::name).filter(|name| !name.is_empty()) {
                    let mut on = names.iter().any(|named| named == name);
                    if ui.checkbox(&mut on, widgets::of_side(side, name)).changed() {
                        names.retain(|named| named != name);
                        names.extend(on.then(|| name.to_owned()));
                    }
                }
            }
        });
    forms::number(ui, "of them are needed", needed, 1..=names.len().max(1) as u16);
}
