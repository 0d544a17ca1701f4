//! The lessons and the rulebook of each rule system.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Button, Key, ScrollArea, Ui},
};

use crate::{
    app::{
        battle::Opening,
        rulebook::RulesWindow,
        screen::{Screen, ScreenSystems},
        theme,
        widgets::{self, Scrolling, muted},
    },
    campaign::with_game,
    content::{Playable, lesson::LessonFile},
    game::GameId,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Learn), prepare);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(ScreenSystems).run_if(in_state(Screen::Learn)),
    );
}

#[derive(Resource)]
struct Library {
    lessons: Vec<LessonFile>,
    rulebook: Option<RulesWindow>,
}

fn prepare(mut commands: Commands) -> Result {
    commands.insert_resource(Library { lessons: LessonFile::built_in()?, rulebook: None });
    Ok(())
}

fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut library: ResMut<Library>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (ctx, Library { lessons, rulebook }) = (contexts.ctx_mut()?, &mut *library);
    let (mut chosen, mut reading) = (None, None);
    super::page(ctx, egui::vec2(1440.0, 660.0), |ui| {
        ui.heading("Learn to play");
        ui.label(muted("Start with a first battle, in which you make the moves. The other lessons each show one rule at work."));
        ui.separator();
        ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(ui.available_height() - 40.0)
            .reaching(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 24.0;
                ui.columns(GameId::ALL.len(), |columns| {
                    for (ui, ruleset) in columns.iter_mut().zip(GameId::ALL) {
                        ui.label(widgets::strong(ruleset.title()).font(theme::bold(18.0)));
                        for lesson in lessons
                            .iter()
                            .filter(|lesson| lesson.synopsis.scenario.ruleset == ruleset)
                        {
                            if entry(ui, lesson) {
                                chosen = Some(lesson);
                            }
                        }
                        if ui.link(format!("The {} rulebook", ruleset.title())).clicked() {
                            reading = Some(ruleset);
                        }
                    }
                });
            });
        if widgets::action(ui, Button::new("Back"), Ok(()), Some(Key::Escape)) {
            screen.set(Screen::Menu);
        }
    });
    if let Some(ruleset) = reading {
        rulebook.insert(with_game!(ruleset, R => RulesWindow::of::<R>(&R::example()?))?).open();
    }
    if let Some(lesson) = chosen.or(rulebook.as_mut().and_then(|rulebook| rulebook.show(ctx))) {
        commands.insert_resource(Opening::of_lesson(lesson)?);
    }
    Ok(())
}

fn entry(ui: &mut Ui, LessonFile { synopsis, .. }: &LessonFile) -> bool {
    let title = &synopsis.scenario.title;
    let button = if synopsis.tips.is_empty() {
        Button::new(title).right_text(
            muted(if synopsis.printed && ui.available_width() > 290.0 {
                "printed example"
            } else {
                ""
            })
            .size(11.0),
        )
    } else {
        widgets::filled(title, theme::BLUE)
    };
    ui.add_sized([ui.available_width(), 33.0], button.truncate())
        .on_hover_text(&synopsis.scenario.summary)
        .clicked()
}
