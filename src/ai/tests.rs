use std::collections::BTreeSet;

use super::*;
use crate::{
    content::{Content, Document},
    game::{
        Controller, Explained, History, Input, Job, Ruleset, RulesetId, Side, SquadronId, Status,
        save::{Autosave, Journal, SaveText},
    },
    lab,
    rules::{
        battle_cry::{self, BattleCry},
        encounter_one::{self, EncounterOne},
        fleet_combat::{self, FleetCombat},
        with_ruleset,
    },
};
use Controller::{Admiral, Cadet, Human};

/// A built-in scenario, with those options turned on.
fn battle<R: Content>(id: &str, options: &[&str], players: [Controller; 2]) -> History<R> {
    let setup = R::read_setup(&Document::find(&format!("{}/{id}", R::ID.key())).unwrap()).unwrap();
    let changes: Vec<_> = options
        .iter()
        .map(|name| format!("scenario.options.{name}=true").parse().unwrap())
        .collect();
    let mut history = lab::opening::<R>(&setup, &changes).unwrap();
    (0..).zip(players).for_each(|(seat, player)| history.set_controller(Seat(seat), player));
    history
}

fn answer<R: Tactics>(history: &History<R>, player: Controller) -> Vec<R::Order> {
    let (mut history, Status::Awaiting(seat)) = (history.clone(), history.status()) else {
        panic!("it is over")
    };
    history.set_controller(seat, player);
    Question::of(&history).unwrap().answer()
}

fn follow<R: Tactics>(history: &mut History<R>, plan: Vec<R::Order>) {
    let Status::Awaiting(seat) = history.status() else { panic!("it is over") };
    plan.into_iter().for_each(|order| history.play(seat, order).unwrap());
}

fn cadets_play_until<R: Tactics + Explained>(history: &mut History<R>, round: u16, question: &str) {
    while R::round(history.state()) < round || R::question(history.state()) != Some(question) {
        let plan = answer(history, Cadet);
        follow(history, plan);
    }
}

#[test]
fn no_choice_depends_on_the_dice_to_come() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let mut history = battle::<R>("mirror", &[], [Human; 2]);
            let mut rethought = 0;
            while R::round(history.state()) < 3 {
                let mut other = history.clone();
                other.reseed(history.entries().len() as u64 + 1).unwrap();
                let [cadets, admirals] = [Cadet, Admiral].map(|player| answer(&history, player));
                assert_eq!([Cadet, Admiral].map(|player| answer(&other, player)), [cadets.clone(), admirals.clone()]);
                rethought += usize::from(cadets != admirals);
                follow(&mut history, cadets);
            }
            assert!(rethought > 0, "{ruleset:?}: the admiral never differed from the cadet");
        });
    }
}

/// How many different answers the admiral gives, as Miami, to the ways that Leviathon can align.
fn answers_to_shields(options: &[&str]) -> usize {
    use encounter_one::{geometry::Arc, orders::Order, shields};
    let answers = Arc::ALL.map(|arc| {
        let mut history = battle::<EncounterOne>("deep-raid", options, [Human; 2]);
        follow(&mut history, vec![Order::EndAlignment]);
        let leviathon = history.state().fleet(Side::Second).next().unwrap();
        let turned: Vec<_> = shields::all_to(history.state(), leviathon, arc).collect();
        follow(
            &mut history,
            (!turned.is_empty())
                .then_some(Order::Align(turned))
                .into_iter()
                .chain([Order::EndAlignment])
                .collect(),
        );
        if history.status() == Status::Awaiting(Seat(1)) {
            let coasting = EncounterOne::offers(history.state()).remove(0);
            follow(&mut history, vec![coasting]);
        }
        every_answer(&history)
    });
    BTreeSet::from(answers).len()
}

fn hint<R: Tactics>(history: &History<R>) -> Hint<R> {
    let Status::Awaiting(seat) = history.status() else { panic!("no decision is awaited") };
    Hint::job(R::view(history.state(), seat), seat).finish()
}

/// Whether a person's seat is awaited, but for squadrons that they have handed to the computer.
fn is_deputys_turn<R: Tactics>(history: &History<R>) -> bool {
    Question::of(history).is_some_and(|question| history.controller(question.seat) == Human)
}

/// The cadet's, the hint's reason and the admiral's.
fn every_answer<R: Tactics>(history: &History<R>) -> String {
    let reason = hint(history).reason;
    format!("{:?}", (answer(history, Cadet), reason, answer(history, Admiral)))
}

/// As [`answers_to_shields`], for the patterns that the other side may have sealed.
fn answers_to_patterns(options: &[&str], round: u16) -> usize {
    let mut start = battle::<FleetCombat>("mirror", options, [Human; 2]);
    cadets_play_until(&mut start, round, "Patterns");
    let answers = [0, 1, 15].map(|offer| {
        let mut history = start.clone();
        while history.status() == Status::Awaiting(Seat(0)) {
            let sealed = FleetCombat::offers(history.state()).remove(offer);
            follow(&mut history, vec![sealed]);
        }
        every_answer(&history)
    });
    BTreeSet::from(answers).len()
}

#[test]
fn no_choice_depends_on_a_secret_though_it_would_if_that_were_known() {
    let to_patterns =
        |options| (1..=3).map(|round| answers_to_patterns(options, round)).max().unwrap();
    assert_eq!([answers_to_shields(&["hidden_sheets"]), to_patterns(&[])], [1, 1]);
    let known = [answers_to_shields(&[]), to_patterns(&["open_table"])];
    assert!(known[0] > 1 && known[1] > 1, "{known:?}");
}

/// The admiral plays the first side by following its own hints.
fn hints_play_out<R: Content + Tactics>(id: &str, options: &[&str]) {
    let mut history = battle::<R>(id, options, [Human, Cadet]);
    while let (Ok(()), Status::Awaiting(seat)) = (play_on(&mut history), history.status()) {
        let (mut state, view) = (history.state().clone(), R::view(history.state(), seat));
        assert!(R::peek(&mut state, seat, |seen| *seen == *view) && state == *history.state());
        let hint = hint(&history);
        assert!(!hint.steps.is_empty(), "{:?}", hint.plan);
        follow(&mut history, hint.plan);
    }
    assert_eq!(history.status(), Status::Over);
}

#[test]
fn every_hint_is_put_in_words_and_can_be_followed() {
    hints_play_out::<BattleCry>("corsair-duel", &[]);
    hints_play_out::<BattleCry>(
        "first-contact",
        &["alternating_activation", "great_rescheme", "four_salvos"],
    );
    hints_play_out::<EncounterOne>("deep-raid", &["hidden_sheets", "ships_tactical_factor"]);
    hints_play_out::<FleetCombat>("task-force", &[]);
}

#[test]
fn a_cadet_withdraws_from_a_lost_fight() {
    let (mut ships, mut wings) = ([0; 2], 0);
    for seed in 0..20 {
        fn played<R: Content + Tactics>(id: &str, seed: u64) -> History<R> {
            let mut history = battle::<R>(id, &[], [Cadet; 2]);
            history.reseed(seed).unwrap();
            play_on(&mut history).unwrap();
            history
        }
        ships[0] += played::<BattleCry>("first-contact", seed)
            .events()
            .filter(|event| matches!(event, battle_cry::events::Event::Withdrew { .. }))
            .count();
        ships[1] += played::<EncounterOne>("mirror", seed)
            .events()
            .filter(|event| matches!(event, encounter_one::events::Event::Withdrew { .. }))
            .count();
        wings += played::<FleetCombat>("task-force", seed)
            .events()
            .filter(|event| matches!(event, fleet_combat::events::Event::Withdrew { .. }))
            .count();
    }
    assert!(ships[0] > 0 && ships[1] > 0 && wings > 0, "{ships:?}, {wings}");
}

#[test]
fn the_computer_takes_a_draw_only_when_it_is_losing() {
    let mut history = battle::<BattleCry>("mirror", &[], [Human; 2]);
    let reply = |history: &History<BattleCry>| {
        let mut offered = history.clone();
        offered.play(Seat(0), Parley::OfferDraw.into()).unwrap();
        answer(&offered, Cadet)
    };
    assert_eq!(reply(&history), [Parley::DeclineDraw.into()]);
    for ship in [7, 8] {
        history
            .give(Seat(0), Input::Edit(battle_cry::edit::Edit::Remove(crate::game::ShipId(ship))))
            .unwrap();
    }
    assert_eq!(reply(&history), [Parley::AcceptDraw.into()]);
}

#[test]
fn a_deputy_orders_its_own_squadron_and_no_other_and_is_saved() {
    use encounter_one::orders::Order;
    let folder = tempfile::tempdir().unwrap();
    let mut journal = Journal::new(Autosave::new(folder.path(), "auto"));
    let mut history = battle::<EncounterOne>("mirror", &[], [Human, Cadet]);
    journal.sync(&history).unwrap();
    history.terms_mut().set_deputy(SquadronId(1), Cadet);
    while play_on(&mut history).is_ok() && history.state().round < 4 {
        assert!(!is_deputys_turn(&history));
        let plan = answer(&history, Cadet);
        follow(&mut history, plan);
    }
    let (state, own) =
        (history.state(), history.entries().iter().filter(|entry| entry.seat == Seat(0)));
    let ordered = own.filter_map(|entry| match &entry.input {
        Input::Order(Order::Move(moves)) => {
            Some((state.spec(moves[0].0).squadron.0, entry.automatic))
        }
        Input::Order(Order::Attack(squadron, _)) => Some((squadron.0, entry.automatic)),
        _ => None,
    });
    assert_eq!(ordered.collect::<BTreeSet<_>>(), [(0, false), (1, true)].into());

    journal.sync(&history).unwrap();
    let text = std::fs::read_to_string(journal.autosave().place()).unwrap();
    let loaded = SaveText::new(&text).unwrap().load::<EncounterOne>().unwrap().history;
    assert!(loaded.terms() == history.terms() && loaded.entries() == history.entries());
}

#[test]
fn with_every_squadron_handed_over_a_person_is_asked_nothing() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let mut history = battle::<R>("mirror", &[], [Human, Cadet]);
            (0..3).for_each(|squadron| history.terms_mut().set_deputy(SquadronId(squadron), Cadet));
            assert!(is_deputys_turn(&history));
            play_on(&mut history).unwrap();
            assert_eq!(history.status(), Status::Over);
            assert!(history.undo().is_err(), "no order was a person's");
        });
    }
}
