//! Hangars and Probes.

use super::*;
use crate::{
    game::{Role, conformance},
    rules::encounter_one::{edit::Edit, scenario::Wear},
};

/// The Deep Raid, with the flight aboard Miami.
fn embarked(options: Options) -> Setup {
    let mut setup = built_in("deep-raid");
    setup.scenario.options = options;
    setup.scenario.sides[0].squadrons[0].ships[1].aboard = true;
    setup
}

/// With Leviathon to fire first, from 92 M.
fn under_fire() -> Table {
    let mut table = Table::moving_in(&embarked(Options::default()));
    table.give(Order::Move(vec![steer(MIAMI, 24, &[1])]), &[]);
    table.give(Order::Move(vec![steer(LEVIATHON, 14, &[1, -1])]), &[1, 2]);
    table
}

const RECOVER: Order = Order::Recover { flight: FLIGHT, carrier: MIAMI };

#[test]
fn a_flight_needs_a_working_hangar_to_start_aboard() {
    let refusal = |setup: &Setup| EncounterOne::start(setup).unwrap_err().to_string();
    let mut setup = embarked(Options::default());
    setup.scenario.sides[0].squadrons[0].ships[0].wear.items = vec![Item::Hangar];
    assert!(refusal(&setup).contains("\"Miami Flight\": it starts `aboard`, but no ship"));
    setup.scenario.sides[0].squadrons[0].ships[0].aboard = true;
    assert!(refusal(&setup).contains("only a flight can start `aboard`"));
}

#[test]
fn a_launched_flight_moves_from_its_carrier_and_its_hangar_is_busy_for_the_round() {
    let mut table = Table::moving_in(&embarked(Options::default()));
    let fly = |x| Order::Move(vec![(FLIGHT, Manoeuvre::Fly(Point::at(x, 120)))]);
    assert_eq!(table.check(fly(120)), Err(Refusal::NoSuchShip));
    let wrong = [MIAMI, ShipId(9)].map(|ship| table.check(Order::Launch(ship)));
    assert_eq!(wrong, [Err(Refusal::NotAboard), Err(Refusal::NoSuchShip)]);
    let events = table.give(Order::Launch(FLIGHT), &[]);
    assert_eq!(table.log(Seat(1), &events), ["Miami launches Miami Flight."]);
    assert_eq!(
        [fly(175), fly(176), RECOVER].map(|order| table.check(order)),
        [Ok(()), Err(Refusal::TooFar(60)), Err(Refusal::NoHangar)]
    );
}

#[test]
fn recovery_takes_the_place_of_a_move_and_puts_the_flight_out_of_reach() {
    let mut table = Table::moving(Options::default());
    table.give(Order::Move(vec![steer(MIAMI, 32, &[])]), &[]);
    let mut far = table.clone();
    far.state.ships[FLIGHT.index()].at = Point::at(86, 120);
    assert_eq!(far.check(RECOVER), Err(Refusal::TooFar(60)));
    table.give(RECOVER, &[]);
    assert_eq!((table.state.ship(FLIGHT).fate, table.seat()), (Fate::Aboard, Seat(1)));
    assert_eq!(salvo::broadside(&table.state, LEVIATHON, FLIGHT), None);
}

#[test]
fn a_flight_is_lost_with_its_hangar_or_its_carrier_and_by_no_other_hit() {
    let after = |red, black| {
        let mut table = under_fire();
        table.knock_out(MIAMI, Item::PointDefence, 2);
        table.give(table.attack(LEVIATHON, MIAMI, &[Weapon::Dart]), &[1, red, black]);
        [MIAMI, FLIGHT].map(|ship| table.state.ship(ship).fate)
    };
    assert_eq!(after(1, 2), [Fate::InAction, Fate::Aboard]);
    assert_eq!(after(3, 6), [Fate::InAction, Fate::Destroyed]);
    assert_eq!(after(10, 5), [Fate::Disabled, Fate::Destroyed]);
}

#[test]
fn a_flight_leaves_with_its_carrier_and_follows_a_referees_edits() {
    let table = Table::moving_in(&embarked(Options::default()));
    let edited = |edit| {
        let mut state = table.state.clone();
        conformance::edit::<EncounterOne>(&mut state, &edit).unwrap();
        state.ship(FLIGHT).fate
    };
    let without = |item| Edit::SetWear(MIAMI, Wear { items: vec![item], ..Wear::default() });
    let fates = [without(Item::Drive), without(Item::Hangar), Edit::Remove(MIAMI)].map(edited);
    assert_eq!(fates, [Fate::Aboard, Fate::Destroyed, Fate::Removed]);

    let mut table = table.clone();
    table.state.ships[0].at = Point::at(350, 120);
    table.give(Order::Move(vec![steer(MIAMI, 20, &[])]), &[]);
    assert_eq!(table.state.ship(FLIGHT).fate, Fate::Withdrawn);
}

#[test]
fn cadets_launch_their_flights_and_send_their_probes() {
    let (opening, mut seen) = (Table::of(&built_in("carrier-strike")).state, [0; 3]);
    for seed in 0..30 {
        by_cadets(&opening, seed, |_, event| match event {
            Event::Launched { .. } => seen[0] += 1,
            Event::Probed { .. } => seen[1] += 1,
            Event::Recovered { .. } => seen[2] += 1,
            _ => {}
        });
    }
    assert!(seen[0] >= 120 && seen[1] >= 45 && seen[2] >= 1, "{seen:?}");
}

/// After the example's moves, with a Probe in place of Miami's Hangar.
fn probing(options: Options) -> Table {
    let mut table = Table::example(options);
    table.state.ships[0].sheet.systems.last_mut().unwrap().item = Item::Probe;
    table
}

const PROBE: Order = Order::Probe { ship: MIAMI, target: LEVIATHON };

#[test]
fn a_probe_opens_one_sheet_once_and_leaves_the_attack_to_come() {
    let mut table = probing(HIDDEN);
    let mut view = EncounterOne::view(&table.state, Seat(0));
    assert!(view.sheet(LEVIATHON).systems.is_empty());
    let events = table.give(PROBE, &[]);
    view.apply(&EncounterOne::redact(&view, Role::Player(Seat(0)), &events, &table.state));
    assert_eq!(view.sheet(LEVIATHON), table.state.sheet(LEVIATHON));
    assert_eq!(table.state.decision(), Some((Seat(0), Decision::Attack)));
    assert_eq!(table.check(PROBE), Err(Refusal::NoProbe));
    let theirs = EncounterOne::view(&table.state, Seat(1));
    assert_eq!(
        Vec::from_iter(theirs.sheet(MIAMI).systems.iter().map(|one| one.item)),
        [Item::Probe]
    );
}

#[test]
fn a_probe_needs_a_hidden_ship_within_its_range() {
    assert_eq!(probing(Options::default()).check(PROBE), Err(Refusal::NothingHidden));
    assert_eq!(Table::example(HIDDEN).check(PROBE), Err(Refusal::NoProbe));
    let mut table = probing(HIDDEN);
    let mut at_range = |range: i32| {
        table.state.ships[2].at =
            table.state.ship(MIAMI).at.advanced(Default::default(), range * 100);
        table.check(PROBE)
    };
    assert_eq!(
        [at_range(120), at_range(121)],
        [Ok(()), Err(Refusal::OutOfRange { range: 121, reach: 120 })]
    );
}
