//! Patterns by their expected value, worked out once for each kind of match.

use arrayvec::ArrayVec;

use super::guessing;
use crate::{
    game::{Side, tactics::best},
    rules::fleet_combat::{
        MOST_WINGS, WingId,
        firing::{self, Accuracy, Impact},
        maneuver::{self, Difficulty},
        odds, pairing,
        patterns::{Complexity, Effect, PatternId},
        plans::{self, Plan},
        reading,
        state::{Engagement, State},
        terrain::{self, Surroundings},
    },
};

/// The cadet supposes that the enemy's evasion takes this much off its skill, and that the enemy's
/// attack pattern adds as much to theirs.
const ENEMYS_BENEFIT: i32 = 10;
/// A near miss and a wide one do about this much of a hit's damage.
const DAMAGE_SHARES: [f64; 3] = [1.0, 0.15, 0.0];
const SLOTS: usize = 256;

/// All that the choice of a wing's patterns depends on, in one set-up.
#[derive(Clone, Copy)]
struct Match {
    side: Side,
    skill: u8,
    bulk: u8,
    /// The bulk of the wing that it attacks alone.
    target: Option<u8>,
    combined: Option<PatternId>,
    largest_foe: u8,
    /// The best skill of those that fire at it.
    threat: Option<u8>,
    /// A careless cadet sees none.
    surroundings: Surroundings,
    /// Among asteroids, how often it would fly its evasion: as printed, and a step harder.
    evasions: [u8; 2],
}

impl Match {
    fn of(view: &State, wing: WingId) -> Self {
        let figures = view.figures(wing);
        let (side, skill, bulk) = (view.wing(wing).side, figures.fleet, figures.bulk());
        let mut this = Self {
            side,
            skill,
            bulk,
            target: None,
            combined: None,
            largest_foe: 0,
            threat: None,
            surroundings: view.surroundings,
            evasions: [0; 2],
        };
        for (place, engagement) in view.engagements.iter().enumerate() {
            if engagement.target == wing {
                engagement.attackers.iter().for_each(|&foe| this.meet(view, foe, true));
            } else if engagement.attackers.contains(&wing) {
                let answered = engagement.attackers[0] == wing
                    && pairing::answers(view, engagement.target, place);
                this.meet(view, engagement.target, answered);
                this.combined = engagement.combined;
                this.target =
                    this.combined.is_none().then(|| view.figures(engagement.target).bulk());
            }
        }
        if terrain::is_hampered(view, wing) {
            this.evasions = evasions(view, wing);
        }
        this
    }

    fn meet(&mut self, view: &State, foe: WingId, fires: bool) {
        let foe = view.figures(foe);
        self.largest_foe = self.largest_foe.max(foe.bulk());
        self.threat = self.threat.max(fires.then_some(foe.fleet));
    }

    /// All of it, as one number.
    fn key(self) -> u64 {
        let Self {
            side,
            skill,
            bulk,
            target,
            combined,
            largest_foe,
            threat,
            surroundings,
            evasions,
        } = self;
        let present = [
            side == Side::First,
            target.is_some(),
            combined.is_some(),
            threat.is_some(),
            surroundings.asteroids,
            surroundings.nebula,
        ];
        let flags = present.into_iter().fold(0, |flags, flag| flags << 1 | u8::from(flag));
        let combined = combined.map_or(0, |pattern| pattern.0);
        u64::from_le_bytes([
            flags,
            skill,
            bulk,
            target.unwrap_or(0),
            combined,
            largest_foe,
            threat.unwrap_or(0),
            evasions[0] | evasions[1] << 1,
        ])
    }
}

/// How often the wing is fired on: in its first engagement, and in later ones.
fn evasions(view: &State, wing: WingId) -> [u8; 2] {
    let mut counts = [0; 2];
    for (place, Engagement { attackers, target, .. }) in view.engagements.iter().enumerate() {
        let fired_on =
            *target == wing || attackers[0] == wing && pairing::answers(view, *target, place);
        counts[usize::from(pairing::is_engaged_before(view, wing, place))] += u8::from(fired_on);
    }
    counts
}

/// What a plan is expected to bring.
#[derive(Clone, Copy)]
pub struct Worth {
    pub plan: Plan,
    /// As shares of one hit's damage.
    pub dealt: f32,
    pub taken: f32,
    /// The chance that its attack pattern succeeds.
    pub flown: f32,
    /// How many patterns fail, if it is among asteroids.
    pub failures: f32,
}

/// What has been worked out, by match. It forgets the oldest when it is full.
struct Cache<T>(Vec<Vec<(u64, T)>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(std::iter::repeat_with(Vec::new).take(SLOTS).collect())
    }
}

impl<T> Cache<T> {
    #[inline]
    fn get(&mut self, this: Match, work_out: impl FnOnce() -> T) -> &T {
        let key = this.key();
        let known = &mut self.0[(key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize % SLOTS];
        let place = known.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            known.truncate(7);
            known.insert(0, (key, work_out()));
            0
        });
        &known[place].1
    }
}

#[derive(Default)]
pub struct PatternCache {
    /// Where the match alone decides.
    best: Cache<Plan>,
    /// Where the enemy's habits and the wing's last round count too.
    all: Cache<Vec<Worth>>,
}

impl PatternCache {
    pub fn plan(&mut self, view: &State, wing: WingId) -> Plan {
        let weapon = view.figures(wing).stronger_weapon();
        if reading::is_on(view) || terrain::is_hampered(view, wing) {
            return Plan { weapon, ..guessing::plan(view, wing, self.worths(view, wing)) };
        }
        let this = Match::of(view, wing);
        let plan = self.best.get(this, || {
            let worths = plans::legal(view, wing).map(|plan| worth(view, wing, this, plan));
            best(worths, |worth| worth.dealt - worth.taken)
                .map_or_else(Plan::default, |best| best.0.plan)
        });
        Plan { weapon, ..*plan }
    }

    /// Of every plan, even those that repeat last round's, with those of one attack together.
    pub fn worths(&mut self, view: &State, wing: WingId) -> &[Worth] {
        let this = Match::of(view, wing);
        self.all
            .get(this, || {
                plans::legal_if_fresh(view, wing)
                    .map(|plan| worth(view, wing, this, plan))
                    .collect()
            })
            .as_slice()
    }

    /// A pattern for the target's attackers to fly together, if one is better than their own.
    pub fn combination(&mut self, view: &State, target: WingId) -> Option<Engagement> {
        let mut alone = |wing| {
            let attack = self.plan(view, wing).attack;
            let benefit = attack.map_or(0.0, |pattern| mean_benefit(view, wing, pattern, 1));
            let besides = attack.map_or(0.0, |pattern| {
                let flown = odds::attack_chances(view, wing, pattern, 1)[0];
                flown * guessing::usual_gain(view, wing, target)
                    - collisions(view, wing, pattern, 1)
            });
            damage(view, wing, target, benefit).iter().sum::<f64>() + besides
        };
        let apart: ArrayVec<(WingId, f64), MOST_WINGS> =
            pairing::attackers(view, target).map(|wing| (wing, alone(wing))).collect();
        let gain = |group: &Engagement| {
            let risk = |wing| {
                group
                    .combined
                    .map_or(0.0, |pattern| collisions(view, wing, pattern, group.attackers.len()))
            };
            let joining = apart.iter().filter(|(wing, _)| group.attackers.contains(wing));
            together(view, group) - joining.map(|&(wing, alone)| alone + risk(wing)).sum::<f64>()
        };
        let (group, gain) = best(pairing::combinations(view, target), |group| gain(group) as f32)?;
        (gain > 0.0).then_some(group)
    }
}

/// The damage that the wing is expected to take from asteroids, for flying that attack.
fn collisions(view: &State, wing: WingId, pattern: PatternId, wings: usize) -> f64 {
    match terrain::collision_damage(view, wing) {
        0 => 0.0,
        damage => f64::from(damage) * (1.0 - odds::attack_chances(view, wing, pattern, wings)[0]),
    }
}

/// The share of a hit's damage that a volley at that skill is expected to do.
fn accuracy(view: &State, skill: i32) -> f64 {
    firing::chances(&view.tables().volleys, skill - terrain::haze(view))
        .iter()
        .zip(DAMAGE_SHARES)
        .map(|(chance, share)| chance * share)
        .sum()
}

/// What the pattern adds to the wing's attack, and what it takes from the enemy's as an evasion.
fn benefits(view: &State, wing: WingId, pattern: PatternId) -> [i32; 2] {
    let plain = maneuver::plain_benefit(view, wing, pattern).min(maneuver::cap(view, wing));
    match view.roster.pattern(pattern).effect {
        Effect::Close { attack, evasion, .. } => [attack.into(), evasion.into()],
        _ => [plain; 2],
    }
}

/// It reads nothing of the wing that `this` does not hold.
fn worth(view: &State, wing: WingId, this: Match, plan: Plan) -> Worth {
    let chances = |pattern: PatternId| {
        Difficulty::of(view, wing, view.roster.pattern(pattern).complexity)
            .chances(&view.tables().maneuvers)
    };
    // The accuracy of a volley at that skill, after a pattern that may go any of three ways.
    let after = |skill: i32, pattern: Option<PatternId>, benefit: i32| match pattern {
        None => accuracy(view, skill),
        Some(pattern) => chances(pattern)
            .iter()
            .zip([benefit, 0, -benefit])
            .map(|(chance, change)| chance * accuracy(view, skill + change))
            .sum(),
    };
    let attack_benefit = plan.attack.map_or(0, |pattern| benefits(view, wing, pattern)[0]);
    let dealt = after(i32::from(this.skill) - ENEMYS_BENEFIT, plan.attack, attack_benefit);
    let in_formation = plan.attack.map_or(1.0, |pattern| chances(pattern)[0]);
    let taken = this.threat.map_or(0.0, |skill| {
        let threat = i32::from(skill) + ENEMYS_BENEFIT / 2;
        let room = (maneuver::cap(view, wing) - attack_benefit).max(0);
        let benefit = plan.evasion.map_or(0, |pattern| benefits(view, wing, pattern)[1].min(room));
        in_formation * after(threat, plan.evasion, -benefit)
            + (1.0 - in_formation) * accuracy(view, threat)
    });
    let failed_evasions = plan.evasion.map_or(0.0, |pattern| {
        let printed = view.roster.pattern(pattern).complexity;
        let fails = |(complexity, times): (Complexity, u8)| {
            f64::from(times)
                * (1.0
                    - Difficulty::of(view, wing, complexity).chances(&view.tables().maneuvers)[0])
        };
        [printed, printed.harder()]
            .into_iter()
            .zip(this.evasions)
            .filter(|&(_, times)| times > 0)
            .map(fails)
            .sum()
    });
    let failures = 1.0 - in_formation + in_formation * failed_evasions;
    let [dealt, taken, flown, failures] =
        [dealt, taken, in_formation, failures].map(|value| value as f32);
    Worth { plan, dealt, taken, flown, failures }
}

fn mean_benefit(view: &State, wing: WingId, pattern: PatternId, wings: usize) -> f64 {
    let [success, _, dramatic] = odds::attack_chances(view, wing, pattern, wings);
    f64::from(benefits(view, wing, pattern)[0]) * (success - dramatic)
}

/// The damage to expect from each accuracy of the wing's volley, with that much added to its skill.
fn damage(view: &State, wing: WingId, target: WingId, benefit: f64) -> [f64; 3] {
    let (rules, defense) = (&view.tables().volleys, terrain::defense(view, target));
    let chances = firing::chances(rules, usual_aim(view, wing) + benefit as i32);
    let impact =
        |accuracy: Accuracy| Impact::new(accuracy.of(rules, offense(view, wing)), defense, 1);
    Accuracy::ALL.map(|accuracy| chances[accuracy as usize] * f64::from(impact(accuracy).damage))
}

fn usual_aim(view: &State, wing: WingId) -> i32 {
    i32::from(view.figures(wing).fleet) - ENEMYS_BENEFIT - terrain::haze(view)
}

fn offense(view: &State, wing: WingId) -> u32 {
    let figures = view.figures(wing);
    u32::from(figures.offense[figures.stronger_weapon() as usize]) + u32::from(figures.key[0])
}

/// About what the group deals with its pattern.
fn together(view: &State, group: &Engagement) -> f64 {
    let (Engagement { attackers, target, .. }, Some(pattern)) = (group, group.combined) else {
        return 0.0;
    };
    let benefit = |wing| mean_benefit(view, wing, pattern, attackers.len());
    let each = |benefit: &dyn Fn(WingId) -> f64| {
        attackers.iter().flat_map(|&wing| damage(view, wing, *target, benefit(wing))).sum()
    };
    match view.roster.pattern(pattern).effect {
        Effect::Surround { .. } => {
            let shared: f64 = attackers.iter().map(|&wing| benefit(wing)).sum();
            each(&|wing| shared.min(maneuver::cap(view, wing).into()))
        }
        Effect::Pack { percent, .. } => {
            let (mut pooled, mut apart) = (0.0, 0.0);
            for &wing in attackers {
                let in_place = odds::attack_chances(view, wing, pattern, attackers.len())[0];
                let hits = firing::chances(&view.tables().volleys, usual_aim(view, wing))[0];
                let [hit, near, wide] = damage(view, wing, *target, 0.0);
                pooled += in_place * hits * f64::from(offense(view, wing));
                apart += (1.0 - in_place) * hit + near + wide;
            }
            apart
                + (pooled * f64::from(percent) / 100.0 - f64::from(terrain::defense(view, *target)))
                    .max(0.0)
        }
        _ => each(&benefit),
    }
}
