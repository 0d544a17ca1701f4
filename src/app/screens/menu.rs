//! The main menu.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Button, Key, Margin, Panel, RichText, Ui},
};

use super::{
    Navigation,
    set_up::List,
    skirmish::Skirmish,
    workshop::{Next, Workshop},
};
use crate::{
    app::{
        battle::Opening,
        panels::{help::Help, referee::calculators::Calculators},
        screen::{Screen, ScreenSystems},
        shell::{
            browser::{self, Browser},
            storage::{SaveFile, Storage},
        },
        theme, widgets,
    },
    content::{Kind, lesson::LessonFile},
    game::GameId,
};

pub const WIDTH: f32 = 460.0;
const HEIGHT: f32 = 520.0;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), find_last_battle);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(ScreenSystems).run_if(in_state(Screen::Menu)),
    );
}

/// The newest save, and a caption for it.
#[derive(Resource)]
struct LastBattle(Option<(SaveFile, String)>);

fn find_last_battle(mut commands: Commands, storage: Res<Storage>) {
    let captioned = |file: SaveFile| {
        let caption =
            Opening::copy_of(&file).map_or_else(|_| file.name.clone(), |opening| opening.caption);
        (file, caption)
    };
    commands.insert_resource(LastBattle(storage.list().into_iter().next().map(captioned)));
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Continue,
    FirstBattle,
    SetUp(List),
    Skirmish,
    Screen(Screen),
    Open,
    Library(Kind),
    Calculators,
    Settings,
    Keys,
    Quit,
}

const PLAY: [&[(&str, Choice)]; 3] = [
    &[("New battle", Choice::SetUp(List::Battles))],
    &[
        ("Skirmish", Choice::Skirmish),
        ("Campaign", Choice::SetUp(List::Campaigns)),
        ("Learn to play", Choice::Screen(Screen::Learn)),
    ],
    &[("Load a battle", Choice::Screen(Screen::Load)), ("Open a file…", Choice::Open)],
];
const BUILD: &[(&str, Choice)] = &[
    ("Shipyard", Choice::Library(Kind::Design)),
    ("Fleets", Choice::Library(Kind::Fleet)),
    ("Scenarios", Choice::Library(Kind::Scenario)),
];
const STUDY: &[(&str, Choice)] = &[
    ("Battle lab", Choice::Screen(Screen::Lab)),
    ("Quick Battle", Choice::Screen(Screen::QuickBattle)),
    ("Calculators", Choice::Calculators),
];
const REST: &[(&str, Choice)] =
    &[("Settings", Choice::Settings), ("Keys", Choice::Keys), ("Quit", Choice::Quit)];

fn show(
    mut contexts: EguiContexts,
    navigation: Navigation,
    last: Res<LastBattle>,
    mut workshop: ResMut<Workshop>,
    mut browser: ResMut<Browser>,
    mut skirmish: Local<Skirmish>,
    mut calculators: Local<Option<Calculators>>,
) -> Result {
    let (ctx, Navigation { mut commands, mut next, mut notice }) =
        (contexts.ctx_mut()?, navigation);
    let frame = theme::panel(Margin::symmetric(40, 0)).fill(theme::PANEL.gamma_multiply(0.9));
    let panel = Panel::left("menu").exact_size(WIDTH).resizable(false).frame(frame);
    let editing = workshop.editor.as_ref().map(|editor| editor.title());
    let choice =
        panel.show(&mut widgets::screen(ctx), |ui| buttons(ui, &last, editing.as_deref())).inner;
    let mut opening = skirmish.dialog(ctx);
    calculators.take_if(|calculators| calculators.dialog(ctx));
    match choice {
        Some(Choice::Continue) => {
            opening = last.0.as_ref().map(|(file, _)| Opening::continuing(file))
        }
        Some(Choice::FirstBattle) => {
            opening = Some(Opening::of_lesson(&LessonFile::find(crate::content::FIRST_BATTLE)?))
        }
        Some(Choice::SetUp(list)) => {
            commands.insert_resource(list);
            next.set(Screen::SetUp);
        }
        Some(Choice::Skirmish) => skirmish.open = true,
        Some(Choice::Screen(chosen)) => next.set(chosen),
        Some(Choice::Open) => browser.ask(browser::ANY),
        Some(Choice::Library(kind)) => workshop.next = Some(Next::Library(kind)),
        Some(Choice::Calculators) => *calculators = Some(Calculators::new()?),
        Some(Choice::Settings) => commands.insert_resource(Help::Settings),
        Some(Choice::Keys) => commands.insert_resource(Help::Keys(GameId::ALL[0])),
        Some(Choice::Quit) => workshop.next = Some(Next::Quit),
        None => {}
    }
    match opening {
        Some(Ok(opening)) => commands.insert_resource(opening),
        Some(Err(error)) => notice.warn(error),
        None => {}
    }
    Ok(())
}

/// `editing` is the title of the open work in the workshop.
fn buttons(ui: &mut Ui, last: &LastBattle, editing: Option<&str>) -> Option<Choice> {
    ui.add_space((ui.available_height() - HEIGHT).max(0.0) / 2.0);
    ui.label(RichText::new("STARBOARD").font(theme::bold(52.0)).extra_letter_spacing(5.0));
    ui.label(
        RichText::new("You give the orders. It does the sums.").size(16.0).color(theme::MUTED),
    );
    ui.add_space(20.0);
    let (label, first) = match &last.0 {
        Some((_, caption)) => (format!("Continue: {caption}"), Choice::Continue),
        None => ("Play your first battle".to_owned(), Choice::FirstBattle),
    };
    let pressed = widgets::wide(ui, |ui| {
        ui.spacing_mut().button_padding.y = 14.0;
        widgets::action(
            ui,
            widgets::filled(&label, theme::BLUE).truncate(),
            Ok(()),
            Some(Key::Enter),
        )
    });
    let mut choice = pressed.then_some(first);
    ui.spacing_mut().button_padding.y = 9.0;
    let mut row = |ui: &mut Ui, buttons: &[(&str, Choice)]| {
        widgets::cells(ui, buttons, |ui, &(label, meaning)| {
            if ui.add(Button::new(label).truncate()).clicked() {
                choice = Some(meaning);
            }
        });
    };
    PLAY.iter().for_each(|buttons| row(ui, buttons));
    widgets::caption(ui, "Build");
    row(ui, BUILD);
    if let Some(title) = editing {
        row(ui, &[(&format!("Go on editing {title}"), Choice::Screen(Screen::Workshop))]);
    }
    widgets::caption(ui, "Study");
    row(ui, STUDY);
    ui.add_space(18.0);
    row(ui, REST);
    choice
}
