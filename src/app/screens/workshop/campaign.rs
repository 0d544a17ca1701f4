//! The campaign editor: real stars, their planets, and each side's task forces and objectives.

use bevy_egui::egui::{Button, Panel, Sense, Ui, vec2};

use super::open_editor::{AnyEditor, FileEditor, OpenEditor, Request, Tools};
use crate::{
    Error,
    app::{
        battle::Opening,
        panels::fairness::LiveForecast,
        rulesets::campaign::chart::Chart,
        screens::lab::Experiment,
        tabletop::Tabletop,
        theme,
        widgets::{self, forms, muted},
    },
    campaign::{
        StarCruiser, drafting,
        scenario::{Scenario, Setup, Star},
    },
    content::{Document, Kind, Playable, writing},
    game::{Controller, GameId, MOST_ROUNDS, RulesetId, Side, View, counted},
    rules::star_cruiser::map::{Place, Zone},
};

struct CampaignEditor {
    real_stars: Vec<Star>,
    /// The side whose page is open, or else the war's.
    page: Option<Side>,
    star: usize,
    drafted: Option<Scenario>,
    is_playable: bool,
    /// The last draft that was, which the chart goes on showing.
    playable: Option<(Setup, View<StarCruiser>)>,
    forecast: LiveForecast<StarCruiser>,
}

pub fn open(file: Option<&Document>) -> Result<Box<dyn AnyEditor>, Error> {
    let scenario: Scenario = file.map_or_else(Scenario::of_two_stars, Document::parse)?;
    // Any other mistake can be fixed here.
    if let Some(file) = file.filter(|_| scenario.sides.len() != 2) {
        StarCruiser::setup_in(file)?;
    }
    on(scenario)
}

pub fn on(scenario: Scenario) -> Result<Box<dyn AnyEditor>, Error> {
    let (real_stars, forecast) = (drafting::real_stars()?, LiveForecast::default());
    Ok(OpenEditor::open(
        CampaignEditor {
            real_stars,
            page: None,
            star: 0,
            drafted: None,
            is_playable: false,
            playable: None,
            forecast,
        },
        scenario,
    ))
}

fn playable(scenario: &Scenario) -> Result<(Setup, View<StarCruiser>), String> {
    let setup = StarCruiser::complete(scenario.clone()).map_err(|error| error.to_string())?;
    View::opening(&setup).map(|opening| (setup, opening)).map_err(|cause| cause.sentence())
}

impl CampaignEditor {
    fn war_page(&mut self, ui: &mut Ui, scenario: &mut Scenario) {
        forms::title_and_summary(ui, &mut scenario.title, &mut scenario.summary);
        forms::number(ui, "weeks at most", &mut scenario.turn_limit, 1..=MOST_ROUNDS);
        let title = |ruleset: RulesetId| format!("Battles in {}", ruleset.title());
        scenario.tabletop =
            widgets::drop_down(ui, "tabletop", scenario.tabletop, || RulesetId::ALL, title)
                .unwrap_or(scenario.tabletop);
        if let Some((setup, _)) = &self.playable {
            let mut setup = setup.clone();
            setup.scenario.options = scenario.options;
            ui.collapsing("Options", |ui| {
                StarCruiser::options(&mut setup).into_iter().for_each(|option| {
                    _ = ui.checkbox(option.on, option.title).on_hover_text(option.summary)
                });
            });
            scenario.options = setup.scenario.options;
        }
        forms::stepped(
            ui,
            "light years in the longest link",
            &mut scenario.longest_link,
            1.0..=100.0,
            0.5,
        );
        widgets::caption(ui, "Stars, by their distance from Sol");
        ui.spacing_mut().item_spacing.y = 2.0;
        for star in &self.real_stars {
            let place = scenario.stars.iter().position(|own| own.at == star.at);
            if widgets::option(
                ui,
                place.is_some(),
                &star.name,
                format!("{:.1} ly", star.distance_to([0.0; 3])),
            )
            .clicked()
            {
                self.star = scenario.stars.len();
                match place {
                    Some(place) => scenario.remove_star(place),
                    None => scenario.add_star(star.clone()),
                }
            }
        }
    }

    fn chart(&mut self, ui: &mut Ui) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size() - vec2(0.0, 24.0), Sense::click());
        let Some((_, opening)) = &self.playable else { return };
        let (chart, map) = (Chart::of(opening), &opening.roster.map);
        let surface = chart.in_panel(ui.painter_at(rect));
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
        let place = clicked.and_then(|at| chart.place_at(surface.framing.to_table(at)));
        self.star = place.and_then(|place| map.star(place)).unwrap_or(self.star);
        chart.draw(&surface, |place| matches!(place, Place::Space(star, _) if star == self.star));
        for (id, force) in opening.forces() {
            let name = format!(
                "{} {} · {}",
                theme::side_mark(force.side),
                opening.roster.force_name(id),
                force.ships.len()
            );
            surface.tag(
                surface.framing.to_screen(chart.point(force.at)),
                &name,
                theme::side_colour(force.side),
            );
        }
        surface.labels.take().draw(&surface.painter, &[]);
        ui.label(muted("Click a star to change its planets."));
    }
}

fn star_form(ui: &mut Ui, scenario: &mut Scenario, star: usize) {
    let sides = [0, 1].map(|side| scenario.sides[side].name.clone());
    let (mut renamed, mut removed) = (None, None);
    ui.heading(&scenario.stars[star].name);
    for (place, planet) in scenario.stars[star].planets.iter_mut().enumerate() {
        ui.push_id(place, |ui| {
            let old = planet.name.clone();
            if forms::text(ui, "The planet’s name", &mut planet.name) {
                renamed = Some((old, planet.name.clone()));
            }
            forms::one_of(
                ui,
                &mut planet.owner,
                &[
                    (None, "Neutral"),
                    (Some(Side::First), &sides[0]),
                    (Some(Side::Second), &sides[1]),
                ],
            );
            forms::one_of(
                ui,
                &mut planet.zone,
                &[(Zone::Inner, "Inner system"), (Zone::Outer, "Outer system")],
            );
            forms::number(ui, "is its worth", &mut planet.value, 0..=u8::MAX);
            forms::stepped(ui, "troops", &mut planet.troops, 0..=u16::MAX, 50.0);
            ui.horizontal_wrapped(|ui| {
                ui.checkbox(&mut planet.fortified, "Fortified");
                ui.checkbox(&mut planet.anti_air, "Anti-air");
                removed = removed.or(ui.add(forms::small("Remove")).clicked().then_some(place));
            });
            ui.separator();
        });
    }
    if let Some((old, new)) = renamed {
        scenario.follow(&old, Some(&new));
    }
    if let Some(gone) = removed.map(|place| scenario.stars[star].planets.remove(place)) {
        scenario.follow(&gone.name, None);
    }
    if ui.button("Add a planet").clicked() {
        scenario.add_planet(star);
    }
}

fn side_page(ui: &mut Ui, scenario: &mut Scenario, side: Side) {
    let planets: Vec<_> =
        scenario.planets().map(|planet| (planet.name.clone(), planet.owner)).collect();
    let entry = &mut scenario.sides[side.index()];
    forms::text(ui, "The side’s name", &mut entry.name);
    forms::number(ui, "Fleet Tactics", &mut entry.fleet_tactics, 0..=10);
    forms::number(ui, "crew quality", &mut entry.crew_quality, -5..=5);
    let own = planets
        .iter()
        .filter(|planet| planet.1 == Some(side))
        .map(|planet| Some(planet.0.as_str()));
    let capital =
        |name: Option<&str>| format!("Builds at {}", name.unwrap_or("its richest planet"));
    let chosen = widgets::drop_down(
        ui,
        "capital",
        entry.capital.as_deref(),
        || [None].into_iter().chain(own),
        capital,
    );
    chosen.map(|name| name.map(str::to_owned)).into_iter().for_each(|name| entry.capital = name);
    widgets::caption(ui, "It wins by holding all of");
    ui.horizontal_wrapped(|ui| {
        for (name, owner) in &planets {
            let mut is_wanted = entry.objective.contains(name);
            if (is_wanted || *owner != Some(side)) && ui.checkbox(&mut is_wanted, name).changed() {
                entry.objective.retain(|other| other != name);
                entry.objective.extend(is_wanted.then(|| name.clone()));
            }
        }
    });
    let mut forces = 0..entry.forces.len();
    let removed =
        forces.find(|&force| !ui.push_id(force, |ui| force_form(ui, scenario, side, force)).inner);
    removed.into_iter().for_each(|force| _ = scenario.sides[side.index()].forces.remove(force));
    ui.add_space(6.0);
    if ui.button("Add a task force").clicked() {
        scenario.add_force(side);
    }
}

/// Returns whether it is kept.
fn force_form(ui: &mut Ui, scenario: &mut Scenario, side: Side, number: usize) -> bool {
    let places: Vec<_> = scenario.place_names().cloned().collect();
    let force = &mut scenario.sides[side.index()].forces[number];
    widgets::caption(ui, "Task force");
    forms::text(ui, "The task force’s name", &mut force.name);
    let chosen = widgets::drop_down(
        ui,
        "place",
        force.at.as_str(),
        || places.iter().map(String::as_str),
        |place| format!("At {place}"),
    );
    chosen.map(str::to_owned).into_iter().for_each(|place| force.at = place);
    let mut added = None;
    for (place, kind) in scenario.types.iter().enumerate() {
        let before = force.ships.iter().filter(|ship| ship.1 == kind.name).count();
        let (mut count, troops) = (before, if kind.assault { " It carries troops." } else { "" });
        let figures = || {
            format!(
                "{:?}: speed {}, signature {}, and {} supplies.{troops}",
                kind.role, kind.speed, kind.signature, kind.hold
            )
        };
        forms::explained(ui, figures, |ui| forms::number(ui, &kind.name, &mut count, 0..=60));
        added = added.or((count > before).then(|| (place, count - before)));
        for _ in count..before {
            force
                .ships
                .iter()
                .rposition(|ship| ship.1 == kind.name)
                .into_iter()
                .for_each(|last| _ = force.ships.remove(last));
        }
    }
    bevy_egui::egui::CollapsingHeader::new(format!(
        "Names of its {}",
        counted(force.ships.len() as i64, "ship", "ships")
    ))
    .id_salt("names")
    .show(ui, |ui| force.ships.iter_mut().for_each(|(name, kind)| _ = forms::text(ui, kind, name)));
    added
        .into_iter()
        .for_each(|(kind, more)| (0..more).for_each(|_| scenario.add_ship(side, number, kind)));
    !ui.add(forms::small("Remove the task force")).clicked()
}

impl FileEditor for CampaignEditor {
    type Draft = Scenario;

    const KIND: Kind = Kind::Campaign;
    const RULESET: GameId = GameId::StarCruiser;
    const NAME: &str = "Campaign editor";

    fn title(scenario: &Scenario) -> String {
        scenario.title.clone()
    }

    fn retitle(scenario: &mut Scenario, title: &str) {
        title.clone_into(&mut scenario.title);
    }

    fn text(scenario: &Scenario) -> String {
        writing::file(Self::KIND.noun(), scenario)
    }

    fn check(&self, scenario: &Scenario) -> Result<(), String> {
        playable(scenario).map(drop)
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        scenario: &Scenario,
        validity: &Result<(), String>,
        tools: &mut Tools,
    ) {
        let setup = || StarCruiser::complete(scenario.clone());
        if widgets::action(ui, widgets::filled("Play", theme::BLUE), validity.clone(), None) {
            let opening = setup().and_then(|setup| {
                Opening::between::<StarCruiser>(setup, [Controller::Human, Controller::Cadet])
            });
            tools.ask_for(opening.map(Request::Play));
        }
        if widgets::action(ui, Button::new("Try it in the lab"), validity.clone(), None) {
            tools.ask_for(
                setup()
                    .and_then(Experiment::<StarCruiser>::of_setup)
                    .map(|trial| Request::Test(Box::new(trial))),
            );
        }
    }

    fn show(&mut self, ui: &mut Ui, scenario: &mut Scenario, _: &mut Tools) {
        if self.drafted.as_ref() != Some(scenario) {
            let now = playable(scenario).ok();
            (self.drafted, self.is_playable) = (Some(scenario.clone()), now.is_some());
            self.playable = now.or(self.playable.take());
        }
        forms::column(ui, Panel::left("pages"), 290.0, |ui| {
            let [first, second] = Side::BOTH.map(|side| {
                format!("{} {}", theme::side_mark(side), scenario.sides[side.index()].name)
            });
            forms::one_of(
                ui,
                &mut self.page,
                &[(None, "War"), (Some(Side::First), &first), (Some(Side::Second), &second)],
            );
            ui.add_space(6.0);
            ui.push_id(self.page, |ui| match self.page {
                Some(side) => side_page(ui, scenario, side),
                None => self.war_page(ui, scenario),
            });
        });
        forms::column(ui, Panel::right("star"), 300.0, |ui| {
            match self.playable.as_ref().filter(|_| self.is_playable) {
                Some((setup, opening)) => {
                    self.forecast.show(ui, setup, opening.roster.lineup.side_names())
                }
                None => _ = ui.label(muted("There is no forecast until it can be played.")),
            }
            ui.separator();
            if let Some(last) = scenario.stars.len().checked_sub(1) {
                self.star = self.star.min(last);
                ui.push_id(self.star, |ui| star_form(ui, scenario, self.star));
            }
        });
        bevy_egui::egui::Frame::new().inner_margin(14).show(ui, |ui| self.chart(ui));
    }
}
