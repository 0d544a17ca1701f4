//! A campaign as the players have adjusted it, before it starts.

use bevy_egui::egui::{Sense, Ui, vec2};

use super::draft::{self, AnyDraft, BattleDraft};
use super::workshop::{self, open_editor::AnyEditor};
use crate::app::panels::fairness::LiveForecast;
use crate::{
    Error,
    app::{
        battle::Opening,
        panels::players,
        rulesets::campaign::chart::Chart,
        widgets::{self, forms, muted},
    },
    campaign::{StarCruiser, scenario::Setup},
    content::{Document, Playable},
    game::{Controller, RulesetId, Side, Terms, View, counted},
    host::Host,
    workshop::user_files::UserFiles,
};

pub struct CampaignDraft {
    setup: Setup,
    opening: View<StarCruiser>,
    controllers: [Controller; 2],
    forecast: LiveForecast<StarCruiser>,
}

impl CampaignDraft {
    pub fn of(file: &Document) -> Result<Self, Error> {
        let setup = StarCruiser::setup_in(file)?;
        let opening = View::opening(&setup).map_err(|cause| file.error(cause))?;
        Ok(Self {
            setup,
            opening,
            controllers: [Controller::Human; 2],
            forecast: LiveForecast::default(),
        })
    }
}

impl AnyDraft for CampaignDraft {
    fn preview(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 280.0), Sense::hover());
        let chart = Chart::of(&self.opening);
        let surface = chart.in_panel(ui.painter_at(rect));
        chart.draw(&surface, |_| false);
        surface.labels.take().draw(&surface.painter, &[]);
        let (world, weeks) =
            (&self.opening.world, counted(self.setup.scenario.turn_limit, "week", "weeks"));
        let stars = counted(world.mines.len() as i64, "star", "stars");
        ui.label(muted(format!(
            "{stars} · {} ships · at most {weeks}",
            self.opening.built_ships().count()
        )));
    }

    fn players(&mut self, ui: &mut Ui, _: &UserFiles) -> Result<(), Error> {
        widgets::caption(ui, "Players");
        for (side, player) in Side::BOTH.into_iter().zip(&mut self.controllers) {
            ui.label(widgets::of_side(side, self.opening.roster.lineup.side_name(side)));
            ui.horizontal(|ui| {
                *player = players::choose(ui, &Controller::ALL, *player).unwrap_or(*player)
            });
        }
        Ok(())
    }

    fn forecast(&mut self, ui: &mut Ui) -> Result<(), Error> {
        self.forecast.show(ui, &self.setup, self.opening.roster.lineup.side_names());
        Ok(())
    }

    fn editor(&self, _: &UserFiles) -> Result<Box<dyn AnyEditor>, Error> {
        workshop::campaign_editor(self.setup.scenario.clone())
    }

    fn options(&mut self, ui: &mut Ui, _: &UserFiles) -> Result<(), Error> {
        widgets::caption(ui, "Battles are fought in");
        let before = self.setup.scenario.tabletop;
        forms::one_of(
            ui,
            &mut self.setup.scenario.tabletop,
            &RulesetId::ALL.map(|ruleset| (ruleset, ruleset.title())),
        );
        if self.setup.scenario.tabletop != before {
            self.setup = StarCruiser::after_changes(self.setup.clone())?;
        }
        draft::options::<StarCruiser>(ui, &mut self.setup);
        let tables = self.setup.scenario.house_rules.tables();
        if !tables.is_empty() {
            ui.label(muted(format!("House rules change these tables: {}.", tables.join(", "))));
        }
        Ok(())
    }

    fn as_battle(&self) -> Option<&dyn BattleDraft> {
        None
    }

    fn start(&mut self, terms: Terms) -> Result<Opening, Error> {
        let (setup, terms) = (
            StarCruiser::after_changes(self.setup.clone())?,
            Terms { controllers: self.controllers.into(), ..terms },
        );
        Host::<StarCruiser>::new(setup, terms)
            .map(Opening::new)
            .map_err(|cause| Error::new("The campaign cannot start", cause))
    }
}
