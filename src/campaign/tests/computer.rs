//! The cadet on the map.

use super::*;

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
    for kind in ["Recon", "Patrol", "LayMines", "Merge", "Repair", "Assault", "Confront"] {
        assert!(orders.contains(&format!("Order({kind}")), "it never gave {kind}");
    }
}

#[test]
fn between_cadets_recon_leads_to_attacks_and_patrols_intercept() {
    for id in content::CAMPAIGNS {
        let (setup, mut scouted, mut intercepted) = (in_fleet_combat(id), 0, 0);
        for seed in 0..40 {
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
                (scouted + u8::from(by_recon), intercepted + u8::from(by_patrol));
        }
        assert!(scouted >= 3 && intercepted >= 3, "{id}: {scouted} and {intercepted} of 40");
    }
}
