//! The rule systems, and the macros that choose among them. None imports another, and none knows of the screen.

pub mod battle_cry;
pub mod encounter_one;
pub mod fleet_combat;
pub mod quick_battle;
pub mod star_cruiser;

#[cfg(test)]
mod calc_tests;

use serde::{Deserialize, Serialize};

use crate::game::{Harm, Ruleset, Scenario, ShipRules};
use battle_cry::BattleCry;
use encounter_one::EncounterOne;
use fleet_combat::FleetCombat;

/// Evaluates `$body` with `$R` standing for the rule system that `$id` names.
macro_rules! with_ruleset {
    ($id:expr, $R:ident => $body:expr) => {
        match $id {
            $crate::game::RulesetId::BattleCry => {
                type $R = $crate::rules::battle_cry::BattleCry;
                $body
            }
            $crate::game::RulesetId::EncounterOne => {
                type $R = $crate::rules::encounter_one::EncounterOne;
                $body
            }
            $crate::game::RulesetId::FleetCombat => {
                type $R = $crate::rules::fleet_combat::FleetCombat;
                $body
            }
        }
    };
}

pub(crate) use with_ruleset;

/// A value of whichever tabletop system a campaign's battles are fought in.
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
}

/// A battle's edit, which is stored as an [`AnyEdit`] is, or else one of a campaign's map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AnyEditOr<M> {
    BattleCry(<BattleCry as Ruleset>::Edit),
    EncounterOne(<EncounterOne as Ruleset>::Edit),
    FleetCombat(<FleetCombat as Ruleset>::Edit),
    Map(M),
}

impl<M> From<AnyEdit> for AnyEditOr<M> {
    fn from(edit: AnyEdit) -> Self {
        match edit {
            BySystem::BattleCry(edit) => Self::BattleCry(edit),
            BySystem::EncounterOne(edit) => Self::EncounterOne(edit),
            BySystem::FleetCombat(edit) => Self::FleetCombat(edit),
        }
    }
}

impl<M> AnyEditOr<M> {
    pub fn of_battle(self) -> Result<AnyEdit, M> {
        match self {
            Self::BattleCry(edit) => Ok(BySystem::BattleCry(edit)),
            Self::EncounterOne(edit) => Ok(BySystem::EncounterOne(edit)),
            Self::FleetCombat(edit) => Ok(BySystem::FleetCombat(edit)),
            Self::Map(edit) => Err(edit),
        }
    }
}

pub type AnyScenario = BySystem<Scenario<BattleCry>, Scenario<EncounterOne>, Scenario<FleetCombat>>;

/// Unwraps values of one system and evaluates `$body`, with `$R` standing for that system and
/// `$wrap` for its variant. `else` is for values of different systems.
macro_rules! each {
    ($R:ident $(as $wrap:ident)?, $($part:pat_param = $value:expr),+ => $body:expr $(, else $other:expr)?) => {
        match ($($value,)+) {
            ($($crate::rules::BySystem::BattleCry($part),)+) => {
                #[allow(dead_code)]
                type $R = $crate::rules::battle_cry::BattleCry;
                $(use $crate::rules::BySystem::BattleCry as $wrap;)?
                $body
            }
            ($($crate::rules::BySystem::EncounterOne($part),)+) => {
                #[allow(dead_code)]
                type $R = $crate::rules::encounter_one::EncounterOne;
                $(use $crate::rules::BySystem::EncounterOne as $wrap;)?
                $body
            }
            ($($crate::rules::BySystem::FleetCombat($part),)+) => {
                #[allow(dead_code)]
                type $R = $crate::rules::fleet_combat::FleetCombat;
                $(use $crate::rules::BySystem::FleetCombat as $wrap;)?
                $body
            }
            $(_ => $other,)?
        }
    };
}

pub(crate) use each;

/// Takes one system's values out of a [`BySystem`], and puts them in.
pub trait Wrapped: ShipRules {
    fn any_order(order: Self::Order) -> AnyOrder;
    fn any_edit(edit: Self::Edit) -> AnyEdit;
    fn setup_of(any: &AnySetup) -> Option<&Self::Setup>;
    fn scenario_of(any: &AnyScenario) -> Option<&Scenario<Self>>;
    fn state_of(any: &AnyState) -> Option<&Self::State>;
    fn order_of(any: &AnyOrder) -> Option<&Self::Order>;
    fn edit_of(any: &AnyEdit) -> Option<&Self::Edit>;
    fn event_of(any: &AnyEvent) -> Option<&Self::Event>;
}

macro_rules! wrapped {
    (@of $R:ident: $($name:ident $Any:ident $Own:ty),*) => {$(
        fn $name(any: &$Any) -> Option<&$Own> {
            if let BySystem::$R(own) = any { Some(own) } else { None }
        }
    )*};
    ($($R:ident),*) => {$(
        impl Wrapped for $R {
            fn any_order(order: Self::Order) -> AnyOrder {
                BySystem::$R(order)
            }

            fn any_edit(edit: Self::Edit) -> AnyEdit {
                BySystem::$R(edit)
            }

            wrapped!(@of $R: setup_of AnySetup Self::Setup, scenario_of AnyScenario Scenario<Self>, state_of AnyState Self::State,
                order_of AnyOrder Self::Order, edit_of AnyEdit Self::Edit, event_of AnyEvent Self::Event);
        }
    )*};
}

wrapped!(BattleCry, EncounterOne, FleetCombat);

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
