//! A wing's seven characteristics, from its ships.

use serde::{Deserialize, Serialize};

use super::{
    division::WingPlan,
    roster::{Roster, ShipSpec},
    scenario::Class,
};
use crate::game::ShipId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    pub ships: u16,
    /// Less the damage on its ships.
    pub size: u32,
    /// In hundredths of the speed of light.
    pub movement: u8,
    /// The average Size, so the lower is the nimbler.
    pub maneuverability: u8,
    /// With each ship's main weapon, and with its second if it has one.
    pub offense: [u16; 2],
    pub defense: u16,
    pub fleet: u8,
    pub tactical: u8,
    /// What its key ship adds while that lives, to Offense and to Maneuverability.
    pub key: [u8; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    #[default]
    Main,
    Second,
}

/// Halves round up.
pub(super) fn rounded(dividend: u32, divisor: u32) -> u32 {
    (dividend + divisor / 2) / divisor
}

/// As in ".85c".
pub fn impulse_in_words(hundredths: u8) -> String {
    format!(".{hundredths:02}c")
}

/// Offense or Defense, from the average damage or threshold.
pub fn rating(average: u32, per: u16) -> u16 {
    rounded(average, per.into()).max(1) as u16
}

/// What a ship adds to each of its wing's averages.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ratings([u32; 7]);

impl Ratings {
    pub fn of(ship: &ShipSpec, class: &Class) -> Self {
        let second = class.second_weapon.as_ref().unwrap_or(&class.weapon);
        let [impulse, size, crew, command] =
            [class.impulse, class.size, ship.crew, ship.command].map(u16::from);
        Self(
            [impulse, size, crew, command, class.weapon.damage, second.damage, class.threshold]
                .map(u32::from),
        )
    }
}

impl Figures {
    /// `left` gives the Size that a ship has left.
    pub fn of(roster: &Roster, wing: &WingPlan, left: impl Fn(ShipId) -> u8) -> Self {
        Self::of_ships(roster, wing, wing.ships.iter().map(|&ship| (ship, left(ship))))
    }

    /// From the Size that each ship has left, in any order. Wrecks may be left out.
    pub(super) fn of_ships(
        roster: &Roster,
        wing: &WingPlan,
        left: impl Iterator<Item = (ShipId, u8)>,
    ) -> Self {
        let (mut totals, mut ships, mut size_left, mut key) = ([0_u32; 7], 0, 0, None);
        for (id, left) in left.filter(|&(_, left)| left > 0) {
            (ships, size_left) = (ships + 1, size_left + u32::from(left));
            totals.iter_mut().zip(&roster.ratings(id).0).for_each(|(total, value)| *total += value);
            key = key.or(wing.key_ship.filter(|key| key.ship == id).map(|key| key.key));
        }
        if ships == 0 {
            return Self::default();
        }
        let rules = &roster.tables.wings;
        let [impulse, size, crew, command, main, second, threshold] =
            totals.map(|total| rounded(total, ships));
        let commanders = &roster.fleet(roster.side_of(wing.ships[0])).commanders;
        Self {
            ships: ships as u16,
            size: size_left,
            movement: impulse as u8,
            maneuverability: size as u8,
            offense: [main, second].map(|damage| rating(damage, rules.damage_per_offense.get())),
            defense: rating(threshold, rules.threshold_per_defense.get()),
            fleet: crew as u8,
            tactical: wing
                .commander
                .and_then(|one| commanders.get(one))
                .map_or(command as u8, |one| one.command),
            key: key.map_or([0, 0], |key| [key.bonus, key.bonus * u8::from(key.maneuverability)]),
        }
    }

    pub fn at_start(roster: &Roster, wing: &WingPlan) -> Self {
        Self::of(roster, wing, |id| roster.ship(id).size - roster.ship(id).starting_damage)
    }

    /// Losses never raise a figure, even where they raise its average.
    pub(super) fn at_most(self, before: Self) -> Self {
        Self {
            movement: self.movement.min(before.movement),
            maneuverability: self.maneuverability.min(before.maneuverability),
            offense: [0, 1].map(|weapon| self.offense[weapon].min(before.offense[weapon])),
            defense: self.defense.min(before.defense),
            fleet: self.fleet.min(before.fleet),
            tactical: self.tactical.min(before.tactical),
            ..self
        }
    }

    /// Maneuverability with its key ship's bonus, which is what the rules compare.
    pub fn bulk(self) -> u8 {
        self.maneuverability.saturating_add(self.key[1])
    }

    pub fn has_second_weapon(self) -> bool {
        self.offense[0] != self.offense[1]
    }

    pub fn stronger_weapon(self) -> Weapon {
        if self.offense[1] > self.offense[0] { Weapon::Second } else { Weapon::Main }
    }

    /// The seven, by name, with a key ship's bonuses.
    pub fn listed(self) -> [(&'static str, String); 7] {
        let [main, second] = self.offense.map(|offense| offense + u16::from(self.key[0]));
        [
            ("Size", self.size.to_string()),
            ("Movement", impulse_in_words(self.movement)),
            ("Maneuverability", self.bulk().to_string()),
            (
                "Offense",
                if main == second { main.to_string() } else { format!("{main} or {second}") },
            ),
            ("Defense", self.defense.to_string()),
            ("Fleet skill", self.fleet.to_string()),
            ("Tactical skill", self.tactical.to_string()),
        ]
    }
}
