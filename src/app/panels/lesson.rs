//! A lesson on the table: its caption, its steps, and the dice and inputs that the viewer may change.

use bevy_egui::egui::{
    Align, Align2, Button, CursorIcon, DragValue, Frame, Key, Layout, Margin, Panel, RichText,
    ScrollArea, Sense, Ui,
};

use crate::{
    Error,
    app::{
        battle::{Battle, Guidance, Opening, opening::OpenLesson},
        rulebook::{self, RulesWindow, table::Grid},
        tabletop::Tabletop,
        theme,
        widgets::{self, Scrolling, forms, muted},
    },
    content::lesson::{Lesson, LessonFile},
    game::{SetupError, capitalised},
    host::Host,
    lesson::{self, Changes, LessonRun, Slide},
};

/// Autoplay gives each caption this long, and so much more for each word.
const SECONDS_A_SLIDE: f32 = 2.0;
const SECONDS_A_WORD: f32 = 0.3;
/// More steps of the rules than this between two slides are jumped, and not acted out.
const MOST_STEPS_SHOWN: usize = 12;

pub struct LessonPanel<R: Tabletop> {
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
}

impl<R: Tabletop> LessonPanel<R> {
    pub fn new(OpenLesson { lesson, following, run }: OpenLesson<R>) -> Self {
        Self {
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
            (self.chosen, self.playing) = (self.chosen - 1, None);
        }
        if self.chosen + 1 < slides {
            if primary(ui, "Next (Space)") {
                (self.chosen, self.playing) = (self.chosen + 1, None);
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
        ui.label(muted(format!("Step {} of {slides}", self.chosen + 1)));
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

    /// Takes the top of the panel for this step's dice and the lesson's inputs.
    pub fn what_if(&mut self, ui: &mut Ui) {
        let dice = &self.run.slides[self.chosen].dice;
        if dice.is_empty() && self.lesson.inputs.is_empty() && self.changes == Changes::default() {
            return;
        }
        ScrollArea::vertical()
            .id_salt("what if")
            .max_height(ui.ctx().viewport_rect().height() * 0.4)
            .min_scrolled_height(ui.ctx().viewport_rect().height() * 0.4)
            .reaching(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.label(widgets::strong("What if…"));
                ui.label(muted("Drag a number, or click it and type.").size(12.0));
                let mut labels: Vec<&String> = Vec::new();
                dice.iter().for_each(|die| {
                    if !labels.contains(&&die.label) {
                        labels.push(&die.label)
                    }
                });
                for label in labels {
                    ui.label(muted(capitalised(label)).color(theme::TEXT));
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing.x = 3.0;
                        ui.spacing_mut().button_padding.x = 2.0;
                        ui.spacing_mut().interact_size.x = 30.0;
                        for die in dice.iter().filter(|die| die.label == *label) {
                            let mut face = die.face;
                            let edge =
                                if die.lit { (2.0, theme::GOLD) } else { (1.0, theme::LINE) };
                            ui.visuals_mut().widgets.inactive.bg_stroke = edge.into();
                            if ui
                                .add(
                                    DragValue::new(&mut face)
                                        .range(1..=die.sides)
                                        .speed(f32::from(die.sides) / 150.0)
                                        .update_while_editing(false),
                                )
                                .changed()
                                && face != die.face
                            {
                                self.changes.faces.insert(die.id, face);
                            }
                        }
                    });
                }
                for (place, (knob, &given)) in
                    self.lesson.inputs.iter().zip(&self.run.inputs).enumerate()
                {
                    let held = *self.changes.inputs.get(&place).unwrap_or(&given);
                    let mut value = held;
                    forms::number(ui, &knob.label, &mut value, knob.range.0..=knob.range.1);
                    if value != held {
                        self.changes.inputs.insert(place, value);
                    }
                }
                if let Some(fault) = &self.fault {
                    ui.colored_label(theme::GOLD, format!("That makes no battle: {fault}"));
                }
                if self.changes != Changes::default() && ui.button("Put the changes back").clicked()
                {
                    self.changes = Changes::default();
                }
            });
        ui.separator();
    }

    /// Takes the left of the panel for the table that this step speaks of, if it has one.
    pub fn table(&self, ui: &mut Ui, rules: &mut RulesWindow) -> bool {
        let slide = self.slide();
        let Some(table) = slide.table.as_ref().and_then(|title| rules.table(title)) else {
            return false;
        };
        let panel =
            Panel::left("lesson table").exact_size(ui.available_width() * 0.56).resizable(false);
        let shown = panel
            .frame(Frame::new().inner_margin(Margin { right: 14, ..Margin::ZERO }))
            .show(ui, |ui| {
                let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
                let painter = ui.painter_at(rect);
                let title = painter.text(
                    rect.left_top(),
                    Align2::LEFT_TOP,
                    table.title,
                    theme::bold(12.5),
                    theme::TEXT,
                );
                let legend =
                    format!("  {} Click to see all of it.", rulebook::table::legend(table));
                painter.text(
                    title.right_bottom(),
                    Align2::LEFT_BOTTOM,
                    legend,
                    theme::regular(11.0),
                    theme::MUTED,
                );
                Grid::new(table, &slide.cells)
                    .excerpt(&painter, rect.with_min_y(rect.top() + 18.0));
                response.on_hover_cursor(CursorIcon::PointingHand).clicked()
            });
        if shown.inner {
            rules.open_table(table.title, slide.cells.clone());
        }
        true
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
