//! What happens in a campaign. A few events change the state, and the rest tell why.

use serde::{Deserialize, Serialize};

use super::{
    problem::RuleProblem,
    secrets::Hidden,
    state::{Force, ForceId, Holding, Method, Record, Ship, Stage, State, Turn, World},
};
use crate::{
    game::{ParleyEvent, Ruleset, SetupError, ShipId, Side, is_default},
    rules::{
        AnyEvent, AnyScenario, AnyState, each,
        quick_battle::{
            land::Fought,
            naval::{self, CrippledFate, Value},
        },
        star_cruiser::{Decision, Test, map::Place},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Changed(Vec<Change>),
    StageBegan(Stage),
    BattleBegan(Box<NewBattle>),
    Table(Box<AnyEvent>),
    Parley(ParleyEvent),
    /// With the side whose secret it is, if it is one.
    Edited(Option<Side>, super::edit::MapEdit),

    WeekBegan(u16),
    Initiative {
        side: Side,
        roll: Test,
    },
    Preferred {
        side: Side,
        turn: Turn,
    },
    /// It has won the initiative, and acts second.
    Waited(Side),
    TurnEnded(Side),
    /// `looked` is set if the side may have learnt something by the move.
    Moved {
        side: Side,
        force: ForceId,
        to: Place,
        bound_for: Place,
        looked: bool,
    },
    /// Only in old saves, where a task force became a contact by arriving.
    Detected {
        side: Side,
        at: Place,
    },
    /// One that had been found has left the system.
    Vanished {
        side: Side,
        force: ForceId,
        from: Place,
    },
    Showed {
        side: Side,
        force: ForceId,
        at: Place,
    },
    MinesLaid {
        side: Side,
        force: ForceId,
        star: usize,
        supplies: u8,
    },
    Split {
        side: Side,
        force: ForceId,
        new: ForceId,
    },
    Merged {
        side: Side,
        force: ForceId,
        into: ForceId,
    },
    PatrolBegan {
        side: Side,
        force: ForceId,
        beat: Vec<Place>,
    },
    RepairsBegan {
        side: Side,
        force: ForceId,
    },
    Resupplied {
        side: Side,
        force: ForceId,
        supplies: u32,
        salvos: u32,
        troops: u32,
    },
    Landed {
        side: Side,
        force: ForceId,
        planet: usize,
        troops: u32,
        /// The troops that defend it, which an old save does not have.
        #[serde(default, skip_serializing_if = "is_default")]
        garrison: Option<u16>,
    },
    /// A recon, with the place of each task force that is still to be found.
    Listened {
        side: Side,
        force: ForceId,
        at: Place,
        contacts: Vec<Place>,
    },
    Scouted {
        side: Side,
        force: ForceId,
        at: Place,
        roll: Test,
        found: Option<Vec<ShipId>>,
        #[serde(default, skip_serializing_if = "is_default")]
        heading: Option<Place>,
    },
    ScoutRevealed {
        side: Side,
        force: ForceId,
        at: Place,
    },
    Confronted {
        side: Side,
        force: ForceId,
        target: ForceId,
        at: Place,
    },
    /// It fights beside the others of its side in the zone.
    Joined {
        side: Side,
        force: ForceId,
    },
    /// It was confronted, and others fight in its place.
    Screened {
        side: Side,
        force: ForceId,
    },
    Chose {
        side: Side,
        method: Method,
    },
    /// A fleet's roll in a quick battle. `values` has its own first.
    Engaged {
        side: Side,
        values: [Value; 2],
        die: u8,
        result: naval::Cell,
    },
    #[serde(rename = "Doomed")]
    FateRolled {
        side: Side,
        ship: ShipId,
        die: u8,
        seas: u8,
        #[serde(rename = "doom")]
        fate: CrippledFate,
    },
    LaidUp {
        side: Side,
        force: ForceId,
        at: Place,
        weeks: u16,
        repair_percent: u8,
    },
    /// It will be laid up when it gets there.
    SentToPort {
        side: Side,
        force: ForceId,
        to: Place,
        weeks: u16,
        repair_percent: u8,
    },
    Docked {
        side: Side,
        force: ForceId,
        at: Place,
        weeks: u16,
    },
    /// It was laid up, and must now find another port.
    LostPort {
        side: Side,
        force: ForceId,
        is_found: bool,
    },
    /// A battle has left it no ship.
    WipedOut {
        side: Side,
        force: ForceId,
    },
    /// The ships that fought, and those that their side lost, are by side.
    BattleEnded {
        at: Place,
        winner: Option<Side>,
        fought: [Vec<ShipId>; 2],
        lost: [Vec<ShipId>; 2],
    },
    FellBack {
        side: Side,
        force: ForceId,
        to: Place,
    },
    /// Only the enemy of that side is sent it, when they begin to count for its initiative.
    MinesFound {
        side: Side,
        star: usize,
    },
    Swept {
        side: Side,
        force: ForceId,
        star: usize,
    },
    Searched {
        side: Side,
        force: ForceId,
        die: u8,
        percent: u8,
        found: Vec<ShipId>,
    },
    /// An enemy patrol has found it.
    Caught {
        side: Side,
        force: ForceId,
        at: Place,
    },
    StoodBy {
        side: Side,
        force: ForceId,
    },
    Repaired {
        side: Side,
        force: ForceId,
        points: u32,
        supplies: u32,
        left: u32,
    },
    TeamUsed {
        side: Side,
        ship: ShipId,
    },
    /// The attacker's roll is first.
    Assaulted {
        side: Side,
        planet: usize,
        rolls: Box<[Test; 2]>,
        decision: Decision,
    },
    LandBattle {
        side: Side,
        planet: usize,
        fought: Box<Fought>,
    },
    BeatenOff {
        side: Side,
        planet: usize,
        open_in: u16,
    },
    /// A beaten landing's survivors, for whom there was no ship.
    Stranded {
        side: Side,
        planet: usize,
        troops: u32,
    },
    PlanetTaken {
        side: Side,
        planet: usize,
        /// The troops that stay to hold it, which an old save does not have.
        #[serde(default, skip_serializing_if = "is_default")]
        garrison: Option<u16>,
    },

    /// A season's build points, by side.
    Yielded([u32; 2]),
    Built {
        side: Side,
        force: ForceId,
        ship: ShipId,
    },

    /// Only for a seat: what it now knows of the enemy besides the map, and how many ids are in use.
    EnemySeen {
        hidden: Option<Hidden>,
        forces: usize,
    },
    /// Only for a seat: its view of a battle that has begun.
    BattleSeen(Box<AnyState>),
}

/// A save holds only the scenario.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NewBattle {
    pub scenario: AnyScenario,
    /// Its first state, or why its ships cannot be set out.
    #[serde(skip)]
    opening: Option<Result<AnyState, SetupError>>,
}

/// The opening follows from the scenario, and one that was just read from a save has none yet.
impl PartialEq for NewBattle {
    fn eq(&self, other: &Self) -> bool {
        self.scenario == other.scenario
    }
}

impl NewBattle {
    pub(super) fn of(scenario: AnyScenario, state: &State) -> Self {
        let mut battle = Self { scenario, opening: None };
        battle.set_out(state);
        battle
    }

    pub(super) fn set_out(&mut self, state: &State) {
        self.opening = Some(
            each!(R as Wrap, tabletop = &state.roster.setup.blank_battle, scenario = &self.scenario => {
            R::start(&super::battle::setup::<R>(tabletop, scenario)).map(Wrap)
        }, else Err(SetupError::new(RuleProblem::OtherRuleSystem))),
        );
    }

    pub(super) fn failure(&self) -> Option<&SetupError> {
        self.opening.as_ref()?.as_ref().err()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Week(u16, Option<Side>),
    Force(usize, Option<Force>),
    Ship(usize, Ship),
    Planet(usize, Holding),
    Mines(usize, [bool; 2]),
    Record(usize, Record),
}

impl Change {
    pub fn between(before: &World, after: &World) -> Vec<Self> {
        fn changed<T: Clone + PartialEq>(
            before: &[T],
            after: &[T],
            change: fn(usize, T) -> Change,
        ) -> Vec<Change> {
            let differing =
                after.iter().enumerate().filter(|&(place, now)| before.get(place) != Some(now));
            differing.map(|(place, now)| change(place, now.clone())).collect()
        }
        let new_week = (before.week, before.first) != (after.week, after.first);
        [
            Vec::from_iter(new_week.then_some(Change::Week(after.week, after.first))),
            changed(&before.forces, &after.forces, Change::Force),
            changed(&before.ships, &after.ships, Change::Ship),
            changed(&before.planets, &after.planets, Change::Planet),
            changed(&before.mines, &after.mines, Change::Mines),
            changed(&before.records, &after.records, Change::Record),
        ]
        .concat()
    }

    fn apply(&self, world: &mut World) {
        match self.clone() {
            Change::Week(week, first) => (world.week, world.first) = (week, first),
            Change::Force(place, force) => {
                world.forces.resize(world.forces.len().max(place + 1), None);
                world.forces[place] = force;
            }
            Change::Ship(place, ship) => world.ships[place] = ship,
            Change::Planet(place, holding) => world.planets[place] = holding,
            Change::Mines(star, mines) => world.mines[star] = mines,
            Change::Record(side, record) => world.records[side] = record,
        }
    }
}

pub fn apply(state: &mut State, event: &Event) {
    match event {
        Event::Changed(changes) => changes.iter().for_each(|change| change.apply(&mut state.world)),
        Event::StageBegan(stage) => {
            state.stage = *stage;
            state.battle.take_if(|_| !matches!(stage, Stage::Table(_)));
        }
        Event::BattleBegan(battle) => {
            if let Some(Ok(opening)) = &battle.opening {
                state.battle = Some(Box::new(opening.clone()));
            }
        }
        Event::BattleSeen(battle) => state.battle = Some(battle.clone()),
        Event::EnemySeen { hidden, forces } => {
            state.hidden.clone_from(hidden);
            state.world.forces.resize(*forces, None);
        }
        Event::Table(event) => {
            const VETTED: &str = "a save's event is refused unless its battle is on the table";
            let battle = state.battle.as_deref_mut().expect(VETTED);
            each!(R, battle = battle, event = &**event => R::apply(battle, event), else unreachable!("{VETTED}"));
        }
        Event::Parley(event) => state.standing.apply(*event),
        _ => {}
    }
}
