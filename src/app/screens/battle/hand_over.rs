//! Passing the screen between players who have secrets.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Area, Button, Context, Id, RichText, ScrollArea, UiBuilder},
};

use crate::app::Screen;
use crate::{
    app::{
        battle::{Battle, Request},
        panels::{log, rules::RulesWindow},
        tabletop::Tabletop,
        theme,
        widgets::{self, muted},
    },
    game::{Report, Seat},
};

/// Hides everything. It has no key, so that a second press of Space cannot lift it.
pub fn cover<R: Tabletop>(
    mut contexts: EguiContexts,
    mut battle: ResMut<Battle<R>>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let ui = &mut widgets::screen(ctx);
    ui.painter().rect_filled(ctx.viewport_rect(), 0.0, theme::PANEL);
    let (lineup, seat) =
        (R::lineup(battle.view()).clone(), battle.awaited_person().unwrap_or(battle.viewer()));
    let (side, player) = (lineup.side_of(seat), lineup.player(seat));
    let middle =
        egui::Rect::from_center_size(ctx.viewport_rect().center(), egui::vec2(460.0, 300.0));
    ui.scope_builder(UiBuilder::new().max_rect(middle), |ui| {
        widgets::wide(ui, |ui| {
            ui.label(muted(format!(
                "STARBOARD · {} · {} {}",
                lineup.title,
                crate::game::capitalised(R::ROUND),
                R::round(battle.view())
            )));
            ui.label(widgets::of_side(side, player).font(theme::bold(40.0)));
            ui.label(
                RichText::new(format!("{}, please look away.", lineup.team(side.enemy())))
                    .size(16.0),
            );
            ui.add_space(28.0);
            if ui
                .add(widgets::filled(
                    &format!("I am {player}: show the table"),
                    theme::side_colour(side),
                ))
                .clicked()
            {
                battle.request(Request::TakeSeat);
            }
            if ui.add(Button::new(muted("Leave for the main menu")).frame(false)).clicked() {
                screen.set(Screen::Menu);
            }
        });
    });
    Ok(())
}

/// What a player missed while they were looking away.
#[derive(Default)]
pub struct Recap {
    viewer: Option<Seat>,
    /// It is shown until the next order.
    orders: usize,
    lines: Vec<Report>,
}

impl Recap {
    /// Returns whether the screen has changed hands.
    pub fn follow<R: Tabletop>(&mut self, battle: &Battle<R>) -> bool {
        let (viewer, orders) = (Some(battle.viewer()), battle.history().entries().len());
        let changed_hands = self.viewer != viewer;
        if changed_hands || self.orders != orders {
            let wanted = changed_hands && R::has_secrets(battle.view());
            *self =
                Self { viewer, orders, lines: if wanted { battle.recap() } else { Vec::new() } };
        }
        changed_hands
    }

    pub fn show(&mut self, ctx: &Context, table: egui::Rect, rules: &mut RulesWindow) {
        if self.lines.is_empty() {
            return;
        }
        Area::new(Id::new(("recap", self.orders)))
            .fixed_pos(table.min + egui::vec2(10.0, 10.0))
            .show(ctx, |ui| {
                theme::card().inner_margin(12).show(ui, |ui| {
                    ui.set_width(400.0);
                    ui.label(widgets::strong("While you were away"));
                    ScrollArea::vertical().max_height(table.height() * 0.4).show(ui, |ui| {
                        self.lines
                            .iter()
                            .for_each(|line| drop(log::sentence(ui, line, theme::TEXT, rules)));
                    });
                    if ui.button("Got it").clicked() {
                        self.lines.clear();
                    }
                });
            });
    }
}
