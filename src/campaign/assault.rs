//! Planetary assaults, by Star Cruiser's opposed roll or on the Quick Battle land table.

use super::{
    events::Event,
    state::{Duty, Force, ForceId, Holding, State, seat},
};
use crate::{
    game::{D10, Dice, Roll, Side},
    rules::{
        quick_battle::land::{self, Army, General, Supply},
        star_cruiser::{Decision, Landing, map::Place},
    },
};

/// The side's task forces that are landing there, with `joining` among them.
fn invaders(
    state: &State,
    side: Side,
    planet: usize,
    joining: Option<ForceId>,
) -> Vec<(ForceId, Force)> {
    let lands =
        |(id, force): &(_, &Force)| force.duty == Duty::Assault(planet) || Some(*id) == joining;
    state.forces_of(side).filter(lands).map(|(id, force)| (id, force.clone())).collect()
}

pub fn landing(state: &State, side: Side, planet: usize, joining: Option<ForceId>) -> Landing {
    let (holding, spec) = (state.world.planets[planet], &state.roster.planets[planet]);
    let troops = invaders(state, side, planet, joining)
        .into_iter()
        .map(|(_, force)| state.total(&force, |ship| ship.troops));
    let contests =
        |(_, force): (_, &Force)| state.roster.map.share_a_zone(force.at, Place::Orbit(planet));
    Landing {
        troops: [troops.sum(), holding.troops.into()],
        orbit_secured: !state.forces_of(side.enemy()).any(contests),
        fortified: spec.fortified,
        anti_air: spec.anti_air,
        tie: holding
            .tie
            .filter(|tie| tie.0 == side)
            .map(|(_, for_attacker)| usize::from(!for_attacker)),
    }
}

pub fn land_battle(state: &State, side: Side, planet: usize, landing: &Landing) -> land::Battle {
    let options = state.roster.options();
    let this_season = |week: u16| state.world.week - week <= options.season.into();
    let army = |troops, country: Option<Side>| {
        let Some(record) = country.map(|side| &state.world.records[side.index()]) else {
            return Army::of_regulars(troops);
        };
        let count = |won| {
            record.on_land.iter().filter(|battle| this_season(battle.0) && battle.1 == won).count()
                as u8
        };
        let general = if record.general_lost.is_some_and(this_season) {
            General::Poor
        } else {
            General::Average
        };
        Army { general, victories: count(true), defeats: count(false), ..Army::of_regulars(troops) }
    };
    let supply = if landing.orbit_secured { Supply::Full } else { Supply::Half };
    land::Battle {
        armies: [
            Army { supply, ..army(landing.troops[0], Some(side)) },
            army(landing.troops[1], state.world.planets[planet].owner),
        ],
        entrenched: landing.fortified,
        capped: options.capped_losses,
        ..land::Battle::default()
    }
}

/// The chances that this week's roll takes the planet, and that it throws the landing back.
pub fn chances(state: &State, side: Side, planet: usize, landing: &Landing) -> [f64; 2] {
    let setup = &state.roster.setup;
    if landing.troops[1] == 0 {
        [1.0, 0.0]
    } else if setup.scenario.options.land_table {
        let chances = land_battle(state, side, planet, landing).chances(&setup.quick);
        let won_by = |army| chances.iter().filter(move |(cell, _)| cell.winner() == Some(army));
        [0, 1].map(|army| won_by(army).fold(0.0, |sum, (_, chance)| sum + chance))
    } else {
        let modifiers = setup.tables.assault.tests([0; 2], landing).map(|test| test.total());
        [Decision::Taken, Decision::Repulsed].map(|decision| decision.chance(modifiers))
    }
}

/// This week's roll.
pub(super) fn resolve<D: Dice>(
    state: &mut State,
    side: Side,
    planet: usize,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let (landing, invaders) =
        (landing(state, side, planet, None), invaders(state, side, planet, None));
    let (roster, seats) = (state.roster.clone(), [side, side.enemy()].map(seat));
    let (decision, mut fallen) = if landing.troops[0] == 0 {
        (Decision::Repulsed, 0)
    } else if landing.troops[1] == 0 {
        (Decision::Taken, 0)
    } else if roster.options().land_table {
        let fought =
            land_battle(state, side, planet, &landing).fight(&roster.setup.quick, seats, dice)?;
        let ended = record(state, side, planet, &fought);
        events.push(Event::LandBattle { side, planet, fought: Box::new(fought) });
        ended
    } else {
        let mut roll = |seat| dice.die(Roll { seat, by: None, purpose: "an assault" }, D10);
        let rolls = roster.setup.tables.assault.tests([roll(seats[0])?, roll(seats[1])?], &landing);
        let decision = Decision::of(rolls.each_ref().map(|roll| roll.total()));
        events.push(Event::Assaulted { side, planet, rolls: Box::new(rolls), decision });
        (decision, if decision == Decision::Repulsed { landing.troops[0] } else { 0 })
    };
    let holding = &mut state.world.planets[planet];
    holding.tie = (decision == Decision::Tied).then_some((side, landing.orbit_secured));
    if decision == Decision::Taken {
        let garrison =
            (landing.troops[0] - fallen).min(roster.setup.tables.assault.troops_a_ship.into());
        if let Some((loser, star)) = holding.owner.zip(roster.map.star(Place::Orbit(planet))) {
            state.world.mines[star][loser.index()] = true;
        }
        *holding = Holding { owner: Some(side), troops: garrison as u16, tie: None };
        fallen += garrison;
        events.push(Event::PlanetTaken { side, planet });
    }
    for (id, force) in invaders {
        for ship in force.ships {
            let troops = &mut state.world.ships[ship.index()].troops;
            let gone = fallen.min((*troops).into());
            (*troops, fallen) = (*troops - gone as u16, fallen - gone);
        }
        if matches!(decision, Decision::Taken | Decision::Repulsed) {
            state.alter(id, |force| force.duty = Duty::Idle);
        }
    }
    Ok(())
}

/// Marks off the defenders' losses and both countries' records. Returns the attackers' losses.
fn record(state: &mut State, side: Side, planet: usize, fought: &land::Fought) -> (Decision, u32) {
    let (world, winner) = (&mut state.world, fought.result.winner());
    let holding = &mut world.planets[planet];
    holding.troops -= fought.losses[1].total() as u16;
    for (place, country) in [Some(side), holding.owner].into_iter().enumerate() {
        let Some(record) = country.map(|side| &mut world.records[side.index()]) else { continue };
        record.on_land.extend(winner.map(|winner| (world.week, winner == place)));
        record.general_lost =
            fought.generals[place].1.then_some(world.week).or(record.general_lost);
    }
    (
        winner.map_or(Decision::GoesOn, |winner| [Decision::Taken, Decision::Repulsed][winner]),
        fought.losses[0].total(),
    )
}
