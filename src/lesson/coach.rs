//! The tips of a guided battle.

use super::caption::{Context, opened};
use crate::{
    content::lesson::{Moment, Tip},
    game::{Explained, Record, events_of},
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

    /// What is new since the player's last order, which came after that many steps, and then what to
    /// do now.
    pub fn advice<R: Explained>(&self, record: &Record<R>, before_order: usize) -> Vec<String> {
        let moments = |steps| -> Vec<Moment> {
            events_of(steps).map(|event| Moment::After(opened(event).0)).collect()
        };
        let (state, (earlier, since)) = (record.view(), record.steps().split_at(before_order));
        let (earlier, since) = (moments(earlier), moments(since));
        let due = || self.tips.iter().filter(|tip| tip.from_round <= R::round(state));
        let news = due().filter(|tip| since.contains(&tip.when) && !earlier.contains(&tip.when));
        let question = R::question(state).map(|question| Moment::Asked(question.to_owned()));
        let task = due().rfind(|tip| Some(&tip.when) == question.as_ref());
        news.chain(task).map(|tip| tip.say.clone()).collect()
    }
}
