use super::*;
use crate::{
    game::{Parley, duration},
    rules::fleet_combat::{edit::Edit, markdown, pursuit},
};

fn length(ships: [u16; 2], advantages: usize, dice: &[u8]) -> String {
    let [first, second] = ships.map(|count| format!(r#"(class: "Small", count: {count})"#));
    let mut setup = fleets(&[&first], &[&second]);
    setup.scenario.setting = vec!["surprise".to_owned(); advantages];
    let mut table = Table::of(&setup);
    table.load("the battle's length", dice).give(Parley::Concede.into()).fight(&[]);
    duration(table.state.minutes.unwrap())
}

#[test]
fn the_printed_length_and_its_floors() {
    assert_eq!(length([1250, 612], 0, &[2]), "6 hours");
    assert_eq!(length([1250, 612], 1, &[2, 3]), "3 hours");
    assert_eq!(length([400, 100], 0, &[3]), "1 hour");
    assert_eq!(length([30, 30], 0, &[]), "12 minutes");
    assert_eq!(length([30, 10], 0, &[6, 6]), "5 minutes");
}

/// The first side concedes after a round in which Wreck is destroyed, and Hale is not hit.
fn fates(free: bool, rolls: &[u8]) -> Vec<(String, u16)> {
    let ours = r#"(class: "Small", name: "Wreck"), (class: "Large", count: 3), (class: "Large", name: "Hale")"#;
    let mut setup = fleets(&[ours], &[&format!(r#"{LARGE}, (class: "Large", name: "Victor")"#)]);
    setup.scenario.options.free_fates = free;
    let mut table = Table::of(&setup);
    table.round(&[]).load("a ship's fate", rolls).give(Parley::Concede.into()).fight(&[]);
    table
        .state
        .fates
        .iter()
        .map(|fate| (fate.row(&table.state).name.clone(), fate.rerolls))
        .collect()
}

#[test]
fn a_fate_must_fit_the_ships_damage_unless_it_is_free() {
    let named = |fates: [(&str, u16); 3]| fates.map(|(name, rerolls)| (name.to_owned(), rerolls));
    assert_eq!(
        fates(false, &[17, 72, 73, 73]),
        named([("Disaster", 0), ("Marginal Success", 2), ("Success", 0)])
    );
    assert_eq!(
        fates(true, &[98, 17, 17]),
        named([("Astounding Success", 0), ("Disaster", 0), ("Defeat", 0)])
    );
}

#[test]
fn a_pursuit_starts_from_the_survivors() {
    let setup = fleets(&[SMALL], &[LARGE]);
    let mut table = Table::of(&setup);
    assert_eq!(pursuit::setup(&setup, &table.round(&[]).state, &[W(1)]), None);
    table.give(Order::Withdraw { wing: W(0), withdrawing: true }).round(&[]);
    let next = Table::of(&pursuit::setup(&setup, &table.state, &[W(1)]).unwrap());
    assert_eq!([next.size(0), next.size(1)], [2, 75]);
}

#[test]
fn only_the_wings_that_are_sent_pursue() {
    let setup = fleets(&[SMALL], &[LARGE, LARGE, LARGE]);
    let mut table = Table::of(&setup);
    table.give(Order::Withdraw { wing: W(0), withdrawing: true }).round(&[]);
    assert_eq!(pursuit::able_wings(&table.state), [W(1), W(2), W(3)]);
    assert_eq!(pursuit::setup(&setup, &table.state, &[W(0)]), None);
    let next = Table::of(&pursuit::setup(&setup, &table.state, &[W(2)]).unwrap()).state;
    assert!(next.wing_ids().map(|wing| next.name(wing)).eq(["A1", "B2"]));
}

#[test]
fn a_fate_is_read_on_the_column_of_the_ships_wing_and_not_of_its_side() {
    let named = |ships, name| {
        format!(r#"(class: "{ships}", name: "{name}"), (class: "{ships}", count: 9)"#)
    };
    let first = [named("Large", "Strong"), named("Small", "Weak"), named("Small", "Fled")];
    let second = [named("Small", "Mauled"), named("Large", "Mauler")];
    let mut setup =
        fleets(&first.each_ref().map(|wing| &**wing), &second.each_ref().map(|wing| &**wing));
    setup.scenario.options.free_fates = true;
    let mut table = Table::of(&setup);
    table
        .give(Order::Withdraw { wing: W(2), withdrawing: true })
        .begin_round()
        .attack(0, 3)
        .fight(&[]);
    table.load("a ship's fate", &[10; 5]).give(Parley::Concede.into()).fight(&[]);
    // A 10 is a Defeat for a winner, and a Disaster for a loser.
    let fates = table.state.fates.iter().map(|fate| &*fate.row(&table.state).name);
    assert_eq!(fates.collect::<Vec<_>>(), ["Defeat", "Disaster", "Disaster", "Disaster", "Defeat"]);
}

#[test]
fn the_referee_sets_the_length_once_the_battle_is_over() {
    let mut table = Table::between(&[SMALL], &[SMALL]);
    let set = |table: &mut Table, minutes| {
        game::conformance::edit::<FleetCombat>(&mut table.state, &Edit::SetLength(minutes)).is_ok()
    };
    assert!(!set(&mut table, 90));
    table.give(Parley::Concede.into());
    assert!(!set(&mut table, 0) && set(&mut table, 90));
    assert_eq!(duration(table.state.minutes.unwrap()), "1 hour 30 minutes");
}

#[test]
fn the_report_tells_the_battle_and_keeps_names_as_text() {
    let mut setup = built_in("task-force");
    setup.scenario.sides[0].wings[0].name = "A|*B*".to_owned();
    assert_eq!(
        markdown::report(&game::conformance::battle(&setup, 1).record_for(game::Role::Referee)),
        None
    );
    let history = game::conformance::check::<FleetCombat>(&setup, 1);
    let report = markdown::report(&history.record_for(game::Role::Referee)).unwrap();
    let last_round = format!("### Round {}", history.state().round);
    for part in
        ["# Task Force", "| A\\|\\*B\\* |", "| Long Watch | Pharos |", " minutes.", &last_round]
    {
        assert!(report.contains(part), "{part} is not in {report}");
    }
}
