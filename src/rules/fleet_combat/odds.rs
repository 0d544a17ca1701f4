//! Exact expected damage, from the functions that resolve a volley.
//!
//! It takes each wing's figures as they now stand, and supposes that the enemy flies no pattern
//! but those that it has openly declared. No secret guess reads the enemy, unless that is asked for.

use std::collections::BTreeMap;

use super::{
    WingId,
    firing::{self, Accuracy, Shot},
    maneuver::{self, Difficulty, Grade, Posture},
    pairing,
    patterns::{Effect, PatternId},
    plans::Plan,
    reading,
    state::{Engagement, State},
    terrain,
};
use crate::game::chance;

/// The chance and the damage of each accuracy.
pub fn volley(state: &State, shot: Shot) -> [(f64, u32); 3] {
    let aim = shot.aim(state);
    let chances = firing::chances(&state.tables().volleys, aim.skill.total());
    Accuracy::ALL
        .map(|accuracy| (chances[accuracy as usize], shot.impact(state, &aim, accuracy).damage))
}

fn mean(outcomes: &[(f64, u32)]) -> f64 {
    outcomes.iter().map(|&(chance, damage)| chance * f64::from(damage)).sum()
}

/// With no pattern on either side.
pub fn plain(state: &State, wing: WingId, target: WingId) -> f64 {
    mean(&volley(state, Shot::plain(state, wing, target)))
}

/// As [`plain`], if it has read the enemy.
pub fn if_read(state: &State, wing: WingId, target: WingId) -> f64 {
    mean(&volley(state, Shot { read: true, ..Shot::plain(state, wing, target) }))
}

/// As [`plain`], the chance that one volley destroys the whole wing.
pub fn chance_to_destroy(state: &State, wing: WingId, target: WingId) -> f64 {
    let outcomes = volley(state, Shot::plain(state, wing, target)).into_iter();
    outcomes
        .filter(|&(_, damage)| damage >= state.figures(target).size)
        .fold(0.0, |sum, (chance, _)| sum + chance)
}

/// By grade, for one of that many wings that fly the pattern together.
pub fn attack_chances(state: &State, wing: WingId, pattern: PatternId, wings: usize) -> [f64; 3] {
    let complexity = state.roster.pattern(pattern).complexity_for(wings);
    Difficulty::of(state, wing, complexity).chances(&state.tables().maneuvers)
}

/// Postures, each with its chance.
#[derive(Default)]
struct Postures(Vec<(Posture, f64)>);

impl Postures {
    fn level() -> Self {
        Self(vec![(Posture::default(), 1.0)])
    }

    fn add(&mut self, posture: Posture, chance: f64) {
        match self.0.iter_mut().find(|(known, _)| *known == posture) {
            Some((_, total)) => *total += chance,
            None => self.0.push((posture, chance)),
        }
    }

    fn mean(&self, value: impl Fn(Posture) -> f64) -> f64 {
        self.0.iter().map(|&(posture, chance)| chance * value(posture)).sum()
    }

    /// Of the attacker at `place`, once they have all flown the pattern.
    fn after_attack(
        state: &State,
        attackers: &[WingId],
        target: WingId,
        pattern: Option<PatternId>,
        place: usize,
    ) -> Self {
        let Some(pattern) = pattern else { return Self::level() };
        let effect = state.roster.pattern(pattern).effect;
        // Only an envelopment cares which of the other wings did what, and a pack not at all.
        let ordered = matches!(effect, Effect::Envelop { .. });
        let flying = if matches!(effect, Effect::Pack { .. }) {
            &attackers[place..=place]
        } else {
            attackers
        };
        let wing = attackers[place];
        let mut ways = BTreeMap::from([((Grade::Success, Vec::new()), 1.0)]);
        for &flier in flying {
            let chances = attack_chances(state, flier, pattern, attackers.len());
            for ((own, others), chance) in std::mem::take(&mut ways) {
                for grade in Grade::ALL {
                    let mut way = (if flier == wing { grade } else { own }, others.clone());
                    way.1.extend((flier != wing).then_some(grade));
                    if !ordered {
                        way.1.sort_unstable();
                    }
                    *ways.entry(way).or_default() += chance * chances[grade as usize];
                }
            }
        }
        let mut postures = Self::default();
        for ((own, mut grades), chance) in ways {
            let place = place.min(grades.len());
            grades.insert(place, own);
            let benefit = maneuver::attack_benefit(state, wing, pattern, &grades, place);
            let earned = Posture { benefit, ..Posture::default() };
            postures.add(
                earned.with_flown((pattern, state.roster.pattern(pattern)), own, target),
                chance,
            );
        }
        postures
    }

    /// With the chance that it tries the evasion, and fails.
    fn after_evasion(
        &self,
        state: &State,
        wing: WingId,
        pattern: PatternId,
        (place, threat): &(usize, Onslaught),
    ) -> (Self, f64) {
        let chances = maneuver::evasion_difficulty(state, wing, pattern, *place)
            .chances(&state.tables().maneuvers);
        let (mut after, mut failure) = (Self::default(), 0.0);
        for &(posture, chance) in &self.0 {
            let foe = posture.evades(state, wing, pattern, threat.attackers);
            failure += foe.map_or(0.0, |_| chance * (1.0 - chances[0]));
            for grade in Grade::ALL {
                let flown = foe.map_or(posture, |foe| {
                    posture.with_flown((pattern, state.roster.pattern(pattern)), grade, foe)
                });
                after.add(flown, chance * chances[grade as usize]);
            }
        }
        (after, failure)
    }
}

/// Wings that fire at one target together, with every way in which their pattern can go.
struct Onslaught<'a> {
    attackers: &'a [WingId],
    target: WingId,
    postures: Vec<Postures>,
    pack_percent: Option<u32>,
}

impl<'a> Onslaught<'a> {
    fn new(
        state: &State,
        attackers: &'a [WingId],
        target: WingId,
        pattern: Option<PatternId>,
    ) -> Self {
        let postures = (0..attackers.len())
            .map(|place| Postures::after_attack(state, attackers, target, pattern, place));
        Self {
            attackers,
            target,
            postures: postures.collect(),
            pack_percent: firing::pack_percent(state, pattern),
        }
    }

    /// Each fires its stronger weapon. If `guessed`, it reads the target whatever it flies.
    fn damage(&self, state: &State, theirs: Posture, guessed: bool) -> f64 {
        let pack = if self.pack_percent.is_some() { self.attackers } else { &[] };
        let (mut separate, mut pool) = (0.0, vec![1.0]);
        for (&wing, postures) in self.attackers.iter().zip(&self.postures) {
            let plain = Shot::plain(state, wing, self.target);
            let (mut pooled, mut read_in_pool) = (0.0, false);
            for &(own, chance) in &postures.0 {
                let read = guessed || reading::reads(state, [wing, self.target], own, theirs);
                let shot = Shot { own, theirs, pack, read, ..plain };
                read_in_pool |= read && shot.pools();
                let outcomes = volley(state, shot);
                separate += chance * mean(&outcomes[usize::from(shot.pools())..]);
                pooled += if shot.pools() { chance * outcomes[0].0 } else { 0.0 };
            }
            if pooled > 0.0 {
                let offense =
                    Shot { read: read_in_pool, ..plain }.aim(state).offense.total() as usize;
                for (total, chance) in std::mem::take(&mut pool).into_iter().enumerate() {
                    chance::add(&mut pool, total, chance * (1.0 - pooled));
                    chance::add(&mut pool, total + offense, chance * pooled);
                }
            }
        }
        let Some(percent) = self.pack_percent else { return separate };
        let damage =
            |offense| firing::pooled_impact(state, pack, self.target, offense, percent).damage;
        separate
            + pool
                .into_iter()
                .zip(0..)
                .map(|(chance, offense)| chance * f64::from(damage(offense)))
                .sum::<f64>()
    }
}

/// What all the attackers of an engagement deal, with the pattern that they have declared.
pub fn together(state: &State, engagement: &Engagement) -> f64 {
    let Engagement { attackers, target, combined } = engagement;
    Onslaught::new(state, attackers, *target, *combined).damage(state, Posture::default(), false)
}

/// Expected damage over the round. For a wing in a combined attack, `dealt` is the whole attack's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    pub dealt: f64,
    pub taken: f64,
}

/// One wing's round, ready to weigh any number of plans.
pub struct Prospects<'a> {
    state: &'a State,
    wing: WingId,
    attack: Option<&'a Engagement>,
    /// A combined attack's postures for this wing, and its damage, which no plan changes.
    declared: Option<(Postures, f64)>,
    /// What is fired at it, each with its place in the round's list.
    threats: Vec<(usize, Onslaught<'a>)>,
}

impl<'a> Prospects<'a> {
    pub fn of(state: &'a State, wing: WingId) -> Self {
        let attack = pairing::attack_of(state, wing).map(|(_, attack)| attack);
        let declared = attack.filter(|attack| attack.combined.is_some()).map(|group| {
            let place = group.attackers.iter().position(|&member| member == wing).unwrap_or(0);
            (
                Postures::after_attack(
                    state,
                    &group.attackers,
                    group.target,
                    group.combined,
                    place,
                ),
                together(state, group),
            )
        });
        let threat =
            |(place, Engagement { attackers, target, combined }): (usize, &'a Engagement)| {
                if *target == wing {
                    return Some((place, Onslaught::new(state, attackers, wing, *combined)));
                }
                let answered = attackers[0] == wing && pairing::answers(state, *target, place);
                answered.then(|| {
                    (place, Onslaught::new(state, std::slice::from_ref(target), wing, None))
                })
            };
        Self {
            state,
            wing,
            attack,
            declared,
            threats: state.engagements.iter().enumerate().filter_map(threat).collect(),
        }
    }

    /// The place in the round's list at which it would first fly that evasion.
    pub fn first_evasion(&self, pattern: PatternId) -> Option<usize> {
        let evades = |foes| Posture::default().evades(self.state, self.wing, pattern, foes);
        let first = self.threats.iter().find(|(_, threat)| evades(threat.attackers).is_some());
        first.map(|&(place, _)| place)
    }

    /// The wing at which it fires, if any.
    pub fn mark(&self) -> Option<WingId> {
        let answering = self
            .threats
            .first()
            .filter(|(place, _)| pairing::answers(self.state, self.wing, *place));
        self.attack.map(|attack| attack.target).or(answering.map(|(_, threat)| threat.attackers[0]))
    }

    pub fn forecast(&self, plan: Plan) -> Forecast {
        self.forecast_if(plan, false)
    }

    /// What it deals if its target goes the way of its attack, and what it takes if every wing that
    /// attacks it alone reads it.
    pub fn forecast_if_read(&self, plan: Plan) -> Forecast {
        self.forecast_if(plan, true)
    }

    fn forecast_if(&self, plan: Plan, guessed: bool) -> Forecast {
        let (state, wing) = (self.state, self.wing);
        let mut postures = match (&self.declared, self.attack) {
            (Some((postures, _)), _) => Postures(postures.0.clone()),
            (None, Some(own)) => Postures::after_attack(state, &[wing], own.target, plan.attack, 0),
            (None, None) => Postures::level(),
        };
        let fire = |postures: &Postures| {
            let Some(target) = self.mark() else { return 0.0 };
            let shot = |own: Posture| Shot {
                own,
                weapon: plan.weapon,
                read: guessed && own.has_flown_attack(),
                ..Shot::plain(state, wing, target)
            };
            postures.mean(|own| mean(&volley(state, shot(own))))
        };
        let (mut dealt, mut taken) = (self.declared.as_ref().map(|&(_, dealt)| dealt), 0.0);
        let mut failures =
            postures.mean(|own| f64::from(own.attack.is_some() && !own.has_flown_attack()));
        for placed @ (place, threat) in &self.threats {
            // It fires in the first engagement that it is in, after any evasion there.
            if pairing::is_engaged_before(state, wing, *place) {
                dealt = dealt.or_else(|| Some(fire(&postures)));
            }
            if let Some(pattern) = plan.evasion {
                let (after, failure) = postures.after_evasion(state, wing, pattern, placed);
                (postures, failures) = (after, failures + failure);
            }
            let Engagement { target, combined, .. } = state.engagements[*place];
            let guessed = guessed && target == wing && combined.is_none();
            taken += postures.mean(|theirs| threat.damage(state, theirs, guessed));
        }
        taken += failures * f64::from(terrain::collision_damage(state, wing));
        Forecast { dealt: dealt.unwrap_or_else(|| fire(&postures)), taken }
    }
}
