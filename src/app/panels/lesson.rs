//! A lesson on the table: its caption, its steps, and the dice and inputs that the viewer may change.

use bevy::prelude::Vec2;
use bevy_egui::egui::{
    Align, Button, DragValue, Frame, Key, Layout, Panel, RichText, ScrollArea, Ui,
};

use super::clicker::Turn;
use crate::{
    Error,
    app::{
        battle::{Battle, Guidance, Opening, opening::OpenLesson},
        diagram::{ShownDie, what_if},
        rulebook::RulesWindow,
        tabletop::Tabletop,
        theme,
        widgets::{self, Scrolling, muted},
    },
    content::lesson::{Lesson, LessonFile},
    game::{SetupError, capitalised},
    host::Host,
    lesson::{self, Changes, LessonRun, Slide, Start, ThrownDie},
};

/// Autoplay gives each caption this long, and so much more for each word.
const SECONDS_A_SLIDE: f32 = 2.0;
const SECONDS_A_WORD: f32 = 0.3;
/// More steps of the rules than this between two slides are jumped, and not acted out.
const MOST_STEPS_SHOWN: usize = 12;

pub struct LessonPanel<R: Tabletop> {
    /// Its id, or its file.
    pub name: String,
    lesson: Lesson<R>,
    following: Option<LessonFile>,
    run: LessonRun<R>,
    /// What the viewer has asked for, and what the run was made with.
    changes: Changes,
    applied: Changes,
    /// Why the changes asked for make no battle.
    fault: Option<SetupError>,
    chosen: usize,
    shown: Option<usize>,
    /// While it plays: how long the present slide has been shown.
    playing: Option<f32>,
    /// For how many seconds the present diagram has been shown.
    pub age: f32,
    /// The ship that is being dragged: where it started, and where it stood, before that.
    held: Option<(Start, Vec2)>,
}

impl<R: Tabletop> LessonPanel<R> {
    pub fn new(OpenLesson { name, lesson, following, run }: OpenLesson<R>) -> Self {
        Self {
            name,
            age: 0.0,
            held: None,
            lesson,
            following,
            run,
            changes: Changes::default(),
            applied: Changes::default(),
            fault: None,
            chosen: 0,
            shown: None,
            playing: None,
        }
    }

    pub fn slide(&self) -> &Slide {
        &self.run.slides[self.chosen]
    }

    pub fn is_guided(&self) -> bool {
        self.run.coach.is_some()
    }

    /// As in "3 of 19".
    pub fn progress(&self) -> String {
        format!("{} of {}", self.chosen + 1, self.run.slides.len())
    }

    pub fn turn(&mut self, turn: Turn) {
        (self.chosen, self.playing) =
            (turn.from(self.chosen, self.run.slides.len()).unwrap_or(self.chosen), None);
    }

    /// To the first slide on which the rules have taken that step.
    pub fn turn_to_step(&mut self, step: usize) {
        let slides = &self.run.slides;
        self.chosen = slides.partition_point(|slide| slide.position <= step).min(slides.len() - 1);
    }

    /// Returns a battle or another lesson, if the viewer goes on to one.
    pub fn caption(&mut self, ui: &mut Ui) -> Option<Result<Opening, Error>> {
        let buttons = Panel::bottom("steps")
            .frame(Frame::NONE)
            .show_separator_line(false)
            .show(ui, |ui| ui.horizontal(|ui| self.buttons(ui)).inner);
        let size = if ui.available_width() >= 900.0 { 16.0 } else { 14.5 };
        ScrollArea::vertical()
            .id_salt(self.chosen)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .reaching(ui, |ui| ui.label(RichText::new(&self.slide().caption).size(size)));
        buttons.inner
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Result<Opening, Error>> {
        let (slides, guided) = (self.run.slides.len(), self.run.coach.is_some());
        let primary = |ui: &mut Ui, label| {
            widgets::action(ui, widgets::filled(label, theme::BLUE), Ok(()), Some(Key::Space))
        };
        let (mut take_over, mut opening) = (false, None);
        if widgets::action(
            ui,
            Button::new("Back"),
            widgets::unless(self.chosen > 0, "This is the first step."),
            Some(Key::Backspace),
        ) {
            self.turn(Turn::Back);
        }
        if self.chosen + 1 < slides {
            if primary(ui, "Next (Space)") {
                self.turn(Turn::On);
            }
            if ui.add(widgets::choice("Autoplay", self.playing.is_some())).clicked() {
                self.playing = self.playing.xor(Some(0.0));
            }
        } else if guided {
            take_over = primary(ui, "Take command (Space)");
        } else if let Some(following) = &self.following {
            let button = ui
                .add(widgets::filled("Next lesson", theme::BLUE))
                .on_hover_text(&following.synopsis.scenario.title);
            opening = button.clicked().then(|| Opening::of_lesson(following));
        }
        ui.label(muted(format!("Step {}", self.progress())));
        if !guided {
            let button = |ui: &mut Ui| {
                ui.button("Take over")
                    .on_hover_text("Play on from here, with the game’s own dice.")
                    .clicked()
            };
            take_over = ui.with_layout(Layout::right_to_left(Align::Center), button).inner;
        }
        opening.or(take_over.then(|| {
            let battle = Host::taking_over(&self.run, self.chosen)?;
            let guidance =
                Guidance { coach: self.run.coach.clone(), next_lesson: self.following.clone() };
            Ok(Opening::new(battle).guided(guidance))
        }))
    }

    pub fn turn_dice(&mut self, ui: &Ui, shown: &[ShownDie]) {
        what_if::turn_dice(ui, shown, &self.run.slides[self.chosen].dice, &mut self.changes);
    }

    /// Returns whether the ship, which stands `at` that point, can be dragged.
    pub fn pick_up(&mut self, ship: Option<(&str, Vec2)>) -> bool {
        let held = ship.and_then(|(name, at)| Some((self.run.starts.get(name)?.clone(), at)));
        self.held = held.filter(|(start, at)| R::start_for(start.at, [*at; 2]).is_some());
        self.held.is_some()
    }

    pub fn drag_by(&mut self, offset: Vec2) {
        if let Some((start, at)) = &self.held
            && let Some(to) = R::start_for(start.at, [*at, *at + offset])
        {
            self.changes.move_ship(start, to);
        }
    }

    /// This step's dice, and the lesson's inputs.
    pub fn what_if(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(widgets::strong("What if…"));
        let ship = if self.run.starts.is_empty() { "" } else { "a ship, " };
        ui.label(muted(format!("Drag {ship}a die or a number.")).size(12.0));
        if self.changes != Changes::default() && ui.button("Put the changes back").clicked() {
            self.changes = Changes::default();
        }
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::GOLD, format!("That makes no battle: {fault}"));
        }
        widgets::body(ui, |ui| {
            what_if::fields(ui, &self.lesson.inputs, &self.run.inputs, &mut self.changes);
            let lit: Vec<_> =
                self.run.slides[self.chosen].dice.iter().filter(|die| die.lit).collect();
            for dice in lit.chunk_by(|one, other| one.label == other.label) {
                ui.label(muted(capitalised(&dice[0].label)).color(theme::TEXT));
                ui.horizontal_wrapped(|ui| {
                    dice.iter().for_each(|die| face_field(ui, die, &mut self.changes))
                });
            }
        });
    }

    /// Brings the table to the chosen step, and returns whether it is playing.
    pub fn drive(&mut self, battle: &mut Battle<R>, rules: &mut RulesWindow, seconds: f32) -> bool {
        if self.changes != self.applied {
            self.perform_again(battle, rules);
        }
        self.playing.take_if(|_| self.chosen + 1 == self.run.slides.len());
        let words = self.slide().caption.split_whitespace().count() as f32;
        if let Some(waited) = &mut self.playing {
            *waited += seconds;
            if *waited >= SECONDS_A_SLIDE + SECONDS_A_WORD * words {
                (*waited, self.chosen) = (0.0, self.chosen + 1);
            }
        }
        let (slides, position) = (&self.run.slides, self.run.slides[self.chosen].position);
        let near = |shown: usize| {
            (1..=MOST_STEPS_SHOWN).contains(&position.saturating_sub(slides[shown].position))
        };
        self.age = if self.shown.is_some_and(|shown| shown != self.chosen) {
            0.0
        } else {
            self.age + seconds
        };
        match self.shown.replace(self.chosen) {
            Some(shown) if shown == self.chosen => {}
            Some(shown) if near(shown) && !battle.is_busy() => battle.run_to(position),
            _ => battle.jump_to(position),
        }
        self.playing.is_some()
    }

    /// Stays on the same step, or else on the next that still happens.
    fn perform_again(&mut self, battle: &mut Battle<R>, rules: &mut RulesWindow) {
        self.applied = self.changes.clone();
        let applied = lesson::perform(&self.lesson, &self.changes);
        self.fault = applied.as_ref().err().cloned();
        let Ok(run) = applied else { return };
        let step = self.slide().step;
        self.chosen =
            run.slides.partition_point(|slide| slide.step < step).min(run.slides.len() - 1);
        battle.watch(Host::of_lesson(&run).connect());
        rules.tables = R::tables(battle.view());
        (self.run, self.shown) = (run, None);
    }
}

/// For those who would type the face.
fn face_field(ui: &mut Ui, die: &ThrownDie, changes: &mut Changes) {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.x, spacing.button_padding.x, spacing.interact_size.x) = (3.0, 2.0, 30.0);
    let mut face = die.face;
    let field = DragValue::new(&mut face).range(1..=die.sides).speed(f32::from(die.sides) / 150.0);
    if ui.add(field.update_while_editing(false)).changed() && face != die.face {
        changes.faces.insert(die.id, face);
    }
}
