use super::*;
use crate::{
    game::{Parley, conformance::battle},
    rules::battle_cry::{numbers::Cost, scenario::Scenario},
};

#[test]
fn space_and_cost_follow_from_the_statline() {
    let classes = ["Destroyer", "Heavy Cruiser", "Battleship", "Fast Battleship", "Heavy Cavalry"];
    let flagship = [ship("Heavy Cavalry", 30).with(SHADIYAH)];
    let state = Table::deployed(scenario(
        "",
        [&[("", &classes.map(|class| ship(class, 0)))], &[("", &flagship)]],
    ))
    .state;
    let price = |ship| state.spec(ShipId(ship)).price;
    assert_eq!([0, 1, 2, 3, 4].map(|ship| price(ship).space), [13, 45, 92, 82, 65]);
    assert_eq!(price(4).cost, Cost(473_1250));
    // $176 of parts, and 2.25 times the multiplier of 84.64.
    assert_eq!(price(2).cost, Cost(176_0000 + 84_6400 * 9 / 4));
    assert_eq!(price(5), price(4), "a flagship's points are free");
}

#[test]
fn shadiyah_has_her_printed_statline() {
    let state = BattleCry::start(&built_in("first-contact")).unwrap();
    let spec = state.spec(ShipId(0));
    assert_eq!((spec.ecm, spec.aa, spec.speed, spec.init, spec.command), (4, 2, 4, 2, 2));
    assert_eq!(spec.weapons.iter().map(|weapon| weapon.dice).collect::<Vec<_>>(), [5, 8]);
    assert_eq!(Table { state }.layers(0), (6.0, 10.0, 14));
}

#[test]
fn the_mirror_gives_neither_side_anything() {
    let state = BattleCry::start(&built_in("mirror")).unwrap();
    let centre = |side| -> Vec<_> {
        state
            .fleet(side)
            .map(|ship| state.roster.map.doubled_distance_to_centre(state.ship(ship).at))
            .collect()
    };
    assert_eq!((centre(Side::First).len(), centre(Side::First)), (6, centre(Side::Second)));
    assert!(
        state.roster.ship_ids().all(|ship| state.spec(ship).price == state.spec(ShipId(0)).price)
    );
}

#[test]
fn a_bad_scenario_is_refused_by_its_cause() {
    let refused = |cause: &str, spoil: fn(&mut Scenario)| {
        let mut setup = built_in("battle-line");
        spoil(&mut setup.scenario);
        let error = BattleCry::start(&setup).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    };
    refused("2 `sides`, not 1", |scenario| drop(scenario.sides.pop()));
    refused("round_limit", |scenario| scenario.round_limit = 0);
    refused("deployment_depth", |scenario| scenario.setting.columns = 0);
    refused("has no ship", |scenario| scenario.sides[0].squadrons[1].ships.clear());
    refused("off the map", |scenario| {
        scenario.sides[0].squadrons[0].ships[0].at = Some(Cell(60, 0))
    });
    refused("no class \"Yacht\"", |scenario| {
        scenario.sides[0].squadrons[0].ships[0].class = "Yacht".into()
    });
    refused("two ships are named", |scenario| {
        scenario.sides[0].squadrons[0].ships[0].name = "Dirk".into()
    });
    refused("starts with no HP", |scenario| scenario.sides[0].squadrons[0].ships[0].wear.hp = 22);
    refused("more than it has", |scenario| scenario.sides[0].squadrons[0].ships[0].wear.salvos = 4);
    refused("5 points to spend, not 6", |scenario| {
        scenario.sides[0].squadrons[0].ships[0].flagship.as_mut().unwrap().aa = 1;
    });
    refused("speed 1 or less", |scenario| {
        scenario.classes.iter_mut().for_each(|class| class.speed = 2)
    });
}

#[test]
fn ships_deploy_inside_their_own_zone() {
    let table = Table { state: BattleCry::start(&built_in("first-contact")).unwrap() };
    let place = |column| table.check(Order::Deploy(vec![(ShipId(0), Cell(column, 0))]));
    assert_eq!([-1, 0, 3, 4].map(|column| place(column).is_ok()), [false, true, true, false]);
}

#[test]
fn an_outcome_is_the_next_battles_starting_damage() {
    let mut table = Table::new(&[ship("Battleship", 0)], &[ship("Heavy Cruiser", 1)]);
    table.give(Order::Fire(vec![attack(0, &[0, 1], 1)]), &roll(15, 1));
    table.give(Parley::Concede.into(), &[]);
    let outcome = BattleCry::outcome(&table.state).unwrap();
    let (mut next, _) =
        scenario("", [&[("", &[ship("Battleship", 0)])], &[("", &[ship("Heavy Cruiser", 1)])]]);
    for (side, ship) in next.scenario.sides.iter_mut().zip(&outcome.ships) {
        side.squadrons[0].ships[0].wear = ship.wear;
    }
    let next = Table { state: battle::<BattleCry>(&next, 0).state().clone() };
    assert_eq!(next.layers(1), (0.0, 0.0, 9));
    assert_eq!(next.state.ship(ShipId(0)).weapons[1].salvos, Some(2));
}
