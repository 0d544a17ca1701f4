//! The scenario editor.

use bevy_egui::egui::{Button, Panel, Ui};

use super::{
    HouseRulesChoice,
    brush::Brush,
    cards, inspector,
    open_editor::{AnyEditor, FileEditor, OpenEditor, Request, Tools},
    palette::Palette,
    plot, settings,
};
use super::{commander::Commanders, fleet::refit_button};
use crate::app::screens::printing::printed_hull;
use crate::{
    Error,
    app::{
        battle::Opening,
        panels::fairness::Fairness,
        tabletop::{Buildable, Pick},
        theme,
        widgets::{self, forms, muted},
    },
    content::{Document, Kind},
    game::{Controller, FleetParts, GameId, Named, Problem, SetupError, Side},
    workshop::{
        files::{self, Fleet},
        fleets,
        user_files::UserFiles,
    },
};

struct ScenarioEditor<R: Buildable> {
    palette: Palette<R>,
    fleets: Vec<Fleet<R>>,
    commanders: Commanders<R>,
    house_rules: HouseRulesChoice<R>,
    /// The side whose page is open, or else the battle's.
    page: Option<Side>,
    picked: Option<Pick>,
    brush: Brush,
    fairness: Fairness<R>,
    /// For playing it from here. They are not saved.
    players: [Controller; 2],
}

pub fn open<R: Buildable>(
    file: Option<&Document>,
    user_files: &UserFiles,
) -> Result<Box<dyn AnyEditor>, Error> {
    let Some(file) = file else { return on::<R>(files::blank::<R>()?, user_files) };
    let setup = R::set_up(file.parse()?)?;
    // Any other mistake can be fixed here.
    match R::scenario(&setup).sides.len() {
        2 => on::<R>(setup, user_files),
        sides => Err(file.fault(&SetupError::new(Problem::SideCount(sides)).at("sides"))),
    }
}

pub fn on<R: Buildable>(
    setup: R::Setup,
    user_files: &UserFiles,
) -> Result<Box<dyn AnyEditor>, Error> {
    let editor = ScenarioEditor {
        palette: Palette::<R>::of(user_files, &setup)?,
        fleets: inspector::own_fleets(user_files),
        commanders: Commanders::of(user_files),
        house_rules: HouseRulesChoice::on(user_files),
        page: None,
        picked: None,
        brush: Brush::default(),
        fairness: Fairness::default(),
        players: [Controller::Human, Controller::Cadet],
    };
    Ok(OpenEditor::open(editor, setup))
}

impl<R: Buildable> ScenarioEditor<R> {
    fn side_page(&mut self, ui: &mut Ui, setup: &mut R::Setup, side: Side) {
        let scenario = R::scenario_mut(setup);
        let fleet = &mut scenario.sides[side.index()];
        forms::name(ui, "The side’s name", fleet);
        R::fleet_form(ui, fleet);
        refit_button::<R>(ui, fleet);
        if self.fleets.is_empty() {
            ui.label(muted("A fleet that you have saved can take this side."));
        } else if let Some(file) =
            inspector::choose_fleet(ui, "Use one of my fleets…", &self.fleets)
        {
            fleets::assign(scenario, side, file);
            self.picked = None;
        }
        widgets::caption(ui, "Played from here by");
        let player = &mut self.players[side.index()];
        let players: Vec<_> =
            Controller::ALL[..4].iter().map(|&player| (player, player.title())).collect();
        forms::one_of(ui, player, &players);
        widgets::caption(ui, "Add a ship");
        self.palette.show(ui, setup, side, &mut self.picked);
    }
}

impl<R: Buildable> FileEditor for ScenarioEditor<R> {
    type Draft = R::Setup;

    const KIND: Kind = Kind::Scenario;
    const RULESET: GameId = R::GAME;
    const NAME: &str = "Scenario editor";

    fn title(setup: &R::Setup) -> String {
        R::scenario(setup).title.clone()
    }

    fn retitle(setup: &mut R::Setup, title: &str) {
        title.clone_into(&mut R::scenario_mut(setup).title);
    }

    fn text(setup: &R::Setup) -> String {
        files::scenario_text::<R>(setup)
    }

    fn check(&self, setup: &R::Setup) -> Result<(), String> {
        match R::scenario(setup).sides.iter().find(|fleet| fleet.ships().next().is_none()) {
            Some(empty) => {
                Err(format!("{} has no ship. Open its page on the left to add some.", empty.name()))
            }
            None => R::checked(setup).map(drop).map_err(|cause| cause.sentence()),
        }
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        setup: &R::Setup,
        validity: &Result<(), String>,
        tools: &mut Tools,
    ) {
        if widgets::action(ui, widgets::filled("Play", theme::BLUE), validity.clone(), None) {
            tools.ask_for(Opening::between::<R>(setup.clone(), self.players).map(Request::Play));
        }
        if widgets::action(ui, Button::new("Record sheets"), validity.clone(), None) {
            tools.notice.exported(tools.storage.export_sheets::<R>(setup, printed_hull));
        }
    }

    fn show(&mut self, ui: &mut Ui, setup: &mut R::Setup, tools: &mut Tools) {
        cards::refresh::<R>(setup, &mut self.picked);
        forms::column(ui, Panel::left("pages"), 290.0, |ui| {
            let fleets = &R::scenario(setup).sides;
            let [first, second] = Side::BOTH
                .map(|side| format!("{} {}", theme::side_mark(side), fleets[side.index()].name()));
            forms::one_of(
                ui,
                &mut self.page,
                &[(None, "Battle"), (Some(Side::First), &first), (Some(Side::Second), &second)],
            );
            ui.add_space(6.0);
            ui.push_id(self.page, |ui| match self.page {
                Some(side) => self.side_page(ui, setup, side),
                None => {
                    settings::show::<R>(ui, setup);
                    self.house_rules
                        .show(ui, setup)
                        .unwrap_or_else(|error| tools.notice.warn(error));
                }
            });
        });
        forms::column(ui, Panel::right("inspector"), 300.0, |ui| {
            if let Some(fair) = self.fairness.show(ui, setup) {
                (*setup, self.picked) = (fair, None);
            }
            ui.separator();
            inspector::show::<R>(
                ui,
                setup,
                &mut self.picked,
                Some(&self.fleets),
                (&mut self.commanders, tools),
            );
        });
        let height = ui.available_height() * 0.62;
        let before = self.picked;
        forms::middle(ui, |ui| {
            plot::show::<R>(
                ui,
                R::scenario_mut(setup),
                height,
                (&mut self.picked, &mut self.brush),
            );
            widgets::halves(ui, |columns| {
                for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
                    let fleet = &R::scenario(setup).sides[side.index()];
                    widgets::row(
                        ui,
                        widgets::of_side(side, fleet.name()),
                        muted(cards::strength::<R>(setup, fleet.ships())),
                    );
                    ui.push_id(side, |ui| cards::show::<R>(ui, setup, side, &mut self.picked));
                }
            });
        });
        // Whoever picks a group is likely to add a ship to it.
        if let Some(group) = self.picked.filter(|pick| Some(*pick) != before && pick.ship.is_none())
        {
            self.page = Some(group.side);
        }
    }
}
