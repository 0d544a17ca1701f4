//! The campaign's map, on the same screen as a battle.

pub mod chart;
pub(super) mod components;
mod controls;
mod counters;
mod drawing;
pub mod editing;
mod forces;
mod landings;
mod meeting;
mod orders;
mod present;
mod results;
mod sheet;
mod steps;
mod yard;

use bevy::prelude::{App, EntityCommands, Vec2};

use crate::{
    app::{
        table::{board::Board, surface::Surface},
        tabletop::{
            Force, RuleOption, RulerReading, Shortcut, Tabletop, Warning,
            results::{Extras, Line},
        },
        theme,
    },
    campaign::{
        StarCruiser,
        orders::Order,
        scenario::{Options, Setup},
        state::{Duty, Stage},
    },
    game::{Record, Seat, ShipId, Side, SquadronId, diagram::Spot, listed},
};
use chart::Chart;

type View = crate::game::View<StarCruiser>;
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

    const RULER: Option<RulerReading> = None;
    const HAS_DISPATCHES: bool = true;

    fn board(view: &View) -> Board {
        chart::Chart::of(view).board()
    }

    fn spot(view: &View, spot: Spot) -> Option<Vec2> {
        view.place_at(spot).map(|place| Chart::of(view).point(place))
    }

    fn forces(view: &View) -> Vec<Force> {
        forces::all(view)
    }

    fn equip_squadron(view: &View, id: SquadronId, entity: &mut EntityCommands) {
        components::equip_squadron(view, id, entity);
    }

    fn equip_ship(view: &View, _: SquadronId, id: ShipId, entity: &mut EntityCommands) {
        components::equip_ship(view, id, entity);
    }

    fn squadrons(_: &View) -> Vec<(SquadronId, Seat, String)> {
        Vec::new()
    }

    fn warning(view: &View, order: &Order) -> Option<Warning> {
        let (Order::EndTurn, Stage::Orders(side)) = (order, view.stage) else { return None };
        // A garrison waits for weeks, so only a turn with no order at all is doubted.
        let wasted = view.idle(side).next().is_some()
            && view.forces_of(side).all(|(_, force)| !force.acted && force.duty == Duty::Idle);
        wasted.then(|| Warning {
            text: "no task force has an order this week.".to_owned(),
            button: "End the turn anyway",
        })
    }

    fn draw_hint(surface: &Surface, view: &View, order: &Order) {
        if let Order::Move { force, to } = *order
            && let Some(force) = view.force(force)
        {
            surface.course(chart::Chart::of(view).route(force.at, to), theme::TEXT);
        }
    }

    const KEYS: &'static [Shortcut] = &[
        ("Enter", "Give the order that you have chosen"),
        ("Esc", "Cancel that order"),
        ("B", "Build ships"),
        ("Space", "End the turn"),
    ];

    const SCORE_LABEL: &'static str = "Planets held, by worth";

    fn score(state: &View, side: Side) -> f64 {
        let all: f64 = state.roster.planets.iter().map(|planet| f64::from(planet.value)).sum();
        100.0 * f64::from(state.score(side)) / all.max(1.0)
    }

    fn score_line(view: &View, side: Side) -> String {
        let planets =
            listed(view.planets_of(side).map(|planet| view.roster.planets[planet].name.as_str()));
        if planets.is_empty() {
            "Holds no planet".to_owned()
        } else {
            format!("Holds {planets}, worth {}", view.score(side))
        }
    }

    fn fates(record: &Record<Self>, side: Side) -> Vec<Line> {
        results::fates(record, side)
    }

    fn extras(record: &Record<Self>) -> Extras<Self> {
        Extras { remark: Some(results::remark(record)), ..Extras::default() }
    }

    fn options(setup: &mut Setup) -> Vec<RuleOption<'_>> {
        let Options {
            open_table,
            timed_crossings,
            land_table,
            capped_losses,
            building,
            fight_together,
            terrain,
            ..
        } = &mut setup.scenario.options;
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
            option(
                building,
                "Building",
                "Our own rule: planets yield build points, and capitals build ships.",
            ),
            option(
                fight_together,
                "Fighting together",
                "Our own rule: all warships in a zone join its battle, and screen transports.",
            ),
            option(
                terrain,
                "Terrain",
                "Our own rule: a battle has a planet in orbit, and asteroids in an outer system.",
            ),
        ]
    }
}
