//! Who won and why, and what became of each ship.

use bevy_egui::egui::{Context, RichText, ScrollArea};

use crate::{
    app::{
        Screen,
        tabletop::{Ships, Tabletop},
        theme,
        widgets::{self, muted},
    },
    game::{Fate, Side, counted},
};

/// Returns the screen that the player chose, which is the battle's to look at the table.
pub fn show<R: Tabletop>(ctx: &Context, state: &R::State, ships: &Ships) -> Option<Screen> {
    let (outcome, lineup) = (R::outcome(state)?, R::lineup(state));
    let mut next = None;
    let dismissed = widgets::dialog(ctx, &outcome.verdict.headline(lineup), 820.0, |ui| {
        let length = counted(outcome.rounds, "round", "rounds");
        ui.label(format!("{} {}, {length}.", outcome.verdict.explanation(), lineup.title));
        ui.separator();
        ScrollArea::vertical().max_height(ctx.viewport_rect().height() - 300.0).show(ui, |ui| {
            widgets::halves(ui, |columns| {
                for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
                    ui.label(widgets::of_side(side, &lineup.team(side)).font(theme::bold(16.0)));
                    ui.label(muted(R::score(state, side)));
                    for ship in
                        outcome.ships.iter().filter(|ship| ships[&ship.ship].allegiance.0 == side)
                    {
                        let name = RichText::new(&ships[&ship.ship].ship.name);
                        match ship.fate {
                            Fate::InAction => widgets::row(ui, name, muted(ship.wear.to_string())),
                            Fate::Withdrawn => widgets::row(ui, name, muted("left the table")),
                            Fate::Disabled => {
                                widgets::row(ui, name.color(theme::MUTED), muted("disabled"))
                            }
                            Fate::Destroyed => widgets::row(
                                ui,
                                name.color(theme::MUTED).strikethrough(),
                                muted("destroyed"),
                            ),
                        };
                    }
                }
            });
        });
        ui.separator();
        ui.horizontal(|ui| {
            let buttons = [
                (widgets::filled("New battle", theme::BLUE), Screen::SetUp),
                (widgets::choice("Look at the table", false), Screen::Battle),
                (widgets::choice("Main menu", false), Screen::Menu),
            ];
            for (button, screen) in buttons {
                if ui.add(button).clicked() {
                    next = Some(screen);
                }
            }
        });
    });
    next.or(dismissed.then_some(Screen::Battle))
}
