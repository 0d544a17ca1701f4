//! Landings, and the fighting on the ground.

use super::*;

const LAND: Order = Order::Assault { force: FLEET, planet: 2 };

/// The first side's fleet is at Tirane, and the enemy's far away.
fn over_tirane(change: impl FnOnce(&mut Scenario)) -> War {
    War::of(&crisis(|scenario| {
        placed(&[(0, 0, "Tirane"), (1, 0, "Verity")])(scenario);
        change(scenario);
    }))
}

fn on_the_ground(war: &War) -> u32 {
    war.0.front(Side::First, 2).troops
}

#[test]
fn an_assault_goes_on_until_one_total_is_twice_the_other() {
    let mut war = over_tirane(|_| {});
    war.give(LAND, &[]);
    assert_eq!((war.troops(), on_the_ground(&war)), (0, 1500));
    assert!(war.view(Side::Second).force(FLEET).is_some(), "landing gives it away");
    war.end_week(&[4, 4]);
    assert_eq!(assault::landing(&war.0, Side::First, 2, 0).tie, Some(0));
    war.give(Order::EndTurn, &[]);
    war.give(Order::EndTurn, &[3, 1]);
    assert_eq!((war.troops(), on_the_ground(&war), war.0.world.planets[2].troops), (1000, 0, 500));
    assert_eq!(war.0.standing.verdict.unwrap().winner, Some(Side::First));
    assert_eq!(war.0.world.mines[1], [false; 2], "the loser leaves no mines for nothing");
}

#[test]
fn the_news_of_a_tie_says_who_held_the_orbit_and_so_gains_by_it() {
    for (at, dice, ending) in [
        (EARTH, [4, 4], "gives the attacker a bonus next week."),
        (TIRANE, [7, 4], "gives the defender a bonus next week. A warship of Centauri League"),
    ] {
        let mut war = over_tirane(|_| {});
        war.give(LAND, &[]);
        war.0.alter(ENEMY, |force| force.at = at);
        war.find(ENEMY);
        let events = war.end_week(&dice);
        assert!(war.told(Side::First, &events).contains(ending), "{events:?}");
    }
}

#[test]
fn landed_troops_fight_on_when_their_ships_leave_or_are_all_lost() {
    let mut left = over_tirane(|_| {});
    left.give(LAND, &[]);
    let mut lost = left.clone();
    left.give(Order::Move { force: FLEET, to: EARTH }, &[]);
    lost.0.world.forces[..2].fill(None);
    for mut war in [left, lost] {
        war.end_week(&[5, 4]);
        assert_eq!((on_the_ground(&war), war.0.standing.verdict), (1500, None));
        war.give(Order::EndTurn, &[]);
        war.give(Order::EndTurn, &[10, 1]);
        let holding = war.0.world.planets[2];
        assert_eq!((holding.owner, holding.troops), (Some(Side::First), 1500));
    }
}

#[test]
fn only_an_armed_warship_that_has_been_found_denies_the_orbit() {
    for (kind, found, secured) in [
        ("Scout", true, false),
        ("Scout", false, true),
        ("Tender", true, true),
        ("Yacht", true, true),
    ] {
        let mut war = over_tirane(|scenario| {
            let read = |text| crate::game::ron_text::typed_ron().from_str(text).unwrap();
            scenario.types.push(read("(name: \"Yacht\", role: Escort, speed: 5.0, signature: 1)"));
            let classes = "(classes: [(name: \"Yacht\", hp: 5, speed: 3), (name: \"Transport\", hp: 10, speed: 3, weapons: [(kind: Laser, dice: 1)])])";
            scenario.battle_cry = crate::game::ron_text::typed_ron().from_str(classes).unwrap();
            let picket = &mut scenario.sides[1].forces[1];
            (picket.at, picket.ships[0].1) = ("Tirane".to_owned(), kind.to_owned());
        });
        war.0.alter(OUTRIDERS, |force| force.identified = found);
        war.give(LAND, &[]);
        for state in [&war.0, &war.view(Side::First), &war.view(Side::Second)] {
            assert_eq!(assault::landing(state, Side::First, 2, 0).orbit_secured, secured, "{kind}");
        }
    }
}

#[test]
fn a_side_that_is_beaten_outright_may_not_land_there_again_for_a_season() {
    let mut war = over_tirane(|scenario| scenario.options.season = 2);
    war.give(Order::Split { force: FLEET, ships: vec![ShipId(4)] }, &[]);
    war.give(LAND, &[]);
    war.end_week(&[1, 5]);
    assert_eq!((war.troops(), on_the_ground(&war)), (0, 0));
    let again = Order::Assault { force: SquadronId(4), planet: 2 };
    for _ in 0..2 {
        assert_eq!(war.refusal(again.clone()), Refusal::Barred(4));
        war.end_week(&[]);
    }
    war.give(again, &[]);
}

#[test]
fn the_land_table_costs_troops_and_a_general_for_a_season() {
    let mut war = over_tirane(|scenario| scenario.options.land_table = true);
    war.give(LAND, &[]);
    let mut abandoned = war.clone();
    // At 3:2, an 8 with 2 for the base is a questionable win for the defender.
    war.end_week(&[8, 1, 5]);
    assert_eq!((war.troops(), war.0.world.planets[2].troops), (1320, 910));
    let modifier = |war: &War| {
        let landing = assault::landing(&war.0, Side::First, 2, war.troops());
        assault::land_battle(&war.0, Side::First, 2, &landing).modifier(&war.0.roster.setup.quick)
    };
    assert_eq!((modifier(&war), war.refusal(LAND)), (5, Refusal::Barred(3)));
    war.end_week(&[]);
    assert_eq!(modifier(&war), 2);

    abandoned.give(Order::Move { force: FLEET, to: EARTH }, &[]);
    let events = abandoned.end_week(&[8, 1, 5]);
    assert!(abandoned.told(Side::First, &events).contains("1320 troops surrender"));
}
