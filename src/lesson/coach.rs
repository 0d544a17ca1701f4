//! The tips of a guided battle.

use super::caption::{Context, opened};
use crate::{
    content::lesson::{Moment, Tip},
    game::{Entry, Explained, History},
};

#[derive(Clone)]
pub struct Coach {
    /// With their braces filled in.
    pub tips: Vec<Tip>,
}

impl Coach {
    pub(super) fn new(tips: &[Tip], context: &Context) -> Result<Self, String> {
        let filled = |tip: &Tip| Ok(Tip { say: context.fill(&tip.say)?, ..tip.clone() });
        Ok(Self { tips: tips.iter().map(filled).collect::<Result<_, String>>()? })
    }

    /// What is new since the player's last order, and then what to do now.
    pub fn advice<R: Explained>(&self, history: &History<R>) -> Vec<String> {
        let (entries, state) = (history.entries(), history.state());
        let last_order = entries.iter().rposition(|entry| history.is_by_person(entry));
        let moments = |entries: &[Entry<R>]| -> Vec<Moment> {
            entries
                .iter()
                .flat_map(Entry::events)
                .map(|event| Moment::After(opened(event).0))
                .collect()
        };
        let (earlier, since) = entries.split_at(last_order.unwrap_or(0));
        let (earlier, since) = (moments(earlier), moments(since));
        let due = || self.tips.iter().filter(|tip| tip.from_round <= R::round(state));
        let news = due().filter(|tip| since.contains(&tip.when) && !earlier.contains(&tip.when));
        let question = R::question(state).map(|question| Moment::Asked(question.to_owned()));
        let task = due().rfind(|tip| Some(&tip.when) == question.as_ref());
        news.chain(task).map(|tip| tip.say.clone()).collect()
    }
}
