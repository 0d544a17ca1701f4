//! What a campaign tells the rulebook, the lessons, the referee and the lab.

use super::state::seat;
use super::{
    StarCruiser, diagrams,
    events::Event,
    portraits,
    state::{Stage, State},
};
use crate::game::{
    D10, D100, Explained, Losses, Luck, PER_POINT, RulesTable, ShipId, Side, TableCell, Unit,
    diagram::{self, Diagram, Scene},
};

impl Explained for StarCruiser {
    fn units(state: &State) -> Vec<(Unit, String)> {
        let forces = state.forces().map(|(id, _)| (Unit::Squadron(id), state.known_name(id)));
        let ships =
            state.built_ships().map(|id| (Unit::Ship(id), state.roster.ship_name(id).to_owned()));
        forces.chain(ships).collect()
    }

    fn facts(state: &State, unit: Unit) -> Vec<(&'static str, String)> {
        match unit {
            Unit::Ship(id) => vec![("wear", state.ship(id).wear.to_string())],
            Unit::Squadron(id) => state.force(id).map_or(Vec::new(), |force| {
                vec![
                    ("place", state.roster.place_name(force.at)),
                    ("speed", state.speed(force).to_string()),
                    ("points", state.points(force).exactly().to_string()),
                    ("signature", state.signature(id).to_string()),
                    ("value", super::quick::value(state, &[id]).to_string()),
                    ("troops", state.total(force, |ship| ship.troops).to_string()),
                ]
            }),
        }
    }

    fn question(state: &State) -> Option<&'static str> {
        match state.stage {
            Stage::Orders(_) => Some("orders"),
            Stage::Intercepting(..) => Some("interception"),
            Stage::Asking(..) => Some("method"),
            _ => None,
        }
    }

    fn circumstances(state: &State) -> Vec<&'static str> {
        let Stage::Orders(side) = state.stage else { return Vec::new() };
        Vec::from_iter(state.idle(side).next().is_none().then_some("AllOrdered"))
    }

    const QUIET_ROUND: &'static str = "There was no battle, landing or sighting.";

    /// A war's losses are told by its news.
    fn note_losses(_: &State, _: &Event, _: &mut Losses) {}

    fn who(state: &State, unit: Unit) -> (Side, String) {
        match unit {
            Unit::Ship(id) => (state.ship(id).side, state.roster.ship_name(id).to_owned()),
            Unit::Squadron(id) => {
                (state.force(id).map_or(Side::First, |force| force.side), state.known_name(id))
            }
        }
    }

    fn tables(state: &State) -> Vec<RulesTable> {
        let setup = &state.roster.setup;
        [
            vec![setup.tables.transit.as_text(), setup.tables.building.as_text()],
            setup.quick.as_text(),
        ]
        .concat()
    }

    fn cells(state: &State, event: &Event) -> Vec<TableCell> {
        let quick = &state.roster.setup.quick;
        match *event {
            Event::Engaged { values, die, result, .. } => {
                let read = quick.naval.cell(values[0].lead_over(values[1]), die);
                read.into_iter().chain(result.damage_cells()).collect()
            }
            Event::LandBattle { ref fought, .. } => {
                [fought.cell()].into_iter().chain(fought.result.loss_cells()).collect()
            }
            _ => Vec::new(),
        }
    }

    fn diagrams(scene: &Scene<Self>) -> Vec<Diagram> {
        diagrams::of_event(scene)
    }

    fn portrait(state: &State, unit: Unit, fact: Option<&str>) -> Vec<diagram::Part> {
        portraits::of(state, unit, fact)
    }

    fn tally(state: &State, event: &Event, luck: &mut Luck) {
        match *event {
            Event::Initiative { side, ref roll } => luck.die(seat(side), D10, roll.first() as u8),
            Event::Scouted { side, ref roll, .. } if state.is_privy_to(side) => {
                luck.die(seat(side), D10, roll.first() as u8)
            }
            Event::Searched { side, die, .. } if state.is_privy_to(side) => {
                luck.die(seat(side), D100, die)
            }
            Event::Engaged { side, die, .. } | Event::FateRolled { side, die, .. } => {
                luck.die(seat(side), D10, die)
            }
            Event::LandBattle { side, ref fought, .. } => luck.die(seat(side), D10, fought.die),
            Event::Assaulted { side, ref rolls, .. } => {
                luck.die(seat(side), D10, rolls[0].first() as u8);
                luck.die(seat(side.enemy()), D10, rolls[1].first() as u8);
            }
            _ => {}
        }
    }

    const DAMAGE_UNIT: &'static str = "share of the ships that the enemy lost in its battles";

    fn ship_labels(state: &State) -> Vec<(Side, String)> {
        starting_ships(state)
            .map(|id| (state.ship(id).side, state.roster.ship_name(id).to_owned()))
            .collect()
    }

    fn credit_damage(_: &State, event: &Event, dealt: &mut [u64]) {
        let Event::BattleEnded { fought, lost, .. } = event else { return };
        for (ships, victims) in fought.iter().zip(lost.iter().rev()) {
            let share = victims.len() as u64 * PER_POINT / ships.len().max(1) as u64;
            for ship in ships {
                dealt.get_mut(ship.index()).into_iter().for_each(|dealt| *dealt += share);
            }
        }
    }

    fn ship_results(state: &State, dealt: &[u64], mut each: impl FnMut(ShipId, bool, u64)) {
        starting_ships(state).for_each(|id| each(id, !state.ship(id).lost, dealt[id.index()]));
    }
}

/// The lab follows only these, since the rest differ from war to war.
fn starting_ships(state: &State) -> impl Iterator<Item = ShipId> {
    state.roster.ship_ids().take_while(|&id| state.roster.builder(id).is_none())
}
