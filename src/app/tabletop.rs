//! What a rule system supplies in order to be played on screen.

use std::sync::Arc;

use bevy::{
    ecs::system::{ReadOnlySystemParam, SystemParamItem},
    prelude::*,
};
use bevy_egui::egui::Ui;

use super::{
    Opening,
    battle::spawn::Force,
    panels::{
        epilogue::Epilogue,
        help::Shortcut,
        results::{self, Line, Survivors},
        rules::RulesWindow,
    },
    referee::editor::{Editable, Editor},
    screens::lab::{AnyExperiment, Experiment},
    table::{
        board::Board,
        surface::Surface,
        units::{Focus, Ships, Squadrons},
    },
    workshop::Forms,
};
use crate::{
    Error,
    content::{ClassParts, Playable, ScenarioParts},
    game::{Input, Record, Seat, ShipId, Side, SquadronId, Unit},
    host::Host,
    lab::Measured,
};

/// Every `view` here is the state as the viewing seat may know it.
pub trait Tabletop: Playable + Measured {
    type Controls: Controls<Self> + Default;

    /// The queries through which its record sheets and overlays read its own components.
    type Sheets: ReadOnlySystemParam + 'static;

    /// Returns its argument. Only code that knows the type can shorten its lifetimes.
    fn shrink<'a>(sheets: &'a SystemParamItem<'_, '_, Self::Sheets>) -> &'a Sheets<'a, Self>;

    /// Adds its systems to [`Resolve`](super::battle::steps::Resolve).
    fn plugin(app: &mut App);

    /// The campaign's map has none of them.
    const TOOLS: Option<Tools<Self>>;

    fn board(view: &Self::State) -> Board;

    fn forces(view: &Self::State) -> Vec<Force>;

    /// Adds its own components to a newly spawned squadron.
    fn equip_squadron(view: &Self::State, id: SquadronId, entity: &mut EntityCommands);

    /// Adds its own components to a newly spawned ship, and spawns what the ship carries.
    fn equip_ship(
        view: &Self::State,
        squadron: SquadronId,
        id: ShipId,
        entity: &mut EntityCommands,
    );

    /// The tooltip of a ship that is drawn as part of its wing.
    fn ship_facts(_: &Sheets<Self>, _: ShipId) -> Vec<String> {
        Vec::new()
    }

    /// How many times faster than usual the steps should follow each other.
    fn tempo(_: &Self::State) -> f32 {
        1.0
    }

    /// The squadrons that can be handed to the computer, each with its seat and its name.
    fn squadrons(view: &Self::State) -> Vec<(SquadronId, Seat, String)> {
        let present = |force: &Force| force.ships.iter().any(|member| member.in_action);
        let forces = Self::forces(view).into_iter().filter(present);
        forces.map(|Force { squadron, .. }| (squadron.id, squadron.seat, squadron.name)).collect()
    }

    /// Draws an order of a hint on the table.
    fn sketch(_: &Surface, _view: &Self::State, _: &Self::Order) {}

    /// The ruler, where distance counts.
    const MEASURE: Option<Measure>;

    /// Its own keys, for the sheet of them.
    const KEYS: &'static [Shortcut];

    /// What [`Self::fortune`] is a percentage of, as in "Fleet's cost left".
    const FORTUNE: &'static str;

    /// How the side stands, for the plot of the battle.
    fn fortune(state: &Self::State, side: Side) -> f64;

    /// A line on how the side stands, for the results.
    fn score(view: &Self::State, side: Side) -> String {
        format!("{}: {:.0}%", Self::FORTUNE, Self::fortune(view, side))
    }

    /// What became of the side's forces.
    fn roll_call(state: &Self::State, side: Side) -> Vec<Line> {
        results::of_each_ship::<Self>(state, side)
    }

    /// What the results offer besides.
    fn epilogue(_: &Record<Self>) -> Epilogue<Self> {
        Epilogue { remark: None, markdown: None, pursuit: None, length: None }
    }

    fn options(setup: &mut Self::Setup) -> Vec<RuleOption<'_>>;
}

pub type Sheets<'a, R> = SystemParamItem<'a, 'a, <R as Tabletop>::Sheets>;

/// A tabletop system, whose ships and battles players can build.
pub trait Buildable: Tabletop + Editable + Forms {}

impl<R: Tabletop + Editable + Forms> Buildable for R {}

/// What the battle screen can do with a [`Buildable`] system.
pub struct Tools<R: Tabletop> {
    pub editor: fn(&R::Setup) -> Result<Box<dyn Controls<R>>, Error>,
    /// Takes the way back from the lab.
    pub experiment: fn(Host<R>, Opening) -> Box<dyn AnyExperiment>,
    pub survivors: fn(&Host<R>, Side) -> Option<Survivors>,
    pub silhouettes: fn(&R::Setup) -> Vec<Arc<str>>,
}

impl<R: Buildable> Tools<R> {
    pub const ALL: Option<Self> = Some(Self {
        editor: |setup| Ok(Box::new(Editor::<R>::new(setup)?)),
        experiment: |position, way_back| Box::new(Experiment::of_position(position, way_back)),
        survivors: Survivors::of,
        silhouettes: |setup| {
            R::scenario(setup).classes().iter().map(|class| class.silhouette().clone()).collect()
        },
    });
}

/// The ruler's ends, snapped to what the rules measure between, and its reading.
pub type Measure = fn([Vec2; 2]) -> ([Vec2; 2], String);

pub struct RuleOption<'a> {
    pub title: &'static str,
    pub summary: &'static str,
    pub on: &'a mut bool,
}

/// The order that a player is putting together, and the parts of the screen that serve it.
pub trait Controls<R: Tabletop>: Send + Sync + 'static {
    /// Drops whatever the battle has overtaken. Called when a new decision is awaited.
    fn refresh(&mut self, context: &ControlContext<R>);

    fn focus(&self) -> Focus;

    /// The ship was clicked, on the table or in the roster.
    fn pick(&mut self, _: ShipId, _: &mut ControlContext<R>) {}

    /// As [`Self::pick`], where ships fight in wings.
    fn pick_wing(&mut self, _: SquadronId, _: &mut ControlContext<R>) {}

    fn pick_unit(&mut self, unit: Unit, context: &mut ControlContext<R>) {
        match unit {
            Unit::Ship(ship) => self.pick(ship, context),
            Unit::Squadron(wing) => self.pick_wing(wing, context),
        }
    }

    /// Short facts for the top bar, each with whether it is lit.
    fn chips(&self, context: &ControlContext<R>) -> Vec<(String, bool)>;

    /// Adds the prompt line's buttons, from the right, and says what `seat` should do.
    fn prompt(&mut self, ui: &mut Ui, seat: Seat, context: &mut ControlContext<R>) -> String;

    fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext<R>);

    /// Fills the place of the dice and the log, if it has something better to show there.
    fn chart(&mut self, _: &mut Ui, _: &mut ControlContext<R>) -> bool {
        false
    }

    /// Whether a drag from this point is the controls', and not a pan.
    fn grabs(&self, _: Vec2, _: &ControlContext<R>) -> bool {
        false
    }

    /// Draws the overlays, and takes clicks on the table.
    fn table(&mut self, surface: &Surface, context: &mut ControlContext<R>);
}

/// What the controls have before them in one frame.
pub struct ControlContext<'a, R: Tabletop> {
    pub view: &'a R::State,
    /// The person who owes a decision, if one does.
    pub turn: Option<Seat>,
    /// A click gives an order at once, and what has no alternative is given unasked.
    pub quick: bool,
    /// The seats of the people at the screen.
    pub people: Vec<Seat>,
    pub ships: &'a Ships<'a>,
    pub squadrons: &'a Squadrons<'a>,
    pub sheets: &'a Sheets<'a, R>,
    pub rules: &'a mut RulesWindow,
    pub inputs: Vec<(Seat, Input<R>)>,
}

impl<R: Tabletop> ControlContext<'_, R> {
    /// Why the awaited person cannot give this order, if they cannot.
    pub fn check(&self, order: &R::Order) -> Result<(), String> {
        let seat = self.turn.ok_or("No order is awaited from you.")?;
        R::check(self.view, seat, order).map_err(|refusal| refusal.to_string())
    }

    pub fn give(&mut self, order: R::Order) {
        self.inputs.extend(self.turn.map(|seat| (seat, Input::Order(order))));
    }

    pub fn name(&self, ship: ShipId) -> &str {
        &self.ships[&ship].ship.name
    }
}
