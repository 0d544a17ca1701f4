//! The built-in scenarios, campaigns and lessons.

use serde::Deserialize;

use super::Document;
use crate::{Error, game::GameId};

/// The built-in scenarios, in the order that a new player should meet them.
pub(super) const SCENARIOS: &[&str] = &[
    "battle-cry/first-contact",
    "battle-cry/corsair-duel",
    "battle-cry/the-relay",
    "battle-cry/rockfall",
    "battle-cry/blockade",
    "battle-cry/last-orbit",
    "battle-cry/battle-line",
    "battle-cry/wall",
    "battle-cry/mirror",
    "encounter-one/deep-raid",
    "encounter-one/convoy",
    "encounter-one/relays",
    "encounter-one/ambush",
    "encounter-one/blockade",
    "encounter-one/carrier-strike",
    "encounter-one/fleet-action",
    "encounter-one/mirror",
    "fleet-combat/task-force",
    "fleet-combat/toll-gate",
    "fleet-combat/last-ferry",
    "fleet-combat/shoals",
    "fleet-combat/blockade",
    "fleet-combat/swarm",
    "fleet-combat/armada",
    "fleet-combat/mirror",
];

/// Those that are built round an idea of our own, and are held to being fair.
#[cfg(test)]
pub const STORIES: &[&str] = &[
    "battle-cry/the-relay",
    "battle-cry/rockfall",
    "battle-cry/blockade",
    "battle-cry/last-orbit",
    "encounter-one/relays",
    "encounter-one/ambush",
    "encounter-one/blockade",
    "encounter-one/carrier-strike",
    "fleet-combat/toll-gate",
    "fleet-combat/last-ferry",
    "fleet-combat/shoals",
    "fleet-combat/blockade",
];

pub const CAMPAIGNS: &[&str] = &["star-cruiser/centauri-crisis", "star-cruiser/near-stars"];

/// The built-in lessons, in the order that a new player should meet them.
pub(super) const LESSONS: &[&str] = &[
    "battle-cry/first-battle",
    "battle-cry/fairika-alone",
    "battle-cry/fairikas-brigade",
    "battle-cry/shields-armor-hp",
    "battle-cry/ecm-and-aa",
    "battle-cry/lances",
    "battle-cry/stances",
    "battle-cry/reaction-fire",
    "battle-cry/special-orders",
    "battle-cry/terrain",
    "battle-cry/spinal-cannon",
    "battle-cry/ship-sizes",
    "encounter-one/first-battle",
    "encounter-one/movement",
    "encounter-one/miami-against-leviathon",
    "encounter-one/point-defence",
    "encounter-one/fighters",
    "encounter-one/terrain",
    "encounter-one/ships-tactical-factor",
    "fleet-combat/first-battle",
    "fleet-combat/characteristics",
    "fleet-combat/initiative-and-pairing",
    "fleet-combat/complexities",
    "fleet-combat/spreading-damage",
    "fleet-combat/counter-volleys",
    "fleet-combat/third-wing",
    "fleet-combat/attacking-together",
    "fleet-combat/close-maneuvering",
    "fleet-combat/withdrawal",
    "fleet-combat/battle-length",
    "fleet-combat/reading-the-enemy",
    "fleet-combat/terrain",
    "star-cruiser/first-campaign",
    "star-cruiser/transit",
    "star-cruiser/recon",
    "star-cruiser/patrols",
    "star-cruiser/assault",
    "quick-battle/naval",
    "quick-battle/land",
];

/// The guided battle that the menu offers a newcomer.
pub const FIRST_BATTLE: &str = LESSONS[0];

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
    with_synopses(SCENARIOS)
}

pub fn built_in_campaigns() -> Result<Vec<(Document, Synopsis)>, Error> {
    with_synopses(CAMPAIGNS)
}

fn with_synopses(ids: &[&str]) -> Result<Vec<(Document, Synopsis)>, Error> {
    let read = |id| {
        let document = Document::find(id)?;
        let synopsis = document.parse()?;
        Ok((document, synopsis))
    };
    ids.iter().copied().map(read).collect()
}
