//! Task forces in one zone fighting together.

use super::*;
use crate::rules::quick_battle::naval::Value;

const CONVOY: ForceId = SquadronId(5);
const ATTACK: Order = Order::Confront { force: FLEET, target: ENEMY };

/// With all four task forces at Earth, and the enemy's fleet found.
fn crowded(together: bool) -> War {
    let mut war = War::of(&crisis(|scenario| {
        scenario.options.fight_together = together;
        placed(&[(0, 1, "Earth"), (1, 0, "Earth"), (1, 1, "Earth")])(scenario);
    }));
    war.find(ENEMY);
    war
}

fn ships_met(war: &War) -> [usize; 2] {
    let Stage::Asking(meeting, _) = war.0.stage else { panic!("{:?}", war.0.stage) };
    let counts = |state: &State| battle::ships(state, meeting).map(|ships| ships.len());
    assert!(Side::BOTH.into_iter().all(|side| counts(&war.view(side)) == counts(&war.0)));
    counts(&war.0)
}

#[test]
fn warships_in_the_zone_join_in_and_the_forecast_names_only_those_that_are_known() {
    let mut war = crowded(true);
    assert_eq!(
        muster::foreseen(&war.view(Side::First), FLEET, ENEMY),
        Some([vec![FLEET, SCOUT], vec![ENEMY]])
    );
    let events = war.give(ATTACK, &[]);
    assert!(
        war.told(Side::First, &events).ends_with("Outriders is in the zone, and joins the battle.")
    );
    assert_eq!(ships_met(&war), [9, 9]);
    assert!(war.force(SCOUT).acted && !war.force(OUTRIDERS).acted);

    let mut alone = crowded(false);
    alone.give(ATTACK, &[]);
    assert_eq!(ships_met(&alone), [8, 8]);
}

#[test]
fn one_in_another_zone_or_laid_up_stays_out() {
    let mut war = crowded(true);
    war.0.alter(SCOUT, |force| force.at = Place::Space(0, Zone::Outer));
    war.0.alter(OUTRIDERS, |force| force.free_in = 3);
    war.give(ATTACK, &[]);
    assert_eq!((ships_met(&war), war.view(Side::First).force(OUTRIDERS)), ([8, 8], None));
}

#[test]
fn the_forecast_leaves_out_a_found_enemy_that_is_laid_up_or_making_for_port() {
    let damages: [fn(&mut state::Force); 2] = [|force| force.free_in = 3, |force| force.lay_up = 1];
    for damage in damages {
        let mut war = crowded(true);
        war.find(OUTRIDERS);
        let foreseen = |war: &War| muster::foreseen(&war.view(Side::First), FLEET, ENEMY).unwrap();
        assert_eq!(foreseen(&war)[1], [ENEMY, OUTRIDERS]);
        war.0.alter(OUTRIDERS, damage);
        assert_eq!(foreseen(&war)[1], [ENEMY]);
        war.give(ATTACK, &[]);
        assert_eq!(ships_met(&war), [9, 8]);
    }
}

#[test]
fn transports_are_screened_while_a_warship_of_their_side_is_in_the_zone() {
    for (escort, ships) in [(EARTH, 5), (RIME, 4)] {
        let mut war = crowded(true);
        war.give(Order::EndTurn, &[]);
        war.give(Order::Split { force: ENEMY, ships: (13..17).map(ShipId).collect() }, &[]);
        war.give(Order::EndTurn, &[10, 1]);
        [ENEMY, OUTRIDERS].into_iter().for_each(|id| war.0.alter(id, |force| force.at = escort));
        let events = war.give(Order::Confront { force: FLEET, target: CONVOY }, &[]);
        assert_eq!(ships_met(&war), [9, ships]);
        assert_eq!(war.told(Side::First, &events).contains("is screened"), escort == EARTH);
    }
}

#[test]
fn a_quick_battle_adds_up_their_values_and_sends_each_to_port() {
    let mut war = crowded(true);
    let events = war.quick_battle(&[10, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9]);
    // Two cruisers, two escorts, four transports and a scout, in halves.
    let whole = [Value(2 * 9 + 2 * 4 + 4 * 3 + 4); 2];
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::Engaged { values, .. } if *values == whole))
    );
    assert_eq!([ENEMY, OUTRIDERS].map(|id| war.force(id).lay_up), [1, 1]);
    assert!(war.0.forces().all(|(_, force)| !force.joined));
}

#[test]
fn a_task_force_that_loses_its_last_ship_is_named() {
    let mut war = crowded(true);
    let events = war.quick_battle(&[10, 9, 9, 9, 9, 9, 9, 9, 9, 9, 1]);
    assert!(war.0.force(OUTRIDERS).is_none());
    assert!(war.told(Side::First, &events).contains("Outriders has no ship left."));
}

#[test]
fn on_the_table_all_their_ships_are_set_out_and_all_the_losers_fall_back() {
    let mut war = crowded(true);
    for order in [ATTACK, Order::Fight(Method::Table), Order::Fight(Method::Table)] {
        war.give(order, &[]);
    }
    let Some(BySystem::BattleCry(table)) = war.0.battle.as_deref() else { panic!("no battle") };
    assert_eq!(
        <crate::rules::battle_cry::BattleCry as crate::game::Explained>::ship_labels(table).len(),
        18
    );
    let concession = BySystem::BattleCry(crate::game::Parley::Concede.into());
    let mut events = Vec::new();
    StarCruiser::accept(&war.0, Seat(1), &Order::Table(Box::new(concession)), &mut events);
    events.iter().for_each(|event| StarCruiser::apply(&mut war.0, event));
    war.give(Order::Conclude, &[]);
    assert_eq!([ENEMY, OUTRIDERS].map(|id| war.force(id).at), [Place::Space(0, Zone::Outer); 2]);
}
