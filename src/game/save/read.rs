//! Reading a save, and checking it against the rules. Nothing here writes.

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use thiserror::Error;

use super::format::{Chain, Header, MAGIC, Preamble, VERSION, to_line};
use crate::game::{Entry, GameId, History, Input, Ruleset};

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum SaveError {
    #[error("this is not a Starboard save")]
    NotASave,
    #[error(
        "this save is in format {0}, from a newer Starboard; this one reads format {VERSION}. \
         Update Starboard to open it"
    )]
    Newer(u32),
    #[error("this save needs a newer Starboard: {0}")]
    UnknownRuleset(String),
    #[error("this save is damaged at line {line}: {cause}")]
    Damaged { line: usize, cause: String },
    #[error("the rules disagree with this save at line {line}: {difference}")]
    Differs { line: usize, difference: String },
}

pub struct Loaded<R: Ruleset> {
    pub history: History<R>,
    /// Set if an unfinished last line was dropped.
    pub notice: Option<&'static str>,
}

pub struct Verified<R: Ruleset> {
    pub loaded: Loaded<R>,
    /// Where the rules first disagree, if they do so only before a server took the battle up. An
    /// older version may have played that part, and the players came to the table as it left it.
    pub before_table: Option<SaveError>,
}

/// A save whose version and rule system are known.
pub struct SaveText<'a> {
    pub ruleset: GameId,
    header: &'a str,
    entries: Vec<&'a str>,
    torn: bool,
}

const HEADER_LINE: usize = 2;

impl<'a> SaveText<'a> {
    pub fn is_save(text: &str) -> bool {
        text.starts_with(MAGIC)
    }

    pub fn new(text: &'a str) -> Result<Self, SaveError> {
        if !Self::is_save(text) {
            return Err(SaveError::NotASave);
        }
        let mut lines = text.trim_end().lines();
        let preamble: Preamble = parse(lines.next().unwrap_or_default(), 1)?;
        match preamble.version {
            VERSION => {}
            0 => return Err(damaged(1, "there is no format 0")),
            newer => return Err(SaveError::Newer(newer)),
        }
        let ruleset = preamble.ruleset.try_into().map_err(SaveError::UnknownRuleset)?;
        let header = lines.next().ok_or_else(|| damaged(HEADER_LINE, "the set-up is missing"))?;
        let mut entries: Vec<&str> = lines.collect();
        // A write that was cut short leaves a last line with no end.
        let torn =
            !text.ends_with('\n') && entries.pop_if(|last| !Chain::is_complete(last)).is_some();
        Ok(Self { ruleset, header, entries, torn })
    }

    /// Applies the saved events, and runs no rule. Anyone can work out a checksum, so each is vetted.
    pub fn load<R: Ruleset>(&self) -> Result<Loaded<R>, SaveError> {
        self.check_sums()?;
        Ok(self.loaded(self.rerun_from(self.entries.len())?))
    }

    /// Plays the saved orders through today's rules, and names the first difference.
    pub fn verify<R: Ruleset>(&self) -> Result<Verified<R>, SaveError> {
        let is_hosted = |(text, line)| {
            matches!(parse(text, line), Ok(Entry::<R> { input: Input::HostedDice(_), .. }))
        };
        let (history, before_table) = match self.rerun_from(0) {
            Ok(history) => (history, None),
            Err(difference) => match self.numbered_entries().position(is_hosted) {
                Some(first) => (self.rerun_from(first)?, Some(difference)),
                None => return Err(difference),
            },
        };
        self.check_sums()?;
        Ok(Verified { loaded: self.loaded(history), before_table })
    }

    fn check_sums(&self) -> Result<(), SaveError> {
        let mut chain = Chain::default();
        let mut lines = [(self.header, HEADER_LINE)].into_iter().chain(self.numbered_entries());
        lines.find(|(text, _)| !chain.accepts(text)).map_or(Ok(()), |(_, line)| {
            Err(damaged(line, "it is not as it was written, or a line before it is missing"))
        })
    }

    fn loaded<R: Ruleset>(&self, history: History<R>) -> Loaded<R> {
        let notice = "The save's last order was only partly written, and has been left out.";
        Loaded { history, notice: self.torn.then_some(notice) }
    }

    /// Applies the events of the entries before the `first`, and plays the orders of the rest.
    fn rerun_from<R: Ruleset>(&self, first: usize) -> Result<History<R>, SaveError> {
        let mut history = self.opening::<R>()?;
        for (text, line) in self.numbered_entries().take(first) {
            history.append_vetted(parse(text, line)?).map_err(|flaw| damaged(line, flaw))?;
        }
        for (text, line) in self.numbered_entries().skip(first) {
            let saved: Entry<R> = parse(text, line)?;
            let difference = match history.give(saved.seat, saved.input.clone()) {
                Err(refusal) => Some(format!("its order is refused. {refusal}")),
                Ok(()) => history.entries().last().and_then(|rerun| difference(&saved, rerun)),
            };
            if let Some(difference) = difference {
                return Err(SaveError::Differs { line, difference });
            }
            if saved.automatic {
                history.mark_automatic();
            }
        }
        Ok(history)
    }

    fn opening<R: Ruleset>(&self) -> Result<History<R>, SaveError> {
        let Header::<R> { terms, setup } = parse(self.header, HEADER_LINE)?;
        History::new(setup, terms).map_err(|error| damaged(HEADER_LINE, error))
    }

    fn numbered_entries(&self) -> impl Iterator<Item = (&'a str, usize)> {
        self.entries.iter().copied().zip(HEADER_LINE + 1..)
    }
}

fn difference<R: Ruleset>(saved: &Entry<R>, rerun: &Entry<R>) -> Option<String> {
    let describe = |event: Option<&R::Event>| event.map_or_else(|| "nothing".to_owned(), to_line);
    let [old, new] = [saved, rerun].map(|entry| entry.events().collect::<Vec<_>>());
    (0..old.len().max(new.len()))
        .map(|index| (index + 1, old.get(index).copied(), new.get(index).copied()))
        .find(|(_, saved, rerun)| saved != rerun)
        .map(|(number, saved, rerun)| {
            format!("event {number} is {} but the rules give {}", describe(saved), describe(rerun))
        })
        .or_else(|| {
            ((&saved.dice, saved.drawn) != (&rerun.dice, rerun.drawn))
                .then(|| "the dice end in another state".to_owned())
        })
}

fn parse<T: DeserializeOwned>(text: &str, line: usize) -> Result<T, SaveError> {
    // RON wants a line break after a trailing comment.
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(&format!("{text}\n")).map_err(|error| damaged(line, error.code))
}

fn damaged(line: usize, cause: impl ToString) -> SaveError {
    SaveError::Damaged { line, cause: cause.to_string() }
}
