//! A weapon that is ready to fire, worked out once so that it can be tried on many targets.

use arrayvec::ArrayVec;

use super::{
    armament::MOST_WEAPONS,
    edit::Stat,
    firing::{self, Aim},
    map::Cell,
    refusal::Refusal,
    rule::Rule,
    state::{Shot, State, WeaponSet},
    tables::{Counter, TargetNumber, WeaponRow},
    terrain::Cover,
};
use crate::game::{Accumulator, D10, Refusing, ShipId, Sum, Terrain, Total};

pub struct Gun<'a> {
    state: &'a State,
    ship: ShipId,
    weapon: u8,
    pub row: &'a WeaponRow,
    pub least_range: u16,
    pub direct_range: u16,
    pub furthest_range: u16,
    /// Its dice in direct fire, before the target's defenses.
    pub pool: i32,
}

/// A shot that can be made.
struct Sight {
    range: u16,
    spotted: bool,
    target_number: i32,
    /// The dice that asteroids take.
    sheltered: i32,
}

impl<'a> Gun<'a> {
    #[inline(always)]
    pub fn ready(state: &'a State, ship: ShipId, weapon: u8) -> Result<Self, Refusal> {
        firing::check_ready(state, ship, weapon)?;
        let mounted = &state.spec(ship).weapons[usize::from(weapon)];
        let (least_range, direct_range, furthest_range) = firing::reach(state, mounted);
        let (row, Total(pool)) = (&mounted.row, firing::own_pool(state, ship, weapon, false));
        Ok(Self { state, ship, weapon, row, least_range, direct_range, furthest_range, pool })
    }

    pub fn has_magazine(&self) -> bool {
        self.state.ship(self.ship).weapons[usize::from(self.weapon)].salvos.is_some()
    }

    /// The dice that the target's ECM takes at that range, if it takes any at any range.
    pub fn jamming(&self, target: ShipId, range: u16) -> Option<i32> {
        let ecm = u16::from(self.state.spec(target).ecm);
        (self.row.counter == Some(Counter::Ecm) && ecm > 0)
            .then(|| ecm.saturating_sub(self.state.tables().fire.ecm_lost_at(range)).into())
    }

    /// The dice that the terrain takes from a shot at that range, unless it forbids the shot.
    #[inline]
    pub fn through(&self, cover: Cover, range: u16) -> Result<i32, Refusal> {
        if cover == Cover::default() {
            return Ok(0);
        }
        let numbers = &self.state.tables().terrain;
        let [from_nebula, hidden] = [cover.shooter, cover.target].map(|at| at.has(Terrain::Nebula));
        Refusal::BehindPlanet.unless(!cover.blocked)?;
        let is_missile = self.row.counter == Some(Counter::AntiAir);
        Refusal::MissilesInNebula.unless(!(is_missile && (from_nebula || hidden)))?;
        Refusal::HiddenInNebula(numbers.nebula_range)
            .unless(!hidden || range <= numbers.nebula_range)?;
        Ok(if cover.target.has(Terrain::Asteroids) { numbers.asteroid_dice.into() } else { 0 })
    }

    #[inline(always)]
    fn cover(&self, at: Cell) -> Cover {
        self.state.roster.cover(self.state.ship(self.ship).at, at)
    }

    #[inline]
    fn sight(&self, target: ShipId, at: Cell, cover: Cover) -> Result<Sight, Refusal> {
        let (state, reach) = (self.state, self.furthest_range);
        let range = state.ship(self.ship).at.distance(at);
        Refusal::TooClose(self.least_range).unless(range >= self.least_range)?;
        Refusal::OutOfRange { range, reach }.unless(range <= reach)?;
        let (spotted, sheltered) = (range > self.direct_range, self.through(cover, range)?);
        let pool = if spotted { self.spotted_pool(at)? } else { self.pool } - sheltered;
        Refusal::NoDiceInAsteroids.unless(sheltered == 0 || pool > 0)?;
        Refusal::NoDice.unless(self.jamming(target, range).is_none_or(|jammed| pool > jammed))?;
        let Total(target_number) = self.target_number(target);
        Refusal::CannotHit(target_number).unless(target_number <= D10.into())?;
        Ok(Sight { range, spotted, target_number, sheltered })
    }

    pub(super) fn check(&self, target: ShipId, at: Cell) -> Result<(), Refusal> {
        self.sight(target, at, self.cover(at)).map(drop)
    }

    #[cold]
    fn spotted_pool(&self, at: Cell) -> Result<i32, Refusal> {
        let (state, near) = (self.state, self.state.tables().options.spotter_range);
        let mut friends = state.fleet(state.spec(self.ship).side);
        Refusal::NoSpotter(near)
            .unless(friends.any(|friend| state.ship(friend).at.distance(at) <= near))?;
        Ok(firing::own_pool::<Total>(state, self.ship, self.weapon, true).0)
    }

    /// The shot if its target stood at `at`, having spent that much of its AA.
    #[inline]
    pub(super) fn aim(self, target: ShipId, at: Cell, mut aa_spent: u8) -> Result<Aim, Refusal> {
        let Sight { range, spotted, target_number: unraised_target, sheltered } =
            self.sight(target, at, self.cover(at))?;
        let (Self { state, ship, weapon, .. }, aa) = (&self, self.state.spec(target).aa);
        let (shot, jamming) =
            (Shot { ship: *ship, weapon: *weapon, target }, self.jamming(target, range));
        let mut target_number: Sum<Rule> = self.target_number(target);
        let hit_by = &state.ship(target).this_round.hit_by;
        let others = hit_by.iter().filter(|&other| other != ship).count();
        let raised = firing::raised(unraised_target, others, state.tables());
        target_number.bring_to(Rule::AlreadyHit, raised);

        let mut dice: Sum<Rule> = firing::own_pool(state, *ship, *weapon, spotted);
        dice.add(Rule::Asteroids, -sheltered);
        if let Some(jammed) = jamming {
            dice.add_shown(Rule::Ecm, -jammed);
        } else if self.row.counter == Some(Counter::AntiAir) && aa > 0 {
            // Missiles that AA stops to the last may still be fired, since they use it up.
            let stopped = i32::from(aa.saturating_sub(aa_spent)).min(dice.total());
            dice.add_shown(Rule::AntiAir, -stopped);
            aa_spent += stopped as u8;
        }
        Ok(Aim { shot, range, dice, target_number, unraised_target, aa_spent })
    }

    /// Before other ships' hits raise it.
    #[inline(always)]
    fn target_number<S: Accumulator<Rule>>(&self, target: ShipId) -> S {
        let (shooter, target) = (self.state.ship(self.ship), self.state.spec(target));
        let (base, change) = match self.row.target {
            TargetNumber::Fixed(base) => (base, None),
            TargetNumber::Charge { base, least } => {
                let lowered = u16::from(base).saturating_sub(shooter.moved);
                (base, Some((Rule::Charge, lowered.max(least.into()))))
            }
            TargetNumber::BySpace { ref steps, otherwise } => {
                let step = steps.iter().find(|&&(space, _)| target.price.space >= space);
                (otherwise, step.map(|&(_, number)| (Rule::TargetSpace, number.into())))
            }
            TargetNumber::PlusInit { base, most } => {
                let raised = base.saturating_add(target.init).min(most.unwrap_or(u8::MAX));
                (base, Some((Rule::TargetInit, raised.into())))
            }
        };
        let mut number = S::from_term(Rule::BaseTarget, base);
        if let Some((rule, total)) = change {
            number.bring_to(rule, total);
        }
        number.add_modifiers(Rule::Referee, shooter.modifiers.on(Stat::TargetNumber), 1);
        number
    }
}

/// All of one ship's that are ready.
pub struct Guns<'a>(pub ArrayVec<Gun<'a>, MOST_WEAPONS>);

impl<'a> Guns<'a> {
    #[inline(always)]
    pub fn of(state: &'a State, ship: ShipId) -> Self {
        let mut guns = Self(ArrayVec::new());
        for weapon in 0..state.spec(ship).weapons.len() as u8 {
            if let Ok(gun) = Gun::ready(state, ship, weapon) {
                guns.0.push(gun);
            }
        }
        guns
    }

    /// Those that could fire on an enemy `target` if it stood at `at`.
    pub fn bearing(&self, target: ShipId, at: Cell) -> WeaponSet {
        let cover = self.0.first().map(|gun| gun.cover(at)).unwrap_or_default();
        self.0
            .iter()
            .filter(|gun| gun.sight(target, at, cover).is_ok())
            .map(|gun| gun.weapon)
            .collect()
    }

    /// Whether the same guns are sure to bear at all ranges from `nearest` to `furthest`, on a
    /// target with no more than that ECM. `cover` gives the target's, if it is the same throughout.
    #[inline]
    pub(super) fn bear_alike(
        &self,
        [nearest, furthest]: [u16; 2],
        ecm: u8,
        cover: impl Fn() -> Option<Cover>,
    ) -> bool {
        self.0.iter().all(|gun| {
            let is_unhindered = |cover| match gun.through(cover, furthest) {
                Ok(sheltered) => {
                    let jammed = if gun.row.counter == Some(Counter::Ecm) { ecm } else { 0 };
                    gun.pool - sheltered > jammed.into()
                }
                Err(_) => gun.through(cover, nearest).is_err(),
            };
            nearest > gun.furthest_range
                || gun.least_range <= nearest
                    && furthest <= gun.direct_range
                    && cover().is_some_and(is_unhindered)
        })
    }
}
