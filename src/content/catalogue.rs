//! The built-in scenarios and campaigns.

use serde::Deserialize;

use super::Document;
use crate::{Error, game::GameId};

/// The built-in scenarios, in the order that a new player should meet them.
pub(super) const SCENARIOS: &[&str] = &[
    "battle-cry/first-contact",
    "battle-cry/corsair-duel",
    "battle-cry/battle-line",
    "battle-cry/wall",
    "battle-cry/mirror",
    "encounter-one/deep-raid",
    "encounter-one/convoy",
    "encounter-one/fleet-action",
    "encounter-one/mirror",
    "fleet-combat/task-force",
    "fleet-combat/swarm",
    "fleet-combat/armada",
    "fleet-combat/mirror",
];

pub const CAMPAIGNS: &[&str] = &["star-cruiser/centauri-crisis", "star-cruiser/near-stars"];

/// What every scenario file has, whatever its rules.
#[derive(Clone, Debug, Deserialize)]
pub struct Synopsis {
    pub ruleset: GameId,
    pub title: String,
    #[serde(default)]
    pub summary: String,
}

/// Each built-in scenario, which is named by its id.
pub fn built_in_scenarios() -> Result<Vec<(Document, Synopsis)>, Error> {
    with_covers(SCENARIOS)
}

pub fn built_in_campaigns() -> Result<Vec<(Document, Synopsis)>, Error> {
    with_covers(CAMPAIGNS)
}

fn with_covers(ids: &[&str]) -> Result<Vec<(Document, Synopsis)>, Error> {
    let read = |id| {
        let document = Document::find(id)?;
        let synopsis = document.parse()?;
        Ok((document, synopsis))
    };
    ids.iter().copied().map(read).collect()
}
