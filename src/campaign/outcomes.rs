//! How a battle or a landing came out, and how the war stands, in a few words.

use super::{events::Event, state::State};
use crate::{
    game::{
        Side, counted,
        tactics::{Fact, WarPosition},
    },
    rules::star_cruiser::{Decision, map::Place},
};

/// With no more weeks left than this, a lead in planets is hard to overturn.
const LAST_WEEKS: u16 = 3;

pub fn in_brief(state: &State, event: &Event) -> Option<Fact> {
    let (roster, of) = (&state.roster, |side| state.roster.lineup.side_name(side));
    let (text, favours) = match *event {
        Event::BattleEnded { at, winner, ref lost, .. } => {
            let losses =
                Side::BOTH.into_iter().zip(lost.iter()).filter(|(_, ships)| !ships.is_empty());
            let losses: String = losses
                .map(|(side, ships)| {
                    format!(
                        ", and {} lost {}",
                        of(side),
                        counted(ships.len() as i64, "ship", "ships")
                    )
                })
                .collect();
            let lost_fewer =
                |side: &Side| lost[side.index()].len() < lost[side.enemy().index()].len();
            let (name, at) = (winner.map_or("Neither side", of), roster.place_name(at));
            (
                format!("{name} won the battle at {at}{losses}."),
                winner.or(Side::BOTH.into_iter().find(lost_fewer)),
            )
        }
        Event::Assaulted { side, planet, decision, .. } => {
            let (name, planet) = (of(side), &roster.planets[planet].name);
            let text = match decision {
                Decision::Taken => return None,
                Decision::Repulsed => format!("{planet} beat off the troops of {name}."),
                Decision::Tied | Decision::GoesOn => {
                    format!("{planet} held out against the troops of {name}.")
                }
            };
            (text, Some(side.enemy()))
        }
        Event::Landed { side, planet, garrison: Some(1..), .. }
            if state.front(side, planet).troops == 0 =>
        {
            (format!("{} landed troops on {}.", of(side), roster.planets[planet].name), None)
        }
        Event::PlanetTaken { side, planet, .. } => {
            let planet = &roster.planets[planet];
            (format!("{} took {}, worth {}.", of(side), planet.name, planet.value), Some(side))
        }
        _ => return None,
    };
    Some(Fact { text, favours })
}

pub fn position(state: &State) -> WarPosition {
    let prospects = |side| {
        let all = threats(state, side).chain(lead_near_the_end(state, side));
        all.map(move |text| Fact { text, favours: Some(side) })
    };
    WarPosition {
        planets: Side::BOTH.map(|side| state.score(side)),
        ships: Side::BOTH
            .map(|side| state.forces_of(side).flat_map(|(_, force)| force.ships.clone()).collect()),
        prospects: Side::BOTH.into_iter().flat_map(prospects).collect(),
    }
}

/// The side's troops that are on a planet which it does not hold, or ready to land there.
fn threats(state: &State, side: Side) -> impl Iterator<Item = String> {
    let (roster, planets) = (&state.roster, state.world.planets.iter().enumerate());
    planets.filter(move |(_, held)| held.owner != Some(side)).filter_map(move |(planet, held)| {
        let is_near = |at| roster.map.share_a_zone(at, Place::Orbit(planet));
        let near = state.forces_of(side).filter(|(_, force)| is_near(force.at));
        let aboard = near.map(|(_, force)| state.total(force, |ship| ship.troops)).sum();
        let (troops, place) = match (state.front(side, planet).troops, aboard) {
            (0, 0) => return None,
            (0, aboard) => (aboard, "ready to land on"),
            (landed, _) => (landed, "fighting on"),
        };
        Some(format!(
            "{} had {troops} troops {place} {}, against {}.",
            roster.lineup.side_name(side),
            roster.planets[planet].name,
            held.troops
        ))
    })
}

fn lead_near_the_end(state: &State, side: Side) -> Option<String> {
    let left = state.roster.lineup.round_limit.saturating_sub(state.world.week);
    let ([own, theirs], name) =
        ([side, side.enemy()].map(|side| state.score(side)), state.roster.lineup.side_name(side));
    let when = match left {
        0 => "when time ran out".to_owned(),
        _ => format!("with only {} left", counted(left, "week", "weeks")),
    };
    (own > theirs && left <= LAST_WEEKS)
        .then(|| format!("{name} led in planets by {own} to {theirs}, {when}."))
}
