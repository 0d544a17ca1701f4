//! Passing the screen between players who have secrets.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Button, Key, Painter, RichText, UiBuilder},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    app::{
        battle::{Battle, Request},
        panels::{pictures, save, top_bar},
        screen::Screen,
        shell::{notice::Notice, storage::Storage},
        tabletop::Tabletop,
        theme,
        widgets::{self, muted},
    },
    game::Side,
};

/// Hides everything. Its key gives no order, so that a second press of one cannot lift it.
pub fn cover<R: Tabletop>(
    mut contexts: EguiContexts,
    mut battle: ResMut<Battle<R>>,
    mut screen: ResMut<NextState<Screen>>,
    (storage, mut notice): (Res<Storage>, ResMut<Notice>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let ui = &mut widgets::screen(ctx);
    ui.painter().rect_filled(ctx.viewport_rect(), 0.0, theme::SPACE);
    let (lineup, seat) =
        (R::lineup(battle.view()).clone(), battle.awaited_person().unwrap_or(battle.viewer()));
    let (side, player) = (lineup.side_of(seat), lineup.player(seat));
    sky(ui.painter(), ctx.viewport_rect(), side);
    let middle =
        egui::Rect::from_center_size(ctx.viewport_rect().center(), egui::vec2(460.0, 300.0));
    ui.scope_builder(UiBuilder::new().max_rect(middle), |ui| {
        widgets::wide(ui, |ui| {
            ui.label(muted(format!(
                "STARBOARD · {}",
                top_bar::round_and_title::<R>(battle.view())
            )));
            ui.label(widgets::of_side(side, player).font(theme::bold(40.0)));
            // A file that has just been opened is for whoever opened it.
            let by_file = battle.situation().terms.by_file;
            let sending = by_file && battle.revision() > 0;
            let words = match (by_file, sending) {
                (false, _) => format!("{}, please look away.", lineup.team(side.enemy())),
                (true, false) => format!("It is {player}’s turn."),
                (true, true) => {
                    format!("Send the battle to {player}, who opens the file and plays on.")
                }
            };
            ui.label(RichText::new(words).size(16.0));
            ui.add_space(28.0);
            let button = |label: &str, first: bool| match first {
                true => widgets::filled(label, theme::side_colour(side)),
                false => Button::new(label.to_owned()),
            };
            if by_file
                && widgets::action(
                    ui,
                    button("Save the file to send (S)", sending),
                    Ok(()),
                    Some(Key::S),
                )
            {
                save::send(&mut battle, &storage, &mut notice);
            }
            let sit = button(&format!("I am {player}: show the table (I)"), !sending);
            if widgets::action(ui, sit, Ok(()), Some(Key::I)) {
                battle.request(Request::TakeSeat);
            }
            if by_file {
                ui.label(muted(save::ON_TRUST));
            }
            if ui.add(Button::new(muted("Leave for the main menu")).frame(false)).clicked() {
                screen.set(Screen::Menu);
            }
        });
    });
    Ok(())
}

/// Stars, lit by the side's colour. They show nothing of the battle.
fn sky(painter: &Painter, window: egui::Rect, side: Side) {
    let light = theme::side_colour(side).gamma_multiply(0.2);
    pictures::glow(painter, window.center(), 0.6 * window.width(), light);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    for _ in 0..300 {
        let (at, size) =
            (window.lerp_inside(egui::vec2(rng.random(), rng.random())), rng.random::<f32>());
        painter.circle_filled(at, 0.5 + size.powi(4), theme::TEXT.gamma_multiply(0.1 + 0.6 * size));
    }
}
