//! The menu over a battle: ending it by talk, or leaving it.

use bevy_egui::egui::{Context, Ui};

use super::{help::Help, save::ON_TRUST};
use crate::{
    app::{
        battle::{Battle, Request},
        tabletop::Tabletop,
        theme,
        widgets::{self, muted},
    },
    game::{Input, Parley, Seat, Side},
};

#[derive(Default)]
pub struct GameMenu {
    conceding: Option<Seat>,
}

pub enum Choice {
    Resume,
    Help(Help),
    Send,
    Leave,
}

impl GameMenu {
    pub fn show<R: Tabletop>(&mut self, ctx: &Context, battle: &mut Battle<R>) -> Option<Choice> {
        let lineup = R::lineup(battle.view()).clone();
        let mut speakers: Vec<Seat> = battle.people().collect();
        speakers.dedup_by_key(|seat| lineup.side_of(*seat));
        speakers.retain(|_| R::standing(battle.view()).verdict.is_none());
        let (mut choice, mut parley) = (None, None);
        let dismissed = widgets::dialog(ctx, &lineup.title, 400.0, |ui| {
            let terms = &battle.situation().terms;
            if !battle.is_elsewhere() {
                let friendly = if terms.friendly { " · friendly game" } else { "" };
                ui.label(muted(format!("Seed {}{friendly}", terms.seed)));
            }
            if widgets::wide(ui, |ui| ui.add(widgets::filled("Back to the battle", theme::BLUE)))
                .clicked()
            {
                choice = Some(Choice::Resume);
            }
            let helps = [("Settings (F6)", Help::Settings), ("Keys (F5)", Help::Keys(R::GAME))];
            widgets::cells(ui, &helps, |ui, &(label, help)| {
                if ui.button(label).clicked() {
                    choice = Some(Choice::Help(help));
                }
            });
            if battle.may_go_private()
                && widgets::wide(ui, |ui| ui.button("Look in private (P)")).clicked()
            {
                battle.request(Request::Cover);
                choice = Some(Choice::Resume);
            }
            for &seat in &speakers {
                widgets::caption(ui, &lineup.team(lineup.side_of(seat)));
                widgets::cells(ui, &[Parley::OfferDraw, Parley::Concede], |ui, &said| {
                    let unsure = said == Parley::Concede && self.conceding != Some(seat);
                    let button = match said {
                        Parley::OfferDraw => widgets::choice("Offer a draw", false),
                        _ if unsure => widgets::choice("Concede", false),
                        _ => widgets::filled("Yes, concede", theme::GOLD),
                    };
                    if ui.add(button).clicked() {
                        self.conceding = unsure.then_some(seat);
                        parley = (!unsure).then_some((seat, said));
                    }
                });
            }
            if battle.is_hotseat() && by_file_choice(ui, battle) {
                choice = Some(Choice::Send);
            }
            ui.add_space(4.0);
            ui.label(match &battle.situation().autosave_failure {
                None if battle.is_elsewhere() => {
                    muted("The server saves every order. To come back, choose Play online.")
                }
                None => muted("The battle is saved after every order."),
                Some(failure) => muted(format!("{failure} If you leave, unsaved orders are lost."))
                    .color(theme::GOLD),
            });
            if widgets::wide(ui, |ui| ui.button("Leave for the main menu")).clicked() {
                choice = Some(Choice::Leave);
            }
        });
        if let Some((seat, parley)) = parley {
            battle.give(seat, Input::Order(parley.into()));
        }
        choice.or((dismissed || parley.is_some()).then_some(Choice::Resume))
    }
}

/// Returns whether the player wants the file now.
fn by_file_choice<R: Tabletop>(ui: &mut Ui, battle: &mut Battle<R>) -> bool {
    let mut by_file = battle.situation().terms.by_file;
    ui.add_space(4.0);
    let row = ui.horizontal(|ui| {
        if ui.checkbox(&mut by_file, "Play by file").changed() {
            battle.set_by_file(by_file);
        }
        by_file && ui.add(widgets::choice("Save the file to send", false)).clicked()
    });
    ui.label(muted(ON_TRUST));
    row.inner
}

pub fn answer_draw<R: Tabletop>(
    ctx: &Context,
    battle: &mut Battle<R>,
    seat: Seat,
    offered_by: Side,
) {
    let lineup = R::lineup(battle.view()).clone();
    widgets::dialog(ctx, "A draw is offered", 400.0, |ui| {
        ui.label(format!(
            "{}: will you agree a draw with {}?",
            lineup.player(seat),
            lineup.team(offered_by)
        ));
        widgets::cells(
            ui,
            &[("Agree", Parley::AcceptDraw), ("Fight on", Parley::DeclineDraw)],
            |ui, &(label, answer)| {
                if ui.button(label).clicked() {
                    battle.give(seat, Input::Order(answer.into()));
                }
            },
        );
    });
}
