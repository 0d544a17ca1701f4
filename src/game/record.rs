//! A battle's past as one seat may know it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Seat;
use super::{Entry, Explained, Input, LineKind, Log, Losses, Phase, Role, Ruleset, Status, View};

/// One step of the rules, redacted for a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Step<R: Ruleset> {
    /// `None` for the events by which an order or an edit enters the battle.
    pub phase: Option<Phase>,
    pub events: Vec<R::Event>,
}

/// It has no trace of a step that the seat saw nothing of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Record<R: Ruleset> {
    opening: View<R>,
    steps: Vec<Step<R>>,
    view: View<R>,
    /// Each time that a seat took up real dice or put them down, with how many steps came before.
    real_dice: Vec<(usize, Seat, bool)>,
}

impl<R: Ruleset> Record<R> {
    /// Before any step.
    pub fn new(opening: View<R>) -> Self {
        Self { view: opening.clone(), opening, steps: Vec::new(), real_dice: Vec::new() }
    }

    /// Takes a step that was redacted for the same seat.
    pub fn push(&mut self, step: Step<R>) {
        self.view.apply(&step.events);
        self.steps.push(step);
    }

    /// From the next step on.
    pub fn note_real_dice(&mut self, seat: Seat, real: bool) {
        self.real_dice.push((self.steps.len(), seat, real));
    }

    pub fn opening(&self) -> &View<R> {
        &self.opening
    }

    pub fn steps(&self) -> &[Step<R>] {
        &self.steps
    }

    /// After the last step.
    pub fn view(&self) -> &View<R> {
        &self.view
    }

    pub fn events(&self) -> impl Iterator<Item = &R::Event> {
        events_of(&self.steps)
    }

    /// The seats that threw real dice in that step.
    pub fn real_dice_at(&self, step: usize) -> Vec<Seat> {
        let mut seats = Vec::new();
        for &(_, seat, real) in self.real_dice.iter().take_while(|change| change.0 <= step) {
            seats.retain(|&other| other != seat);
            seats.extend(real.then_some(seat));
        }
        seats
    }

    /// The step that has that one of all the events, and the event's place in it.
    pub fn locate(&self, mut event: usize) -> Option<(usize, usize)> {
        self.steps.iter().enumerate().find_map(|(number, step)| {
            let place = event;
            event = event.saturating_sub(step.events.len());
            (place < step.events.len()).then_some((number, place))
        })
    }

    /// Shows `look` each step with the view that it leaves.
    pub fn retrace(&self, mut look: impl FnMut(&Step<R>, &View<R>)) {
        let mut view = self.opening.clone();
        for step in &self.steps {
            view.apply(&step.events);
            look(step, &view);
        }
    }
}

impl<R: Explained> Record<R> {
    /// The log before any step.
    pub fn blank_log(&self) -> Log {
        Log::new::<R>(&self.opening)
    }

    /// Adds those steps to the log, as a `view` from after them may know them.
    pub fn tell(&self, steps: Range<usize>, view: &View<R>, log: &mut Log) {
        for event in events_of(&self.steps[steps]) {
            log.add::<R>(view, event);
        }
    }

    /// The whole log as plain text, with its working.
    pub fn log_text(&self, seed: u64) -> String {
        let mut log = self.blank_log();
        self.tell(0..self.steps.len(), &self.view, &mut log);
        let lines = log.lines().iter().map(|line| match (line.kind, line.side) {
            (LineKind::Summary, _) => format!("  * {}", line.text),
            (_, Some(_)) => line.in_full(),
            (_, None) => format!("\n{}", line.in_full()),
        });
        let title = format!("{} ({}), seed {seed}", R::lineup(&self.view).title, R::GAME.title());
        [title].into_iter().chain(lines).map(|line| line + "\n").collect()
    }

    pub fn losses(&self) -> Losses {
        let mut losses = Losses::default();
        self.events().for_each(|event| R::note_losses(&self.view, event, &mut losses));
        losses
    }
}

fn events_of<R: Ruleset>(steps: &[Step<R>]) -> impl Iterator<Item = &R::Event> {
    steps.iter().flat_map(|step| &step.events)
}

/// Keeps one seat's record up with a battle. It stays with the host, since it counts every input.
#[derive(Clone)]
pub struct Recorder<R: Ruleset> {
    role: Role,
    record: Record<R>,
    /// By input: how many steps the record had before it.
    starts: Vec<usize>,
    /// How many of its steps have had their events taken out.
    forgotten: usize,
}

impl<R: Ruleset> Recorder<R> {
    /// Of a battle that went from `opening` through those entries.
    pub fn of(
        opening: &R::State,
        entries: impl Iterator<Item: AsRef<Entry<R>>>,
        role: impl Into<Role>,
    ) -> Self {
        let (role, mut state) = (role.into(), opening.clone());
        let record = Record::new(R::view(opening, role));
        let mut recorder = Self { role, record, starts: Vec::new(), forgotten: 0 };
        for entry in entries {
            let Entry { seat, input, steps, .. } = entry.as_ref();
            recorder.note_input(*seat, input);
            for (place, events) in steps.iter().enumerate() {
                let given = place == 0 && matches!(input, Input::Order(_) | Input::Edit(_));
                let phase = match R::status(&state) {
                    Status::Due(phase) if !given => Some(phase),
                    _ => None,
                };
                events.iter().for_each(|event| R::apply(&mut state, event));
                recorder.note_step(phase, events, &state);
            }
        }
        recorder
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn record(&self) -> &Record<R> {
        &self.record
    }

    pub fn note_input(&mut self, seat: Seat, input: &Input<R>) {
        if let Input::RealDice(real) = *input {
            self.record.note_real_dice(seat, real);
        }
        self.starts.push(self.record.steps.len());
    }

    /// Takes a step's true events, and the true state that they leave.
    pub fn note_step(&mut self, phase: Option<Phase>, events: &[R::Event], state: &R::State) {
        let events = match self.role {
            Role::Referee => events.to_vec(),
            role => R::redact(&self.record.view, role, events, state),
        };
        if !events.is_empty() {
            self.record.push(Step { phase, events });
        }
    }

    /// Keeps only the number of the steps so far, for a server that has sent them on.
    pub fn forget_steps(&mut self) {
        self.record.steps[self.forgotten..].iter_mut().for_each(|step| step.events = Vec::new());
        self.forgotten = self.record.steps.len();
    }

    pub fn has_steps_from(&self, first: usize) -> bool {
        first >= self.forgotten
    }

    /// How many steps of the record came of that many inputs.
    pub fn steps_of(&self, inputs: usize) -> usize {
        self.starts.get(inputs).copied().unwrap_or(self.record.steps.len())
    }

    /// How many inputs it takes to reach that many steps of the record.
    pub fn inputs_for(&self, steps: usize) -> usize {
        self.starts.partition_point(|&start| start < steps)
    }
}
