//! The Quick Battle System by itself, for its own armies and sailing ships.

mod land;
mod sea;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Button, Key, ScrollArea, Ui},
};

use crate::{
    app::{
        battle::Opening,
        diagram::chart::Grid,
        rulebook::RulesWindow,
        screen::{Screen, ScreenSystems},
        theme,
        widgets::{self, Scrolling, forms, muted},
    },
    campaign::StarCruiser,
    content::{self, Playable},
    game::{D10, RulesTable, TableCell},
    rules::quick_battle::Tables,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Screen::QuickBattle),
        prepare.run_if(not(resource_exists::<QuickBattle>)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(ScreenSystems).run_if(in_state(Screen::QuickBattle)),
    );
}

#[derive(Resource)]
struct QuickBattle {
    tables: Tables,
    rules: RulesWindow,
    at_sea: bool,
    land: land::Land,
    sea: sea::Sea,
}

fn prepare(mut commands: Commands) -> Result {
    let (tables, rules) = (
        content::quick_battle_tables()?,
        RulesWindow::of::<StarCruiser>(&StarCruiser::example()?)?,
    );
    commands.insert_resource(QuickBattle {
        tables,
        rules,
        at_sea: false,
        land: default(),
        sea: default(),
    });
    Ok(())
}

fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut battle: ResMut<QuickBattle>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (ctx, QuickBattle { tables, rules, at_sea, land, sea }) =
        (contexts.ctx_mut()?, &mut *battle);
    super::page(ctx, egui::vec2(1240.0, 820.0), |ui| {
        ui.heading("Quick Battle");
        forms::one_of(ui, at_sea, &[(false, "On land"), (true, "At sea")]);
        ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(ui.available_height() - 40.0)
            .reaching(ui, |ui| {
                widgets::halves(ui, |columns| match at_sea {
                    true => sea.show(columns, tables),
                    false => land.show(columns, tables, rules),
                });
            });
        ui.horizontal(|ui| {
            if widgets::action(ui, Button::new("Back"), Ok(()), Some(Key::Escape)) {
                screen.set(Screen::Menu);
            }
            rules.link(
                ui,
                if *at_sea { "Quick Battle between fleets" } else { "Quick Battle on land" },
            );
        });
    });
    if let Some(lesson) = rules.show(ctx) {
        commands.insert_resource(Opening::of_lesson(lesson)?);
    }
    Ok(())
}

fn chart(ui: &mut Ui, table: &RulesTable, lit: &[TableCell]) {
    let size = egui::vec2(ui.available_width(), 22.0 * (table.rows.len() + 2) as f32 + 2.0);
    ui.allocate_ui(size, |ui| Grid::new(table, lit).whole(ui));
}

/// A bar for each result's chance.
fn odds(ui: &mut Ui, chances: impl IntoIterator<Item = (String, f64)>) {
    for (result, chance) in chances {
        let label = widgets::row(
            ui,
            muted(result).color(theme::TEXT),
            widgets::strong(widgets::percent(chance)),
        );
        let right = ui.max_rect().right() - 48.0;
        let left = right - ui.max_rect().width() * 0.3;
        let track = egui::Rect::from_x_y_ranges(left..=right, label.rect.y_range().shrink(5.0));
        widgets::bar(ui.painter(), track, chance as f32, theme::BLUE);
    }
}

fn any_face() -> u8 {
    rand::random_range(1..=D10)
}

fn roll_button(ui: &mut Ui) -> bool {
    let row = ui.horizontal(|ui| {
        let rolled = widgets::action(
            ui,
            widgets::filled("Roll (Space)", theme::GOLD),
            Ok(()),
            Some(Key::Space),
        );
        ui.label(muted("Then change any die to what you threw."));
        rolled
    });
    row.inner
}
