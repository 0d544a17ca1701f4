//! The movement phase: breaking off, and flying patterns.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    MOST_WINGS, WingId,
    events::Event,
    pairing,
    patterns::{Complexity, Effect, PatternId},
    reading::{self, Guess},
    rule::Rule,
    skill::{self, SkillRoll},
    state::{Beat, Stage, State},
    tables::ManeuverRules,
    terrain,
};
use crate::game::{Dice, Emit, Sum};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    Success,
    Failure,
    Dramatic,
}

impl Grade {
    pub const ALL: [Self; 3] = [Self::Success, Self::Failure, Self::Dramatic];

    /// A dramatic failure turns a benefit against the wing.
    fn of(self, benefit: i32) -> i32 {
        benefit * [1, 0, -1][self as usize]
    }
}

/// What a wing must roll to fly a pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difficulty {
    pub complexity: Complexity,
    pub skill: Sum<Rule>,
    /// What a small wing takes off its roll.
    pub off_roll: u8,
}

impl Difficulty {
    #[inline]
    pub fn new(rules: &ManeuverRules, fleet: u8, small: bool, complexity: Complexity) -> Self {
        let mut skill = Sum::of(Rule::FleetSkill, fleet);
        skill.add(Rule::Complexity, -rules.deduction(fleet, complexity));
        Self { complexity, skill, off_roll: if small { rules.off_small_roll } else { 0 } }
    }

    #[inline]
    pub fn of(state: &State, wing: WingId, complexity: Complexity) -> Self {
        let (rules, fleet) = (&state.tables().maneuvers, state.figures(wing).fleet);
        let mut this = Self::new(rules, fleet, state.is_small(wing), complexity);
        if terrain::is_hampered(state, wing) {
            this.complexity = complexity.harder();
            let [open, among_rocks] =
                [complexity, this.complexity].map(|step| rules.deduction(fleet, step));
            this.skill.add(Rule::Asteroids, open - among_rocks);
        }
        this
    }

    /// The highest rolls that succeed, and that merely fail.
    pub(super) fn limits(&self, rules: &ManeuverRules) -> [i32; 2] {
        let success = self.skill.total() + i32::from(self.off_roll);
        [success, success + i32::from(rules.dramatic_margin.get()) - 1]
    }

    /// By grade.
    pub fn chances(&self, rules: &ManeuverRules) -> [f64; 3] {
        skill::bands(self.limits(rules))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    pub wing: WingId,
    /// The wing that it is flown against.
    pub foe: WingId,
    pub pattern: PatternId,
    pub difficulty: Difficulty,
    pub roll: SkillRoll,
    pub grade: Grade,
}

/// How a wing's patterns have gone this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Posture {
    pub attack: Option<(PatternId, Grade)>,
    pub benefit: i16,
    /// Its latest.
    pub evasion: Option<(PatternId, Grade)>,
    /// The one wing that it has tried Close Maneuvering on.
    pub closed_on: Option<WingId>,
}

impl Posture {
    /// The one of these foes that the wing would fly its evasion against, if it would fly it.
    #[inline]
    pub(super) fn evades(
        self,
        state: &State,
        wing: WingId,
        pattern: PatternId,
        foes: &[WingId],
    ) -> Option<WingId> {
        let suits = |&foe: &WingId| match state.roster.pattern(pattern).effect {
            Effect::Close { gap, .. } => {
                self.closed_on.is_none() && is_dwarfed(state, wing, foe, gap)
            }
            _ => true,
        };
        foes.iter().copied().find(suits).filter(|_| self.may_evade())
    }

    pub(super) fn has_flown_attack(self) -> bool {
        matches!(self.attack, Some((_, Grade::Success)))
    }

    /// Not while it is regaining its formation.
    fn may_evade(self) -> bool {
        self.attack.is_none_or(|(_, grade)| grade == Grade::Success)
            && self.evasion.is_none_or(|(_, grade)| grade != Grade::Dramatic)
    }

    /// What its evasion takes off an attack on it.
    #[inline]
    pub(super) fn evasion_benefit(self, state: &State, wing: WingId) -> i32 {
        let Some((pattern, grade)) = self.evasion else { return 0 };
        let room = cap(state, wing) - i32::from(self.benefit.max(0));
        grade.of(plain_benefit(state, wing, pattern).min(room.max(0)))
    }

    /// What Close Maneuvering adds to its attack on that foe, and takes off the foe's.
    #[inline]
    pub(super) fn close_benefits(self, state: &State, wing: WingId, foe: WingId) -> [i32; 2] {
        if self.closed_on != Some(foe) {
            return [0; 2];
        }
        let close =
            |(pattern, grade): (PatternId, Grade)| match state.roster.pattern(pattern).effect {
                Effect::Close { gap, attack, evasion } if is_dwarfed(state, wing, foe, gap) => {
                    Some([attack, evasion].map(|benefit| grade.of(benefit.into())))
                }
                _ => None,
            };
        self.attack.and_then(close).or(self.evasion.and_then(close)).unwrap_or_default()
    }
}

pub(super) fn is_dwarfed(state: &State, wing: WingId, foe: WingId, gap: u8) -> bool {
    state.figures(foe).bulk().saturating_sub(state.figures(wing).bulk()) >= gap
}

/// The most that the wing can gain from its patterns in a round.
pub fn cap(state: &State, wing: WingId) -> i32 {
    let rules = &state.tables().maneuvers;
    if state.is_small(wing) { rules.small_cap } else { rules.large_cap }.into()
}

/// What the pattern gives a wing that flies it well and alone, before the cap.
pub fn plain_benefit(state: &State, wing: WingId, pattern: PatternId) -> i32 {
    match state.roster.pattern(pattern).effect {
        Effect::Nimble { benefit, when_small } if state.is_small(wing) => {
            i32::from(benefit) + i32::from(when_small)
        }
        Effect::Benefit(benefit)
        | Effect::Nimble { benefit, .. }
        | Effect::Envelop { benefit, .. } => benefit.into(),
        Effect::Surround { per_success, .. } => per_success.into(),
        Effect::Pack { .. } | Effect::Close { .. } => 0,
    }
}

/// What an attack pattern earns the wing at `place` among those that flew it with these `grades`.
pub(super) fn attack_benefit(
    state: &State,
    wing: WingId,
    pattern: PatternId,
    grades: &[Grade],
    place: usize,
) -> i16 {
    let count =
        |grades: &[Grade], wanted| grades.iter().filter(|&&grade| grade == wanted).count() as i32;
    let (successes, dramatic) = (count(grades, Grade::Success), count(grades, Grade::Dramatic));
    let (plain, cap) = (plain_benefit(state, wing, pattern), cap(state, wing));
    let benefit = match state.roster.pattern(pattern).effect {
        Effect::Surround { per_dramatic, .. } => {
            (plain * successes).min(cap) - i32::from(per_dramatic) * dramatic
        }
        // The last to succeed are the ones that lose it.
        Effect::Envelop { .. } => {
            let keeps = count(&grades[..=place], Grade::Success) <= successes - dramatic;
            if grades[place] == Grade::Success && keeps { plain.min(cap) } else { 0 }
        }
        _ => grades[place].of(plain.min(cap)),
    };
    benefit as i16
}

/// An evasion in the engagement at `place` is one step harder if the wing was in any before.
#[inline]
pub fn evasion_difficulty(
    state: &State,
    wing: WingId,
    pattern: PatternId,
    place: usize,
) -> Difficulty {
    let printed = state.roster.pattern(pattern).complexity;
    let again = pairing::is_engaged_before(state, wing, place);
    Difficulty::of(state, wing, if again { printed.harder() } else { printed })
}

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Stage::Fighting(number, _) = state.stage else {
        break_off(state, events);
        return Ok(());
    };
    let (place, engagement) = (usize::from(number), &state.engagements[usize::from(number)]);
    let (attackers, target) = (&engagement.attackers, engagement.target);
    let plan = |wing| state.wing(wing).turn.plan.unwrap_or_default();
    let mut fly = |wing, foe, pattern, difficulty: Difficulty, events: &mut Vec<Event>| {
        let (roll, limits) =
            (state.roll(wing, "a pattern"), difficulty.limits(&state.tables().maneuvers));
        dice.explain(roll, || {
            format!("{}, {} or less", state.roster.pattern(pattern).title(), limits[0])
        });
        let roll = SkillRoll::roll(dice, roll)?;
        let grade = Grade::ALL[roll.band(limits)];
        events.emit(Event::Flown(Test { wing, foe, pattern, difficulty, roll, grade }));
        if let damage @ 1.. = terrain::collision_damage(state, wing)
            && grade != Grade::Success
        {
            events.emit(Event::Collided { wing, damage });
        }
        Ok(grade)
    };

    let mut grades = ArrayVec::<_, MOST_WINGS>::new();
    let attack = engagement.combined.or(plan(attackers[0]).attack);
    if let Some(pattern) = attack {
        let complexity = state.roster.pattern(pattern).complexity_for(attackers.len());
        for &wing in attackers {
            grades.push(fly(
                wing,
                target,
                pattern,
                Difficulty::of(state, wing, complexity),
                events,
            )?);
        }
        for (index, &wing) in attackers.iter().enumerate() {
            let benefit = attack_benefit(state, wing, pattern, &grades, index);
            if benefit != 0 {
                events.emit(Event::Earned { wing, benefit });
            }
        }
    }

    let in_formation = grades.first().is_none_or(|&grade| grade == Grade::Success);
    let evaders = [
        (attackers[0], &[target][..], in_formation && pairing::answers(state, target, place)),
        (target, attackers, true),
    ];
    let mut evasion = state.wing(target).turn.posture.evasion.map(|(pattern, _)| pattern);
    for (wing, foes, has_cause) in evaders {
        if let Some(pattern) = plan(wing).evasion.filter(|_| has_cause)
            && let Some(foe) = state.wing(wing).turn.posture.evades(state, wing, pattern, foes)
        {
            fly(wing, foe, pattern, evasion_difficulty(state, wing, pattern, place), events)?;
            evasion = if wing == target { Some(pattern) } else { evasion };
        }
    }
    if let Some(pattern) = attack.filter(|_| reading::is_on(state)) {
        let guess =
            |(&wing, grade)| reading::guess(state, [wing, target], (pattern, grade), evasion);
        // A pattern that was declared openly is worth a word only if the target flew into it.
        let told = |guess: &Guess| guess.read || engagement.combined.is_none();
        events.extend(attackers.iter().zip(grades).map(guess).filter(told).map(Event::Guessed));
    }
    events.emit(Event::StageBegan(Stage::Fighting(number, Beat::Volleys)));
    Ok(())
}

/// Whether that attacker would keep the wing from withdrawing.
pub fn catches(state: &State, attacker: WingId, wing: WingId) -> bool {
    !state.surroundings.nebula && state.figures(attacker).movement >= state.figures(wing).movement
}

fn break_off(state: &State, events: &mut Vec<Event>) {
    for wing in state.wings_that(|wing| wing.withdrawing && wing.in_action()) {
        let catcher =
            pairing::attackers(state, wing).find(|&attacker| catches(state, attacker, wing));
        events.emit(catcher.map_or(Event::Withdrew { wing }, |by| Event::Caught { wing, by }));
    }
    events.emit(Event::StageBegan(Stage::Combining));
}
