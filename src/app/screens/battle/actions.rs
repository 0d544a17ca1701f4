//! What follows from the panels' buttons, once the panels have been drawn.

use bevy::prelude::*;

use super::{Mode, Session, dialogs::Dialog, prompt::Asked};
use crate::{
    Error,
    app::{
        battle::{Opening, Request, ShownLog},
        panels::{
            clicker::Turn, help::Help, hint::HintCard, referee::RefereeDialog, results::Results,
            save::SaveDialog, timeline::Timeline, top_bar::Pressed,
        },
        screen::Screen,
        shell::{idle::Redraw, notice::Notice, presenting::Presenting},
        table::pace::Pace,
        tabletop::Tabletop,
    },
    host::Command,
    lesson::Coach,
};

/// What the player has asked for in this frame, other than orders.
#[derive(Default)]
pub struct Actions {
    pub pressed: Option<Pressed>,
    pub asked: Option<Asked>,
    pub opening: Option<Result<Opening, Error>>,
    pub turn: Option<Turn>,
    pub settings: bool,
}

pub fn keep_drawing_while_busy<R: Tabletop>(
    mut session: Session<R>,
    pace: Res<Pace>,
    mut redraw: ResMut<Redraw>,
) {
    let (battle, screen, presentation) = session.parts();
    let computer_due = presentation.mode.is_playing()
        && !battle.paused
        && !battle.is_elsewhere()
        && battle.awaited_person().is_none()
        && !battle.situation().is_over();
    let hint_due = screen.hint.as_ref().is_some_and(HintCard::is_thinking);
    let reviewing =
        !screen.results_seen && screen.results.as_ref().is_some_and(Results::is_reviewing);
    if (computer_due || battle.is_busy() && !battle.is_unconfirmed()) && !battle.is_held()
        || hint_due
        || reviewing
        || !pace.is_free()
    {
        redraw.request();
    }
}

/// Brings the table to the step that a lesson or a replay has reached.
pub fn drive_playback<R: Tabletop>(
    mut session: Session<R>,
    pace: Res<Pace>,
    time: Res<Time<Real>>,
    mut redraw: ResMut<Redraw>,
) {
    let (battle, screen, presentation) = session.parts();
    // The first frame after a rest is as long as the rest was.
    let seconds = time.delta_secs().min(0.5);
    let playing = match &mut presentation.mode {
        Mode::Lesson(lesson) => lesson.drive(battle, &mut screen.rules, seconds),
        Mode::Replay(timeline) => timeline.drive(battle, &pace, seconds),
        Mode::Play | Mode::Edit(_) => false,
    };
    if screen.explainer.pass(seconds) || playing {
        redraw.request();
    }
}

/// Shows the diagrams of the line that the player has asked about.
pub fn explain<R: Tabletop>(mut session: Session<R>, log: Res<ShownLog>) {
    let (battle, screen, presentation) = session.parts();
    let Some(event) = screen.logs.take_request().and_then(|line| log.log.origin(line)) else {
        return;
    };
    let way_out = match &mut presentation.mode {
        Mode::Lesson(lesson) => {
            return lesson.turn_to_step(
                battle.connection().record().locate(event).map_or(0, |(step, _)| step),
            );
        }
        Mode::Replay(timeline) => timeline.way_out,
        Mode::Play | Mode::Edit(_) => Screen::Battle,
    };
    let timeline = Timeline::begin(battle, way_out).explaining(battle, event);
    screen.switch(presentation, Mode::Replay(timeline));
    (screen.explainer, screen.admirals_plan) = default();
}

pub fn follow_panels<R: Tabletop>(
    mut commands: Commands,
    mut session: Session<R>,
    mut pace: ResMut<Pace>,
    mut notice: ResMut<Notice>,
) {
    let (battle, screen, presentation) = session.parts();
    match screen.actions.opening.take() {
        Some(Ok(opening)) => commands.insert_resource(opening),
        Some(Err(error)) => notice.warn(error),
        None => {}
    }

    if screen.actions.settings {
        commands.insert_resource(Help::Settings);
    }
    match screen.actions.asked.take() {
        Some(Asked::HandOver) => battle.request(Request::Cover),
        Some(Asked::Results) => screen.results_seen = false,
        Some(Asked::TipRead) => drop(battle.guidance.coach.as_mut().map(Coach::mark_read)),
        Some(Asked::NoMoreTips) => battle.guidance.coach = None,
        Some(Asked::Skip) => pace.skipping = true,
        Some(Asked::PlayersView) => {
            battle.set_refereeing(false);
            screen.switch(presentation, Mode::Play);
        }
        Some(Asked::StopEditing) => screen.switch(presentation, Mode::Play),
        None => {}
    }
}

pub fn follow_top_bar<R: Tabletop>(
    mut commands: Commands,
    presenting: Option<Res<Presenting>>,
    mut session: Session<R>,
    mut next: ResMut<NextState<Screen>>,
) -> Result {
    let (battle, screen, presentation) = session.parts();
    let Some(pressed) = screen.actions.pressed.take() else { return Ok(()) };
    match pressed {
        Pressed::Undo => battle.request(Request::Host(Command::Undo)),
        Pressed::Redo => battle.request(Request::Host(Command::Redo)),
        Pressed::Hint => match &screen.hint {
            Some(hint) => hint.follow(battle),
            None => screen.hint = HintCard::ask(battle),
        },
        Pressed::Players => screen.dialog = Some(Dialog::Players),
        Pressed::Rules => screen.rules.open(),
        Pressed::Referee => screen.dialog = Some(Dialog::Referee(Box::new(RefereeDialog::new()?))),
        Pressed::Save => screen.dialog = Some(Dialog::Save(SaveDialog::new::<R>(battle.view()))),
        Pressed::Invite => screen.company.inviting = true,
        Pressed::Chat => screen.company.chat.toggle(),
        Pressed::Menu => screen.dialog = Some(Dialog::Menu(default())),
        Pressed::Present if presenting.is_some() => commands.remove_resource::<Presenting>(),
        Pressed::Present => commands.insert_resource(Presenting::TO_A_ROOM),
        // `exports` has taken these.
        Pressed::Pictures | Pressed::Handout | Pressed::Film => {}
        Pressed::WayOut => match &presentation.mode {
            Mode::Lesson(_) => next.set(Screen::Learn),
            Mode::Replay(replay) if replay.way_out == Screen::Lab => next.set(Screen::Lab),
            _ => {
                battle.stop_watching();
                screen.switch(presentation, Mode::Play);
            }
        },
    }
    Ok(())
}
