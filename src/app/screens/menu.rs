//! The main menu.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        Button, Context, Frame, Key, Label, LayerId, Margin, Mesh, Panel, RichText, Ui, pos2, vec2,
    },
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
            file_picker::{self, FilePicker},
            storage::{SaveFile, Storage},
        },
        theme, widgets,
    },
    content::{Kind, lesson::LessonFile},
    game::GameId,
};

pub const WIDTH: f32 = 460.0;
const HEIGHT: f32 = 522.0;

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

/// Each with a line on what it is.
const PLAY: [(&str, &str, Choice); 5] = [
    ("New battle", "Choose a scenario, and who plays", Choice::SetUp(List::Battles)),
    ("Skirmish", "A new battle, made fair", Choice::Skirmish),
    ("Campaign", "A war among the near stars", Choice::SetUp(List::Campaigns)),
    ("Play online", "Join by a link, or go on", Choice::Screen(Screen::Online)),
    ("Learn to play", "Lessons and rulebooks", Choice::Screen(Screen::Learn)),
];
const MORE: [(&str, &[(&str, Choice)]); 4] = [
    ("Open", &[("Load a battle", Choice::Screen(Screen::Load)), ("Open a file…", Choice::Open)]),
    (
        "Build",
        &[
            ("Shipyard", Choice::Library(Kind::Design)),
            ("Fleets", Choice::Library(Kind::Fleet)),
            ("Scenarios", Choice::Library(Kind::Scenario)),
        ],
    ),
    (
        "Study",
        &[
            ("Battle lab", Choice::Screen(Screen::Lab)),
            ("Quick Battle", Choice::Screen(Screen::QuickBattle)),
            ("Calculators", Choice::Calculators),
        ],
    ),
    ("", &[("Settings", Choice::Settings), ("Keys", Choice::Keys), ("Quit", Choice::Quit)]),
];

fn show(
    mut contexts: EguiContexts,
    navigation: Navigation,
    last: Res<LastBattle>,
    mut workshop: ResMut<Workshop>,
    mut picker: ResMut<FilePicker>,
    mut skirmish: Local<Skirmish>,
    mut calculators: Local<Option<Calculators>>,
) -> Result {
    let (ctx, Navigation { mut commands, mut next, mut notice }) =
        (contexts.ctx_mut()?, navigation);
    let frame = Frame::new().inner_margin(Margin::symmetric(44, 0));
    let panel = Panel::left("menu")
        .exact_size(WIDTH)
        .resizable(false)
        .show_separator_line(false)
        .frame(frame);
    shade(ctx);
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
        Some(Choice::Open) => picker.ask(file_picker::ANY),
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
    ui.add_space(8.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut offer = |ui: &mut Ui, button: Button, meaning| {
        if ui.add(button.frame_when_inactive(false)).clicked() {
            choice = Some(meaning);
        }
    };
    for (label, about, meaning) in PLAY {
        let button = Button::new(RichText::new(label).font(theme::bold(19.0)))
            .right_text(widgets::muted(about).size(12.0));
        offer(ui, button.min_size(vec2(ui.available_width(), 40.0)), meaning);
    }
    if let Some(title) = editing {
        offer(
            ui,
            Button::new(format!("Go on editing {title}")).truncate(),
            Choice::Screen(Screen::Workshop),
        );
    }
    ui.add_space(18.0);
    ui.spacing_mut().button_padding = vec2(8.0, 4.0);
    for (heading, buttons) in MORE {
        ui.horizontal(|ui| {
            let heading =
                RichText::new(heading.to_uppercase()).font(theme::bold(10.0)).color(theme::MUTED);
            ui.add_sized([58.0, 24.0], Label::new(heading));
            buttons
                .iter()
                .filter(|button| cfg!(desktop) || button.1 != Choice::Quit)
                .for_each(|&(label, meaning)| offer(ui, widgets::choice(label, false), meaning));
        });
    }
    choice
}

/// Darkens the sky behind the menu, and fades out towards the battle.
fn shade(ctx: &Context) {
    let (window, mut mesh) = (ctx.viewport_rect(), Mesh::default());
    for (x, share) in [(0.0, 0.9), (0.75 * WIDTH, 0.75), (1.3 * WIDTH, 0.0)] {
        for y in [window.top(), window.bottom()] {
            mesh.colored_vertex(pos2(x, y), theme::SPACE.gamma_multiply(share));
        }
    }
    (2..6).for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
    ctx.layer_painter(LayerId::background()).add(mesh);
}
