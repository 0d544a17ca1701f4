//! A campaign's orders: which are allowed, and what follows at once from each.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{
    battle, each,
    events::Event,
    logistics, movement,
    state::{Duty, Force, ForceId, Method, Stage, State, seat},
    theatre::AnyOrder,
};
use crate::{
    game::{Parley, ParleyRefusal, Ruleset, Seat, ShipId, Side, Status, are_distinct},
    rules::star_cruiser::map::Place,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Begin,
    /// As far as this week allows. It goes on by itself in later weeks.
    Move {
        force: ForceId,
        to: Place,
    },
    Confront {
        force: ForceId,
        target: ForceId,
    },
    Recon {
        force: ForceId,
        target: ForceId,
    },
    Patrol {
        force: ForceId,
        beat: Vec<Place>,
    },
    /// From another task force, or else from a port or its own holds.
    Resupply {
        force: ForceId,
        from: Option<ForceId>,
    },
    Repair {
        force: ForceId,
    },
    Assault {
        force: ForceId,
        planet: usize,
    },
    Split {
        force: ForceId,
        ships: Vec<ShipId>,
    },
    Merge {
        force: ForceId,
        into: ForceId,
    },
    EndTurn,
    Fight(Method),
    Table(Box<AnyOrder>),
    /// Takes a finished battle's outcome back to the map.
    Conclude,
    Parley(Parley),
}

impl From<Parley> for Order {
    fn from(parley: Parley) -> Self {
        Order::Parley(parley)
    }
}

#[derive(Clone, Debug, PartialEq, Error)]
pub enum Refusal {
    #[error("That order is not awaited from you now.")]
    NotNow,
    #[error("That is not one of your task forces.")]
    NotYours,
    #[error("It has had its action this week.")]
    HasActed,
    #[error("It can do nothing before week {0}.")]
    Held(u16),
    #[error("There is no such place.")]
    NoSuchPlace,
    #[error("It is there already.")]
    AlreadyThere,
    #[error("You see no such enemy.")]
    Unseen,
    #[error("It cannot get there this week.")]
    OutOfReach,
    #[error("Recon reaches only within the system.")]
    OutOfSight,
    #[error("You know what that is already.")]
    Identified,
    #[error("A patrol takes in one or more places, each once, in its own zone of a system.")]
    BadBeat,
    #[error("They must be two task forces in the same zone.")]
    Apart,
    #[error("There is nothing that it needs and can get from there.")]
    NothingToLoad,
    #[error("It has nothing to repair, or lacks the supplies or the crew.")]
    NothingToRepair,
    #[error("It has fought this week, so it cannot finish any repairs.")]
    HasFought,
    #[error("It must be in the zone of a planet that is not yours.")]
    NoLanding,
    #[error("It has no troops aboard.")]
    NoTroops,
    #[error("Its troops are already committed.")]
    Committed,
    #[error("Choose some of its ships, and not all.")]
    BadSplit,
    #[error("{0}")]
    Table(String),
    #[error(transparent)]
    Parley(#[from] ParleyRefusal),
}

fn unless(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

impl State {
    fn own(&self, side: Side, id: ForceId) -> Result<&Force, Refusal> {
        let force = self.force(id).filter(|force| force.side == side).ok_or(Refusal::NotYours)?;
        unless(force.free_in <= self.world.week, Refusal::Held(force.free_in)).map(|()| force)
    }

    /// The task force, if it still has its action.
    pub fn ready(&self, side: Side, id: ForceId) -> Result<&Force, Refusal> {
        self.own(side, id).and_then(|force| unless(!force.acted, Refusal::HasActed).map(|()| force))
    }

    fn contact(&self, side: Side, id: ForceId) -> Result<&Force, Refusal> {
        let seen = |force: &&Force| {
            force.side != side && (self.roster.options().open_table || self.watches(side, force.at))
        };
        self.force(id).filter(seen).ok_or(Refusal::Unseen)
    }

    fn beside(&self, side: Side, ids: [ForceId; 2]) -> Result<(), Refusal> {
        let (one, other) = (self.own(side, ids[0])?, self.own(side, ids[1])?);
        unless(ids[0] != ids[1] && self.roster.map.share_a_zone(one.at, other.at), Refusal::Apart)
    }
}

pub fn check(state: &State, by: Seat, order: &Order) -> Result<(), Refusal> {
    let lineup = &state.roster.lineup;
    unless(lineup.has(by) && state.standing.verdict.is_none(), Refusal::NotNow)?;
    let side = lineup.side_of(by);
    if let Order::Parley(parley) = order {
        return Ok(state.standing.check(side, *parley)?);
    }
    unless(state.standing.draw_offered_by.is_none(), Refusal::NotNow)?;
    if let (Order::Table(order), Some(battle)) = (order, state.battle.as_deref()) {
        return each!(R, battle = battle, order = &**order => {
            R::check(battle, by, order).map_err(|refusal| Refusal::Table(refusal.to_string()))
        }, else Err(Refusal::NotNow));
    }
    unless(super::status(state) == Status::Awaiting(by), Refusal::NotNow)?;
    match (state.stage, order) {
        (Stage::Opening, Order::Begin) | (Stage::Asking(..), Order::Fight(_)) => Ok(()),
        (Stage::Table(_), Order::Conclude) => {
            unless(battle::status(state) == Status::Over, Refusal::NotNow)
        }
        (Stage::Orders(_), order) => check_on_map(state, side, order),
        _ => Err(Refusal::NotNow),
    }
}

fn check_on_map(state: &State, side: Side, order: &Order) -> Result<(), Refusal> {
    let map = &state.roster.map;
    match *order {
        Order::EndTurn => Ok(()),
        Order::Move { force, to } => {
            unless(map.has(to), Refusal::NoSuchPlace)?;
            unless(state.ready(side, force)?.at != to, Refusal::AlreadyThere)
        }
        Order::Confront { force, target } => {
            let (force, to) = (state.ready(side, force)?, state.contact(side, target)?.at);
            unless(
                movement::leg(state, force, force.at, to, state.world.week).end == to,
                Refusal::OutOfReach,
            )
        }
        Order::Recon { force, target } => {
            let (force, target) = (state.ready(side, force)?, state.contact(side, target)?);
            unless(!state.is_identified(target), Refusal::Identified)?;
            unless(map.are_in_sight(force.at, target.at), Refusal::OutOfSight)
        }
        Order::Patrol { force, ref beat } => {
            let at = state.ready(side, force)?.at;
            let near = beat.iter().all(|&place| map.has(place) && map.share_a_zone(place, at));
            unless(
                near && !beat.is_empty() && are_distinct(beat.iter()) && map.star(at).is_some(),
                Refusal::BadBeat,
            )
        }
        Order::Resupply { force, from } => {
            state.ready(side, force)?;
            from.map_or(Ok(()), |from| state.beside(side, [force, from]))?;
            unless(logistics::would_load(state, force, from), Refusal::NothingToLoad)
        }
        Order::Repair { force } => {
            unless(!state.ready(side, force)?.fought, Refusal::HasFought)?;
            unless(logistics::repairable(state, force) > 0, Refusal::NothingToRepair)
        }
        Order::Assault { force, planet } => {
            let force = state.own(side, force)?;
            let near = map.planets_at(force.at).any(|near| near == planet);
            unless(near && state.world.planets[planet].owner != Some(side), Refusal::NoLanding)?;
            unless(state.total(force, |ship| ship.troops) > 0, Refusal::NoTroops)?;
            unless(!matches!(force.duty, Duty::Assault(_)), Refusal::Committed)
        }
        Order::Split { force, ref ships } => {
            let all = &state.own(side, force)?.ships;
            let some = (1..all.len()).contains(&ships.len()) && are_distinct(ships.iter());
            unless(some && ships.iter().all(|ship| all.contains(ship)), Refusal::BadSplit)
        }
        Order::Merge { force, into } => state.beside(side, [force, into]),
        _ => Err(Refusal::NotNow),
    }
}

pub fn accept(state: &State, by: Seat, order: &Order, events: &mut Vec<Event>) {
    let side = state.roster.lineup.side_of(by);
    match (order, state.stage) {
        (Order::Parley(parley), _) => events.push(Event::Parley(parley.event(side))),
        (Order::Begin, _) => events.push(Event::StageBegan(Stage::Initiative)),
        (Order::Table(order), _) => battle::accept(state, by, order, events),
        (&Order::Fight(method), Stage::Asking(meeting, _)) => {
            battle::choose(state, meeting, side, method, events)
        }
        (Order::Conclude, Stage::Table(meeting)) => battle::conclude(state, meeting, events),
        (order, _) => {
            let next = state.change(events, |state, events| act(state, side, order, events));
            events.extend(next.map(Event::StageBegan));
        }
    }
}

/// Returns the stage that follows, if it is another.
fn act(state: &mut State, side: Side, order: &Order, events: &mut Vec<Event>) -> Option<Stage> {
    let mut spend =
        |force, duty| state.alter(force, |force| (force.acted, force.duty) = (true, duty));
    match *order {
        Order::Move { force, to } => movement::advance(state, force, to, events),
        Order::Confront { force, target } => return battle::confront(state, force, target, events),
        Order::Recon { force, target } => {
            spend(force, Duty::Idle);
            return Some(Stage::Scouting { force, target });
        }
        Order::Patrol { force, ref beat } => {
            spend(force, Duty::Patrol(beat.clone()));
            events.push(Event::PatrolBegan { side, force, beat: beat.clone() });
        }
        Order::Repair { force } => {
            spend(force, Duty::Repair);
            events.push(Event::RepairsBegan { side, force });
        }
        Order::Resupply { force, from } => {
            spend(force, Duty::Idle);
            events.extend(logistics::resupply(state, force, from));
        }
        Order::Assault { force, planet } => {
            let troops = state.total(state.force(force)?, |ship| ship.troops);
            state.alter(force, |force| {
                (force.at, force.duty) = (Place::Orbit(planet), Duty::Assault(planet))
            });
            events.push(Event::Landed { side, force, planet, troops });
        }
        Order::Split { force, ref ships } => {
            state.alter(force, |force| force.ships.retain(|ship| !ships.contains(ship)));
            let new = state.add_force(Force {
                ships: ships.clone(),
                duty: Duty::Idle,
                ..state.force(force)?.clone()
            });
            events.push(Event::Split { side, force, new });
        }
        Order::Merge { force, into } => {
            let joining = state.world.forces[force.index()].take()?;
            state.alter(into, |host| {
                host.ships.extend(joining.ships);
                host.acted |= joining.acted;
                host.fought |= joining.fought;
                host.identified &= joining.identified;
                // Ships that have just moved cannot join in a week's repairs or patrol.
                if joining.acted && matches!(host.duty, Duty::Repair | Duty::Patrol(_)) {
                    host.duty = Duty::Idle;
                }
            });
            events.push(Event::Merged { side, force, into });
        }
        _ => {
            movement::go_on(state, side, events);
            events.push(Event::TurnEnded(side));
            let second = state.world.first == Some(side);
            return Some(if second { Stage::Orders(side.enemy()) } else { Stage::After(None) });
        }
    }
    None
}

pub fn offers(state: &State) -> Vec<Order> {
    if state.standing.draw_offered_by.is_some() {
        return vec![Parley::DeclineDraw.into(), Parley::AcceptDraw.into()];
    }
    match (state.stage, state.battle.as_deref()) {
        (Stage::Opening, _) => vec![Order::Begin],
        (Stage::Asking(..), _) => {
            [Method::Quick, Method::Table, Method::Computer].map(Order::Fight).into()
        }
        (Stage::Table(_), Some(battle)) if battle::status(state) != Status::Over => {
            each!(R as Wrap, battle = battle => {
                R::offers(battle).into_iter().map(|order| Order::Table(Box::new(Wrap(order)))).collect()
            })
        }
        (Stage::Table(_), _) => vec![Order::Conclude],
        (Stage::Orders(side), _) => {
            let all = state.forces_of(side).flat_map(|(id, force)| candidates(state, id, force));
            [Order::EndTurn]
                .into_iter()
                .chain(all.filter(|order| check(state, seat(side), order).is_ok()))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Some orders of every kind, of which not all are allowed.
fn candidates(state: &State, id: ForceId, force: &Force) -> Vec<Order> {
    let map = &state.roster.map;
    let routes = map.routes(force.at);
    let mut planets: Vec<_> =
        (0..state.world.planets.len()).map(Place::Orbit).filter(|&to| to != force.at).collect();
    planets.sort_by_key(|&to| routes.steps(to));
    let mut orders: Vec<_> =
        planets.into_iter().take(6).map(|to| Order::Move { force: id, to }).collect();
    orders.extend(map.planets_at(force.at).map(|planet| Order::Assault { force: id, planet }));
    orders.extend([
        Order::Patrol { force: id, beat: vec![force.at] },
        Order::Resupply { force: id, from: None },
        Order::Repair { force: id },
        Order::Split { force: id, ships: force.ships[force.ships.len() / 2..].to_vec() },
    ]);
    for (other, _) in state.forces() {
        orders.extend([
            Order::Confront { force: id, target: other },
            Order::Recon { force: id, target: other },
            Order::Resupply { force: id, from: Some(other) },
            Order::Merge { force: id, into: other },
        ]);
    }
    orders
}
