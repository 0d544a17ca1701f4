//! The lab's forecast of a scenario, which follows its changes, and the offer to make it fair.

use bevy::tasks::{Task, futures::check_ready};
use bevy_egui::egui::{Button, Rect, Sense, Ui, vec2};

use crate::game::Tactics;
use crate::{
    Error,
    app::{
        battle::computer_task::spawn,
        theme,
        widgets::{self, muted},
    },
    content::Content,
    game::Side,
    lab::{Effort, Forecast, Score},
    workshop::balance::{Balanced, FAIR, PROOF, balance},
};

/// The first gives a figure at once, and the last the one that `balance` starts from.
const STAGES: [Effort; 3] =
    [Effort { battles: 40, events: 30_000 }, Effort { battles: 250, events: 250_000 }, PROOF];

/// It follows a set-up of any game.
pub struct LiveForecast<R: Tactics> {
    /// What the rest is about.
    setup: Option<R::Setup>,
    score: Option<Score>,
    stage: usize,
    playing: Option<Task<Option<(Forecast<R>, Score)>>>,
}

impl<R: Tactics> Default for LiveForecast<R> {
    fn default() -> Self {
        Self { setup: None, score: None, stage: 0, playing: None }
    }
}

impl<R: Tactics> LiveForecast<R> {
    pub fn show(&mut self, ui: &mut Ui, setup: &R::Setup, sides: [&str; 2]) {
        self.keep_up(setup);
        if self.playing.is_some() {
            // Drawing every frame would take time from the lab.
            ui.ctx().request_repaint_after_secs(0.1);
        }
        widgets::caption(ui, "Forecast, between cadets");
        bar(ui, self.score);
        ui.label(muted(match self.score {
            Some(score) => score.in_words(sides, R::GAME),
            None if self.playing.is_some() => "Playing it in the lab…".to_owned(),
            None => "There is none until it can be played.".to_owned(),
        }));
    }

    fn keep_up(&mut self, setup: &R::Setup) {
        if self.setup.as_ref() != Some(setup) {
            let (setup, kept) = (setup.clone(), Some(setup.clone()));
            let first = async move { play(Forecast::between_cadets(setup).ok()?, STAGES[0]).await };
            *self = Self { setup: kept, playing: Some(spawn(first)), ..Self::default() };
        }
        if let Some(played) = self.playing.as_mut().and_then(check_ready) {
            (self.score, self.stage) = (played.as_ref().map(|played| played.1), self.stage + 1);
            let next = played.zip(STAGES.get(self.stage));
            self.playing = next.map(|((forecast, _), &effort)| spawn(play(forecast, effort)));
        }
    }
}

/// A battle's forecast, with the offer to make it fair.
pub struct Fairness<R: Content> {
    forecast: LiveForecast<R>,
    searching: Option<Task<Result<Balanced<R>, Error>>>,
    offer: Option<Result<Balanced<R>, Error>>,
}

impl<R: Content> Default for Fairness<R> {
    fn default() -> Self {
        Self { forecast: LiveForecast::default(), searching: None, offer: None }
    }
}

impl<R: Content> Fairness<R> {
    /// Returns the fair set-up, once the player has approved it.
    pub fn show(&mut self, ui: &mut Ui, setup: &R::Setup) -> Option<R::Setup> {
        if self.forecast.setup.as_ref() != Some(setup) {
            (self.searching, self.offer) = (None, None);
        }
        let sides = R::scenario(setup).side_names();
        self.forecast.show(ui, setup, sides);
        if let Some(found) = self.searching.as_mut().and_then(check_ready) {
            (self.searching, self.offer) = (None, Some(found));
        }
        if self.searching.is_some() {
            ui.ctx().request_repaint();
        }
        let allowed = match self.forecast.score {
            Some(score) if FAIR.contains(&score.share) => {
                Err("It is fair: each side scores from 40 to 60%.")
            }
            Some(_) => Ok(()),
            None => Err("There is no forecast yet."),
        };
        if widgets::action(ui, Button::new("Make it fair"), allowed.map_err(str::to_owned), None) {
            self.searching = Some(spawn(balance::<R>(setup.clone(), FAIR)));
        }
        (self.searching.is_some() || self.offer.is_some()).then(|| self.dialog(ui, sides))?
    }

    fn dialog(&mut self, ui: &Ui, sides: [&str; 2]) -> Option<R::Setup> {
        let (mut approved, mut closed) = (false, false);
        let dismissed = widgets::dialog(ui.ctx(), "A fair fight", 460.0, |ui| {
            match &self.offer {
                None => {
                    _ = ui.label("Trying changes in the lab: ships first, then skill, then damage…")
                }
                Some(Err(error)) => _ = ui.colored_label(theme::GOLD, error.to_string()),
                Some(Ok(Balanced { before, after, changes, .. })) => {
                    bar(ui, Some(*before));
                    ui.label(muted(format!("Now: {}", before.in_words(sides, R::GAME))));
                    changes.iter().for_each(|change| _ = ui.label(widgets::strong(change)));
                    if changes.is_empty() {
                        ui.label("Over that many battles it is fair as it is.");
                    }
                    bar(ui, Some(*after));
                    ui.label(muted(format!("Then: {}", after.in_words(sides, R::GAME))));
                }
            }
            ui.horizontal(|ui| {
                if matches!(&self.offer, Some(Ok(offer)) if !offer.changes.is_empty()) {
                    approved = ui.add(widgets::filled("Make the change", theme::BLUE)).clicked();
                }
                closed = ui.button("Leave it as it is").clicked();
            });
        });
        let is_over = approved || closed || dismissed;
        self.searching.take_if(|_| is_over);
        self.offer.take_if(|_| is_over).filter(|_| approved)?.ok().map(|offer| offer.setup)
    }
}

async fn play<R: Tactics>(
    mut forecast: Forecast<R>,
    effort: Effort,
) -> Option<(Forecast<R>, Score)> {
    let score = forecast.play(effort).await.ok()?;
    Some((forecast, score))
}

/// Each side's share, with a tick at each end of what is fair.
fn bar(ui: &mut Ui, score: Option<Score>) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let (track, painter) = (rect.shrink2(vec2(0.0, 3.0)), ui.painter());
    let halves = track.split_left_right_at_fraction(score.map_or(0.5, |score| score.share as f32));
    for (half, side) in <[Rect; 2]>::from(halves).into_iter().zip(Side::BOTH) {
        painter.rect_filled(half, 2.0, score.map_or(theme::LINE, |_| theme::side_colour(side)));
    }
    for share in [FAIR.start(), FAIR.end()] {
        painter.vline(
            rect.left() + rect.width() * *share as f32,
            rect.y_range(),
            (1.5, theme::TEXT),
        );
    }
}
