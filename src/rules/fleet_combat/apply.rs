//! Events into the state. Only assignments belong here: a rule would change how old saves load.

use std::sync::Arc;

use super::{
    WingId,
    edit::Change,
    events::Event,
    maneuver::{Grade, Posture, Test},
    patterns::{Effect, Pattern, PatternId, Role},
    state::{Engagement, Hit, Stage, State, Turn, Wing},
};
use crate::game::{Fate, Seat};

impl State {
    // The lab applies millions of events a second, and most are one assignment.
    #[inline(always)]
    pub(super) fn apply(&mut self, event: &Event) {
        if !matches!(event, Event::Parley(_) | Event::PlansSeen { .. }) {
            // Whatever is still owed after an order is asked again.
            self.awaited = None;
        }
        match *event {
            Event::Asked(seat, decision) => self.awaited = Some((seat, decision)),
            Event::StageBegan(stage) => self.stage = stage,
            Event::Divided { seat, ref wings } => {
                self.wings.retain(|wing| wing.seat != seat || wing.is_expected());
                let wing = |(plan, figures)| Wing::new(&self.roster, seat, plan, figures);
                self.wings.extend(wings.iter().cloned().map(wing));
                self.wings.sort_by_key(|wing| (wing.seat, wing.is_expected()));
                self.next_seat = Seat(seat.0 + 1);
            }
            Event::RoundBegan { round } => {
                (self.round, self.stage, self.next_seat) = (round, Stage::Declaring, Seat(0));
                self.engagements.clear();
                for wing in &mut self.wings {
                    let Posture { attack, evasion, .. } = std::mem::take(&mut wing.turn).posture;
                    wing.last_flown =
                        [attack, evasion].map(|flown| flown.map(|(pattern, _)| pattern));
                }
            }
            Event::Arrived { wing } => {
                self.wing_mut(wing).fate = Fate::InAction;
                // The lull before it came is no stalemate.
                self.last_damage_round = self.round;
            }
            Event::StandingOrdersSet { wing, orders } => {
                self.wing_mut(wing).standing_orders = orders
            }
            Event::WithdrawalDeclared { wing, withdrawing } => {
                self.wing_mut(wing).withdrawing = withdrawing
            }
            Event::SentToPlanet { wing } => {
                self.sent_to_planet[self.wing(wing).side.index()] = Some(wing)
            }
            Event::PlanetHeld { wing } => self.turn_mut(wing).holds_planet = true,
            Event::Ready { seat } => self.next_seat = Seat(seat.0 + 1),
            Event::InitiativeRolled { wing, margin, .. } => {
                self.turn_mut(wing).margin = Some(margin)
            }
            Event::Ranked { wing, place } => self.turn_mut(wing).place = place,
            Event::Targeted { wing, target } => {
                self.engagements.push(Engagement::single(wing, target));
                self.turn_mut(wing).engaged = true;
                let target = self.turn_mut(target);
                (target.engaged, target.attackers) = (true, target.attackers + 1);
            }
            Event::Withdrew { wing } => {
                self.wing_mut(wing).fate = Fate::Withdrawn;
                self.engagements.retain(|engagement| engagement.target != wing);
                self.turn_mut(wing).attackers = 0;
                for id in self.wing_ids() {
                    self.turn_mut(id).engaged =
                        self.engagements.iter().any(|engagement| engagement.involves(id));
                }
            }
            Event::Combined(ref group) => {
                self.turn_mut(group.target).attackers_settled = true;
                let joins = |single: &Engagement| group.attackers.contains(&single.attackers[0]);
                let place = self.engagements.iter().position(joins).unwrap_or(0);
                self.engagements.retain(|single| !joins(single));
                self.engagements.insert(place, group.clone());
            }
            Event::NotCombined { target } => self.turn_mut(target).attackers_settled = true,
            Event::Sealed { wing, plan } | Event::Revealed { wing, plan } => {
                self.turn_mut(wing).plan = Some(plan)
            }
            Event::Flown(Test { wing, foe, pattern, grade, .. }) => {
                let posture = &mut self.wings[wing.index()].turn.posture;
                *posture = posture.with_flown((pattern, self.roster.pattern(pattern)), grade, foe);
            }
            Event::Earned { wing, benefit } => self.turn_mut(wing).posture.benefit = benefit,
            Event::Guessed(guess) => {
                let side = self.wing(guess.wing).side;
                self.tallies[side.index()].count(Role::Attack, guess.attack);
                self.tallies[side.enemy().index()].count(Role::Evasion, guess.evasion);
            }
            Event::Collided { wing, damage } => {
                self.strike(wing, damage.into());
            }
            Event::Fired(ref volley) => match volley.impact {
                Some(impact) => {
                    let taken = self.strike(volley.target, impact.damage);
                    self.wing_mut(volley.wing).dealt += taken;
                }
                None => self.turn_mut(volley.wing).pooling = true,
            },
            Event::Pooled { target, wings, impact, .. } => {
                let share = self.strike(target, impact.damage).div_ceil(wings.into());
                for wing in self.wings.iter_mut().filter(|wing| wing.turn.pooling) {
                    (wing.dealt, wing.turn.pooling) = (wing.dealt + share, false);
                }
            }
            Event::Narrated(seat) => self.narrator = seat,
            Event::Chosen(ref ships) => self.chosen = Some(ships.clone()),
            Event::Spread { .. } | Event::Assigned { .. } => {
                self.chosen = None;
                self.hits.pop_front();
                self.last_damage_round = self.round;
            }
            Event::ShipHit { ship, damage, .. } => {
                self.damage[ship.index()] = damage;
                if self.roster.ship(ship).name.is_some() {
                    self.named_hit = Some((self.round, ship));
                }
            }
            Event::Recalculated { wing, figures, .. } => self.wing_mut(wing).figures = figures,
            Event::CommandShipLost { wing, .. } => {
                self.wing_mut(wing).command_lost = Some(self.round)
            }
            Event::WingDestroyed { wing } => {
                self.wing_mut(wing).fate = Fate::Destroyed;
                self.hits.retain(|hit| hit.wing != wing);
            }
            Event::FateTold(fate) => self.fates.push(fate),
            Event::Timed { minutes, .. } | Event::Retimed { minutes } => {
                self.minutes = Some(minutes)
            }
            Event::Edited(wing, ref change) => match **change {
                Change::Damaged(ship, damage) => self.damage[ship.index()] = damage,
                Change::Modified(stat, modifier) => {
                    self.wing_mut(wing).modifiers.set(stat, modifier)
                }
                Change::Arrived(_, ref class, ref spec) => {
                    self.damage.push(0);
                    self.roster.make_mut().enlist(class, spec);
                }
                Change::Joined(_) | Change::Removed(_) => {}
            },
            Event::Reformed { wing, ref plan, figures, command_lost } => {
                let wing = self.wing_mut(wing);
                (wing.plan, wing.figures, wing.command_lost) =
                    (Arc::new(*plan.clone()), figures, command_lost);
            }
            Event::Parley(event) => self.standing.apply(event),
            Event::Reserve(ref event) => self.apply_reserve(event),
            Event::PlansSeen { hidden, ref wings } => {
                self.hidden = hidden;
                for (wing, &seen) in self.wings.iter_mut().zip(wings) {
                    (wing.standing_orders, wing.turn.plan) = seen;
                }
            }
            Event::TieRolled { .. }
            | Event::Caught { .. }
            | Event::KeyShipLost { .. }
            | Event::Shortened { .. } => {}
        }
    }

    fn wing_mut(&mut self, id: WingId) -> &mut Wing {
        &mut self.wings[id.index()]
    }

    fn turn_mut(&mut self, id: WingId) -> &mut Turn {
        &mut self.wing_mut(id).turn
    }

    /// Returns as much of the damage as the wing has Size to take.
    fn strike(&mut self, wing: WingId, damage: u32) -> u64 {
        if damage > 0 {
            self.hits.push_back(Hit { wing, damage });
        }
        let wing = self.wing_mut(wing);
        let taken = damage.min(wing.figures.size).into();
        wing.taken += taken;
        taken
    }
}

impl Posture {
    /// Files a test's result by the pattern's row in the battle's own table. What comes of the
    /// result is for `maneuver` to say.
    #[inline]
    pub(super) fn with_flown(
        mut self,
        (id, row): (PatternId, &Pattern),
        grade: Grade,
        foe: WingId,
    ) -> Self {
        match row.role {
            Role::Attack => self.attack = Some((id, grade)),
            Role::Evasion => self.evasion = Some((id, grade)),
        }
        if matches!(row.effect, Effect::Close { .. }) {
            self.closed_on = Some(foe);
        }
        self
    }
}
