use super::*;
use crate::rules::fleet_combat::{division, figures::Figures, scenario::Class, victory};

/// The figures of a wing with a ship for each value, which `set` puts in its class.
fn figures(values: &[u16], set: fn(&mut Class, u16)) -> Figures {
    let ships: String = (0..values.len()).map(|class| format!(r#"(class: "{class}"),"#)).collect();
    let mut setup = fleets(&[&ships], &[SMALL]);
    for (index, &value) in values.iter().enumerate() {
        let mut class = Class { name: index.to_string(), ..setup.scenario.classes[0].clone() };
        set(&mut class, value);
        setup.scenario.classes.push(class);
    }
    Table::of(&setup).state.figures(W(0))
}

#[test]
fn the_printed_characteristics() {
    let size = |class: &mut Class, size| class.size = size as u8;
    assert_eq!(figures(&[8; 5], size).size, 40);
    assert_eq!(figures(&[2, 2, 5, 6, 8], size).maneuverability, 5);
    assert_eq!(figures(&[95, 72, 72, 75, 75], |class, c| class.impulse = c as u8).movement, 78);
    let damage = |class: &mut Class, damage| class.weapon.damage = damage;
    assert_eq!(figures(&[200, 300], damage).offense, [13, 13]);
    assert_eq!(figures(&[1, 1], damage).offense, [1, 1]);
    assert_eq!(figures(&[200, 300, 350, 500], |class, value| class.threshold = value).defense, 7);
}

#[test]
fn skills_are_averages_unless_there_is_a_commander() {
    let crews =
        r#"(class: "Small", crew: 50, command: 40), (class: "Small", crew: 71, command: 90)"#;
    let figures = Table::between(&[crews], &[SMALL]).state.figures(W(0));
    assert_eq!((figures.fleet, figures.tactical), (61, 65));
    assert_eq!(Table::of(&built_in("task-force")).state.figures(W(0)).tactical, 90);
}

#[test]
fn a_second_weapon_is_a_second_offense() {
    let mut table = Table::between(&[r#"(class: "Pharos", count: 2)"#], &[LARGE]);
    let weapon = crate::rules::fleet_combat::figures::Weapon::Second;
    let mut other = table.clone();
    other
        .begin_round()
        .give(Order::Seal(vec![(W(0), Plan { weapon, ..Plan::default() })]))
        .fight(&[]);
    let fired = [table.round(&[]), &mut other].map(|table| table.volleys()[0].aim.offense.total());
    assert_eq!(fired, [17, 19]);
}

#[test]
fn a_division_must_be_whole_and_within_the_limits() {
    let state = FleetCombat::start(&built_in("task-force")).unwrap();
    let refusal = |spoil: fn(&mut Vec<division::WingPlan>)| {
        let mut wings = division::current(&state, Seat(0));
        spoil(&mut wings);
        FleetCombat::check(&state, Seat(0), &Order::Divide(wings)).unwrap_err()
    };
    assert_eq!(refusal(|wings| wings.push(Default::default())), Refusal::TooManyWings(3));
    assert_eq!(refusal(|wings| wings[0].ships.push(ShipId(999))), Refusal::ShipsLeftOut);
    assert_eq!(refusal(|wings| wings[1].name = " Vigil".to_owned()), Refusal::WingName);
    assert_eq!(refusal(|wings| wings[1].commander = Some(0)), Refusal::CommanderTaken);
    assert_eq!(refusal(|wings| wings[1].command_ship = Some(ShipId(0))), Refusal::NotInWing);
    assert_eq!(refusal(|wings| wings[1].flagship = true), Refusal::Flagship);
    assert_eq!(
        refusal(|wings| wings[2].key_ship.as_mut().unwrap().key.bonus = 2),
        Refusal::KeyPoints(1)
    );
    let alone = |wings: &mut Vec<division::WingPlan>| {
        let moved = wings[0].ships.split_off(1);
        wings[1].ships.extend(moved);
    };
    assert_eq!(refusal(alone), Refusal::TooFewShips(2));
}

#[test]
fn the_sensible_division_uses_every_wing_and_evens_their_size() {
    let mut setup = fleets(&[&format!("{LARGE}, {SMALL}, {SMALL}, {SMALL}, {SMALL}")], &[SMALL]);
    setup.scenario.sides[0].wing_limit = Some(4);
    let mut state = FleetCombat::start(&setup).unwrap();
    let order = Order::Divide(division::sensible(&state, Seat(0)));
    game::conformance::give::<FleetCombat>(&mut state, &order, &mut LoadedDice::default());
    let wings = state.wings_of(Side::First).map(|wing| state.figures(wing));
    let wings: Vec<_> = wings.map(|figures| (figures.size, figures.maneuverability)).collect();
    assert_eq!(wings, [(40, 8), (40, 8), (40, 2), (40, 2)]);
}

#[test]
fn the_armada_is_1250_against_612() {
    let state = FleetCombat::start(&built_in("armada")).unwrap();
    assert_eq!(Side::BOTH.map(|side| state.roster.fleet(side).ships), [1250, 612]);
}

#[test]
fn a_bad_set_up_is_named() {
    let complaint = |spoil: fn(&mut Setup)| {
        let mut setup = fleets(&[SMALL], &[LARGE]);
        spoil(&mut setup);
        FleetCombat::start(&setup).unwrap_err().to_string()
    };
    type Spoiler = fn(&mut Setup);
    let cases: [(Spoiler, &str); 8] = [
        (|setup| setup.scenario.classes[0].size = 0, "`size` must be from 1"),
        (|setup| setup.scenario.sides[0].wings.clear(), "no ship on the table at the start"),
        (|setup| setup.scenario.sides[0].wings[0].ships.clear(), "it has no ship"),
        (|setup| setup.scenario.sides[0].wings[0].ships[0].class.push('s'), "no class \"Smalls\""),
        (|setup| setup.scenario.sides[0].wings[0].ships[0].wear.damage = 2, "would destroy"),
        (|setup| setup.scenario.sides[0].wings[0].commander = Some("Nemo".into()), "\"Nemo\""),
        (|setup| setup.scenario.sides[1].patterns = Some(vec!["Omega".into()]), "Evasive Omega"),
        (|setup| setup.tables.spread.rows.truncate(3), "rise to 100"),
    ];
    for (spoil, cause) in cases {
        assert!(complaint(spoil).contains(cause), "{}", complaint(spoil));
    }
}

#[test]
fn fleets_that_cannot_hurt_each_other_are_noticed_and_draw() {
    let mut setup = fleets(&[SMALL], &[SMALL]);
    assert!(victory::can_anyone_be_hurt(&Table::of(&setup).state));
    setup.scenario.classes[0].threshold = 500;
    let mut table = Table::of(&setup);
    assert!(!victory::can_anyone_be_hurt(&table.state));
    while table.state.standing.verdict.is_none() {
        table.round(&[]);
    }
    let verdict = table.state.standing.verdict.unwrap();
    assert_eq!((table.state.round, verdict.reason), (10, Reason::LevelInStalemate));
}
