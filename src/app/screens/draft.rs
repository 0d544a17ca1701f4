//! A scenario as the players have adjusted it, before it starts.

use std::{io, path::PathBuf};

use bevy_egui::egui::{TextEdit, Ui};

use super::printing::printed_hull;
use super::{
    preview,
    workshop::{self, HouseRulesChoice, open_editor::AnyEditor},
};
use crate::{
    Error,
    app::{
        battle::Opening,
        panels::{fairness::Fairness, players},
        shell::storage::Storage,
        table::scenery::Scenery,
        tabletop::{Buildable, Tabletop},
        widgets::{self, muted},
    },
    content::Document,
    game::{Controller, FleetParts, GroupParts, Named, Seat, SetupError, Side, Terms, View},
    host::Host,
    workshop::user_files::UserFiles,
};
use crate::{
    app::widgets::forms,
    workshop::{files::Fleet, fleets},
};

/// A draft of whatever rule system.
pub trait AnyDraft: Send + Sync {
    fn preview(&self, ui: &mut Ui);
    fn players(&mut self, ui: &mut Ui, user_files: &UserFiles) -> Result<(), Error>;
    /// How it tends to go.
    fn forecast(&mut self, ui: &mut Ui) -> Result<(), Error>;

    fn editor(&self, user_files: &UserFiles) -> Result<Box<dyn AnyEditor>, Error>;
    fn options(&mut self, ui: &mut Ui, user_files: &UserFiles) -> Result<(), Error>;
    /// Forgets what it has read from the player's folders, which may have changed.
    fn refresh(&mut self) {}
    /// A campaign has no record sheets.
    fn as_battle(&self) -> Option<&dyn BattleDraft>;
    /// `terms` has no players yet.
    fn start(&mut self, terms: Terms) -> Result<Opening, Error>;
}

pub trait BattleDraft {
    fn sheets(&self, storage: &Storage) -> io::Result<PathBuf>;
}

pub struct Draft<R: Buildable> {
    setup: R::Setup,
    /// As the scenario has it.
    opening: View<R>,
    scenery: Scenery,
    fairness: Fairness<R>,
    /// For each of the set-up's commands.
    controllers: Vec<Controller>,
    /// Each command has a player of its own to name, and not each side.
    sharing: bool,
    house_rules: Option<HouseRulesChoice<R>>,
    /// The player's own.
    fleets: Option<Vec<Fleet<R>>>,
}

/// A squadron or wing, which set-up hands to a player.
struct Command<'a> {
    side: Side,
    label: String,
    player: &'a mut String,
}

fn commands<R: Buildable>(setup: &mut R::Setup) -> Vec<Command<'_>> {
    let sides = R::scenario_mut(setup).sides.iter_mut().zip(Side::BOTH);
    let groups = sides
        .flat_map(|(fleet, side)| fleet.groups_mut().iter_mut().map(move |group| (side, group)));
    groups
        .map(|(side, group)| Command {
            side,
            // Set-up is seen by everyone.
            label: if group.entrance().hidden { "Other ships" } else { group.name() }.to_owned(),
            player: group.player_mut(),
        })
        .collect()
}

impl<R: Buildable> Draft<R> {
    pub fn of(scenario: &Document) -> Result<Self, Error> {
        Self::on(R::read_setup(scenario)?).map_err(|cause| scenario.error(cause))
    }

    fn on(mut setup: R::Setup) -> Result<Self, SetupError> {
        let opening = View::opening(&setup)?;
        let controllers = vec![Controller::Human; commands::<R>(&mut setup).len()];
        let (sharing, scenery) =
            (R::lineup(&opening).seats().len() > Side::BOTH.len(), R::scenery(&opening));
        Ok(Self {
            setup,
            opening,
            scenery,
            fairness: Fairness::default(),
            controllers,
            sharing,
            house_rules: None,
            fleets: None,
        })
    }

    /// Takes a set-up whose groups may have come or gone.
    fn adopt(&mut self, setup: R::Setup) -> Result<(), Error> {
        let mut changed =
            Self::on(setup).map_err(|cause| Error::new("The change cannot be made", cause))?;
        // Each group takes the controller that its player had.
        let before = commands::<R>(&mut self.setup);
        for (command, controller) in
            commands::<R>(&mut changed.setup).iter().zip(&mut changed.controllers)
        {
            let same = before
                .iter()
                .position(|old| (old.side, &old.player) == (command.side, &command.player));
            *controller = same.map_or(*controller, |place| self.controllers[place]);
        }
        *self = Self { sharing: self.sharing, ..changed };
        Ok(())
    }

    /// The seat of each command, as the names now stand.
    fn seats(&mut self) -> Vec<Seat> {
        let mut lineup = R::lineup(&self.opening).unseated();
        commands::<R>(&mut self.setup)
            .iter()
            .map(|command| lineup.seat_for(command.player, command.side))
            .collect()
    }
}

impl<R: Buildable> AnyDraft for Draft<R> {
    fn preview(&self, ui: &mut Ui) {
        preview::show::<R>(ui, &self.opening, &self.scenery);
    }

    fn forecast(&mut self, ui: &mut Ui) -> Result<(), Error> {
        let Some(fair) = self.fairness.show(ui, &self.setup) else { return Ok(()) };
        self.adopt(fair)
    }

    fn players(&mut self, ui: &mut Ui, user_files: &UserFiles) -> Result<(), Error> {
        widgets::caption(ui, "Players");
        let mut commands = commands::<R>(&mut self.setup);
        if commands.len() > Side::BOTH.len() {
            ui.checkbox(&mut self.sharing, "Share a side between players");
        }
        let lineup = R::lineup(&self.opening);
        let mut seating = lineup.unseated();
        let (own, mut brought) =
            (&*self.fleets.get_or_insert_with(|| workshop::own_fleets(user_files)), None);
        // The first command of each seat, whose player and controller the rest follow.
        let mut leaders: Vec<usize> = Vec::new();
        for index in 0..commands.len() {
            let side = commands[index].side;
            let follows = !self.sharing && index > 0 && commands[index - 1].side == side;
            if follows {
                *commands[index].player = commands[index - 1].player.clone();
            }
            let seat = seating.seat_for(commands[index].player, side).index();
            leaders.extend((seat == leaders.len()).then_some(index));
            if !follows {
                let label =
                    if self.sharing { &commands[index].label } else { lineup.side_name(side) };
                ui.label(widgets::of_side(side, label));
                player(
                    ui,
                    commands[index].player,
                    lineup.side_name(side),
                    &mut self.controllers[leaders[seat]],
                );
                let file = ui
                    .push_id(index, |ui| workshop::choose_fleet(ui, "Bring my own fleet…", own))
                    .inner;
                let group = commands[..index].iter().filter(|command| command.side == side).count();
                brought = brought.or(file.map(|file| (side, group, file)));
            }
            self.controllers[index] = self.controllers[leaders[seat]];
        }
        if self.sharing {
            ui.label(muted("Squadrons with the same name beside them have the same player."));
        }
        let Some((side, group, file)) = brought else { return Ok(()) };
        let mut setup = self.setup.clone();
        let scenario = R::scenario_mut(&mut setup);
        if self.sharing {
            fleets::assign_to_group(scenario, side, group, file);
        } else {
            let player = scenario.sides[side.index()].groups()[group].player().to_owned();
            fleets::assign(scenario, side, file);
            scenario.sides[side.index()]
                .groups_mut()
                .iter_mut()
                .for_each(|group| group.player_mut().clone_from(&player));
        }
        self.adopt(setup)
    }

    fn options(&mut self, ui: &mut Ui, user_files: &UserFiles) -> Result<(), Error> {
        options::<R>(ui, &mut self.setup);
        self.house_rules
            .get_or_insert_with(|| HouseRulesChoice::on(user_files))
            .show(ui, &mut self.setup)
    }

    fn editor(&self, user_files: &UserFiles) -> Result<Box<dyn AnyEditor>, Error> {
        workshop::scenario_editor::<R>(self.setup.clone(), user_files)
    }

    fn refresh(&mut self) {
        (self.house_rules, self.fleets) = (None, None);
    }

    fn as_battle(&self) -> Option<&dyn BattleDraft> {
        Some(self)
    }

    fn start(&mut self, terms: Terms) -> Result<Opening, Error> {
        let mut controllers = Vec::new();
        for (seat, &controller) in self.seats().into_iter().zip(&self.controllers) {
            controllers.extend((seat.index() == controllers.len()).then_some(controller));
        }
        let host = Host::<R>::new(self.setup.clone(), Terms { controllers, ..terms });
        host.map(Opening::new).map_err(|cause| Error::new("The battle cannot start", cause))
    }
}

pub fn options<R: Tabletop>(ui: &mut Ui, setup: &mut R::Setup) {
    widgets::caption(ui, "Options");
    for option in R::options(setup) {
        ui.checkbox(option.on, option.title);
        ui.label(muted(option.summary));
    }
}

fn player(ui: &mut Ui, name: &mut String, unnamed: &str, controller: &mut Controller) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.add(
            TextEdit::singleline(name)
                .hint_text(unnamed)
                .char_limit(forms::LONGEST_NAME)
                .desired_width(70.0)
                .margin(6),
        );
        *controller = players::choose(ui, &Controller::ALL, *controller).unwrap_or(*controller);
    });
}

impl<R: Buildable> BattleDraft for Draft<R> {
    fn sheets(&self, storage: &Storage) -> io::Result<PathBuf> {
        storage.export_sheets::<R>(&self.setup, printed_hull)
    }
}
