//! The dialogs over the battle.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui::Context};

use super::{BattleScreen, Mode, Presentation};
use crate::app::{
    Opening, Screen,
    battle::{Battle, Request},
    panels::{
        game_menu::{self, Choice, GameMenu},
        help::Help,
        notice::Notice,
        players,
        results::{Next, Results},
        save::{self, SaveDialog},
        timeline::Timeline,
    },
    referee::{RefereeDialog, Tool},
    rulesets::campaign,
    screens::lab::Position,
    shell::storage::Storage,
    table::pace::Pace,
    tabletop::Tabletop,
};
use crate::game::{Input, Seat};

pub enum Dialog {
    Menu(GameMenu),
    Players,
    Save(SaveDialog),
    Referee(Box<RefereeDialog>),
}

pub fn show<R: Tabletop>(
    mut contexts: EguiContexts,
    (mut battle, mut screen, mut presentation): (
        ResMut<Battle<R>>,
        ResMut<BattleScreen<R>>,
        ResMut<Presentation<R>>,
    ),
    mut notice: ResMut<Notice>,
    mut next: ResMut<NextState<Screen>>,
    mut commands: Commands,
    (storage, pace, help): (Res<Storage>, Res<Pace>, Option<Res<Help>>),
    mut autosave_failing: Local<bool>,
) -> Result {
    let ctx: &Context = contexts.ctx_mut()?;
    if let Some(refusal) = battle.refusal.take() {
        notice.tell(refusal);
    }
    let was_failing = std::mem::replace(&mut *autosave_failing, battle.autosave_failure.is_some());
    if let Some(failure) = battle.autosave_failure.as_ref().filter(|_| !was_failing) {
        notice.warn(format!("{failure} The game goes on, and tries again after each order."));
    }
    if let Some(lesson) = screen.rules.show(ctx) {
        commands.insert_resource(Opening::of_lesson(lesson)?);
    }
    if !matches!(presentation.mode, Mode::Play | Mode::Edit(_)) {
        return Ok(());
    }

    let standing = R::standing(battle.view());
    screen.results_seen &= standing.verdict.is_some();
    let mut tool = None;
    let finished = match &mut screen.dialog {
        Some(Dialog::Save(dialog)) => dialog.show(ctx, &mut battle, &storage, &mut notice),
        Some(Dialog::Menu(menu)) => {
            let choice = menu.show(ctx, &mut battle);
            match choice {
                Some(Choice::Leave) => next.set(Screen::Menu),
                Some(Choice::Lab) => {
                    commands.insert_resource(position(&mut battle, &presentation));
                    next.set(Screen::Lab);
                }
                Some(Choice::Send) => save::send(&mut battle, &storage, &mut notice),
                Some(Choice::Help(help)) => commands.insert_resource(help),
                Some(Choice::Resume) | None => {}
            }
            choice.is_some()
        }
        Some(Dialog::Referee(dialog)) => {
            tool = dialog.show(ctx, &mut battle);
            tool.is_some()
        }
        Some(Dialog::Players) => players::dialog(ctx, &mut battle),
        None => false,
    };
    screen.dialog.take_if(|_| finished);
    battle.paused = matches!(screen.dialog, Some(Dialog::Players | Dialog::Menu(_)))
        || help.is_some()
        || !matches!(*next, NextState::Unchanged);
    if let Some((seat, offered_by)) = battle.turn().zip(standing.draw_offered_by) {
        game_menu::answer_draw(ctx, &mut battle, seat, offered_by);
    }
    screen.results.take_if(|_| standing.verdict.is_none());
    if standing.verdict.is_some() && pace.is_free() && !battle.is_busy() && !screen.results_seen {
        let results = screen
            .results
            .get_or_insert_with(|| Results::of(battle.history(), battle.campaign.is_some()));
        match results.show(ctx, battle.history(), &storage, &mut notice) {
            Some(Next::Screen(Screen::Battle)) => screen.results_seen = true,
            Some(Next::Screen(elsewhere)) => next.set(elsewhere),
            Some(Next::Battle(opening)) => commands.insert_resource(opening),
            Some(Next::Campaign) => campaign::way_back(&battle)
                .into_iter()
                .for_each(|opening| commands.insert_resource(opening)),
            Some(Next::Edit(edit)) => {
                let seat = battle.people().next().unwrap_or(Seat(0));
                battle.request(Request::Give(seat, Input::Edit(edit)));
                screen.results = None;
            }
            Some(Next::Send) => save::send(&mut battle, &storage, &mut notice),
            Some(Next::Replay) => tool = Some(Tool::Replay),
            None => {}
        }
    }
    match tool {
        Some(Tool::Edit) => {
            if let Some(tools) = R::TOOLS {
                screen.switch(
                    &mut presentation,
                    Mode::Edit((tools.editor)(battle.history().setup())?),
                );
            }
        }
        Some(Tool::Replay) => screen
            .switch(&mut presentation, Mode::Replay(Timeline::begin(&mut battle, Screen::Battle))),
        Some(Tool::ExportLog) => {
            let log = battle.history().log_text(battle.view());
            notice.exported(storage.export(&R::lineup(battle.view()).title, "txt", &log));
        }
        Some(Tool::Close) | None => {}
    }
    Ok(())
}

/// The battle as it stands, for the lab, with the way back to it.
fn position<R: Tabletop>(battle: &mut Battle<R>, presentation: &Presentation<R>) -> Position {
    battle.finish_order();
    let way_back = Opening::coached(
        battle.history().clone(),
        presentation.coach.as_ref().map(|card| card.coach.clone()),
    )
    .following(battle);
    Position(R::TOOLS.map(|tools| (tools.experiment)(battle.history().clone(), way_back)))
}
