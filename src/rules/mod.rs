//! The rule systems. None imports another, and none knows of the screen.

pub mod battle_cry;
pub mod encounter_one;
pub mod fleet_combat;
pub mod quick_battle;
pub mod star_cruiser;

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
