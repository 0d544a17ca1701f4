//! Fair fights: the built-in scenarios, making one fair, and skirmishes.

use super::*;
use crate::{
    content::{STORIES, hulls::Faction},
    game::{ClassParts, Job, ShipParts, job_of},
    lab::{Effort, Forecast},
    workshop::{
        balance::{FAIR, balance},
        skirmish::Difficulty,
    },
};

fn share<R: Tactics>(setup: &R::Setup, players: [Controller; 2], battles: u64) -> f64 {
    let mut forecast = Forecast::<R>::between(setup.clone(), players).unwrap();
    let effort = Effort { battles, events: u64::MAX };
    job_of(async move { forecast.play(effort).await }).finish().unwrap().share
}

#[test]
fn each_story_is_fair_and_punishes_a_cadet_who_ignores_its_terrain() {
    use Controller::{Cadet, Careless};
    for id in STORIES {
        let document = Document::find(id).unwrap();
        with_ruleset!(document.ruleset().unwrap(), R => {
            let setup = R::read_setup(&document).unwrap();
            let even = share::<R>(&setup, [Cadet; 2], 600);
            assert!(FAIR.contains(&even), "{id}: {even}");
            let state = R::start(&setup).unwrap();
            if !(R::lineup(&state).terrain.is_empty() && R::lineup(&state).places().is_empty()) {
                let careless = share::<R>(&setup, [Careless, Cadet], 200).midpoint(1.0 - share::<R>(&setup, [Cadet, Careless], 200));
                assert!(careless < 0.35, "{id}: {careless}");
            }
        });
    }
}

#[test]
fn a_side_that_is_two_ships_short_is_given_a_fair_fight() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let mut setup = mirrored::<R>(6, 3).unwrap();
            setup.scenario.sides[1].groups_mut().iter_mut().for_each(|group| drop(group.ships_mut().pop()));
            let balanced = job_of(balance::<R>(setup, FAIR)).finish().unwrap();
            assert!(balanced.before.share > 0.7, "{ruleset:?}");
            assert!((1..=3).contains(&balanced.changes.len()), "{:?}", balanced.changes);
            // As its file has it.
            let text = files::scenario_text::<R>(&balanced.setup);
            let written = R::read_setup(&Document::new("fair.ron", &text)).unwrap();
            assert!(FAIR.contains(&share::<R>(&written, [Controller::Cadet; 2], 1000)), "{ruleset:?}");
            let again = job_of(balance::<R>(written.clone(), FAIR)).finish().unwrap();
            assert!(again.changes.is_empty() && again.setup == written, "{ruleset:?}");
        });
    }
}

#[test]
fn a_fight_that_nothing_can_make_fair_is_refused_with_the_reason() {
    let mut setup = mirrored::<BattleCry>(2, 1).unwrap();
    setup.scenario.round_limit = 1;
    setup.scenario.setting.columns = 200;
    setup.scenario.sides.iter_mut().for_each(BattleCry::clear_places);
    BattleCry::deploy(&mut setup.scenario);
    setup.scenario.objective = Some(crate::game::Objective::Survive { side: Side::First });
    let refusal = job_of(balance::<BattleCry>(setup, FAIR)).finish().err().unwrap().to_string();
    assert!(refusal.contains("cannot be made fair") && refusal.contains("100%"), "{refusal}");
}

#[test]
fn a_skirmish_of_any_size_has_two_factions_with_terrain_and_an_objective() {
    for (ruleset, ships) in
        RulesetId::ALL.into_iter().flat_map(|id| [2, 3, 7, 8, 24].map(|ships| (id, ships)))
    {
        with_ruleset!(ruleset, R => {
            let setup = skirmish::drawn::<R>(ships, 0, &mut Xoshiro256PlusPlus::seed_from_u64(ships as u64)).unwrap();
            let scenario = &setup.scenario;
            let factions = |side: usize| {
                let classes = scenario.sides[side].ships().map(|ship| scenario.class(ship.class()).unwrap());
                classes.map(|class| Faction::of(class.silhouette())).collect::<Vec<_>>()
            };
            assert!(factions(0).iter().all(|own| !factions(1).contains(own)), "{ruleset:?} {ships}");
            assert!(!scenario.terrain.is_empty() && scenario.objective.is_some());
            played::<R>(&setup, Controller::Cadet, 1);
        });
    }
}

#[test]
fn a_skirmish_is_as_hard_as_was_asked_and_the_same_for_a_seed() {
    for (ruleset, difficulty) in
        RulesetId::ALL.into_iter().zip([Difficulty::Easier, Difficulty::Fair, Difficulty::Harder])
    {
        with_ruleset!(ruleset, R => {
            let [setup, again] = [7; 2].map(|seed| job_of(skirmish::skirmish::<R>(4, difficulty, seed)).finish().unwrap());
            assert!(setup == again, "{ruleset:?}");
            let share = share::<R>(&setup, [Controller::Cadet; 2], 1000);
            assert!(difficulty.share().contains(&share), "{ruleset:?}: {share}");
        });
    }
}

#[test]
fn making_an_ambush_fair_neither_touches_nor_names_a_hidden_ship() {
    use crate::{rules::battle_cry::BattleCry, workshop::handicaps};
    let file = Document::new("ambush.ron", include_str!("../../../tests/cases/ambush.ron"));
    let setup = BattleCry::read_setup(&file).unwrap();
    let hidden = |scenario: &crate::game::Scenario<BattleCry>| {
        Vec::from_iter(scenario.groups().filter(|group| group.hidden).cloned())
    };
    let mut imposed = 0;
    for handicap in Side::BOTH.map(|side| handicaps::of_ships::<BattleCry>(&setup, side)).concat() {
        let mut scenario = setup.scenario.clone();
        let Some(done) = handicap.impose(&mut scenario) else { continue };
        let words = handicaps::in_words(&[done], &scenario).concat();
        assert!(!words.contains("Dragoon") && !words.contains("Kite"), "{words}");
        assert_eq!(hidden(&scenario), hidden(&setup.scenario));
        imposed += 1;
    }
    assert!(imposed >= 4, "{imposed}");
}
