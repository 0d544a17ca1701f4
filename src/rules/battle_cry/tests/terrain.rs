//! Terrain, deployment zones and places to hold.

use super::*;
use crate::{
    game::{Reason, Verdict, conformance},
    rules::battle_cry::{movement, tables::TerrainNumbers},
};

const ROCKS: &str = "terrain: [(kind: Asteroids, at: (12, 4), radius: 1)],";
const CLOUD: &str = "terrain: [(kind: Nebula, at: (12, 4), radius: 1)],";
const PLANET: &str = "terrain: [(kind: Planet, at: (12, 4), radius: 1)],";

fn destroyers(terrain: &str, columns: [i16; 2]) -> Table {
    Table::with(terrain, &[ship("Destroyer", columns[0])], &[ship("Battleship", columns[1])])
}

#[test]
fn a_hex_of_asteroids_takes_two_speed_and_a_charge_counts_only_hexes() {
    let mut table = destroyers(ROCKS, [10, 30]);
    // Three hexes of rocks cost 6, and the way round to the third costs 5.
    table.give(go(0, 12), &[]);
    let mover = table.state.ship(ShipId(0));
    assert_eq!((mover.moved, movement::speed_left(&table.state, ShipId(0))), (2, 1));
    assert_eq!(destroyers(ROCKS, [9, 30]).check(go(0, 14)), Err(Refusal::TooSlow(5)));
}

#[test]
fn a_move_goes_round_a_planet_by_the_cheapest_way() {
    let mut table = destroyers("terrain: [(kind: Planet, at: (12, 4))],", [10, 30]);
    assert_eq!(table.check(go(0, 12)), Err(Refusal::Planet));
    assert_eq!(table.check(go(0, 15)), Err(Refusal::TooSlow(5)));
    let course = movement::courses(&table.state, &[(ShipId(0), Cell(14, 4))]).remove(0);
    assert!(course.way.len() == 5 && !course.way.contains(&Cell(12, 4)), "{course:?}");
    table.give(go(0, 14), &[]);
    assert_eq!(table.state.ship(ShipId(0)).moved, 5);
}

#[test]
fn the_lit_hexes_are_exactly_those_that_a_move_may_end_in() {
    for terrain in [ROCKS, PLANET] {
        let table = destroyers(terrain, [10, 30]);
        let lit: Vec<_> = movement::destinations(&table.state, ShipId(0)).collect();
        let legal = Cell(10, 4)
            .within(6)
            .filter(|&to| movement::check(&table.state, ShipId(0), to).is_ok());
        assert_eq!(lit.len(), legal.inspect(|to| assert!(lit.contains(to))).count());
        assert!(
            lit.len() < movement::destinations(&destroyers("", [10, 30]).state, ShipId(0)).count()
        );
    }
}

#[test]
fn asteroids_take_two_dice_from_each_pool_before_aa() {
    let at = |terrain| Table::with(terrain, &[ship("Battleship", 8)], &[ship("Heavy Cruiser", 12)]);
    let pools = |table: Table| [0, 1].map(|weapon| table.shot(0, weapon, 1).0);
    assert_eq!((pools(at("")), pools(at(ROCKS))), ([12, 4], [10, 2]));
    assert!(at(ROCKS).aim(0, 0, 1).unwrap().dice.to_string().contains("asteroids"));
    assert_eq!(at(ROCKS).shot(1, 0, 0), at("").shot(1, 0, 0));
}

#[test]
fn a_nebula_hides_a_ship_beyond_four_hexes_and_stops_missiles_and_rebubbling() {
    let at = |column| Table::with(CLOUD, &[ship("Battleship", column)], &[ship("Battleship", 12)]);
    assert_eq!(at(7).aim(0, 0, 1), Err(Refusal::HiddenInNebula(4)));
    assert!(at(8).aim(0, 0, 1).is_ok() && at(7).aim(1, 0, 0).is_ok());
    assert_eq!(
        [at(8).aim(0, 1, 1), at(8).aim(1, 1, 0)],
        [const { Err(Refusal::MissilesInNebula) }; 2]
    );
    let worn = Table::with(
        CLOUD,
        &[ship("Battleship", 12).with("wear: (shields: 2)")],
        &[ship("Destroyer", 30)],
    );
    assert_eq!(worn.check(stance(0, Stance::Rebubble)), Err(Refusal::RebubbleInNebula));
}

#[test]
fn a_planet_blocks_fire_the_same_both_ways() {
    let table = destroyers(PLANET, [9, 15]);
    assert_eq!([table.aim(0, 0, 1), table.aim(1, 0, 0)], [const { Err(Refusal::BehindPlanet) }; 2]);
    let terrain = &table.state.roster.terrain;
    for (from, to) in
        Cell(9, 4).within(4).flat_map(|from| Cell(14, 5).within(4).map(move |to| (from, to)))
    {
        let crosses = |from: Cell, to| from.path_to(to).any(|cell| terrain.is_planet(cell));
        assert_eq!(table.state.roster.blocks(from, to), terrain.blocks(to, from));
        assert!(
            [crosses(from, to), crosses(to, from)].contains(&terrain.blocks(from, to)),
            "{from} {to}"
        );
    }
}

#[test]
fn a_ship_that_comes_out_from_behind_a_planet_draws_reaction_fire() {
    let mut table = destroyers(PLANET, [9, 15]);
    table.state.apply(&Event::PolicySet { ship: ShipId(1), policy: ReactionPolicy::Ask });
    table.give(Order::Move(vec![(ShipId(0), Cell(11, 0))]), &[]);
    assert_eq!(table.state.decision(), Some((Seat(1), Decision::React)));
}

#[test]
fn a_place_scores_for_a_side_that_is_alone_there_until_one_has_enough() {
    let hold =
        r#"objective: Hold(points: 2, places: [(name: "the Gate", at: (12, 4), radius: 1)]),"#;
    let mut shared = destroyers(hold, [11, 13]);
    shared.next_round();
    assert_eq!(shared.state.standing.score.points, [0, 0]);
    let mut alone = destroyers(hold, [10, 13]);
    alone.next_round();
    assert_eq!((alone.state.standing.score.points, alone.state.standing.verdict), ([0, 1], None));
    alone.next_round();
    assert_eq!(
        alone.state.standing.verdict,
        Some(Verdict { winner: Some(Side::Second), reason: Reason::ObjectiveMet })
    );

    let mut slow = destroyers(&hold.replace("points: 2", "points: 50"), [12, 30]);
    (0..12).for_each(|_| slow.next_round());
    assert_eq!(
        slow.state.standing.verdict,
        Some(Verdict { winner: Some(Side::First), reason: Reason::MorePoints })
    );
}

#[test]
fn a_side_with_zones_deploys_only_in_them() {
    let mut setup = built_in("rockfall");
    let state = BattleCry::start(&setup).unwrap();
    let deploy = |at| BattleCry::check(&state, Seat(0), &Order::Deploy(vec![(ShipId(0), at)]));
    assert_eq!([deploy(Cell(4, 7)), deploy(Cell(0, 0))], [Ok(()), Err(Refusal::OutsideZone)]);
    setup.scenario.sides.iter_mut().for_each(<BattleCry as crate::game::ShipRules>::clear_places);
    assert!(BattleCry::start(&BattleCry::set_up(setup.scenario).unwrap()).is_ok());
}

#[test]
fn mistakes_in_terrain_are_named() {
    let text = include_str!("../../../../assets/battle-cry/scenarios/last-orbit.ron");
    for (old, new, message) in [
        ("Planet, at: (9, 7)", "Planet, at: (5, 5)", "is inside a planet"),
        (
            "Nebula, at: (15, 3)",
            "Nebula, at: (15, 30)",
            "patch of terrain 2: `at` must be on the table, from (0, 0) to (20, 14)",
        ),
        ("Nebula,", "Nebula, held_by: First,", "only a planet can be `held_by`"),
        ("Low Dock", "High Dock", "two places are named"),
        ("points: 6", "points: 0", "`points` must be from 1"),
    ] {
        let mistake =
            BattleCry::read_setup(&Document::new("file", &text.replacen(old, new, 1))).unwrap_err();
        assert!(mistake.to_string().contains(message), "{mistake}");
    }
}

#[test]
fn battles_with_terrain_conform() {
    for name in ["the-relay", "rockfall", "blockade", "last-orbit"] {
        conformance::check::<BattleCry>(&built_in(name), 1);
    }
}

#[test]
fn a_save_with_no_terrain_table_gets_the_built_in_one() {
    assert_eq!(built_in("mirror").tables.terrain, TerrainNumbers::default());
}
