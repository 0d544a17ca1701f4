//! What shows on an Encounter One ship's hull.

use crate::{content::hulls::Figures, rules::encounter_one::design::Item};

/// A ship whose sheet is hidden gives no `items`, and so shows only its Mass.
pub fn of(mass: u8, flight: bool, items: impl Iterator<Item = Item>) -> Figures {
    let mut figures = Figures { size: mass / 3, flight, ..Figures::default() };
    for item in items {
        let count = match item {
            Item::Turret(..) => &mut figures.guns,
            Item::Beam(..) => &mut figures.lances,
            Item::Bolt(_) | Item::Dart(_) => &mut figures.launchers,
            Item::Shield(_) => &mut figures.armor,
            Item::Drive => &mut figures.engines,
            Item::Hangar | Item::Cargo => &mut figures.bays,
            Item::PointDefence | Item::Reactor | Item::Bridge | Item::Probe => continue,
        };
        *count = count.saturating_add(1);
    }
    figures
}
