//! The menu over a battle: ending it by talk, or leaving it.

use bevy_egui::egui::{Button, Context, Grid, RichText};

use crate::{
    app::{
        battle::{Battle, Request},
        tabletop::Tabletop,
        theme,
        widgets::{self, muted},
    },
    game::{Input, Parley, Seat, Side},
};

const KEYS: [(&str, &str); 8] = [
    ("1 to 8, 0", "Choose weapons, or all"),
    ("Drag, or arrow keys", "Pan"),
    ("Wheel, or pinch", "Zoom"),
    ("F", "Fit the table"),
    ("R", "Ruler"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("F3, F4", "Hint, players"),
    ("Ctrl+S, F1, F2, F10", "Save, rules, referee, this menu"),
];

#[derive(Default)]
pub struct GameMenu {
    conceding: Option<Seat>,
}

pub enum Choice {
    Resume,
    Lab,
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
            let terms = battle.history().terms();
            ui.label(muted(format!(
                "Seed {}{}",
                terms.seed,
                if terms.friendly { " · friendly game" } else { "" }
            )));
            if widgets::wide(ui, |ui| ui.add(widgets::filled("Back to the battle", theme::BLUE)))
                .clicked()
            {
                choice = Some(Choice::Resume);
            }
            let playable = widgets::unless(
                R::standing(battle.view()).verdict.is_none(),
                "The battle is over.",
            )
            .and(widgets::unless(
                R::TOOLS.is_some() && battle.campaign.is_none(),
                "A campaign is simulated from the command line, by starboard sim.",
            ))
            .and(widgets::unless(
                !R::has_secrets(battle.history().state()),
                "The lab would give away what is secret now.",
            ));
            if widgets::wide(ui, |ui| {
                widgets::action(
                    ui,
                    Button::new("Try this position in the battle lab"),
                    playable,
                    None,
                )
            }) {
                choice = Some(Choice::Lab);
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
            widgets::caption(ui, "Keys");
            Grid::new("keys").spacing([24.0, 2.0]).show(ui, |ui| {
                for (keys, use_) in KEYS {
                    ui.label(RichText::new(keys).size(13.0));
                    ui.label(muted(use_));
                    ui.end_row();
                }
            });
            ui.label(match &battle.autosave_failure {
                None => muted("The battle is saved after every order."),
                Some(failure) => muted(format!("{failure} If you leave, unsaved orders are lost."))
                    .color(theme::GOLD),
            });
            if widgets::wide(ui, |ui| ui.button("Leave for the main menu")).clicked() {
                choice = Some(Choice::Leave);
            }
        });
        if let Some((seat, parley)) = parley {
            battle.request(Request::Give(seat, Input::Order(parley.into())));
        }
        choice.or((dismissed || parley.is_some()).then_some(Choice::Resume))
    }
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
                    battle.request(Request::Give(seat, Input::Order(answer.into())));
                }
            },
        );
    });
}
