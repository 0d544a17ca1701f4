//! Objectives and reinforcements, in every rule system.

use super::*;
use crate::{
    game::{
        Edge, Entrance, Fate, Mission, Objective, Progress, Reason, Role, ShipId, Trigger, Verdict,
        conformance,
    },
    workshop::fleets,
};

#[test]
fn each_objective_gives_its_verdicts() {
    use {Progress::*, Reason::*, Side::*};
    let all = [(First, "A"), (First, "B"), (Second, "C"), (Second, "D")];
    let mission = |objective| {
        Mission::new(&objective, all.iter().zip(0..).map(|(ship, id)| (ShipId(id), ship.0, ship.1)))
    };
    let named = |names: &str| names.chars().map(String::from).collect::<Vec<_>>();
    let destroy = |names, needed| Objective::Destroy { ships: named(names), needed };
    let protect = |names, needed| Objective::Protect { ships: named(names), needed };
    let escape = |names, needed| Objective::Escape { ships: named(names), needed, edge: Edge::Top };
    let cases = [
        (destroy("AB", 2), [Lost, Left, Lost, Left], None, Some((First, ObjectiveDenied))),
        (
            destroy("AB", 2),
            [Lost, Lost, Left, Left],
            Some((Second, ObjectiveMet)),
            Some((First, ObjectiveDenied)),
        ),
        (protect("AB", 1), [Lost, Left, Left, Left], None, Some((First, ObjectiveMet))),
        (
            protect("AB", 2),
            [Lost, Left, Left, Left],
            Some((Second, ObjectiveDenied)),
            Some((First, ObjectiveMet)),
        ),
        (protect("AC", 1), [Left, Lost, Lost, Left], Some((First, ObjectiveDenied)), None),
        (protect("AC", 1), [Lost, Left, Lost, Left], None, None),
        (escape("CD", 2), [Left, Left, Escaped, Left], None, Some((First, ObjectiveDenied))),
        (
            escape("CD", 2),
            [Left, Left, Escaped, Lost],
            Some((First, ObjectiveDenied)),
            Some((First, ObjectiveDenied)),
        ),
        (
            escape("CD", 1),
            [Left, Left, Escaped, Lost],
            Some((Second, ObjectiveMet)),
            Some((First, ObjectiveDenied)),
        ),
        (
            Objective::Survive { side: Second },
            [Left, Left, Lost, Left],
            None,
            Some((Second, ObjectiveMet)),
        ),
    ];
    let verdict = |(side, reason)| Verdict { winner: Some(side), reason };
    for (objective, lots, now, at_limit) in cases {
        let mission = mission(objective.clone()).unwrap();
        assert_eq!(
            mission.decided(|ship| lots[ship.index()]),
            now.map(verdict),
            "{objective:?} {lots:?}"
        );
        assert_eq!(mission.at_round_limit(), at_limit.map(verdict), "{objective:?}");
    }
    for wrong in
        [destroy("AC", 1), destroy("A", 2), protect("AA", 1), escape("Z", 1), escape("", 0)]
    {
        assert!(mission(wrong).is_err());
    }
}

/// Four ships a side in two groups, the first ship of which is Altair.
fn battle<R: ShipRules>(objective: Option<Objective>, seed: u64) -> R::Setup {
    let mut setup = mirrored::<R>(4, seed).unwrap();
    R::scenario_mut(&mut setup).objective = objective;
    setup
}

#[test]
fn cadets_pursue_each_objective_and_battles_with_one_conform() {
    let (ships, needed) = (vec!["Altair".to_owned()], 1);
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let met = |objective: Objective, side, round_limit| {
                let drawn = |seed| {
                    let mut setup = battle::<R>(Some(objective.clone()), seed);
                    setup.scenario.round_limit = round_limit;
                    setup
                };
                conformance::check::<R>(&drawn(5), 0);
                let won = Some(Verdict { winner: Some(side), reason: Reason::ObjectiveMet });
                (0..8).any(|seed| R::standing(played::<R>(&drawn(seed), Controller::Cadet, seed).state()).verdict == won)
            };
            assert!(met(Objective::Destroy { ships: ships.clone(), needed }, Side::Second, 15), "{ruleset:?}");
            assert!(met(Objective::Protect { ships: ships.clone(), needed }, Side::First, 1), "{ruleset:?}");
            assert!(met(Objective::Escape { ships: ships.clone(), needed, edge: Edge::Top }, Side::First, 15), "{ruleset:?}");
            assert!(met(Objective::Survive { side: Side::Second }, Side::Second, 1), "{ruleset:?}");
        });
    }
}

#[test]
fn reinforcements_arrive_in_their_round_and_their_side_is_not_beaten_before() {
    fn reinforced<R: ShipRules + Tactics>() {
        let mut setup = battle::<R>(None, 5);
        // The first side is one weak ship, and then a host under another player.
        let scenario = R::scenario_mut(&mut setup);
        (0..3).for_each(|_| {
            fleets::add_ship(scenario, Side::First, 0, &Design::<R>::of(R::new_class()))
        });
        let groups = scenario.sides[0].groups_mut();
        groups[1].ships_mut().truncate(1);
        let in_round = |round: Option<u16>| Entrance {
            when: round.map(Trigger::Round),
            ..Entrance::default()
        };
        groups[0].set_entrance(in_round(Some(14)));
        *groups[0].player_mut() = "Relief".to_owned();
        conformance::check::<R>(&setup, 1);
        for player in [Controller::Cadet, Controller::Random] {
            let finished = played::<R>(&setup, player, 2);
            let log = finished.log_text(Role::Referee);
            let (before, after) =
                log.split_once(" 1 arrives.").expect("the battle ended without them");
            assert!(
                before.contains("Round 13")
                    && !before.contains("Round 15")
                    && !after.contains("arrives.")
            );
            assert!(!before.contains("Altair"), "{before}");
            let fates = R::outcome(finished.state()).unwrap().ships;
            assert!(fates.iter().all(|ship| ship.fate != Fate::Expected));
        }
        let refusal = |arrives: [Option<u16>; 2]| {
            let mut setup = setup.clone();
            let groups = R::scenario_mut(&mut setup).sides[0].groups_mut();
            groups
                .iter_mut()
                .zip(arrives)
                .for_each(|(group, round)| group.set_entrance(in_round(round)));
            R::start(&setup).unwrap_err().to_string()
        };
        assert!(refusal([Some(2), Some(2)]).contains("no ship on the table at the start"));
        assert!(refusal([Some(99), None]).contains("from round 2 to the round limit"));
    }
    RulesetId::ALL.into_iter().for_each(|ruleset| with_ruleset!(ruleset, R => reinforced::<R>()));
}
