//! What the benchmark of the players measures.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use super::Question;
use crate::{
    Error,
    content::{self, Document},
    game::{Controller, Ruleset},
    rules::with_ruleset,
};

/// How long the admiral thinks over all its orders of each round, as the first side against a cadet.
pub fn admirals_rounds(scenario: &str, battles: u64) -> Result<Vec<Duration>, Error> {
    let (scenario, mut all) = (Document::find(scenario)?, Vec::new());
    for seed in 0..battles {
        with_ruleset!(scenario.ruleset()?, R => {
            let mut history = content::new_battle::<R>(&scenario, seed, &[Controller::Admiral, Controller::Cadet])?;
            let mut rounds = BTreeMap::<_, Duration>::new();
            while let Some(question) = Question::of(&history) {
                let (began, plan) = (Instant::now(), question.answer());
                *rounds.entry(R::round(history.state())).or_default() += began.elapsed();
                plan.into_iter().try_for_each(|order| history.play(question.seat, order)).map_err(|cause| scenario.error(cause))?;
            }
            all.extend(rounds.into_values());
        });
    }
    Ok(all)
}
