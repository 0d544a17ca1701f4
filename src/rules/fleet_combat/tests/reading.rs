use super::*;
use crate::rules::fleet_combat::{
    advice, pairing,
    patterns::{Direction, Role},
    plans::Habit,
    reading,
};

fn guessing(first: &[&str], second: &[&str]) -> Table {
    let mut setup = fleets(first, second);
    setup.scenario.options.reading_the_enemy = true;
    setup.scenario.classes.iter_mut().for_each(|class| class.size = 100);
    Table::of(&setup)
}

/// The skill and the Offense of the first volley, when the patterns' rolls are these.
fn volley(attack: &str, evasion: &str, rolls: &[u8]) -> [i32; 2] {
    let mut table = guessing(&[LARGE], &[LARGE]);
    table.load_skill("a pattern", rolls).round(&[(0, attack, ""), (1, "", evasion)]);
    let aim = &table.volleys()[0].aim;
    [aim.skill.total(), aim.offense.total()]
}

#[test]
fn an_attack_that_goes_the_way_of_the_evasion_cancels_it_and_adds_half_to_offense() {
    assert_eq!(volley("Delta-2", "Kavis Teke", &[]), [60 + 15, 30]);
    assert_eq!(volley("Sierra-4", "Kavis Teke", &[]), [60 + 10 - 15, 20]);
}

#[test]
fn the_attack_must_be_flown_well_but_the_evasion_need_not() {
    assert_eq!(volley("Delta-2", "Kavis Teke", &[50, 12]), [60 - 15, 20]);
    assert_eq!(volley("Delta-2", "Kavis Teke", &[12, 70]), [60 + 15, 30]);
    assert_eq!(
        volley("Delta-2", "Kavis Teke", &[12, 98]),
        [60 + 15 + 15, 30],
        "a botch still costs"
    );
}

#[test]
fn a_wing_that_does_not_evade_goes_straight_and_one_with_no_attack_pattern_reads_nothing() {
    assert_eq!(volley("Alpha", "", &[]), [65, 30]);
    assert_eq!(volley("Delta-2", "", &[]), [75, 20]);
    assert_eq!(volley("", "", &[]), [60, 20]);
}

#[test]
fn a_reading_cancels_close_maneuvering_as_an_evasion() {
    let mut setup = fleets(&[LARGE], &[SMALL]);
    setup.scenario.options.reading_the_enemy = true;
    let mut table = Table::of(&setup);
    table.round(&[(0, "Alpha", ""), (1, "", "Close Maneuvering")]);
    assert_eq!(table.skills()[0], 65);
}

#[test]
fn without_the_option_directions_count_for_nothing_and_patterns_may_be_repeated() {
    let mut setup = fleets(&[LARGE], &[LARGE]);
    setup.scenario.classes[1].size = 100;
    let mut table = Table::of(&setup);
    for _ in 0..2 {
        table.round(&[(0, "Delta-2", ""), (1, "", "Kavis Teke")]);
        assert_eq!((table.skills()[0], table.volleys()[0].aim.offense.total()), (60, 20));
        assert!(!table.log().contains("high"), "{}", table.log());
    }
}

#[test]
fn the_log_tells_the_guess_and_each_side_keeps_a_tally() {
    let mut table = guessing(&[LARGE], &[LARGE]);
    let log = table.round(&[(0, "Delta-2", ""), (1, "", "Kavis Teke")]).log();
    assert!(
        log.contains("A1 reads B1: both go high") && log.contains("20 + 10 reading the enemy"),
        "{log}"
    );
    let log = table.round(&[(0, "Sierra-4", ""), (1, "", "")]).log();
    assert!(log.contains("A1 goes low, but B1 goes straight."), "{log}");
    assert_eq!(table.state.tally(Side::First).of(Role::Attack), [1, 1, 0, 0]);
    assert_eq!(table.state.tally(Side::Second).of(Role::Evasion), [1, 0, 0, 1]);
}

#[test]
fn a_pattern_may_not_be_flown_two_rounds_running() {
    let mut table = guessing(&[LARGE], &[LARGE]);
    table.round(&[(0, "Sierra-4", "Kavis Teke")]).begin_round();
    let sealing = |table: &Table, attack, evasion| {
        table.check(Order::Seal(vec![(W(0), table.plan(attack, evasion))]))
    };
    assert_eq!(sealing(&table, "Sierra-4", ""), Err(Refusal::FlownLastRound));
    assert_eq!(sealing(&table, "", "Kavis Teke"), Err(Refusal::FlownLastRound));
    assert_eq!(sealing(&table, "Delta-2", "Omega-6"), Ok(()));
    // It has no other attack that goes low.
    assert_eq!(reading::open_ways(&table.state, W(0), Role::Attack), [true, false, true, true]);

    let habit = Habit::Always(table.plan("Sierra-4", "").attack);
    let orders = StandingOrders { attack: habit, ..StandingOrders::BY_THE_ODDS };
    assert_eq!(
        advice::plan(&table.state, W(0), orders),
        advice::plan(&table.state, W(0), StandingOrders::BY_THE_ODDS)
    );

    table.fight(&[]).begin_round();
    assert_eq!(sealing(&table, "Sierra-4", "Kavis Teke"), Ok(()));
}

#[test]
fn a_pack_reads_a_target_that_flies_into_it_and_may_not_form_again_at_once() {
    let mut table = guessing(&[SMALL; 3], &[LARGE]);
    table.begin_round().combine("Wolfpack", 3).fight(&[(3, "", "Omega")]);
    assert!(table.events.iter().any(|event| matches!(event, Event::Pooled { offense: 45, .. })));
    let pattern = table.begin_round().pattern("Attack Wolfpack");
    assert_eq!(
        table.check(Order::Combine { pattern, wings: vec![W(0), W(1), W(2)] }),
        Err(Refusal::FlownLastRound)
    );
    assert!(pairing::combinations(&table.state, W(3)).all(|group| group.combined != Some(pattern)));
}

#[test]
fn a_house_table_with_no_directions_gets_ours_by_name_or_else_by_figure() {
    let text = r#"(ruleset: "fleet-combat", title: "Test", round_limit: 9, house_rules: (patterns: (source: House, rows: [
        (role: Attack, name: "Delta-2", complexity: Moderate, effect: Benefit(5), figure: Slalom, description: ""),
        (role: Attack, name: "Our Own", complexity: Moderate, effect: Benefit(5), figure: Loop, description: ""),
        (role: Attack, name: "Alpha", complexity: Moderate, effect: Benefit(5), direction: Wide, figure: Lunge, description: ""),
    ])), sides: [])"#;
    let setup = FleetCombat::set_up(Document::new("test", text).parse().unwrap()).unwrap();
    let ways: Vec<_> = setup.tables.patterns.rows.iter().map(|pattern| pattern.goes()).collect();
    assert_eq!(ways, [Direction::High, Direction::Low, Direction::Wide]);

    for mut pattern in built_in("mirror").tables.patterns.rows {
        assert_eq!(pattern.direction.take(), Some(pattern.goes()), "{}", pattern.name);
    }
}
