//! Planetary assaults, by Star Cruiser's opposed roll or on the Quick Battle land table.

use super::{
    events::Event,
    landing,
    state::{State, seat},
};
use crate::{
    game::{D10, Dice, Roll, Side, signed},
    rules::{
        quick_battle::land::{self, Army, General, Supply},
        star_cruiser::{Decision, Landing, map::Place},
    },
};

/// The side's assault there as it stands, with `more` troops than it has on the ground.
pub fn landing(state: &State, side: Side, planet: usize, more: u32) -> Landing {
    let (front, spec) = (state.front(side, planet), &state.roster.planets[planet]);
    let denies_orbit = state.forces_of(side.enemy()).any(|(_, force)| {
        state.roster.map.share_a_zone(force.at, Place::Orbit(planet))
            && state.is_found(force)
            && state.has_warship(force)
    });
    Landing {
        troops: [front.troops.saturating_add(more), state.world.planets[planet].troops.into()],
        orbit_secured: !denies_orbit,
        fortified: spec.fortified,
        anti_air: spec.anti_air,
        tie: front.tie.map(|for_attacker| usize::from(!for_attacker)),
    }
}

pub fn land_battle(state: &State, side: Side, planet: usize, landing: &Landing) -> land::Battle {
    let options = state.roster.options();
    let this_season = |week: u16| state.world.week.saturating_sub(week) <= options.season.into();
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

/// How a week's fighting came out.
pub(super) enum Fighting {
    Opposed(Decision),
    OnTheTable(Box<land::Fought>),
}

/// This week's roll.
pub(super) fn resolve<D: Dice>(
    state: &mut State,
    side: Side,
    planet: usize,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let (landing, setup) = (landing(state, side, planet, 0), &state.roster.setup);
    let (name, seats) = (&state.roster.planets[planet].name, [side, side.enemy()].map(seat));
    let fighting = if landing.troops[1] == 0 {
        Fighting::Opposed(Decision::Taken)
    } else if setup.scenario.options.land_table {
        let fought = Box::new(land_battle(state, side, planet, &landing).fight(
            &setup.quick,
            (name, seats),
            dice,
        )?);
        events.push(Event::LandBattle { side, planet, fought: fought.clone() });
        Fighting::OnTheTable(fought)
    } else {
        let mut roll = |place: usize| {
            let roll = Roll { seat: seats[place], by: None, purpose: "an assault" };
            dice.explain(roll, || {
                let bonuses =
                    setup.tables.assault.tests([0; 2], &landing).map(|test| signed(test.total()));
                let (doing, own, theirs) =
                    (["attacking", "defending"][place], &bonuses[place], &bonuses[1 - place]);
                format!("{doing} {name} at {own}, to make twice their total at {theirs}")
            });
            dice.die(roll, D10)
        };
        let rolls = setup.tables.assault.tests([roll(0)?, roll(1)?], &landing);
        let decision = Decision::of(rolls.each_ref().map(|roll| roll.total()));
        events.push(Event::Assaulted { side, planet, rolls: Box::new(rolls), decision });
        Fighting::Opposed(decision)
    };
    settle(state, side, planet, &fighting, events);
    Ok(())
}

/// What follows from the roll.
pub(super) fn settle(
    state: &mut State,
    side: Side,
    planet: usize,
    fighting: &Fighting,
    events: &mut Vec<Event>,
) {
    let Landing { troops: [troops, _], orbit_secured, .. } = landing(state, side, planet, 0);
    let (decision, fallen) = match fighting {
        Fighting::Opposed(Decision::Repulsed) => (Decision::Repulsed, troops),
        &Fighting::Opposed(decision) => (decision, 0),
        Fighting::OnTheTable(fought) => record(state, side, planet, fought),
    };
    let front = &mut state.world.planets[planet].fronts[side.index()];
    (front.troops, front.tie) =
        (troops - fallen, (decision == Decision::Tied).then_some(orbit_secured));
    match decision {
        Decision::Taken => landing::occupy(state, side, planet, events),
        Decision::Repulsed => landing::withdraw(state, side, planet, events),
        Decision::GoesOn | Decision::Tied => {}
    }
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
