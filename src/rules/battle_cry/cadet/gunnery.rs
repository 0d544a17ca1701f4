//! Sharing out a squadron's fire.

use smallvec::SmallVec;

use super::{
    Doctrine, firepower,
    rows::{outwards, row},
    toughness,
};
use crate::{
    game::{
        Assignment, ShipId, SquadronId,
        tactics::{AT_STAKE, best},
    },
    rules::battle_cry::{
        gun::Guns,
        map::Cell,
        reaction::{self, Watch},
        state::{Attack, State},
        tables::Stance,
        terrain::Cover,
    },
};

/// A die hits about this often.
const HITS_PER_DIE: f32 = 0.45;
/// A target that stands in a place to hold is worth this many others.
const IN_A_PLACE: f32 = 2.0;
/// A ship looks at no more than this many of the enemies that it can reach, so that a wall of
/// hundreds takes little longer for each ship than a squadron does.
const MOST_WEIGHED: usize = 8;
/// And at no more than this many of the moves that it might react to.
const MOST_WATCHED: usize = 40;

struct Target {
    ship: ShipId,
    at: Cell,
    firepower: f32,
    /// The hits that it can still take, less those that are already meant for it.
    toughness: f32,
    crowd: f32,
    /// What one more die at it is worth.
    worth: f32,
}

impl Target {
    fn new(view: &State, ship: ShipId, doctrine: Doctrine) -> Self {
        let (state, marked) = (view.ship(ship), doctrine.mark == Some(ship));
        let lineup = &view.roster.lineup;
        let scores = doctrine.holds_places
            && lineup.places().iter().any(|place| state.at.is_in(place.area()));
        let urgency = match (lineup.is_at_stake(ship), scores) {
            (true, _) => AT_STAKE,
            (false, true) => IN_A_PLACE,
            (false, false) => 1.0,
        };
        let mut target = Self {
            ship,
            at: state.at,
            firepower: firepower(view, ship) * if marked { 1000.0 } else { urgency },
            toughness: toughness(view, ship),
            crowd: state.this_round.hit_by.len() as f32,
            worth: 0.0,
        };
        target.appraise(doctrine);
        target
    }

    fn appraise(&mut self, doctrine: Doctrine) {
        // Each ship that hits it spoils the next one's aim, up to a point.
        let aim = 1.0 / (1.0 + doctrine.crowding * self.crowd.min(2.0) / 3.0);
        // A shot at a ship that is already destroyed is held, so little is lost by one too many.
        let need = if self.toughness > 0.0 { 1.0 / self.toughness.max(4.0) } else { 0.001 };
        self.worth = self.firepower * need * aim;
    }

    fn take(&mut self, dice: f32, doctrine: Doctrine) {
        self.toughness -= dice * HITS_PER_DIE / (1.0 + self.crowd.min(2.0) / 3.0);
        self.crowd += 1.0;
        self.appraise(doctrine);
    }
}

/// The dice that reach the target at that range, through that cover.
#[inline(always)]
fn dice(guns: &Guns, target: ShipId, range: u16, cover: Cover) -> f32 {
    let mut dice = 0;
    for gun in &guns.0 {
        if (gun.least_range..=gun.furthest_range).contains(&range)
            && let Ok(sheltered) = gun.through(cover, range)
        {
            dice += (gun.pool - sheltered - gun.jamming(target, range).unwrap_or(0)).max(0);
        }
    }
    dice as f32
}

/// As far as the doctrine takes note of it.
#[inline(always)]
fn cover(view: &State, doctrine: Doctrine, from: Cell, to: Cell) -> Cover {
    if doctrine.heeds_terrain { view.roster.cover(from, to) } else { Cover::default() }
}

/// One attack for each ship that can make any.
pub fn attacks(view: &State, squadron: SquadronId, doctrine: Doctrine) -> Vec<Attack> {
    let (side, mut targets, mut attacks) =
        (view.roster.squadron(squadron).side, SmallVec::<[_; MOST_WEIGHED]>::new(), Vec::new());
    let may_fire = |&ship: &ShipId| view.ship(ship).stage.after_firing().is_some();
    for ship in view.acting(squadron).filter(may_fire) {
        let (mut guns, at) = (Guns::of(view, ship), view.ship(ship).at);
        if doctrine.saves_missiles && view.ship(ship).stance == Stance::FullDefense {
            guns.0.retain(|gun| !gun.has_magazine());
        }
        let Some(reach) = guns.0.iter().map(|gun| gun.furthest_range).max() else { continue };
        if targets.is_empty() {
            let enemies = view.fleet(side.enemy());
            enemies.for_each(|enemy| targets.push(Target::new(view, enemy, doctrine)));
            attacks = Vec::with_capacity(MOST_WEIGHED);
            targets.sort_by_key(|target| row(side, target.at));
        }
        let targets = &mut targets[..];
        let reached = || {
            let near = outwards(targets, row(side, at), |target| row(side, target.at))
                .take_while(|&(_, rows)| rows <= reach);
            near.map(|(index, _)| (index, at.distance(targets[index].at)))
                .filter(|&(_, range)| range <= reach)
        };
        let armed = |(index, range): (usize, u16)| {
            let weapons = guns.bearing(targets[index].ship, targets[index].at);
            (!weapons.is_empty()).then_some((index, range, weapons))
        };
        let most_dice = guns.0.iter().map(|gun| gun.pool.max(0)).sum::<i32>() as f32;
        let (mut first_choice, mut most_worth) = (None, f32::MIN);
        for (index, range) in reached().take(MOST_WEIGHED) {
            let Target { ship: target, at: to, worth, .. } = targets[index];
            // Most can be passed over without counting the dice that would reach them.
            if most_dice * worth > most_worth {
                let worth = worth * dice(&guns, target, range, cover(view, doctrine, at, to));
                if worth > most_worth {
                    (first_choice, most_worth) = (Some((index, range)), worth);
                }
            }
        }
        let Some(first_choice) = first_choice else { continue };
        if let Some((index, range, weapons)) =
            armed(first_choice).or_else(|| reached().find_map(armed))
        {
            let target = &mut targets[index];
            target.take(
                dice(&guns, target.ship, range, cover(view, doctrine, at, target.at)),
                doctrine,
            );
            attacks.push(Attack { ship, weapons, target: target.ship });
        }
    }
    attacks
}

/// The reactions worth making, unless a person commands one of the ships that could make one.
pub fn reactions(view: &State, assignment: Assignment, doctrine: Doctrine) -> Option<Vec<Attack>> {
    let mut targets: Vec<_> = view
        .courses
        .iter()
        .map(|course| (course, Target::new(view, course.ship, doctrine)))
        .collect();
    let (side, mut attacks) = (view.roster.lineup.side_of(assignment.seat), Vec::new());
    targets.sort_by_key(|(course, _)| row(side, course.from));
    let most_rows = view
        .courses
        .iter()
        .map(|course| course.from.1.abs_diff(course.to.1).max(course.way.len() as u16))
        .max()
        .unwrap_or(0);
    let own = view.fleet(side).filter(|&ship| view.spec(ship).seat == assignment.seat);
    for ship in own.filter(|&ship| reaction::undecided(view, ship)) {
        let saving = doctrine.saves_missiles && view.ship(ship).stance != Stance::FullAttack;
        if saving && assignment.has(view.spec(ship).squadron) {
            continue;
        }
        let Some(watch) = Watch::of(view, ship) else { continue };
        let near =
            outwards(&targets, row(side, view.ship(ship).at), |(course, _)| row(side, course.from));
        // A person's ship must not be passed over.
        let watched =
            if assignment.has(view.spec(ship).squadron) { MOST_WATCHED } else { usize::MAX };
        let near = near.take_while(|&(_, rows)| rows <= watch.reach + most_rows).take(watched);
        let chances = near.filter_map(|(index, _)| Some((index, watch.chance(targets[index].0)?)));
        let dice = |attack: Attack, at| {
            let from = view.ship(ship).at;
            dice(&watch.guns, attack.target, from.distance(at), cover(view, doctrine, from, at))
        };
        let chosen = best(chances.take(MOST_WEIGHED / 2), |(index, chance)| {
            dice(chance.attack, chance.at) * targets[*index].1.worth
        });
        let Some(((index, chance), _)) = chosen else { continue };
        if !assignment.has(view.spec(ship).squadron) {
            return None;
        }
        // It wins its roll-off about half the time.
        targets[index].1.take(dice(chance.attack, chance.at) / 2.0, doctrine);
        attacks.push(chance.attack);
    }
    Some(attacks)
}
