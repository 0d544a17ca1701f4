//! The rule systems. None imports another, and none knows of the screen.

pub mod battle_cry;

/// Evaluates `$body` with `$R` standing for the rule system that `$id` names.
macro_rules! with_ruleset {
    ($id:expr, $R:ident => $body:expr) => {
        match $id {
            $crate::game::RulesetId::BattleCry => {
                type $R = $crate::rules::battle_cry::BattleCry;
                $body
            }
        }
    };
}

pub(crate) use with_ruleset;
