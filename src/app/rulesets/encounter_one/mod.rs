//! Encounter One on the tabletop. The table's unit is the M.

mod aligning;
mod attacking;
pub(super) mod components;
mod controls;
mod damage;
mod defending;
mod deploying;
mod editing;
mod equipment;
mod figures;
mod fire_chart;
mod firing;
mod flights;
mod forces;
mod forms;
mod initiative;
mod movement;
mod orders;
mod outlook;
mod overlays;
mod present;
mod probing;
mod shared_table;
mod sheet;
mod steering;

use bevy::prelude::*;

use crate::app::tabletop::Reserves;
use crate::{
    app::{
        table::{
            board::{Board, Grid},
            surface::Surface,
        },
        tabletop::{Force, RuleOption, RulerReading, Shortcut, Tabletop, Warning, results::Extras},
        theme,
    },
    game::{Fate, Record, ShipId, Side, SquadronId, Terrain, diagram::Spot},
    rules::encounter_one::{
        EncounterOne,
        geometry::{Extent, Heading, PER_M, Point},
        movement::{Course, course},
        orders::Order,
        scenario::{Options, Setup},
        terrain, text, victory,
    },
};

type View = crate::game::View<EncounterOne>;
type ControlContext<'a> = crate::app::tabletop::ControlContext<'a, EncounterOne>;

const COUNTER_WIDTH: f32 = 17.0;
const RANGE_BAND: f32 = 20.0;

fn place(Point(x, y): Point) -> Vec2 {
    Vec2::new(x as f32, y as f32) / PER_M as f32
}

fn point(place: Vec2) -> Point {
    let [x, y] = (place * PER_M as f32).round().as_ivec2().to_array();
    Point(x, y)
}

fn open_table(extent: Extent) -> Board {
    let bounds = Rect::new(0.0, 0.0, extent.width.into(), extent.height.into());
    Board { bounds, counter: COUNTER_WIDTH, grid: Grid::Squares(RANGE_BAND) }
}

fn radians(heading: Heading) -> f32 {
    f32::from(heading.degrees()).to_radians()
}

fn waypoints(course: &Course) -> impl Iterator<Item = Vec2> {
    course.via.iter().chain([&course.to]).copied().map(place)
}

impl Tabletop for EncounterOne {
    type Controls = controls::EncounterOneControls;

    type Sheets = components::Sheets<'static, 'static>;

    fn shrink<'a>(sheets: &'a components::Sheets<'_, '_>) -> &'a components::Sheets<'a, 'a> {
        sheets
    }

    fn reserves(view: &View) -> Reserves<Self> {
        Reserves::of(view)
    }

    fn is_entrance(event: &Self::Event) -> bool {
        matches!(event, crate::rules::encounter_one::events::Event::Reserve(event) if event.reveals())
    }

    fn plugin(app: &mut App) {
        app.add_plugins((initiative::plugin, movement::plugin, firing::plugin, damage::plugin));
        app.add_plugins((orders::plugin, present::plugin));
    }

    fn board(view: &View) -> Board {
        open_table(view.roster.extent)
    }

    fn spot(_: &View, Spot([x, y]): Spot) -> Option<Vec2> {
        Some(place(Point(x, y)))
    }

    fn start_for(start: [i32; 2], [now, wanted]: [Vec2; 2]) -> Option<[i32; 2]> {
        Some((IVec2::from(start) + (wanted - now).round().as_ivec2()).into())
    }

    fn terrain(view: &View) -> Vec<(Terrain, String)> {
        let kinds = view.roster.lineup.kinds_of_terrain();
        kinds.map(|kind| (kind, terrain::effect(kind, &view.tables().terrain))).collect()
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

    fn warning(view: &View, order: &Order) -> Option<Warning> {
        controls::warning(view, order)
    }

    fn draw_hint(surface: &Surface, view: &View, order: &Order) {
        match order {
            Order::Move(moves) => {
                for (ship, manoeuvre) in moves {
                    let course = course(view, *ship, manoeuvre);
                    let path =
                        [view.ship(*ship).at].into_iter().chain(course.via).chain([course.to]);
                    surface.course(path.map(place), theme::TEXT);
                }
            }
            Order::Deploy(berths) => {
                for berth in berths {
                    surface.course([view.ship(berth.ship).at, berth.at].map(place), theme::TEXT);
                }
            }
            &Order::Probe { ship, target } => surface.line_of_fire(ship, target),
            Order::Attack(_, salvos) => {
                salvos.iter().for_each(|salvo| surface.line_of_fire(salvo.ship, salvo.target))
            }
            _ => {}
        }
    }

    const RULER: Option<RulerReading> =
        Some(|ends| (ends, format!("{} M", point(ends[0]).range_to(point(ends[1])))));

    const KEYS: &'static [Shortcut] = &[
        ("A", "Shields, or weapons, to the nearest enemy"),
        ("Space", "End deployment, or the aligning of shields"),
        ("Q, E", "Swing to port or starboard"),
        ("B", "Launch a flight from its bay"),
        ("W", "Weave"),
        ("G", "Order one ship, or the squadron"),
        ("1, 2, 3, 0", "Beams, Bolts, Darts, or all"),
        ("Enter", "Move, fire or defend"),
        ("H", "Hold fire"),
        ("C", "Show the Fire Chart"),
    ];

    const SCORE_LABEL: &'static str = "Share of its fleet in action, by points";

    fn score(state: &View, side: Side) -> f64 {
        100.0 - victory::losses(state, side).percent()
    }

    fn extras(record: &Record<Self>) -> Extras<Self> {
        let view = record.view();
        let loser = view.standing.verdict.and_then(|verdict| verdict.winner).map(Side::enemy);
        let beaten = || view.roster.ship_ids().filter(|&ship| Some(view.spec(ship).side) == loser);
        let disabled = beaten().filter(|&ship| view.ship(ship).fate == Fate::Disabled);
        let cause = |ship| {
            format!(
                "{} lost its last {}, which puts a ship out of action whatever else it has left.",
                view.spec(ship).name,
                text::vital_loss(view, ship)
            )
        };
        let mut remarks: Vec<_> = disabled.take(1).map(cause).collect();
        let mut survivors = beaten().filter(|&ship| view.ship(ship).in_action()).peekable();
        if survivors.peek().is_some() && survivors.all(|ship| view.spec(ship).flight) {
            remarks.push("Fighters cannot fight on alone.".to_owned());
        }
        Extras { remark: Some(remarks.join(" ")), ..Extras::default() }
    }

    fn options(setup: &mut Setup) -> Vec<RuleOption<'_>> {
        let Options {
            ships_tactical_factor,
            no_missile_factor,
            tactical_computers,
            hidden_sheets,
            open_table,
        } = &mut setup.scenario.options;
        let option = |on, title, summary| RuleOption { title, summary, on };
        vec![
            option(
                hidden_sheets,
                "Hidden record sheets",
                "You learn an enemy system when it is used. Two players align their shields in private.",
            ),
            option(
                open_table,
                "Open table",
                "Hidden sheets are kept only from the computer, with no hand-overs. For a game master.",
            ),
            option(
                ships_tactical_factor,
                "Ship’s Tactical Factor",
                "Each ship has a fixed factor from its Drives, however it moves.",
            ),
            option(
                no_missile_factor,
                "No factor for missiles",
                "Bolts and Darts add nothing to the Tactical Factor.",
            ),
            option(
                tactical_computers,
                "Tactical Computers",
                "The shooter’s Mass sets the Tactical Factor, in place of both ships’ moves.",
            ),
        ]
    }
}
