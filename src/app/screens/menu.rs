//! The main menu.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Button, RichText, UiBuilder},
};

use super::{Screen, ScreenSystems, set_up::List, skirmish::Skirmish};
use crate::app::{
    browser::{self, Browser},
    panels::notice::Notice,
    referee::calculators::Calculators,
    shell::storage::{SaveFile, Storage},
    theme, widgets,
    workshop::{Next, Workshop},
};
use crate::content::Kind;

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
        let caption = file.open().map_or_else(|_| file.name.clone(), |opening| opening.caption);
        (file, caption)
    };
    commands.insert_resource(LastBattle(storage.list().into_iter().next().map(captioned)));
}

fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    last: Res<LastBattle>,
    mut notice: ResMut<Notice>,
    mut screen: ResMut<NextState<Screen>>,
    (mut workshop, mut browser): (ResMut<Workshop>, ResMut<Browser>),
    mut skirmish: Local<Skirmish>,
    mut calculators: Local<Option<Calculators>>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let mut calculate = false;
    let rect = egui::Rect::from_center_size(ctx.viewport_rect().center(), egui::vec2(460.0, 600.0));
    widgets::screen(ctx).scope_builder(UiBuilder::new().max_rect(rect), |ui| {
        widgets::wide(ui, |ui| {
            ui.label(RichText::new("STARBOARD").font(theme::bold(54.0)).extra_letter_spacing(5.0));
            ui.label(
                RichText::new("You give the orders. It does the sums.")
                    .size(16.0)
                    .color(theme::MUTED),
            );
            ui.add_space(22.0);
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.spacing_mut().button_padding.y = 11.0;
            if let Some((file, caption)) = &last.0
                && ui
                    .add(widgets::filled(&format!("Continue: {caption}"), theme::BLUE).truncate())
                    .clicked()
            {
                match file.open() {
                    Ok(opening) => commands.insert_resource(opening),
                    Err(error) => notice.warn(error),
                }
            }
            let new = if last.0.is_some() {
                Button::new("New battle")
            } else {
                widgets::filled("New battle", theme::BLUE)
            };
            if ui.add(new).clicked() {
                commands.insert_resource(List::Battles);
                screen.set(Screen::SetUp);
            }
            widgets::cells(ui, &[true, false], |ui, &campaign| {
                if campaign && ui.button("Campaign").clicked() {
                    commands.insert_resource(List::Campaigns);
                    screen.set(Screen::SetUp);
                }
                skirmish.open |= !campaign && ui.button("Skirmish").clicked();
            });
            if ui.button("Learn to play").clicked() {
                screen.set(Screen::Learn);
            }
            widgets::cells(ui, &[true, false], |ui, &saved| {
                if saved && ui.button("Load a battle").clicked() {
                    screen.set(Screen::Load);
                } else if !saved && ui.button("Open a file…").clicked() {
                    browser.ask(browser::ANY);
                }
            });
            let editors = [
                (Kind::Design, "Shipyard"),
                (Kind::Fleet, "Fleets"),
                (Kind::Scenario, "Scenarios"),
            ];
            widgets::cells(ui, &editors, |ui, &(kind, label)| {
                if ui.button(label).clicked() {
                    workshop.next = Some(Next::Library(kind));
                }
            });
            if let Some(bench) = &workshop.bench
                && ui
                    .add(Button::new(format!("Go on editing {}", bench.title())).truncate())
                    .clicked()
            {
                screen.set(Screen::Workshop);
            }
            let tools = [
                ("Battle lab", Some(Screen::Lab)),
                ("Quick Battle", Some(Screen::QuickBattle)),
                ("Calculators", None),
            ];
            widgets::cells(ui, &tools, |ui, &(label, tool)| {
                match (ui.button(label).clicked(), tool) {
                    (true, Some(tool)) => screen.set(tool),
                    (clicked, _) => calculate |= clicked,
                }
            });
            if ui.button("Quit").clicked() {
                workshop.next = Some(Next::Quit);
            }
        });
    });
    match skirmish.dialog(ctx) {
        Some(Ok(opening)) => commands.insert_resource(opening),
        Some(Err(error)) => notice.warn(error),
        None => {}
    }
    if calculate {
        *calculators = Some(Calculators::new()?);
    }
    calculators.take_if(|calculators| calculators.dialog(ctx));
    Ok(())
}
