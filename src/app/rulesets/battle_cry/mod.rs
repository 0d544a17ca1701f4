//! Battle Cry on the tabletop.

pub(super) mod components;
mod controls;
mod damage;
mod editing;
mod figures;
mod firing;
mod forces;
mod forms;
mod initiative;
mod layout;
mod movement;
mod orders;
mod overlays;
mod present;
mod prompt;
mod reaction;
mod sheet;
mod volley;

use bevy::prelude::{App, EntityCommands, Vec2};

use crate::app::tabletop::Reserves;
use crate::{
    app::{
        table::{board::Board, surface::Surface},
        tabletop::{Force, RuleOption, RulerReading, Shortcut, Tabletop, Warning},
        theme,
    },
    game::{ShipId, Side, SquadronId, Terrain, counted, diagram::Spot},
    rules::battle_cry::{
        self as rules, BattleCry,
        map::Cell,
        orders::Order,
        scenario::{Options, Setup},
        terrain, victory,
    },
};

/// With more ships than this, each step is shown for less time.
const UNHURRIED_SHIPS: f32 = 16.0;

type View = crate::game::View<BattleCry>;
type ControlContext<'a> = crate::app::tabletop::ControlContext<'a, BattleCry>;

impl Tabletop for BattleCry {
    type Controls = controls::BattleCryControls;

    type Sheets = components::Sheets<'static, 'static>;

    fn shrink<'a>(sheets: &'a components::Sheets<'_, '_>) -> &'a components::Sheets<'a, 'a> {
        sheets
    }

    fn reserves(view: &View) -> Reserves<Self> {
        Reserves::of(view)
    }

    fn is_entrance(event: &Self::Event) -> bool {
        matches!(event, crate::rules::battle_cry::events::Event::Reserve(event) if event.reveals())
    }

    fn plugin(app: &mut App) {
        app.add_plugins((initiative::plugin, movement::plugin, firing::plugin, damage::plugin));
        app.add_plugins((orders::plugin, present::plugin));
    }

    fn board(view: &View) -> Board {
        layout::board(view.roster.map)
    }

    fn spot(_: &View, Spot([column, row]): Spot) -> Option<Vec2> {
        Some(layout::centre(Cell(column as i16, row as i16)))
    }

    /// A move names its last hex, so only a ship that has not moved can be put elsewhere.
    fn start_for([column, row]: [i32; 2], [now, wanted]: [Vec2; 2]) -> Option<[i32; 2]> {
        let Cell(to_column, to_row) = layout::cell_at(wanted);
        (layout::cell_at(now) == Cell(column as i16, row as i16))
            .then_some([to_column.into(), to_row.into()])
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
        prompt::warning(view, order)
    }

    fn draw_hint(surface: &Surface, view: &View, order: &Order) {
        match order {
            Order::Move(moves) | Order::Deploy(moves) => {
                for course in rules::movement::courses(view, moves) {
                    surface.course(layout::path(&course), theme::TEXT);
                }
            }
            Order::Fire(attacks) | Order::React(attacks) => {
                attacks.iter().for_each(|attack| surface.line_of_fire(attack.ship, attack.target))
            }
            _ => {}
        }
    }

    fn tempo(view: &View) -> f32 {
        (view.roster.ship_ids().count() as f32 / UNHURRIED_SHIPS).max(1.0)
    }

    const RULER: Option<RulerReading> = Some(|ends| {
        let [from, to] = ends.map(layout::cell_at);
        ([from, to].map(layout::centre), counted(from.distance(to), "hex", "hexes"))
    });

    const KEYS: &'static [Shortcut] = &[
        ("N", "Take the next ship"),
        ("G", "Order the whole squadron"),
        ("1 to 8, 0", "Choose one weapon, or all"),
        ("A", "Fire at will"),
        ("Enter", "Fire, or react to a move"),
        ("H", "Hold your reaction fire"),
        ("Space", "End the turn"),
    ];

    const SCORE_LABEL: &'static str = "Share of its fleet in action, by cost";

    fn score(state: &View, side: Side) -> f64 {
        100.0 - victory::losses(state, side).percent()
    }

    fn options(setup: &mut Setup) -> Vec<RuleOption<'_>> {
        let Options { alternating_activation, great_rescheme, four_salvos, early_lances } =
            &mut setup.scenario.options;
        let option = |on, title, summary| RuleOption { title, summary, on };
        vec![
            option(
                alternating_activation,
                "Alternating activation",
                "Commanders take turns with one ship each.",
            ),
            option(
                great_rescheme,
                "The Great Rescheme",
                "Three kinds of beam replace lasers, and the big ones can fire by spotter.",
            ),
            option(
                four_salvos,
                "Four salvos",
                "Missiles get a fourth salvo, but Full Attack uses two.",
            ),
            option(early_lances, "Early lances", "Lances reach only 1 hex, but ignore shields."),
        ]
    }
}
