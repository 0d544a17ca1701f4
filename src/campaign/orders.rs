//! A campaign's orders: which are allowed, and what follows at once from each.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{
    battle, building, detection,
    events::Event,
    landing, logistics, mines, movement,
    state::{Duty, Force, ForceId, Method, Stage, State, Turn, bare, seat},
    week::WeekEndTask,
};
use crate::{
    game::{
        Parley, ParleyRefusal, Refusing, Ruleset, Seat, ShipId, Side, Status, are_distinct,
        is_default,
    },
    rules::{AnyOrder, each, star_cruiser::map::Place},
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
    /// Of its whole system. Any `target` is rolled for first, if it is there.
    Recon {
        force: ForceId,
        #[serde(default, skip_serializing_if = "is_default", serialize_with = "bare")]
        target: Option<ForceId>,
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
    LayMines {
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
    /// Lets the enemy find it.
    Show {
        force: ForceId,
    },
    /// A ship of the type at that place in the campaign's list, at the capital.
    Build {
        kind: usize,
    },
    /// The turn to take on winning the initiative.
    Prefer(Turn),
    EndTurn,
    /// A patrol leaves alone what it has found.
    StandBy,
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
    #[error("It is making for port, to be laid up.")]
    MakingForPort,
    #[error("There is no such place.")]
    NoSuchPlace,
    #[error("It is there already.")]
    AlreadyThere,
    #[error("You see no such enemy.")]
    Unseen,
    #[error("A contact must be found, by recon or a patrol, before it can be confronted.")]
    NotFound,
    #[error("It cannot get there this week.")]
    OutOfReach,
    #[error("Only the patrol can attack now, and only what is on its beat.")]
    OffBeat,
    #[error("Nothing is hidden on an open table.")]
    NothingHidden,
    #[error("The enemy knows of it already.")]
    Shown,
    #[error("That is your choice already.")]
    Preferred,
    #[error("Mines can be laid only in a system.")]
    NoSystem,
    #[error("You have mines in this system already.")]
    Mined,
    #[error("Laying mines takes {0} supplies from its holds.")]
    NoMines(u8),
    #[error("A patrol takes in one or more places, each once, in its own zone of a system.")]
    BadBeat,
    #[error("They must be two task forces in the same zone.")]
    Apart,
    #[error("There is nothing that it needs and can get from there.")]
    NothingToLoad,
    #[error("It has nothing to repair, or lacks the supplies or the crew.")]
    NothingToRepair,
    #[error("Ships that have moved or fought this week cannot be repaired in it.")]
    HasFought,
    #[error("It must be in the zone of a planet that is not yours.")]
    NoLanding,
    #[error("It has no troops aboard.")]
    NoTroops,
    #[error("You were beaten there, and cannot land again before week {0}.")]
    Barred(u16),
    #[error("Choose some of its ships, and not all.")]
    BadSplit,
    #[error("Your side builds no ships in this war.")]
    NoYard,
    #[error("You have lost your capital, and can build nowhere else.")]
    CapitalLost,
    #[error("Your capital cannot build while enemy troops are fighting on it.")]
    CapitalInvaded,
    #[error("There is no such type of ship.")]
    NoSuchType,
    #[error("You have built as many of that type as one war allows.")]
    NoneLeft,
    #[error("It costs {cost} in build points, and you have {points}.")]
    TooDear { cost: u32, points: u32 },
    #[error("{0}")]
    Table(String),
    #[error(transparent)]
    Parley(#[from] ParleyRefusal),
}

impl Refusing for Refusal {}

impl State {
    fn own(&self, side: Side, id: ForceId) -> Result<&Force, Refusal> {
        self.force(id).filter(|force| force.side == side).ok_or(Refusal::NotYours)
    }

    /// The task force, if it takes orders.
    pub(super) fn free(&self, side: Side, id: ForceId) -> Result<&Force, Refusal> {
        let force = self.own(side, id)?;
        Refusal::MakingForPort.unless(force.lay_up == 0)?;
        Refusal::Held(force.free_in).unless(force.free_in <= self.world.week).map(|()| force)
    }

    /// The task force, if it still has its action.
    pub fn ready(&self, side: Side, id: ForceId) -> Result<&Force, Refusal> {
        self.free(side, id).and_then(|force| Refusal::HasActed.unless(!force.acted).map(|()| force))
    }

    /// The side's task forces that have their action, and nothing to go on with.
    pub fn idle(&self, side: Side) -> impl Iterator<Item = ForceId> {
        let idle = self
            .forces_of(side)
            .filter(move |&(id, force)| self.ready(side, id).is_ok() && force.duty == Duty::Idle);
        idle.map(|(id, _)| id)
    }

    /// One that is unseen gets the same answer as one that does not exist.
    fn found(&self, side: Side, id: ForceId) -> Result<&Force, Refusal> {
        let seen = |force: &&Force| force.side != side && self.is_seen(force);
        let force = self.force(id).filter(seen).ok_or(Refusal::Unseen)?;
        Refusal::NotFound.unless(self.is_found(force)).map(|()| force)
    }

    fn beside(&self, side: Side, ids: [ForceId; 2]) -> Result<(), Refusal> {
        let (one, other) = (self.free(side, ids[0])?, self.free(side, ids[1])?);
        Refusal::Apart.unless(ids[0] != ids[1] && self.roster.map.share_a_zone(one.at, other.at))
    }
}

pub fn check(state: &State, by: Seat, order: &Order) -> Result<(), Refusal> {
    let lineup = &state.roster.lineup;
    Refusal::NotNow.unless(lineup.has(by) && state.standing.verdict.is_none())?;
    let side = lineup.side_of(by);
    if let Order::Parley(parley) = order {
        return Ok(state.standing.check(side, *parley)?);
    }
    Refusal::NotNow.unless(state.standing.draw_offered_by.is_none())?;
    if let (Order::Table(order), Some(battle)) = (order, state.battle.as_deref()) {
        return each!(R, battle = battle, order = &**order => {
            R::check(battle, by, order).map_err(|refusal| Refusal::Table(refusal.to_string()))
        }, else Err(Refusal::NotNow));
    }
    let state = &*state.up_to_date();
    // These need not wait for the side's turn.
    let on_map = matches!(state.stage, Stage::Opening | Stage::Orders(_) | Stage::Intercepting(..));
    match *order {
        Order::Show { force } if on_map => {
            return Refusal::Shown.unless(!state.is_shown(state.own(side, force)?));
        }
        Order::Prefer(turn) if on_map => {
            return Refusal::Preferred.unless(state.world.records[side.index()].turn != turn);
        }
        _ => Refusal::NotNow.unless(super::status(state) == Status::Awaiting(by))?,
    }
    match (state.stage, order) {
        (Stage::Intercepting(..), Order::StandBy) => Ok(()),
        (Stage::Intercepting(_, patrol), &Order::Confront { force, target }) => {
            state.found(side, target)?;
            let on_beat = detection::intruders(state, patrol).contains(&target);
            Refusal::OffBeat.unless(force == patrol && on_beat)
        }
        (Stage::Opening, Order::Begin) | (Stage::Asking(..), Order::Fight(_)) => Ok(()),
        (Stage::Table(_), Order::Conclude) => {
            Refusal::NotNow.unless(battle::status(state) == Status::Over)
        }
        (Stage::Orders(_), order) => check_on_map(state, side, order),
        _ => Err(Refusal::NotNow),
    }
}

fn check_on_map(state: &State, side: Side, order: &Order) -> Result<(), Refusal> {
    let map = &state.roster.map;
    match *order {
        Order::EndTurn => Ok(()),
        Order::Build { kind } => building::check(state, side, kind).map(drop),
        Order::Move { force, to } => {
            Refusal::NoSuchPlace.unless(map.has(to))?;
            Refusal::AlreadyThere.unless(state.ready(side, force)?.at != to)
        }
        Order::Confront { force, target } => {
            let (force, to) = (state.ready(side, force)?, state.found(side, target)?.at);
            Refusal::OutOfReach
                .unless(movement::leg(state, force, force.at, to, state.world.week).end == to)
        }
        Order::Recon { force, .. } => {
            state.ready(side, force)?;
            Refusal::NothingHidden.unless(!state.roster.options().open_table)
        }
        Order::Patrol { force, ref beat } => {
            let at = state.ready(side, force)?.at;
            let near = beat.iter().all(|&place| map.has(place) && map.share_a_zone(place, at));
            Refusal::BadBeat.unless(
                near && !beat.is_empty() && are_distinct(beat.iter()) && map.star(at).is_some(),
            )
        }
        Order::Resupply { force, from } => {
            state.ready(side, force)?;
            from.map_or(Ok(()), |from| state.beside(side, [force, from]))?;
            Refusal::NothingToLoad.unless(logistics::would_load(state, force, from))
        }
        Order::Repair { force } => {
            let (id, force) = (force, state.ready(side, force)?);
            let unrested = |&ship: &ShipId| {
                !force.is_rested(ship) && state.ship(ship).wear.harm().points() > 0
            };
            let why = match force.ships.iter().any(unrested) {
                true => Refusal::HasFought,
                false => Refusal::NothingToRepair,
            };
            why.unless(logistics::repairable(state, id) > 0)
        }
        Order::LayMines { force } => {
            let (force, cost) =
                (state.ready(side, force)?, state.roster.setup.tables.mines.supplies);
            let star = map.star(force.at).ok_or(Refusal::NoSystem)?;
            Refusal::Mined.unless(!state.world.mines[star][side.index()])?;
            Refusal::NoMines(cost).unless(state.total(force, |ship| ship.supplies) >= cost.into())
        }
        Order::Assault { force, planet } => {
            let force = state.free(side, force)?;
            let near = map.planets_at(force.at).any(|near| near == planet);
            Refusal::NoLanding.unless(near && state.world.planets[planet].owner != Some(side))?;
            let open_in = state.front(side, planet).open_in;
            Refusal::Barred(open_in).unless(open_in <= state.world.week)?;
            Refusal::NoTroops.unless(state.total(force, |ship| ship.troops) > 0)
        }
        Order::Split { force, ref ships } => {
            let all = &state.free(side, force)?.ships;
            let some = (1..all.len()).contains(&ships.len()) && are_distinct(ships.iter());
            Refusal::BadSplit.unless(some && ships.iter().all(|ship| all.contains(ship)))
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
            return detection::listen(state, force, events)
                .then_some(Stage::Scouting { force, target });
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
        Order::LayMines { force } => {
            spend(force, Duty::Idle);
            events.extend(mines::lay(state, force));
        }
        Order::Assault { force, planet } => events.extend(landing::land(state, force, planet)),
        Order::Build { kind } => events.extend(building::build(state, side, kind)),
        Order::Show { force } => {
            state.alter(force, Force::show);
            events.push(Event::Showed { side, force, at: state.force(force)?.at });
        }
        Order::Prefer(turn) => {
            state.world.records[side.index()].turn = turn;
            events.push(Event::Preferred { side, turn });
        }
        Order::StandBy => {
            let Stage::Intercepting(_, force) = state.stage else { return None };
            events.push(Event::StoodBy { side, force });
            return Some(Stage::After(Some(WeekEndTask::Patrol(force))));
        }
        Order::Split { force, ref ships } => {
            let mut detached =
                Force { ships: ships.clone(), duty: Duty::Idle, ..state.force(force)?.clone() };
            detached.unrested.retain(|ship| ships.contains(ship));
            state.alter(force, |force| {
                force.ships.retain(|ship| !ships.contains(ship));
                force.unrested.retain(|ship| !ships.contains(ship));
            });
            let new = state.add_force(detached);
            events.push(Event::Split { side, force, new });
        }
        Order::Merge { force, into } => {
            let joining = state.world.forces[force.index()].take()?;
            state.alter(into, |host| host.absorb(joining));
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
            [Order::EndTurn, Order::Prefer(Turn::First), Order::Prefer(Turn::Second)]
                .into_iter()
                .chain(all)
                .chain((0..state.roster.kinds.len()).map(|kind| Order::Build { kind }))
                .filter(|order| check(state, seat(side), order).is_ok())
                .collect()
        }
        (Stage::Intercepting(_, force), _) => {
            let targets = detection::intruders(state, force).into_iter();
            let attacks = targets.map(|target| Order::Confront { force, target });
            [Order::StandBy].into_iter().chain(attacks).collect()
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
        Order::Patrol { force: id, beat: map.beat_around(force.at).collect() },
        Order::Recon { force: id, target: None },
        Order::LayMines { force: id },
        Order::Show { force: id },
        Order::Resupply { force: id, from: None },
        Order::Repair { force: id },
        Order::Split { force: id, ships: force.ships[force.ships.len() / 2..].to_vec() },
    ]);
    for (other, _) in state.forces() {
        orders.extend([
            Order::Confront { force: id, target: other },
            Order::Resupply { force: id, from: Some(other) },
            Order::Merge { force: id, into: other },
        ]);
    }
    orders
}
