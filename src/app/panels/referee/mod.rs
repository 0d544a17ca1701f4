//! A referee's tools, and the dialog that leads to them.

pub mod calculators;
pub mod editor;
mod statistics;
mod surprises;
pub mod typed_dice;

use bevy_egui::egui::{Context, ScrollArea, Ui};

use crate::{
    Error,
    app::{
        battle::Battle,
        tabletop::Tabletop,
        widgets::{self, Scrolling, forms, muted},
    },
    game::{GameId, Input, Luck, Role},
};
use calculators::Calculators;

pub struct RefereeDialog {
    page: Page,
    luck: Option<(u64, Luck)>,
    calculators: Calculators,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Table,
    Dice,
    Calculators,
}

#[derive(Clone, Copy)]
pub enum Tool {
    Close,
    Edit,
    SeeEverything,
    Replay,
    ExportLog,
    Lab,
}

impl RefereeDialog {
    pub fn new() -> Result<Self, Error> {
        Ok(Self { page: Page::Table, luck: None, calculators: Calculators::new()? })
    }

    pub fn show<R: Tabletop>(&mut self, ctx: &Context, battle: &mut Battle<R>) -> Option<Tool> {
        let mut tool = None;
        let dismissed = widgets::dialog(ctx, "Referee", 860.0, |ui| {
            let pages = [
                (Page::Table, "This battle"),
                (Page::Dice, "Dice statistics"),
                (Page::Calculators, "Calculators"),
            ];
            forms::tabs(ui, &mut self.page, &pages);
            ui.vertical(|ui| {
                ui.set_height((ctx.viewport_rect().height() - 250.0).min(500.0));
                match self.page {
                    Page::Table => tool = this_battle(ui, battle),
                    Page::Dice => {
                        self.luck.take_if(|(revision, _)| *revision != battle.revision());
                        let (_, luck) = self.luck.get_or_insert_with(|| {
                            (battle.revision(), Luck::of(battle.connection().record()))
                        });
                        ScrollArea::vertical().auto_shrink(false).reaching(ui, |ui| {
                            statistics::show(ui, R::lineup(battle.view()), luck)
                        });
                    }
                    Page::Calculators => self.calculators.show(ui),
                }
            });
            if ui.button("Close").clicked() {
                tool = Some(Tool::Close);
            }
        });
        tool.or(dismissed.then_some(Tool::Close))
    }
}

fn this_battle<R: Tabletop>(ui: &mut Ui, battle: &mut Battle<R>) -> Option<Tool> {
    let over = R::standing(battle.view()).verdict.is_some();
    let elsewhere = battle.situation().elsewhere;
    let is_referee = elsewhere.is_none_or(|elsewhere| elsewhere.role == Role::Referee);
    let as_referee = widgets::unless(is_referee, "That takes the referee’s link.");
    let editable = (as_referee.clone())
        .and(widgets::unless(battle.turn().is_some(), "Edits wait for a person’s turn."));
    let edits = match R::GAME {
        GameId::StarCruiser => {
            "Move task forces, and change their ships, troops and supplies, and who holds each planet. It shows the whole map."
        }
        GameId::Tabletop(_) => {
            "Move a ship, set its damage, give it a named modifier, or bring ships in or take one away."
        }
    };
    let playable = widgets::unless(!over, "The battle is over.")
        .and(widgets::unless(
            R::GAME != GameId::StarCruiser && !battle.situation().in_campaign,
            "A campaign goes into the lab from the main menu.",
        ))
        .and(widgets::unless(elsewhere.is_none(), "The server keeps this battle’s secrets."));
    let tools = [
        (
            Tool::SeeEverything,
            "Referee’s view",
            as_referee.and(widgets::unless(!over, "Everything is shown already.")),
            "See every secret, reveal hidden ships, call in reinforcements and tell the story. Ask the players to look away.",
        ),
        (Tool::Edit, "Edit the table", editable, edits),
        (
            Tool::Replay,
            "Watch the replay",
            Ok(()),
            "Scrub through the battle so far, and play on from any point as a new battle.",
        ),
        (
            Tool::ExportLog,
            "Export the log",
            Ok(()),
            "Write the log, as you may know it, to a text file.",
        ),
        (
            Tool::Lab,
            "Try this position in the battle lab",
            playable,
            "The computer plays on from here many times, with every secret in the open.",
        ),
    ];
    let mut chosen = None;
    widgets::halves(ui, |[left, right]| {
        for (tool, label, allowed, summary) in tools {
            if widgets::wide(left, |ui| {
                widgets::action(ui, widgets::choice(label, false), allowed, None)
            }) {
                chosen = Some(tool);
            }
            left.label(muted(summary));
            left.add_space(8.0);
        }
        widgets::caption(right, "Real dice");
        right.label(muted("The game names each roll that it needs from these players, and they type in what they threw."));
        let may_type = elsewhere.is_none_or(|elsewhere| elsewhere.allows_typed_dice);
        if !may_type {
            right.label("This table does not allow them.");
        }
        for seat in battle.people().filter(|_| !over && may_type).collect::<Vec<_>>() {
            let (lineup, mut real) =
                (R::lineup(battle.view()), battle.situation().real_dice[seat.index()]);
            if right
                .checkbox(&mut real, format!("{} throws real dice", lineup.player(seat)))
                .changed()
            {
                battle.give(seat, Input::RealDice(real));
            }
        }
    });
    chosen
}
