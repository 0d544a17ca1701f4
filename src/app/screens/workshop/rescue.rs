//! Keeping the recovery copy up to date, and offering those that earlier games left.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Key};

use super::{
    Next, Workshop, editor_for,
    recovery::{Slot, Unsaved},
};
use crate::{
    Error,
    app::{
        screen::{Screen, ScreenSystems},
        shell::{idle::Redraw, notice::Notice, storage::Storage},
        theme, widgets,
    },
    content::Document,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, find_copies).add_systems(Last, keep_copy);
    let between_tasks = in_state(Screen::Menu).or_else(in_state(Screen::Workshop));
    app.add_systems(EguiPrimaryContextPass, offer.in_set(ScreenSystems).run_if(between_tasks));
}

/// They are offered one at a time from the last, whenever no editor is open.
#[derive(Resource)]
struct LeftBehind(Vec<(Slot, Result<Unsaved, Error>)>);

enum Answer {
    Edit,
    Discard,
    Later,
}

fn find_copies(mut commands: Commands, storage: Res<Storage>) {
    let read = |slot: Slot| {
        let work = slot.read();
        (slot, work)
    };
    commands.insert_resource(LeftBehind(
        Slot::left_behind(&storage.user_files).into_iter().map(read).collect(),
    ));
}

fn keep_copy(
    mut workshop: ResMut<Workshop>,
    (storage, mouse): (Res<Storage>, Res<ButtonInput<MouseButton>>),
    (mut notice, mut redraw): (ResMut<Notice>, ResMut<Redraw>),
    mut told: Local<bool>,
) {
    // A drag is copied when it is let go.
    let Some(editor) = workshop.editor.as_mut().filter(|_| !mouse.pressed(MouseButton::Left))
    else {
        return;
    };
    // Warn only once, though each further change tries again.
    if let Err(error) = editor.keep_copy(&storage.user_files)
        && !std::mem::replace(&mut *told, true)
    {
        notice.warn(format!("The recovery copy is not up to date, so save often.\n{error}"));
        redraw.request();
    }
}

fn offer(
    mut contexts: EguiContexts,
    (mut left, mut workshop): (ResMut<LeftBehind>, ResMut<Workshop>),
    (storage, mut notice): (Res<Storage>, ResMut<Notice>),
) -> Result {
    let is_free = workshop.editor.is_none() && workshop.next.is_none();
    let Some((slot, work)) = left.0.pop_if(|_| is_free) else { return Ok(()) };
    let mut answer = None;
    let dismissed = widgets::dialog(contexts.ctx_mut()?, "Unsaved work", 460.0, |ui| {
        ui.label(match &work {
            Ok(Unsaved { title, kind, ruleset, .. }) => format!(
                "The game closed before “{title}” was saved. It is a {} for {}.",
                kind.noun(),
                ruleset.title()
            ),
            Err(error) => format!("A recovery copy cannot be opened. {error}"),
        });
        ui.horizontal(|ui| {
            let button = widgets::filled("Recover it", theme::BLUE);
            if work.is_ok() && widgets::action(ui, button, Ok(()), Some(Key::Enter)) {
                answer = Some(Answer::Edit);
            }
            for (label, meaning) in
                [("Discard it", Answer::Discard), ("Ask me next time", Answer::Later)]
            {
                if ui.button(label).clicked() {
                    answer = Some(meaning);
                }
            }
        });
    });
    match (answer.or(dismissed.then_some(Answer::Later)), work) {
        (Some(Answer::Edit), Ok(work)) => {
            let file = Document::new(&slot.path().display().to_string(), &work.text);
            match editor_for((work.kind, work.ruleset), Some(&file), &storage.user_files) {
                Ok(mut editor) => {
                    editor.resume(work.origin, slot);
                    workshop.next = Some(Next::Editor(editor));
                }
                Err(error) => left.0.push((slot, Err(error))),
            }
        }
        (Some(Answer::Discard), _) => slot.discard().unwrap_or_else(|error| notice.warn(error)),
        (Some(_), _) => {}
        (None, work) => left.0.push((slot, work)),
    }
    Ok(())
}
