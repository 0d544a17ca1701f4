//! Declaring an attack: which weapons bear, and the strikes that they make.

use serde::{Deserialize, Serialize};

use super::{
    design::Weapon,
    events::Event,
    firing::aim,
    orders,
    refusal::Refusal,
    state::{State, Strike},
};
use crate::game::{ShipId, SquadronId};

/// Some of one ship's weapons, by their slots, against one target. A flight names no slots.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Salvo {
    pub ship: ShipId,
    pub target: ShipId,
    pub slots: Vec<u8>,
}

/// A salvo's beams join in one volley, or in several if they pass the chart's last row.
pub fn strikes(state: &State, &Salvo { ship, target, ref slots }: &Salvo) -> Vec<Strike> {
    let sheet = state.sheet(ship);
    if state.spec(ship).flight {
        return vec![Strike { ship, target, weapon: Weapon::Fighters, size: sheet.hull.into() }];
    }
    let mut strikes = Vec::new();
    for weapon in [Weapon::Beam, Weapon::Bolt, Weapon::Dart] {
        let mounted = slots.iter().filter_map(|&slot| sheet.system(slot).item.weapon());
        let size: u16 = mounted.filter(|mount| mount.0 == weapon).map(|mount| mount.1).sum();
        let strike = |size| Strike { ship, target, weapon, size };
        match weapon {
            Weapon::Beam => strikes.extend(state.chart().volleys(size).map(strike)),
            _ => strikes.extend((size > 0).then(|| strike(size))),
        }
    }
    strikes
}

/// Whether the weapon in that slot points at the target.
pub fn check_arc(state: &State, ship: ShipId, slot: u8, target: ShipId) -> Result<Weapon, Refusal> {
    let system = state.sheet(ship).systems.get(usize::from(slot)).filter(|system| system.working);
    let (weapon, _, arcs) =
        system.and_then(|system| system.item.weapon()).ok_or(Refusal::NoSuchSystem)?;
    let arc = state.ship(ship).arc_to(state.ship(target).at);
    Refusal::OutOfArc(arc).unless(arcs.contains(arc)).map(|()| weapon)
}

pub fn check(state: &State, salvo: &Salvo) -> Result<(), Refusal> {
    orders::check_in_action(state, salvo.target)?;
    Refusal::EmptyOrRepeated.unless(state.spec(salvo.ship).flight || !salvo.slots.is_empty())?;
    salvo
        .slots
        .iter()
        .try_for_each(|&slot| check_arc(state, salvo.ship, slot, salvo.target).map(drop))?;
    let mut strikes = strikes(state, salvo);
    // A remainder that is too weak to count does not spoil the full volleys before it.
    strikes.dedup_by_key(|strike| strike.weapon);
    strikes.into_iter().try_for_each(|strike| aim(state, strike).map(drop))
}

/// The salvo of those `chosen` weapons that can hurt the target, if any can.
pub fn of_chosen(
    state: &State,
    ship: ShipId,
    target: ShipId,
    chosen: impl Fn(u8) -> bool,
) -> Option<Salvo> {
    let of_kind = |weapon| {
        let slots = state.sheet(ship).working().map(|(slot, _)| slot);
        let slots = slots
            .filter(|&slot| chosen(slot) && check_arc(state, ship, slot, target) == Ok(weapon));
        Some(Salvo { ship, target, slots: slots.collect() })
            .filter(|salvo| check(state, salvo).is_ok())
    };
    let kinds = [Weapon::Beam, Weapon::Bolt, Weapon::Dart].into_iter().filter_map(of_kind);
    kinds.reduce(|all, more| Salvo { slots: [all.slots, more.slots].concat(), ..all })
}

pub fn broadside(state: &State, ship: ShipId, target: ShipId) -> Option<Salvo> {
    of_chosen(state, ship, target, |_| true)
}

/// Each of the squadron's weapons at the nearest enemy that it can hurt, a ship before a flight.
pub fn at_will(state: &State, squadron: SquadronId) -> Vec<Salvo> {
    let mut salvos: Vec<Salvo> = Vec::new();
    for ship in state.members(squadron) {
        let mut enemies: Vec<_> = state.enemies(ship).collect();
        enemies.sort_by_key(|&enemy| (state.spec(enemy).flight, state.range(ship, enemy)));
        for target in enemies {
            let mut own = salvos.iter().filter(|salvo| salvo.ship == ship);
            let free = |slot| own.clone().all(|salvo| !salvo.slots.contains(&slot));
            let salvo = of_chosen(state, ship, target, free)
                .filter(|_| !state.spec(ship).flight || own.next().is_none());
            salvos.extend(salvo);
        }
    }
    salvos
}

/// The strikes of a whole attack, in the order in which they are resolved.
pub fn sequence(state: &State, salvos: &[Salvo]) -> Vec<Strike> {
    let mut sequence: Vec<_> = salvos.iter().flat_map(|salvo| strikes(state, salvo)).collect();
    sequence.retain(|&strike| aim(state, strike).is_ok());
    sequence.sort_by_key(|strike| strike.weapon);
    sequence
}

pub(super) fn declare(state: &State, salvos: &[Salvo], events: &mut Vec<Event>) {
    for salvo in salvos {
        events.extend(salvo.slots.iter().map(|&slot| Event::SystemUsed { ship: salvo.ship, slot }));
    }
    events.extend(sequence(state, salvos).into_iter().map(Event::StrikeOrdered));
}
