use super::*;
use crate::rules::encounter_one::{
    defence,
    edit::{Edit, Stat},
    tactics, victory,
};

const HULL: [u8; 2] = [1, 2];

#[test]
fn fixed_beams_bear_on_one_arc_and_turrets_on_theirs() {
    let mut table = Table::example(Options::default());
    table.hold();
    assert_eq!(table.salvo(LEVIATHON, MIAMI, &[Weapon::Beam]).slots[..], [0, 1]);
    table.state.ships[0].at = Point::at(230, 40);
    assert_eq!(salvo::broadside(&table.state, LEVIATHON, MIAMI).unwrap().slots[..], [2, 3]);
    let check = |slots: &[u8]| {
        table.check(Order::Attack(
            SquadronId(1),
            vec![Salvo { ship: LEVIATHON, target: MIAMI, slots: slots.try_into().unwrap() }],
        ))
    };
    assert_eq!(check(&[0]), Err(Refusal::OutOfArc(Arc::Starboard)));
    assert_eq!([check(&[2, 2]), check(&[])], [Err(Refusal::EmptyOrRepeated); 2]);
    assert_eq!([check(&[19]), check(&[200])], [Err(Refusal::NoSuchSystem); 2]);
}

#[test]
fn each_weapon_has_its_reach() {
    let mut table = Table::example(Options::default());
    table.state.ships[0].at = Point::at(20, 120);
    let mut bearing = |range: u16| {
        table.state.ships[2].at = Point::at(20 + range, 120);
        table.state.ships[2].last_move = Default::default();
        salvo::broadside(&table.state, MIAMI, LEVIATHON).map_or(0, |salvo| salvo.slots.len())
    };
    assert_eq!([160, 161, 200, 201, 300, 301].map(&mut bearing), [6, 5, 5, 2, 2, 0]);
}

#[test]
fn a_bare_arc_reads_the_weakest_column() {
    let mut table = Table::example(Options::default());
    table.state.ships[2].sheet.systems.iter_mut().for_each(|system| system.arc = Arc::Aft);
    let events = table.give(
        table.attack(MIAMI, LEVIATHON, &[Weapon::Beam]),
        &[&[55][..], &HULL.repeat(6)].concat(),
    );
    assert!(table.log(Seat(0), &events)[0].ends_with("FF 6 on no shield is 6H54*, rolled 55.)"));
    assert_eq!(table.state.sheet(LEVIATHON).hull, 14);
}

#[test]
fn beams_past_the_last_row_fire_as_a_further_volley() {
    let mut table = Table::example(Options::default());
    table.state.ships[0].sheet.systems[..3]
        .iter_mut()
        .for_each(|system| system.item = Item::Beam(25, Arc::Fore));
    let strikes = salvo::sequence(&table.state, &[table.salvo(MIAMI, LEVIATHON, &[Weapon::Beam])]);
    assert_eq!(strikes.iter().map(|strike| strike.size).collect::<Vec<_>>(), [60, 15]);
}

#[test]
fn a_lost_system_stops_working_at_once() {
    let mut table = Table::example(Options::default());
    // Two hits: a fore Beam, and a Drive.
    table.give(table.attack(MIAMI, LEVIATHON, &[Weapon::Beam]), &[1, 1, 1, 1, 3, 1, 5]);
    assert_eq!(table.aim(LEVIATHON, MIAMI, Weapon::Beam).strike.size, 5);
    let sheet = table.state.sheet(LEVIATHON);
    assert_eq!((sheet.hull, sheet.acceleration(), sheet.turns()), (20, 6, 2));
}

#[test]
fn a_hit_passes_down_its_column_to_the_next_system_that_the_ship_has() {
    let mut table = Table::example(Options::default());
    table.hold();
    table.state.standing_orders[0].automatic_defence = true;
    table.knock_out(MIAMI, Item::PointDefence, 2);
    let events = table.give(table.attack(LEVIATHON, MIAMI, &[Weapon::Dart]), &[1, 3, 1]);
    let loss = Loss::System { slot: 0, item: Item::Beam(5, Arc::Fore) };
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::Damaged { loss: found, .. } if *found == loss))
    );
}

#[test]
fn no_bridge_or_no_reactor_disables_and_no_hull_destroys() {
    let fate = |hull, damage: [u8; 4]| {
        let mut table = Table::example(Options::default());
        table.state.ships[2].sheet.hull = hull;
        table.give(
            table.attack(MIAMI, LEVIATHON, &[Weapon::Beam]),
            &[&[1, 1, 1][..], &damage].concat(),
        );
        (table.state.ship(LEVIATHON).fate, victory::losses(&table.state, Side::Second).percent())
    };
    assert_eq!(fate(20, [6, 1, 1, 2]), (Fate::InAction, 0.0));
    assert_eq!([fate(20, [6, 1, 8, 7]), fate(20, [10, 5, 1, 2])], [(Fate::Disabled, 100.0); 2]);
    assert_eq!(fate(2, [1, 2, 1, 2]), (Fate::Destroyed, 100.0));
}

#[test]
fn mounts_are_spread_over_the_missiles_and_one_kept_back_meets_the_darts() {
    let mut table = Table::example(Options::default());
    table.hold();
    table.give(table.attack(LEVIATHON, MIAMI, &[Weapon::Bolt, Weapon::Dart]), &[1, 1]);
    assert_eq!(
        defence::spread(&table.state, MIAMI, 2)
            .iter()
            .map(|(_, bolt)| bolt.mounts)
            .collect::<Vec<_>>(),
        [1, 1]
    );
    assert_eq!(table.check(Order::Defend(vec![(MIAMI, 3)])), Err(Refusal::NoSuchDefence));
    table.give(Order::Defend(vec![(MIAMI, 1)]), &[60, 1, 2, 1, 2, 1]);
    assert_eq!(
        (table.state.sheet(MIAMI).hull, table.state.decision()),
        (16, Some((Seat(0), Decision::Defend)))
    );
    assert_eq!(table.check(Order::Defend(vec![(MIAMI, 2)])), Err(Refusal::NoSuchDefence));
    table.give(Order::Defend(vec![(MIAMI, 1)]), &[15]);
    assert_eq!(
        (table.state.sheet(MIAMI).hull, table.state.sheet(MIAMI).free_mounts().count()),
        (16, 2)
    );
}

#[test]
fn the_automatic_setting_asks_nothing_and_chooses_as_miami_did() {
    let mut table = Table::example(Options::default());
    table.give(
        Order::SetStandingOrders(StandingOrders { automatic_defence: true, ..Default::default() }),
        &[],
    );
    table.hold();
    table.give(table.attack(LEVIATHON, MIAMI, &[Weapon::Bolt]), &[27, 63, 95, 2]);
    assert_eq!(table.state.round, 2);
}

#[test]
fn a_squadrons_missiles_of_one_type_bring_one_question() {
    let mut table = Table::of(&built_in("mirror"));
    (table.state.stage, table.state.turn) = (Stage::Attacks, Some(Seat(0)));
    let salvos =
        (0..3).map(|ship| table.salvo(ShipId(ship), ShipId(9 + ship), &[Weapon::Dart])).collect();
    let events = table.give(Order::Attack(SquadronId(0), salvos), &[1, 1, 1]);
    assert_eq!(
        events.iter().filter(|event| matches!(event, Event::DefenceAsked { .. })).count(),
        1
    );
    assert_eq!(defence::defenders_of(&table.state, Seat(1)).count(), 3);
}

#[test]
fn fighters_pass_point_defence_and_then_ignore_shields() {
    let mut table = Table::example(Options::default());
    let strafe = Order::Attack(
        SquadronId(0),
        vec![Salvo { ship: FLIGHT, target: LEVIATHON, slots: Default::default() }],
    );
    assert!(matches!(table.check(strafe.clone()), Err(Refusal::OutOfRange { reach: 20, .. })));
    table.state.ships[1].at = Point::at(215, 120);
    table.give(strafe, &[]);
    assert_eq!(defence::automatic(&table.state, LEVIATHON), 2);
    let events = table.give(Order::Defend(vec![(LEVIATHON, 2)]), &[50, 51, 100, 1, 2, 1, 2]);
    let line = &table.log(Seat(0), &events)[2];
    assert!(
        ["2 hits. (FF 4, 4 at 16 M, 2 for Mass, 2 at TF ", " = 7; FF 2 on no shield"]
            .iter()
            .all(|part| line.contains(part)),
        "{line}"
    );
    assert_eq!(table.state.sheet(FLIGHT).hull, 4);
    table.give(table.attack(LEVIATHON, FLIGHT, &[Weapon::Beam]), &[1]);
    assert_eq!(table.state.sheet(FLIGHT).hull, 3);
}

#[test]
fn each_option_changes_the_tactical_factor() {
    let bolts = |options| {
        Table::example(options).aim(LEVIATHON, MIAMI, Weapon::Bolt).tactical_factor.total()
    };
    let off = Options::default();
    assert_eq!(bolts(Options { ships_tactical_factor: true, ..off }), 11 + 3);
    assert_eq!(bolts(Options { no_missile_factor: true, ..off }), 9 - 3);
    let computers = Options { tactical_computers: true, ..off };
    assert_eq!(bolts(computers), 14 - 20 / 3 + 3);
    assert_eq!(bolts(Options { ships_tactical_factor: true, ..computers }), bolts(computers));
    let table = Table::example(computers);
    let beams = |ship, target| table.aim(ship, target, Weapon::Beam).tactical_factor.to_string();
    assert_eq!([beams(MIAMI, LEVIATHON), beams(LEVIATHON, FLIGHT)], ["8", "8"]);
    let rulings = &table.state.tables().rulings;
    assert_eq!([5, 18, 36, 60].map(|mass| 14 - rulings.computer(mass)), [13, 8, 2, 2]);
    let points = |options| Table::moving(options).state.sheet(LEVIATHON).points;
    assert_eq!(points(Options { tactical_computers: true, ..off }), points(off) + 60);

    let mut table = Table::example(off);
    table.knock_out(MIAMI, Item::Drive, 2);
    assert_eq!(tactics::ships_factor(&table.state, MIAMI), 5 + 2);
}

#[test]
fn a_referees_factors_add_up_can_be_removed_and_never_go_below_zero() {
    let mut table = Table::example(Options::default());
    let mut set = |name: &str, value| {
        let modifier = crate::game::Modifier { name: name.try_into().unwrap(), value };
        crate::game::conformance::edit::<EncounterOne>(
            &mut table.state,
            &Edit::Modify(LEVIATHON, Stat::TacticalFactor, modifier),
        )
        .unwrap();
        table.aim(MIAMI, LEVIATHON, Weapon::Beam).tactical_factor.total()
    };
    assert_eq!(
        [set("ECM", 3), set("Tractor", -5), set("Tractor", -20), set("Tractor", 0)],
        [11, 6, 0, 11]
    );
}
