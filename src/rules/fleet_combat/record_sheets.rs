//! Fleet Combat's sheets: one for each wing, with a box for each point of each ship's Size.

use super::{WingId, reading, state::State, terrain};
use crate::game::{
    Side, listed,
    record_sheet::{Card, Line},
};

pub fn cards(state: &State, side: Side) -> Vec<Card> {
    state.wings_of(side).map(|wing| card(state, wing)).collect()
}

fn card(state: &State, id: WingId) -> Card {
    let (wing, roster) = (state.wing(id), &state.roster);
    let (plan, figures) =
        (&wing.plan, wing.figures.listed().map(|(name, value)| format!("{name} {value}")));
    let mut lines: Vec<_> = [&figures[..3], &figures[3..5], &figures[5..]]
        .map(|some| Line::facts(some.to_vec()))
        .into();
    let rank = if plan.flagship { "Flagship" } else { "Command ship" };
    lines.extend(
        plan.command_ship.map(|ship| Line::Text(format!("{rank}: {}", roster.ship_name(ship)))),
    );
    lines.extend(plan.key_ship.map(|key| {
        Line::Text(format!("Key ship: {}, +{}", roster.ship_name(key.ship), key.key.bonus))
    }));
    lines.extend(terrain::effects(state, id).map(Line::Text));
    if reading::is_on(state) {
        let flown = wing.last_flown.iter().flatten().map(|&pattern| reading::title(state, pattern));
        lines.push(Line::Text(format!("Flown last round, so not in this: {}", listed(flown))));
    }
    for &ship in &plan.ships {
        let label = match &roster.ship(ship).name {
            Some(name) => format!("{name} ({})", roster.class(ship).name),
            None => roster.ship_name(ship),
        };
        lines.push(Line::boxes(label, roster.ship(ship).size, state.damage(ship)));
    }
    let commander = plan.commander.map(|one| roster.fleet(wing.side).commanders[one].name.clone());
    let class = plan
        .ships
        .iter()
        .max_by_key(|&&ship| roster.ship(ship).size)
        .map(|&ship| roster.class(ship).name.clone());
    Card {
        title: plan.name.clone(),
        note: commander.unwrap_or_default(),
        lines,
        seat: Some(wing.seat),
        class,
        start: None,
    }
}
