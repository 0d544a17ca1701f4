use std::collections::BTreeMap;

use super::*;
use crate::{
    game::D10,
    rules::battle_cry::odds::{Forecast, forecast, successes},
};

fn odds(table: &Table, attacks: &[Attack]) -> Forecast {
    let target = attacks[0].target;
    forecast(&table.state, attacks, target, table.state.ship(target).at).unwrap()
}

#[test]
fn six_laser_pools_against_a_battleship() {
    let eight =
        "classes: [(name: \"Eight\", hp: 9, speed: 1, init: 1, weapons: [(kind: Laser, dice: 8)])]";
    let line = ["Battleship", "Battleship", "Fast Battleship", "Fast Battleship", "Eight", "Eight"];
    let table = Table::with(eight, &line.map(|class| ship(class, 0)), &[ship("Battleship", 1)]);
    let forecast = odds(&table, &[0, 1, 2, 3, 4, 5].map(|ship| attack(ship, &[0], 6)));
    assert_eq!(forecast.aims.iter().map(Aim::pool).collect::<Vec<_>>(), [12, 12, 10, 10, 8, 8]);
    let mean_hp: f64 =
        forecast.outcomes.iter().map(|(layers, chance)| f64::from(layers.hp) * chance).sum();
    assert!((forecast.chance(|layers| layers.hp == 20) - 0.908_105_576_271).abs() < 1e-12);
    assert!((mean_hp - 19.788_788_099_449).abs() < 1e-11);
}

/// Runs the real steps on every way that the dice can fall, adding each end's chance to `ends`.
fn enumerate(
    state: &State,
    dice: &mut Vec<u8>,
    chance: f64,
    target: ShipId,
    ends: &mut BTreeMap<Layers, f64>,
) {
    let Status::Due(phase) = state.status() else {
        *ends.entry(state.ship(target).layers).or_default() += chance;
        return;
    };
    let mut events = Vec::new();
    if BattleCry::step(state, phase, &mut ScriptedDice(dice.iter().copied().collect()), &mut events)
        .is_ok()
    {
        let mut next = state.clone();
        events.iter().for_each(|event| next.apply(event));
        return enumerate(&next, &mut Vec::new(), chance, target, ends);
    }
    // Faces that no rule in this battle tells apart are tried once, with their joint weight.
    for (face, alike) in [(1, 2), (3, 3), (6, 1), (7, 1), (8, 3)] {
        dice.push(face);
        enumerate(state, dice, chance * f64::from(alike) / f64::from(D10), target, ends);
        dice.pop();
    }
}

#[test]
fn the_forecast_equals_every_way_that_the_real_rules_can_go() {
    let classes = "classes: [
        (name: \"Gun\", hp: 9, speed: 1, init: 1, weapons: [(kind: Antimatter, dice: 1), (kind: Missile, dice: 1)]),
        (name: \"Mark\", shields: 1, armor: 1, aa: 1, hp: 9, speed: 1, init: 1)]";
    let guns = [0; 3].map(|column| ship("Gun", column));
    let mut table =
        Table::with(classes, &guns, &[ship("Mark", 1).with("heirlooms: [FluxCapacitor]")]);
    table.state.ships[3].this_round.hit_by.push(ShipId(1));
    let attacks = [attack(0, &[0, 1], 3), attack(1, &[0, 1], 3), attack(2, &[0], 3)];
    let forecast = odds(&table, &attacks);

    attacks
        .iter()
        .flat_map(|attack| attack.shots())
        .for_each(|shot| table.state.apply(&Event::ShotOrdered(shot)));
    let mut ends = BTreeMap::new();
    enumerate(&table.state, &mut Vec::new(), 1.0, ShipId(3), &mut ends);
    assert!(ends.len() >= 5 && ends.keys().eq(forecast.outcomes.keys()));
    for (layers, chance) in ends {
        assert!((forecast.outcomes[&layers] - chance).abs() < 1e-12, "{layers:?}");
    }
}

#[test]
fn a_large_pool_keeps_its_total_and_its_mean() {
    let chances = successes(500, 3);
    let mean: f64 = chances.iter().zip(0..).map(|(chance, hits)| chance * f64::from(hits)).sum();
    assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-12 && (mean - 150.0).abs() < 1e-9);
}
