//! Declaring an attack: which weapons bear, and the strikes that they make.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    design::{MOST_ITEMS, Weapon},
    events::Event,
    firing::{LineOfFire, aim},
    geometry::{Arc, PER_M},
    orders,
    refusal::Refusal,
    sheet::System,
    state::{State, Strike},
};
use crate::game::{Emit, Refusing, ShipId, SquadronId};

/// Some of one ship's weapons, by their slots, against one target. A flight names no slots.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Salvo {
    pub ship: ShipId,
    pub target: ShipId,
    pub slots: ArrayVec<u8, MOST_ITEMS>,
}

/// What a ship fires of each kind of weapon: the beams' strength, or a number of missiles or fighters.
#[derive(Clone, Copy)]
struct Load([u16; 4]);

impl Load {
    /// Before any slot is added: a flight's fighters, and otherwise nothing.
    fn of(state: &State, ship: ShipId) -> Self {
        Self([0, 0, 0, if state.spec(ship).flight { state.sheet(ship).hull.into() } else { 0 }])
    }

    fn add(&mut self, weapon: Weapon, size: u16) {
        self.0[weapon as usize] += size;
    }

    fn kinds(self) -> impl Iterator<Item = (Weapon, u16)> {
        Weapon::ALL.into_iter().zip(self.0).filter(|&(_, size)| size > 0)
    }
}

/// Whether that much of the weapon can hurt the target. A remainder that is too weak to count does
/// not spoil the full volleys before it.
#[inline(always)]
fn check_effect(
    state: &State,
    line: &LineOfFire,
    weapon: Weapon,
    size: u16,
) -> Result<(), Refusal> {
    line.check(
        weapon,
        if weapon == Weapon::Beam { size.min(state.chart().full_volley()) } else { size },
    )
}

/// A salvo's beams join in one volley, or in several if they pass the chart's last row.
pub fn strikes(state: &State, salvo: &Salvo) -> Vec<Strike> {
    let mut strikes = Vec::new();
    each_strike(state, salvo, |strike| strikes.push(strike));
    strikes
}

fn each_strike(
    state: &State,
    &Salvo { ship, target, ref slots }: &Salvo,
    mut take: impl FnMut(Strike),
) {
    let (sheet, mut load) = (state.sheet(ship), Load::of(state, ship));
    let mounted = slots.iter().filter_map(|&slot| sheet.system(slot).item.weapon());
    mounted.for_each(|(weapon, size, _)| load.add(weapon, size));
    for (weapon, size) in load.kinds() {
        let strike = |size| Strike { ship, target, weapon, size };
        match weapon {
            Weapon::Beam => state.chart().volleys(size).for_each(|size| take(strike(size))),
            _ => take(strike(size)),
        }
    }
}

/// The weapon and its size, if it points into that arc.
#[inline]
fn check_bears(system: Option<&System>, arc: Arc) -> Result<(Weapon, u16), Refusal> {
    let system = system.filter(|system| system.working);
    let (weapon, size, arcs) =
        system.and_then(|system| system.item.weapon()).ok_or(Refusal::NoSuchSystem)?;
    Refusal::OutOfArc(arc).unless(arcs.contains(arc)).map(|()| (weapon, size))
}

pub fn check(state: &State, &Salvo { ship, target, ref slots }: &Salvo) -> Result<(), Refusal> {
    orders::check_in_action(state, target)?;
    Refusal::EmptyOrRepeated.unless(state.spec(ship).flight || !slots.is_empty())?;
    let (own, mut load) = (state.ship(ship), Load::of(state, ship));
    let arc = own.arc_to(state.ship(target).at);
    for &slot in slots {
        let (weapon, size) = check_bears(own.sheet.systems.get(usize::from(slot)), arc)?;
        load.add(weapon, size);
    }
    let line = LineOfFire::between(state, ship, target)?;
    load.kinds().try_for_each(|(weapon, size)| check_effect(state, &line, weapon, size))
}

/// Of those `chosen` weapons that can hurt the target, the slots of each kind, as bits.
#[inline]
fn effective(
    state: &State,
    ship: ShipId,
    target: ShipId,
    chosen: impl Fn(u8) -> bool,
) -> impl Iterator<Item = u64> {
    let (own, mut load, mut slots) = (state.ship(ship), Load::of(state, ship), [0_u64; 4]);
    let arc = own.arc_to(state.ship(target).at);
    for (slot, system) in own.sheet.systems.iter().enumerate() {
        if let Ok((weapon, size)) = check_bears(Some(system), arc)
            && chosen(slot as u8)
        {
            load.add(weapon, size);
            slots[weapon as usize] |= 1 << slot;
        }
    }
    let line = LineOfFire::between(state, ship, target).ok();
    let hurts = move |&(weapon, size): &(Weapon, u16)| {
        line.as_ref().is_some_and(|line| check_effect(state, line, weapon, size).is_ok())
    };
    load.kinds().filter(hurts).map(move |(weapon, _)| slots[weapon as usize])
}

#[inline]
pub(super) fn is_in_any_weapons_reach(state: &State, ship: ShipId, target: ShipId) -> bool {
    let furthest = state.roster.reaches.into_iter().max().unwrap_or(0);
    state.ship(ship).at.square_to(state.ship(target).at)
        <= (i64::from(furthest) * i64::from(PER_M)).pow(2)
}

pub(super) fn can_hurt(state: &State, ship: ShipId, target: ShipId) -> bool {
    is_in_any_weapons_reach(state, ship, target)
        && effective(state, ship, target, |_| true).next().is_some()
}

/// The salvo of those `chosen` weapons that can hurt the target, if any can.
pub fn of_chosen(
    state: &State,
    ship: ShipId,
    target: ShipId,
    chosen: impl Fn(u8) -> bool,
) -> Option<Salvo> {
    let mut salvo = None;
    effective(state, ship, target, chosen).for_each(|mut bits| {
        let salvo = salvo.get_or_insert_with(|| Salvo { ship, target, slots: ArrayVec::new() });
        while bits != 0 {
            salvo.slots.push(bits.trailing_zeros() as u8);
            bits &= bits - 1;
        }
    });
    salvo
}

pub fn broadside(state: &State, ship: ShipId, target: ShipId) -> Option<Salvo> {
    of_chosen(state, ship, target, |_| true)
}

/// Each of the squadron's weapons at the nearest enemy that it can hurt, a ship before a flight.
pub fn at_will(state: &State, squadron: SquadronId) -> Vec<Salvo> {
    at_first_in_reach(
        state,
        state
            .members(squadron)
            .flat_map(|ship| by_nearness(state, ship).map(move |target| (ship, target))),
    )
}

/// The ship's enemies from the nearest, ships before flights.
pub fn by_nearness(state: &State, ship: ShipId) -> impl Iterator<Item = ShipId> + use<> {
    let mut enemies: Vec<_> = state.enemies(ship).collect();
    enemies.sort_by_key(|&enemy| (state.spec(enemy).flight, state.range(ship, enemy)));
    enemies.into_iter()
}

/// Takes pairs of a ship and a target. Each weapon goes to the first of its ship's targets that it can hurt.
pub fn at_first_in_reach(
    state: &State,
    choices: impl Iterator<Item = (ShipId, ShipId)>,
) -> Vec<Salvo> {
    let mut salvos: Vec<Salvo> = Vec::new();
    for (ship, target) in choices {
        let mut own = salvos.iter().filter(|salvo| salvo.ship == ship);
        let free = |slot| own.clone().all(|salvo| !salvo.slots.contains(&slot));
        let salvo = of_chosen(state, ship, target, free)
            .filter(|_| !state.spec(ship).flight || own.next().is_none());
        salvos.extend(salvo);
    }
    salvos
}

/// How many of the squadron's weapons and flights could fire, and are in none of these salvos.
pub fn left_out(state: &State, squadron: SquadronId, salvos: &[Salvo]) -> usize {
    let unused = |salvo: &Salvo| {
        let mut own = salvos.iter().filter(|aimed| aimed.ship == salvo.ship);
        match salvo.slots[..] {
            [] => usize::from(own.next().is_none()),
            _ => salvo
                .slots
                .iter()
                .filter(|slot| own.clone().all(|aimed| !aimed.slots.contains(slot)))
                .count(),
        }
    };
    at_will(state, squadron).iter().map(unused).sum()
}

/// The strikes of a whole attack, in the order in which they are resolved.
pub fn sequence(state: &State, salvos: &[Salvo]) -> Vec<Strike> {
    in_turn(state, salvos).into_iter().filter(|&strike| aim(state, strike).is_ok()).collect()
}

fn in_turn(state: &State, salvos: &[Salvo]) -> SmallVec<[Strike; 18]> {
    let mut strikes = SmallVec::<[_; 18]>::new();
    salvos.iter().for_each(|salvo| each_strike(state, salvo, |strike| strikes.push(strike)));
    strikes.sort_by_key(|strike| strike.weapon);
    strikes
}

pub(super) fn declare(state: &State, salvos: &[Salvo], events: &mut Vec<Event>) {
    for salvo in salvos {
        events.extend(salvo.slots.iter().map(|&slot| Event::SystemUsed { ship: salvo.ship, slot }));
    }
    // The salvos have been checked, all but what is left over after a full volley of beams.
    let strikes = in_turn(state, salvos);
    let split = strikes.iter().any(|strike| strike.size == state.chart().full_volley());
    for &strike in strikes.iter().filter(|&&strike| !split || aim(state, strike).is_ok()) {
        events.emit(Event::StrikeOrdered(strike));
    }
}
