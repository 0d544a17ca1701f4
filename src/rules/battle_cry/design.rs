//! Ship classes and flagships, and the Space and cost that follow from a statline.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::{
    numbers::Cost,
    tables::{Building, Part, WeaponKind},
};
use crate::game::SetupError;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    /// The drawing in `assets/art/ships`, without its ending.
    #[serde(default)]
    pub silhouette: String,
    #[serde(default)]
    pub armor: u8,
    #[serde(default)]
    pub shields: u8,
    #[serde(default)]
    pub ecm: u8,
    #[serde(default)]
    pub aa: u8,
    pub hp: u8,
    pub speed: u8,
    pub init: u8,
    #[serde(default)]
    pub command: u8,
    #[serde(default)]
    pub weapons: Vec<Battery>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battery {
    pub kind: WeaponKind,
    pub dice: u8,
    /// For missiles, if not the usual number.
    #[serde(default)]
    pub salvos: Option<u8>,
}

/// How a flagship spends its extra points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Flagship {
    pub armor: u8,
    pub shields: u8,
    pub ecm: u8,
    pub aa: u8,
    pub hp: u8,
    pub speed: u8,
    pub init: u8,
    pub command: u8,
    /// Extra dice for weapons that the class has.
    pub weapons: BTreeMap<WeaponKind, u8>,
    /// Paid for in Space and cost, not in points.
    pub spinal_cannon: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heirloom {
    OscillationOverthruster,
    Epitaph,
    MimeticPolyalloy,
    DilithiumCrystals,
    FluxCapacitor,
    Zohar,
    SongOfNephilim,
    JediHolocron,
}

impl fmt::Display for Heirloom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Heirloom::OscillationOverthruster => "Oscillation Overthruster",
            Heirloom::Epitaph => "Epitaph",
            Heirloom::MimeticPolyalloy => "Mimetic Polyalloy",
            Heirloom::DilithiumCrystals => "Dilithium Crystals",
            Heirloom::FluxCapacitor => "Flux Capacitor",
            Heirloom::Zohar => "Zohar",
            Heirloom::SongOfNephilim => "Song of Nephilim",
            Heirloom::JediHolocron => "Jedi Holocron",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Price {
    pub space: u32,
    pub cost: Cost,
}

/// The multiplier is Space squared, over 100.
fn multiplier_hundredths(space: u32) -> u64 {
    u64::from(space).pow(2)
}

impl Price {
    pub fn multiplier(self) -> f64 {
        multiplier_hundredths(self.space) as f64 / 100.0
    }
}

impl Class {
    pub fn price(&self, spinal_cannon: bool, building: &Building) -> Result<Price, SetupError> {
        let mut parts = vec![
            (building.armor, self.armor),
            (building.shield, self.shields),
            (building.anti_air, self.aa),
            (building.two_hp, self.hp.div_ceil(2)),
            (building.command, self.command),
            (building.spinal_cannon, spinal_cannon.into()),
        ];
        for battery in &self.weapons {
            parts.push((battery.part(building)?, battery.dice));
        }
        let total = |of: fn(Part) -> u8| -> u32 {
            parts.iter().map(|&(part, count)| u32::from(of(part)) * u32::from(count)).sum()
        };
        let engines = building
            .engine_hundredths
            .get(usize::from(self.speed))
            .ok_or_else(|| SetupError(format!("no engines are built for speed {}", self.speed)))?;
        let space = total(|part| part.space);
        // These rates are in hundredths too.
        let rate = u64::from(*engines) + u64::from(building.ecm_hundredths) * u64::from(self.ecm);
        let scaled = multiplier_hundredths(space).saturating_mul(rate);
        let cost = scaled.saturating_add(u64::from(total(|part| part.cost)) * Cost::PER_DUCAT);
        Ok(Price { space, cost: Cost(cost) })
    }

    /// This class with a flagship's points added.
    pub fn as_flagship(&self, extra: &Flagship, building: &Building) -> Result<Class, SetupError> {
        let mut class = self.clone();
        let mut spent = 0_u32;
        let mut raise = |stat: &mut u8, by: u8| {
            *stat = stat.saturating_add(by);
            spent += u32::from(by);
        };
        raise(&mut class.armor, extra.armor);
        raise(&mut class.shields, extra.shields);
        raise(&mut class.ecm, extra.ecm);
        raise(&mut class.aa, extra.aa);
        raise(&mut class.hp, extra.hp);
        raise(&mut class.speed, extra.speed);
        raise(&mut class.init, extra.init);
        raise(&mut class.command, extra.command);
        for (&kind, &dice) in &extra.weapons {
            let battery = class.weapons.iter_mut().find(|battery| battery.kind == kind);
            let missing = || SetupError(format!("its class has no {kind:?} to add dice to"));
            raise(&mut battery.ok_or_else(missing)?.dice, dice);
        }
        let allowed = building.flagship_points;
        SetupError::unless(spent <= allowed.into(), || {
            format!("a flagship has {allowed} points to spend, not {spent}")
        })?;
        if extra.spinal_cannon {
            let dice = building.spinal_dice;
            class.weapons.push(Battery { kind: WeaponKind::SpinalCannon, dice, salvos: None });
        }
        Ok(class)
    }
}

impl Battery {
    /// The salvos that it starts with, if it can run out.
    pub fn magazine(self, building: &Building) -> Option<u8> {
        (self.kind == WeaponKind::Missile).then(|| self.salvos.unwrap_or(building.usual_salvos))
    }

    fn part(self, building: &Building) -> Result<Part, SetupError> {
        let kind = self.kind;
        SetupError::unless(self.dice > 0, || format!("its {kind:?} has no dice"))?;
        let part = match (self.magazine(building), self.salvos) {
            (Some(salvos), _) => building.missiles.get(&salvos).ok_or_else(|| {
                let built: Vec<_> = building.missiles.keys().map(u8::to_string).collect();
                format!("missiles come with {} salvos, not {salvos}", built.join(" or "))
            }),
            (None, Some(_)) => Err(format!("only missiles have salvos, and {kind:?} is not one")),
            (None, None) => building.weapons.get(&kind).ok_or_else(|| {
                format!("a class cannot list {kind:?}: it comes with a flagship or an option")
            }),
        };
        part.copied().map_err(SetupError)
    }
}
