//! The workshop's screen: the player's files, and an editor for each kind.

mod brush;
mod campaign;
mod cards;
mod commander;
mod entrances;
mod fleet;
mod grid;
mod house_rules;
mod inspector;
mod library;
pub mod open_editor;
mod origin;
mod palette;
mod plot;
pub mod recovery;
mod rescue;
mod save_as;
mod scenario;
mod settings;
mod shipyard;

use std::path::Path;

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

pub use campaign::on as campaign_editor;
pub use house_rules::HouseRulesChoice;
pub use inspector::{choose_fleet, own_fleets};
pub use scenario::on as scenario_editor;

use super::lab::Position;
use crate::{
    Error,
    app::{
        panels::pictures,
        screen::{Screen, ScreenSystems},
        shell::{file_picker::FilePicker, idle::Redraw, notice::Notice, storage::Storage},
        theme, widgets,
    },
    content::{Document, Kind},
    game::GameId,
    rules::with_ruleset,
    workshop::{files::Fleet, user_files::UserFiles},
};
use library::Library;
use open_editor::{AnyEditor, Request, Tools};

pub fn plugin(app: &mut App) {
    app.init_resource::<Workshop>().add_plugins(rescue::plugin);
    app.add_systems(EguiPrimaryContextPass, ask_before_quitting.before(ScreenSystems));
    app.add_systems(
        EguiPrimaryContextPass,
        (show.run_if(in_state(Screen::Workshop)), move_on.run_if(not(in_state(Screen::Loading))))
            .chain()
            .in_set(ScreenSystems),
    );
}

/// The open editor stays here while its file is played or tested.
#[derive(Resource, Default)]
pub struct Workshop {
    pub editor: Option<Box<dyn AnyEditor>>,
    library: Option<Library>,
    /// It waits for an answer if the open work is unsaved.
    pub next: Option<Next>,
}

/// What replaces the open editor.
pub enum Next {
    Library(Kind),
    Editor(Box<dyn AnyEditor>),
    Quit,
}

/// The editor for a file, or for a new one.
pub fn editor_for(
    kind: (Kind, GameId),
    file: Option<&Document>,
    user_files: &UserFiles,
) -> Result<Box<dyn AnyEditor>, Error> {
    Ok(editor_with_notice(kind, file, user_files)?.0)
}

/// Also gives any notice about the file, for a caller that has not shown it already.
pub fn editor_with_notice(
    (kind, game): (Kind, GameId),
    file: Option<&Document>,
    user_files: &UserFiles,
) -> Result<(Box<dyn AnyEditor>, Option<String>), Error> {
    let mut notice = None;
    let mut editor = match game {
        GameId::StarCruiser => campaign::open(file)?,
        GameId::Tabletop(ruleset) => with_ruleset!(ruleset, R => match kind {
            Kind::Design => shipyard::open::<R>(file)?,
            Kind::Fleet => {
                let read = file.map(|file| Fleet::<R>::read(file, user_files)).transpose()?;
                let (fleet, about_it) = read.unzip();
                notice = about_it.flatten();
                fleet::open(fleet, user_files)?
            }
            Kind::Commander => commander::open::<R>(file)?,
            Kind::HouseRules => house_rules::open::<R>(file)?,
            Kind::Scenario => scenario::open::<R>(file, user_files)?,
            Kind::Lesson | Kind::Save | Kind::Campaign => {
                return Err(Error::new("there is no editor for it", format!("it is a {}", kind.noun())));
            }
        }),
    };
    if let Some(file) = file.filter(|file| user_files.holds(kind, Path::new(&file.name))) {
        editor.set_origin(file);
    }
    Ok((editor, notice))
}

fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    (mut workshop, mut picker): (ResMut<Workshop>, ResMut<FilePicker>),
    (storage, mut notice): (Res<Storage>, ResMut<Notice>),
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (ctx, workshop) = (contexts.ctx_mut()?, &mut *workshop);
    let mut tools = Tools { storage: &storage, notice: &mut notice, request: None };
    match (&mut workshop.editor, &mut workshop.library) {
        (Some(editor), _) => editor.show(&mut widgets::screen(ctx), &mut tools),
        (None, Some(library)) => library.show(ctx, &mut tools),
        (None, None) => workshop.next = Some(Next::Library(Kind::Design)),
    }
    match tools.request {
        Some(Request::Next(next)) => workshop.next = Some(next),
        Some(Request::Menu) => screen.set(Screen::Menu),
        Some(Request::Browse(endings)) => picker.ask(endings),
        Some(Request::Play(opening)) => commands.insert_resource(opening),
        Some(Request::Test(experiment)) => {
            commands.insert_resource(Position(Some(experiment)));
            screen.set(Screen::Lab);
        }
        None => {}
    }
    Ok(())
}

/// Closing the window, or Ctrl+Q, ends the game after asking about any unsaved work.
fn ask_before_quitting(
    mut contexts: EguiContexts,
    mut requests: MessageReader<WindowCloseRequested>,
    (mut workshop, mut redraw): (ResMut<Workshop>, ResMut<Redraw>),
) -> Result {
    let by_key = contexts
        .ctx_mut()?
        .input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Q));
    if requests.read().count() > 0 || by_key {
        workshop.next = Some(Next::Quit);
        redraw.request();
    }
    Ok(())
}

/// On any screen, since the window can be closed or a file dropped on any.
fn move_on(
    mut contexts: EguiContexts,
    mut workshop: ResMut<Workshop>,
    (storage, mut notice, mut redraw): (Res<Storage>, ResMut<Notice>, ResMut<Redraw>),
    mut screen: ResMut<NextState<Screen>>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let Workshop { editor, library, next: next @ Some(_) } = &mut *workshop else { return Ok(()) };
    if let Some(unsaved) = editor.as_mut().filter(|editor| editor.is_unsaved()) {
        let (mut settled, mut staying) = (false, false);
        let dismissed = widgets::dialog(contexts.ctx_mut()?, "Unsaved changes", 440.0, |ui| {
            ui.label(format!("“{}” has changes that are not saved.", unsaved.title()));
            ui.horizontal(|ui| {
                if ui.add(widgets::filled("Save them", theme::BLUE)).clicked() {
                    settled = unsaved.save(&storage.user_files, &mut notice);
                }
                settled |= ui.add(egui::Button::new("Discard them")).clicked();
                staying = ui.button("Cancel").clicked();
            });
        });
        next.take_if(|_| dismissed || staying);
        if !settled {
            return Ok(());
        }
    }
    redraw.request();
    editor.take().map_or(Ok(()), AnyEditor::close).unwrap_or_else(|error| notice.warn(error));
    match next.take() {
        Some(Next::Library(kind)) => *library = Some(Library::of(&storage.user_files, kind)),
        Some(Next::Editor(opened)) => *editor = Some(opened),
        Some(Next::Quit) | None => {
            exit.write(AppExit::Success);
            return Ok(());
        }
    }
    screen.set(Screen::Workshop);
    Ok(())
}
