//! What command ships and the flagship add to initiative and attacks, and what their loss takes.

use super::{WingId, edit::Stat, rule::Rule, state::State};
use crate::game::{Accumulator, Side, Sum};

/// Adds the wing's terms. It shares the loss of a command ship with the wings of its `pack`.
#[inline]
pub(super) fn add_terms(state: &State, id: WingId, pack: &[WingId], skill: &mut Sum<Rule>) {
    let (wing, rules) = (state.wing(id), &state.tables().command);
    if wing.plan.command_ship.is_some() && wing.command_lost.is_none() {
        skill.add(Rule::CommandShip, rules.bonus);
    }
    if is_leaderless(state, id) || pack.iter().any(|&wing| is_leaderless(state, wing)) {
        skill.add(Rule::CommandShipLost, -i32::from(rules.loss_penalty));
    }
    if has_lost_flagship(state, wing.side) {
        skill.add(Rule::FlagshipLost, -i32::from(rules.flagship_penalty));
    }
}

/// Whether it has lost its command ship lately, and has no key ship to rally to.
#[inline]
pub fn is_leaderless(state: &State, id: WingId) -> bool {
    let (wing, rounds) = (state.wing(id), u16::from(state.tables().command.loss_rounds));
    wing.command_lost.is_some_and(|lost| state.round <= lost + rounds)
        && wing.plan.key_ship.is_none_or(|key| state.left(key.ship) == 0)
}

pub fn has_lost_flagship(state: &State, side: Side) -> bool {
    state
        .wings
        .iter()
        .any(|wing| wing.command_lost.is_some() && wing.side == side && wing.plan.flagship)
}

pub(super) fn has_first_initiative(state: &State, wing: WingId) -> bool {
    state.round == 1 && state.roster.first_initiative == Some(state.wing(wing).side)
}

pub fn initiative_skill(state: &State, wing: WingId) -> Sum<Rule> {
    let mut skill = Sum::of(Rule::TacticalSkill, state.figures(wing).tactical);
    add_terms(state, wing, &[], &mut skill);
    if has_first_initiative(state, wing) {
        skill
            .add(Rule::FirstInitiative, state.tables().rulings.first_initiative_bonus.unwrap_or(0));
    }
    skill.add_modifiers(Rule::Referee, state.wing(wing).modifiers.on(Stat::Initiative), i32::MIN);
    skill
}
