//! The replay viewer's controls.

use std::ops::{Range, RangeInclusive};

use bevy_egui::egui::{Align, Button, Key, Layout, Sense, Ui, pos2, vec2};

use super::clicker::Turn;
use crate::app::{
    battle::{Battle, Opening},
    screen::Screen,
    table::pace::Pace,
    tabletop::Tabletop,
    theme,
    widgets::{self, muted},
};

/// The least time for which a moment is shown while the replay plays.
const SECONDS_A_MOMENT: f32 = 0.5;
/// Time to take in the position, and the admiral's order on it.
const SECONDS_BEFORE_AN_EXCERPT: f32 = 3.0;

pub struct Timeline {
    /// Where the viewer goes afterwards.
    pub way_out: Screen,
    /// The start, the end, and every position in the record at which the log has a new line.
    moments: Vec<Moment>,
    chosen: usize,
    shown: usize,
    /// While it plays: how long the present moment has been shown.
    playing: Option<f32>,
    excerpt: Option<Excerpt>,
}

/// A stretch that the viewer came to see.
struct Excerpt {
    moments: RangeInclusive<usize>,
    /// Its headline, and then the rest.
    note: Vec<String>,
    /// The place of the one event that it is about.
    event: Option<usize>,
}

struct Moment {
    position: usize,
    round: u16,
    /// Whether the log has a new line there.
    told: bool,
}

impl Timeline {
    /// Takes the battle back to its start.
    pub fn begin<R: Tabletop>(battle: &mut Battle<R>, way_out: Screen) -> Self {
        battle.replay();
        let (record, mut moments) =
            (battle.connection().record(), vec![Moment { position: 0, round: 0, told: false }]);
        let mut position = 0;
        record.retrace(|step, view| {
            position += 1;
            let told = step.events.iter().any(|event| R::report(record.view(), event).is_some());
            if told || position == record.steps().len() {
                moments.push(Moment { position, round: R::round(view), told });
            }
        });
        Self { way_out, moments, chosen: 0, shown: 0, playing: None, excerpt: None }
    }

    /// Waits before those inputs, plays them, and stops.
    pub fn excerpt<R: Tabletop>(
        self,
        battle: &mut Battle<R>,
        inputs: Range<usize>,
        note: Vec<String>,
    ) -> Self {
        let steps = [inputs.start, inputs.end].map(|inputs| battle.connection().steps_of(inputs));
        self.playing_steps(battle, steps, SECONDS_BEFORE_AN_EXCERPT, (note, None))
    }

    /// Plays the step that has that event, and keeps to the event's diagrams.
    pub fn explaining<R: Tabletop>(self, battle: &mut Battle<R>, event: usize) -> Self {
        let step = battle.connection().record().locate(event).map_or(0, |(step, _)| step);
        self.playing_steps(battle, [step, step + 1], 0.0, (Vec::new(), Some(event)))
    }

    /// Plays those rounds, and stops.
    pub fn playing_rounds<R: Tabletop>(
        self,
        battle: &mut Battle<R>,
        rounds: RangeInclusive<u16>,
    ) -> Self {
        let last_of = |round: u16| {
            self.moments[self.moments.partition_point(|moment| moment.round <= round) - 1].position
        };
        let steps = [last_of(rounds.start().saturating_sub(1)), last_of(*rounds.end())];
        self.playing_steps(battle, steps, 0.0, Default::default())
    }

    /// Just before the log's last line.
    pub fn near_the_end<R: Tabletop>(mut self, battle: &mut Battle<R>) -> Self {
        self.chosen =
            self.moments.iter().rposition(|moment| moment.told).map_or(0, |last| last - 1);
        battle.jump_to(self.moments[self.chosen].position);
        Self { shown: self.chosen, ..self }
    }

    fn playing_steps<R: Tabletop>(
        mut self,
        battle: &mut Battle<R>,
        [start, end]: [usize; 2],
        wait: f32,
        (note, event): (Vec<String>, Option<usize>),
    ) -> Self {
        let up_to = |moments: &[Moment], position| {
            moments.partition_point(|moment| moment.position <= position) - 1
        };
        let before = &self.moments[up_to(&self.moments, start)];
        if before.position < start {
            let moment = Moment { position: start, round: before.round, told: false };
            self.moments.insert(up_to(&self.moments, start) + 1, moment);
        }
        let (first, last) = (up_to(&self.moments, start), up_to(&self.moments, end));
        battle.jump_to(start);
        let excerpt = Some(Excerpt { moments: first..=last, note, event });
        Self {
            chosen: first,
            shown: first,
            playing: (first < last).then_some(-wait),
            excerpt,
            ..self
        }
    }

    fn current_excerpt(&self) -> Option<&Excerpt> {
        self.excerpt.as_ref().filter(|excerpt| excerpt.moments.contains(&self.chosen))
    }

    pub fn note(&self) -> Option<&[String]> {
        self.current_excerpt().map(|excerpt| &excerpt.note[..])
    }

    pub fn explained_event(&self) -> Option<usize> {
        self.current_excerpt()?.event
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// Returns whether there was a moment to turn to.
    pub fn turn(&mut self, turn: Turn) -> bool {
        let next = turn.from(self.chosen, self.moments.len());
        (self.chosen, self.playing) = (next.unwrap_or(self.chosen), None);
        next.is_some()
    }

    pub fn is_at_start_of_excerpt(&self) -> bool {
        self.excerpt.as_ref().is_some_and(|excerpt| *excerpt.moments.start() == self.chosen)
    }

    /// Returns a new battle, if the viewer wants to play on from here.
    pub fn show<R: Tabletop>(&mut self, ui: &mut Ui, battle: &Battle<R>) -> Option<Opening> {
        let last = self.moments.len() - 1;
        self.track(ui);
        let row = ui.horizontal(|ui| {
            let ahead = widgets::unless(self.chosen < last, "This is the end.");
            if widgets::action(ui, Button::new("Back"), widgets::unless(self.chosen > 0, "This is the start."), Some(Key::Backspace)) {
                self.turn(Turn::Back);
            }
            if widgets::action(ui, Button::new("Next (Space)"), ahead.clone(), Some(Key::Space)) {
                self.turn(Turn::On);
            }
            if widgets::action(ui, widgets::choice("Autoplay", self.playing.is_some()), ahead, None) {
                self.playing = self.playing.xor(Some(SECONDS_A_MOMENT));
            }
            ui.label(muted(format!("Replay · {} of {last}", self.chosen)));
            let has_whole = battle.connection().is_whole();
            let branch = |ui: &mut Ui| has_whole && ui.button("Play on from here").on_hover_text("As a new battle, once the current order is finished. This one stays as it is.").clicked();
            ui.with_layout(Layout::right_to_left(Align::Center), branch).inner
        });
        let position = row.inner.then(|| self.moments[self.chosen].position)?;
        battle.connection().branch(Some(position)).map(Opening::new)
    }

    /// A bar to click or drag along, with a tick for each round.
    fn track(&mut self, ui: &mut Ui) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::CLICK | Sense::DRAG);
        let (track, last) = (rect.shrink2(vec2(8.0, 10.0)), (self.moments.len() - 1) as f32);
        if let Some(pointer) = response.interact_pointer_pos() {
            let share = ((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0);
            (self.chosen, self.playing) = ((share * last).round() as usize, None);
        }
        let share = |moment: usize| moment as f32 / last.max(1.0);
        let x = |moment| track.left() + track.width() * share(moment);
        widgets::bar(ui.painter(), track, share(self.chosen), theme::BLUE);
        for moment in (1..self.moments.len())
            .filter(|&moment| self.moments[moment].round != self.moments[moment - 1].round)
        {
            ui.painter().vline(x(moment), track.y_range().expand(4.0), (1.5, theme::GOLD));
        }
        ui.painter().circle_filled(pos2(x(self.chosen), track.center().y), 8.0, theme::TEXT);
    }

    /// Brings the table to the chosen moment, and returns whether it is playing.
    pub fn drive<R: Tabletop>(
        &mut self,
        battle: &mut Battle<R>,
        pace: &Pace,
        seconds: f32,
    ) -> bool {
        self.playing.take_if(|_| self.chosen + 1 == self.moments.len());
        if let Some(waited) = &mut self.playing {
            *waited += seconds * R::tempo(battle.view());
            if *waited >= SECONDS_A_MOMENT && pace.is_free() && !battle.is_busy() {
                (*waited, self.chosen) = (0.0, self.chosen + 1);
                let ends = self
                    .excerpt
                    .as_ref()
                    .is_some_and(|excerpt| *excerpt.moments.end() == self.chosen);
                self.playing.take_if(|_| ends);
            }
        }
        let position = self.moments[self.chosen].position;
        match self.chosen.checked_sub(std::mem::replace(&mut self.shown, self.chosen)) {
            Some(0) => {}
            Some(1) if !battle.is_busy() => battle.run_to(position),
            _ => battle.jump_to(position),
        }
        self.playing.is_some()
    }
}
