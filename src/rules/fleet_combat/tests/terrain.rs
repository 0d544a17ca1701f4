use super::*;
use crate::rules::fleet_combat::{edit::Edit, tables::TerrainRules};

fn table(first: &[&str], second: &[&str], terrain: Terrain) -> Table {
    // An effect counts once, however often the scenario lists it.
    Table::of(&among(fleets(first, second), &[terrain; 2]))
}

#[test]
fn among_asteroids_a_large_wing_flies_a_step_harder_and_a_small_one_does_not() {
    let mut table = table(&[LARGE], &[SMALL], Terrain::Asteroids);
    table.round(&[(0, "Delta-2", ""), (1, "", "Omega")]);
    let needs = |test: &&Test| (test.difficulty.complexity, test.difficulty.skill.total());
    let needed: Vec<_> = table.tests().iter().map(needs).collect();
    assert_eq!(needed, [(Complexity::Difficult, 30), (Complexity::Challenging, 45)]);
    assert!(table.log().contains("60 − 15 complexity − 15 asteroids = 30"), "{}", table.log());
}

#[test]
fn a_large_wing_that_fails_a_pattern_among_asteroids_takes_damage() {
    let sizes = |roll| {
        let mut table = table(&[LARGE], &[SMALL], Terrain::Asteroids);
        table.load_skill("a pattern", &[roll, 60]).load_skill("a volley", &[98, 98]);
        table.round(&[(0, "Alpha", ""), (1, "", "Omega")]);
        [table.size(0), table.size(1)]
    };
    let collision = u32::from(TerrainRules::default().collision_damage);
    let [unharmed, small] = sizes(12);
    assert_eq!(sizes(50), [unharmed - collision, small]);
}

#[test]
fn an_attacker_that_is_wrecked_on_an_asteroid_draws_no_late_counter_volley() {
    let mut table = table(&[LARGE], &[LARGE], Terrain::Asteroids);
    for ship in 0..10 {
        let edit = Edit::SetDamage(ShipId(ship), if ship == 9 { 7 } else { 8 });
        game::conformance::edit::<FleetCombat>(&mut table.state, &edit).unwrap();
    }
    table.load_skill("a pattern", &[50, 12]).round(&[(0, "Alpha", ""), (1, "", "Alpha")]);
    assert_eq!((table.state.wing(W(0)).fate, table.volleys().len()), (Fate::Destroyed, 1));
}

#[test]
fn a_nebula_takes_10_off_every_volley_and_lets_the_slowest_wing_withdraw() {
    let mut table = table(&[SMALL], &[LARGE], Terrain::Nebula);
    assert_eq!(table.round(&[]).skills(), [50, 50]);
    table.give(Order::Ready).give(Order::Withdraw { wing: W(1), withdrawing: true }).round(&[]);
    assert_eq!(table.state.wing(W(1)).fate, Fate::Withdrawn);
}

fn defenses(table: &Table) -> Vec<(u16, u16)> {
    table.volleys().iter().map(|volley| (volley.target.0, volley.impact.unwrap().defense)).collect()
}

#[test]
fn the_planet_adds_2_to_the_defense_of_the_wing_that_reaches_it_first() {
    let mut table = table(&[LARGE], &[LARGE], Terrain::Planet);
    assert_eq!(defenses(table.round(&[])), [(1, 5), (0, 5)]);
    table.give(Order::Ready).give(Order::SendToPlanet { wing: W(1) }).round(&[]);
    assert_eq!(defenses(&table), [(1, 7), (0, 5)]);
    assert!(table.log().contains("less Defense 5 + 2 planet = 7"), "{}", table.log());
    table.give(Order::SendToPlanet { wing: W(0) }).round(&[]);
    assert_eq!(defenses(&table), [(1, 5), (0, 7)]);
    // Both orders stand, and this time the second wing has the better initiative.
    assert_eq!(defenses(table.load("initiative", &[90, 10]).round(&[])), [(0, 5), (1, 7)]);
}

#[test]
fn a_wing_is_sent_only_to_a_planet_that_its_side_may_hold() {
    let send = Order::SendToPlanet { wing: W(0) };
    assert_eq!(Table::between(&[LARGE], &[LARGE]).check(send.clone()), Err(Refusal::NoPlanet));
    let held_by = |side| {
        let mut setup = among(fleets(&[LARGE], &[LARGE]), &[Terrain::Planet]);
        setup.scenario.terrain[0].held_by = Some(side);
        Table::of(&setup)
    };
    assert_eq!(held_by(Side::Second).check(send.clone()), Err(Refusal::EnemysPlanet));
    let mut table = held_by(Side::First);
    assert_eq!(table.check(Order::SendToPlanet { wing: W(1) }), Err(Refusal::NotYourWing));
    table.give(send.clone()).give(Order::Withdraw { wing: W(0), withdrawing: true });
    assert_eq!(table.check(send), Err(Refusal::Withdrawing));
    assert_eq!(defenses(table.round(&[])), [(0, 5)]);
}

#[test]
fn a_save_without_the_new_tables_gets_the_built_in_numbers() {
    let tables = built_in("mirror").tables;
    let mut stored = serde_json::to_value(&tables).unwrap();
    stored.as_object_mut().unwrap().remove("terrain").unwrap();
    stored["rulings"].as_object_mut().unwrap().remove("reading_percent").unwrap();
    assert_eq!(tables, serde_json::from_value(stored).unwrap());
}
