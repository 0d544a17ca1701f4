//! An event or a figure as a picture: a few kinds of drawing, which every rule system fills in.

use std::fmt::Display;

use super::{
    DieLook, Explained, Ruleset, Side, Sum, TableCell, Unit, capitalised, signed, with_minus,
};

/// One stage of an explanation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    /// From left to right. Where there is little room, the last are left out.
    pub parts: Vec<Part>,
    pub marks: Vec<Mark>,
    /// The cell that this stage reads, by which a lesson's step finds it.
    pub cell: Option<TableCell>,
    /// How the stage came out, in a sentence that a caption can quote.
    pub outcome: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub heading: String,
    pub drawing: Drawing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Drawing {
    /// The last term is the total.
    Sum(Vec<Term>),
    Bars {
        bars: Vec<Bar>,
        against: Against,
    },
    /// Things that happen in order, of which so many have.
    Steps {
        steps: Vec<String>,
        taken: usize,
    },
    Gauges(Vec<Gauge>),
    /// Its terms add dice or take them away, and then those that are left are rolled.
    Pool {
        terms: Vec<(String, i32)>,
        faces: Vec<u8>,
        needs: i32,
        result: String,
    },
    /// Rolls against the bands of a scale that starts at 1. A roll has its total and its dice.
    Scale {
        bands: Vec<Band>,
        rolls: Vec<(i32, Vec<u8>)>,
    },
    Dice {
        dice: Vec<(u8, DieLook)>,
        result: String,
    },
    /// The chance of each count from 0, and the count that came.
    Odds {
        chances: Vec<f64>,
        rolled: Option<usize>,
    },
    /// It sets out at the first gate's strength, and has passed so many.
    Beam {
        gates: Vec<Gate>,
        passed: usize,
    },
    /// Part of the table with that title.
    Chart {
        table: String,
        lit: Vec<TableCell>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub label: String,
    pub text: String,
    /// The total, once it is counted.
    pub running: f32,
    pub die: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    pub text: String,
    pub value: f32,
    pub side: Side,
    pub lit: bool,
}

/// What bars are held against.
#[derive(Clone, Debug, PartialEq)]
pub enum Against {
    None,
    /// Each other: they sort themselves, the highest first.
    Ranking,
    Line(f32, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    pub label: String,
    pub kind: GaugeKind,
    pub full: f32,
    pub before: f32,
    pub after: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GaugeKind {
    Shields,
    Armor,
    Hull,
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub up_to: i32,
    pub label: String,
    pub luck: Fortune,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fortune {
    Good,
    Middling,
    Bad,
}

/// Something that a beam must pass.
#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    pub label: String,
    /// The beam's strength beyond it, and that in words.
    pub strength: f32,
    pub text: String,
    pub is_shield: bool,
    /// Its roll, if it takes one, and whether that succeeded.
    pub roll: Option<(u8, bool)>,
}

/// A place on the table, in a rule system's own numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(pub [i32; 2]);

/// What is drawn among the ships.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A measuring line, with a tick for each of so many lengths.
    Range {
        ends: [Unit; 2],
        lengths: u16,
        label: String,
    },
    Arrow {
        ends: [Unit; 2],
        label: String,
    },
    Beam {
        ends: [Unit; 2],
        gates: Vec<Gate>,
        passed: usize,
    },
    /// A way across the table. If it is `counted`, each spot after the first has its number.
    Trail {
        spots: Vec<Spot>,
        counted: bool,
        label: String,
    },
    Tag(Unit, String),
}

/// An event, among the others of its step, between the states around that step.
pub struct Scene<'a, R: Ruleset> {
    pub before: &'a R::State,
    pub after: &'a R::State,
    pub step: &'a [R::Event],
    pub place: usize,
}

impl<'a, R: Explained> Scene<'a, R> {
    pub fn event(&self) -> &'a R::Event {
        &self.step[self.place]
    }

    /// The step's events up to this one, and with it.
    pub fn so_far(&self) -> &'a [R::Event] {
        &self.step[..=self.place]
    }

    /// Its own diagrams, or else one of what its line in the log says.
    pub fn diagrams(&self) -> Vec<Diagram> {
        let own = R::diagrams(self);
        let Some(report) = R::report(self.after, self.event()).filter(|_| own.is_empty()) else {
            return own;
        };
        let dice = report
            .roll
            .map(|roll| Drawing::Dice { dice: roll.dice, result: roll.result }.headed(roll.title));
        let portraits = report.units.iter().flat_map(|&unit| R::portrait(self.after, unit, None));
        vec![Diagram::of(dice.into_iter().chain(portraits))]
    }
}

impl Diagram {
    pub fn of(parts: impl IntoIterator<Item = Part>) -> Self {
        Self { parts: parts.into_iter().collect(), ..Self::default() }
    }

    pub fn marked(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }

    pub fn reading(self, cell: TableCell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    pub fn ending(self, outcome: impl Into<String>) -> Self {
        Self { outcome: Some(outcome.into()), ..self }
    }
}

impl Drawing {
    pub fn headed(self, heading: impl Into<String>) -> Part {
        Part { heading: heading.into(), drawing: self }
    }

    pub fn chart(cell: TableCell) -> Self {
        Self::Chart { table: cell.table.to_owned(), lit: vec![cell] }
    }

    pub fn bars(bars: impl IntoIterator<Item = Bar>, against: Against) -> Self {
        Self::Bars { bars: bars.into_iter().collect(), against }
    }

    /// Each of the `rolls` of a d100 succeeds at or under `percent`.
    pub fn percentile(percent: u8, [good, bad]: [&str; 2], rolls: &[u8]) -> Self {
        let bands =
            vec![Band::new(percent, good, Fortune::Good), Band::new(100, bad, Fortune::Bad)];
        Self::Scale { bands, rolls: rolls.iter().map(|&roll| (roll.into(), vec![roll])).collect() }
    }
}

impl Bar {
    pub fn new(side: Side, label: impl Into<String>, value: impl Into<f64>) -> Self {
        let value = value.into();
        Self { label: label.into(), text: with_minus(value), value: value as f32, side, lit: false }
    }

    pub fn lit_if(self, lit: bool) -> Self {
        Self { lit, ..self }
    }

    pub fn reading(self, text: impl ToString) -> Self {
        Self { text: text.to_string(), ..self }
    }
}

impl Gauge {
    pub fn new<N: Into<f64>>(label: impl Into<String>, kind: GaugeKind, points: [N; 3]) -> Self {
        let [full, before, after] = points.map(|points| points.into() as f32);
        Self { label: label.into(), kind, full, before, after }
    }

    pub fn steady(
        label: impl Into<String>,
        kind: GaugeKind,
        points: impl Into<f64> + Copy,
    ) -> Self {
        Self::new(label, kind, [points; 3])
    }
}

impl Band {
    pub fn new(up_to: impl Into<i32>, label: impl Into<String>, luck: Fortune) -> Self {
        Self { up_to: up_to.into(), label: label.into(), luck }
    }
}

/// Builds a [`Drawing::Sum`], term by term.
#[derive(Default)]
pub struct Addition(Vec<Term>);

impl Addition {
    pub fn of<Rule: Copy + Display>(sum: &Sum<Rule>) -> Self {
        sum.lines()
            .into_iter()
            .fold(Self::default(), |terms, line| terms.plus(line.label, line.value))
    }

    /// Of a sum whose first term is a die.
    pub fn rolled<Rule: Copy + Display>(sum: &Sum<Rule>) -> Self {
        let mut terms = Self::of(sum);
        terms.0.iter_mut().take(1).for_each(|term| term.die = u8::try_from(sum.first()).ok());
        terms
    }

    fn running(&self) -> f64 {
        self.0.last().map_or(0.0, |term| term.running.into())
    }

    pub fn plus(self, label: impl AsRef<str>, value: impl Into<f64>) -> Self {
        let (value, running) = (value.into(), self.running());
        let text = if self.0.is_empty() { with_minus(value) } else { signed(value) };
        self.making(label, running + value).reading(text)
    }

    /// A term that is no addition, and leaves that total.
    pub fn making(mut self, label: impl AsRef<str>, total: impl Into<f64>) -> Self {
        let (label, total) = (label.as_ref(), total.into());
        // A die's name, such as d10, has no capital.
        let label = if label.starts_with("d1") { label.to_owned() } else { capitalised(label) };
        self.0.push(Term { label, text: with_minus(total), running: total as f32, die: None });
        self
    }

    /// Words the last term's value.
    pub fn reading(mut self, text: impl ToString) -> Self {
        self.0.last_mut().into_iter().for_each(|term| term.text = text.to_string());
        self
    }

    /// Says that the last term is that die's doing.
    pub fn by_die(mut self, face: u8) -> Self {
        self.0.last_mut().into_iter().for_each(|term| term.die = Some(face));
        self
    }

    pub fn total(self, label: &str) -> Drawing {
        let running = self.running();
        self.making(label, running).drawn()
    }

    /// With its last term as the total.
    pub fn drawn(self) -> Drawing {
        Drawing::Sum(self.0)
    }
}
