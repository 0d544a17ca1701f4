//! The computer on the map.

use super::*;
use crate::game::{Assignment, Job, Tactics};

fn in_fleet_combat(id: &str) -> Setup {
    campaign(id, |scenario| scenario.tabletop = RulesetId::FleetCombat)
}

fn score(war: &History<StarCruiser>, side: Side) -> f64 {
    war.state().standing.verdict.unwrap().winner.map_or(0.5, |winner| f64::from(winner == side))
}

#[test]
fn it_scouts_concentrates_patrols_repairs_invades_and_beats_random() {
    let (mut total, mut orders) = (0.0, BTreeSet::new());
    for (seed, side) in (0..20).zip(Side::BOTH.into_iter().cycle()) {
        let players =
            Side::BOTH.map(|of| if of == side { Controller::Cadet } else { Controller::Random });
        let war =
            played(&in_fleet_combat(content::CAMPAIGNS[usize::from(seed >= 16)]), players, seed);
        total += score(&war, side);
        let own = war.entries().iter().filter(|entry| entry.seat == seat(side));
        orders.extend(
            own.map(|entry| format!("{:?}", entry.input).split(' ').next().unwrap().to_owned()),
        );
    }
    assert!(total >= 16.0, "{total} of 20");
    for kind in
        ["Recon", "Patrol", "LayMines", "Merge", "Repair", "Assault", "Confront", "Build", "Split"]
    {
        assert!(orders.contains(&format!("Order({kind}")), "it never gave {kind}");
    }
}

#[test]
fn between_cadets_recon_leads_to_attacks_and_patrols_intercept() {
    for id in content::CAMPAIGNS {
        let (setup, mut scouted, mut intercepted) = (in_fleet_combat(id), 0, 0);
        for seed in 0..600 {
            let (war, mut found) = (played(&setup, [Controller::Cadet; 2], seed), Vec::new());
            let (mut by_recon, mut by_patrol, mut stage) = (false, false, Stage::Opening);
            for event in war.events() {
                match event {
                    Event::WeekBegan(_) => found.clear(),
                    Event::Scouted { found: Some(ships), .. } => found.extend(ships),
                    Event::BattleEnded { fought, .. } => {
                        by_recon |= fought.iter().flatten().any(|ship| found.contains(&ship))
                    }
                    Event::StageBegan(next) => stage = *next,
                    // It attacks, or denies the orbit to a landing that is about to be rolled.
                    Event::Confronted { .. } | Event::Showed { .. } => {
                        by_patrol |= matches!(stage, Stage::Intercepting(..))
                    }
                    _ => {}
                }
            }
            (scouted, intercepted) =
                (scouted + u32::from(by_recon), intercepted + u32::from(by_patrol));
        }
        assert!(scouted >= 15 && intercepted >= 3, "{id}: {scouted} and {intercepted} of 600");
    }
}

#[test]
fn wars_between_cadets_are_fair_and_about_planets_and_no_transport_attacks() {
    for (id, wars) in content::CAMPAIGNS.iter().zip([300, 200]) {
        let survey = survey::Survey::of(id, "battle-cry", ["cadet"; 2], 0..wars).unwrap();
        assert!(
            survey.share(survey.objective_taken) >= 0.25
                && survey.share(survey.ended_quietly) < 0.2
                && (0.4..=0.6).contains(&survey.score(0))
                && survey.with_transports[0] == 0
                && survey.with_transports[1] < survey.battles / 3,
            "{id}: {survey}"
        );
    }
}

#[test]
fn every_plan_can_be_followed_and_every_guess_is_a_war_that_could_be() {
    let mut alternatives = BTreeSet::new();
    for seed in 0..8 {
        let setup = match seed % 2 {
            0 => in_fleet_combat(content::CAMPAIGNS[0]),
            _ => skirmish(RulesetId::FleetCombat, seed),
        };
        let (mut war, mut rng) = (
            conformance::battle::<StarCruiser>(&setup, seed),
            Xoshiro256PlusPlus::seed_from_u64(seed),
        );
        while let Status::Awaiting(by) = war.status() {
            let view = StarCruiser::view(war.state(), by);
            if view.battle.is_none() {
                let mut guessed = (*view).clone();
                StarCruiser::guess(&mut guessed, &mut rng);
                StarCruiser::vet_state(&guessed).unwrap();
            }
            let plans = StarCruiser::plans(&view, Assignment::whole(by), &mut ());
            let kind = |plan: &Vec<Order>| {
                format!("{:?}", plan[0]).split([' ', '(']).next().unwrap().to_owned()
            };
            alternatives.extend(plans[1..].iter().map(kind));
            for order in plans.choose(&mut rng).unwrap() {
                war.play(by, order.clone())
                    .unwrap_or_else(|refusal| panic!("{order:?}: {refusal}"));
            }
        }
    }
    for kind in ["Move", "Confront", "Build", "Prefer"] {
        assert!(alternatives.contains(kind), "{kind} in {alternatives:?}");
    }
}

#[test]
fn a_hint_on_the_map_gives_a_reason() {
    let mut war = War::of(&campaign(content::CAMPAIGNS[0], |_| {}));
    war.give(Order::Move { force: SCOUT, to: RIME }, &[]);
    war.give(Order::Split { force: FLEET, ships: (4..8).map(ShipId).collect() }, &[]);
    let hint = ai::Hint::job(StarCruiser::view(&war.0, Seat(0)), Seat(0)).finish();
    assert!(hint.steps[0].contains(", where it can land 1500 troops against"), "{:?}", hint.steps);
    assert!(hint.reason.starts_with("It weighed"), "{}", hint.reason);
}
