//! What must hold for every rule system. Each runs [`check`] on its own scenarios.

use std::{fmt::Debug, fs, mem::discriminant};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    Controller, Dice, History, Parley, Reason, Ruleset, Seat, Status, Terms,
    save::{Journal, SaveText, save_as},
};

const MOST_ORDERS: usize = 20_000;

/// A friendly battle between people.
pub fn battle<R: Ruleset>(setup: &R::Setup, seed: u64) -> History<R> {
    let seats = R::lineup(&R::start(setup).unwrap()).seats().len();
    let terms = Terms { seed, friendly: true, controllers: vec![Controller::Human; seats] };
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
    history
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
    if trial.play(Seat(rng.random_range(0..=seats)), old.order.clone()).is_err() {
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
        again.play(entry.seat, entry.order.clone()).unwrap();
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

    let mut journal = Journal::new(folder.path().join("autosave.ron"));
    journal.sync(&loaded).unwrap();
    loaded.undo().unwrap();
    journal.sync(&loaded).unwrap();
    loaded.redo();
    journal.sync(&loaded).unwrap();
    assert!(
        fs::read_to_string(journal.path()).unwrap() == text,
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
