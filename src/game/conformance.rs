//! What must hold for every rule system. Each runs [`check`] on its own scenarios.

use std::{fmt::Debug, fs, mem::discriminant};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Controller, Dice, Entry, Explained, History, Input, Luck, Modifier, Parley, Reason, Recorder,
    Role, Ruleset, Seat, SetupError, Side, Status, Tactics, Terms, View,
    save::{Autosave, Journal, SaveText, forgery, save_as},
};

const MOST_ORDERS: usize = 20_000;

/// A friendly battle between people.
pub fn battle<R: Ruleset>(setup: &R::Setup, seed: u64) -> History<R> {
    let seats = R::lineup(&R::start(setup).unwrap()).seats().len();
    let terms = Terms::new(seed, true, vec![Controller::Human; seats]);
    History::new(setup.clone(), terms).unwrap()
}

/// Picks a kind of order and then one of that kind, so that rare kinds get played too.
pub fn any_order<R: Ruleset>(offers: &[R::Order], rng: &mut Xoshiro256PlusPlus) -> R::Order {
    let mut kinds = Vec::new();
    for kind in offers.iter().map(discriminant) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    // The first offer is the one that passes. Taking it less often makes for a real fight.
    let passing = usize::from(kinds.len() > 1 && rng.random_bool(0.7));
    let kind = *kinds[passing..].choose(rng).expect("a decision with no offer");
    let of_kind: Vec<_> = offers.iter().filter(|order| discriminant(*order) == kind).collect();
    (*of_kind.choose(rng).unwrap()).clone()
}

/// Plays one random battle, checks it throughout, and returns it.
pub fn check<R: Ruleset>(setup: &R::Setup, seed: u64) -> History<R> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut history = battle::<R>(setup, seed);
    let mut states = vec![history.state().clone()];
    while let Status::Awaiting(seat) = history.status() {
        assert!(states.len() < MOST_ORDERS, "seed {seed}: the battle does not end");
        let offers = R::offers(&R::view(history.state(), seat));
        if states.len() % 16 == 1 {
            offers.iter().for_each(|order| offer_is_accepted::<R>(history.state(), seat, order));
            parley_works_now(&history, seat);
        }
        stray_order_is_safe(&history, &mut rng);
        let order = any_order::<R>(&offers, &mut rng);
        history.play(seat, order.clone()).unwrap_or_else(|refusal| panic!("{order:?}: {refusal}"));
        states.push(history.state().clone());
    }
    assert_eq!(history.status(), Status::Over);
    assert!(R::outcome(history.state()).is_some());
    assert!(history.events().filter_map(|event| R::report(history.state(), event)).count() > 0);
    undo_and_redo_retrace(&history, &states, &mut rng);
    saves_restore(&history);
    play_back_retraces(&history, &states);
    seats_events_give_its_next_view(&history);
    history
}

/// The first law of secrets. Views and steps also come through JSON unchanged, and a client accepts them.
pub fn seats_events_give_its_next_view<R: Ruleset>(played: &History<R>) {
    for seat in R::lineup(played.state()).seats().map(Role::Player).chain([Role::Watcher]) {
        let mut truth = played.rewound();
        let mut recorder = Recorder::<R>::of(truth.state(), truth.entries().iter(), seat);
        let mut view: View<R> = through_json(recorder.record().opening());
        R::vet_opening(&view).unwrap();
        while let Some(events) = truth.play_back(played).map(<[_]>::to_vec) {
            let known = recorder.record().steps().len();
            recorder.note_step(None, &events, truth.state());
            recorder.record().steps()[known..]
                .iter()
                .for_each(|step| view.apply_vetted(&mut through_json(step).events).unwrap());
            let next = R::view(truth.state(), seat);
            assert!(view == next, "seat {seat:?}, after {events:?}");
            // From here on the two share a roster, which makes them quick to compare.
            view = next;
        }
        assert!(through_json(&view) == view);
    }
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_slice(&serde_json::to_vec(value).unwrap()).unwrap()
}

/// The second law: two battles that differ only in a secret look the same to `seat` and to a
/// watcher, byte for byte, until it is revealed.
/// Both are given the same random orders until `is_revealed` holds of either's
/// last entry. Returns how many orders the secret was kept for.
pub fn secret_is_kept<R: Ruleset>(
    mut twins: [History<R>; 2],
    seat: Seat,
    is_revealed: impl Fn(&R::Event) -> bool,
) -> usize {
    let bytes = |twin: &History<R>, role: Role| serde_json::to_vec(&twin.record_for(role)).unwrap();
    let [one, other] = &twins;
    assert!(
        one.terms().seed != other.terms().seed
            || bytes(one, Role::Referee) != bytes(other, Role::Referee)
    );
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(one.terms().seed);
    for kept in 0.. {
        for role in [seat.into(), Role::Watcher] {
            let [one, other] = twins.each_ref().map(|twin| bytes(twin, role));
            assert!(
                one == other,
                "{role:?}, after {kept} orders:\n{}\n{}",
                String::from_utf8_lossy(&one),
                String::from_utf8_lossy(&other)
            );
        }
        let Status::Awaiting(awaited) = twins[0].status() else { return kept };
        let [mut offers, others] =
            twins.each_ref().map(|twin| R::offers(&R::view(twin.state(), awaited)));
        offers.retain(|order| others.contains(order));
        let order = any_order::<R>(&offers, &mut rng);
        twins.iter_mut().for_each(|twin| twin.play(awaited, order.clone()).unwrap());
        let mut latest =
            twins.iter().flat_map(|twin| twin.entries().last()).flat_map(Entry::events);
        if latest.any(&is_revealed) {
            return kept;
        }
    }
    unreachable!()
}

fn play_back_retraces<R: Ruleset>(finished: &History<R>, states: &[R::State]) {
    let mut shown = finished.rewound();
    let mut steps = 0;
    for (index, entry) in finished.entries().iter().enumerate() {
        for events in &entry.steps {
            assert_eq!(shown.play_back(finished), Some(&events[..]));
        }
        assert_eq!(shown.state(), &states[index + 1]);
        if index == states.len() / 2 {
            assert_eq!(finished.branch(steps + 1).entries(), shown.entries());
        }
        steps += entry.steps.len();
    }
    assert_eq!(shown.play_back(finished), None);
}

/// Plays a random battle in which the first seat types its dice, and the referee keeps meddling.
/// `any_edit` may give edits that are wrong. Returns how many were made. The first seed's save is
/// also forged.
pub fn check_refereed<R: Tactics>(
    setup: &R::Setup,
    seed: u64,
    any_edit: impl Fn(&R::State, &mut Xoshiro256PlusPlus) -> R::Edit,
) -> usize {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut history = battle::<R>(setup, seed);
    history.give(Seat(0), Input::RealDice(true)).unwrap();
    let mut edits = 0;
    while let Status::Awaiting(seat) = history.status() {
        assert!(history.entries().len() < MOST_ORDERS, "seed {seed}: the battle does not end");
        let before = history.state().clone();
        if rng.random_ratio(1, 6) && edits < 40 {
            if history.give(seat, Input::Edit(any_edit(&before, &mut rng))).is_ok() {
                edits += 1;
                let (edited, first) =
                    (history.state().clone(), &history.entries().last().unwrap().steps[0][0]);
                assert!(R::report(&edited, first).unwrap().text.contains("referee"));
                history.undo().unwrap();
                assert_eq!(history.state(), &before);
                history.redo();
                assert_eq!(history.state(), &edited);
                // Undo forgets which dice were wanted, until the step is tried again.
                while let Status::Due(phase) = history.status() {
                    history.step(phase);
                }
            } else {
                assert_eq!(history.state(), &before);
            }
        } else if let Some(wanted) = history.wanted() {
            assert_eq!(seat, Seat(0));
            assert!(history.wanted_in_words(&before).unwrap().starts_with(&wanted.to_string()));
            assert!(
                history
                    .give(seat, Input::Faces(vec![wanted.sides + 1; wanted.count.into()]))
                    .is_err()
            );
            let faces = (0..wanted.count).map(|_| rng.random_range(1..=wanted.sides)).collect();
            history.give(seat, Input::Faces(faces)).unwrap();
        } else {
            history
                .play(seat, any_order::<R>(&R::offers(&R::view(&before, seat)), &mut rng))
                .unwrap();
        }
    }
    assert!(R::outcome(history.state()).is_some() && history.reports(history.state()).count() > 0);
    saves_restore(&history);
    seats_events_give_its_next_view(&history);
    if seed == 0 {
        forgery::check(&history);
    }
    edits
}

fn offer_is_accepted<R: Ruleset>(state: &R::State, seat: Seat, order: &R::Order) {
    R::check(state, seat, order).unwrap_or_else(|refusal| panic!("offered {order:?}: {refusal}"));
    let mut events = Vec::new();
    R::accept(state, seat, order, &mut events);
    assert!(!events.is_empty(), "{order:?} does nothing");
}

/// An old order from any seat, even one that does not exist, plays or else changes nothing.
fn stray_order_is_safe<R: Ruleset>(history: &History<R>, rng: &mut Xoshiro256PlusPlus) {
    let Some(old) = history.entries().choose(rng) else { return };
    let seats = R::lineup(history.state()).seats().len() as u16;
    let mut trial = history.clone();
    if trial.give(Seat(rng.random_range(0..=seats)), old.input.clone()).is_err() {
        assert_eq!(trial.state(), history.state());
        assert_eq!(trial.entries().len(), history.entries().len());
    }
}

fn parley_works_now<R: Ruleset>(history: &History<R>, seat: Seat) {
    let lineup = R::lineup(history.state());
    let enemy = lineup.side_of(seat).enemy();
    let other = lineup.seats_of(enemy).next().unwrap();
    let after = |orders: &[(Seat, Parley)]| {
        let mut trial = history.clone();
        orders.iter().try_for_each(|&(seat, parley)| trial.play(seat, parley.into())).ok()?;
        Some(trial.state().clone())
    };
    let verdict = |orders| R::standing(&after(orders).unwrap()).verdict.unwrap();
    let offer = (seat, Parley::OfferDraw);
    let (conceding, agreeing) = ([(seat, Parley::Concede)], [offer, (other, Parley::AcceptDraw)]);
    assert_eq!(verdict(&conceding).winner, Some(enemy));
    assert_eq!(verdict(&agreeing).reason, Reason::DrawAgreed);
    assert_eq!(after(&[offer, (other, Parley::DeclineDraw)]).as_ref(), Some(history.state()));
    assert_eq!(after(&[offer, (seat, Parley::AcceptDraw)]), None);
}

fn undo_and_redo_retrace<R: Ruleset>(
    finished: &History<R>,
    states: &[R::State],
    rng: &mut Xoshiro256PlusPlus,
) {
    let mut history = finished.clone();
    let steps = rng.random_range(1..states.len().min(40));
    for state in states.iter().rev().skip(1).take(steps) {
        history.undo().unwrap();
        assert_eq!(history.state(), state);
    }
    let mut again = history.clone();
    while history.can_redo() {
        history.redo();
    }
    assert_eq!(history.state(), finished.state());
    for entry in &finished.entries()[again.entries().len()..] {
        again.give(entry.seat, entry.input.clone()).unwrap();
    }
    assert_eq!(again.entries(), finished.entries(), "the same orders must get the same dice");
}

fn saves_restore<R: Ruleset>(finished: &History<R>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("battle.ron");
    save_as(finished, &path).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    let save = SaveText::new(&text).unwrap();
    save.verify::<R>().unwrap();
    let mut loaded = save.load::<R>().unwrap().history;
    assert_eq!(loaded.state(), finished.state());
    assert_eq!(loaded.entries(), finished.entries());

    let mut journal = Journal::new(Autosave::new(folder.path(), "auto"));
    journal.sync(&loaded).unwrap();
    loaded.undo().unwrap();
    journal.sync(&loaded).unwrap();
    loaded.redo();
    journal.sync(&loaded).unwrap();
    assert!(
        fs::read_to_string(journal.autosave().place()).unwrap() == text,
        "appending must equal saving whole"
    );
}

/// Gives the awaited seat's order to a bare state, and runs the rules on these dice.
pub fn give<R: Ruleset>(
    state: &mut R::State,
    order: &R::Order,
    dice: &mut impl Dice<Error: Debug>,
) -> Vec<R::Event> {
    let Status::Awaiting(seat) = R::status(state) else { panic!("no order is awaited") };
    R::check(state, seat, order).unwrap();
    let (mut events, mut applied) = (Vec::new(), 0);
    R::accept(state, seat, order, &mut events);
    loop {
        events[applied..].iter().for_each(|event| R::apply(state, event));
        applied = events.len();
        let Status::Due(phase) = R::status(state) else { return events };
        R::step(state, phase, dice, &mut events).unwrap();
    }
}

/// Makes an edit to a bare state, and runs the rules to the next decision.
pub fn edit<R: Ruleset>(state: &mut R::State, edit: &R::Edit) -> Result<(), SetupError> {
    let mut events = Vec::new();
    R::edit(state, edit, &mut events)?;
    loop {
        events.drain(..).for_each(|event| R::apply(state, &event));
        let Status::Due(phase) = R::status(state) else { return Ok(()) };
        let Ok(()) = R::step(state, phase, &mut super::SeededDice::new(0), &mut events);
    }
}

/// Over many battles, each side's successes must come near the number that its statistics expect.
/// Returns the kinds of trial that were counted.
pub fn check_luck<R: Explained>(setup: &R::Setup, battles: u64) -> Vec<&'static str> {
    let mut luck = Luck::default();
    for seed in 0..battles {
        let (mut history, mut rng) =
            (battle::<R>(setup, seed), Xoshiro256PlusPlus::seed_from_u64(!seed));
        while let Status::Awaiting(seat) = history.status() {
            history
                .play(seat, any_order::<R>(&R::offers(&R::view(history.state(), seat)), &mut rng))
                .unwrap();
        }
        history.events().for_each(|event| R::tally(history.state(), event, &mut luck));
    }
    let opening = R::start(setup).unwrap();
    let trials_of = |side| luck.trials_of(side, R::lineup(&opening));
    for (purpose, trials) in Side::BOTH.into_iter().flat_map(trials_of) {
        let surplus = f64::from(trials.successes) - trials.expected;
        assert!(surplus.abs() <= 2.0 * trials.usual_spread(), "{purpose}: {trials:?}");
    }
    trials_of(Side::First).into_keys().collect()
}

pub fn any_modifier(rng: &mut Xoshiro256PlusPlus) -> Modifier {
    let name = ["", "A", "B", "C", "D", "E"].choose(rng).unwrap();
    Modifier {
        name: (*name).try_into().unwrap(),
        value: *[-128, -2, 0, 1, 3, 127].choose(rng).unwrap(),
    }
}
