use super::*;
use crate::{
    game::{Reason, Verdict},
    rules::battle_cry::{
        movement::{declared_speed, in_formation},
        victory,
    },
};

/// Fairika's lone Shadiyah at speed 5, seven hexes from a cruiser.
fn shadiyah() -> Table {
    let sides: [&[Squad]; 2] = [
        &[(FAIRIKA, &[ship("Heavy Cavalry", 1).with(SHADIYAH)])],
        &[("", &[ship("Jardin Cruiser", 8)])],
    ];
    Table::deployed(scenario("", sides)).begun(&[10, 1, 6, 5])
}

#[test]
fn one_helmsman_success_lets_shadiyah_move_five_or_fewer() {
    let table = shadiyah();
    assert_eq!(table.check(go(0, 6)), Ok(()));
    assert_eq!(table.check(go(0, 2)), Ok(()));
    assert_eq!(table.check(go(0, 7)), Err(Refusal::TooFar { distance: 6, left: 5 }));
}

#[test]
fn one_maneuver_success_turns_4_4_5_into_5_5_6() {
    let brigade = [
        ship("Heavy Cavalry", 0).with(SHADIYAH),
        ship("Heavy Cavalry", 0),
        ship("Missile Destroyer", 0),
    ];
    let sides: [&[Squad]; 2] = [&[(FAIRIKA, &brigade)], &[("", &[ship("Jardin Cruiser", 30)])]];
    let speeds = |die| {
        let table = Table::deployed(scenario("", sides)).begun(&[10, 1, die]);
        [0, 1, 2].map(|ship| declared_speed(&table.state, ShipId(ship)))
    };
    assert_eq!((speeds(5), speeds(6)), ([4, 4, 5], [5, 5, 6]));
}

#[test]
fn a_ship_fires_then_moves_or_moves_then_fires() {
    let mut table = shadiyah();
    table.fire(0, 0, 1, &roll(0, 3));
    table.give(go(0, 6), &[]);
    assert_eq!(table.check(fire(0, 1, 1)), Err(Refusal::FiringOver));

    let mut table = shadiyah();
    table.give(go(0, 2), &[]);
    assert_eq!(table.check(go(0, 3)), Err(Refusal::AlreadyMoved));
    assert_eq!(table.check(stance(0, Stance::FullAttack)), Err(Refusal::StanceLocked));
    table.fire(0, 0, 1, &roll(0, 3));
    assert_eq!(table.check(Order::TrySpecial(ShipId(0))), Err(Refusal::NotMidMove));
}

#[test]
fn a_passed_special_order_moves_fires_and_moves() {
    let mut table = shadiyah();
    table.give(go(0, 3), &[]);
    table.give(Order::TrySpecial(ShipId(0)), &[1, 6]);
    table.fire(0, 0, 1, &roll(0, 4));
    assert_eq!(table.check(go(0, 7)), Err(Refusal::TooFar { distance: 4, left: 3 }));
    table.give(go(0, 6), &[]);
    assert_eq!(table.check(fire(0, 1, 1)), Err(Refusal::FiringOver));
}

#[test]
fn a_failed_special_order_fires_or_moves_on() {
    let mut fires = shadiyah();
    fires.give(go(0, 3), &[]);
    fires.give(Order::TrySpecial(ShipId(0)), &[5, 5]);
    let mut moves = fires.clone();
    fires.fire(0, 0, 1, &roll(0, 4));
    assert_eq!(fires.check(go(0, 4)), Err(Refusal::AlreadyMoved));
    moves.give(go(0, 4), &[]);
    assert_eq!(moves.check(fire(0, 0, 1)), Err(Refusal::FiringOver));
}

#[test]
fn a_formation_keeps_its_shape_as_far_as_each_ship_can() {
    let squadron =
        [ship("Destroyer", 2), Hull("Destroyer", (2, 5), ""), Hull("Battleship", (2, 6), "")];
    let table = Table::new(&squadron, &[ship("Destroyer", 30)]);
    let cells = |to| {
        in_formation(&table.state, ShipId(0), to).into_iter().map(|(_, at)| at).collect::<Vec<_>>()
    };
    assert_eq!(cells(Cell(6, 4)), [Cell(6, 4), Cell(6, 5), Cell(3, 6)]);
    assert_eq!(cells(Cell(2, 5))[1], Cell(3, 6));
}

#[test]
fn a_ship_withdraws_by_its_own_edge_only() {
    let mut table =
        Table::new(&[ship("Destroyer", 1), ship("Destroyer", 38)], &[ship("Destroyer", 20)]);
    assert_eq!(table.check(go(1, 40)), Err(Refusal::OffMap));
    assert_eq!(table.check(go(0, -2)), Err(Refusal::OffMap));
    table.give(go(0, -1), &[]);
    assert_eq!(table.state.ship(ShipId(0)).fate, Fate::Withdrawn);
    assert_eq!(victory::losses(&table.state, Side::First).percent(), 25.0);
    (0..12).for_each(|_| table.next_round());
    let verdict = Verdict { winner: Some(Side::Second), reason: Reason::SmallerLosses };
    assert_eq!(table.state.standing.verdict, Some(verdict));
}

#[test]
fn a_side_loses_when_its_last_ship_leaves() {
    let mut table = Table::new(&[ship("Destroyer", 1)], &[ship("Destroyer", 20)]);
    table.give(go(0, -1), &[]);
    let verdict = Verdict { winner: Some(Side::Second), reason: Reason::NoShipsLeft };
    assert_eq!(table.state.standing.verdict, Some(verdict));
}

#[test]
fn level_losses_go_to_the_side_nearer_the_centre() {
    let winner = |column| {
        let mut table = Table::new(&[ship("Destroyer", column)], &[Hull("Destroyer", (29, 5), "")]);
        (0..12).for_each(|_| table.next_round());
        assert_eq!(table.state.round, 12);
        table.state.standing.verdict.unwrap().winner
    };
    assert_eq!([9, 10, 11].map(winner), [Some(Side::Second), None, Some(Side::First)]);
}
