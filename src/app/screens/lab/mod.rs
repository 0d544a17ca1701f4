//! The battle lab's screen: a scenario or a position, in one or two variants.

mod editor;
mod experiment;
mod plots;
mod run;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        self, Button, DragValue, Frame, Key, Margin, Panel, ProgressBar, ScrollArea, Sides, Ui,
    },
};

pub use experiment::{AnyExperiment, Experiment};

use crate::{
    Error,
    app::{
        screen::{Screen, ScreenSystems},
        shell::{idle::Redraw, notice::Notice, storage::Storage},
        theme,
        widgets::{self, Scrolling, muted},
    },
    campaign::with_game,
    content::{Document, Synopsis},
    game::capitalised,
};
use experiment::Request;

const MOST_BATTLES: u64 = 1_000_000_000;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Lab), prepare);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(ScreenSystems).run_if(in_state(Screen::Lab)),
    );
}

/// Insert this on the way to the lab, and it opens on that position, or on a design's trial.
#[derive(Resource)]
pub struct Position(pub Option<Box<dyn AnyExperiment>>);

/// Kept while a battle is watched, so that the results are still there afterwards.
#[derive(Resource)]
struct Lab {
    scenarios: Vec<(Document, Synopsis)>,
    /// A place among the scenarios, or else a position or a trial.
    chosen: Option<usize>,
    experiment: Box<dyn AnyExperiment>,
    battles: u64,
    seed: u64,
}

fn experiment_on((scenario, _): &(Document, Synopsis)) -> Result<Box<dyn AnyExperiment>, Error> {
    with_game!(scenario.game()?, R => Ok(Box::new(Experiment::<R>::of_scenario(scenario)?)))
}

fn prepare(
    mut commands: Commands,
    earlier: Option<ResMut<Lab>>,
    storage: Res<Storage>,
    position: Option<ResMut<Position>>,
) -> Result {
    let position = position.and_then(|mut position| position.0.take());
    let scenarios = [storage.scenarios()?, storage.campaigns()?].concat();
    // The experiment is kept, unless its scenario has been changed or deleted.
    if let Some(mut lab) = earlier.filter(|_| position.is_none()) {
        let place =
            lab.chosen.map(|old| scenarios.iter().position(|new| new.0 == lab.scenarios[old].0));
        if place != Some(None) {
            (lab.scenarios, lab.chosen) = (scenarios, place.flatten());
            return Ok(());
        }
    }
    let chosen = position.is_none().then_some(0);
    let experiment = position.map_or_else(|| experiment_on(&scenarios[0]), Ok)?;
    commands.insert_resource(Lab { scenarios, chosen, experiment, battles: 10_000, seed: 0 });
    Ok(())
}

fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut lab: ResMut<Lab>,
    (mut notice, mut redraw, storage): (ResMut<Notice>, ResMut<Redraw>, Res<Storage>),
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (lab, mut leaving, mut picked) = (&mut *lab, false, None);
    let mut done = Ok(());
    super::page(contexts.ctx_mut()?, egui::vec2(1500.0, 1000.0), |ui| {
        let margin = |margin| Frame::new().inner_margin(margin);
        Panel::bottom("run").frame(margin(Margin { top: 14, ..Margin::ZERO })).show(ui, |ui| {
            let way_out = if lab.experiment.has_way_back() { "Back to the battle" } else { "Back" };
            (leaving, done) = Sides::new().height(32.0).show(
                ui,
                |ui| widgets::action(ui, Button::new(way_out), Ok(()), Some(Key::Escape)),
                |ui| controls(ui, lab, &storage, &mut notice),
            );
        });
        if let Some(chosen) = lab.chosen {
            let list = Panel::left("scenarios").exact_size(190.0).resizable(false);
            list.frame(margin(Margin { right: 18, ..Margin::ZERO })).show(ui, |ui| {
                ui.heading("Battle lab");
                picked = super::scenario_list(
                    ui,
                    lab.scenarios.iter().map(|(_, synopsis)| synopsis),
                    chosen,
                    &default(),
                );
            });
        }
        margin(Margin { left: if lab.chosen.is_some() { 22 } else { 0 }, ..Margin::ZERO }).show(
            ui,
            |ui| match ScrollArea::vertical()
                .auto_shrink(false)
                .reaching(ui, |ui| lab.experiment.show(ui))
                .inner
            {
                Some(Request::Watch(opening)) => commands.insert_resource(opening),
                Some(Request::Warn(error)) => notice.warn(error),
                None => {}
            },
        );
    });
    if lab.experiment.is_busy() {
        redraw.request();
    }
    if let Err(error) = done {
        notice.warn(error);
    }
    if let Some(place) = picked.filter(|&place| Some(place) != lab.chosen) {
        (lab.chosen, lab.experiment) = (Some(place), experiment_on(&lab.scenarios[place])?);
    }
    if leaving {
        lab.experiment.cancel();
        match lab.experiment.way_back() {
            Some(opening) => commands.insert_resource(opening),
            None => screen.set(if lab.chosen.is_some() { Screen::Menu } else { Screen::Workshop }),
        }
        if lab.chosen.is_none() {
            (lab.chosen, lab.experiment) = (Some(0), experiment_on(&lab.scenarios[0])?);
        }
    }
    Ok(())
}

/// From the right.
fn controls(
    ui: &mut Ui,
    lab: &mut Lab,
    storage: &Storage,
    notice: &mut Notice,
) -> Result<(), Error> {
    if let Some((played, wanted)) = lab.experiment.progress() {
        if ui.add(widgets::filled("Cancel", theme::GOLD)).clicked() {
            lab.experiment.cancel();
        }
        let bar = ProgressBar::new(played as f32 / wanted as f32)
            .desired_width(300.0)
            .desired_height(10.0);
        ui.add(bar.fill(theme::BLUE));
        ui.label(muted(format!("{} of {}", plots::grouped(played), plots::grouped(wanted))));
        return Ok(());
    }
    let contests = format!("{}s", lab.experiment.game().contest());
    let run = ui.add(widgets::filled(&format!("Run the {contests}"), theme::BLUE)).clicked();
    if widgets::action(
        ui,
        Button::new("Export CSV"),
        widgets::unless(lab.experiment.has_results(), format!("Run some {contests} first.")),
        None,
    ) {
        notice.exported(lab.experiment.export(storage));
    }
    ui.add_space(12.0);
    ui.add(DragValue::new(&mut lab.seed).range(0..=u32::MAX));
    ui.label(muted("Seed"));
    ui.add_space(12.0);
    ui.add(DragValue::new(&mut lab.battles).range(1..=MOST_BATTLES).prefix("or "));
    for battles in [100_000, 10_000, 100] {
        if ui.add(widgets::choice(&plots::grouped(battles), battles == lab.battles)).clicked() {
            lab.battles = battles;
        }
    }
    ui.label(muted(capitalised(&contests)));
    if run { lab.experiment.run(lab.battles, lab.seed) } else { Ok(()) }
}
