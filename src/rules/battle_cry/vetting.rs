//! What a saved event must be like, if the rules and the screen are to rely on it.

use std::sync::Arc;

use super::{
    BattleCry,
    armament::{MOST_DICE, MOST_WEAPONS, Weapon},
    damage::Layers,
    edit::Change,
    events::{Event, Fired},
    map::Cell,
    roster::{self, MOST_SHIPS, ShipSpec},
    scenario::Wear,
    state::{Course, Flow, Readiness, Ship, Shot, State},
    terrain::TerrainMap,
    victory,
};
use crate::game::{Fate, Flaw, ShipId, ShipRules};

/// No ship goes so many hexes in a turn, with every skill and modifier.
const FURTHEST: u16 = 1100;

pub(super) fn opening(view: &State) -> Result<(), Flaw> {
    let (roster, map) = (&*view.roster, view.roster.map);
    roster::check_map(map)?;
    roster.vet(&roster.lineup, |spec| (spec.side, spec.seat), MOST_SHIPS)?;
    roster.lineup.vet(BattleCry::table_size(&map), roster.for_objective())?;
    Flaw::unless_opening(roster.terrain == TerrainMap::new(map, &roster.lineup.terrain))?;
    Flaw::unless_opening(view.ships.len() == roster.ships().len())?;
    let fresh = |id: ShipId| {
        let (spec, ship) = (view.spec(id), view.ship(id));
        let is_within = |(weapon, left): (&Weapon, &Readiness)| left.salvos <= weapon.magazine;
        let is_sound = (1..=spec.full.hp).contains(&ship.layers.hp)
            && spec.weapons.iter().zip(&ship.weapons).all(is_within);
        Flaw::unless_opening(is_sound).and(on_map(view, ship.at))?;
        let wear = victory::wear(view, id);
        new_ship(spec, wear)?;
        let fate = Fate::at_start(roster.squadron(spec.squadron).arrives);
        Ok(Ship { fate, ..Ship::new(spec, ship.at, wear) })
    };
    let ships = roster.ship_ids().map(fresh).collect::<Result<_, Flaw>>()?;
    let opening = State::new(Arc::new(roster.clone()), ships);
    Flaw::unless_opening(*view == State { reserve: view.reserve.clone(), ..opening })?;
    view.reserve.vet_opening(view)
}

pub(super) fn event(state: &State, event: &Event) -> Result<(), Flaw> {
    let roster = &state.roster;
    let (lineup, present) = (&roster.lineup, |ship| in_action(state, ship));
    match *event {
        Event::Reserve(ref event) => event.vet(lineup, |seat, force| force.vet(state, seat)),
        Event::Deployed { ship, at } => roster.vet_ship(ship).and(on_map(state, at)),
        Event::DeploymentEnded { seat, next } => {
            [seat].into_iter().chain(next).try_for_each(|seat| Flaw::unless_seated(lineup, seat))
        }
        Event::ReactionAsked { seat } | Event::ReactionAnswered { seat } => {
            Flaw::unless_seated(lineup, seat)
        }
        Event::Arrived { squadron } => {
            roster.vet_squadron(squadron)?;
            Flaw::unless(state.is_expected(squadron), "a squadron arrives that was not expected")
        }
        Event::RoundBegan { round } => Flaw::unless_next_round(lineup, state.round, round),
        Event::InitiativeRolled { squadron, .. }
        | Event::Ranked { squadron, .. }
        | Event::TurnBegan { squadron }
        | Event::TurnEnded { squadron } => roster.vet_squadron(squadron),
        Event::SpeedDeclared { squadron, bonus, .. } => {
            roster.vet_squadron(squadron)?;
            Flaw::unless(bonus <= u8::MAX.into(), "a speed is beyond any skill")
        }
        Event::PolicySet { ship, .. }
        | Event::SpecialOrderTested { ship, .. }
        | Event::ReactionLapsed { ship }
        | Event::SongRolled { ship, .. }
        | Event::SongEnded { ship }
        | Event::Impaired { ship, .. } => roster.vet_ship(ship),
        Event::Readied { ship, .. }
        | Event::StanceTaken { ship, .. }
        | Event::Withdrew { ship }
        | Event::SpecialOrderGiven { ship }
        | Event::SongBegun { ship }
        | Event::Destroyed { ship } => present(ship),
        Event::Restored { ship, before, after, .. } => layers(state, ship, [after, before]),
        Event::CourseSet { course: Course { ship, from, to, ref way }, .. } => {
            along(from, way)?;
            present(ship).and(on_map(state, from)).and(within_reach(from, to))?;
            let first = state.courses.iter().all(|course| course.ship != ship);
            Flaw::unless(first, "a ship has two courses")
        }
        Event::Moved { ship, to, moved, slowed, ref way, .. } => {
            present(ship)?;
            along(state.ship(ship).at, way)?;
            within_reach(state.ship(ship).at, to)?;
            Flaw::unless(moved.max(slowed) <= FURTHEST, "a ship moves too far")
        }
        Event::ReactionDeclared(reaction) => {
            present(reaction.attack.ship).and(present(reaction.attack.target))?;
            on_map(state, reaction.at)?;
            reaction.attack.shots().try_for_each(|one| shot(state, one))
        }
        Event::RolledOff { ship, target, .. } => roster.vet_ship(ship).and(roster.vet_ship(target)),
        Event::ShotOrdered(one) | Event::ShotHeld(one) => shot(state, one),
        Event::Fired(ref fired) => {
            let Fired { shot: one, weapon, .. } = **fired;
            shot(state, one)?;
            let magazine = state.spec(one.ship).weapons[usize::from(one.weapon)].magazine;
            let fits = weapon.salvos.is_some() == magazine.is_some() && weapon.salvos <= magazine;
            Flaw::unless(fits, "a weapon has salvos that it cannot hold")
        }
        Event::Damaged { shot: one, before, after, .. } => {
            shot(state, one).and(layers(state, one.target, [before, after]))
        }
        Event::Edited(ship, ref change) => edit(state, ship, change),
        Event::Parley(_) => Ok(()),
    }
}

fn edit(state: &State, ship: ShipId, change: &Change) -> Result<(), Flaw> {
    match *change {
        Change::Moved(at) => in_action(state, ship).and(on_map(state, at)),
        Change::Modified(..) | Change::Removed => in_action(state, ship),
        Change::Worn(wear) => {
            in_action(state, ship)?;
            Ok(roster::check_wear(wear, state.spec(ship))?)
        }
        Change::Arrived(ref spec, _, wear) => {
            state.roster.vet_recruit(ship, spec, (spec.side, spec.seat), MOST_SHIPS)?;
            Flaw::unless(!state.is_expected(spec.squadron), "a new ship is not possible")?;
            new_ship(spec, wear)
        }
    }
}

pub(super) fn new_ship(spec: &ShipSpec, wear: Wear) -> Result<(), Flaw> {
    let dice: usize = spec.weapons.iter().map(|weapon| usize::from(weapon.dice)).sum();
    let launchers = spec.weapons.iter().filter(|weapon| weapon.magazine.is_some());
    let armed = spec.weapons.len() <= MOST_WEAPONS && dice <= MOST_DICE && launchers.count() <= 1;
    Flaw::unless(armed, "a new ship is not possible")?;
    Ok(roster::check_wear(wear, spec)?)
}

pub(super) fn state(state: &State) -> Result<(), Flaw> {
    for ship in state.ships.iter().filter(|ship| ship.in_action()) {
        on_map(state, ship.at)?;
        Flaw::unless(ship.layers.hp > 0, "a ship is in action with no HP")?;
    }
    state.hits.map_or(Ok(()), |(shot, _)| in_action(state, shot.target))?;
    let at_rest = state.courses.is_empty() && state.reactions.is_empty();
    let goes_on = match state.flow {
        Flow::Acting(_) => true,
        Flow::Opening(squadron) => at_rest && state.waiting(squadron).next().is_some(),
        Flow::Deploying(_) | Flow::BetweenTurns(_) => at_rest && state.asking.is_empty(),
    };
    Flaw::unless(goes_on, "a turn is out of order")
}

fn in_action(state: &State, ship: ShipId) -> Result<(), Flaw> {
    state.roster.vet_ship(ship)?;
    Flaw::unless(state.ship(ship).in_action(), "it names a ship that is not in action")
}

fn on_map(state: &State, at: Cell) -> Result<(), Flaw> {
    Flaw::unless(state.roster.map.contains(at), "a ship is off the map")
}

fn within_reach(from: Cell, to: Cell) -> Result<(), Flaw> {
    Flaw::unless(from.distance(to) <= FURTHEST, "a ship moves too far")
}

fn shot(state: &State, Shot { ship, weapon, target }: Shot) -> Result<(), Flaw> {
    state.roster.vet_ship(ship).and(state.roster.vet_ship(target))?;
    Flaw::unless_among("weapon", weapon, state.spec(ship).weapons.len())
}

/// From its full figures, none of them rises.
fn layers(state: &State, ship: ShipId, [more, less]: [Layers; 2]) -> Result<(), Flaw> {
    in_action(state, ship)?;
    let covers =
        |a: &Layers, b: &Layers| a.shields >= b.shields && a.armor >= b.armor && a.hp >= b.hp;
    let possible = [state.spec(ship).full, more, less].is_sorted_by(covers);
    Flaw::unless(possible, "a ship has shields, armor or HP that it cannot have")
}

fn along(from: Cell, way: &[Cell]) -> Result<(), Flaw> {
    let is_unbroken =
        [from].iter().chain(way).zip(way).all(|(last, next)| last.distance(*next) == 1);
    Flaw::unless(way.len() <= FURTHEST.into() && is_unbroken, "a ship's way is broken, or too long")
}
