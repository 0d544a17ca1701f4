//! The tabletop system in which a campaign's battles are fought, whichever of the three it is.

use serde::{Deserialize, Serialize};

use crate::{
    ai::Tactics,
    content::Content,
    game::{Ruleset, Stored},
    rules::{
        battle_cry::{self, BattleCry, numbers::Points},
        encounter_one::{self, EncounterOne, design::Item},
        fleet_combat::{self, FleetCombat},
    },
    workshop::DesignRules,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BySystem<A, B, C> {
    BattleCry(A),
    EncounterOne(B),
    FleetCombat(C),
}

macro_rules! any {
    ($($Name:ident = $Trait:ident::$Part:ident;)*) => {$(
        pub type $Name = BySystem<
            <BattleCry as $Trait>::$Part,
            <EncounterOne as $Trait>::$Part,
            <FleetCombat as $Trait>::$Part,
        >;
    )*};
}

any! {
    AnySetup = Ruleset::Setup;
    AnyState = Ruleset::State;
    AnyOrder = Ruleset::Order;
    AnyEdit = Ruleset::Edit;
    AnyEvent = Ruleset::Event;
    AnyWear = Ruleset::Wear;
    AnyScenario = Content::Scenario;
}

/// Unwraps values of one system and evaluates `$body`, with `$R` standing for that system and
/// `$wrap` for its variant. `else` is for values of different systems.
macro_rules! each {
    ($R:ident $(as $wrap:ident)?, $($part:pat_param = $value:expr),+ => $body:expr $(, else $other:expr)?) => {
        match ($($value,)+) {
            ($($crate::campaign::BySystem::BattleCry($part),)+) => {
                #[allow(dead_code)]
                type $R = $crate::rules::battle_cry::BattleCry;
                $(use $crate::campaign::BySystem::BattleCry as $wrap;)?
                $body
            }
            ($($crate::campaign::BySystem::EncounterOne($part),)+) => {
                #[allow(dead_code)]
                type $R = $crate::rules::encounter_one::EncounterOne;
                $(use $crate::campaign::BySystem::EncounterOne as $wrap;)?
                $body
            }
            ($($crate::campaign::BySystem::FleetCombat($part),)+) => {
                #[allow(dead_code)]
                type $R = $crate::rules::fleet_combat::FleetCombat;
                $(use $crate::campaign::BySystem::FleetCombat as $wrap;)?
                $body
            }
            $(_ => $other,)?
        }
    };
}

pub(crate) use each;

/// A ship's damage in points, by what it takes to put right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Harm {
    pub hull: u8,
    /// What lies inside the hull, which the crew can repair with what they have.
    pub systems: u8,
    /// Armor and weapons, which take supplies.
    pub fixtures: u8,
    /// Salvos fired, which take supplies and no repair.
    pub ammunition: u8,
}

impl Harm {
    /// All that needs repair.
    pub fn points(self) -> u32 {
        [self.hull, self.systems, self.fixtures].into_iter().map(u32::from).sum()
    }
}

/// What a campaign needs to know of a tabletop system's ships.
pub trait CampaignRules: DesignRules + Tactics + Ruleset<Wear: Stored + Default> {
    fn wear_mut(ship: &mut Self::Ship) -> &mut Self::Wear;

    fn is_armed(class: &Self::Class) -> bool;

    /// The points of hull whose loss destroys it.
    fn hull(class: &Self::Class) -> u8;
    fn hull_lost(wear: &mut Self::Wear) -> &mut u8;
    fn harm(wear: &Self::Wear) -> Harm;

    /// Puts right that much, apart from the hull.
    fn repair(wear: &mut Self::Wear, work: Harm);
}

impl CampaignRules for BattleCry {
    fn wear_mut(ship: &mut Self::Ship) -> &mut Self::Wear {
        &mut ship.wear
    }

    fn is_armed(class: &Self::Class) -> bool {
        class.weapons.iter().any(|battery| battery.dice > 0)
    }

    fn hull(class: &Self::Class) -> u8 {
        class.hp
    }

    fn hull_lost(wear: &mut Self::Wear) -> &mut u8 {
        &mut wear.hp
    }

    fn harm(&battle_cry::scenario::Wear { shields, armor, hp, salvos }: &Self::Wear) -> Harm {
        let [systems, fixtures] = [shields, armor].map(|points| points.rounded_up() as u8);
        Harm { hull: hp, systems, fixtures, ammunition: salvos }
    }

    fn repair(wear: &mut Self::Wear, work: Harm) {
        wear.shields = wear.shields.less(Points::whole(work.systems));
        wear.armor = wear.armor.less(Points::whole(work.fixtures));
        wear.salvos -= work.ammunition;
    }
}

fn is_fixture(item: Item) -> bool {
    item.weapon().is_some() || item == Item::PointDefence
}

impl CampaignRules for EncounterOne {
    fn wear_mut(ship: &mut Self::Ship) -> &mut Self::Wear {
        &mut ship.wear
    }

    fn is_armed(class: &Self::Class) -> bool {
        class.each_item().any(|item| item.weapon().is_some())
    }

    fn hull(class: &Self::Class) -> u8 {
        class.each_item().count() as u8
    }

    fn hull_lost(wear: &mut Self::Wear) -> &mut u8 {
        &mut wear.hull
    }

    fn harm(encounter_one::scenario::Wear { hull, items, .. }: &Self::Wear) -> Harm {
        let fixtures = items.iter().filter(|&&item| is_fixture(item)).count() as u8;
        Harm { hull: *hull, systems: items.len() as u8 - fixtures, fixtures, ammunition: 0 }
    }

    fn repair(wear: &mut Self::Wear, mut work: Harm) {
        wear.items.retain(|&item| {
            let left = if is_fixture(item) { &mut work.fixtures } else { &mut work.systems };
            std::mem::replace(left, left.saturating_sub(1)) == 0
        });
    }
}

impl CampaignRules for FleetCombat {
    fn wear_mut(ship: &mut Self::Ship) -> &mut Self::Wear {
        &mut ship.wear
    }

    fn is_armed(class: &Self::Class) -> bool {
        [&class.weapon].into_iter().chain(&class.second_weapon).any(|weapon| weapon.damage > 0)
    }

    fn hull(class: &Self::Class) -> u8 {
        class.size
    }

    fn hull_lost(wear: &mut Self::Wear) -> &mut u8 {
        &mut wear.damage
    }

    fn harm(&fleet_combat::scenario::Wear { damage }: &Self::Wear) -> Harm {
        Harm { hull: damage, ..Harm::default() }
    }

    fn repair(_: &mut Self::Wear, _: Harm) {}
}

impl AnyWear {
    pub fn harm(&self) -> Harm {
        each!(R, wear = self => R::harm(wear))
    }

    /// `work` is no more than [`Self::harm`].
    pub fn repair(&mut self, work: Harm) {
        each!(R, wear = self => {
            *R::hull_lost(wear) -= work.hull;
            R::repair(wear, work);
        })
    }

    pub fn hull_lost(&mut self) -> &mut u8 {
        each!(R, wear = self => R::hull_lost(wear))
    }
}

impl std::fmt::Display for AnyWear {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        each!(R, wear = self => wear.fmt(f))
    }
}
