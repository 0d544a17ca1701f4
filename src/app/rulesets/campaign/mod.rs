//! The campaign's map, on the same screen as a battle.

mod chart;
pub(super) mod components;
mod controls;
mod draft;
mod forces;
mod front;
mod landings;
mod meeting;
mod orders;
mod present;
mod sheet;
mod steps;

use bevy::prelude::{App, EntityCommands};

pub use draft::CampaignDraft;
pub use front::{plugin, way_back};

use crate::app::{
    battle::spawn::Force,
    panels::{help::Shortcut, results::Line},
    table::{board::Board, surface::Surface},
    tabletop::{Measure, RuleOption, Tabletop, Tools},
    theme,
};
use crate::{
    campaign::{
        StarCruiser,
        orders::Order,
        scenario::{Options, Setup},
        state::State,
    },
    game::{Fate, Seat, ShipId, Side, SquadronId, listed},
};

type ControlContext<'a> = crate::app::tabletop::ControlContext<'a, StarCruiser>;

impl Tabletop for StarCruiser {
    type Controls = controls::CampaignControls;

    type Sheets = ();

    fn shrink(sheets: &()) -> &() {
        sheets
    }

    fn plugin(app: &mut App) {
        app.add_plugins((steps::plugin, present::plugin));
    }

    const TOOLS: Option<Tools<Self>> = None;
    const MEASURE: Option<Measure> = None;

    fn board(view: &State) -> Board {
        chart::Chart::of(view).board()
    }

    fn forces(view: &State) -> Vec<Force> {
        forces::all(view)
    }

    fn equip_squadron(view: &State, id: SquadronId, entity: &mut EntityCommands) {
        components::equip_squadron(view, id, entity);
    }

    fn equip_ship(view: &State, _: SquadronId, id: ShipId, entity: &mut EntityCommands) {
        components::equip_ship(view, id, entity);
    }

    fn squadrons(_: &State) -> Vec<(SquadronId, Seat, String)> {
        Vec::new()
    }

    fn sketch(surface: &Surface, view: &State, order: &Order) {
        if let Order::Move { force, to } = *order
            && let Some(force) = view.force(force)
        {
            surface.course(chart::Chart::of(view).route(force.at, to), theme::TEXT);
        }
    }

    const KEYS: &'static [Shortcut] = &[
        ("Enter", "Give the order that you have chosen"),
        ("Esc", "Cancel that order"),
        ("Space", "End the turn"),
    ];

    const FORTUNE: &'static str = "Planets held, by worth";

    fn fortune(state: &State, side: Side) -> f64 {
        let all: f64 = state.roster.planets.iter().map(|planet| f64::from(planet.value)).sum();
        100.0 * f64::from(state.score(side)) / all.max(1.0)
    }

    fn score(view: &State, side: Side) -> String {
        let planets =
            listed(view.planets_of(side).map(|planet| view.roster.planets[planet].name.as_str()));
        if planets.is_empty() {
            "Holds no planet".to_owned()
        } else {
            format!("Holds {planets}, worth {}", view.score(side))
        }
    }

    fn roll_call(state: &State, side: Side) -> Vec<Line> {
        let line = |id| {
            let (ship, name) = (state.ship(id), state.roster.ship_name(id).to_owned());
            let (fate, detail) = if ship.lost {
                (Fate::Destroyed, "lost".to_owned())
            } else {
                (Fate::InAction, ship.wear.to_string())
            };
            Line { name, fate, detail }
        };
        state.roster.ship_ids().filter(|&id| state.ship(id).side == side).map(line).collect()
    }

    fn options(setup: &mut Setup) -> Vec<RuleOption<'_>> {
        let Options { open_table, timed_crossings, land_table, capped_losses, .. } =
            &mut setup.scenario.options;
        let option = |on, title, summary| RuleOption { title, summary, on };
        vec![
            option(open_table, "Open table", "Both sides see the whole map, with no hand-overs."),
            option(
                timed_crossings,
                "Timed crossings",
                "A crossing takes weeks, by its length and the speed.",
            ),
            option(
                land_table,
                "Quick Battle assaults",
                "Assaults use the land table, and not the opposed roll.",
            ),
            option(
                capped_losses,
                "Capped losses",
                "On that table, no army loses more than its enemy brought.",
            ),
        ]
    }
}
