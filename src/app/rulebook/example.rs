//! A rule at work: one step of a lesson, with dice and numbers that can be changed.

use bevy_egui::egui::{Frame, Ui};

use crate::{
    Error,
    app::{
        diagram::{self, Style, what_if},
        theme,
        widgets::{self, muted},
    },
    campaign::with_game,
    content::lesson::{LessonFile, LessonInput},
    game::{Explained, RulesTable},
    lesson::{self, Changes, Slide},
};

/// The step as those changes leave it, with the value of each input and the tables in force.
type Outcome = (Slide, Vec<i32>, Vec<RulesTable>);

pub struct Example {
    /// Gives nothing if the step no longer happens.
    play: Box<dyn Fn(&Changes) -> Option<Outcome> + Send + Sync>,
    inputs: Vec<LessonInput>,
    changes: Changes,
    /// The last that there was, and whether it is of the changes in force.
    outcome: Outcome,
    is_current: bool,
}

impl Example {
    /// Steps count from 1.
    pub fn of(lesson: &str, step: usize) -> Result<Self, Error> {
        let file = LessonFile::find(lesson)?;
        let (inputs, play): (_, Box<dyn Fn(&Changes) -> _ + Send + Sync>) = with_game!(file.synopsis.scenario.ruleset, R => {
            let lesson = file.read::<R>()?;
            (lesson.inputs.clone(), Box::new(move |changes: &Changes| {
                let run = lesson::perform(&lesson, changes).ok()?;
                let slide = run.slides.into_iter().find(|slide| slide.step + 1 == step)?;
                Some((slide, run.inputs, R::tables(run.history.state())))
            }))
        });
        let outcome = play(&Changes::default())
            .ok_or_else(|| file.document.error(format!("it has no step {step}")))?;
        Ok(Self { play, inputs, changes: Changes::default(), outcome, is_current: true })
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ((slide, values, tables), mut changes) = (&self.outcome, self.changes.clone());
        widgets::caption(ui, "Example · drag a die or a number");
        Frame::new().fill(theme::SPACE).corner_radius(8).inner_margin(10).show(ui, |ui| {
            let style = Style { em: 13.0, age: f32::MAX, tables };
            let dice = diagram::row(ui, &slide.diagram, ui.available_width(), style);
            what_if::turn_dice(ui, &dice, &slide.dice, &mut changes);
            match self.is_current {
                true => ui.label(muted(&slide.caption).color(theme::TEXT)),
                false => ui.colored_label(theme::GOLD, "With those changes, this never happens."),
            };
            what_if::fields(ui, &self.inputs, values, &mut changes);
        });
        if changes != self.changes {
            let outcome = (self.play)(&changes);
            (self.changes, self.is_current) = (changes, outcome.is_some());
            outcome.into_iter().for_each(|outcome| self.outcome = outcome);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{content::rulebook::Rulebook, game::GameId};

    #[test]
    fn every_example_has_a_picture() {
        for game in GameId::ALL {
            let examples: Vec<_> = Rulebook::of(game)
                .unwrap()
                .topics
                .into_iter()
                .filter_map(|topic| topic.example)
                .collect();
            assert!(examples.len() >= 8, "{game:?}");
            for (lesson, step) in examples {
                assert!(
                    !Example::of(&lesson, step).unwrap().outcome.0.diagram.parts.is_empty(),
                    "{lesson}, {step}"
                );
            }
        }
    }
}
