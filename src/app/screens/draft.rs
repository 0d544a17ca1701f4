//! A scenario as the players have adjusted it, before it starts.

use bevy_egui::egui::{Align2, Sense, TextEdit, Ui, vec2};

use crate::{
    Error,
    app::{
        Opening,
        table::camera::Framing,
        tabletop::Tabletop,
        theme,
        widgets::{self, muted},
    },
    content::Document,
    game::{Controller, History, Seat, Side, Terms, counted},
};

const LONGEST_NAME: usize = 24;

/// A draft of whatever rule system.
pub trait AnyDraft: Send + Sync {
    fn preview(&self, ui: &mut Ui);
    fn players(&mut self, ui: &mut Ui);
    fn options(&mut self, ui: &mut Ui);
    fn start(&mut self, seed: u64, friendly: bool) -> Result<Opening, Error>;
}

pub struct Draft<R: Tabletop> {
    setup: R::Setup,
    /// As the scenario has it.
    opening: R::State,
    /// For each of the set-up's commands.
    controllers: Vec<Controller>,
}

impl<R: Tabletop> Draft<R> {
    pub fn of(scenario: &Document) -> Result<Self, Error> {
        let mut setup = R::read_setup(scenario)?;
        let opening = R::start(&setup).map_err(|cause| scenario.error(cause))?;
        let controllers = vec![Controller::Human; R::commands(&mut setup).len()];
        Ok(Self { setup, opening, controllers })
    }

    /// The seat of each command, as the names now stand.
    fn seats(&mut self) -> Vec<Seat> {
        let mut lineup = R::lineup(&self.opening).unseated();
        R::commands(&mut self.setup)
            .iter()
            .map(|command| lineup.seat_for(command.player, command.side))
            .collect()
    }
}

impl<R: Tabletop> AnyDraft for Draft<R> {
    fn preview(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 210.0), Sense::hover());
        let (board, painter) = (R::board(&self.opening), ui.painter());
        let framing = Framing::fitting(board.bounds, rect.shrink(10.0));
        painter.rect_filled(rect, 8.0, theme::SPACE);
        for &hex in &board.hexes {
            painter.circle_filled(framing.to_screen(hex), 1.0, theme::LINE);
        }
        let mut fleets = [0, 0];
        for (ship, _) in R::forces(&self.opening).iter().flat_map(|force| &force.ships) {
            let (side, at) = (ship.allegiance.0, framing.to_screen(ship.position.at));
            painter.text(
                at,
                Align2::CENTER_CENTER,
                theme::side_mark(side),
                theme::regular(12.0),
                theme::side_colour(side),
            );
            fleets[side.index()] += 1;
        }
        let rounds = counted(R::lineup(&self.opening).round_limit, "round", "rounds");
        ui.label(muted(format!(
            "{} against {} · at most {rounds}",
            counted(fleets[0], "ship", "ships"),
            fleets[1]
        )));
    }

    fn players(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "Players");
        let (seats, lineup) = (self.seats(), R::lineup(&self.opening));
        for (index, command) in R::commands(&mut self.setup).into_iter().enumerate() {
            let first_of_seat =
                seats.iter().position(|&seat| seat == seats[index]).unwrap_or(index);
            self.controllers[index] = self.controllers[first_of_seat];
            ui.label(widgets::of_side(command.side, &command.label));
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let name =
                    TextEdit::singleline(command.player).hint_text(lineup.side_name(command.side));
                ui.add(name.char_limit(LONGEST_NAME).desired_width(150.0).margin(6));
                for (controller, label) in
                    [(Controller::Human, "Person"), (Controller::Random, "Random orders")]
                {
                    if ui
                        .add(widgets::choice(label, self.controllers[index] == controller))
                        .clicked()
                    {
                        self.controllers[first_of_seat] = controller;
                    }
                }
            });
        }
        if seats.len() > Side::BOTH.len() {
            ui.label(muted("Type different names to share a side between players."));
        }
    }

    fn options(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "Options");
        for option in R::options(&mut self.setup) {
            ui.checkbox(option.on, option.title);
            ui.label(muted(option.summary));
        }
    }

    fn start(&mut self, seed: u64, friendly: bool) -> Result<Opening, Error> {
        let mut controllers = Vec::new();
        for (seat, &controller) in self.seats().into_iter().zip(&self.controllers) {
            controllers.extend((seat.index() == controllers.len()).then_some(controller));
        }
        let history = History::<R>::new(self.setup.clone(), Terms { seed, friendly, controllers });
        history.map(Opening::new).map_err(|cause| Error::new("The battle cannot start", cause))
    }
}
