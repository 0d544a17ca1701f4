//! Volleys and counter-volleys.

use serde::{Deserialize, Serialize};

use super::{
    WingId, command,
    edit::Stat,
    events::Event,
    figures::{Weapon, rounded},
    maneuver::Posture,
    pairing,
    patterns::{Effect, PatternId},
    reading,
    rule::Rule,
    skill::{self, SkillRoll},
    state::{Beat, Engagement, Stage, State},
    tables::VolleyRules,
    terrain,
};
use crate::game::{Accumulator, Dice, Emit, Sum, is_default};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Accuracy {
    Hit,
    NearMiss,
    WideMiss,
}

impl Accuracy {
    pub const ALL: [Self; 3] = [Self::Hit, Self::NearMiss, Self::WideMiss];

    /// The part of the Offense that arrives.
    pub fn of(self, rules: &VolleyRules, offense: u32) -> u32 {
        let [near, wide] = rules.miss_divisors.map(|divisor| u32::from(divisor.get()));
        offense / [1, near, wide][self as usize]
    }
}

pub(super) fn limits(rules: &VolleyRules, skill: i32) -> [i32; 2] {
    [skill, skill + i32::from(rules.near_miss)]
}

/// By accuracy.
pub fn chances(rules: &VolleyRules, skill: i32) -> [f64; 3] {
    skill::bands(limits(rules, skill))
}

/// All that bears on a volley before its roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub skill: Sum<Rule>,
    pub offense: Sum<Rule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Volley {
    pub wing: WingId,
    pub target: WingId,
    pub counter: bool,
    pub weapon: Weapon,
    pub aim: Aim,
    pub roll: SkillRoll,
    pub accuracy: Accuracy,
    /// None if it goes into its pack's pool.
    pub impact: Option<Impact>,
}

/// Offense that has arrived, against Defense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Impact {
    pub offense: u32,
    /// With what the planet adds.
    pub defense: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub planet: u8,
    /// 1, but for massed fire.
    pub times: u16,
    pub damage: u32,
}

impl Impact {
    pub fn new(offense: u32, defense: u16, times: u16) -> Self {
        let damage = offense.saturating_sub(defense.into()).saturating_mul(times.into());
        Self { offense, defense, planet: 0, times, damage }
    }

    pub fn defense_in_terms(self) -> Sum<Rule> {
        let mut defense = Sum::of(Rule::Shields, self.defense.saturating_sub(self.planet.into()));
        defense.add(Rule::Planet, self.planet);
        defense
    }

    /// Massed fire goes by the average number of ships in the wings that fire together.
    pub fn of(state: &State, wings: &[WingId], target: WingId, offense: u32) -> Self {
        let ships = || wings.iter().map(|&wing| u32::from(state.figures(wing).ships)).sum::<u32>();
        let per_volley =
            u32::from(state.tables().rulings.ships_per_massed_volley.get()) * wings.len() as u32;
        let times = if state.roster.options.massed_fire { ships().div_ceil(per_volley) } else { 1 };
        let planet = terrain::shelter(state, target);
        Self { planet, ..Self::new(offense, terrain::defense(state, target), times as u16) }
    }
}

/// One wing's shot at another, with how each has flown.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub wing: WingId,
    pub target: WingId,
    pub weapon: Weapon,
    pub own: Posture,
    pub theirs: Posture,
    /// The wings whose penalties it shares.
    pub pack: &'a [WingId],
    /// Whether it has read the enemy.
    pub read: bool,
}

impl Shot<'_> {
    /// With no pattern on either side.
    pub fn plain(state: &State, wing: WingId, target: WingId) -> Self {
        let (weapon, level) = (state.figures(wing).stronger_weapon(), Posture::default());
        Self { wing, target, weapon, own: level, theirs: level, pack: &[], read: false }
    }

    #[inline]
    pub fn aim(self, state: &State) -> Aim {
        let Self { wing, target, weapon, own, theirs, pack, read } = self;
        let figures = state.figures(wing);
        let mut skill = Sum::of(Rule::FleetSkill, figures.fleet);
        command::add_terms(state, wing, pack, &mut skill);
        // A pack's pattern earns nothing but its pool.
        if pack.is_empty() {
            skill.add(Rule::AttackPattern, own.benefit);
        }
        let closed_on = |theirs: Posture| {
            let hindrance = |&wing: &WingId| theirs.close_benefits(state, target, wing)[1];
            pack.iter().map(hindrance).fold(hindrance(&wing), i32::max)
        };
        let (evaded, hugged) = (theirs.evasion_benefit(state, target), closed_on(theirs));
        skill.add(Rule::Evasion, -evaded);
        skill.add(Rule::ClosingIn, own.close_benefits(state, wing, target)[0]);
        skill.add(Rule::ClosedOn, -hugged);
        if read {
            // What a botched evasion has given away is not taken back.
            let by_evasion = evaded + hugged - closed_on(Posture { evasion: None, ..theirs });
            skill.add(Rule::Reading, by_evasion.max(0));
        }
        skill.add(Rule::Nebula, -terrain::haze(state));

        let mut offense = Sum::of(Rule::Weapons, figures.offense[weapon as usize]);
        let more_ships = figures.ships.saturating_sub(state.figures(target).ships);
        let per_bonus = state.tables().volleys.ships_per_numbers_bonus.get();
        offense.add(Rule::Numbers, rounded(more_ships.into(), per_bonus.into()) as i32);
        offense.add(Rule::KeyShip, figures.key[0]);
        if read {
            offense.add(Rule::Reading, reading::bonus(state, offense.total()));
        }
        let modifiers = &state.wing(wing).modifiers;
        skill.add_modifiers(Rule::Referee, modifiers.on(Stat::Volleys), i32::MIN);
        offense.add_modifiers(Rule::Referee, modifiers.on(Stat::Offense), 0);
        Aim { skill, offense }
    }

    pub fn impact(self, state: &State, aim: &Aim, accuracy: Accuracy) -> Impact {
        let offense = accuracy.of(&state.tables().volleys, aim.offense.total() as u32);
        Impact::of(state, &[self.wing], self.target, offense)
    }

    /// Whether it has taken its place in a pack, so that a hit goes into the pool.
    pub(super) fn pools(self) -> bool {
        !self.pack.is_empty() && self.own.has_flown_attack()
    }
}

/// If the pattern is a pack's: the percentage of its pooled Offense that arrives.
pub(super) fn pack_percent(state: &State, pattern: Option<PatternId>) -> Option<u32> {
    match state.roster.pattern(pattern?).effect {
        Effect::Pack { percent, .. } => Some(percent.into()),
        _ => None,
    }
}

pub(super) fn pooled_impact(
    state: &State,
    pack: &[WingId],
    target: WingId,
    offense: u32,
    percent: u32,
) -> Impact {
    Impact::of(state, pack, target, offense * percent / 100)
}

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Stage::Fighting(number, beat) = state.stage else { return Ok(()) };
    let engagement = &state.engagements[usize::from(number)];
    let (attackers, target) = (&engagement.attackers[..], engagement.target);
    if beat != Beat::Volleys {
        events.emit(Event::Fired(fire(state, target, attackers[0], &[], true, dice)?));
        let next = if beat == Beat::PromptCounter { Beat::Damage } else { Beat::LateDamage };
        events.emit(Event::StageBegan(Stage::Fighting(number, next)));
        return Ok(());
    }

    let percent = pack_percent(state, engagement.combined);
    let pack = if percent.is_some() { attackers } else { &[] };
    let (mut wings, mut offense) = (0, 0);
    for &wing in attackers {
        let volley = fire(state, wing, target, pack, false, dice)?;
        if volley.impact.is_none() {
            (wings, offense) = (wings + 1, offense + volley.aim.offense.total() as u32);
        }
        events.emit(Event::Fired(volley));
    }
    if let Some(percent) = percent.filter(|_| wings > 0) {
        let impact = pooled_impact(state, pack, target, offense, percent);
        events.emit(Event::Pooled { target, wings, offense, impact });
    }
    let next = if counter_beat(state, number) == Some(Beat::PromptCounter) {
        Beat::PromptCounter
    } else {
        Beat::Damage
    };
    events.emit(Event::StageBegan(Stage::Fighting(number, next)));
    Ok(())
}

/// When the target of that engagement fires back, if it does.
pub(super) fn counter_beat(state: &State, number: u8) -> Option<Beat> {
    let Engagement { attackers, target: id, .. } = &state.engagements[usize::from(number)];
    let target = state.wing(*id);
    let beat =
        if target.turn.posture.evasion.is_some() { Beat::LateCounter } else { Beat::PromptCounter };
    // The attacker may have been wrecked on an asteroid.
    let both_live = target.in_action() && state.wing(attackers[0]).in_action();
    (both_live && pairing::answers(state, *id, number.into())).then_some(beat)
}

fn fire<D: Dice>(
    state: &State,
    wing: WingId,
    target: WingId,
    pack: &[WingId],
    counter: bool,
    dice: &mut D,
) -> Result<Box<Volley>, D::Error> {
    let turn = state.wing(wing).turn;
    let weapon = turn.plan.unwrap_or_default().weapon;
    let (own, theirs) = (turn.posture, state.wing(target).turn.posture);
    let read = reading::reads(state, [wing, target], own, theirs);
    let shot = Shot { wing, target, weapon, own, theirs, pack, read };
    let aim = shot.aim(state);
    let roll = state.roll(wing, "a volley");
    dice.explain(roll, || format!("at {}, {} or less", state.name(target), aim.skill.total()));
    let roll = SkillRoll::roll(dice, roll)?;
    let accuracy = Accuracy::ALL[roll.band(limits(&state.tables().volleys, aim.skill.total()))];
    let impact =
        (!shot.pools() || accuracy != Accuracy::Hit).then(|| shot.impact(state, &aim, accuracy));
    Ok(Box::new(Volley { wing, target, counter, weapon, aim, roll, accuracy, impact }))
}
