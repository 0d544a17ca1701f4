//! The save that a table sends once its battle is over, and checking it.

use super::Guest;
use crate::{
    Error,
    content::{Document, Playable},
    game::{Tactics, save::Verified},
    host::Host,
    online::protocol::json,
};

/// How much of a battle has been found to follow the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checked {
    Whole,
    /// What was played before the table opened follows other rules, such as an older version's.
    AtTable,
}

impl Guest {
    fn saved(&self) -> Option<Document> {
        Some(Document::new("The table’s save", self.save.as_ref()?))
    }

    pub fn whole_battle<G: Tactics + Playable>(&self) -> Option<Result<Host<G>, Error>> {
        self.saved().map(|save| Host::of_save(&save, &[]).map(|loaded| loaded.0))
    }

    /// Whether the save has the dice that were promised, follows the rules, and is the battle that
    /// was shown.
    pub fn verify<G: Tactics + Playable>(&self) -> Option<Result<Checked, Error>> {
        let (save, welcome) = (self.saved()?, self.welcome.as_ref()?);
        let verified =
            save.as_save().and_then(|text| text.verify::<G>().map_err(|cause| save.error(cause)));
        Some(verified.and_then(|Verified { loaded, before_table }| {
            let host = Host::from(loaded.history);
            let (hash, numbers) = host.hosted_dice().pop().unwrap_or_default();
            let own = welcome.role.seat().zip(self.number);
            // A number that came after the last roll was not needed.
            let is_mixed =
                own.is_none_or(|own| numbers.contains(&own) || !host.has_played_at_table(own.0));
            if hash != *welcome.dice || !is_mixed {
                return Err(save.error("its dice are not those that the server promised"));
            }
            let record = host.record_for(welcome.role);
            let shown = self.steps.iter().map(|step| step.get());
            match record.steps().iter().map(|step| json(step).to_string()).eq(shown) {
                true => Ok(before_table.map_or(Checked::Whole, |_| Checked::AtTable)),
                false => Err(save.error("it is not the battle that was shown")),
            }
        }))
    }
}
