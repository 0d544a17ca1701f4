//! What a rule system supplies in order to be played on screen.

mod controls;
mod editing;
pub mod results;
mod waiting;

use bevy::{
    ecs::system::{ReadOnlySystemParam, SystemParamItem},
    prelude::*,
};

pub use controls::{ControlContext, Controls, Warning};
pub use editing::{Buildable, Editable, Forms, Pick};
pub use waiting::Reserves;

use super::table::{
    board::Board,
    scenery::Scenery,
    surface::Surface,
    units::{Formation, Position, Ship, Squadron},
};
use crate::{
    content::Playable,
    game::{Record, Seat, ShipId, Side, SquadronId, Tactics, Terrain, View, diagram::Spot},
};
use results::{Extras, Line};

pub trait Tabletop: Playable + Tactics {
    type Controls: Controls<Self> + Default;

    /// The queries through which its record sheets and overlays read its own components.
    type Sheets: ReadOnlySystemParam + 'static;

    /// Returns its argument. Only code that knows the type can shorten its lifetimes.
    fn shrink<'a>(sheets: &'a SystemParamItem<'_, '_, Self::Sheets>) -> &'a Sheets<'a, Self>;

    /// Adds its systems to its `Resolve` schedule.
    fn plugin(app: &mut App);

    fn board(view: &View<Self>) -> Board;

    fn scenery(view: &View<Self>) -> Scenery {
        let lineup = Self::lineup(view);
        Scenery::new(&Self::board(view), &lineup.terrain, &lineup.zones, lineup.places())
    }

    /// Each kind of terrain in the battle, with what it does in a sentence or two.
    fn terrain(_: &View<Self>) -> Vec<(Terrain, String)> {
        Vec::new()
    }

    fn forces(view: &View<Self>) -> Vec<Force>;

    /// What is hidden or still to come, as far as the view knows.
    fn reserves(_: &View<Self>) -> Reserves<Self> {
        Reserves { groups: Vec::new(), wait: None }
    }

    /// Whether the event brings a squadron that has had no entities.
    fn is_entrance(_: &Self::Event) -> bool {
        false
    }

    /// Adds its own components to a newly spawned squadron.
    fn equip_squadron(view: &View<Self>, id: SquadronId, entity: &mut EntityCommands);

    /// Adds its own components to a newly spawned ship, and spawns what the ship carries.
    fn equip_ship(view: &View<Self>, squadron: SquadronId, id: ShipId, entity: &mut EntityCommands);

    /// The tooltip of a ship that is drawn as part of its wing.
    fn ship_facts(_: &Sheets<Self>, _: ShipId) -> Vec<String> {
        Vec::new()
    }

    /// How many times faster than usual the steps should follow each other.
    fn tempo(_: &View<Self>) -> f32 {
        1.0
    }

    /// The squadrons that can be handed to the computer, each with its seat and its name.
    fn squadrons(view: &View<Self>) -> Vec<(SquadronId, Seat, String)> {
        let present = |force: &Force| force.ships.iter().any(|member| member.in_action);
        let forces = Self::forces(view).into_iter().filter(present);
        forces.map(|Force { squadron, .. }| (squadron.id, squadron.seat, squadron.name)).collect()
    }

    /// What the order would throw away, if the player should be asked first.
    fn warning(_: &View<Self>, _: &Self::Order) -> Option<Warning> {
        None
    }

    /// Draws an order of a hint on the table.
    fn draw_hint(_: &Surface, _view: &View<Self>, _: &Self::Order) {}

    /// Where a diagram's spot lies.
    fn spot(_: &View<Self>, _: Spot) -> Option<Vec2> {
        None
    }

    /// Where a lesson's ship must start, in place of `start`, to be at the second point instead of the first.
    fn start_for(_start: [i32; 2], _: [Vec2; 2]) -> Option<[i32; 2]> {
        None
    }

    /// The ruler, where distance counts.
    const RULER: Option<RulerReading>;

    /// Its rounds have more news than the foot of the window can hold, so the right panel gives it.
    const HAS_DISPATCHES: bool = false;

    /// Its own keys, for the sheet of them.
    const KEYS: &'static [Shortcut];

    /// What [`Self::score`] is a percentage of, as in "Size left".
    const SCORE_LABEL: &'static str;
    /// How the score counts damage, in a sentence.
    const WHAT_IS_A_LOSS: &'static str = "Damage to a ship that is still in action does not count.";

    /// How the side stands.
    fn score(state: &View<Self>, side: Side) -> f64;

    /// A line on how the side stands, for the results.
    fn score_line(view: &View<Self>, side: Side) -> String {
        format!("{}: {:.0}%", Self::SCORE_LABEL, Self::score(view, side))
    }

    /// What became of the side's forces.
    fn fates(record: &Record<Self>, side: Side) -> Vec<Line> {
        results::of_each_ship::<Self>(record.view(), side)
    }

    /// What the results offer besides.
    fn extras(_: &Record<Self>) -> Extras<Self> {
        Extras::default()
    }

    fn options(setup: &mut Self::Setup) -> Vec<RuleOption<'_>>;
}

pub type Sheets<'a, R> = SystemParamItem<'a, 'a, <R as Tabletop>::Sheets>;

/// The ruler's ends, snapped to what the rules measure between, and its reading.
pub type RulerReading = fn([Vec2; 2]) -> ([Vec2; 2], String);

pub struct RuleOption<'a> {
    pub title: &'static str,
    pub summary: &'static str,
    pub on: &'a mut bool,
}

/// A squadron and its ships, as any rule system lists them.
pub struct Force {
    pub squadron: Squadron,
    pub side: Side,
    /// If it fights as one wing.
    pub formation: Option<Formation>,
    pub ships: Vec<Member>,
}

pub struct Member {
    pub ship: Ship,
    pub position: Position,
    pub in_action: bool,
}

/// A key, and what it does.
pub type Shortcut = (&'static str, &'static str);
