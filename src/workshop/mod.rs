//! What players make for themselves: ship designs, fleets, scenarios and house rules.

pub mod balance;
pub mod commanders;
pub mod files;
pub mod fleets;
pub mod grid;
mod handicaps;
pub mod roster;
pub mod skirmish;
pub mod user_files;

#[cfg(test)]
pub mod tests;
