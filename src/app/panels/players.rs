//! Who plays each seat, and which squadrons are left to the computer.

use bevy_egui::egui::{Context, Sides, Ui};

use crate::{
    app::{
        battle::Battle,
        tabletop::Tabletop,
        theme,
        widgets::{self, Scrolling, muted},
    },
    game::Controller,
};

pub const COMPUTERS: [Controller; 4] =
    [Controller::Recruit, Controller::Cadet, Controller::Admiral, Controller::Random];
const DEPUTIES: [Controller; 3] = [Controller::Human, Controller::Cadet, Controller::Admiral];

/// Adds buttons to a row, and returns the one that was clicked.
pub fn choose(ui: &mut Ui, choices: &[Controller], held: Controller) -> Option<Controller> {
    let row = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 9.0;
        let mut all = Controller::ALL.to_vec();
        if ui.layout().prefer_right_to_left() {
            all.reverse();
        }
        let clicked = |&choice: &Controller| {
            let summary = match choice {
                Controller::Human => "Someone at this screen.",
                Controller::Recruit => "The computer, making a beginner's mistakes.",
                Controller::Careless => "The cadet, ignoring terrain and places to hold.",
                Controller::Cadet => "The computer, playing sensibly by rules of thumb.",
                Controller::Admiral => "The computer, looking ahead. It is much the stronger.",
                Controller::Random => "The computer, giving any legal order.",
            };
            // One that is not offered keeps its place, so that the rows line up.
            let button = widgets::choice(choice.title(), choice == held);
            ui.add_visible(choices.contains(&choice), button).on_hover_text(summary).clicked()
        };
        all.into_iter().filter(clicked).last()
    });
    row.inner.filter(|&choice| choice != held)
}

/// Returns whether it is finished with.
pub fn dialog<R: Tabletop>(ctx: &Context, battle: &mut Battle<R>) -> bool {
    let (lineup, squadrons) = (R::lineup(battle.view()).clone(), R::squadrons(battle.view()));
    let mut closed = false;
    let dismissed = widgets::dialog(ctx, "Players", 560.0, |ui| {
        let then = match battle.is_elsewhere() {
            true => {
                "An absent player’s seat is for the referee to give, unless the table allows stand-ins."
            }
            false => "The battle waits until you close this.",
        };
        ui.label(muted(format!(
            "Hand a whole seat to the computer, or only some of a person’s forces. {then}"
        )));
        let people: Vec<_> = battle.people().collect();
        widgets::dialog_body(ctx, 260.0).reaching(ui, |ui| {
            for seat in lineup.seats() {
                ui.separator();
                let (name, player) = (
                    widgets::of_side(lineup.side_of(seat), lineup.player(seat)),
                    battle.situation().terms.controllers[seat.index()],
                );
                let row = || Sides::new().height(28.0).shrink_left().truncate();
                let (_, chosen) =
                    row().show(ui, |ui| ui.label(name), |ui| choose(ui, &Controller::ALL, player));
                chosen.into_iter().for_each(|player| battle.set_player(seat, player));
                for (squadron, _, name) in
                    squadrons.iter().filter(|(_, of, _)| *of == seat && people.contains(&seat))
                {
                    let deputy = battle.situation().terms.deputies.get(squadron).copied();
                    let name = |ui: &mut Ui| {
                        ui.add_space(18.0);
                        ui.label(name)
                    };
                    let (_, chosen) = row().show(ui, name, |ui| {
                        choose(ui, &DEPUTIES, deputy.unwrap_or(Controller::Human))
                    });
                    chosen.into_iter().for_each(|deputy| battle.set_deputy(*squadron, deputy));
                }
            }
        });
        closed = widgets::wide(ui, |ui| ui.add(widgets::filled("Back to the battle", theme::BLUE)))
            .clicked();
    });
    closed || dismissed
}
