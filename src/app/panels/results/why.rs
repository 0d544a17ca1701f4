//! Why the battle went as it did: the chances through it, and its turning points.

use bevy_egui::egui::{Button, ProgressBar, Ui};

use super::Next;
use crate::{
    Error,
    app::{
        battle::computer_task::ComputerTask,
        panels::plot,
        tabletop::Tabletop,
        theme,
        widgets::{self, muted},
    },
    game::{Side, View},
    host::Host,
    review::{Progress, Review},
};

pub struct Why<R: Tabletop> {
    task: Option<ComputerTask<Result<Review<R>, Error>>>,
    progress: Progress,
    review: Option<Result<Review<R>, Error>>,
}

impl<R: Tabletop> Why<R> {
    pub fn begin(battle: &Host<R>) -> Self {
        let job = battle.review_job();
        Self {
            progress: job.progress.clone(),
            task: Some(ComputerTask::begin(0, Box::new(job))),
            review: None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.review.is_none()
    }

    /// It gives the chances that were `reader`'s.
    pub fn show(&mut self, ui: &mut Ui, view: &View<R>, reader: Side) -> Option<Next<R>> {
        self.review = self.review.take().or_else(|| ComputerTask::collect(&mut self.task, 0));
        let team = R::lineup(view).team(reader);
        widgets::caption(
            ui,
            &format!("Chance of winning, {0} by {0}. The solid line is for {team}", R::ROUND),
        );
        let review = match &self.review {
            Some(Ok(review)) => review,
            Some(Err(error)) => {
                ui.colored_label(theme::GOLD, error.to_string());
                return None;
            }
            None => {
                ui.label(muted(
                    "The computer is playing on from each moment, to see who would have won.",
                ));
                ui.add(
                    ProgressBar::new(self.progress.share()).desired_height(6.0).fill(theme::BLUE),
                );
                return None;
            }
        };
        let marked: Vec<_> = review.turning_points.iter().map(|point| point.place).collect();
        widgets::halves(ui, |[left, right]| {
            plot::chances(left, &review.chances, &review.rounds_of_chances, reader, &marked);
            right.spacing_mut().item_spacing.y = 4.0;
            let summary = review.summary(view, reader);
            summary
                .reason
                .into_iter()
                .for_each(|reason| drop(right.label(widgets::strong(reason))));
            summary.details.into_iter().for_each(|detail| drop(right.label(detail)));
            right.label(muted(summary.method).size(12.0));
        });
        let mut next = None;
        if review.turning_points.is_empty() {
            ui.label(muted("No one moment changed the chances much."));
        }
        for (point, number) in review.turning_points.iter().zip(1..) {
            let headline = review.headline(point, view, reader);
            let button = Button::new(format!("{number}. {headline}"))
                .right_text(muted("Replay it").color(theme::BLUE))
                .wrap();
            if ui.add_sized([ui.available_width(), 26.0], button).clicked() {
                let note = [headline, point.description.clone()]
                    .into_iter()
                    .chain(point.orders(view))
                    .collect();
                next = Some(Next::TurningPoint {
                    inputs: point.inputs.clone(),
                    note,
                    admirals_plan: point.admirals_plan.clone(),
                });
            }
            ui.add_space(-5.0);
            ui.label(muted(&point.description));
        }
        if !review.weeks.is_empty() {
            let caption = format!("Week by week. Each week’s closing figures have {team} first");
            widgets::caption(ui, &caption);
        }
        for (week, number) in review.weeks.iter().zip(1..) {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().interact_size.y = 0.0;
                ui.label(widgets::strong(format!("Week {number}")));
                ui.label(&week.news);
                ui.label(muted(week.standing(reader)));
            });
        }
        next
    }
}
