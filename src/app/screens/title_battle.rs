//! The battle behind the title screen, which two cadets play by the real rules.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::menu;
use crate::{
    app::{
        battle::{
            Battle, BattleSystems, Opening,
            opening::{self, fresh_seed},
            spawn::despawn_units,
        },
        screen::{Screen, ScreenSystems},
        shell::{idle::Redraw, settings::Settings},
        table::{
            board::{Board, Grid},
            camera::TableCamera,
            counters::Counter,
            effects::{Callout, Spark},
            framing::Framing,
            pace::Pace,
        },
        tabletop::Tabletop,
    },
    content::Document,
    game::{Controller, Job},
    host::Host,
    rules::battle_cry::BattleCry,
};

const SCENARIO: &str = "battle-cry/battle-line";
/// By this round the fleets are in range.
const OPENING_ROUND: u16 = 2;
/// It stops after this long with no input, so that a menu left open costs nothing.
const PLAYING_SECONDS: f32 = 30.0;

pub fn plugin(app: &mut App) {
    let shown = resource_exists::<TitleBattle>;
    let wanted =
        in_state(Screen::Menu).and_then(not(shown)).and_then(not(resource_exists::<Opening>));
    app.configure_sets(Update, BattleSystems.run_if(in_state(Screen::Battle).or_else(shown)));
    app.add_systems(Update, start.before(BattleSystems).run_if(wanted));
    app.add_systems(
        EguiPrimaryContextPass,
        (pause_if_unattended, frame_ships).in_set(ScreenSystems).run_if(shown),
    );
    app.add_systems(OnExit(Screen::Menu), stop.run_if(shown));
    let spent = resource_exists::<Opening>.or_else(is_over);
    app.add_systems(Last, stop.before(opening::open_battle).run_if(shown.and_then(spent)));
}

#[derive(Resource, Default)]
struct TitleBattle {
    unattended: f32,
    /// The part of the table on show.
    scene: Option<Rect>,
}

fn start(mut commands: Commands) -> Result {
    let host = Host::<BattleCry>::of_scenario(
        &Document::find(SCENARIO)?,
        fresh_seed(),
        &[Controller::Cadet; 2],
    )?;
    let (host, played) = host.playing_while(|host| host.round() < OPENING_ROUND).finish();
    played?;
    let battle = Battle::new(host.connect());
    commands.insert_resource(Board { grid: Grid::None, ..BattleCry::board(battle.view()) });
    commands.insert_resource(battle);
    commands.init_resource::<TitleBattle>();
    Ok(())
}

fn pause_if_unattended(
    mut contexts: EguiContexts,
    mut title: ResMut<TitleBattle>,
    mut battle: ResMut<Battle<BattleCry>>,
    mut redraw: ResMut<Redraw>,
    settings: Res<Settings>,
    pace: Res<Pace>,
    time: Res<Time<Real>>,
) -> Result {
    let (ctx, seconds) = (contexts.ctx_mut()?, time.delta_secs().min(0.5));
    let attended = ctx.input(|input| !input.events.is_empty());
    title.unattended = if attended { 0.0 } else { title.unattended + seconds };
    battle.paused =
        title.unattended > PLAYING_SECONDS || settings.reduced_motion || pace.unanimated;
    if !battle.paused || battle.is_busy() {
        redraw.request();
    }
    Ok(())
}

/// Keeps the ships in view beside the menu.
fn frame_ships(
    mut contexts: EguiContexts,
    mut title: ResMut<TitleBattle>,
    mut camera: ResMut<TableCamera>,
    time: Res<Time<Real>>,
    counters: Query<&Counter>,
) -> Result {
    let (ctx, seconds) = (contexts.ctx_mut()?, time.delta_secs().min(0.5));
    let ships = counters.iter().map(|counter| Rect::from_center_size(counter.at, Vec2::splat(3.5)));
    let Some(ships) = ships.reduce(|all, ship| all.union(ship)) else { return Ok(()) };
    let scene = title.scene.get_or_insert(ships);
    scene.min.smooth_nudge(&ships.min, 0.5, seconds);
    scene.max.smooth_nudge(&ships.max, 0.5, seconds);
    camera.fix(Framing::fitting(*scene, ctx.viewport_rect().with_min_x(menu::WIDTH)));
    Ok(())
}

fn is_over(battle: Option<Res<Battle<BattleCry>>>, sparks: Query<(), With<Spark>>) -> bool {
    battle.is_some_and(|battle| battle.situation().is_over()) && sparks.is_empty()
}

fn stop(mut commands: Commands, effects: Query<Entity, Or<(With<Spark>, With<Callout>)>>) {
    commands.run_system_cached(despawn_units);
    effects.iter().for_each(|effect| commands.entity(effect).despawn());
    commands.remove_resource::<Battle<BattleCry>>();
    commands.remove_resource::<Board>();
    commands.remove_resource::<TitleBattle>();
}
