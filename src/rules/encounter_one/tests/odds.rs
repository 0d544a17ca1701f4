use super::*;
use crate::{
    game::{Phase, chance},
    rules::encounter_one::odds,
};

/// The hits that the real firing steps give, over every way that the dice can fall.
fn enumerate(state: &State, dice: &mut Vec<u8>, taken: usize, odds: f64, hits: &mut Vec<f64>) {
    let mut next = state.clone();
    let taken = taken + next.hits.take().map_or(0, |(_, count)| usize::from(count));
    if next.status() != Status::Due(Phase::Firing) {
        return chance::add(hits, taken, odds);
    }
    let mut events = Vec::new();
    if EncounterOne::step(
        &next,
        Phase::Firing,
        &mut ScriptedDice(dice.iter().copied().collect()),
        &mut events,
    )
    .is_ok()
    {
        events.iter().for_each(|event| next.apply(event));
        return enumerate(&next, &mut Vec::new(), taken, odds, hits);
    }
    for face in 1..=100 {
        dice.push(face);
        enumerate(&next, dice, taken, odds / 100.0, hits);
        dice.pop();
    }
}

fn every_way(table: &Table, order: &Order) -> Vec<f64> {
    let (mut state, mut events, mut hits) = (table.state.clone(), Vec::new(), Vec::new());
    EncounterOne::accept(&state, table.seat(), order, &mut events);
    events.iter().for_each(|event| state.apply(event));
    enumerate(&state, &mut Vec::new(), 0, 1.0, &mut hits);
    hits
}

#[test]
fn a_strikes_odds_equal_every_way_that_the_real_rules_can_go() {
    let mut table = Table::example(Options::default());
    table.hold();
    table.knock_out(MIAMI, Item::PointDefence, 2);
    table.state.ships[0].at = Point::at(200, 120);
    for weapon in [Weapon::Beam, Weapon::Bolt, Weapon::Dart] {
        let forecast = odds::of_strike(&table.state, &table.aim(LEVIATHON, MIAMI, weapon));
        assert!(forecast.len() > 1);
        assert_close(&forecast, &every_way(&table, &table.attack(LEVIATHON, MIAMI, &[weapon])));
    }
}

#[test]
fn a_defences_odds_equal_every_way_that_the_real_rules_can_go() {
    let mut bolts = Table::example(Options::default());
    let mut fighters = bolts.clone();
    bolts.hold();
    bolts.give(bolts.attack(LEVIATHON, MIAMI, &[Weapon::Bolt]), &[1, 1]);
    fighters.state.ships[1].at = Point::at(215, 120);
    fighters.state.ships[1].sheet.hull = 3;
    fighters.give(fighters.attack(FLIGHT, LEVIATHON, &[]), &[]);
    for (table, ship, mounts) in
        [(&bolts, MIAMI, 0), (&bolts, MIAMI, 1), (&bolts, MIAMI, 2), (&fighters, LEVIATHON, 1)]
    {
        assert_close(
            &odds::defended(&table.state, ship, mounts),
            &every_way(table, &Order::Defend(vec![(ship, mounts)])),
        );
    }
}

#[test]
fn a_stronger_outer_shield_can_let_more_through() {
    let mean = |outer| {
        let mut table = Table::example(Options::default());
        let shields = table.state.ships[2]
            .sheet
            .systems
            .iter_mut()
            .filter(|system| matches!(system.item, Item::Shield(_)));
        shields
            .zip([Item::Shield(outer), Item::Shield(5), Item::Cargo])
            .for_each(|(system, item)| system.item = item);
        format!(
            "{:.2}",
            chance::mean(&odds::of_strike(
                &table.state,
                &table.aim(MIAMI, LEVIATHON, Weapon::Beam)
            ))
        )
    };
    assert_eq!([mean(4), mean(5)], ["0.72", "0.94"]);
}

#[test]
fn the_fighters_that_mounts_are_expected_to_kill_are_those_that_they_do() {
    for fighters in [1, 3] {
        let mut table = Table::example(Options::default());
        (table.state.ships[1].at, table.state.ships[1].sheet.hull) =
            (Point::at(215, 120), fighters);
        table.give(table.attack(FLIGHT, LEVIATHON, &[]), &[]);
        let (_, threat) =
            crate::rules::encounter_one::defence::spread(&table.state, LEVIATHON, 2)[0];
        // A mount has one chance in two, so these four throws are equally likely.
        let killed = |mounts: [u8; 2]| {
            let faces = mounts.into_iter().chain([10; 20]).collect();
            let (mut state, order) = (table.state.clone(), Order::Defend(vec![(LEVIATHON, 2)]));
            crate::game::conformance::give::<EncounterOne>(
                &mut state,
                &order,
                &mut ScriptedDice(faces),
            );
            f64::from(fighters - state.sheet(FLIGHT).hull) / 4.0
        };
        let mean: f64 = [[50, 50], [50, 51], [51, 50], [51, 51]].map(killed).iter().sum();
        assert_close(&[odds::fighters_killed(threat)], &[mean]);
    }
}
