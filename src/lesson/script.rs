//! Playing a lesson's script. Its dice are entered as typed dice.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{
    Changes, Coach, LessonRun, Slide, ThrownDie,
    caption::{self, Context},
    inputs,
    picture::{EventId, Subject},
    problem::LessonProblem,
};
use crate::{
    content::{
        self, Playable,
        lesson::{Lesson, Step},
    },
    game::{Controller, Dice, History, Input, List, Seat, SeededDice, SetupError, Status, Terms},
};

/// No lesson needs more, so a script that would pass for ever is stopped here.
const MOST_PASSES: usize = 200;
const STRAYED: &str = "Your changes took the battle off the lesson’s path, so some steps were left out. \
    The log shows what happened instead. Take over to play on, or put the changes back.";

/// With no changes, a step that cannot be played is an error. With some, it is left out.
pub fn perform<R: Playable>(
    lesson: &Lesson<R>,
    changes: &Changes,
) -> Result<LessonRun<R>, SetupError> {
    let mut setup =
        content::to_value(&R::complete(lesson.scenario.clone()).map_err(SetupError::new)?);
    let inputs = inputs::apply(&mut setup, &lesson.inputs, changes)?;
    let starts = inputs::starts(&setup);
    let mut player = Player::<R>::new(setup, changes)?;
    let opening = Context::new::<R>(player.history.state(), &player.tables, None);
    let coach =
        (!lesson.tips.is_empty()).then(|| Coach::new(&lesson.tips, &opening)).transpose()?;

    let mut slides = Vec::new();
    for (number, step) in lesson.steps.iter().enumerate() {
        match player.play(number, step) {
            Ok(slide) => slides.push(slide),
            Err(cause) if *changes == Changes::default() => {
                return Err(cause.in_entry(List::STEPS, number));
            }
            Err(_) => {}
        }
    }
    if slides.len() < lesson.steps.len() {
        let end = player.advance_to(usize::MAX);
        slides.push(Slide { caption: STRAYED.to_owned(), step: lesson.steps.len(), ..end });
    }
    if slides.is_empty() {
        return Err(LessonProblem::NoStep.at("steps"));
    }
    Ok(LessonRun { history: player.history, slides, inputs, starts, coach })
}

struct Player<'a, R: Playable> {
    changes: &'a Changes,
    tables: Value,
    /// The battle after all the orders so far.
    history: History<R>,
    /// The battle as the slides have shown it so far, after `position` steps.
    shown: History<R>,
    position: usize,
    /// How many events the captions have passed.
    passed: usize,
    /// The event that they refer to.
    subject: Option<(EventId, R::Event)>,
    thrown: Vec<ThrownDie>,
    /// Those thrown between the last two positions.
    on_show: Vec<ThrownDie>,
}

impl<'a, R: Playable> Player<'a, R> {
    fn new(setup: Value, changes: &'a Changes) -> Result<Self, SetupError> {
        let tables = setup["tables"].clone();
        let setup: R::Setup = serde_json::from_value(setup).map_err(SetupError::new)?;
        let opening = R::start(&setup)?;
        let controllers = R::lineup(&opening).seats().map(|_| Controller::Human).collect();
        let history = History::new(setup, Terms::new(1, true, controllers))?;
        let (thrown, on_show) = Default::default();
        Ok(Self {
            changes,
            tables,
            shown: history.rewound(),
            history,
            position: 0,
            passed: 0,
            subject: None,
            thrown,
            on_show,
        })
    }

    fn play(&mut self, number: usize, step: &Step<R>) -> Result<Slide, SetupError> {
        let acts = step.pass_until.is_some() || !step.orders.is_empty();
        if acts || step.on.is_some() {
            self.subject = None;
        }
        self.give_orders(number, step)?;
        match &step.on {
            Some(kind) => self.find_subject(kind, &step.with)?,
            None if acts => self.passed = self.history.events().count(),
            None => {}
        }
        let from = self.position;
        let mut slide = self.advance_to(match &self.subject {
            Some(((before, _), _)) => before + usize::from(!step.before),
            None if acts => usize::MAX,
            None => self.position,
        });
        let (state, event) = (self.shown.state(), self.subject.as_ref().map(|(_, event)| event));
        let mut context = Context::new::<R>(state, &self.tables, event);
        let (dice, mut cells) = (slide.dice.len(), Vec::new());
        if let Some(&place) = step.rolls.iter().flatten().find(|&&place| place >= dice) {
            return Err(LessonProblem::NoSuchDie { place, dice }.at("rolls"));
        }
        for (place, die) in slide.dice.iter_mut().enumerate() {
            die.lit = step.rolls.as_ref().is_none_or(|rolls| rolls.contains(&place));
        }
        if let Some(title) = &step.table {
            if R::tables(state).iter().all(|table| table.title != title) {
                return Err(LessonProblem::NoSuchTable(title.clone()).at("table"));
            }
            let read = event
                .into_iter()
                .flat_map(|event| R::cells(state, event))
                .filter(|cell| cell.table == title);
            let wanted =
                read.enumerate().filter(|&(place, _)| step.cell.is_none_or(|cell| cell == place));
            cells = wanted.map(|(_, cell)| cell).collect();
        }
        let units: Vec<_> =
            step.show.iter().map(|name| context.unit(name)).collect::<Result<_, _>>()?;
        let (history, event) = (&self.history, self.subject.as_ref().map(|&(id, _)| id));
        let diagram = Subject {
            step,
            history,
            state,
            event,
            taken: from..self.position,
            shown: &units,
            cells,
        }
        .diagram();
        context.note_outcome(diagram.outcome.as_ref());
        Ok(Slide { caption: context.fill(&step.say)?, step: number, units, diagram, ..slide })
    }

    fn give_orders(&mut self, number: usize, step: &Step<R>) -> Result<(), SetupError> {
        let mut spare = SeededDice::new(number as u64);
        let mut give = |player: &mut Self, order| {
            let seat = player.awaited()?;
            for seat in R::lineup(player.history.state()).seats() {
                if !player.history.has_real_dice(seat) {
                    player.history.give(seat, Input::RealDice(true)).map_err(SetupError::new)?;
                }
            }
            player
                .history
                .play(seat, order)
                .map_err(|cause| SetupError::new(cause).at("orders"))?;
            player.throw_dice(number, &step.dice, &mut spare)
        };
        if let Some(question) = &step.pass_until {
            for passes in 0.. {
                if R::question(self.history.state()) == Some(question) {
                    break;
                }
                let least = R::offers(self.history.state())
                    .into_iter()
                    .next()
                    .filter(|_| passes < MOST_PASSES);
                give(
                    self,
                    least.ok_or_else(|| {
                        LessonProblem::NeverAsked(question.clone()).at("pass_until")
                    })?,
                )?;
            }
        }
        step.orders.iter().try_for_each(|order| give(self, order.clone()))?;
        let unused = |purpose: &&String| {
            self.thrown.iter().all(|die| (die.id.0, die.id.1) != (number, purpose))
        };
        match step.dice.keys().find(unused).filter(|_| *self.changes == Changes::default()) {
            Some(purpose) => Err(LessonProblem::DiceNotRolled(purpose.clone()).at("dice")),
            None => Ok(()),
        }
    }

    fn awaited(&self) -> Result<Seat, SetupError> {
        match self.history.status() {
            Status::Awaiting(seat) => Ok(seat),
            Status::Due(_) | Status::Over => Err(LessonProblem::BattleOver.at("orders")),
        }
    }

    /// Answers every roll up to the next decision. `spare` rolls what the script leaves out.
    fn throw_dice(
        &mut self,
        number: usize,
        script: &BTreeMap<String, Vec<u8>>,
        spare: &mut SeededDice,
    ) -> Result<(), SetupError> {
        while let Some(wanted) = self.history.wanted() {
            let (roll, sides) = (wanted.roll, wanted.sides);
            let (label, position) =
                (roll.label::<R>(self.history.state()), self.history.steps().count() + 1);
            let earlier = self
                .thrown
                .iter()
                .filter(|die| (die.id.0, die.id.1) == (number, roll.purpose))
                .count();
            if let Some(&face) = script
                .get(roll.purpose)
                .into_iter()
                .flatten()
                .skip(earlier)
                .find(|&&face| !(1..=sides).contains(&face))
            {
                return Err(LessonProblem::NoSuchFace {
                    purpose: roll.purpose.to_owned(),
                    sides,
                    face,
                }
                .at("dice"));
            }
            let mut faces = Vec::new();
            for place in earlier..earlier + usize::from(wanted.count) {
                let (id, Ok(rolled)) = ((number, roll.purpose, place), spare.die(roll, sides));
                let scripted = script.get(roll.purpose).and_then(|faces| faces.get(place));
                let face = *self.changes.faces.get(&id).or(scripted).unwrap_or(&rolled);
                self.thrown.push(ThrownDie {
                    id,
                    label: label.clone(),
                    sides,
                    face,
                    lit: false,
                    position,
                });
                faces.push(face);
            }
            self.history
                .give(roll.seat, Input::Faces(faces))
                .map_err(|cause| SetupError::new(cause).at("dice"))?;
        }
        Ok(())
    }

    fn find_subject(
        &mut self,
        kind: &str,
        with: &BTreeMap<String, String>,
    ) -> Result<(), SetupError> {
        let fits = |event: &R::Event| {
            let (its_kind, values) = caption::opened(event);
            let held = |path| caption::in_words(&caption::look_up(&values, path)?);
            its_kind == kind
                && with.iter().all(|(path, wanted)| held(path).as_ref() == Some(wanted))
        };
        let events = self.history.steps().enumerate().flat_map(|(before, events)| {
            events.iter().enumerate().map(move |(place, event)| ((before, place), event))
        });
        let found = events.enumerate().skip(self.passed).find(|(_, (_, event))| fits(event));
        let (place, (id, event)) =
            found.ok_or_else(|| LessonProblem::NoSuchEvent(kind.to_owned()).at("on"))?;
        (self.passed, self.subject) = (place + 1, Some((id, event.clone())));
        Ok(())
    }

    /// A slide with the log and the dice up to that position, or to the last that there is.
    fn advance_to(&mut self, position: usize) -> Slide {
        let (from, mut log) = (self.position, Vec::new());
        while self.position < position
            && let Some(events) = self.shown.play_back(&self.history).map(<[_]>::to_vec)
        {
            self.position += 1;
            log.extend(
                events
                    .iter()
                    .filter_map(|event| R::report(self.shown.state(), event))
                    .map(|report| report.in_full()),
            );
        }
        if self.position > from {
            self.on_show = self
                .thrown
                .iter()
                .filter(|die| (from + 1..=self.position).contains(&die.position))
                .cloned()
                .collect();
        }
        Slide { log, position: self.position, dice: self.on_show.clone(), ..Slide::default() }
    }
}
