use super::*;
use crate::{
    ai::Question,
    campaign::{StarCruiser, events::Event, with_game},
    content::{self, Document, Playable},
    game::{Controller, History, Input, Job, RandomSeed, Ruleset, Seat, Side, Status},
    rules::{
        battle_cry::{BattleCry, orders::Order},
        fleet_combat::{self, FleetCombat},
    },
};

fn battle<R: Playable>(scenario: &str, seed: u64) -> History<R> {
    content::new_battle(&Document::find(scenario).unwrap(), seed, &[Controller::Cadet; 2]).unwrap()
}

fn review<R: Tactics>(history: &History<R>) -> Review<R> {
    let mut job = Reviewing::new(history.clone());
    job.effort /= 16;
    let progress = job.progress.clone();
    let review = job.finish().unwrap();
    assert_eq!(progress.share(), 1.0);
    review
}

/// Cadets play, unless `instead` gives another order. Typed dice get the face that `face` picks.
fn play<R: Tactics>(
    history: &mut History<R>,
    mut instead: impl FnMut(&R::State, Seat) -> Option<R::Order>,
    face: impl Fn(Seat) -> u8,
) {
    while let Status::Awaiting(seat) = history.status() {
        if let Some(wanted) = history.wanted() {
            history.give(seat, Input::Faces(vec![face(seat); wanted.count.into()])).unwrap();
            continue;
        }
        let cadets = || {
            Question::<R>::for_cadet(history.state(), RandomSeed { seed: 0, inputs: 0 })
                .unwrap()
                .answer()
        };
        for order in instead(history.state(), seat).map_or_else(cadets, |order| vec![order]) {
            history.play(seat, order).unwrap();
        }
    }
}

#[test]
fn rigged_dice_are_blamed_on_the_dice() {
    for (lucky, sign) in [(Seat(0), 1.0), (Seat(1), -1.0)] {
        let mut history = battle::<BattleCry>("battle-cry/mirror", 1);
        (0..2).for_each(|seat| history.give(Seat(seat), Input::RealDice(true)).unwrap());
        play(&mut history, |_, _| None, |seat| if seat == lucky { 10 } else { 1 });
        let review = review(&history);
        assert!((0.35..0.65).contains(&review.chances[0]), "{:?}", review.chances);
        assert!(review.luck * sign > 0.35 && review.mistakes == [0.0; 2], "{}", review.luck);
        assert!(review.turning_points.iter().all(|point| point.cause == Cause::Dice));
        let reason = review.summary(history.state(), Side::First).reason.unwrap();
        assert!(reason.contains("it had the better luck"), "{reason}");
        let blamed = &review.turning_points[0].description;
        let [winner, loser] =
            [lucky.index(), 1 - lucky.index()].map(|side| ["Blue", "Amber"][side]);
        assert!(
            [format!("{winner} rolled well"), format!("{loser} rolled badly")]
                .iter()
                .any(|words| blamed.starts_with(words))
                || blamed.contains("initiative"),
            "{blamed}"
        );
        assert!(review.damage[lucky.index()] > 0.0 && review.damage[1 - lucky.index()] == 0.0);
    }
}

#[test]
fn a_planted_blunder_is_found() {
    // In an even fight, every wing of the second side holds its fire for the first round.
    let mut history = battle::<FleetCombat>("fleet-combat/mirror", 2);
    let blunder = |state: &fleet_combat::state::State, seat| {
        use fleet_combat::orders::Order::{Ready, Withdraw};
        let wing = state.commanded_by(seat).find(|&wing| !state.wing(wing).withdrawing);
        let now =
            (seat, state.round) == (Seat(1), 1) && FleetCombat::check(state, seat, &Ready).is_ok();
        now.then(|| wing.map_or(Ready, |wing| Withdraw { wing, withdrawing: true }))
    };
    play(&mut history, blunder, |_| 1);
    let review = review(&history);
    let found = review.turning_points.iter().find(|point| point.cause == Cause::Order).unwrap();
    assert!((found.round, found.side) == (1, 1) && found.after > found.before + 0.15);
    assert!(found.order[0].starts_with("Withdraw") && found.admiral == ["Begin the round."]);
    assert!(found.description.contains("cadet would have done better: Begin the round."));
    assert!(review.mistakes[0] == 0.0 && review.mistakes[1] > 0.15, "{:?}", review.mistakes);
}

#[test]
fn a_side_that_never_fires_loses_by_its_orders() {
    let mut history = battle::<BattleCry>("battle-cry/mirror", 3);
    let passive = |state: &_, seat| {
        (seat == Seat(0))
            .then(|| BattleCry::offers(state).remove(0))
            .filter(|order| *order != Order::EndDeployment)
    };
    play(&mut history, passive, |_| 1);
    let review = review(&history);
    assert!(review.mistakes[0] > 0.25 && review.mistakes[1] == 0.0, "{:?}", review.mistakes);
    let reason = review.summary(history.state(), Side::First).reason.unwrap();
    assert!(reason.contains("it gave the better orders"), "{reason}");
}

#[test]
fn every_swing_is_the_dices_or_the_orders_in_every_rule_system() {
    for scenario in
        ["battle-cry/corsair-duel", "encounter-one/deep-raid", "fleet-combat/task-force"]
    {
        with_game!(Document::find(scenario).unwrap().game().unwrap(), R => {
            let mut history = battle::<R>(scenario, 4);
            history.set_controller(Seat(0), Controller::Random);
            crate::ai::play_on(&mut history).unwrap();
            let (review, winner) = (review(&history), R::standing(history.state()).verdict.unwrap().winner);
            let (start, end) = (review.chances[0], *review.chances.last().unwrap());
            assert_eq!(end, winner.map_or(0.5, |side| [1.0, 0.0][side.index()]));
            assert!((start + review.luck + review.orders - end).abs() < 1e-9, "{scenario}");
            assert!((1..=3).contains(&review.turning_points.len()), "{scenario}");
            assert!(review.text(history.state()).contains("computer player, would have"), "{scenario}");
        });
    }
}

#[test]
fn a_war_that_has_not_begun_has_one_chance_and_no_turning_point() {
    let review = review(&battle::<StarCruiser>("star-cruiser/centauri-crisis", 0));
    assert!(review.chances.len() == 1 && review.turning_points.is_empty());
    assert!((0.2..0.8).contains(&review.chances[0]), "{:?}", review.chances);
}

#[test]
fn a_war_is_told_by_its_weeks_and_a_turning_week_by_its_battles_and_captures() {
    let mut history = battle::<StarCruiser>("star-cruiser/centauri-crisis", 1);
    crate::ai::play_on(&mut history).unwrap();
    let (review, state) = (review(&history), history.state());
    let weeks = Vec::from_iter(1..=StarCruiser::round(state));
    assert_eq!(review.rounds_of_chances[..review.chances.len() - 1], weeks);
    for point in &review.turning_points {
        assert_eq!([point.before, point.after], review.chances[point.place..][..2]);
        assert_eq!(point.round, weeks[point.place]);
    }
    let news = String::from_iter(review.weeks.iter().map(|week| week.news.as_str()));
    let captures = history.events().filter(|event| matches!(event, Event::PlanetTaken { .. }));
    assert_eq!(news.matches(" took ").count(), captures.count());
    assert_eq!(review.weeks.len(), weeks.len());
    assert_eq!(review.weeks[weeks.len() - 1].planets, Side::BOTH.map(|side| state.score(side)));
    assert!(!review.text(state).contains("Mistakes") && !review.turning_points.is_empty());
    for point in &review.turning_points {
        let gainer = state.roster.lineup.team(Side::BOTH[usize::from(point.after < point.before)]);
        let reason = point.description.strip_prefix(&format!("What went well for {gainer}: "));
        assert!(reason.is_some_and(|reason| !reason.is_empty()), "{}", point.description);
    }
}
