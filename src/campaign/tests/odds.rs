//! Each chance that a screen shows, from the player's own view, against every way that the dice
//! can then fall in the real war.

use super::*;
use crate::{
    campaign::forecast::Forecast,
    game::{Dice, Roll},
    rules::{
        quick_battle::naval::Cell,
        star_cruiser::{Initiative, patrol_percent},
    },
};

/// Gives the faces of a path, and stops at the first die past its end.
struct Path<'a>(std::slice::Iter<'a, u8>);

impl Dice for Path<'_> {
    /// The roll that comes next, and its die's sides.
    type Error = (Roll, u8);

    fn die(&mut self, roll: Roll, sides: u8) -> Result<u8, (Roll, u8)> {
        self.0.next().copied().ok_or((roll, sides))
    }

    fn lot(&mut self, _: Roll, _: u16) -> Result<u16, (Roll, u8)> {
        Ok(0)
    }
}

/// Gives the order, and runs the rules on every path of the dice to the next decision or week.
/// `faces` says which faces of a roll to try, as equally likely. Returns the mean of `measure`.
fn mean<const N: usize>(
    war: &War,
    order: &Order,
    faces: &impl Fn(Roll, u8) -> Vec<u8>,
    measure: &impl Fn(&State, &[Event]) -> [bool; N],
) -> [f64; N] {
    let Status::Awaiting(by) = StarCruiser::status(&war.0) else { panic!("no order is awaited") };
    StarCruiser::check(&war.0, by, order).unwrap();
    let (mut state, mut events) = (war.0.clone(), Vec::new());
    StarCruiser::accept(&state, by, order, &mut events);
    events.iter().for_each(|event| StarCruiser::apply(&mut state, event));
    let (mut sums, mut open) = ([0.0; N], vec![(1.0, state, events, Vec::new())]);
    while let Some((chance, mut state, mut events, path)) = open.pop() {
        let phase = match StarCruiser::status(&state) {
            Status::Due(phase) if state.stage != Stage::Initiative => phase,
            _ => {
                let held = measure(&state, &events);
                (0..N).for_each(|place| sums[place] += chance * f64::from(held[place]));
                continue;
            }
        };
        let mut step = Vec::new();
        match StarCruiser::step(&state, phase, &mut Path(path.iter()), &mut step) {
            Ok(()) => {
                step.iter().for_each(|event| StarCruiser::apply(&mut state, event));
                events.extend(step);
                open.push((chance, state, events, Vec::new()));
            }
            Err((roll, sides)) => {
                let faces = faces(roll, sides);
                let each = chance / faces.len() as f64;
                let onward =
                    |face| (each, state.clone(), events.clone(), [&path[..], &[face]].concat());
                open.extend(faces.into_iter().map(onward));
            }
        }
    }
    sums
}

fn every_face(_: Roll, sides: u8) -> Vec<u8> {
    (1..=sides).collect()
}

#[track_caller]
fn agree<const N: usize>(shown: [f64; N], happens: [f64; N]) {
    let close = shown.iter().zip(happens).all(|(shown, happens)| (shown - happens).abs() < 1e-9);
    assert!(close, "{shown:?} is shown, and {happens:?} happens");
}

#[test]
fn recon() {
    for (scout, short_handed) in [(SCOUT, false), (SCOUT, true), (FLEET, false)] {
        let mut war = War::of(&crisis(placed(&[(0, 0, "Tirane"), (0, 1, "Rime")])));
        let order = Order::Recon { force: scout, target: None };
        war.0.world.ships[8].short_handed = short_handed;
        war.give(order.clone(), &[1, 1]);
        war.end_week(&[]);
        let (view, targets) = (war.view(Side::First), [ENEMY, OUTRIDERS]);
        let shown = targets.map(|id| {
            detection::recon_chance(&view, view.force(scout).unwrap(), view.signature(id))
        });
        let found =
            |state: &State, _: &[Event]| targets.map(|id| state.force(id).unwrap().identified);
        agree(shown, mean(&war, &order, &every_face, &found));
    }
}

#[test]
fn patrol() {
    let setup = campaign(content::CAMPAIGNS[1], placed(&[(1, 2, "Earth")]));
    for places in 1..=3 {
        let mut war = War::of(&setup);
        let beat = war.0.roster.map.beat_around(EARTH).take(places).collect();
        war.give(Order::Patrol { force: FLEET, beat }, &[]);
        war.give(Order::EndTurn, &[]);
        let found = |state: &State, _: &[Event]| [state.force(SquadronId(6)).unwrap().identified];
        let shown = f64::from(patrol_percent(places)) / 100.0;
        agree([shown], mean(&war, &Order::EndTurn, &every_face, &found));
    }
}

#[test]
fn initiative() {
    let mut war = War::of(&crisis(placed(&[(0, 1, "Tirane"), (1, 1, "Earth")])));
    (war.0.world.mines[0][1], war.0.world.mines[1][0]) = (true, true);
    war.0.world.records[1].won_last = Some(false);
    war.give(Order::Show { force: SCOUT }, &[]);
    war.give(Order::EndTurn, &[]);
    let pairs = (1..=10).flat_map(|one| (1..=10).map(move |other| [one, other]));
    // A tie asks for more dice, and counts for neither.
    let winners = pairs.filter_map(|dice| {
        let (mut state, mut events) = (war.0.clone(), Vec::new());
        week::begin(&state, &mut Path(dice.iter()), &mut events).ok()?;
        events.iter().for_each(|event| StarCruiser::apply(&mut state, event));
        Some(f64::from(state.world.first == Some(Side::First)))
    });
    let happens = winners.clone().sum::<f64>() / winners.count() as f64;
    for viewer in Side::BOTH {
        let tests =
            Side::BOTH.map(|side| week::initiative_test(&war.view(viewer), side, 0).total());
        agree([Initiative::chance(tests)], [happens]);
    }
}

/// The second side, which acts last, lands there. Returns what it was shown beforehand.
fn landing_is_as_forecast(mut war: War, planet: usize) -> Forecast {
    war.give(Order::EndTurn, &[]);
    let shown = Forecast::of(&war.view(Side::Second), Side::Second, planet, Some(ENEMY));
    war.give(Order::Assault { force: ENEMY, planet }, &[]);
    // Only the first side's general can matter afterwards, if he takes the planet.
    let faces = |roll: Roll, sides| match roll.purpose {
        "a general" if roll.seat == Seat(1) => vec![sides],
        _ => every_face(roll, sides),
    };
    let ends = |state: &State, events: &[Event]| {
        let forestalled = events.iter().any(|event| matches!(*event, Event::PlanetTaken { side: Side::First, planet: taken, .. } if taken == planet));
        let beaten = state.front(Side::Second, planet).open_in > 0;
        [state.world.planets[planet].owner == Some(Side::Second), beaten, forestalled]
    };
    let happens = mean(&war, &Order::EndTurn, &faces, &ends);
    let seen = Side::BOTH.map(|by| Forecast::of(&war.view(by), Side::Second, planet, None));
    for forecast in seen.iter().chain([&shown]) {
        agree([forecast.taken, forecast.repulsed, forecast.forestalled.unwrap_or(0.0)], happens);
    }
    shown
}

#[test]
fn an_assault_by_either_rule_with_a_defender_hidden_or_found() {
    for (land_table, found) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut war = War::of(&crisis(|scenario| {
            scenario.options.land_table = land_table;
            placed(&[(1, 0, "Earth")])(scenario);
        }));
        war.0.alter(FLEET, |force| force.identified = found);
        assert_eq!(landing_is_as_forecast(war, 0).landing.orbit_secured, !found);
    }
}

#[test]
fn a_landing_where_the_enemy_has_landed_already() {
    for (land_table, name, planet) in
        [(false, "Sleet", 5), (true, "Sleet", 5), (false, "Verity", 6), (true, "Verity", 6)]
    {
        let mut war = War::of(&crisis(|scenario| {
            scenario.options.land_table = land_table;
            placed(&[(0, 0, name), (1, 0, name)])(scenario);
        }));
        war.give(Order::Assault { force: FLEET, planet }, &[]);
        let shown = landing_is_as_forecast(war, planet);
        if (land_table, name) == (false, "Sleet") {
            assert_eq!((shown.landing.troops, shown.forestalled), ([1500, 500], Some(1.0)));
            agree([shown.taken], [0.55]);
        }
    }
}

#[test]
fn a_quick_battle_with_its_sinkings_and_captures() {
    // The fleet against a scout a link from port, and scout against scout.
    for (force, at) in [(FLEET, "Earth"), (SCOUT, "Titan")] {
        let mut war = War::of(&crisis(placed(&[(1, 1, at)])));
        war.find(OUTRIDERS);
        war.give(Order::Confront { force, target: OUTRIDERS }, &[]);
        war.give(Order::Fight(Method::Quick), &[]);
        let Stage::Asking(meeting, _) = war.0.stage else { panic!("nobody is asked") };
        for (side, viewer) in
            Side::BOTH.into_iter().flat_map(|side| Side::BOTH.map(|by| (side, by)))
        {
            let shown = quick::prospects(&war.view(viewer), meeting, side);
            let ship = war.force(meeting.forces[side.index()]).ships[0];
            let (order, fate) = (Order::Fight(Method::Quick), |state: &State, _: &[Event]| {
                [state.ship(ship).lost, state.ship(ship).side != side]
            });
            agree([shown.sunk, shown.captured], mean(&war, &order, &every_face, &fate));
            let cells = [Cell::NoEffect, Cell::D1, Cell::D2, Cell::D3, Cell::Sunk];
            let suffered = |_: &State, events: &[Event]| {
                cells.map(|cell| {
                    events.iter().any(|event| {
                        matches!(*event, Event::Engaged { side: by, result, .. } if by != side && result == cell)
                    })
                })
            };
            let results = cells.map(|cell| shown.results.get(&cell).copied().unwrap_or(0.0));
            agree(results, mean(&war, &order, &every_face, &suffered));
        }
    }
}
