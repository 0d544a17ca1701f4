//! What a saved event must be like, if the rules and the screen are to rely on it.

use super::edit::MapEdit;
use super::{
    events::{Change, Event},
    state::{Duty, Force, ForceId, Ship, Stage, State, World},
};
use crate::{
    game::{D10, D100, Flaw, Ruleset, ShipId, Side},
    rules::{AnyWear, each, quick_battle::naval::Value, star_cruiser::map::Place},
};

pub(super) fn opening(view: &State) -> Result<(), Flaw> {
    let (stand_in, world) = (view.roster.vet(&view.world)?, &view.world);
    let outline =
        |world: &World| (world.week, world.ships.len(), world.planets.len(), world.mines.len());
    let is_new = (view.stage, view.standing) == (Stage::Opening, Default::default());
    Flaw::unless_opening(is_new && outline(&stand_in) == outline(world))?;
    Change::between(&stand_in, world).iter().try_for_each(|one| change(view, one))?;
    state(view)
}

pub(super) fn event(state: &State, event: &Event) -> Result<(), Flaw> {
    let (force, place) = (|id| force_id(state, id), |at| places(state, [at]));
    let (planet, star) = (|id| planet(state, id), |id| star(state, id));
    match *event {
        Event::Changed(ref changes) => changes.iter().try_for_each(|one| change(state, one)),
        // The state that it leaves is vetted as a whole.
        Event::StageBegan(_) => Ok(()),
        Event::BattleBegan(_) => {
            Flaw::unless(state.battle.is_none(), "a battle begins during another")
        }
        Event::EnemySeen { forces, .. } => {
            Flaw::unless_among("task force", forces, most_forces(state) + 1)
                .and(Err(Flaw::redacted()))
        }
        Event::BattleSeen(ref battle) => {
            each!(R, battle = &**battle => R::vet_opening(battle)).and(Err(Flaw::redacted()))
        }
        Event::Table(ref event) => {
            let astray = || Flaw::unless(false, "there is no such battle on the table");
            let Some(battle) = state.battle.as_deref() else { return astray() };
            each!(R, battle = battle, event = &**event => R::vet_event(battle, event), else astray())
        }
        Event::Parley(_)
        | Event::WeekBegan(_)
        | Event::Preferred { .. }
        | Event::Waited(_)
        | Event::Yielded(_)
        | Event::TurnEnded(_)
        | Event::Chose { .. } => Ok(()),
        Event::Edited(_, edit) => match edit {
            MapEdit::Move(id, to) => force(id).and(place(to)),
            MapEdit::Join(ship, id) => force(id).and(ships(state, [&ship])),
            MapEdit::Detach(ship)
            | MapEdit::Remove(ship)
            | MapEdit::Repair(ship)
            | MapEdit::Load { ship, .. } => ships(state, [&ship]),
            MapEdit::Planet { planet: number, .. } => planet(number),
        },
        Event::Initiative { ref roll, .. } => Flaw::unless_face(roll.first(), D10),
        Event::Detected { at, .. } => place(at),
        Event::RepairsBegan { force: id, .. }
        | Event::Resupplied { force: id, .. }
        | Event::Repaired { force: id, .. }
        | Event::Joined { force: id, .. }
        | Event::Screened { force: id, .. }
        | Event::LostPort { force: id, .. }
        | Event::WipedOut { force: id, .. }
        | Event::StoodBy { force: id, .. } => force(id),
        Event::Built { force: id, ship, .. } => force(id).and(ships(state, [&ship])),
        Event::Split { force: id, new: other, .. }
        | Event::Merged { force: id, into: other, .. } => force(id).and(force(other)),
        Event::Vanished { force: id, from: at, .. }
        | Event::Showed { force: id, at, .. }
        | Event::ScoutRevealed { force: id, at, .. }
        | Event::Caught { force: id, at, .. }
        | Event::LaidUp { force: id, at, .. }
        | Event::SentToPort { force: id, to: at, .. }
        | Event::Docked { force: id, at, .. }
        | Event::FellBack { force: id, to: at, .. } => force(id).and(place(at)),
        Event::Moved { force: id, to, bound_for, .. } => {
            force(id).and(places(state, [to, bound_for]))
        }
        Event::Confronted { force: id, target, at, .. } => {
            force(id).and(force(target)).and(place(at))
        }
        Event::MinesFound { star: number, .. } => star(number),
        Event::MinesLaid { force: id, star: number, .. }
        | Event::Swept { force: id, star: number, .. } => force(id).and(star(number)),
        Event::PatrolBegan { force: id, ref beat, .. } => {
            force(id).and(places(state, beat.clone()))
        }
        Event::Listened { force: id, at, ref contacts, .. } => {
            force(id).and(place(at)).and(places(state, contacts.clone()))
        }
        Event::Scouted { force: id, at, ref roll, ref found, heading, .. } => {
            force(id).and(place(at)).and(places(state, heading))?;
            Flaw::unless_face(roll.first(), D10).and(ships(state, found.iter().flatten()))
        }
        Event::Searched { force: id, die, ref found, .. } => {
            force(id).and(Flaw::unless_face(die, D100)).and(ships(state, found))
        }
        Event::Engaged { values, die, .. } => {
            let possible = values.iter().all(|&Value(halves)| halves >= 0);
            Flaw::unless(possible, "a fleet has a fighting value below nothing")
                .and(Flaw::unless_face(die, D10))
        }
        Event::FateRolled { ship, die, .. } => {
            ships(state, [&ship]).and(Flaw::unless_face(die, D10))
        }
        Event::TeamUsed { ship, .. } => ships(state, [&ship]),
        Event::BattleEnded { at, ref fought, ref lost, .. } => {
            place(at).and(ships(state, fought.iter().chain(lost).flatten()))
        }
        Event::Landed { force: id, planet: number, .. } => force(id).and(planet(number)),
        Event::Assaulted { planet: number, ref rolls, .. } => planet(number)
            .and(rolls.iter().try_for_each(|roll| Flaw::unless_face(roll.first(), D10))),
        Event::LandBattle { planet: number, ref fought, .. } => {
            let on_chart = state.roster.setup.quick.land.has(fought.cell());
            planet(number).and(Flaw::unless_face(fought.die, D10))?;
            Flaw::unless(on_chart, "a land battle is read off the chart")
        }
        Event::BeatenOff { planet: number, .. }
        | Event::Stranded { planet: number, .. }
        | Event::PlanetTaken { planet: number, .. } => planet(number),
    }
}

fn change(state: &State, change: &Change) -> Result<(), Flaw> {
    match *change {
        Change::Week(week, _) => {
            Flaw::unless_next_round(&state.roster.lineup, state.world.week, week)
        }
        Change::Force(id, ref now) => {
            Flaw::unless_among("task force", id, most_forces(state))?;
            now.as_ref().map_or(Ok(()), |now| force(state, now))
        }
        Change::Ship(id, ref now) => {
            Flaw::unless_among("ship", id, state.world.ships.len())?;
            ship(state, ShipId(id as u16), now)
        }
        Change::Planet(id, _) => planet(state, id),
        Change::Mines(id, _) => star(state, id),
        Change::Record(side, _) => Flaw::unless_among("side", side, Side::BOTH.len()),
    }
}

fn force(state: &State, force: &Force) -> Result<(), Flaw> {
    // In a view, a contact has none.
    Flaw::unless(!force.ships.is_empty() || state.hidden.is_some(), "a task force has no ship")?;
    places(state, [force.at]).and(ships(state, force.ships.iter().chain(&force.unrested)))?;
    match force.duty {
        Duty::Idle | Duty::Repair => Ok(()),
        Duty::Bound(to) => places(state, [to]),
        Duty::Patrol(ref beat) => places(state, beat.clone()),
        Duty::Assault(id) => planet(state, id),
    }
}

fn ship(state: &State, id: ShipId, ship: &Ship) -> Result<(), Flaw> {
    let kind = state.roster.kind(id);
    let fits = ship.supplies <= kind.entry.hold && ship.troops <= state.roster.berths(id);
    Flaw::unless(fits, "a ship carries more than it has room for")?;
    let is_new = state.roster.builder(id) == Some(ship.side);
    Flaw::unless(is_new || !ship.unbuilt, "a ship is still to be built, and not by its own side")?;
    let possible = match (&ship.wear, &kind.whole) {
        (AnyWear::EncounterOne(wear), AnyWear::EncounterOne(_)) => {
            wear.items.len() <= u8::MAX.into()
        }
        (wear, whole) => std::mem::discriminant(wear) == std::mem::discriminant(whole),
    };
    Flaw::unless(possible, "a ship has damage that it cannot have taken")
}

pub(super) fn state(state: &State) -> Result<(), Flaw> {
    let mut afloat: Vec<_> = state
        .forces()
        .flat_map(|(_, force)| force.ships.iter().map(|&ship| (ship, force.side)))
        .collect();
    afloat.sort_by_key(|&(ship, _)| ship);
    let left = state.roster.ship_ids().filter(|&id| state.ship(id).is_afloat());
    let placed = left.map(|id| (id, state.ship(id).side)).eq(afloat);
    // In a view, the enemy's are nowhere until they are found.
    Flaw::unless(
        placed || state.hidden.is_some(),
        "a ship is not in just one task force of its side",
    )?;

    let has = |side, id| state.force(id).is_some_and(|force| force.side == side);
    let possible = match state.stage {
        Stage::Opening | Stage::Initiative => state.world.week < state.roster.lineup.round_limit,
        Stage::Orders(_) | Stage::After(_) => true,
        Stage::Scouting { force, .. } => state.force(force).is_some(),
        Stage::Intercepting(side, force) => has(side, force),
        Stage::Asking(meeting, _) | Stage::Quick(meeting) | Stage::Table(meeting) => {
            Side::BOTH.into_iter().all(|side| has(side, meeting.forces[side.index()]))
        }
    };
    Flaw::unless(possible, "the week is at a stage that it cannot have reached")?;

    let Some(battle) = state.battle.as_deref() else { return Ok(()) };
    Flaw::unless(matches!(state.stage, Stage::Table(_)), "a battle begins that nobody chose")?;
    each!(R, battle = battle => {
        let seats = R::lineup(battle).seats().len();
        Flaw::unless(seats == Side::BOTH.len(), "a battle has other players than the campaign")?;
        R::vet_state(battle)
    })
}

/// Each side has every other id for its detachments, and may come to have all the ships.
fn most_forces(state: &State) -> usize {
    state.roster.named_forces() + 2 * (state.world.ships.len() + 1)
}

fn force_id(state: &State, id: ForceId) -> Result<(), Flaw> {
    Flaw::unless_among("task force", id.0, most_forces(state))
}

fn ships<'a>(state: &State, ids: impl IntoIterator<Item = &'a ShipId>) -> Result<(), Flaw> {
    ids.into_iter().try_for_each(|id| Flaw::unless_among("ship", id.0, state.world.ships.len()))
}

fn planet(state: &State, id: usize) -> Result<(), Flaw> {
    Flaw::unless_among("planet", id, state.world.planets.len())
}

fn star(state: &State, id: usize) -> Result<(), Flaw> {
    Flaw::unless_among("star", id, state.world.mines.len())
}

fn places(state: &State, places: impl IntoIterator<Item = Place>) -> Result<(), Flaw> {
    let known = places.into_iter().all(|place| state.roster.map.has(place));
    Flaw::unless(known, "there is no such place on the map")
}
