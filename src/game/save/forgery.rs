//! Saves that have been changed and given right checksums again, as a stranger could.

use std::{
    ops::Range,
    panic::{self, AssertUnwindSafe},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    SaveText,
    format::{Chain, opening_lines, to_line},
    read::SaveError,
};
use crate::{
    ai::Question,
    game::{Controller, Explained, History, Input, Luck, Role, Status, Tactics},
    workshop::tests::hostile::cases,
};

pub struct Forger {
    preamble: String,
    /// The header, and then the entries, with no checksums.
    lines: Vec<String>,
}

impl Forger {
    pub fn of<R: Tactics>(history: &History<R>) -> Self {
        let opening = opening_lines(history, &mut Chain::default());
        let (preamble, header) = opening.split_once('\n').unwrap();
        let header = header.rsplit_once(" // ").unwrap().0.to_owned();
        let lines = [header].into_iter().chain(history.entries().iter().map(to_line)).collect();
        Self { preamble: preamble.to_owned(), lines }
    }

    /// The save with a few changes near its end, which may be anywhere in the battle.
    pub fn forge(&self, seed: u64) -> String {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut lines = self.lines[..rng.random_range(2..=self.lines.len())].to_vec();
        for _ in 0..[1, 1, 2, 3][rng.random_range(0..4)] {
            let back = *[0, 0, 0, 1, 2, 9, usize::MAX].choose(rng).unwrap();
            let place = (lines.len() - 1).saturating_sub(back);
            let (line, donor) = (&mut lines[place], self.lines[1..].choose(rng).unwrap());
            let (from, to) = match rng.random_range(0..10) {
                _ if place == 0 => any_number(line, rng),
                0..5 => any_number(line, rng),
                5 | 6 => (any_event(line, rng), String::new()),
                7 => (any_event(line, rng), donor[any_event(donor, rng)].to_owned()),
                8 => {
                    let at = any_event(line, rng).start;
                    (at..at, donor[any_event(donor, rng)].to_owned())
                }
                _ => (0..line.len(), donor.clone()),
            };
            line.replace_range(from, &to);
        }
        let mut chain = Chain::default();
        format!(
            "{}\n{}",
            self.preamble,
            lines.iter().map(|line| chain.seal(line)).collect::<String>()
        )
    }
}

/// Where one is, and another for its place.
fn any_number(line: &str, rng: &mut Xoshiro256PlusPlus) -> (Range<usize>, String) {
    let digit = |at: usize| line.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let end = line.rfind(",dice:(s:").unwrap_or(line.len());
    let starts: Vec<_> = (1..end).filter(|&at| digit(at) && !digit(at - 1)).collect();
    let start = *starts.choose(rng).unwrap();
    let span = start..(start..).find(|&at| !digit(at)).unwrap();
    let old: u64 = line[span.clone()].parse().unwrap_or(0);
    let near = [old.saturating_add(1), old.saturating_sub(1), rng.random_range(0..12), 0];
    let far = [rng.random_range(0..300), 255, 32_767, 65_535, i32::MAX as u64, u32::MAX.into()];
    (span, [&near[..], &far].choose(rng).unwrap().choose(rng).unwrap().to_string())
}

/// Where one is, with the comma after it. One that ends a step cannot be moved so simply.
fn any_event(line: &str, rng: &mut Xoshiro256PlusPlus) -> Range<usize> {
    let steps = line.find("steps:").unwrap_or(line.len());
    let (mut spans, mut depth, mut start) = (Vec::new(), 0, steps);
    for (at, letter) in line.char_indices().skip_while(|&(at, _)| at < steps) {
        match (letter, depth) {
            // Whole steps count too.
            (',', 1 | 2) => spans.push(std::mem::replace(&mut start, at + 1)..at + 1),
            ('[', 0 | 1) => (depth, start) = (depth + 1, at + 1),
            ('[' | '(', _) => depth += 1,
            (']', 2) => {
                spans.push(start..at);
                (depth, start) = (1, at + 1);
            }
            (']', 1) => break,
            (']' | ')', _) => depth -= 1,
            _ => {}
        }
    }
    spans.choose(rng).cloned().unwrap_or(0..0)
}

/// Every forgery of the battle is refused with a line's number, or else is safe to use.
pub fn check<R: Tactics + Explained>(history: &History<R>) {
    let (forger, seeds) = (Forger::of(history), 0..cases(120));
    let (mut refused, mut panicked) = (0, Vec::new());
    for seed in seeds.clone() {
        let text = forger.forge(seed);
        let tried =
            AssertUnwindSafe(|| match SaveText::new(&text).and_then(|save| save.load::<R>()) {
                Ok(loaded) => use_in_every_way(loaded.history, seed),
                Err(error) => {
                    assert!(matches!(error, SaveError::Damaged { line: 2.., .. }), "{error}");
                    refused += 1;
                }
            });
        panicked.extend(panic::catch_unwind(tried).is_err().then_some(seed));
    }
    assert!(panicked.is_empty(), "{}: seeds {panicked:?}", R::lineup(history.state()).title);
    assert!((seeds.end / 10..seeds.end * 9 / 10).contains(&refused), "{refused} were refused");
}

fn use_in_every_way<R: Tactics + Explained>(mut history: History<R>, seed: u64) {
    let seats = R::lineup(history.state()).seats();
    for seat in R::lineup(history.state()).seats() {
        let view = R::view(history.state(), seat);
        history.log_text(seat);
        Luck::of(&history.record_for(seat));
        R::units(&view).into_iter().for_each(|(unit, _)| drop(R::facts(&view, unit)));
    }
    let mut replay = history.rewound();
    while let Some(events) = replay.play_back(&history).map(<[_]>::to_vec) {
        events.iter().for_each(|event| drop(R::cells(replay.state(), event)));
    }
    let player = if seed.is_multiple_of(4) { Controller::Random } else { Controller::Cadet };
    for seat in seats {
        history.set_controller(seat, player);
        history.begin(seat, Input::RealDice(false)).unwrap();
    }
    let ships = R::ship_labels(history.state()).len() + R::waiting_labels(history.state()).len();
    let mut dealt = vec![0; ships];
    for _ in 0..MOST_STEPS {
        match history.status() {
            Status::Over => break,
            Status::Due(phase) => {
                let events = history.step(phase).unwrap().to_vec();
                assert!(!events.is_empty(), "the rules are stuck in {phase:?}");
                events
                    .iter()
                    .for_each(|event| R::credit_damage(history.state(), event, &mut dealt));
            }
            Status::Awaiting(seat) => {
                let order = Question::of(&history).unwrap().answer().remove(0);
                history.begin(seat, Input::Order(order)).unwrap();
            }
        }
    }
    R::outcome(history.state());
    history.log_text(Role::Referee);
}

/// Enough for a few rounds of a small battle.
const MOST_STEPS: usize = 150;
