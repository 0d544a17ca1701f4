//! When task forces meet: taking their ships to the table, and bringing back what is left.

use super::{
    battlefield,
    events::{Event, NewBattle},
    movement, muster,
    problem::RuleProblem,
    state::{Duty, ForceId, Meeting, Method, Stage, State},
};
use crate::{
    content::Content,
    game::{
        Controller, Dice, FleetParts, GroupParts, Named, Phase, Ruleset, Scenario, Seat,
        SetupError, ShipId, ShipRules, Side, Standing, Status, find_class,
    },
    rules::{
        AnyEdit, AnyEvent, AnyOrder, AnyScenario, Wrapped, each,
        star_cruiser::map::{Place, Zone},
    },
    workshop::fleets,
};

pub(super) fn confront(
    state: &mut State,
    id: ForceId,
    target: ForceId,
    events: &mut Vec<Event>,
) -> Option<Stage> {
    let (side, from, at) = (state.force(id)?.side, state.force(id)?.at, state.force(target)?.at);
    if from != at {
        movement::advance(state, id, at, events);
    }
    events.push(Event::Confronted { side, force: id, target, at });
    let forces = muster::gather(state, id, target, events)?;
    let intercepted = matches!(state.stage, Stage::Intercepting(..));
    Some(Stage::Asking(Meeting { attacker: side, forces, methods: [None; 2], intercepted }, side))
}

/// The attacker is asked first, and again if the defender alone wants a quick battle.
pub(super) fn choose(
    state: &State,
    mut meeting: Meeting,
    side: Side,
    method: Method,
    events: &mut Vec<Event>,
) {
    meeting.methods[side.index()] = Some(method);
    events.push(Event::Chose { side, method });
    let stage = match (method, meeting.methods[side.enemy().index()]) {
        (Method::Quick, Some(Method::Quick)) => Stage::Quick(meeting),
        (_, None) => Stage::Asking(meeting, side.enemy()),
        (Method::Quick, _) if side != meeting.attacker => Stage::Asking(meeting, side.enemy()),
        _ => {
            events
                .push(Event::BattleBegan(Box::new(NewBattle::of(scenario(state, meeting), state))));
            Stage::Table(meeting)
        }
    };
    events.push(Event::StageBegan(stage));
}

/// By side.
pub(super) fn ships(state: &State, meeting: Meeting) -> [Vec<ShipId>; 2] {
    Side::BOTH.map(|side| state.ships_of(&muster::engaged(state, meeting, side)))
}

pub fn place(state: &State, meeting: Meeting) -> Place {
    state.force(meeting.forces[0]).map_or(Place::Space(0, Zone::Outer), |force| force.at)
}

/// Sets these ships out on a table that has none, each with its name, class and wear. They keep their order.
pub(super) fn between<R: ShipRules>(
    mut scenario: Scenario<R>,
    fleets: [Vec<(&str, &str, R::Wear)>; 2],
) -> Scenario<R> {
    for (fleet, ships) in scenario.sides.iter_mut().zip(fleets) {
        let places: Vec<_> = fleets::form_groups::<R>(fleet, ships.len()).collect();
        for ((name, class, wear), group) in ships.into_iter().zip(places) {
            let Some(class) = find_class(&scenario.classes, class) else { continue };
            let mut ship = R::new_ship(name, class, &Default::default());
            *R::wear_mut(&mut ship) = wear;
            fleet.groups_mut()[group].ships_mut().push(ship);
        }
    }
    R::deploy(&mut scenario);
    scenario
}

fn scenario(state: &State, meeting: Meeting) -> AnyScenario {
    let roster = &state.roster;
    each!(R as Wrap, blank_battle = &roster.setup.blank_battle => {
        let entry = |id: ShipId| {
            let wear = if let Wrap(wear) = state.ship(id).wear.clone() { wear } else { Default::default() };
            (roster.ship_name(id), roster.kind(id).class.as_str(), wear)
        };
        let mut table = R::scenario(blank_battle).clone();
        battlefield::lay_out(state, place(state, meeting), &mut table);
        let mut scenario = between::<R>(table, ships(state, meeting).map(|ships| ships.into_iter().map(entry).collect()));
        scenario.title = format!("The battle at {}", roster.place_name(place(state, meeting)));
        (scenario.round_limit, scenario.first_initiative) = (roster.options().battle_rounds, Some(meeting.attacker));
        scenario.sides.iter_mut().zip(Side::BOTH).for_each(|(fleet, side)| fleet.rename(roster.lineup.side_name(side)));
        Wrap(scenario)
    })
}

pub fn setup<R: Content>(blank_battle: &R::Setup, scenario: &Scenario<R>) -> R::Setup {
    let mut setup = blank_battle.clone();
    R::scenario_mut(&mut setup).clone_from(scenario);
    setup
}

/// Who commands each side on the table, while there is a battle on it and the map awaits nothing.
pub fn commanders(state: &State, players: &[Controller]) -> Option<Vec<Controller>> {
    let Stage::Table(meeting) = state.stage else { return None };
    let commander = |(&player, method)| match (player, method) {
        (Controller::Human, Some(Method::Computer)) => Controller::Cadet,
        _ => player,
    };
    let is_on = state.standing == Standing::default() && state.battle.is_some();
    is_on.then(|| players.iter().zip(meeting.methods).map(commander).collect())
}

/// The state of the battle, which must be one of that system.
pub fn on_table<R: Wrapped>(war: &State) -> &R::State {
    let battle = war.battle.as_deref().and_then(R::state_of);
    battle.expect("only the map can end a battle, and undo stops at the battle's start")
}

pub fn status(state: &State) -> Status {
    state
        .battle
        .as_deref()
        .map_or(Status::Over, |battle| each!(R, battle = battle => R::status(battle)))
}

/// Passes on what the battle's own rules make happen, as events of the campaign.
fn relay<Own, T>(
    events: &mut Vec<Event>,
    wrap: fn(Own) -> AnyEvent,
    rules: impl FnOnce(&mut Vec<Own>) -> T,
) -> T {
    let mut own = Vec::new();
    let result = rules(&mut own);
    events.extend(own.into_iter().map(|event| Event::Table(Box::new(wrap(event)))));
    result
}

pub(super) fn edit(
    state: &State,
    edit: &AnyEdit,
    events: &mut Vec<Event>,
) -> Result<(), SetupError> {
    let no_battle = || SetupError::new(RuleProblem::NoSuchBattle);
    each!(R as Wrap, battle = state.battle.as_deref().ok_or_else(no_battle)?, edit = edit => {
        relay(events, Wrap, |own| R::edit(battle, edit, own))
    }, else Err(no_battle()))
}

pub(super) fn accept(state: &State, seat: Seat, order: &AnyOrder, events: &mut Vec<Event>) {
    let Some(battle) = state.battle.as_deref() else { return };
    each!(R as Wrap, battle = battle, order = order => {
        relay(events, Wrap, |own| R::accept(battle, seat, order, own))
    }, else ())
}

pub(super) fn step<D: Dice>(
    state: &State,
    phase: Phase,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Some(battle) = state.battle.as_deref() else { return Ok(()) };
    each!(R as Wrap, battle = battle => {
        relay(events, Wrap, |own| R::step(battle, phase, dice, own))
    })
}

pub(super) fn conclude(state: &State, meeting: Meeting, events: &mut Vec<Event>) {
    let outcome = state.battle.as_deref().and_then(|battle| {
        each!(R as Wrap, battle = battle => R::outcome(battle).map(|outcome| {
            let ships = outcome.ships.into_iter().map(|ship| (ship.fate, Wrap(ship.wear)));
            (outcome.verdict.winner, ships.collect::<Vec<_>>())
        }))
    });
    let ((winner, outcomes), fought) = (outcome.unwrap_or_default(), ships(state, meeting));
    state.change(events, |state, events| {
        for (&id, (fate, wear)) in fought.iter().flatten().zip(outcomes) {
            let (ship, hull) = (&mut state.world.ships[id.index()], state.roster.kind(id).hull);
            let holed = wear.harm().hull.saturating_sub(ship.wear.harm().hull);
            ship.short_handed |= holed >= hull.div_ceil(2);
            (ship.lost, ship.wear) = (!fate.comes_home(), wear);
        }
        let (at, beaten) = (
            place(state, meeting),
            winner.map(|side| muster::engaged(state, meeting, side.enemy())),
        );
        settle(state, meeting, at, winner, events);
        let to = state.roster.map.star(at).map_or(at, |star| Place::Space(star, Zone::Outer));
        for id in beaten.into_iter().flatten() {
            let Some(side) = state.force(id).map(|force| force.side) else { continue };
            state.alter(id, |force| (force.at, force.duty) = (to, Duty::Idle));
            events.extend((to != at).then_some(Event::FellBack { side, force: id, to }));
        }
    });
    events.push(Event::StageBegan(meeting.sequel()));
}

/// Removes the ships that are lost or have changed sides, and notes who won.
pub(super) fn settle(
    state: &mut State,
    meeting: Meeting,
    at: Place,
    winner: Option<Side>,
    events: &mut Vec<Event>,
) {
    let (fought, mut wiped_out) = (ships(state, meeting), Vec::new());
    let lost = Side::BOTH.map(|side| {
        let is_gone = |&id: &ShipId| state.ship(id).lost || state.ship(id).side != side;
        let lost: Vec<_> = fought[side.index()].iter().copied().filter(is_gone).collect();
        for id in muster::engaged(state, meeting, side) {
            state.alter(id, |force| {
                force.ships.retain(|ship| !lost.contains(ship));
                force.unrested.retain(|ship| !lost.contains(ship));
                force.joined = false;
            });
            wiped_out
                .extend(state.force(id).is_none().then_some(Event::WipedOut { side, force: id }));
        }
        state.world.records[side.index()].won_last = winner.map(|winner| winner == side);
        lost
    });
    events.push(Event::BattleEnded { at, winner, fought, lost });
    events.append(&mut wiped_out);
}
