//! Encounter One's sheets: a box for each Hull point, and one for each system.

use super::{design::Item, state::State, tactics};
use crate::game::{
    ShipId, Side, capitalised,
    record_sheet::{Card, Line},
};

pub fn cards(state: &State, side: Side) -> Vec<Card> {
    state
        .roster
        .ship_ids()
        .filter(|&id| state.spec(id).side == side)
        .map(|id| card(state, id))
        .collect()
}

fn card(state: &State, id: ShipId) -> Card {
    let (spec, ship, sheet) = (state.spec(id), state.ship(id), state.sheet(id));
    let squadron = state.roster.squadron(spec.squadron);
    let mut facts = vec![format!("Mass {}", spec.mass), format!("{} points", sheet.points)];
    if !spec.flight {
        facts.extend([
            format!("Acc/Dec {}", sheet.acceleration()),
            format!("Turns {}", sheet.turns()),
        ]);
    }
    facts.extend(tactics::computed(state, id).map(|factor| format!("Computer TF {factor}")));
    facts.extend(ship.factors.iter().map(|(_, factor)| factor.to_string()));
    let hull = if spec.flight { "Fighters" } else { "Hull" };
    let mut lines =
        vec![Line::facts(facts), Line::boxes(hull, spec.full_hull, spec.full_hull - sheet.hull)];
    for alike in sheet.systems.chunk_by(|one, next| one.item == next.item) {
        let label = match alike[0].item {
            item @ Item::Turret(_, arcs) => {
                format!(
                    "{item} ({})",
                    arcs.iter().map(|arc| format!("{arc:?}").remove(0)).collect::<String>()
                )
            }
            item => capitalised(&item.to_string()),
        };
        let lost = alike.iter().filter(|system| !system.working).count();
        lines.push(Line::boxes(label, alike.len() as u16, lost as u16));
    }
    let start = Some(match ship.carrier {
        Some(carrier) if !ship.in_action() => {
            format!("{}, aboard {}", squadron.name, state.spec(carrier).name)
        }
        _ => format!("{}, at {}", squadron.name, ship.placing()),
    });
    Card {
        title: spec.name.clone(),
        note: sheet.class.to_string(),
        lines,
        seat: Some(spec.seat),
        class: Some(sheet.class.to_string()),
        start,
    }
}
