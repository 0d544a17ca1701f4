//! Build points, and the ships that are built with them.

use super::*;
use crate::game::{LineKind, Reason};

const CRUISER: Order = Order::Build { kind: 1 };
const ASSAULT_SHIP: Order = Order::Build { kind: 4 };
const NEW: ForceId = SquadronId(4);

fn building(change: impl FnOnce(&mut Scenario)) -> Setup {
    crisis(|scenario| {
        (scenario.options.building, scenario.options.season) = (true, 2);
        change(scenario);
    })
}

/// In week 5, with 10 points for each side.
fn funded(change: impl FnOnce(&mut Scenario)) -> War {
    let mut war = War::of(&building(change));
    (0..4).for_each(|_| _ = war.end_week(&[]));
    war
}

#[test]
fn planets_yield_their_worth_at_the_end_of_each_season_and_the_weeks_news_says_so() {
    let mut war =
        War::of(&building(|scenario| scenario.stars[3].planets[0].owner = Some(Side::Second)));
    let points = |war: &War| Side::BOTH.map(|side| war.0.build_points(side));
    war.end_week(&[]);
    assert_eq!(points(&war), [0, 0]);
    let events = war.end_week(&[]);
    assert_eq!(points(&war), [5, 8]);
    let view = war.view(Side::First);
    let mut reports = events.iter().filter_map(|event| StarCruiser::report(&view, event));
    assert_eq!(
        reports.find(|line| line.kind == LineKind::News).unwrap().text,
        "The season’s yield is 5 build points for Earth Union, and 8 for Centauri League."
    );

    let mut plain = War::of(&crisis(|_| {}));
    plain.end_week(&[]);
    assert_eq!((points(&plain), plain.refusal(ASSAULT_SHIP)), ([0, 0], Refusal::NoYard));
}

#[test]
fn a_ship_is_paid_for_and_lies_at_the_capital_with_its_troops_and_no_action() {
    let mut war = funded(|_| {});
    assert_eq!(war.refusal(CRUISER), Refusal::TooDear { cost: 14, points: 10 });
    assert_eq!(war.refusal(Order::Build { kind: 6 }), Refusal::NoSuchType);
    let events = war.give(ASSAULT_SHIP, &[]);
    assert_eq!(
        war.told(Side::First, &events),
        "Earth Assault Ship 1 is built for 4 build points, and lies in Detachment 1."
    );
    war.give(ASSAULT_SHIP, &[]);
    let new = war.force(NEW);
    assert_eq!(
        (new.at, war.0.total(new, |ship| ship.troops), war.0.build_points(Side::First)),
        (EARTH, 1000, 2)
    );
    assert_eq!(war.refusal(Order::Move { force: NEW, to: TIRANE }), Refusal::HasActed);
    war.end_week(&[]);
    war.give(Order::Move { force: NEW, to: TIRANE }, &[]);
}

#[test]
fn what_is_built_is_secret_until_it_is_found() {
    let mut war = funded(|_| {});
    let before = war.view(Side::Second);
    let events = war.give(ASSAULT_SHIP, &[]);
    assert!(war.view(Side::Second) == before && war.told(Side::Second, &events).is_empty());
    assert_eq!(before.build_points(Side::First), 10);
    war.give(Order::Show { force: NEW }, &[]);
    assert_eq!(war.view(Side::Second).build_points(Side::First), 6);
}

#[test]
fn a_ship_that_is_captured_stays_paid_for() {
    let mut war = funded(|_| {});
    war.give(ASSAULT_SHIP, &[]);
    let ship = war.force(NEW).ships[0];
    war.0.world.ships[ship.index()].side = Side::Second;
    war.0.alter(NEW, |force| force.side = Side::Second);
    assert_eq!(war.view(Side::First).build_points(Side::First), 6);
}

#[test]
fn a_capital_builds_only_while_it_is_held_and_free_of_enemy_troops_and_within_the_limit() {
    let mut war = funded(|scenario| scenario.types[4].cost = 1.try_into().ok());
    let (mut invaded, mut lost) = (war.clone(), war.clone());
    invaded.0.world.planets[0].fronts[1].troops = 1;
    lost.0.world.planets[0].owner = Some(Side::Second);
    assert_eq!(
        [invaded, lost].map(|war| war.refusal(ASSAULT_SHIP)),
        [Refusal::CapitalInvaded, Refusal::CapitalLost]
    );
    (0..8).for_each(|_| _ = war.give(ASSAULT_SHIP, &[]));
    assert_eq!(war.refusal(ASSAULT_SHIP), Refusal::NoneLeft);
}

#[test]
fn a_side_with_no_ships_is_beaten_only_when_it_cannot_build() {
    let verdict = |setup: &Setup, capital| {
        let mut war = War::of(setup);
        for id in [ENEMY, OUTRIDERS] {
            let ships = war.0.world.forces[id.index()].take().unwrap().ships;
            ships.iter().for_each(|ship| war.0.world.ships[ship.index()].lost = true);
        }
        war.0.world.planets[2].owner = capital;
        war.give(Order::EndTurn, &[]);
        conformance::give::<StarCruiser>(
            &mut war.0,
            &Order::EndTurn,
            &mut ScriptedDice([10, 1].into()),
        );
        war.0.standing.verdict.map(|verdict| verdict.reason)
    };
    assert_eq!(verdict(&building(|_| {}), Some(Side::Second)), None);
    assert_eq!(verdict(&building(|_| {}), None), Some(Reason::NoShipsLeft));
    assert_eq!(verdict(&crisis(|_| {}), Some(Side::Second)), Some(Reason::NoShipsLeft));
}

#[test]
fn a_file_may_name_a_capital_of_its_own_and_must_leave_room_to_build() {
    let named = |name: &str| {
        StarCruiser::start(&building(|scenario| scenario.sides[0].capital = Some(name.to_owned())))
    };
    assert_eq!(named("Titan").unwrap().roster.yard(Side::First).unwrap().capital, 1);
    let crowded = building(|scenario| {
        scenario.sides[0].forces[1]
            .ships
            .extend((0..160).map(|number| (number.to_string(), "Scout".to_owned())));
    });
    for (refused, cause) in [
        (named("Tirane"), "a planet that it owns at the start"),
        (named("Erth"), "did you mean \"Earth\""),
        (StarCruiser::start(&crowded), "at most 180 ships"),
    ] {
        let fault = refused.unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn an_old_save_takes_the_usual_costs() {
    assert_eq!(crisis(|_| {}).tables.building, Default::default());
}
