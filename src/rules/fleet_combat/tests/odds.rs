use super::*;
use crate::{game::SeededDice, rules::fleet_combat::odds::Prospects};

const BATTLES: u32 = 20_000;

/// Holds the first wing's forecast to the mean of real rounds. No ship is frail enough to be lost.
fn forecast_holds(
    own_wings: usize,
    enemy_wings: usize,
    combined: &str,
    attack: &str,
    evasion: &str,
) {
    holds_if(|_| {}, [own_wings, enemy_wings], combined, [attack, evasion]);
}

/// The enemy flies nothing, and so goes straight. Where it can be read, the attack must too.
fn holds_if(
    change: fn(&mut Setup),
    [own_wings, enemy_wings]: [usize; 2],
    combined: &str,
    [attack, evasion]: [&str; 2],
) {
    let mut setup = fleets(&vec![SMALL; own_wings], &vec![LARGE; enemy_wings]);
    (setup.scenario.classes[0].size, setup.scenario.classes[1].size) = (90, 100);
    (setup.scenario.round_limit, setup.tables.maneuvers.small) = (1, 90);
    change(&mut setup);
    let mut table = Table::of(&setup);
    table.begin_round().pass_while(|decision| matches!(decision, Decision::Target(_)));
    if !combined.is_empty() {
        table.combine(combined, own_wings as u16);
    }
    let plan =
        table.pass_while(|decision| matches!(decision, Decision::Combine(_))).plan(attack, evasion);
    let prospects = Prospects::of(&table.state, W(0));
    let forecast = match setup.scenario.options.reading_the_enemy {
        true => prospects.forecast_if_read(plan),
        false => prospects.forecast(plan),
    };
    table.give(Order::Seal(vec![(W(0), plan)]));
    while plans::owed(&table.state, Seat(0)).next().is_some() {
        table.give(FleetCombat::offers(&table.state).remove(0));
    }

    let last = Order::Seal(
        plans::owed(&table.state, Seat(1)).map(|wing| (wing, Plan::default())).collect(),
    );
    let (mut dice, mut dealt, mut taken) = (SeededDice::new(1), 0, 0);
    for _ in 0..BATTLES {
        let mut state = table.state.clone();
        game::conformance::give::<FleetCombat>(&mut state, &last, &mut dice);
        dealt += 1000 - state.figures(W(own_wings as u16)).size;
        taken += 900 - state.figures(W(0)).size;
    }
    for (total, expected) in [(dealt, forecast.dealt), (taken, forecast.taken)] {
        let mean = f64::from(total) / f64::from(BATTLES);
        assert!((mean / expected - 1.0).abs() < 0.02, "{combined}{attack}: {mean}, not {expected}");
    }
}

#[test]
fn a_forecast_agrees_with_real_rounds() {
    forecast_holds(1, 1, "", "Theta", "");
    forecast_holds(1, 1, "", "Close Maneuvering", "");
    forecast_holds(1, 3, "", "Close Maneuvering", "");
    forecast_holds(1, 3, "", "", "Close Maneuvering");
    forecast_holds(1, 3, "", "Alpha", "Kavis Teke");
}

#[test]
fn so_does_that_of_a_combined_attack() {
    forecast_holds(4, 1, "Circumvential", "", "Omega");
    forecast_holds(3, 1, "Triangular", "", "Kavis Teke");
    forecast_holds(3, 1, "Wolfpack", "", "");
}

#[test]
fn so_does_one_among_terrain_and_one_that_reads_the_enemy() {
    let rough = |setup: &mut Setup| {
        *setup = among(setup.clone(), &[Terrain::Asteroids, Terrain::Nebula]);
        setup.tables.maneuvers.small = 5;
    };
    holds_if(rough, [1, 3], "", ["Alpha", "Kavis Teke"]);
    holds_if(rough, [3, 1], "Wolfpack", ["", "Omega"]);
    holds_if(|setup| setup.scenario.options.reading_the_enemy = true, [1, 1], "", ["Theta", ""]);
}
