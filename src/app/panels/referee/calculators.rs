//! The calculators, as forms whose answers follow every change.

use bevy_egui::egui::{Context, ScrollArea, Ui};

use crate::{
    Error,
    app::{
        panels::odds,
        tabletop::Forms,
        theme,
        widgets::{self, Scrolling, forms::one_of, muted},
    },
    content::Playable,
    game::{Answer, RulesetId, SetupError, View},
    rules::with_ruleset,
};

pub struct Calculators {
    all: Vec<(String, Box<dyn AnyCalculator>)>,
    chosen: usize,
}

/// A calculator of whatever rule system.
trait AnyCalculator: Send + Sync {
    fn form(&mut self, ui: &mut Ui);
    fn answer(&mut self) -> &Result<Answer, SetupError>;
}

struct Calculator<R: Forms> {
    question: R::Calculation,
    /// The last question and its answer, which may be slow to work out.
    answered: Option<(R::Calculation, Result<Answer, SetupError>)>,
    /// A battle that holds the built-in tables.
    example: View<R>,
}

impl<R: Forms> AnyCalculator for Calculator<R> {
    fn form(&mut self, ui: &mut Ui) {
        R::calculator_form(ui, &mut self.question);
    }

    fn answer(&mut self) -> &Result<Answer, SetupError> {
        self.answered.take_if(|(asked, _)| *asked != self.question);
        let answer = || (self.question.clone(), R::calculate(&self.question, &self.example));
        &self.answered.get_or_insert_with(answer).1
    }
}

impl Calculators {
    pub fn new() -> Result<Self, Error> {
        let mut calculators = Self { all: Vec::new(), chosen: 0 };
        for ruleset in RulesetId::ALL {
            with_ruleset!(ruleset, R => calculators.add::<R>()?);
        }
        Ok(calculators)
    }

    fn add<R: Forms>(&mut self) -> Result<(), Error> {
        let example = R::example()?;
        for (noun, question) in R::calculators() {
            let calculator = Calculator::<R> { question, answered: None, example: example.clone() };
            self.all.push((format!("{} {noun}", R::ID.title()), Box::new(calculator)));
        }
        Ok(())
    }

    /// Shows them on their own, and returns whether they were closed.
    pub fn dialog(&mut self, ctx: &Context) -> bool {
        let mut closed = false;
        let dismissed = widgets::dialog(ctx, "Calculators", 860.0, |ui| {
            ui.vertical(|ui| {
                ui.set_height((ctx.viewport_rect().height() - 200.0).min(500.0));
                self.show(ui);
            });
            closed = ui.button("Close").clicked();
        });
        closed || dismissed
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let titles: Vec<_> = self.all.iter().map(|(title, _)| title.as_str()).enumerate().collect();
        one_of(ui, &mut self.chosen, &titles);
        ScrollArea::vertical().auto_shrink(false).reaching(ui, |ui| {
            widgets::halves(ui, |[left, right]| {
                let calculator = &mut self.all[self.chosen].1;
                calculator.form(left);
                left.label(muted("The odds are exact, and use the built-in tables."));
                match calculator.answer() {
                    Ok(answer) => show_answer(right, answer),
                    Err(cause) => drop(right.colored_label(theme::GOLD, cause.sentence())),
                }
            })
        });
    }
}

fn show_answer(ui: &mut Ui, answer: &Answer) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for (name, value) in &answer.lines {
        widgets::row(ui, name, widgets::strong(value));
    }
    for plot in &answer.plots {
        widgets::caption(ui, plot.title);
        odds::histogram(ui, &plot.chances, 130.0, |_| ("", theme::BLUE));
    }
}
