//! Repairs, and a damaged fleet's way to port.

use super::*;

fn hull_lost(war: &War, ship: usize) -> u8 {
    war.0.world.ships[ship].wear.harm().hull
}

#[test]
fn repairs_take_weeks_supplies_and_crew() {
    let mut war = War::of(&crisis(placed(&[(0, 0, "Ross 154")])));
    let wear = |hp, armor| {
        let wear = format!("BattleCry((hp: {hp}, armor: {armor}, salvos: 2))");
        crate::game::ron_text::typed_ron().from_str(&wear).unwrap()
    };
    (war.0.world.ships[0].wear, war.0.world.ships[7].supplies) = (wear(8, 5.0), 3);
    (war.0.world.ships[1].wear, war.0.world.ships[1].short_handed) = (wear(9, 0.0), true);
    let harm = |war: &War, ship: usize| war.0.world.ships[ship].wear.harm();
    war.give(Order::Repair { force: FLEET }, &[]);
    war.end_week(&[]);
    assert_eq!(harm(&war, 0), Harm { hull: 0, systems: 0, fixtures: 3, ammunition: 2 });
    assert_eq!((harm(&war, 1).hull, war.0.world.ships[1].has_team), (4, false));
    war.end_week(&[]);
    assert_eq!((harm(&war, 0).fixtures, harm(&war, 1).hull), (2, 0));
    assert_eq!(war.refusal(Order::Repair { force: FLEET }), Refusal::NothingToRepair);
    assert_eq!(war.refusal(Order::Resupply { force: FLEET, from: None }), Refusal::NothingToLoad);
    war.0.alter(FLEET, |force| force.at = EARTH);
    war.give(Order::Resupply { force: FLEET, from: None }, &[]);
    assert_eq!((harm(&war, 0).ammunition, war.0.world.ships[7].supplies), (0, 20));
}

/// A ship of the fleet and the scout, which is at `scout_at`, have each lost 3 points of hull.
fn both_damaged(scout_at: &str) -> War {
    let mut war = War::of(&crisis(placed(&[(0, 1, scout_at)])));
    [0, 8].into_iter().for_each(|ship| *war.0.world.ships[ship].wear.hull_lost() = 3);
    war
}

#[test]
fn a_ship_that_fought_or_moved_is_not_repaired_that_week_whatever_it_joins() {
    let fought = |war: &mut War| war.0.alter(SCOUT, |force| force.fought = true);
    let moved = |war: &mut War| _ = war.give(Order::Move { force: SCOUT, to: EARTH }, &[]);
    for (at, busy) in [("Earth", fought as fn(&mut War)), ("Titan", moved)] {
        for (force, into) in [(SCOUT, FLEET), (FLEET, SCOUT)] {
            let mut war = both_damaged(at);
            war.give(Order::Repair { force: FLEET }, &[]);
            busy(&mut war);
            war.give(Order::Merge { force, into }, &[]);
            war.end_week(&[]);
            assert_eq!([0, 8].map(|ship| hull_lost(&war, ship)), [0, 3], "{at}, {into:?}");
            war.end_week(&[]);
            assert_eq!(hull_lost(&war, 8), 0);
        }
    }
}

#[test]
fn nor_is_it_by_merging_and_splitting_off_again() {
    let mut war = both_damaged("Earth");
    war.0.alter(SCOUT, |force| force.fought = true);
    war.give(Order::Merge { force: SCOUT, into: FLEET }, &[]);
    war.give(Order::Split { force: FLEET, ships: vec![ShipId(8)] }, &[]);
    assert_eq!(war.refusal(Order::Repair { force: SquadronId(4) }), Refusal::HasFought);
    war.give(Order::Repair { force: FLEET }, &[]);
}

/// In week 1 the enemy's fleet takes D-1 at Earth, and loses no ship. A season is two weeks.
fn beaten_at_earth() -> War {
    let mut war = War::of(&crisis(|scenario| {
        scenario.options.season = 2;
        scenario
            .types
            .iter_mut()
            .filter(|kind| kind.name == "Tender")
            .for_each(|kind| kind.speed = 1.0);
        placed(&[(1, 0, "Earth")])(scenario);
    }));
    war.quick_battle(&[10, 9, 9, 9, 9, 9, 9, 9, 9, 9]);
    war
}

#[test]
fn a_damaged_fleet_sails_to_port_by_its_transit_points_and_is_repaired_while_laid_up() {
    let mut war = beaten_at_earth();
    let refusal = |war: &War| {
        let mut war = war.clone();
        war.give(Order::EndTurn, &[]);
        StarCruiser::check(&war.0, Seat(1), &Order::Move { force: ENEMY, to: TIRANE }).err()
    };
    // With 1.5 points it takes one step in week 1, and two in week 2.
    for (at, refused, damage) in [
        (EARTH, Some(Refusal::MakingForPort), 1),
        (Place::Space(0, Zone::Outer), Some(Refusal::MakingForPort), 1),
        (RIME, Some(Refusal::Held(5)), 1),
        (RIME, Some(Refusal::Held(5)), 0),
        (RIME, None, 0),
    ] {
        assert_eq!(
            (war.force(ENEMY).at, refusal(&war), hull_lost(&war, 11)),
            (at, refused, damage)
        );
        war.end_week(&[]);
    }
}

#[test]
fn it_can_be_confronted_on_the_way_and_still_goes_to_port() {
    let mut war = beaten_at_earth();
    war.end_week(&[]);
    war.give(Order::Confront { force: FLEET, target: ENEMY }, &[]);
    war.give(Order::Fight(Method::Quick), &[]);
    war.give(Order::Fight(Method::Quick), &[1, 1]);
    war.end_week(&[]);
    assert_eq!((war.force(ENEMY).at, war.force(ENEMY).free_in), (RIME, 5));
}

#[test]
fn one_that_loses_its_port_serves_the_rest_of_its_time_in_another() {
    let mut war = beaten_at_earth();
    (0..2).for_each(|_| _ = war.end_week(&[]));
    war.0.world.planets[3].owner = Some(Side::First);
    let events = war.end_week(&[]);
    assert_eq!((war.force(ENEMY).at, war.force(ENEMY).free_in), (TIRANE, 5));
    let is_told = |side| war.told(side, &events).contains("League Fleet has lost the port");
    assert_eq!(Side::BOTH.map(is_told), [false, true]);
}
