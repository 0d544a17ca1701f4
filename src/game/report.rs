//! An event put into words, for the log and the dice tray.

use std::fmt::{Debug, Display};

use super::{Side, Sum, Unit};

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub kind: LineKind,
    /// Who did it. A line with no side is a heading, such as a new round.
    pub side: Option<Side>,
    /// What happened, in a plain sentence.
    pub text: String,
    /// The sums and rolls behind it.
    pub working: Option<String>,
    pub roll: Option<ShownRoll>,
    /// The modifiers that the working spells out.
    pub citations: Vec<Citation>,
    /// The units that take part, by which the log is filtered.
    pub units: Vec<Unit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Plain,
    /// It is told again in its round's summary.
    News,
    /// The heading with which that round begins.
    Round(u16),
    /// A line of the scenario's story, or the referee's.
    Story,
    /// It ends the last round.
    Verdict,
    Summary,
}

/// A modifier as it is written in a sum, such as "2 ECM", and the id of its rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Citation {
    pub words: String,
    pub rule: String,
}

impl Citation {
    pub fn all_in<Rule: Copy + Debug + Display>(sum: &Sum<Rule>) -> impl Iterator<Item = Self> {
        sum.modifiers().map(|line| Self {
            words: format!("{} {}", line.value.abs(), line.label),
            rule: format!("{:?}", line.rule),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShownRoll {
    pub title: String,
    pub dice: Vec<(u8, DieLook)>,
    pub result: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DieLook {
    Success,
    Failure,
    Red,
    Black,
}

impl From<bool> for DieLook {
    fn from(succeeded: bool) -> Self {
        if succeeded { DieLook::Success } else { DieLook::Failure }
    }
}

impl Report {
    pub fn heading(text: String) -> Self {
        let (citations, units) = (Vec::new(), Vec::new());
        Self {
            kind: LineKind::Plain,
            side: None,
            text,
            working: None,
            roll: None,
            citations,
            units,
        }
    }

    /// `noun` is what the rules call a round.
    pub fn round(noun: &str, round: u16) -> Self {
        Self {
            kind: LineKind::Round(round),
            ..Self::heading(format!("{} {round}", capitalised(noun)))
        }
    }

    pub fn by(side: Side, text: String) -> Self {
        Self { side: Some(side), ..Self::heading(text) }
    }

    pub fn with_working(self, working: String) -> Self {
        Self { working: Some(working), ..self }
    }

    pub fn about(mut self, unit: impl Into<Unit>) -> Self {
        self.units.push(unit.into());
        self
    }

    /// The sentence, and then its working in brackets.
    pub fn in_full(&self) -> String {
        match &self.working {
            Some(working) => format!("{} ({working}.)", self.text),
            None => self.text.clone(),
        }
    }

    /// Notes the modifiers of a sum that the working spells out.
    pub fn citing<Rule: Copy + Debug + Display>(mut self, sum: &Sum<Rule>) -> Self {
        self.citations.extend(Citation::all_in(sum));
        self
    }

    pub fn with_roll(
        self,
        title: String,
        dice: impl IntoIterator<Item = (u8, impl Into<DieLook>)>,
        result: String,
    ) -> Self {
        let dice = dice.into_iter().map(|(face, look)| (face, look.into())).collect();
        Self { roll: Some(ShownRoll { title, dice, result }), ..self }
    }
}

/// As in "1 hex" and "3 hexes".
pub fn counted(count: impl Into<i64>, one: &str, many: &str) -> String {
    match count.into() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

/// As in "no hits" and "2 hits".
pub fn hit_count(hits: u16) -> String {
    if hits == 0 { "no hits".to_owned() } else { counted(hits, "hit", "hits") }
}

/// As in "second", for the place 1.
pub fn ordinal(place: usize) -> String {
    let words = ["first", "second", "third", "fourth", "fifth", "sixth"];
    words.get(place).map_or_else(|| format!("{}th", place + 1), |&word| word.to_owned())
}

/// As in "12 minutes", "6 hours" or "1 hour 30 minutes".
pub fn duration(minutes: u16) -> String {
    let (hours, rest) =
        (counted(minutes / 60, "hour", "hours"), counted(minutes % 60, "minute", "minutes"));
    match (minutes / 60, minutes % 60) {
        (0, _) => rest,
        (_, 0) => hours,
        _ => format!("{hours} {rest}"),
    }
}

/// With minus signs for its hyphens.
pub fn with_minus(figures: impl Display) -> String {
    figures.to_string().replace('-', "−")
}

/// As in "+2" and "−1".
pub fn signed(number: impl Display) -> String {
    with_minus(format_args!("{number:+}"))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// As in "Altair, Deneb and Vega", or "Altair and 11 others".
pub fn listed(names: impl Iterator<Item: AsRef<str>>) -> String {
    let names: Vec<_> = names.collect();
    match names.iter().map(AsRef::as_ref).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => only.to_owned(),
        [ref rest @ .., last] if rest.len() < 6 => format!("{} and {last}", rest.join(", ")),
        [first, ref rest @ ..] => format!("{first} and {} others", rest.len()),
    }
}

/// As in `; did you mean "Frigate"?`, or nothing if no known word is close.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // Nothing known is this long, and comparing takes time.
    let typed: String = typed.chars().take(100).flat_map(char::to_lowercase).collect();
    let scored = known.into_iter().map(|word| (strsim::jaro(&typed, &word.to_lowercase()), word));
    let nearest = scored.filter(|&(score, _)| score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map_or_else(String::new, |(_, word)| format!("; did you mean \"{word}\"?"))
}
