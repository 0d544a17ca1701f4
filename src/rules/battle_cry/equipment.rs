//! Weapons and heirlooms in words, for record sheets and the shipyard.

use super::{
    design::Heirloom,
    tables::{Counter, Tables, TargetNumber, WeaponRow},
};
use crate::game::{counted, listed};

impl WeaponRow {
    /// What follows its dice, as in ", less ECM, range 0 to 7, TN 6".
    pub fn aim_in_words(&self) -> String {
        let target = match &self.target {
            TargetNumber::Fixed(number) => number.to_string(),
            TargetNumber::Charge { base, least } => {
                format!("{base} less hexes moved, at least {least}")
            }
            TargetNumber::PlusInit { base, .. } => format!("{base} plus the target’s Init"),
            TargetNumber::BySpace { steps, otherwise } => {
                let steps =
                    steps.iter().map(|(space, number)| format!("{number} from Space {space}, "));
                format!("{}else {otherwise}", steps.collect::<String>())
            }
        };
        let counter = match self.counter {
            Some(Counter::Ecm) => ", less ECM",
            Some(Counter::AntiAir) => ", less AA",
            None => "",
        };
        format!("{counter}, range {} to {}, TN {target}", self.range.0, self.range.1)
    }

    pub fn rule(&self) -> String {
        let (hit, hits) = (&self.hit, counted(self.hit.per_success, "hit", "hits"));
        let sentences = [
            Some(format!("It rolls its dice{}.", self.aim_in_words())),
            Some(format!("A success is {hits}, and a hit on armor takes off {}.", hit.armor)),
            hit.ignores_shields.then(|| "It passes through shields.".to_owned()),
            (hit.hp_through_armor > 0)
                .then(|| format!("A hit on armor also costs {} HP.", hit.hp_through_armor)),
            self.spot_range.map(|range| format!("With a spotter it reaches {range}.")),
            (self.recharge_rounds > 0).then(|| {
                format!("It recharges for {}.", counted(self.recharge_rounds, "round", "rounds"))
            }),
            self.fastest_hull.map(|speed| format!("Its ship can have a speed of {speed} at most.")),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }
}

impl Heirloom {
    pub fn rule(self, tables: &Tables) -> String {
        let gifts = &tables.heirlooms;
        match self {
            Self::OscillationOverthruster => format!("+{} speed.", gifts.overthruster_speed),
            Self::Epitaph => {
                let rows = tables.weapons.values().filter(|row| row.epitaph_range > 0);
                format!("More range: {}.", listed(rows.map(|row| format!("{} +{}", row.name, row.epitaph_range))))
            }
            Self::MimeticPolyalloy => format!("It regains {} armor each turn.", gifts.polyalloy_armor),
            Self::DilithiumCrystals => format!("It regains {} shields each turn.", gifts.crystal_shields),
            Self::FluxCapacitor => format!("A d10 for each point of shield damage, which is ignored on {} or less.", gifts.flux_saves_up_to),
            Self::Zohar => "Once a battle, for a turn: the benefit of every stance, no drawback, and a sure Special Order.".to_owned(),
            Self::SongOfNephilim => format!("Once a battle: no weapon of either side reaches past a d{} until its next turn.", gifts.song_die),
            Self::JediHolocron => format!("+{} command.", gifts.holocron_command),
        }
    }
}
