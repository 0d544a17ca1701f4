//! The campaign: Star Cruiser's strategic rules, with battles on the tabletop or by Quick Battle.
//!
//! It is a rule system like the others. While a battle is on the table, its state holds that
//! battle's, and wraps its orders and events.

pub mod assault;
pub mod battle;
pub mod battlefield;
pub mod building;
mod cadet;
pub mod detection;
mod diagrams;
pub mod drafting;
pub mod edit;
pub mod events;
mod explain;
pub mod forecast;
mod landing;
mod lay_up;
pub mod logistics;
pub mod looks;
pub mod mines;
pub mod movement;
pub mod muster;
pub mod orders;
mod outcomes;
mod portraits;
mod problem;
pub mod quick;
mod roster;
pub mod scenario;
mod secrets;
pub mod state;
pub mod survey;
#[cfg(test)]
mod tests;
mod text;

mod vetting;
pub mod week;

use std::sync::Arc;

use rand::Rng;

pub use text::{build_points, places};

use crate::{
    game::{
        Dice, Fate, Flaw, GameId, Lineup, Outcome, Phase, Progress, Report, Role, Ruleset, Seat,
        SetupError, ShipId, ShipOutcome, Side, Standing, Status,
    },
    rules::{AnyWear, each},
};
use events::Event;
use orders::{Order, Refusal};
use state::{Stage, State, seat};

use week::WeekEndTask;

/// As `with_ruleset!`, for a [`GameId`].
macro_rules! with_game {
    ($id:expr, $R:ident => $body:expr) => {
        match $id {
            $crate::game::GameId::Tabletop(ruleset) => $crate::rules::with_ruleset!(ruleset, $R => $body),
            $crate::game::GameId::StarCruiser => {
                type $R = $crate::campaign::StarCruiser;
                $body
            }
        }
    };
}

pub(crate) use with_game;

#[derive(Clone, Debug, PartialEq)]
pub struct StarCruiser;

fn status(state: &State) -> Status {
    state.standing.status(&state.roster.lineup).unwrap_or_else(|| match state.stage {
        Stage::Opening => Status::Awaiting(seat(Side::First)),
        Stage::Orders(side) | Stage::Intercepting(side, _) | Stage::Asking(_, side) => {
            Status::Awaiting(seat(side))
        }
        Stage::Table(meeting) => match battle::status(state) {
            Status::Over => Status::Awaiting(seat(meeting.attacker)),
            status => status,
        },
        Stage::Initiative => Status::Due(Phase::Initiative),
        Stage::Scouting { .. } => Status::Due(Phase::Movement),
        Stage::Quick(_) => Status::Due(Phase::Firing),
        Stage::After(done) => Status::Due(match week::next_task(state, done) {
            Some(WeekEndTask::Patrol(_)) => Phase::Movement,
            Some(WeekEndTask::Assault(..)) => Phase::Firing,
            Some(WeekEndTask::Repair(_)) | None => Phase::Damage,
        }),
    })
}

fn fate(state: &State, ship: ShipId) -> Fate {
    if state.ship(ship).lost { Fate::Destroyed } else { Fate::InAction }
}

impl Ruleset for StarCruiser {
    const GAME: GameId = GameId::StarCruiser;
    const ROUND: &str = "week";

    type Setup = scenario::Setup;
    type State = State;
    type Order = Order;
    type Edit = edit::Edit;
    type Event = Event;
    type Refusal = Refusal;
    type Wear = AnyWear;

    fn start(setup: &Self::Setup) -> Result<State, SetupError> {
        let (roster, world) = roster::opening_world(setup)?;
        let (roster, standing) = (Arc::new(roster).into(), Standing::default());
        Ok(State { roster, world, stage: Stage::Opening, battle: None, standing, hidden: None })
    }

    fn status(state: &State) -> Status {
        status(state)
    }

    fn check(state: &State, seat: Seat, order: &Order) -> Result<(), Refusal> {
        orders::check(state, seat, order)
    }

    fn accept(state: &State, seat: Seat, order: &Order, events: &mut Vec<Event>) {
        orders::accept(state, seat, order, events);
    }

    fn edit(state: &State, edit: &edit::Edit, events: &mut Vec<Event>) -> Result<(), SetupError> {
        edit::make(state, edit, events)
    }

    fn step<D: Dice>(
        state: &State,
        phase: Phase,
        dice: &mut D,
        events: &mut Vec<Event>,
    ) -> Result<(), D::Error> {
        match state.stage {
            Stage::Initiative => week::begin(state, dice, events),
            Stage::Scouting { force, target } => {
                detection::recon(state, force, target, dice, events)
            }
            Stage::Quick(meeting) => quick::fight(state, meeting, dice, events),
            Stage::After(done) => week::end(state, done, dice, events),
            _ => battle::step(state, phase, dice, events),
        }
    }

    fn apply(state: &mut State, event: &Event) {
        events::apply(state, event);
    }

    fn restore(state: &State, event: &mut Event) {
        if let Event::BattleBegan(battle) = event {
            battle.set_out(state);
        }
    }

    fn vet_event(state: &State, event: &Event) -> Result<(), Flaw> {
        vetting::event(state, event)
    }

    fn vet_opening(view: &State) -> Result<(), Flaw> {
        vetting::opening(view)
    }

    fn vet_state(state: &State) -> Result<(), Flaw> {
        vetting::state(state)
    }

    fn offers(state: &State) -> Vec<Order> {
        orders::offers(&state.up_to_date())
    }

    fn conceal(state: &mut State, role: Role) {
        *state = secrets::seen_by(state, role);
    }

    /// A view is made from a copy, and concealing would copy that again.
    fn peek<T>(state: &mut State, seat: Seat, look: impl FnOnce(&State) -> T) -> T {
        let look_at = |state: &State, is_secret: bool| {
            if is_secret { look(&secrets::seen_by(state, seat.into())) } else { look(state) }
        };
        let on_table = state.battle.as_deref().filter(|_| {
            state.standing == Standing::default() && battle::status(state) != Status::Over
        });
        let Some(table) = on_table else { return look_at(state, Self::has_secrets(state)) };
        // A decision on the table needs nothing of the map, and to leave it out is cheaper than to conceal it.
        let is_secret = each!(R, table = table => R::has_secrets(table));
        let world = std::mem::take(&mut state.world);
        let seen = look_at(state, is_secret);
        state.world = world;
        seen
    }

    fn redact(view: &State, role: Role, events: &[Event], state: &State) -> Vec<Event> {
        secrets::redact(view, role, events, state)
    }

    fn guess(view: &mut State, rng: &mut impl Rng) {
        cadet::guess(view, rng);
    }

    fn awaited(state: &State) -> Vec<Seat> {
        let on_table = state.battle.as_deref().filter(|_| state.standing == Standing::default());
        match (
            on_table.map(|battle| each!(R, battle = battle => R::awaited(battle))),
            status(state),
        ) {
            (Some(seats), _) if !seats.is_empty() => seats,
            (_, Status::Awaiting(seat)) => vec![seat],
            _ => Vec::new(),
        }
    }

    fn turn_to(view: &mut State, seat: Seat) {
        if let Some(battle) = view.battle.as_deref_mut() {
            each!(R, battle = battle => R::turn_to(battle, seat));
        }
    }

    fn has_secrets(state: &State) -> bool {
        secrets::is_map_secret(state)
            || state
                .battle
                .as_deref()
                .is_some_and(|battle| each!(R, battle = battle => R::has_secrets(battle)))
    }

    fn is_public(state: &State) -> bool {
        state.standing.draw_offered_by.is_some()
            || matches!(state.stage, Stage::Asking(..) | Stage::Quick(_) | Stage::Table(_))
    }

    fn reveals(event: &Event) -> bool {
        match event {
            Event::Table(event) => each!(R, event = &**event => R::reveals(event)),
            Event::Moved { looked, .. } => *looked,
            other => matches!(
                other,
                Event::TurnEnded(_)
                    | Event::Listened { .. }
                    | Event::StoodBy { .. }
                    | Event::Confronted { .. }
                    | Event::Chose { .. }
                    | Event::BattleEnded { .. }
            ),
        }
    }

    fn lineup(state: &State) -> &Lineup {
        &state.roster.lineup
    }

    fn round(state: &State) -> u16 {
        state.world.week
    }

    fn standing(state: &State) -> Standing {
        state.standing
    }

    fn progress(state: &State, ship: ShipId) -> Progress {
        Progress::of(fate(state, ship), false)
    }

    fn outcome(state: &State) -> Option<Outcome<AnyWear>> {
        let of_ship = |ship| ShipOutcome {
            ship,
            fate: fate(state, ship),
            wear: state.ship(ship).wear.clone(),
        };
        let ships = state.built_ships().map(of_ship).collect();
        Some(Outcome { verdict: state.standing.verdict?, rounds: state.world.week, ships })
    }

    fn report(state: &State, event: &Event) -> Option<Report> {
        text::report(state, event)
    }
}
