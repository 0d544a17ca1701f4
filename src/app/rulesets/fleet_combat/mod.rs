//! Fleet Combat on the tabletop. Distance plays no part, so the table is only a picture.

mod combining;
mod controls;
mod declaring;
mod dividing;
mod editing;
mod forces;
mod forms;
mod layout;
mod overlays;
mod planning;
mod sheet;
mod targeting;

use crate::app::{
    battle::{
        components::Force,
        cue::{Cue, ShotLook, WingCue},
        units::Units,
    },
    panels::{
        epilogue::{Epilogue, Length, Pursuit},
        help::Shortcut,
        results::Line,
    },
    table::{board::Board, surface::Surface},
    tabletop::{Measure, RuleOption, Tabletop, Tools},
    theme,
};
use crate::{
    game::{Fate, History, Seat, Side, SquadronId},
    rules::fleet_combat::{
        FleetCombat, aftermath,
        edit::Edit,
        events::Event,
        figures::{Figures, Weapon},
        maneuver::Grade,
        markdown,
        orders::Order,
        pursuit,
        scenario::{Options, Setup},
        state::State,
        victory,
    },
};

type ControlContext<'a> = crate::app::tabletop::ControlContext<'a, FleetCombat>;

/// More engagements than this are played faster, so that no round takes much longer to watch.
const UNHURRIED_ENGAGEMENTS: f32 = 2.5;

impl Tabletop for FleetCombat {
    type Controls = controls::FleetCombatControls;

    const TOOLS: Option<Tools<Self>> = Tools::ALL;

    const MEASURE: Option<Measure> = None;

    fn board(view: &State) -> Board {
        layout::board(view)
    }

    fn forces(view: &State) -> Vec<Force> {
        forces::all(view)
    }

    fn project(view: &State, event: &Event, units: &mut Units) {
        forces::project(view, event, units);
    }

    fn cue(view: &State, event: &Event) -> Option<Cue> {
        let (wing, cue) = match *event {
            Event::Flown(ref test) => {
                let pattern = view.roster.pattern(test.pattern);
                let flown = (test.grade == Grade::Success).then_some(pattern.figure);
                let text =
                    pattern.title() + ["", " fails", " fails dramatically"][test.grade as usize];
                (
                    test.wing,
                    WingCue::Flies { path: layout::figure(view, test.wing, test.foe, flown), text },
                )
            }
            Event::Withdrew { wing } => (
                wing,
                WingCue::Flies { path: layout::escape(view, wing), text: "Withdraws".to_owned() },
            ),
            Event::Fired(ref volley) => {
                let look = match (volley.weapon, view.wing(volley.wing).side) {
                    (Weapon::Second, _) => ShotLook::Missile,
                    (_, Side::First) => ShotLook::Beam,
                    (_, Side::Second) => ShotLook::Lance,
                };
                let share_on_target =
                    volley.accuracy.of(&view.tables().volleys, 100) as f32 / 100.0;
                (volley.wing, WingCue::Fires { target: volley.target, look, share_on_target })
            }
            Event::Spread { wing, damage, .. } => (wing, WingCue::Says(format!("{damage} damage"))),
            Event::ShipHit { wing, ship, .. } => {
                (wing, WingCue::ShipHit { ship, destroyed: view.left(ship) == 0 })
            }
            Event::Caught { wing, .. } => (wing, WingCue::Says("Caught".to_owned())),
            _ => return None,
        };
        Some(Cue::Wing(wing, cue))
    }

    fn squadrons(view: &State) -> Vec<(SquadronId, Seat, String)> {
        // Until the fleets are divided, a wing's id may yet be another's.
        let present = view.wings_that(|wing| wing.in_action() && view.round > 0);
        present.map(|id| (id, view.wing(id).seat, view.name(id).to_owned())).collect()
    }

    fn sketch(surface: &Surface, _: &State, order: &Order) {
        let Order::Attack { wing, target } = order else { return };
        if let (Some(from), Some(to)) = (surface.wings.get(wing), surface.wings.get(target)) {
            surface.course([from.at, to.at], theme::TEXT);
        }
    }

    fn tempo(view: &State) -> f32 {
        (view.engagements.len() as f32 / UNHURRIED_ENGAGEMENTS).max(1.0)
    }

    const KEYS: &'static [Shortcut] = &[
        ("D", "Divide the fleet"),
        ("Space", "Keep the wings, or begin the round"),
        ("A", "Standing orders for all"),
        ("N", "Take the next wing"),
        ("Enter", "Attack, or seal the patterns"),
    ];

    const FORTUNE: &'static str = "Size left";

    fn fortune(state: &State, side: Side) -> f64 {
        100.0 - victory::losses(state, side).percent()
    }

    fn roll_call(state: &State, side: Side) -> Vec<Line> {
        let mut lines = Vec::new();
        for id in state.wings_of(side) {
            let wing = state.wing(id);
            let before = Figures::at_start(&state.roster, &wing.plan).ships;
            let fled = if wing.fate == Fate::Withdrawn { "withdrew with " } else { "" };
            let detail = format!("{fled}{} of {before} ships", wing.figures.ships);
            lines.push(Line { name: wing.plan.name.clone(), fate: wing.fate, detail });
            lines.extend(
                state.fates.iter().filter(|fate| wing.plan.ships.contains(&fate.ship)).map(
                    |fate| Line {
                        name: format!("· {}", state.roster.ship_name(fate.ship)),
                        fate: state.fate(id, fate.ship),
                        detail: fate.row(state).name.clone(),
                    },
                ),
            );
        }
        lines
    }

    fn epilogue(history: &History<Self>) -> Epilogue<Self> {
        let state = history.state();
        let able = pursuit::able_wings(state).into_iter();
        Epilogue {
            remark: state
                .minutes
                .map(|minutes| format!("It lasted {}.", aftermath::duration(minutes))),
            markdown: markdown::report(history),
            pursuit: Pursuit::by(
                able.map(|wing| (wing, state.name(wing).to_owned())),
                pursuit::setup,
            ),
            length: state.minutes.map(|minutes| Length::new(minutes, Edit::SetLength)),
        }
    }

    fn options(setup: &mut Setup) -> Vec<RuleOption<'_>> {
        let Options { massed_fire, free_targeting, free_fates, open_table } =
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
