//! Point defence, against missiles that have locked on and flights that are closing.

use smallvec::SmallVec;

use super::{
    damage,
    design::Weapon,
    events::Event,
    firing::{self, Aim},
    odds,
    refusal::Refusal,
    state::{Inbound, State, Strike},
};
use crate::game::{Dice, Emit, Refusing, Seat, ShipId, chance};

/// One mount's chance against one missile or fighter of the strike.
pub fn percent(state: &State, aim: &Aim) -> u8 {
    let table = &state.chart().point_defence;
    match aim.strike.weapon.missile_row() {
        Some(row) => table.cell(row, table.band(aim.range).unwrap_or(table.columns.len() - 1)),
        None => state.tables().fighters.point_defence_percent,
    }
}

/// The ships that are threatened and have a mount to fire. With hidden sheets, those with none
/// are asked too, since passing one over would show what it lacks.
pub fn defenders(state: &State) -> impl Iterator<Item = ShipId> {
    let least_mounts = usize::from(!state.roster.options.hidden_sheets);
    let after = |last: Option<ShipId>| {
        let targets = state.inbound.iter().map(|inbound| inbound.strike.target);
        targets.filter(|&target| Some(target) > last).min()
    };
    std::iter::successors(after(None), move |&last| after(Some(last)))
        .filter(move |&ship| state.sheet(ship).free_mounts().count() >= least_mounts)
}

pub fn defenders_of(state: &State, seat: Seat) -> impl Iterator<Item = ShipId> {
    defenders(state).filter(move |&ship| state.spec(ship).seat == seat)
}

pub(super) fn check(state: &State, ship: ShipId, mounts: u8) -> Result<(), Refusal> {
    let threatened = state.inbound.iter().any(|inbound| inbound.strike.target == ship);
    Refusal::NoSuchDefence
        .unless(threatened && usize::from(mounts) <= state.sheet(ship).free_mounts().count())
}

/// What threatens one ship, each with its place among the inbound.
pub type Threats = SmallVec<[(u16, Inbound); 6]>;

/// What threatens the ship, with each of `mounts` put in turn
/// where it is expected to stop the most hits.
pub fn spread(state: &State, ship: ShipId, mounts: u8) -> Threats {
    let mut threats = threats_to(state, ship);
    for _ in 0..mounts {
        add_mount(state, &mut threats);
    }
    threats
}

fn threats_to(state: &State, ship: ShipId) -> Threats {
    let all = (0..).zip(state.inbound.iter().copied());
    all.filter(|(_, inbound)| inbound.strike.target == ship).collect()
}

/// Returns the hits that it is expected to stop.
fn add_mount(state: &State, threats: &mut [(u16, Inbound)]) -> f64 {
    let saving = |inbound: Inbound| {
        let expected = |mounts| odds::mean_past_defence(state, Inbound { mounts, ..inbound });
        expected(inbound.mounts) - expected(inbound.mounts + 1)
    };
    let savings = threats.iter_mut().rev().map(|(_, threat)| (saving(*threat), threat));
    let Some((saved, best)) = savings.max_by(|a, b| a.0.total_cmp(&b.0)) else { return 0.0 };
    best.mounts += 1;
    saved
}

/// The mounts that the automatic setting fires: it keeps back those that would do next to nothing.
pub fn automatic(state: &State, ship: ShipId) -> u8 {
    let worth_it = chance::of_percent(state.tables().rulings.automatic_defence_percent);
    let free = state.sheet(ship).free_mounts().count() as u8;
    // A fighter that is killed never comes back, whatever it would have done this round.
    if state.inbound.front().is_some_and(|inbound| inbound.strike.weapon == Weapon::Fighters) {
        return free;
    }
    let mut threats = threats_to(state, ship);
    (0..free).take_while(|_| add_mount(state, &mut threats) >= worth_it).count() as u8
}

/// The [`automatic`] mounts of each of the seat's defenders.
pub fn by_the_odds(state: &State, seat: Seat) -> Vec<(ShipId, u8)> {
    defenders_of(state, seat).map(|ship| (ship, automatic(state, ship))).collect()
}

pub(super) fn commit(state: &State, ship: ShipId, mounts: u8, events: &mut Vec<Event>) {
    events.extend(
        state
            .sheet(ship)
            .free_mounts()
            .take(mounts.into())
            .map(|slot| Event::SystemUsed { ship, slot }),
    );
    let met = spread(state, ship, mounts).into_iter().filter(|(_, threat)| threat.mounts > 0);
    events.extend(
        met.map(|(inbound, threat)| Event::MountsAssigned { inbound, mounts: threat.mounts }),
    );
}

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    match state.inbound.front() {
        _ if !state.defence_called => call(state, events),
        Some(&inbound) if state.ship(inbound.strike.target).in_action() => {
            meet(state, inbound, dice, events)?
        }
        _ => events.emit(Event::InboundLapsed),
    }
    Ok(())
}

/// Follows standing orders, and asks each other seat once about all its ships.
fn call(state: &State, events: &mut Vec<Event>) {
    events.emit(Event::DefenceCalled);
    for ship in defenders(state) {
        let seat = state.spec(ship).seat;
        if state.standing_orders(seat).automatic_defence {
            commit(state, ship, automatic(state, ship), events);
        } else if !events.contains(&Event::DefenceAsked { seat }) {
            events.emit(Event::DefenceAsked { seat });
        }
    }
}

fn meet<D: Dice>(
    state: &State,
    inbound: Inbound,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Strike { ship, target, .. } = inbound.strike;
    let roll = state.roster.ship_roll(target, "point defence");
    dice.explain(roll, || {
        let (threat, from) = (inbound.strike.weapon.plural(), &state.spec(ship).name);
        format!("{threat} from {from}, {} or less", inbound.percent)
    });
    let rolls = firing::percentiles(roll, inbound.mounts.into(), dice)?;
    let stopped = rolls.iter().filter(|&&roll| roll <= inbound.percent).count() as u8;
    events.emit(Event::Met { inbound, rolls, stopped });
    match remainder(state, inbound.strike, stopped) {
        Remainder::Missile { hits } => {
            events.extend((hits > 0).then_some(Event::Struck { ship: target, hits }))
        }
        Remainder::Flight(aim) => {
            damage::lose_fighters(state, ship, stopped.into(), events);
            if let Some(aim) = aim {
                firing::fire_beams(state, aim, dice, Event::Strafed, events)?;
            }
        }
    }
    Ok(())
}

/// What gets past point defence.
pub enum Remainder {
    Missile {
        hits: u16,
    },
    /// The survivors' attack, if they can still make one.
    Flight(Option<Aim>),
}

/// `stopped` is the number of mounts whose rolls succeeded.
pub fn remainder(state: &State, strike: Strike, stopped: u8) -> Remainder {
    match missile_hits(state, strike, stopped) {
        Some(hits) => Remainder::Missile { hits },
        None => Remainder::Flight(
            firing::aim(
                state,
                Strike { size: strike.size.saturating_sub(stopped.into()), ..strike },
            )
            .ok(),
        ),
    }
}

/// What a missile scores, if the strike is one of missiles.
pub fn missile_hits(state: &State, strike: Strike, stopped: u8) -> Option<u16> {
    let missile = state.tables().missiles.of(strike.weapon)?;
    Some(if stopped > 0 { 0 } else { missile.hits.into() })
}
