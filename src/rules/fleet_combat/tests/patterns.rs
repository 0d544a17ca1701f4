use super::*;
use crate::rules::fleet_combat::{maneuver::Difficulty, patterns::Role, skill::SkillRoll};

#[test]
fn there_are_12_attack_and_16_evasive_patterns() {
    let rows = built_in("mirror").tables.patterns.rows;
    let count = |role| rows.iter().filter(|row| row.role == role).count();
    assert_eq!([Role::Attack, Role::Evasion].map(count), [12, 16]);
}

#[test]
fn the_printed_complexities_and_their_chances() {
    let rules = built_in("mirror").tables.maneuvers;
    let difficulties =
        Complexity::ALL.map(|complexity| Difficulty::new(&rules, 62, false, complexity));
    assert_eq!(
        difficulties.each_ref().map(|difficulty| difficulty.skill.total()),
        [62, 46, 31, 15]
    );
    let [success, _, dramatic] = difficulties[0].chances(&rules);
    assert!((success - 0.627_424).abs() < 5e-7, "{success}");
    assert!((dramatic - 0.085).abs() < 5e-4, "{dramatic}");
}

#[test]
fn twins_subtract_further_dice() {
    for (faces, total) in [
        (&[5, 4][..], 54),
        (&[10, 7], 7),
        (&[6, 6, 6, 2], 58),
        (&[10, 10, 10, 3], 87),
        (&[1, 1, 10], 1),
    ] {
        let mut dice = game::ScriptedDice(faces.iter().copied().collect());
        let roll =
            SkillRoll::roll(&mut dice, Roll { seat: Seat(0), by: None, purpose: "" }).unwrap();
        assert_eq!((roll.total(), dice.0.len()), (total, 0));
    }
}

/// The skills of the volley and the counter-volley, when the attacker flies these with these rolls.
fn skills(own: &str, enemy: &str, attack: &str, evasion: &str, rolls: &[u8]) -> Vec<i32> {
    let mut table = Table::between(&[own], &[enemy]);
    table.load_skill("a pattern", rolls).round(&[(0, attack, evasion)]).skills()
}

#[test]
fn a_failure_gives_nothing_and_a_dramatic_one_the_reverse() {
    let flown = |rolls| skills(LARGE, LARGE, "Alpha", "Kavis Teke", rolls);
    assert_eq!(flown(&[60, 60]), [65, 45]);
    assert_eq!(flown(&[61]), [60, 60], "and it does not try to evade");
    assert_eq!(flown(&[89]), [60, 60]);
    assert_eq!(flown(&[90]), [55, 60]);
    assert_eq!(flown(&[60, 90]), [65, 75]);
}

#[test]
fn a_small_wing_takes_5_off_its_roll() {
    assert_eq!([65, 67].map(|roll| skills(SMALL, SMALL, "Alpha", "", &[roll])[0]), [65, 60]);
}

#[test]
fn the_cap_goes_to_the_attack_first() {
    assert_eq!(skills(LARGE, LARGE, "Delta-2", "Omega", &[]), [75, 55]);
    assert_eq!(skills(SMALL, SMALL, "Delta-2", "Omega", &[]), [75, 45]);
}

#[test]
fn theta_gives_a_small_wing_twice_as_much() {
    assert_eq!([LARGE, SMALL].map(|wing| skills(wing, wing, "Theta", "", &[])[0]), [75, 90]);
}

#[test]
fn close_maneuvering_works_both_ways_and_is_not_capped() {
    let mut setup = fleets(&[SMALL], &[LARGE]);
    setup.tables.maneuvers.small_cap = 0;
    assert_eq!(Table::of(&setup).round(&[(0, "Close Maneuvering", "")]).skills(), [70, 45]);
    setup.scenario.sides.reverse();
    setup.scenario.classes[0].threshold = 1000;
    assert_eq!(Table::of(&setup).round(&[(1, "", "Close Maneuvering")]).skills(), [45, 70]);
}

#[test]
fn what_may_not_be_flown_is_refused() {
    let mut setup = fleets(&[SMALL], &[LARGE]);
    let known = setup.tables.patterns.rows.iter().map(|row| row.title());
    setup.scenario.sides[0].patterns =
        Some(known.filter(|title| title != "Evasive Omega").collect());
    let mut table = Table::of(&setup);
    table.begin_round();
    let check =
        |wing, attack, evasion| plans::check(&table.state, W(wing), table.plan(attack, evasion));
    assert_eq!(check(0, "Beta-3", "Alpha"), Err(Refusal::Exclusive));
    assert_eq!(check(0, "Alpha", "Close Maneuvering"), Err(Refusal::Exclusive));
    assert_eq!(check(0, "Wolfpack", ""), Err(Refusal::NeedsAtLeast(3)));
    assert_eq!(check(0, "Triangular", ""), Err(Refusal::NeedsExactly(3)));
    assert_eq!(check(0, "", "Omega"), Err(Refusal::UnknownPattern));
    assert_eq!(check(1, "Alpha", ""), Err(Refusal::NotAttacking));
    assert_eq!(check(1, "", "Close Maneuvering"), Err(Refusal::NotSmallEnough(5)));
}

/// That many small wings fly the pattern against a large one.
fn together(name: &str, patterns: &[u8], volleys: &[u8]) -> Table {
    let mut table = Table::between(&vec![SMALL; patterns.len()], &[LARGE]);
    table.load_skill("a pattern", patterns).load_skill("a volley", volleys);
    table.begin_round().combine(name, patterns.len() as u16).fight(&[]);
    table
}

#[test]
fn circumvential_is_easier_and_stronger_with_more_wings() {
    let mut alone = Table::between(&[SMALL], &[LARGE]);
    alone.round(&[(0, "Circumvential", "")]);
    let three = together("Circumvential", &[12, 12, 95], &[]);
    let four = together("Circumvential", &[12, 12, 12, 70], &[]);
    let complexities = [&alone, &three, &four].map(|table| table.tests()[0].difficulty.complexity);
    assert_eq!(
        complexities,
        [Complexity::Difficult, Complexity::Challenging, Complexity::Moderate]
    );
    assert_eq!(alone.skills(), [65, 60]);
    assert_eq!(three.skills(), [68, 68, 68, 60]);
    assert_eq!(four.skills(), [75, 75, 75, 75, 60]);
}

#[test]
fn triangular_gives_19_and_a_dramatic_failure_takes_it_from_one_other() {
    assert_eq!(together("Triangular", &[12, 70, 12], &[]).skills(), [79, 60, 79, 60]);
    let spoilt = together("Triangular", &[12, 12, 97], &[]);
    assert_eq!((spoilt.tests()[2].grade, spoilt.skills()), (Grade::Dramatic, vec![79, 60, 60, 60]));
}

#[test]
fn a_wolfpack_pools_its_hits_and_meets_defense_once() {
    assert_eq!(80 - together("Wolfpack", &[12; 3], &[]).size(3), 30 * 3 / 2 - 5);
    // One misses, and one is out of the pack and hits alone.
    let ragged = together("Wolfpack", &[12, 12, 12, 70], &[12, 12, 70, 12]);
    assert_eq!(80 - ragged.size(4), (20 * 3 / 2 - 5) + (10 - 5));
}

#[test]
fn close_maneuvering_hinders_only_the_wing_that_was_closed_on() {
    let case = Document::new("case", include_str!("../../../../tests/cases/close-maneuvering.ron"));
    let mut table = Table::of(&FleetCombat::read_setup(&case).unwrap());
    table.begin_round().attack(0, 1).fight(&[(0, "Close Maneuvering", "")]);
    // Near has the flagship's +5.
    assert_eq!(table.skills()[1..], [75 + 5 - 15, 75]);

    // As an evasion it is tried once, on the first foe that is large enough.
    let mut setup = fleets(&[SMALL], &[SMALL, LARGE, LARGE]);
    setup.scenario.classes[0].threshold = 1000;
    let mut table = Table::of(&setup);
    table.begin_round().attack(0, 1).fight(&[(0, "", "Close Maneuvering")]);
    assert!(table.tests().iter().map(|test| test.foe).eq([W(2)]));
    assert_eq!(table.skills(), [60, 60, 45, 60]);
}
