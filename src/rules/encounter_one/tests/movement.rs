use super::*;
use crate::rules::encounter_one::{geometry::Heading, movement, shields};

#[test]
fn a_move_keeps_within_acceleration_and_turns() {
    let table = Table::moving(Options::default());
    let check = |speed, turns| table.check(Order::Move(vec![steer(MIAMI, speed, turns)]));
    assert_eq!([check(8, &[3, 3, -3]), check(32, &[])], [Ok(()), Ok(())]);
    assert_eq!([check(7, &[]), check(33, &[])], [Err(Refusal::Speed(8, 32)); 2]);
    assert_eq!(check(20, &[1, 1, 1, 1]), Err(Refusal::TooManyTurns(3)));
    assert_eq!(
        [check(20, &[4]), check(20, &[0]), check(20, &[i8::MIN])],
        [Err(Refusal::NoSuchTurn); 3]
    );
    let fly = |ship, to| table.check(Order::Move(vec![(ship, Manoeuvre::Fly(to))]));
    assert_eq!(fly(FLIGHT, Point::at(35, 145)), Ok(()));
    assert_eq!(
        [fly(FLIGHT, Point(3499, 14500)), fly(FLIGHT, Point(i32::MIN, i32::MAX))],
        [Err(Refusal::TooFar(60)); 2]
    );
    assert_eq!(fly(MIAMI, Point::at(115, 120)), Err(Refusal::WrongManoeuvre));
}

#[test]
fn turns_divide_a_move_into_equal_legs_and_speed_carries_over() {
    let mut table = Table::moving(Options::default());
    table.give(Order::Move(vec![steer(MIAMI, 30, &[3, 3])]), &[]);
    let miami = table.state.ship(MIAMI);
    assert_eq!(
        (miami.at, miami.heading.degrees()),
        (Point(11500 + 1000 + 707, 12000 + 707 + 1000), 90)
    );
    assert_eq!(movement::speeds(&table.state, MIAMI), 18..=42);
    assert_eq!(
        (table.seat(), table.check(Order::Move(vec![steer(MIAMI, 30, &[])]))),
        (Seat(0), Err(Refusal::AlreadyMoved))
    );
}

#[test]
fn arcs_turn_with_the_ship() {
    let arcs = |degrees| {
        let heading = Heading::try_from(degrees).unwrap();
        [(9, 9), (9, 10), (-9, 0), (0, -9)].map(|(x, y)| heading.arc_to(Point(0, 0), Point(x, y)))
    };
    assert_eq!(arcs(0), [Arc::Fore, Arc::Starboard, Arc::Aft, Arc::Port]);
    assert_eq!(arcs(270), [Arc::Aft, Arc::Aft, Arc::Port, Arc::Fore]);
}

#[test]
fn squadrons_alternate_and_one_that_has_begun_must_finish() {
    let mut table = Table::of(&built_in("mirror"));
    table.give(Order::EndAlignment, &[]);
    table.give(Order::EndAlignment, &[4, 4, 9, 2]);
    assert_eq!(table.seat(), Seat(1), "the winner of the roll-off moves second");
    table.give(Order::Move(vec![steer(ShipId(9), 20, &[])]), &[]);
    assert_eq!(
        table.check(Order::Move(vec![steer(ShipId(6), 20, &[])])),
        Err(Refusal::WrongSquadron)
    );
    table.knock_out(ShipId(11), Item::Drive, 1);
    let (leader, lead) = steer(ShipId(10), 30, &[1, 2, 3]);
    let formation = movement::in_formation(&table.state, leader, &lead);
    assert_eq!(formation, [(leader, lead), steer(ShipId(11), 25, &[1, 2])]);
    table.give(Order::Move(formation), &[]);
    assert_eq!(table.state.decision(), Some((Seat(0), Decision::Move)));
}

#[test]
fn leaving_the_table_withdraws_and_fighters_alone_cannot_hold_it() {
    let mut table = Table::moving(Options::default());
    table.state.ships[0].at = Point::at(350, 120);
    table.give(
        Order::Move(vec![
            steer(MIAMI, 20, &[]),
            (FLIGHT, movement::coasting(&table.state, FLIGHT)),
        ]),
        &[],
    );
    let verdict = table.state.standing.verdict.unwrap();
    assert_eq!(
        (table.state.ship(MIAMI).fate, verdict.winner),
        (Fate::Withdrawn, Some(Side::Second))
    );
}

#[test]
fn a_disabled_ship_drifts() {
    let mut table = Table::of(&built_in("mirror"));
    table.state.ships[0].fate = Fate::Disabled;
    table.give(Order::EndAlignment, &[]);
    table.give(Order::EndAlignment, &[1, 2]);
    assert_eq!(
        (table.state.ship(ShipId(0)).at, table.state.waiting(Seat(0)).count()),
        (Point::at(90, 45), 2)
    );
}

#[test]
fn shields_stay_as_aligned_unless_a_standing_order_turns_them() {
    let mut table = Table::example(Options::default());
    table.hold();
    table.hold();
    assert_eq!(table.state.decision(), Some((Seat(1), Decision::Align)));
    table.give(Order::Align(shields::all_to(&table.state, LEVIATHON, Arc::Aft).collect()), &[]);
    table.state.ships[2].at = Point::at(140, 20);
    table.state.standing_orders[0].shields_face_nearest = true;
    table.give(Order::EndAlignment, &[1, 2]);
    let count = |ship, arc| shields::in_arc(&table.state, ship, arc).len();
    assert_eq!(
        (table.state.stage, count(MIAMI, Arc::Port), count(LEVIATHON, Arc::Aft)),
        (Stage::Moves, 2, 3)
    );
}

#[test]
fn the_convoy_wins_by_its_own_edge_and_loses_once_too_few_can_reach_it() {
    let run = |places: [(u16, u16); 4], turns: &[i8]| {
        let mut table = Table::of(&built_in("convoy"));
        table.give(Order::EndAlignment, &[]);
        table.give(Order::EndAlignment, &[1, 2]);
        (0..4).for_each(|ship| {
            table.state.ships[ship].at = Point::at(places[ship].0, places[ship].1)
        });
        table.give(Order::Move((0..4).map(|ship| steer(ShipId(ship), 24, turns)).collect()), &[]);
        table.state.standing.verdict.map(|verdict| (verdict.winner.unwrap(), verdict.reason))
    };
    assert_eq!(run([(390, 50), (50, 50), (50, 90), (50, 130)], &[]), None);
    assert_eq!(
        run([(390, 50), (390, 90), (50, 90), (50, 130)], &[]),
        Some((Side::First, Reason::ObjectiveMet))
    );
    assert_eq!(
        run([(90, 1), (190, 1), (290, 1), (50, 130)], &[-3]),
        Some((Side::Second, Reason::ObjectiveDenied))
    );
}
