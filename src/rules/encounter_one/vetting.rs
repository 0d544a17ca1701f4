//! What a saved event must be like, if the rules and the screen are to rely on it.

use std::sync::Arc;

use super::{
    EncounterOne,
    deployment::Berth,
    design::{Item, MOST_ITEMS, MOST_SHIELDS, MOST_TURNS, Weapon},
    edit::Change,
    events::{Event, Loss},
    firing,
    geometry::{PER_M, Point},
    movement::Course,
    prices::DEAREST,
    roster::{self, MOST_SHIPS, ShipSpec},
    sheet::Sheet,
    state::{Inbound, Stage, State, Strike},
    terrain::Ground,
};
use crate::game::{D10, Fate, Flaw, ShipId, ShipRules};

/// Beyond the largest table by more than the greatest speed.
const FURTHEST: u32 = 70_000 * PER_M as u32;
/// With the dearest Tactical Computer.
const MOST_POINTS: u32 = DEAREST + (u8::MAX as u32).pow(2);

pub(super) fn opening(view: &State) -> Result<(), Flaw> {
    let roster = &*view.roster;
    roster::check_setting(&roster.chart, roster.extent)?;
    roster.vet(&roster.lineup, |spec| (spec.side, spec.seat), MOST_SHIPS)?;
    roster.lineup.vet(EncounterOne::table_size(&roster.extent), roster.for_objective())?;
    let reaches = Weapon::ALL.map(|weapon| firing::reach_in(&roster.chart, &roster.tables, weapon));
    let is_derived =
        roster.reaches == reaches && roster.ground == Ground::of(&roster.lineup.terrain);
    Flaw::unless_opening(is_derived && view.ships.len() == roster.ships().len())?;
    for (spec, ship) in roster.ships().iter().zip(&view.ships) {
        Flaw::unless_redacted(sheet(spec, &ship.sheet)).and(on_table(view, ship.at))?;
        ship.carrier.map_or(Ok(()), |carrier| roster.vet_ship(carrier))?;
        Flaw::unless_opening(spec.full_hull > 0 && ship.last_move == Default::default())?;
    }
    let opening = State::new(Arc::new(roster.clone()), view.ships.clone());
    let (hidden, reserve) = (view.hidden, view.reserve.clone());
    Flaw::unless_opening(*view == State { hidden, reserve, ..opening })?;
    view.reserve.vet_opening(view)
}

pub(super) fn event(state: &State, event: &Event) -> Result<(), Flaw> {
    let (roster, lineup) = (&state.roster, &state.roster.lineup);
    match *event {
        Event::Reserve(ref event) => event.vet(lineup, |seat, force| force.vet(state, seat)),
        Event::SheetSeen { ship, sheet: ref seen } => {
            roster.vet_ship(ship)?;
            sheet(state.spec(ship), seen).and(Err(Flaw::redacted()))
        }
        Event::SheetsShown(ref orders) => {
            let is_by_seat = orders.len() == lineup.seats().len();
            Flaw::unless(is_by_seat, "a seat has no standing orders").and(Err(Flaw::redacted()))
        }
        Event::RoundBegan { round } => {
            Flaw::unless(state.inbound.is_empty(), "a round ends with missiles in flight")?;
            Flaw::unless_next_round(lineup, state.round, round)
        }
        Event::Arrived { squadron } => {
            roster.vet_squadron(squadron)?;
            let mut ships = roster.squadron(squadron).ships();
            let expected = ships.all(|ship| state.ship(ship).fate == Fate::Expected);
            Flaw::unless(expected, "a squadron arrives that was not expected")
        }
        Event::SquadronDone { squadron } | Event::FireHeld { squadron } => {
            roster.vet_squadron(squadron)
        }
        Event::TurnGiven { seat }
        | Event::StandingOrdersSet { seat, .. }
        | Event::DefenceAsked { seat }
        | Event::DefenceAnswered { seat } => Flaw::unless_seated(lineup, seat),
        Event::Aligned { ship, slot, .. } | Event::SystemUsed { ship, slot } => {
            system(state, ship, slot)
        }
        Event::CourseSet(ref set) | Event::Moved(ref set) => course(state, set),
        Event::Deployed(Berth { ship, at, .. }) => arrived(state, ship).and(on_table(state, at)),
        Event::Launched { flight, carrier, at } => {
            carried(state, flight, carrier, Fate::Aboard).and(on_table(state, at))
        }
        Event::Recovered { flight, carrier } => carried(state, flight, carrier, Fate::InAction),
        Event::LostAboard { flight, carrier } => carried(state, flight, carrier, Fate::Aboard),
        Event::Probed { ship, target } => arrived(state, ship).and(arrived(state, target)),
        Event::StageBegan { stage, .. } => {
            Flaw::unless(stage != Stage::Deployment, "ships deploy once the battle has begun")
        }
        Event::Withdrew { ship, .. }
        | Event::StruckRocks { ship, .. }
        | Event::Crashed { ship }
        | Event::Struck { ship, .. }
        | Event::HitsTaken { ship, .. }
        | Event::Disabled { ship }
        | Event::Destroyed { ship } => arrived(state, ship),
        Event::StrikeOrdered(one) | Event::StrikeLapsed(one) | Event::FlightClosed(one) => {
            strike(state, one)
        }
        Event::BeamsFired(ref volley) | Event::Strafed(ref volley) => {
            strike(state, volley.aim.strike)
        }
        Event::MissilesFired { ref aim, .. } => strike(state, aim.strike),
        Event::Threatened(threat) => {
            inbound(state, threat).and(Flaw::unless(threat.mounts == 0, "a mount fires too soon"))
        }
        Event::Met { inbound: threat, .. } => inbound(state, threat),
        Event::MountsAssigned { inbound, mounts } => {
            Flaw::unless_among("inbound missile", inbound, state.inbound.len())?;
            let sheet = state.sheet(state.inbound[usize::from(inbound)].strike.target);
            let fired =
                sheet.systems.iter().filter(|one| one.item == Item::PointDefence && one.used);
            // A view is shown a hidden ship's mounts only after they have fired.
            let has_them = usize::from(mounts) <= fired.count()
                || state.hidden != [false; 2] && usize::from(mounts) <= MOST_ITEMS;
            Flaw::unless(has_them, "a ship fires mounts that it lacks")
        }
        Event::Damaged { ship, red, black, loss, .. } => {
            Flaw::unless_face(red, D10).and(Flaw::unless_face(black, D10))?;
            match loss {
                Loss::Hull { left } => hull(state, ship, left),
                Loss::System { slot, .. } => system(state, ship, slot),
            }
        }
        Event::FightersLost { ship, left, .. } => hull(state, ship, left),
        Event::Edited(ship, ref change) => edit(state, ship, change),
        Event::RolledOff { .. }
        | Event::DefenceCalled
        | Event::InboundLapsed
        | Event::Parley(_) => Ok(()),
    }
}

fn edit(state: &State, ship: ShipId, change: &Change) -> Result<(), Flaw> {
    Flaw::unless(state.inbound.is_empty(), "an edit comes with missiles in flight")?;
    match change {
        Change::Placed(placing) => arrived(state, ship).and(on_table(state, placing.at)),
        Change::Modified(..) | Change::Removed => arrived(state, ship),
        Change::Worn { sheet: worn, .. } => {
            arrived(state, ship)?;
            sheet(state.spec(ship), worn)
        }
        Change::Arrived(spec, own, _) => {
            state.roster.vet_recruit(ship, spec, (spec.side, spec.seat), MOST_SHIPS)?;
            Flaw::unless(!state.is_expected(spec.squadron), "a ship joins an absent squadron")?;
            sheet(spec, own)
        }
    }
}

pub(super) fn state(state: &State) -> Result<(), Flaw> {
    let has_moved = |id| state.ship(id).moved || state.courses.iter().any(|set| set.ship == id);
    for ship in state.ships.iter().filter(|ship| ship.in_action()) {
        on_table(state, ship.at)?;
        Flaw::unless(!state.ground().planets.contains(ship.at), "a ship is inside a planet")?;
        Flaw::unless(ship.sheet.hull > 0, "a ship is in action with no Hull")?;
    }
    for flight in state.roster.ship_ids().filter(|&id| state.ship(id).fate == Fate::Aboard) {
        let is_carried =
            state.ship(flight).carrier.is_some_and(|ship| state.ship(ship).in_action());
        Flaw::unless(is_carried && state.sheet(flight).hull > 0, "a flight is aboard no ship")?;
    }
    let struck = state.hits.is_none_or(|(ship, _)| state.ship(ship).in_action());
    Flaw::unless(struck, "hits fall on a ship that is not in action")?;
    let to_move = |squadron| {
        let mut ships = state.members(squadron).peekable();
        state.is_done(squadron) || ships.peek().is_none() || !ships.all(has_moved)
    };
    let in_order = match state.stage {
        Stage::Deployment | Stage::Shields => !state.roster.ship_ids().any(has_moved),
        Stage::Moves => state.roster.squadron_ids().all(to_move),
        Stage::Attacks => true,
    };
    let can_answer = state.turn.is_none_or(|seat| state.waiting(seat).next().is_some());
    let undisturbed = state.turn.is_none() || state.strikes.is_empty() && state.inbound.is_empty();
    Flaw::unless(in_order && can_answer && undisturbed, "a turn is out of order")
}

fn arrived(state: &State, ship: ShipId) -> Result<(), Flaw> {
    state.roster.vet_ship(ship)?;
    Flaw::unless(state.ship(ship).fate != Fate::Expected, "it names a ship that has not arrived")
}

/// `fate` is the flight's, before the event.
fn carried(state: &State, flight: ShipId, carrier: ShipId, fate: Fate) -> Result<(), Flaw> {
    arrived(state, flight).and(arrived(state, carrier))?;
    let (own, carriers) = (state.spec(flight), state.spec(carrier));
    let fits = own.flight && !carriers.flight && own.squadron == carriers.squadron;
    Flaw::unless(fits && state.ship(flight).fate == fate, "a flight does not fit its carrier")
}

fn on_table(state: &State, at: Point) -> Result<(), Flaw> {
    Flaw::unless(state.roster.extent.contains(at), "a ship is off the table")
}

fn system(state: &State, ship: ShipId, slot: u8) -> Result<(), Flaw> {
    arrived(state, ship)?;
    Flaw::unless_among("system", slot, state.sheet(ship).systems.len())
}

fn hull(state: &State, ship: ShipId, left: u8) -> Result<(), Flaw> {
    arrived(state, ship)?;
    Flaw::unless(left <= state.sheet(ship).hull, "damage adds to a ship’s Hull")
}

fn course(state: &State, course: &Course) -> Result<(), Flaw> {
    arrived(state, course.ship)?;
    let near = |at: &Point| at.0.unsigned_abs().max(at.1.unsigned_abs()) <= FURTHEST;
    let turns = usize::from(course.evasion.turns) <= MOST_TURNS;
    Flaw::unless(
        turns && course.via.iter().chain([&course.to]).all(near),
        "no ship can fly that course",
    )
}

fn strike(state: &State, Strike { ship, target, weapon, size }: Strike) -> Result<(), Flaw> {
    arrived(state, ship).and(arrived(state, target))?;
    let possible = match weapon {
        Weapon::Beam => true,
        Weapon::Bolt | Weapon::Dart => usize::from(size) <= MOST_ITEMS,
        Weapon::Fighters => size <= state.spec(ship).full_hull.into(),
    };
    let own = state.spec(ship).flight == (weapon == Weapon::Fighters);
    Flaw::unless(possible && own, "a ship fires weapons that it lacks")
}

fn inbound(state: &State, threat: Inbound) -> Result<(), Flaw> {
    Flaw::unless(threat.strike.weapon != Weapon::Beam, "point defence meets a beam")?;
    strike(state, threat.strike)
}

pub(super) fn sheet(spec: &ShipSpec, sheet: &Sheet) -> Result<(), Flaw> {
    let (items, shields) = (
        sheet.systems.len(),
        sheet.systems.iter().filter(|one| matches!(one.item, Item::Shield(_))),
    );
    let possible = items <= MOST_ITEMS
        && shields.count() <= MOST_SHIELDS
        && usize::from(sheet.full_turns) <= MOST_TURNS
        && sheet.hull <= spec.full_hull
        && sheet.points <= MOST_POINTS;
    let is_whole = items == if spec.flight { 0 } else { spec.mass.max(1).into() };
    // A hidden one has no class, and only the systems that have been seen.
    if possible && !is_whole && sheet.class.is_empty() {
        return Err(Flaw::redacted());
    }
    Flaw::unless(possible && is_whole, "a record sheet does not fit its ship")
}
