//! The battle screen: the panels around the table, and the dialogs over it.

mod actions;
mod campaign;
mod company;
mod cursor;
mod diagrams;
mod dialogs;
#[cfg(desktop)]
mod exports;
mod hand_over;
mod inviting;
mod key_guard;
mod layout;
mod panels;
mod presenting;
mod prompt;
mod right_panel;
mod table_area;
mod tools;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiPrimaryContextPass;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{app::rulesets::campaign::editing::MapEditor, campaign::StarCruiser};
use crate::{
    app::{
        art::sky::Sky,
        battle::{self, Battle, explainer::Explainer, opening::Purpose, spawn::despawn_units},
        panels::{
            hint::HintCard, lesson::LessonPanel, referee::typed_dice::TypedDice, results::Results,
            timeline::Timeline,
        },
        rulebook::RulesWindow,
        screen::{Screen, ScreenSystems},
        shell::{network::Visit, presenting::Presenting},
        table::{board::Board, camera::TableCamera, scenery::Scenery, sky::Backdrop, throw::Throw},
        tabletop::{Controls, Tabletop, Warning},
    },
    campaign::with_game,
    game::{GameId, Role, RulesetId},
    rules::with_ruleset,
};
use actions::Actions;
use dialogs::Dialog;
use key_guard::KeyGuard;
use panels::{Folds, Logs};
use table_area::TableTools;
use tools::MakeEditor;
use tools::Tools;

pub fn plugin(app: &mut App) {
    app.add_plugins((campaign::plugin, company::plugin));
    app.insert_resource(MakeEditor::<StarCruiser>(|_| Ok(Box::<MapEditor>::default())));
    for game in GameId::ALL {
        with_game!(game, R => {
            app.add_plugins((battle::plugin::<R>, screen_for::<R>));
        });
    }
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            app.init_resource::<Tools<R>>().init_resource::<MakeEditor<R>>();
        });
    }
}

fn screen_for<R: Tabletop>(app: &mut App) {
    let on_table = resource_exists::<Battle<R>>;
    app.add_systems(OnEnter(Screen::Battle), (present::<R>, enter::<R>).chain().run_if(on_table));
    app.add_systems(OnExit(Screen::Battle), leave::<R>.run_if(resource_exists::<BattleScreen<R>>));
    app.add_systems(Last, finish_order::<R>.run_if(on_table.and_then(on_message::<AppExit>)));
    let covered = |battle: Option<Res<Battle<R>>>| battle.is_some_and(|battle| battle.is_covered());
    let seated = resource_exists::<BattleScreen<R>>.and_then(on_table);
    let playing = |presentation: Option<Res<Presentation<R>>>| {
        presentation.is_some_and(|shown| shown.mode.is_playing())
    };
    let uncovered = (
        layout::reset_controls::<R>,
        layout::show::<R>,
        actions::keep_drawing_while_busy::<R>,
        presenting::follow_clicker::<R>,
        actions::drive_playback::<R>,
        actions::explain::<R>,
        #[cfg(desktop)]
        exports::begin::<R>,
        actions::follow_panels::<R>,
        actions::follow_top_bar::<R>,
        dialogs::report_failures::<R>,
        dialogs::rulebook::<R>,
        (
            company::show::<R>,
            inviting::show::<R>,
            dialogs::current::<R>,
            dialogs::draw_offer::<R>,
            dialogs::results::<R>,
        )
            .chain()
            .distributive_run_if(on_table)
            .run_if(playing)
            .run_if(not(resource_exists::<Presenting>)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (hand_over::cover::<R>.run_if(covered), uncovered.chain().run_if(not(covered)))
            .in_set(ScreenSystems)
            .run_if(seated),
    );
}

#[derive(Resource)]
struct Presentation<R: Tabletop> {
    mode: Mode<R>,
}

enum Mode<R: Tabletop> {
    Play,
    Edit(Box<dyn Controls<R>>),
    Replay(Timeline),
    Lesson(Box<LessonPanel<R>>),
}

impl<R: Tabletop> Mode<R> {
    /// As against watching a record.
    fn is_playing(&self) -> bool {
        matches!(self, Mode::Play | Mode::Edit(_))
    }
}

/// The resources that the screen's systems work on together.
#[derive(SystemParam)]
struct Session<'w, R: Tabletop> {
    battle: ResMut<'w, Battle<R>>,
    screen: ResMut<'w, BattleScreen<R>>,
    presentation: ResMut<'w, Presentation<R>>,
    editor: Res<'w, MakeEditor<R>>,
}

impl<R: Tabletop> Session<'_, R> {
    fn parts(&mut self) -> (&mut Battle<R>, &mut BattleScreen<R>, &mut Presentation<R>) {
        (&mut self.battle, &mut self.screen, &mut self.presentation)
    }
}

#[derive(Resource)]
struct BattleScreen<R: Tabletop> {
    controls: R::Controls,
    /// The battle's decision when the controls were last refreshed.
    refreshed: Option<u64>,
    actions: Actions,
    /// Whose knowledge the last frame showed.
    role: Option<Role>,
    /// An order that waits for the player to be sure.
    doubted: Option<(R::Order, Warning)>,
    key_guard: KeyGuard,
    hint: Option<HintCard<R>>,
    rules: RulesWindow,
    logs: Logs,
    typed_dice: TypedDice,
    tools: TableTools,
    folds: Folds,
    dialog: Option<Dialog>,
    results: Option<Results<R>>,
    results_seen: bool,
    /// For the turning point that is being replayed.
    admirals_plan: Vec<R::Order>,
    explainer: Explainer<R>,
    /// A battle that is presented waits once its log is this long.
    lines_wanted: Option<usize>,
    company: company::Company,
    invitation: inviting::Invitation,
}

impl<R: Tabletop> BattleScreen<R> {
    /// Whatever was selected may not exist in the other mode.
    fn switch(&mut self, presentation: &mut Presentation<R>, mode: Mode<R>) {
        (presentation.mode, self.controls, self.refreshed) = (mode, default(), None);
    }
}

/// Sets the screen up for what the battle was opened for.
fn present<R: Tabletop>(world: &mut World) {
    let Some(purpose) = world.remove_resource::<Purpose<R>>() else { return };
    let mode = match purpose {
        Purpose::Play => Mode::Play,
        Purpose::Replay { way_out } => {
            Mode::Replay(Timeline::begin(&mut world.resource_mut::<Battle<R>>(), way_out))
        }
        Purpose::Film(rounds) => {
            let battle = &mut world.resource_mut::<Battle<R>>();
            Mode::Replay(Timeline::begin(battle, Screen::Battle).playing_rounds(battle, rounds))
        }
        Purpose::Lesson(lesson) => Mode::Lesson(Box::new(LessonPanel::new(*lesson))),
    };
    world.insert_resource(Presentation { mode });
}

fn enter<R: Tabletop>(
    mut commands: Commands,
    battle: Res<Battle<R>>,
    mut camera: ResMut<TableCamera>,
    mut backdrop: ResMut<Backdrop>,
    mut throw: ResMut<Throw>,
) -> Result {
    camera.reset();
    *throw = default();
    let seed =
        xxh3_64_with_seed(R::lineup(battle.view()).title.as_bytes(), battle.situation().terms.seed);
    let is_plain = R::GAME == GameId::StarCruiser || !R::lineup(battle.view()).terrain.is_empty();
    backdrop.sky = Sky { seed, is_plain };
    commands.insert_resource(R::board(battle.view()));
    commands.insert_resource(R::scenery(battle.view()));
    commands.insert_resource(BattleScreen::<R> {
        controls: default(),
        refreshed: None,
        actions: default(),
        role: None,
        doubted: None,
        key_guard: default(),
        hint: None,
        rules: RulesWindow::of::<R>(battle.view())?,
        logs: default(),
        typed_dice: default(),
        tools: default(),
        folds: default(),
        dialog: None,
        results: None,
        results_seen: false,
        admirals_plan: Vec::new(),
        explainer: default(),
        lines_wanted: None,
        company: default(),
        invitation: default(),
    });
    Ok(())
}

fn finish_order<R: Tabletop>(mut battle: ResMut<Battle<R>>) {
    battle.finish_order();
}

/// The battle is gone already if another screen has taken its connection.
fn leave<R: Tabletop>(mut commands: Commands, battle: Option<ResMut<Battle<R>>>) {
    battle.into_iter().for_each(|mut battle| battle.finish_order());
    commands.run_system_cached(despawn_units);
    commands.remove_resource::<Battle<R>>();
    commands.remove_resource::<BattleScreen<R>>();
    commands.remove_resource::<Presentation<R>>();
    commands.remove_resource::<Board>();
    commands.remove_resource::<Scenery>();
    commands.remove_resource::<Presenting>();
    commands.remove_resource::<Visit>();
}
