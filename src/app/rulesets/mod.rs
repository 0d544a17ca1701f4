//! Each rule system on the table: its components, its systems, its controls and its forms.

pub mod battle_cry;
pub mod campaign;
pub mod encounter_one;
pub mod fleet_combat;

#[cfg(test)]
pub mod comparison;
