use super::*;
use crate::rules::battle_cry::tables::WeaponKind;

#[test]
fn a_shot_gives_exactly_these_events() {
    let mut table = Table::new(&[ship("Heavy Cruiser", 0)], &[ship("Destroyer", 5)]);
    let events = table.give(fire(0, 0, 1), &[6, 5, 9]);
    let lines: Vec<_> =
        events.iter().filter_map(|event| BattleCry::report(&table.state, event)).collect();
    assert!(matches!(events[..], [Event::ShotOrdered(_), Event::Fired(_), Event::Damaged { .. }]));
    assert_eq!(
        lines[0].in_full(),
        "0 fires Lasers at 1, for 2 hits. (Dice 4 − 1 ECM = 3; each hits on 6 or more.)"
    );
    assert_eq!(
        lines[0].roll.as_ref().unwrap().dice,
        [(9, true), (6, true), (5, false)].map(|(face, hit)| (face, hit.into()))
    );
    assert_eq!(
        lines[1].in_full(),
        "1’s shields fail, and it loses 1 shield and 1 HP. (Shields 1 to 0, HP 6 to 5.)"
    );
}

#[test]
fn ecm_fades_as_the_range_closes() {
    let dice = |range| {
        Table::new(&[ship("Battleship", 0)], &[ship("Command Cruiser", range)]).shot(0, 0, 1).0
    };
    assert_eq!([7, 6, 5, 4, 3, 2, 1, 0].map(dice), [8, 8, 9, 10, 11, 12, 12, 12]);
    let table = Table::new(&[ship("Destroyer", 0)], &[ship("Heavy Cavalry", 6)]);
    assert_eq!(table.aim(0, 0, 1), Err(Refusal::NoDice));
}

#[test]
fn each_weapon_has_its_range() {
    let state = BattleCry::start(&built_in("mirror")).unwrap();
    let ranges = [
        (WeaponKind::Laser, (0, 7)),
        (WeaponKind::ErLaser, (0, 10)),
        (WeaponKind::FortCannon, (0, 15)),
        (WeaponKind::Lance, (0, 2)),
        (WeaponKind::Antimatter, (1, 3)),
        (WeaponKind::Missile, (0, 15)),
        (WeaponKind::SpinalCannon, (0, 20)),
    ];
    for (kind, range) in ranges {
        assert_eq!(state.tables().weapons[&kind].range, range, "{kind:?}");
    }
    let antimatter = |range| {
        Table::new(&[ship("Jardin Cruiser", 0)], &[ship("Battleship", range)]).aim(0, 1, 1).err()
    };
    let too_far = Refusal::OutOfRange { range: 4, reach: 3 };
    assert_eq!(
        [0, 1, 3, 4].map(antimatter),
        [Some(Refusal::TooClose(1)), None, None, Some(too_far)]
    );
}

#[test]
fn anti_air_is_spent_die_for_die_and_returns_each_round() {
    let destroyers = [0, 0, 0].map(|column| ship("Missile Destroyer", column));
    let mut table = Table::new(&destroyers, &[ship("Jardin Battleship", 15)]);
    table.fire(0, 0, 3, &[]);
    table.fire(1, 0, 3, &roll(0, 2));
    table.fire(2, 0, 3, &roll(0, 3));
    table.next_round();
    assert_eq!(table.shot(0, 0, 3), (0, 6));
}

#[test]
fn a_weapon_fires_once_a_round_until_its_salvos_run_out() {
    let mut table = Table::new(&[ship("Missile Destroyer", 0)], &[ship("Destroyer", 9)]);
    table.fire(0, 0, 1, &roll(0, 2));
    assert_eq!(table.aim(0, 0, 1), Err(Refusal::AlreadyFired));
    for _ in 0..2 {
        table.next_round();
        table.fire(0, 0, 1, &roll(0, 2));
    }
    table.next_round();
    assert_eq!(table.aim(0, 0, 1), Err(Refusal::NoSalvos));
}

#[test]
fn each_other_ship_that_hits_raises_the_target_number_to_eight_at_most() {
    let cruisers = [0; 5].map(|column| ship("Heavy Cruiser", column));
    let mut table = Table::new(&cruisers, &[ship("Battleship", 1), ship("Battleship", 1)]);
    table.fire(0, 0, 5, &roll(0, 4));
    assert_eq!(table.fire(1, 0, 5, &roll(1, 3)).target_number.total(), 6, "a miss raises nothing");
    assert_eq!(table.fire(1, 1, 5, &roll(1, 0)).target_number.total(), 6, "nor does its own hit");
    assert_eq!(table.fire(2, 0, 5, &[6, 7, 1, 1]).hits, 1);
    assert_eq!(table.fire(3, 0, 5, &roll(1, 3)).target_number.total(), 8);
    assert_eq!((table.shot(4, 0, 5).1, table.shot(4, 0, 6).1), (8, 6));
    table.next_round();
    assert_eq!(table.shot(4, 0, 5).1, 6);
}

#[test]
fn lances_get_easier_with_each_hex_of_the_charge() {
    let cavalry = [ship("Heavy Cavalry", 0).with("flagship: (speed: 3)")];
    let target_number = |hexes| {
        let mut table = Table::new(&cavalry, &[ship("Battleship", hexes + 2)]);
        if hexes > 0 {
            table.give(go(0, hexes), &[]);
        }
        let charging = table.shot(0, 1, 1).1;
        table.give(Order::EndTurn, &[]);
        assert_eq!(table.shot(0, 1, 1).1, 8, "the charge ends with the turn");
        charging
    };
    assert_eq!([0, 1, 4, 6, 7].map(target_number), [8, 7, 4, 2, 2]);
}

#[test]
fn the_commanders_ship_takes_the_higher_of_gunnery_and_formation() {
    let terms = |skills| {
        let sides: [&[Squad]; 2] = [
            &[(skills, &[ship("Destroyer", 0), ship("Destroyer", 0)])],
            &[("", &[ship("Battleship", 0)])],
        ];
        let table = Table::deployed(scenario("", sides)).begun(&[10, 1]);
        [0, 1].map(|ship| table.aim(ship, 0, 2).unwrap().dice.terms()[1])
    };
    assert_eq!(
        terms("ship: (gunnery: 3), squadron: (formation: 1)"),
        [(Rule::Gunnery, 3), (Rule::Formation, 1)]
    );
    assert_eq!(terms("ship: (gunnery: 1), squadron: (formation: 2)"), [(Rule::Formation, 2); 2]);
}

#[test]
fn a_spinal_cannon_hits_by_size_six_times_and_then_recharges() {
    let spinal = "flagship: (spinal_cannon: true)";
    let targets =
        [ship("Command Cruiser", 20), ship("Fast Battleship", 20), ship("Dreadnought", 20)];
    let dreadnought = "classes: [(name: \"Dreadnought\", armor: 35, hp: 30, speed: 1, init: 1)]";
    let mut table = Table::with(dreadnought, &[ship("Battleship", 0).with(spinal)], &targets);
    assert_eq!([1, 2, 3].map(|target| table.shot(0, 2, target)), [(5, 8), (5, 7), (5, 6)]);
    assert_eq!(table.fire(0, 2, 2, &roll(2, 3)).hits, 12);
    for _ in 0..8 {
        table.next_round();
        assert_eq!(table.aim(0, 2, 2), Err(Refusal::Recharging(10)));
    }
    table.next_round();
    assert!(table.aim(0, 2, 2).is_ok());
}

#[test]
fn a_volley_holds_its_fire_once_the_target_is_gone() {
    let mut table = Table::new(
        &[ship("Battleship", 0), ship("Battleship", 0)],
        &[ship("Destroyer", 1), ship("Destroyer", 1)],
    );
    table.give(Order::Fire(vec![attack(0, &[0, 1], 2), attack(1, &[0], 2)]), &roll(7, 5));
    assert_eq!(table.state.ship(ShipId(2)).fate, Fate::Destroyed);
    assert_eq!(table.state.ship(ShipId(0)).weapons[1].salvos, Some(3));
    assert_eq!(table.check(Order::Fire(vec![attack(0, &[1], 3), attack(1, &[0, 1], 3)])), Ok(()));
}

#[test]
fn wrong_orders_are_refused_by_their_cause() {
    let table = Table::new(&[ship("Destroyer", 0), ship("Destroyer", 0)], &[ship("Destroyer", 1)]);
    let twice = Order::Fire(vec![attack(0, &[0], 2); 2]);
    let far_off = Order::Move(vec![(ShipId(0), Cell(i16::MIN, i16::MAX))]);
    let refused = [
        (fire(0, 0, 1), Refusal::Friendly),
        (fire(0, 7, 2), Refusal::NoSuchWeapon),
        (fire(0, 0, 99), Refusal::NoSuchShip),
        (fire(99, 0, 2), Refusal::NoSuchShip),
        (fire(2, 0, 0), Refusal::NotYourShip),
        (twice, Refusal::EmptyOrRepeated),
        (far_off, Refusal::OffMap),
        (Order::EndDeployment, Refusal::WrongMoment),
    ];
    for (order, refusal) in refused {
        assert_eq!(table.check(order), Err(refusal));
    }
    assert_eq!(BattleCry::check(&table.state, Seat(1), &Order::EndTurn), Err(Refusal::NotYourTurn));
}

#[test]
fn mounts_of_one_kind_are_one_pool_however_they_are_listed() {
    let case = Document::new("case", include_str!("../../../../tests/cases/split-pools.ron"));
    let state = BattleCry::start(&BattleCry::read_setup(&case).unwrap()).unwrap();
    assert_eq!([0, 3].map(|ship| armament(&state, ship)), ["8 Lasers"; 2]);

    let mounts = "(kind: Laser, dice: 1), (kind: Missile, dice: 2),".repeat(6);
    let class = format!("classes: [(name: \"Many\", hp: 9, speed: 1, weapons: [{mounts}])]");
    let sides: [&[Squad]; 2] =
        [&[("ship: (gunnery: 2)", &[ship("Many", 0)])], &[("", &[ship("Heavy Cruiser", 7)])]];
    let table = Table::deployed(scenario(&class, sides)).begun(&[10, 1]);
    assert_eq!(armament(&table.state, 0), "6 Lasers, 12 Missiles");
    assert_eq!(table.shot(0, 0, 1).0, 6 + 2 - 2, "Gunnery and ECM count once");
}

#[test]
fn missiles_that_aa_would_stop_are_no_waste_only_if_they_clear_the_way_for_others() {
    let pair =
        [ship("Missile Destroyer", 0), ship("Missile Destroyer", 0), ship("Heavy Cruiser", 3)];
    let state = Table::new(&pair, &[ship("Jardin Cruiser", 9)]).state;
    let kept = |attacks: &[Attack]| {
        crate::rules::battle_cry::firing::without_waste(&state, attacks.to_vec(), Cell(9, 4))
    };
    let both = [attack(0, &[0], 3), attack(1, &[0], 3)];
    assert_eq!((kept(&both[..1]), kept(&both)), (vec![], both.to_vec()));
    assert_eq!(kept(&[attack(2, &[0, 1], 3)]), [attack(2, &[0], 3)]);
}
