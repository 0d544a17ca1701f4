use super::*;

#[test]
fn alternating_activation_takes_one_ship_from_each_in_turn() {
    let ships = |count| (0..count).map(|_| ship("Destroyer", 9)).collect::<Vec<_>>();
    let mut table = Table::with("options: (alternating_activation: true)", &ships(3), &ships(1));
    table.give(Order::Activate(ShipId(2)), &[]);
    assert_eq!(table.check(go(0, 8)), Err(Refusal::NotActing));
    table.give(Order::EndTurn, &[]);
    assert_eq!(table.check(go(3, 8)), Ok(()), "a last ship needs no choosing");
    table.give(Order::EndTurn, &[]);
    assert_eq!(table.check(Order::Activate(ShipId(2))), Err(Refusal::NotActing));
    table.give(Order::Activate(ShipId(0)), &[]);
    table.give(Order::EndTurn, &[]);
    assert_eq!((table.check(go(1, 8)), table.state.round), (Ok(()), 1));
    table.give(Order::EndTurn, &[]);
    assert_eq!(table.state.round, 2);
}

const RESCHEME: &str = "options: (great_rescheme: true)";

#[test]
fn from_space_45_half_the_laser_dice_are_hi_beams_and_the_rest_qf() {
    let ships =
        ["Heavy Cruiser", "Battleship", "Heavy Cavalry", "Destroyer"].map(|class| ship(class, 0));
    let state = Table::with(RESCHEME, &ships, &[ship("Destroyer", 30)]).state;
    assert_eq!(
        [0, 1, 2, 3].map(|ship| armament(&state, ship)),
        [
            "2 HI Beams, 2 QF Beams, 3 Missiles",
            "6 HI Beams, 6 QF Beams, 5 Missiles",
            "3 HI Beams, 2 QF Beams, 8 Lances",
            "3 QF Beams"
        ]
    );
}

#[test]
fn the_three_beams_aim_by_the_targets_init() {
    let shooters = [ship("Heavy Cruiser", 0), ship("Battleship", 0), ship("Siege Monitor", 0)];
    let table = Table::with(RESCHEME, &shooters, &[ship("Heavy Cruiser", 1), ship("Destroyer", 1)]);
    assert_eq!([0, 1, 2].map(|ship| table.shot(ship, 0, 3).1), [8, 8, 8]);
    assert_eq!([0, 1].map(|weapon| table.shot(1, weapon, 4).1), [10, 6]);
    assert_eq!(table.aim(2, 0, 4), Err(Refusal::CannotHit(11)));
}

#[test]
fn spot_fire_reaches_twice_as_far_at_half_dice_with_a_friend_near() {
    let dice = |range, friend| {
        let table = Table::with(
            RESCHEME,
            &[ship("Battleship", 0), ship("Destroyer", friend)],
            &[ship("Battleship", range)],
        );
        table.aim(0, 0, 2).map(|aim| aim.dice.total())
    };
    assert_eq!(dice(10, 0), Ok(6 - 1));
    assert_eq!(dice(20, 15), Ok(3 - 1));
    assert_eq!(dice(20, 14), Err(Refusal::NoSpotter(5)));
    assert_eq!(dice(21, 20), Err(Refusal::OutOfRange { range: 21, reach: 20 }));
}

#[test]
fn with_four_salvos_full_attack_uses_two() {
    let mut table = Table::with(
        "options: (four_salvos: true)",
        &[ship("Missile Destroyer", 0)],
        &[ship("Destroyer", 9)],
    );
    assert_eq!(table.fire(0, 0, 1, &roll(0, 2)).weapon.salvos, Some(3));
    table.next_round();
    table.give(stance(0, Stance::FullAttack), &[]);
    assert_eq!(table.fire(0, 0, 1, &roll(0, 5)).weapon.salvos, Some(1));
    table.next_round();
    assert_eq!(table.fire(0, 0, 1, &roll(0, 2)).weapon.salvos, Some(0));
}

#[test]
fn early_lances_reach_one_hex_and_ignore_shields() {
    let targets = [ship("Battleship", 1), ship("Battleship", 2)];
    let mut table =
        Table::with("options: (early_lances: true)", &[ship("Heavy Cavalry", 0)], &targets);
    assert_eq!(table.aim(0, 1, 2), Err(Refusal::OutOfRange { range: 2, reach: 1 }));
    table.fire(0, 1, 1, &roll(3, 5));
    assert_eq!(table.layers(1), (10.0, 5.0, 20));
}
