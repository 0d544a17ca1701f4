//! Patterns where the enemy can be read, or where asteroids make a failure costly.
//!
//! The cadet expects each side to go on as it has so far. It then draws a direction by lot, with the
//! better ones likelier, so that it cannot be read in its turn.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::patterns::Worth;
use crate::rules::fleet_combat::{
    WingId,
    firing::{Accuracy, Shot},
    odds, pairing,
    patterns::{Direction, PatternId, Role},
    plans::{self, Plan},
    reading,
    state::State,
    terrain,
};

/// Each direction starts as if the enemy had gone that way this often.
const PRIOR: f32 = 1.5;
/// A wing is this much as likely to go the way that it just went, since its best pattern is spent.
const AGAIN: f32 = 0.5;
/// How often an enemy's attack pattern is supposed to succeed.
const ENEMY_FLIES: f32 = 0.65;
/// A direction that is worse than the best by this share of a reading is drawn a quarter as often.
const TOLERANCE: f32 = 0.2;

/// The plan that has a choice, and its value, for each direction.
type ByDirection = [Option<(Plan, f32)>; 4];

/// What is at stake for one wing in this round, as damage.
struct Stakes<'a> {
    view: &'a State,
    wing: WingId,
    own_hit: f32,
    enemy_hits: f32,
    collision: f32,
    /// By direction: what an attack that is flown well can expect to gain, and an evasion to lose.
    gains: [f32; 4],
    risks: [f32; 4],
    /// The most that one reading would do, for or against it.
    reading: f32,
}

impl<'a> Stakes<'a> {
    fn of(view: &'a State, wing: WingId) -> Self {
        let collision = terrain::collision_damage(view, wing).into();
        let mut this = Self {
            view,
            wing,
            own_hit: 0.0,
            enemy_hits: 0.0,
            collision,
            gains: [0.0; 4],
            risks: [0.0; 4],
            reading: 0.0,
        };
        for (place, engagement) in view.engagements.iter().enumerate() {
            let (first, target) = (engagement.attackers[0], engagement.target);
            if target == wing {
                if pairing::answers(view, wing, place) {
                    this.own_hit = hit(view, wing, first);
                }
                engagement
                    .attackers
                    .iter()
                    .for_each(|&foe| this.attacked_by(foe, engagement.combined));
            } else if engagement.attackers.contains(&wing) {
                this.own_hit = hit(view, wing, target);
                if first == wing && pairing::answers(view, target, place) {
                    this.enemy_hits += hit(view, target, wing);
                }
                if reading::is_on(view) && engagement.combined.is_none() {
                    let gain = gain(view, wing, target);
                    this.gains = expected(view, target, Role::Evasion).map(|chance| chance * gain);
                    this.reading = this.reading.max(gain);
                }
            }
        }
        this
    }

    fn attacked_by(&mut self, foe: WingId, declared: Option<PatternId>) {
        let view = self.view;
        self.enemy_hits += hit(view, foe, self.wing);
        if !reading::is_on(view) {
            return;
        }
        let loss = gain(view, foe, self.wing);
        let ways = match declared {
            Some(pattern) => {
                Direction::ALL.map(|way| f32::from(way == view.roster.pattern(pattern).goes()))
            }
            None => expected(view, foe, Role::Attack),
        };
        self.risks
            .iter_mut()
            .zip(ways)
            .for_each(|(risk, chance)| *risk += chance * ENEMY_FLIES * loss);
        self.reading = self.reading.max(loss);
    }

    /// The way that it goes. A wing that flies nothing holds its course.
    fn way(&self, pattern: Option<PatternId>) -> usize {
        reading::course(self.view, pattern) as usize
    }

    fn value(&self, &Worth { plan, dealt, taken, flown, failures }: &Worth) -> f32 {
        let gain = plan.attack.map_or(0.0, |_| flown * self.gains[self.way(plan.attack)]);
        let risk =
            flown * self.risks[self.way(plan.evasion)] + (1.0 - flown) * self.risks[self.way(None)];
        dealt * self.own_hit + gain - taken * self.enemy_hits - risk - failures * self.collision
    }

    /// The best of those plans that goes each way in that role.
    fn best_by<'w>(&self, role: Role, worths: impl Iterator<Item = &'w Worth>) -> ByDirection {
        let mut best = ByDirection::default();
        for worth in worths.filter(|worth| plans::is_fresh(self.view, self.wing, worth.plan)) {
            let (value, held) = (self.value(worth), &mut best[self.way(worth.plan.of_role(role))]);
            if held.is_none_or(|(_, known)| value > known) {
                *held = Some((worth.plan, value));
            }
        }
        best
    }

    fn evasions_after(&self, attack: Option<PatternId>, worths: &[Worth]) -> ByDirection {
        self.best_by(Role::Evasion, worths.iter().filter(|worth| worth.plan.attack == attack))
    }

    fn draw(&self, role: Role, choices: ByDirection) -> Plan {
        let top = choices.iter().flatten().map(|choice| choice.1).fold(f32::MIN, f32::max);
        let tolerance = (TOLERANCE * self.reading).max(f32::EPSILON);
        let weight = |value: f32| {
            let gap = (top - value) / tolerance;
            let root = 1.0 / (1.0 + gap * gap);
            root * root
        };
        let total: f32 = choices.iter().flatten().map(|choice| weight(choice.1)).sum();
        let mut left = lot(self.view, self.wing, role) * total;
        let drawn = choices.into_iter().flatten().find(|&(_, value)| {
            left -= weight(value);
            left < 0.0
        });
        drawn
            .or(choices.into_iter().flatten().find(|choice| choice.1 == top))
            .map_or_else(Plan::default, |choice| choice.0)
    }
}

pub fn plan(view: &State, wing: WingId, worths: &[Worth]) -> Plan {
    let stakes = Stakes::of(view, wing);
    let attacking = worths.last().is_some_and(|worth| worth.plan.attack.is_some());
    let attack = attacking
        .then(|| stakes.draw(Role::Attack, stakes.best_by(Role::Attack, worths.iter())))
        .and_then(|plan| plan.attack);
    let plan = stakes.draw(Role::Evasion, stakes.evasions_after(attack, worths));
    // It never names an evasion that it will have no cause to fly.
    Plan { evasion: plan.evasion.filter(|_| stakes.enemy_hits > 0.0), ..plan }
}

/// That plan with its attack, or else its evasion, turned each other way: the best first.
pub fn other_ways(view: &State, wing: WingId, worths: &[Worth], held: Plan) -> Vec<Plan> {
    let stakes = Stakes::of(view, wing);
    let (role, choices) = match held.attack {
        Some(_) => (Role::Attack, stakes.best_by(Role::Attack, worths.iter())),
        None => (Role::Evasion, stakes.evasions_after(None, worths)),
    };
    let is_other = |(plan, _): &(Plan, f32)| {
        plan.of_role(role) != held.of_role(role)
            && (role == Role::Attack || stakes.enemy_hits > 0.0)
    };
    let mut others: Vec<_> = choices.into_iter().flatten().filter(is_other).collect();
    others.sort_by(|a, b| b.1.total_cmp(&a.1));
    others.into_iter().map(|(plan, _)| Plan { weapon: held.weapon, ..plan }).collect()
}

/// What an attack pattern that is flown well gains by a guess at random.
pub fn usual_gain(view: &State, wing: WingId, target: WingId) -> f64 {
    if reading::is_on(view) {
        f64::from(gain(view, wing, target)) / Direction::ALL.len() as f64
    } else {
        0.0
    }
}

/// Never nothing, so that patterns are still told apart.
fn hit(view: &State, wing: WingId, target: WingId) -> f32 {
    let shot = Shot::plain(view, wing, target);
    (shot.impact(view, &shot.aim(view), Accuracy::Hit).damage as f32).max(0.1)
}

/// What a reading adds to the wing's volley.
fn gain(view: &State, wing: WingId, target: WingId) -> f32 {
    (odds::if_read(view, wing, target) - odds::plain(view, wing, target)) as f32
}

/// The chance that the enemy wing goes each way.
fn expected(view: &State, foe: WingId, role: Role) -> [f32; 4] {
    let wing = view.wing(foe);
    let (open, tally) = (reading::open_ways(view, foe, role), view.tally(wing.side).of(role));
    let last = wing.last_flown[role as usize].map(|pattern| view.roster.pattern(pattern).goes());
    let weights = Direction::ALL.map(|way| {
        let likelihood = if last == Some(way) { AGAIN } else { 1.0 };
        f32::from(open[way as usize]) * likelihood * (PRIOR + f32::from(tally[way as usize]))
    });
    let total = weights.iter().sum::<f32>().max(f32::EPSILON);
    weights.map(|weight| weight / total)
}

/// From 0 up to 1. The cadet has no dice of its own, so it scrambles the round's rolls for
/// initiative, which differ from battle to battle in a way that nobody can follow in their head.
fn lot(view: &State, wing: WingId, role: Role) -> f32 {
    let mut bits = view.whim ^ (u64::from(view.round) << 32 | u64::from(wing.0) << 1 | role as u64);
    for id in [wing].into_iter().chain(pairing::opponents(view, wing)) {
        let (margin, size) = (view.wing(id).turn.margin.unwrap_or(0), view.figures(id).size);
        bits = xxh3_64_with_seed(
            &(u64::from(size) << 16 | u64::from(margin as u16)).to_le_bytes(),
            bits,
        );
    }
    (bits >> 40) as f32 / (1 << 24) as f32
}
