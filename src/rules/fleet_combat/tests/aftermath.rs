use super::*;
use crate::{
    game::Parley,
    rules::fleet_combat::{aftermath, markdown, pursuit},
};

fn length(ships: [u16; 2], advantages: usize, dice: &[u8]) -> String {
    let [first, second] = ships.map(|count| format!(r#"(class: "Small", count: {count})"#));
    let mut setup = fleets(&[&first], &[&second]);
    setup.scenario.advantages = vec!["surprise".to_owned(); advantages];
    let mut table = Table::of(&setup);
    table.load("the battle's length", dice).give(Parley::Concede.into()).fight(&[]);
    aftermath::duration(table.state.minutes.unwrap())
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
    assert_eq!(pursuit::setup(&setup, &table.round(&[]).state), None);
    table.give(Order::Withdraw { wing: W(0), withdrawing: true }).round(&[]);
    let next = Table::of(&pursuit::setup(&setup, &table.state).unwrap());
    assert_eq!([next.size(0), next.size(1)], [2, 75]);
}

#[test]
fn the_report_tells_the_battle_and_keeps_names_as_text() {
    let mut setup = built_in("task-force");
    setup.scenario.sides[0].wings[0].name = "A|*B*".to_owned();
    assert_eq!(markdown::report(&game::conformance::battle(&setup, 1)), None);
    let history = game::conformance::check::<FleetCombat>(&setup, 1);
    let report = markdown::report(&history).unwrap();
    let last_round = format!("### Round {}", history.state().round);
    for part in
        ["# Task Force", "| A\\|\\*B\\* |", "| Long Watch | Pharos |", " minutes.", &last_round]
    {
        assert!(report.contains(part), "{part} is not in {report}");
    }
}
