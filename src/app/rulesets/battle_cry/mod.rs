//! Battle Cry on the tabletop.

mod controls;
mod editing;
mod forces;
mod forms;
mod layout;
mod overlays;
mod prompt;
mod reaction;
mod sheet;
mod volley;

use crate::app::{
    battle::{
        components::Force,
        cue::{Cue, ShotLook},
        units::Units,
    },
    panels::help::Shortcut,
    table::{board::Board, surface::Surface},
    tabletop::{Measure, RuleOption, Tabletop, Tools},
    theme,
};
use crate::{
    game::{Side, counted},
    rules::battle_cry::{
        BattleCry,
        events::Event,
        firing,
        numbers::Points,
        orders::Order,
        scenario::{Options, Setup, Wear},
        state::State,
        tables::WeaponKind,
        victory,
    },
};

/// With more ships than this, each step is shown for less time.
const UNHURRIED_SHIPS: f32 = 16.0;

type ControlContext<'a> = crate::app::tabletop::ControlContext<'a, BattleCry>;

impl Tabletop for BattleCry {
    type Controls = controls::BattleCryControls;

    const TOOLS: Option<Tools<Self>> = Tools::ALL;

    fn board(view: &State) -> Board {
        layout::board(view.roster.map)
    }

    fn forces(view: &State) -> Vec<Force> {
        forces::all(view)
    }

    fn project(view: &State, event: &Event, units: &mut Units) {
        forces::project(view, event, units);
    }

    fn cue(view: &State, event: &Event) -> Option<Cue> {
        Some(match *event {
            Event::Moved { ship, to, hexes: 1.., .. } => {
                Cue::Flight { ship, path: vec![layout::centre(to)] }
            }
            Event::Fired(ref fired) => Cue::Shot {
                ship: fired.shot.ship,
                target: fired.shot.target,
                look: look(firing::weapon_of(view, fired.shot).kind),
                rounds: fired.roll.successes(1),
                hits: fired.hits,
            },
            Event::Damaged { shot, before, after, .. } => {
                let lost = Wear::between(before, after);
                let on_shields = lost.armor == Points::ZERO && lost.hp == 0;
                Cue::Impact { ship: shot.target, on_shields, text: lost.to_string() }
            }
            Event::Destroyed { ship } => Cue::Explosion { ship },
            Event::RolledOff { ship, won, .. } => {
                Cue::Callout { ship, text: if won { "Reacts" } else { "Too slow" }.to_owned() }
            }
            Event::SpecialOrderTested { ship, passed, .. } => Cue::Callout {
                ship,
                text: if passed { "Order passed" } else { "Order failed" }.to_owned(),
            },
            _ => return None,
        })
    }

    fn sketch(surface: &Surface, view: &State, order: &Order) {
        match order {
            Order::Move(moves) => (moves.iter()).for_each(|&(ship, to)| {
                surface.course([view.ship(ship).at, to].map(layout::centre), theme::TEXT)
            }),
            Order::Fire(attacks) | Order::React(attacks) => {
                attacks.iter().for_each(|attack| surface.line_of_fire(attack.ship, attack.target))
            }
            _ => {}
        }
    }

    fn tempo(view: &State) -> f32 {
        (view.roster.ship_ids().count() as f32 / UNHURRIED_SHIPS).max(1.0)
    }

    const MEASURE: Option<Measure> = Some(|ends| {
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

    const FORTUNE: &'static str = "Fleet’s cost left";

    fn fortune(state: &State, side: Side) -> f64 {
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

fn look(kind: WeaponKind) -> ShotLook {
    match kind {
        WeaponKind::Laser | WeaponKind::ErLaser | WeaponKind::HiVector | WeaponKind::QfVector => {
            ShotLook::Beam
        }
        WeaponKind::FortCannon | WeaponKind::SpinalCannon | WeaponKind::RayBeam => {
            ShotLook::HeavyBeam
        }
        WeaponKind::Lance | WeaponKind::EarlyLance => ShotLook::Lance,
        WeaponKind::Antimatter => ShotLook::Plasma,
        WeaponKind::Missile => ShotLook::Missile,
    }
}
