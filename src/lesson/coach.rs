//! The tips of a guided battle.

use std::collections::{BTreeSet, VecDeque};

use super::caption::{Context, opened};
use crate::{
    content::lesson::{Moment, Tip},
    game::{Explained, List, Report, SetupError},
};

#[derive(Clone)]
pub struct Coach {
    /// With their braces filled in.
    pub tips: Vec<Tip>,
    /// The places of those that an event has set off, which each does once.
    told: BTreeSet<usize>,
    unread: VecDeque<News>,
}

/// A tip on something that has just happened.
#[derive(Clone)]
pub struct News {
    /// The log's line for it.
    pub line: Option<Report>,
    pub tip: String,
}

impl Coach {
    pub(super) fn new(tips: &[Tip], context: &Context) -> Result<Self, SetupError> {
        let mut tips = tips.to_vec();
        for (place, tip) in tips.iter_mut().enumerate() {
            tip.say = context.fill(&tip.say).map_err(|error| error.in_entry(List::TIPS, place))?;
        }
        Ok(Self { tips, told: BTreeSet::new(), unread: VecDeque::new() })
    }

    /// Takes an event that the player has just been shown.
    pub fn notice<R: Explained>(&mut self, view: &R::State, event: &R::Event) {
        let (moment, line) = (Moment::After(opened(event).0), R::report(view, event));
        let says = |words: &String| line.as_ref().is_some_and(|line| line.text.contains(words));
        for (place, tip) in self.tips.iter().enumerate() {
            let fits = tip.when == moment
                && tip.from_round <= R::round(view)
                && tip.saying.iter().all(says);
            if fits && self.told.insert(place) {
                self.unread.push_back(News { line: line.clone(), tip: tip.say.clone() });
            }
        }
    }

    /// The battle waits until it has been read.
    pub fn unread(&self) -> Option<&News> {
        self.unread.front()
    }

    pub fn mark_read(&mut self) -> Option<News> {
        self.unread.pop_front()
    }

    /// What to do at the awaited decision: the last tip that fits it.
    pub fn task<R: Explained>(&self, view: &R::State) -> Option<&str> {
        let (moment, circumstances) =
            (Moment::Asked(R::question(view)?.to_owned()), R::circumstances(view));
        let holds = |name: &String| circumstances.contains(&name.as_str());
        let fits = |tip: &&Tip| {
            tip.when == moment && tip.from_round <= R::round(view) && tip.only_if.iter().all(holds)
        };
        self.tips.iter().rfind(fits).map(|tip| tip.say.as_str())
    }
}
