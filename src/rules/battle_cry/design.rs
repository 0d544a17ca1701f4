//! Ship classes and flagships, and the Space and cost that follow from a statline.

use std::{collections::BTreeMap, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    numbers::Cost,
    problem::RuleProblem,
    tables::{Building, Part, Tables, WeaponKind},
};
use crate::game::{SetupError, is_default};

/// Our ruling: the most Space for each Init. Any larger ship has 1.
const USUAL_INIT: [(u32, u8); 3] = [(20, 5), (35, 3), (85, 2)];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    /// See [`crate::content::silhouette`].
    #[serde(default)]
    pub silhouette: Arc<str>,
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
    /// The usual one for its Space, if it is left out.
    #[serde(default)]
    pub init: Option<u8>,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub salvos: Option<u8>,
}

/// How a flagship spends its extra points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Flagship {
    #[serde(skip_serializing_if = "is_default")]
    pub armor: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub shields: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub ecm: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub aa: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub hp: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub speed: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub init: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub command: u8,
    /// Extra dice for weapons that the class has.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: BTreeMap<WeaponKind, u8>,
    /// Paid for in Space and cost, not in points.
    #[serde(skip_serializing_if = "is_default")]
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

impl Heirloom {
    pub const ALL: [Self; 8] = [
        Self::OscillationOverthruster,
        Self::Epitaph,
        Self::MimeticPolyalloy,
        Self::DilithiumCrystals,
        Self::FluxCapacitor,
        Self::Zohar,
        Self::SongOfNephilim,
        Self::JediHolocron,
    ];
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

/// What a line of a ship's bill is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Component {
    Armor,
    Shields,
    AntiAir,
    Hp,
    Command,
    Weapon(WeaponKind),
    Ecm,
    Engines,
}

impl Component {
    pub fn in_words(self, count: u8, tables: &Tables) -> String {
        match self {
            Component::Armor => format!("{count} armor"),
            Component::Shields => format!("{count} shields"),
            Component::Hp => format!("{count} HP"),
            Component::AntiAir => format!("{count} anti-air"),
            Component::Command => format!("+{count} command"),
            Component::Weapon(kind) => format!("{count} {}", tables.weapons[&kind].name),
            Component::Ecm => format!("ECM +{count}, by the multiplier"),
            Component::Engines => format!("Speed {count}, by the multiplier"),
        }
    }
}

impl Class {
    /// Each component, with how much of it there is and what that adds.
    pub fn bill(
        &self,
        spinal_cannon: bool,
        building: &Building,
    ) -> Result<Vec<(Component, u8, Price)>, SetupError> {
        SetupError::unless_at_most(self.weapons.len(), ("a class", u8::MAX.into(), "`weapons`"))
            .map_err(|error| error.at("weapons"))?;
        let priced = |part: Part, count: u8| Price {
            space: u32::from(part.space) * u32::from(count),
            cost: Cost(u64::from(part.cost) * u64::from(count) * Cost::PER_DUCAT),
        };
        let mut bill = vec![
            (Component::Armor, self.armor, priced(building.armor, self.armor)),
            (Component::Shields, self.shields, priced(building.shield, self.shields)),
            (Component::Hp, self.hp, priced(building.two_hp, self.hp.div_ceil(2))),
            (Component::AntiAir, self.aa, priced(building.anti_air, self.aa)),
            (Component::Command, self.command, priced(building.command, self.command)),
        ];
        for battery in &self.weapons {
            let price = priced(battery.part(building)?, battery.dice);
            bill.push((Component::Weapon(battery.kind), battery.dice, price));
        }
        if spinal_cannon {
            let price = priced(building.spinal_cannon, 1);
            bill.push((Component::Weapon(WeaponKind::SpinalCannon), building.spinal_dice, price));
        }
        let engines = building
            .engine_hundredths
            .get(usize::from(self.speed))
            .ok_or_else(|| SetupError::new(RuleProblem::NoEngines { speed: self.speed }))?;
        let multiplier = multiplier_hundredths(bill.iter().map(|line| line.2.space).sum());
        // These rates are in hundredths too.
        let scaled = |rate: u64| Price { space: 0, cost: Cost(multiplier.saturating_mul(rate)) };
        let ecm = u64::from(building.ecm_hundredths) * u64::from(self.ecm);
        bill.push((Component::Ecm, self.ecm, scaled(ecm)));
        bill.push((Component::Engines, self.speed, scaled((*engines).into())));
        Ok(bill)
    }

    pub fn price(&self, spinal_cannon: bool, building: &Building) -> Result<Price, SetupError> {
        let add = |sum: Price, (.., line): (Component, u8, Price)| Price {
            space: sum.space + line.space,
            cost: Cost(sum.cost.0.saturating_add(line.cost.0)),
        };
        let nothing = Price { space: 0, cost: Cost(0) };
        Ok(self.bill(spinal_cannon, building)?.into_iter().fold(nothing, add))
    }

    /// Its own, or else the usual one for its Space.
    pub fn init(&self, building: &Building) -> Result<u8, SetupError> {
        let usual = |price: Price| {
            USUAL_INIT.iter().find(|&&(most, _)| price.space <= most).map_or(1, |&(_, init)| init)
        };
        self.init.map_or_else(|| self.price(false, building).map(usual), Ok)
    }

    /// This class with a flagship's points added.
    pub fn as_flagship(&self, extra: &Flagship, building: &Building) -> Result<Class, SetupError> {
        let mut class = self.clone();
        let raise = |stat: &mut u8, by: u8| *stat = stat.saturating_add(by);
        raise(&mut class.armor, extra.armor);
        raise(&mut class.shields, extra.shields);
        raise(&mut class.ecm, extra.ecm);
        raise(&mut class.aa, extra.aa);
        raise(&mut class.hp, extra.hp);
        raise(&mut class.speed, extra.speed);
        raise(class.init.insert(self.init(building)?), extra.init);
        raise(&mut class.command, extra.command);
        for (&kind, &dice) in &extra.weapons {
            let battery = class.weapons.iter_mut().find(|battery| battery.kind == kind);
            let missing = || SetupError::new(RuleProblem::NoWeaponToRaise(kind)).at("flagship");
            raise(&mut battery.ok_or_else(missing)?.dice, dice);
        }
        let (allowed, spent) = (building.flagship_points, extra.points());
        SetupError::unless_at("flagship", spent <= allowed.into(), || {
            RuleProblem::FlagshipPoints { allowed, spent }
        })?;
        if extra.spinal_cannon {
            let dice = building.spinal_dice;
            class.weapons.push(Battery { kind: WeaponKind::SpinalCannon, dice, salvos: None });
        }
        Ok(class)
    }
}

impl Flagship {
    /// How many it spends.
    pub fn points(&self) -> u32 {
        let Self { armor, shields, ecm, aa, hp, speed, init, command, ref weapons, .. } = *self;
        let raised = [armor, shields, ecm, aa, hp, speed, init, command];
        raised.iter().chain(weapons.values()).map(|&by| u32::from(by)).sum()
    }
}

impl Battery {
    /// The salvos that it starts with, if it can run out.
    pub fn magazine(self, building: &Building) -> Option<u8> {
        (self.kind == WeaponKind::Missile).then(|| self.salvos.unwrap_or(building.usual_salvos))
    }

    fn part(self, building: &Building) -> Result<Part, SetupError> {
        let kind = self.kind;
        SetupError::unless(self.dice > 0, || RuleProblem::NoDice(kind))?;
        let part = match (self.magazine(building), self.salvos) {
            (Some(salvos), _) => building.missiles.get(&salvos).ok_or_else(|| {
                let built: Vec<_> = building.missiles.keys().map(u8::to_string).collect();
                RuleProblem::SalvoCount { built: built.join(" or "), salvos }
            }),
            (None, Some(_)) => Err(RuleProblem::NotAMissile(kind)),
            (None, None) => building.weapons.get(&kind).ok_or(RuleProblem::NotForSale(kind)),
        };
        part.copied().map_err(SetupError::new)
    }
}
