use super::*;
use crate::game::Parley;

const CONVOY: &str = include_str!("../../../../assets/encounter-one/scenarios/convoy.ron");

#[test]
fn a_bad_scenario_is_refused_by_its_cause() {
    let class = |items| format!("classes: [(name: \"Escort\", items: [{items}])], round_limit");
    for (from, to, cause) in [
        ("heading: 150", "heading: 151".to_owned(), "multiple of 15"),
        ("(330, 45)", "(330, 450)".to_owned(), "ship \"Vadastra\": (330, 450) is off the table"),
        ("\"Torpedo Boat\"", "\"Canoe\"".to_owned(), "no class \"Canoe\""),
        ("needed: 2", "needed: 5".to_owned(), "needs 5 ships, and names 4"),
        ("[\"Tallow\"", "[\"Barb\"".to_owned(), "both sides"),
        ("[\"Tallow\"", "[\"Wax\"".to_owned(), "\"Wax\", which is not a ship"),
        ("width: 400", "width: 0".to_owned(), "a `table` is from 40"),
        ("flagship: true", "wear: (items: [Bridge])".to_owned(), "out of action"),
        ("flagship: true", "wear: (items: [Probe])".to_owned(), "no Probe left to lose"),
        ("round_limit", class("(1, Bridge)"), "needs a Bridge and a Reactor"),
        ("round_limit", class("(1, Bridge), (1, Reactor), (1, Shield(11))"), "from 1 to 10"),
        ("round_limit", class("(1, Bridge), (255, Reactor)"), "at most 60 items"),
    ] {
        let read = EncounterOne::read_setup(&Document::new("test", &CONVOY.replacen(from, &to, 1)));
        let message = read.map_or_else(
            |error| error.to_string(),
            |setup| EncounterOne::start(&setup).unwrap_err().to_string(),
        );
        assert!(message.contains(cause), "{to}: {message}");
    }
}

#[test]
fn an_outcome_is_the_next_battles_starting_damage() {
    let mut table = Table::example(Options::default());
    table.give(table.attack(MIAMI, LEVIATHON, &[Weapon::Beam]), &[1, 1, 1, 1, 2, 1, 5]);
    table.give(Parley::Concede.into(), &[]);
    let wear = EncounterOne::outcome(&table.state).unwrap().ships.remove(2).wear;
    assert_eq!(wear.to_string(), "lost 1 Hull box and 1 system");
    let mut setup = built_in("deep-raid");
    setup.scenario.sides[1].squadrons[0].ships[0].wear = wear;
    let next = Table::of(&setup).state;
    assert_eq!((next.sheet(LEVIATHON).hull, next.sheet(LEVIATHON).acceleration()), (19, 6));
}

#[test]
fn the_fleet_action_has_24_ships_a_side_and_the_mirror_favours_neither() {
    let fleets = Table::of(&built_in("fleet-action")).state;
    for side in Side::BOTH {
        assert_eq!(fleets.fleet(side).filter(|&id| !fleets.spec(id).flight).count(), 24);
        assert!(fleets.fleet(side).any(|id| fleets.spec(id).flight));
    }
    let mirror = Table::of(&built_in("mirror")).state;
    for (ship, twin) in mirror.ships[..6].iter().zip(&mirror.ships[6..]) {
        assert_eq!(
            (Point(36000 - ship.at.0, 24000 - ship.at.1), ship.heading.turned(12)),
            (twin.at, twin.heading)
        );
        assert_eq!((&ship.sheet, ship.speed), (&twin.sheet, twin.speed));
    }
}
