//! The dialogs over the battle.

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::{BattleScreen, Mode, Session, campaign, tools::Tools};
use crate::game::GameId;
use crate::{
    Error,
    app::{
        battle::{Battle, Opening, ShownLog},
        panels::{
            game_menu::{self, Choice, GameMenu},
            help::Help,
            players,
            referee::{RefereeDialog, Tool},
            results::{Next, Results},
            save::{self, SaveDialog},
            timeline::Timeline,
        },
        screen::Screen,
        screens::{Navigation, lab::Position},
        shell::{notice::Notice, storage::Storage, victories::Victory},
        table::{pace::Pace, throw::Throw},
        tabletop::Tabletop,
    },
    game::{Input, Seat},
};

pub enum Dialog {
    Menu(GameMenu),
    Players,
    Save(SaveDialog),
    Referee(Box<RefereeDialog>),
}

pub fn report_failures<R: Tabletop>(
    mut battle: ResMut<Battle<R>>,
    mut notice: ResMut<Notice>,
    mut autosave_failing: Local<bool>,
) {
    if let Some(refusal) = battle.refusal.take() {
        notice.tell(refusal);
    }
    let was_failing =
        std::mem::replace(&mut *autosave_failing, battle.situation().autosave_failure.is_some());
    if let Some(failure) = battle.situation().autosave_failure.as_ref().filter(|_| !was_failing) {
        notice.warn(format!("{failure} The game goes on, and tries again after each order."));
    }
}

pub fn rulebook<R: Tabletop>(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut screen: ResMut<BattleScreen<R>>,
) -> Result {
    if let Some(lesson) = screen.rules.show(contexts.ctx_mut()?) {
        commands.insert_resource(Opening::of_lesson(lesson)?);
    }
    Ok(())
}

/// The dialog that the player has opened, if any.
pub fn current<R: Tabletop>(
    mut contexts: EguiContexts,
    mut session: Session<R>,
    navigation: Navigation,
    storage: Res<Storage>,
    help: Option<Res<Help>>,
) -> Result {
    let (ctx, (battle, screen, _)) = (contexts.ctx_mut()?, session.parts());
    let Navigation { mut commands, mut next, mut notice } = navigation;
    let mut tool = None;
    let finished = match &mut screen.dialog {
        Some(Dialog::Save(dialog)) => dialog.show(ctx, battle, &storage, &mut notice),
        Some(Dialog::Menu(menu)) => {
            let choice = menu.show(ctx, battle);
            match choice {
                Some(Choice::Leave) => next.set(Screen::Menu),
                Some(Choice::Send) => save::send(battle, &storage, &mut notice),
                Some(Choice::Help(help)) => commands.insert_resource(help),
                Some(Choice::Resume) | None => {}
            }
            choice.is_some()
        }
        Some(Dialog::Referee(dialog)) => {
            tool = dialog.show(ctx, battle);
            if matches!(tool, Some(Tool::Lab)) {
                commands.queue(take_to_lab::<R>);
            }
            tool.is_some()
        }
        Some(Dialog::Players) => players::dialog(ctx, battle),
        None => false,
    };
    screen.dialog.take_if(|_| finished);
    battle.paused = matches!(screen.dialog, Some(Dialog::Players | Dialog::Menu(_)))
        || help.is_some()
        || screen.company.inviting
        || !matches!(*next, NextState::Unchanged);
    tool.map_or(Ok(()), |tool| use_tool(tool, &mut session, &storage, &mut notice))
}

pub fn draw_offer<R: Tabletop>(
    mut contexts: EguiContexts,
    mut battle: ResMut<Battle<R>>,
) -> Result {
    if let Some((seat, offered_by)) = battle.turn().zip(R::standing(battle.view()).draw_offered_by)
    {
        game_menu::answer_draw(contexts.ctx_mut()?, &mut *battle, seat, offered_by);
    }
    Ok(())
}

pub fn results<R: Tabletop>(
    mut contexts: EguiContexts,
    mut session: Session<R>,
    navigation: Navigation,
    storage: Res<Storage>,
    (pace, mut throw, log): (Res<Pace>, ResMut<Throw>, Res<ShownLog>),
    tools: Option<Res<Tools<R>>>,
) -> Result {
    let (ctx, (battle, screen, presentation)) = (contexts.ctx_mut()?, session.parts());
    let Navigation { mut commands, mut next, mut notice } = navigation;
    let standing = R::standing(battle.view());
    screen.results_seen &= standing.verdict.is_some();
    screen.results.take_if(|_| standing.verdict.is_none());
    if standing.verdict.is_some()
        && pace.is_free()
        && !battle.is_busy()
        && !battle.is_held()
        && !screen.results_seen
    {
        let tools = tools.as_ref().map(|tools| &tools.after_battle);
        let results = screen.results.get_or_insert_with(|| {
            // The results would cut it in two, and they tell of it.
            *throw = default();
            keep_any_victory(battle, &storage).unwrap_or_else(|error| notice.warn(error));
            Results::of(battle, &log, tools, &storage.user_files)
        });
        match results.show(ctx, battle, tools, &storage, &mut notice) {
            Some(Next::Screen(Screen::Battle)) => screen.results_seen = true,
            Some(Next::Screen(elsewhere)) => next.set(elsewhere),
            Some(Next::Battle(opening)) => commands.insert_resource(opening),
            Some(Next::Campaign) => commands.queue(campaign::way_back::<R>),
            Some(Next::Edit(edit)) => {
                let seat = battle.people().next().unwrap_or(Seat(0));
                battle.give(seat, Input::Edit(edit));
                screen.results = None;
            }
            Some(Next::TurningPoint { inputs, note, admirals_plan }) => {
                let timeline =
                    Timeline::begin(battle, Screen::Battle).excerpt(battle, inputs, note);
                screen.switch(presentation, Mode::Replay(timeline));
                screen.admirals_plan = admirals_plan;
            }
            Some(Next::Send) => save::send(battle, &storage, &mut notice),
            Some(Next::Replay) => use_tool(Tool::Replay, &mut session, &storage, &mut notice)?,
            None => {}
        }
    }
    Ok(())
}

fn use_tool<R: Tabletop>(
    tool: Tool,
    session: &mut Session<R>,
    storage: &Storage,
    notice: &mut Notice,
) -> Result {
    let editor = session.editor.0;
    let (battle, screen, presentation) = session.parts();
    match tool {
        Tool::Edit | Tool::SeeEverything => {
            // The map cannot be edited from one side's view of it.
            if matches!(tool, Tool::SeeEverything) || R::GAME == GameId::StarCruiser {
                battle.set_refereeing(true);
            }
            if let Some(editor) = battle.connection().setup().map(editor).transpose()? {
                screen.switch(presentation, Mode::Edit(editor));
            }
        }
        Tool::Replay => {
            screen.switch(presentation, Mode::Replay(Timeline::begin(battle, Screen::Battle)))
        }
        Tool::ExportLog => {
            let log = battle.connection().record().log_text(battle.situation().terms.seed);
            notice.exported(storage.export(&R::lineup(battle.view()).title, "txt", &log));
        }
        Tool::Lab | Tool::Close => {}
    }
    Ok(())
}

/// Opens the lab on the battle as it stands, with the way back to it.
fn take_to_lab<R: Tabletop>(world: &mut World) {
    let Some(battle) = world.remove_resource::<Battle<R>>() else { return };
    let tips = battle.guidance.clone();
    let connection = battle.into_connection();
    let position = connection.branch(None);
    let way_back = Opening::connected(connection).guided(tips);
    let tools = world.get_resource::<Tools<R>>();
    world.insert_resource(Position(
        tools.zip(position).map(|(tools, position)| (tools.experiment)(position, way_back)),
    ));
    world.resource_mut::<NextState<Screen>>().set(Screen::Lab);
}

fn keep_any_victory<R: Tabletop>(battle: &Battle<R>, storage: &Storage) -> Result<(), Error> {
    let (view, situation) = (battle.view(), battle.situation());
    let winner = R::standing(view)
        .verdict
        .and_then(|verdict| verdict.winner)
        .filter(|_| !situation.in_campaign && !battle.is_elsewhere());
    let victory = winner.and_then(|winner| {
        Victory::of(R::GAME, R::lineup(view), &situation.terms.controllers, winner)
    });
    victory.map_or(Ok(()), |victory| victory.keep(storage))
}
