//! What players make for themselves: ship designs, fleets, scenarios and house rules.

pub mod balance;
pub mod files;
pub mod fleets;
mod handicaps;
pub mod roster;
pub mod skirmish;
pub mod user_files;

#[cfg(test)]
pub mod tests;
