//! Fleet Combat on the tabletop. Distance plays no part, so the table is only a picture.

mod combining;
pub(super) mod components;
mod controls;
mod damage;
mod declaring;
mod dividing;
mod editing;
mod figures;
mod firing;
mod flight;
mod forces;
mod forms;
mod guessing;
mod initiative;
mod layout;
mod movement;
mod orders;
mod overlays;
mod pattern_rows;
mod planning;
mod present;
mod sheet;
mod striking;
mod targeting;

use bevy::prelude::{App, EntityCommands};

use crate::app::tabletop::Reserves;
use crate::{
    app::{
        table::{board::Board, surface::Surface},
        tabletop::{
            Force, RuleOption, RulerReading, Shortcut, Tabletop,
            results::{Extras, Length, Line, Pursuit},
        },
        theme,
    },
    game::{Fate, Record, Seat, ShipId, Side, SquadronId, Terrain},
    rules::fleet_combat::{
        FleetCombat, aftermath,
        edit::Edit,
        figures::Figures,
        markdown,
        orders::Order,
        pursuit,
        scenario::{Options, Setup},
        terrain, victory,
    },
};

type View = crate::game::View<FleetCombat>;
type ControlContext<'a> = crate::app::tabletop::ControlContext<'a, FleetCombat>;

/// More engagements than this are played faster, so that no round takes much longer to watch.
const UNHURRIED_ENGAGEMENTS: f32 = 2.5;

impl Tabletop for FleetCombat {
    type Controls = controls::FleetCombatControls;

    type Sheets = components::Sheets<'static, 'static>;

    fn shrink<'a>(sheets: &'a components::Sheets<'_, '_>) -> &'a components::Sheets<'a, 'a> {
        sheets
    }

    fn reserves(view: &View) -> Reserves<Self> {
        Reserves::of(view)
    }

    fn is_entrance(event: &Self::Event) -> bool {
        matches!(event, crate::rules::fleet_combat::events::Event::Reserve(event) if event.reveals())
    }

    fn plugin(app: &mut App) {
        app.add_plugins((initiative::plugin, movement::plugin, firing::plugin, damage::plugin));
        app.add_plugins((orders::plugin, present::plugin));
    }

    const RULER: Option<RulerReading> = None;

    fn board(view: &View) -> Board {
        layout::board(view)
    }

    fn terrain(view: &View) -> Vec<(Terrain, String)> {
        view.roster
            .lineup
            .kinds_of_terrain()
            .map(|kind| (kind, terrain::effect(view, kind)))
            .collect()
    }

    fn forces(view: &View) -> Vec<Force> {
        forces::all(view)
    }

    fn equip_squadron(view: &View, id: SquadronId, entity: &mut EntityCommands) {
        components::equip_squadron(view, id, entity);
    }

    fn equip_ship(view: &View, wing: SquadronId, id: ShipId, entity: &mut EntityCommands) {
        components::equip_ship(view, wing, id, entity);
    }

    fn ship_facts(sheets: &components::Sheets, ship: ShipId) -> Vec<String> {
        sheets.ship(ship).map(|ship| sheet::ship_facts(&ship)).unwrap_or_default()
    }

    fn squadrons(view: &View) -> Vec<(SquadronId, Seat, String)> {
        // Until the fleets are divided, a wing's id may yet be another's.
        let present = view.wings_that(|wing| wing.in_action() && view.round > 0);
        present.map(|id| (id, view.wing(id).seat, view.name(id).to_owned())).collect()
    }

    fn draw_hint(surface: &Surface, _: &View, order: &Order) {
        let Order::Attack { wing, target } = order else { return };
        if let (Some(from), Some(to)) = (surface.wings.get(wing), surface.wings.get(target)) {
            surface.course([from.at, to.at], theme::TEXT);
        }
    }

    fn tempo(view: &View) -> f32 {
        (view.engagements.len() as f32 / UNHURRIED_ENGAGEMENTS).max(1.0).sqrt()
    }

    const KEYS: &'static [Shortcut] = &[
        ("D", "Divide the fleet"),
        ("Space", "Keep the wings, or begin the round"),
        ("A", "Standing orders for all"),
        ("B", "Send the wing to the planet"),
        ("N", "Take the next wing"),
        ("Enter", "Attack, or seal the patterns"),
    ];

    const SCORE_LABEL: &'static str = "Size left";
    const WHAT_IS_A_LOSS: &'static str = "Every point of Size counts.";

    fn score(state: &View, side: Side) -> f64 {
        100.0 - victory::losses(state, side).percent()
    }

    fn fates(record: &Record<Self>, side: Side) -> Vec<Line> {
        let (state, mut lines) = (record.view(), Vec::new());
        for id in state.wings_of(side) {
            let wing = state.wing(id);
            let before = Figures::at_start(&state.roster, &wing.plan).ships;
            let fled = if wing.fate == Fate::Withdrawn { "withdrew with " } else { "" };
            let detail = format!("{fled}{} of {before} ships", wing.figures.ships);
            lines.push(Line {
                unit: Some(id.into()),
                ..Line::new(wing.plan.name.clone(), wing.fate, detail)
            });
        }
        let told = state.fates.iter().filter(|fate| state.roster.side_of(fate.ship) == side);
        for (place, fate) in told.enumerate() {
            let (ship, row, left) = (fate.ship, fate.row(state), state.left(fate.ship));
            let (end, detail, story) = match left {
                0 if fate.roll.is_none() => (Fate::Destroyed, "destroyed".to_owned(), None),
                _ => {
                    let detail = format!("{left} of Size {} left", state.roster.ship(ship).size);
                    (Fate::InAction, detail, Some(format!("Its story: {}", row.story)))
                }
            };
            let heading = (place == 0).then_some("How each named ship fared");
            lines.push(Line {
                heading,
                story,
                ..Line::new(state.roster.ship_name(ship), end, detail)
            });
        }
        lines
    }

    fn extras(record: &Record<Self>) -> Extras<Self> {
        let state = record.view();
        let able = pursuit::able_wings(state).into_iter();
        Extras {
            remark: state
                .minutes
                .map(|minutes| format!("The fighting lasted {}.", aftermath::duration(minutes))),
            markdown: markdown::report(record),
            pursuit: Pursuit::by(
                able.map(|wing| (wing, state.name(wing).to_owned())),
                |fought, view, sent| pursuit::setup(fought, view, sent),
            ),
            length: state.minutes.map(|minutes| Length::new(minutes, Edit::SetLength)),
        }
    }

    fn options(setup: &mut Setup) -> Vec<RuleOption<'_>> {
        let Options { massed_fire, free_targeting, free_fates, open_table, reading_the_enemy } =
            &mut setup.scenario.options;
        let option = |on, title, summary| RuleOption { title, summary, on };
        vec![
            option(
                open_table,
                "Open table",
                "No secrets and no hand-overs, for a game master who runs both sides.",
            ),
            option(
                free_targeting,
                "Free targeting",
                "A wing may attack one that is already engaged.",
            ),
            option(
                reading_the_enemy,
                "Reading the enemy",
                "Our rule. An attack that goes the way of the evasion cancels it, and hits harder.",
            ),
            option(
                massed_fire,
                "Massed fire",
                "Damage is multiplied by a fifth of the wing’s ships.",
            ),
            option(
                free_fates,
                "Free fates",
                "A named ship’s fate is rolled with no regard to its damage.",
            ),
        ]
    }
}
