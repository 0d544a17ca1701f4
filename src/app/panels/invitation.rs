//! The choices with which a battle is opened to others.

use std::num::NonZeroU32;

use bevy_egui::egui::{Context, Sides, TextEdit, Ui};

use crate::{
    app::{
        theme,
        widgets::{self, Scrolling, forms, muted},
    },
    game::{Controller, Lineup, Seat},
    online::{
        USUAL_PORT,
        protocol::{LONGEST_NAME, TableOptions},
    },
};

pub const ON_TRUST: &str = "Whoever runs the server can read the battle’s secrets and the dice to \
    come, and the referee’s link shows the secrets too. Every roll is checked at the end.";
const CLOCKS: [(u32, &str); 5] =
    [(0, "None"), (60, "1 minute"), (300, "5 minutes"), (3600, "1 hour"), (3 * 86_400, "3 days")];

#[derive(Clone, Copy, PartialEq)]
pub enum Sitter {
    Me,
    Friend,
    Computer(Controller),
}

/// A browser cannot be a server.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    #[cfg(desktop)]
    ThisMachine,
    #[cfg(desktop)]
    ThisNetwork,
    #[cfg(desktop)]
    Tunnel,
    Server,
}

const WAYS: &[(Way, &str)] = &[
    #[cfg(desktop)]
    (Way::ThisMachine, "This machine"),
    #[cfg(desktop)]
    (Way::ThisNetwork, "My network"),
    #[cfg(desktop)]
    (Way::Tunnel, "Through a tunnel"),
    (Way::Server, "On a server"),
];

pub struct Form {
    pub name: String,
    /// By seat.
    pub sitters: Vec<Sitter>,
    pub way: Way,
    /// The tunnel's address, or the server's link.
    pub address: String,
    pub options: TableOptions,
    pub failure: Option<String>,
}

pub enum Answer {
    Open,
    Cancel,
}

impl Form {
    pub fn new(name: String, players: &[Controller], own: Seat) -> Self {
        let has_others = players.iter().filter(|&&player| player == Controller::Human).count() > 1;
        let sitter = |(seat, &player): (usize, _)| match player {
            Controller::Human if seat == own.index() => Sitter::Me,
            computer if has_others && computer != Controller::Human => Sitter::Computer(computer),
            _ => Sitter::Friend,
        };
        Self {
            name,
            sitters: players.iter().enumerate().map(sitter).collect(),
            way: WAYS[0].0,
            address: String::new(),
            options: TableOptions::default(),
            failure: None,
        }
    }

    pub fn players(&self) -> Vec<Controller> {
        let player = |sitter: &Sitter| match *sitter {
            Sitter::Computer(player) => player,
            Sitter::Me | Sitter::Friend => Controller::Human,
        };
        self.sitters.iter().map(player).collect()
    }

    pub fn show(&mut self, ctx: &Context, lineup: &Lineup, is_opening: bool) -> Option<Answer> {
        let mut answer = None;
        let dismissed = widgets::dialog(ctx, "Invite others to this battle", 600.0, |ui| {
            widgets::dialog_body(ctx, 220.0).reaching(ui, |ui| {
                self.seats(ui, lineup);
                self.reach(ui);
                self.table_options(ui);
            });
            ui.label(match &self.failure {
                Some(failure) => muted(failure).color(theme::GOLD),
                None => muted(ON_TRUST),
            });
            ui.horizontal(|ui| {
                let allowed = widgets::unless(!is_opening, "The server has yet to answer.");
                if widgets::action(
                    ui,
                    widgets::filled("Open the table", theme::BLUE),
                    allowed,
                    None,
                ) {
                    answer = Some(Answer::Open);
                }
                if ui.button("Cancel").clicked() {
                    answer = Some(Answer::Cancel);
                }
            });
        });
        answer.or(dismissed.then_some(Answer::Cancel))
    }

    fn seats(&mut self, ui: &mut Ui, lineup: &Lineup) {
        name_field(ui, &mut self.name);
        for seat in lineup.seats() {
            let mut sitter = self.sitters[seat.index()];
            let computer =
                if let Sitter::Computer(player) = sitter { player } else { Controller::Cadet };
            let choices = [
                (Sitter::Computer(computer), computer.title()),
                (Sitter::Friend, "A friend"),
                (Sitter::Me, "Me"),
            ];
            let name = widgets::of_side(lineup.side_of(seat), lineup.player(seat));
            Sides::new().height(28.0).shrink_left().truncate().show(
                ui,
                |ui| ui.label(name),
                |ui| {
                    for (choice, label) in choices {
                        if ui.add(widgets::choice(label, choice == sitter)).clicked() {
                            sitter = choice;
                        }
                    }
                },
            );
            let is_taken = |other: &&mut Sitter| sitter == Sitter::Me && **other == Sitter::Me;
            self.sitters.iter_mut().filter(is_taken).for_each(|other| *other = Sitter::Friend);
            self.sitters[seat.index()] = sitter;
        }
        if !self.sitters.contains(&Sitter::Me) {
            ui.label(muted("With no seat of your own, you are the referee."));
        }
    }

    fn reach(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "Who can reach it");
        forms::one_of(ui, &mut self.way, WAYS);
        #[cfg(desktop)]
        let tunnel = format!(
            "Run a tunnel to port {USUAL_PORT} of this machine, and give its public address."
        );
        let (about, hint) = match self.way {
            #[cfg(desktop)]
            Way::ThisMachine => ("Only other windows on this machine can join.", None),
            #[cfg(desktop)]
            Way::ThisNetwork => ("The game listens for other machines, while it is open.", None),
            #[cfg(desktop)]
            Way::Tunnel => (&*tunnel, Some("https://…")),
            Way::Server => (
                "The table stays open without you. Give a referee’s link there, or the server’s own.",
                Some("https://…#…"),
            ),
        };
        ui.label(muted(about));
        if let Some(hint) = hint {
            let field = TextEdit::singleline(&mut self.address).hint_text(hint);
            ui.add(field.desired_width(f32::INFINITY).margin(6));
        }
    }

    fn table_options(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "Time for a turn, before the cadet finishes it");
        let mut seconds = self.options.clock.map_or(0, NonZeroU32::get);
        forms::one_of(ui, &mut seconds, &CLOCKS);
        self.options.clock = NonZeroU32::new(seconds);
        ui.checkbox(&mut self.options.stand_ins, "Let the computer stand in for an absent player");
        ui.checkbox(&mut self.options.typed_dice, "Allow real dice, typed in");
    }
}

pub fn name_field(ui: &mut Ui, name: &mut String) {
    let field = TextEdit::singleline(name).hint_text("Your name").char_limit(LONGEST_NAME);
    ui.add(field.desired_width(220.0).margin(6));
}
