//! What players make for themselves: ship designs, fleets, scenarios and house rules.

pub mod any_file;
mod battle_cry;
mod encounter_one;
pub mod files;
mod fleet_combat;
pub mod fleets;
pub mod roster;
pub mod skirmish;
pub mod user_files;

#[cfg(test)]
pub mod tests;

use crate::{
    content::Content,
    game::{History, SetupError, Side, Stored},
};

/// A rule system whose ships can be built, priced and gathered into fleets.
pub trait DesignRules: Content + roster::Listed {
    /// What a design gives each of its ships, besides a class.
    type Fitting: Stored + Default;

    /// What costs are counted in.
    const CURRENCY: &str;
    /// What a group of ships is called.
    const GROUP: &str;
    /// Whether a group may have no more than the usual number of ships.
    const SMALL_GROUPS: bool = false;
    /// About what six middling ships cost.
    const USUAL_BUDGET: u32;

    /// With an empty fleet for each side.
    fn blank(title: &str, sides: [&str; 2]) -> Self::Scenario;
    fn new_group(name: &str) -> Self::Group;
    fn new_ship(name: &str, class: &Self::Class, fitting: &Self::Fitting) -> Self::Ship;

    /// A modest ship, for a design to start from.
    fn new_class() -> Self::Class;

    /// Whether a fleet that is drawn by lot may have it.
    fn is_warship(_: &Self::Class) -> bool {
        true
    }

    /// What the ship is made of and costs, under the set-up's tables.
    fn bill(
        setup: &Self::Setup,
        class: &Self::Class,
        ship: &Self::Ship,
    ) -> Result<Bill, SetupError>;

    /// Suits a new table to the fleets on it.
    fn fit_table(_: &mut Self::Scenario) {}

    /// Forgets where the fleet stood, so that it can take either side of any table.
    fn lift(fleet: &mut Self::Fleet);

    /// What is left of a side, with its damage. Ships that a referee brought in are among them.
    fn survivors(history: &History<Self>, side: Side) -> (Self::Fleet, Vec<Self::Class>);

    /// A sentence on each commander who has another post among the `survivors` than in the battle.
    fn new_posts(_: &History<Self>, _: Side, _survivors: &Self::Fleet) -> Vec<String> {
        Vec::new()
    }
}

/// A design's working.
pub struct Bill {
    /// For one ship.
    pub cost: f64,
    /// What the two figures of each line are.
    pub columns: [&'static str; 2],
    pub lines: Vec<(String, [String; 2])>,
    pub totals: Vec<(&'static str, String)>,
}

/// A cost, with no more decimals than it needs.
pub fn figure(cost: f64) -> String {
    ((cost * 1000.0).round() / 1000.0).to_string()
}
