//! The diagrams of whichever event is being explained.

use super::Battle;
use crate::game::{
    Tactics, View,
    diagram::{Diagram, Scene},
};

/// How much of an event is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Its last stage, and nothing unless it has a picture of its own.
    Glance,
    LastStage,
    EveryStage,
}

pub struct Explainer<R: Tactics> {
    /// The record's edition, and the event's place among all of its events.
    subject: Option<(u64, usize)>,
    /// The view after so many steps of that edition, from which a later event is reached sooner.
    passed: Option<(u64, usize, View<R>)>,
    pub stages: Vec<Diagram>,
    pub stage: usize,
    /// For how many seconds that stage has been shown.
    pub age: f32,
    /// Whether it goes on to the next stage by itself.
    pub running: bool,
}

impl<R: Tactics> Default for Explainer<R> {
    fn default() -> Self {
        Self { subject: None, passed: None, stages: Vec::new(), stage: 0, age: 0.0, running: false }
    }
}

impl<R: Tactics> Explainer<R> {
    const SECONDS_A_STAGE: f32 = 2.8;

    pub fn diagram(&self) -> Option<&Diagram> {
        self.stages.get(self.stage)
    }

    pub fn turn_to(&mut self, battle: &Battle<R>, event: Option<usize>, depth: Depth) {
        let subject = event.map(|event| (battle.connection.edition(), event));
        if std::mem::replace(&mut self.subject, subject) != subject {
            self.stages = subject
                .and_then(|subject| self.stages_of(battle, subject, depth))
                .unwrap_or_default();
            self.stage =
                if depth == Depth::EveryStage { 0 } else { self.stages.len().saturating_sub(1) };
            (self.age, self.running) = (0.0, true);
        }
    }

    fn stages_of(
        &mut self,
        battle: &Battle<R>,
        (edition, event): (u64, usize),
        depth: Depth,
    ) -> Option<Vec<Diagram>> {
        let record = battle.connection.record();
        let (step, place) = record.locate(event)?;
        self.passed.take_if(|passed| passed.0 != edition || passed.1 > step);
        let (_, passed, before) =
            self.passed.get_or_insert_with(|| (edition, 0, record.opening().clone()));
        record.steps()[std::mem::replace(passed, step)..step]
            .iter()
            .for_each(|step| before.apply(&step.events));
        let (mut after, events) = (before.clone(), &record.steps()[step].events);
        after.apply(events);
        let scene = Scene::<R> { before, after: &after, step: events, place };
        Some(if depth == Depth::Glance { R::diagrams(&scene) } else { scene.diagrams() })
    }

    /// Returns whether it has more to show.
    pub fn pass(&mut self, seconds: f32) -> bool {
        let more = self.running && self.stage + 1 < self.stages.len();
        self.age += seconds;
        if more && self.age > Self::SECONDS_A_STAGE {
            (self.stage, self.age) = (self.stage + 1, 0.0);
        }
        more
    }
}
