//! What is being tried in the lab: one or two variants, each with its players and its results.

use std::{io, path::PathBuf};

use bevy_egui::egui::{DragValue, RichText, Sides, Ui};

use super::{editor::Editor, plots, run::Run};
use crate::{
    Error,
    app::{
        battle::{Opening, computer_task::ComputerTask},
        panels::players,
        screen::Screen,
        screens::preview,
        shell::storage::Storage,
        tabletop::{Force, Tabletop},
        theme,
        widgets::{self, muted},
    },
    content::Document,
    game::{Controller, GameId, Side, View, capitalised},
    host::Host,
    lab,
};

const MOST_CHANGES_SHOWN: usize = 3;

pub enum Request {
    Watch(Opening),
    Warn(Error),
}

/// An experiment in whatever rule system.
pub trait AnyExperiment: Send + Sync {
    fn show(&mut self, ui: &mut Ui) -> Option<Request>;
    fn run(&mut self, battles: u64, seed: u64) -> Result<(), Error>;
    fn cancel(&mut self);
    /// While it runs: the battles played, and those wanted.
    fn progress(&self) -> Option<(u64, u64)>;
    fn is_busy(&self) -> bool;
    fn has_results(&self) -> bool;
    fn export(&self, storage: &Storage) -> io::Result<PathBuf>;
    fn game(&self) -> GameId;
    fn has_way_back(&self) -> bool;
    /// The battle that its position came from.
    fn way_back(&mut self) -> Option<Opening>;
}

pub struct Experiment<R: Tabletop> {
    start: Host<R>,
    view: View<R>,
    forces: Vec<Force>,
    way_back: Option<Opening>,
    variants: Vec<Variant<R>>,
    /// The variant whose editor is open.
    editing: Option<usize>,
    /// A battle that is being played again for the replay viewer.
    fetching: Option<ComputerTask<Result<Host<R>, Error>>>,
}

struct Variant<R: Tabletop> {
    /// A position has none, since its battle has begun.
    editor: Option<Editor<R>>,
    players: [Controller; 2],
    run: Option<Run<R>>,
    battle_to_watch: u64,
}

impl<R: Tabletop> Experiment<R> {
    pub fn of_scenario(scenario: &Document) -> Result<Self, Error> {
        Self::of_setup(R::setup_in(scenario)?)
    }

    pub fn of_setup(setup: R::Setup) -> Result<Self, Error> {
        Ok(Self::new(Host::for_lab(&setup)?, Some(Editor::new(setup)?), None))
    }

    pub fn of_position(position: Host<R>, way_back: Opening) -> Self {
        Self::new(position, None, Some(way_back))
    }

    fn new(start: Host<R>, editor: Option<Editor<R>>, way_back: Option<Opening>) -> Self {
        let variants = vec![Variant {
            editor,
            players: [Controller::Cadet; 2],
            run: None,
            battle_to_watch: 0,
        }];
        let view = start.view();
        Self {
            forces: R::forces(&view),
            view,
            start,
            way_back,
            variants,
            editing: None,
            fetching: None,
        }
    }

    fn runs(&self) -> impl Iterator<Item = &Run<R>> {
        self.variants.iter().filter_map(|variant| variant.run.as_ref())
    }

    fn heading(&mut self, ui: &mut Ui) {
        let (state, mut comparing) = (&self.view, self.variants.len() > 1);
        let title = &R::lineup(state).title;
        let title = match self.way_back {
            Some(_) => format!("Battle lab: {title}, from round {}", R::round(state).max(1)),
            None => title.clone(),
        };
        Sides::new().show(
            ui,
            |ui| ui.heading(title),
            |ui| ui.checkbox(&mut comparing, "Compare two variants"),
        );
        self.variants.truncate(1 + usize::from(comparing));
        if let ([first], true) = (&self.variants[..], comparing) {
            self.variants.push(Variant { editor: first.editor.clone(), run: None, ..*first });
        }
        let tallies: Vec<_> =
            self.runs().map(|run| &run.findings.tally).filter(|tally| tally.battles > 0).collect();
        match tallies[..] {
            [a, b] => ui.label(RichText::new(a.compared_with(b)).color(theme::GOLD)),
            _ => ui.label(muted("The computer plays it again and again, with new dice each time.")),
        };
    }

    fn column(&mut self, ui: &mut Ui, place: usize) {
        let (lineup, alone) = (R::lineup(&self.view), self.variants.len() == 1);
        let variant = &mut self.variants[place];
        widgets::caption(ui, if alone { "Players" } else { ["Variant A", "Variant B"][place] });
        for side in Side::BOTH {
            let (name, held) =
                (widgets::of_side(side, lineup.side_name(side)), variant.players[side.index()]);
            let row = Sides::new().height(26.0).shrink_left().truncate();
            if let (_, Some(player)) = row.show(
                ui,
                |ui| ui.label(name),
                |ui| players::choose(ui, &players::COMPUTERS, held),
            ) {
                (variant.players[side.index()], variant.run) = (player, None);
            }
        }
        let Some(editor) = &variant.editor else { return };
        let summary = match &editor.changes[..] {
            [] => "As the scenario has it".to_owned(),
            changes if changes.len() > MOST_CHANGES_SHOWN => format!("{} changes", changes.len()),
            changes => changes.join(" · "),
        };
        let summary =
            |ui: &mut Ui| ui.label(muted(summary)).on_hover_text(editor.changes.join("\n"));
        let row = Sides::new().height(26.0).shrink_left().truncate();
        if row.show(ui, summary, |ui| ui.add(widgets::choice("Change it…", false)).clicked()).1 {
            self.editing = Some(place);
        }
    }

    fn watch_buttons(&mut self, ui: &mut Ui, place: usize) {
        let Variant { run: Some(run), battle_to_watch, .. } = &mut self.variants[place] else {
            return;
        };
        let (tally, mut wanted) = (&run.findings.tally, None);
        widgets::caption(ui, "Watch one");
        ui.horizontal_wrapped(|ui| {
            if self.fetching.is_some() {
                ui.label(muted("Playing it again…"));
                return;
            }
            let marks = Side::BOTH.map(|side| format!("A {} win", theme::side_mark(side)));
            for (label, example) in
                [&marks[0], &marks[1], "A draw"].into_iter().zip(run.findings.examples)
            {
                if example.is_some() && ui.add(widgets::choice(label, false)).clicked() {
                    wanted = example;
                }
            }
            if ui
                .add(widgets::choice(&format!("{} number", capitalised(R::GAME.contest())), false))
                .clicked()
            {
                wanted = Some(*battle_to_watch);
            }
            ui.add(DragValue::new(battle_to_watch).range(0..=tally.battles.saturating_sub(1)));
        });
        if let Some(number) = wanted {
            self.fetching = Some(ComputerTask::begin(0, Host::replaying(&run.study, number)));
        }
    }

    fn findings(&mut self, ui: &mut Ui, place: usize) {
        let Some(run) = &self.variants[place].run else { return };
        plots::results(ui, &run.findings);
        plots::trend_and_length(ui, place, &run.findings);
        self.watch_buttons(ui, place);
    }

    fn ships(&self, ui: &mut Ui, place: usize) {
        if self.variants.len() == 1 {
            preview::face_off(ui, &self.forces);
        }
        let most_damage =
            self.runs().map(|run| plots::most_damage(&run.findings.tally)).fold(0.0, f64::max);
        self.variants[place]
            .run
            .iter()
            .for_each(|run| plots::ships(ui, &run.findings.tally, most_damage));
    }
}

impl<R: Tabletop> AnyExperiment for Experiment<R> {
    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let mut runs = self.variants.iter_mut().filter_map(|variant| variant.run.as_mut());
        let failure = runs.try_for_each(Run::catch_up).err();
        self.heading(ui);
        widgets::halves(ui, |columns| {
            for place in 0..self.variants.len() {
                self.column(&mut columns[place], place);
                self.findings(&mut columns[place], place);
                self.ships(&mut columns[if self.variants.len() == 1 { 1 } else { place }], place);
            }
        });
        if let Some(Variant { editor: Some(editor), run, .. }) =
            self.editing.and_then(|place| self.variants.get_mut(place))
        {
            let (changed, closed) = editor.dialog(ui.ctx());
            run.take_if(|_| changed);
            self.editing.take_if(|_| closed);
        }
        let fetched = ComputerTask::collect(&mut self.fetching, 0).map(|battle| match battle {
            Ok(battle) => Request::Watch(Opening::new(battle).replaying_for(Screen::Lab)),
            Err(error) => Request::Warn(error),
        });
        failure.map(Request::Warn).or(fetched)
    }

    fn run(&mut self, battles: u64, seed: u64) -> Result<(), Error> {
        let study = |variant: &Variant<R>| {
            let changed =
                variant.editor.as_ref().map(|editor| Host::for_lab(&editor.setup)).transpose()?;
            changed.as_ref().unwrap_or(&self.start).study(variant.players, seed)
        };
        let studies: Vec<_> = self.variants.iter().map(study).collect::<Result<_, _>>()?;
        for ((variant, study), letter) in self.variants.iter_mut().zip(studies).zip('A'..) {
            variant.run = Some(Run::begin(study, letter, battles)?);
        }
        Ok(())
    }

    fn cancel(&mut self) {
        self.variants.iter_mut().filter_map(|variant| variant.run.as_mut()).for_each(Run::cancel);
    }

    fn progress(&self) -> Option<(u64, u64)> {
        let totals = |(played, wanted), run: &Run<R>| {
            (played + run.findings.tally.battles, wanted + run.wanted)
        };
        self.runs().any(Run::is_running).then(|| self.runs().fold((0, 0), totals))
    }

    fn is_busy(&self) -> bool {
        self.progress().is_some() || self.fetching.is_some()
    }

    fn has_results(&self) -> bool {
        self.runs().any(|run| run.findings.tally.battles > 0)
    }

    fn export(&self, storage: &Storage) -> io::Result<PathBuf> {
        storage.export_with(&R::lineup(&self.view).title, "csv", |file| {
            lab::BattleSheet::new(&mut *file).add_heading()?;
            self.runs().try_for_each(|run| run.write_rows(file))
        })
    }

    fn game(&self) -> GameId {
        R::GAME
    }

    fn has_way_back(&self) -> bool {
        self.way_back.is_some()
    }

    fn way_back(&mut self) -> Option<Opening> {
        self.way_back.take()
    }
}
