//! The firing phase: what can be hit, with how many dice, at what target number.

use super::{
    armament::Weapon,
    command,
    damage::Condition,
    design::Heirloom,
    edit::Stat,
    events::{Event, Fired},
    gun::{Gun, Guns},
    map::Cell,
    orders,
    refusal::Refusal,
    rule::Rule,
    state::{Attack, Readiness, Shot, State, WeaponSet},
    tables::{Stance, Tables},
};
use crate::game::{Accumulator, Dice, Emit, Refusing, ShipId, Sum};

/// A legal shot, worked out up to the roll. Resolution, previews and odds all start from this.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    pub shot: Shot,
    pub range: u16,
    pub dice: Sum<Rule>,
    pub target_number: Sum<Rule>,
    /// The target number before other ships' hits raise it.
    pub(super) unraised_target: i32,
    /// The target's AA for the round, after this shot.
    pub(super) aa_spent: u8,
}

impl Aim {
    pub fn pool(&self) -> u16 {
        u16::try_from(self.dice.total()).unwrap_or(u16::MAX)
    }
}

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    if let Some(ship) = state.singer {
        let roll = state.roster.ship_roll(ship, "the Song of Nephilim");
        let range = dice.die(roll, state.tables().heirlooms.song_die.get())?;
        events.emit(Event::SongRolled { ship, range });
    } else if let Some(&shot) = state.shots.front() {
        events.emit(match aim_now(state, shot) {
            Ok(aim) => Event::Fired(Box::new(fire(state, aim, dice)?)),
            Err(_) => Event::ShotHeld(shot),
        });
    }
    Ok(())
}

fn fire<D: Dice>(state: &State, aim: Aim, dice: &mut D) -> Result<Fired, D::Error> {
    let shot = aim.shot;
    let (ship, row) = (state.ship(shot.ship), &weapon_of(state, shot).row);
    let attack = state.roster.ship_roll(shot.ship, "an attack");
    dice.explain(attack, || {
        let (target, needed) = (&state.spec(shot.target).name, aim.target_number.total());
        format!("{} on {target}, TN {needed}", row.name)
    });
    let roll = dice.pool(attack, aim.pool())?;
    let successes = roll.successes(aim.target_number.total() as u8);
    let (_, salvos_used) = stance_for(state, shot.ship, shot.weapon);
    let salvos = ship.weapons[usize::from(shot.weapon)].salvos.map(|left| left - salvos_used);
    Ok(Fired {
        shot,
        range: aim.range,
        dice: aim.dice,
        target_number: aim.target_number,
        roll,
        hits: successes.saturating_mul(row.hit.per_success.into()),
        weapon: Readiness {
            ready_in_round: state.round + 1 + u16::from(row.recharge_rounds),
            salvos,
        },
        // Reaction fire is out of turn, and leaves the ship's own turn as it was.
        stage: ship.stage.after_firing().unwrap_or(ship.stage),
        aa_spent: aim.aa_spent,
    })
}

pub fn weapon_of(state: &State, shot: Shot) -> &Weapon {
    &state.spec(shot.ship).weapons[usize::from(shot.weapon)]
}

/// Whether a ship may make this attack in its own turn.
pub fn check(state: &State, attack: Attack) -> Result<(), Refusal> {
    Refusal::EmptyOrRepeated.unless(!attack.weapons.is_empty())?;
    Refusal::FiringOver.unless(state.ship(attack.ship).stage.after_firing().is_some())?;
    orders::check_in_action(state, attack.target)?;
    let at = state.ship(attack.target).at;
    attack.shots().try_for_each(|shot| gun(state, shot)?.check(shot.target, at))
}

/// Whether the weapon could fire at anything.
#[inline]
pub fn check_ready(state: &State, ship: ShipId, weapon: u8) -> Result<(), Refusal> {
    let ship = state.ship(ship);
    let readiness = ship.weapons.get(usize::from(weapon)).ok_or(Refusal::NoSuchWeapon)?;
    Refusal::Rebubbling.unless(!ship.this_round.rebubbling)?;
    Refusal::NoSalvos.unless(readiness.salvos != Some(0))?;
    match readiness.ready_in_round {
        round if round <= state.round => Ok(()),
        round if round == state.round + 1 && ship.this_round.fired => Err(Refusal::AlreadyFired),
        round => Err(Refusal::Recharging(round)),
    }
}

/// The ship's weapons that could fire on `target` if it stood at `at`.
pub fn bearing(state: &State, ship: ShipId, target: ShipId, at: Cell) -> WeaponSet {
    Guns::of(state, ship).bearing(target, at)
}

/// The attack with everything that bears, if the ship may make one in its turn.
pub fn broadside(state: &State, ship: ShipId, target: ShipId) -> Option<Attack> {
    let attack =
        Attack { ship, weapons: bearing(state, ship, target, state.ship(target).at), target };
    check(state, attack).is_ok().then_some(attack)
}

/// These attacks on a target at `at`, less their missiles if its AA would stop every die of them.
/// That may still be worth doing, to use the AA up, but it is nobody's default.
pub fn without_waste(state: &State, mut attacks: Vec<Attack>, at: Cell) -> Vec<Attack> {
    let meets_aa = |&shot: &Shot| weapon_of(state, shot).meets_anti_air();
    let Some(first) = attacks.first() else { return attacks };
    let aa_spent = state.ship(first.target).this_round.aa_spent;
    let mut missiles = attacks.iter().flat_map(|attack| attack.shots()).filter(meets_aa);
    let all_stopped = missiles.try_fold(aa_spent, |aa_spent, shot| {
        aim(state, shot, at, aa_spent).ok().filter(|aim| aim.pool() == 0).map(|aim| aim.aa_spent)
    });
    if all_stopped.is_some() {
        attacks.retain_mut(|attack| {
            let others = attack.shots().filter(|shot| !meets_aa(shot));
            attack.weapons = others.map(|shot| shot.weapon).collect();
            !attack.weapons.is_empty()
        });
    }
    attacks
}

/// The shot as things stand.
pub fn aim_now(state: &State, shot: Shot) -> Result<Aim, Refusal> {
    orders::check_in_action(state, shot.target)?;
    let target = state.ship(shot.target);
    aim(state, shot, target.at, target.this_round.aa_spent)
}

/// The shot if its target stood at `at`, having spent that much of its AA.
pub(super) fn aim(state: &State, shot: Shot, at: Cell, aa_spent: u8) -> Result<Aim, Refusal> {
    gun(state, shot)?.aim(shot.target, at, aa_spent)
}

#[inline(always)]
fn gun(state: &State, shot: Shot) -> Result<Gun<'_>, Refusal> {
    Refusal::Friendly.unless(state.spec(shot.ship).side != state.spec(shot.target).side)?;
    Gun::ready(state, shot.ship, shot.weapon)
}

/// The target number once `others` other ships have hit the target this round.
pub fn raised(target: i32, others: usize, tables: &Tables) -> i32 {
    (target + others as i32).min(tables.fire.highest_raised_target.into()).max(target)
}

/// The least range, the greatest for direct fire, and the greatest of all.
pub fn reach(state: &State, weapon: &Weapon) -> (u16, u16, u16) {
    let sung = state.songs.iter().map(|&(_, range)| range).min().unwrap_or(u8::MAX);
    let (least, direct) = weapon.row.range;
    let furthest = weapon.row.spot_range.unwrap_or(0).max(direct);
    (least.into(), direct.min(sung).into(), furthest.min(sung).into())
}

/// The weapon's dice before the target's defenses.
pub fn own_pool<S: Accumulator<Rule>>(state: &State, ship: ShipId, weapon: u8, spotted: bool) -> S {
    let tables = state.tables();
    let mut pool = state.spec(ship).weapons[usize::from(weapon)].dice;
    let mut dice = S::from_term(Rule::BasePool, pool);
    let damage = match state.condition(ship) {
        Condition::Sound => None,
        Condition::Degraded => Some((Rule::Degraded, tables.hull.degraded_pool)),
        Condition::Crippled => Some((Rule::Crippled, tables.hull.crippled_pool)),
    };
    if let Some((rule, share)) = damage {
        pool = share.of(pool);
        dice.bring_to(rule, pool);
    }
    let (stance, _) = stance_for(state, ship, weapon);
    pool = tables.stances.pool(stance, pool);
    match stance {
        Stance::FullAttack => dice.bring_to(Rule::FullAttack, pool),
        Stance::FullDefense => dice.bring_to(Rule::FullDefense, pool),
        Stance::Zohar => dice.bring_to(Rule::Zohar, pool),
        Stance::Steady | Stance::Rebubble => {}
    }
    if spotted {
        dice.bring_to(Rule::SpotFire, tables.options.spot_pool.of(pool));
    }
    let skill = command::weapon_skill(state, ship);
    dice.add_term(skill.name, skill.rating);
    dice.add_modifiers(Rule::Referee, state.ship(ship).modifiers.on(Stat::Dice), 0);
    dice
}

/// The stance that this weapon fires in, and the salvos that it uses if it has any.
fn stance_for(state: &State, ship: ShipId, weapon: u8) -> (Stance, u8) {
    let (ship, needed) = (state.ship(ship), state.tables().options.full_attack_salvos);
    let costly = state.roster.options.four_salvos && ship.stance == Stance::FullAttack;
    match ship.weapons[usize::from(weapon)].salvos {
        Some(left) if costly && left >= needed => (ship.stance, needed),
        Some(_) if costly => (Stance::Steady, 1),
        _ => (ship.stance, 1),
    }
}

pub(super) fn check_song(state: &State, ship: ShipId) -> Result<(), Refusal> {
    Refusal::NoHeirloom
        .unless(state.spec(ship).has(Heirloom::SongOfNephilim) && !state.ship(ship).song_spent)
}

pub(super) fn end_song(state: &State, ship: ShipId, events: &mut Vec<Event>) {
    if state.songs.iter().any(|&(singer, _)| singer == ship) {
        events.emit(Event::SongEnded { ship });
    }
}
