//! Writing saves, so that a crash at any moment costs at most the last order.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{
    Autosave,
    format::{Chain, opening_lines, to_line},
};
use crate::{
    disk::{self, NewFile},
    game::{History, Ruleset, Terms},
};

/// Writes the whole battle.
pub fn save_as<R: Ruleset>(history: &History<R>, path: &Path) -> io::Result<()> {
    Written::whole(history, path)?.1.finish()
}

/// What [`save_as`] would write.
pub fn as_text<R: Ruleset>(history: &History<R>) -> String {
    Written::with_text(history).1
}

/// Keeps an autosave up with its battle by appending, so that the cost does not grow.
///
/// It holds the file open only while it writes, since Windows will not replace an open one.
pub struct Journal {
    autosave: Autosave,
    /// `None` before the first write and after a failed one, when the file must be written whole.
    written: Option<Written>,
}

impl Journal {
    pub fn new(autosave: Autosave) -> Self {
        Self { autosave, written: None }
    }

    pub fn autosave(&self) -> &Autosave {
        &self.autosave
    }

    /// Brings the file up to date. Call it after every order, undo and redo.
    pub fn sync<R: Ruleset>(&mut self, history: &History<R>) -> io::Result<()> {
        let appendable = |written: &Written| {
            written.terms == *history.terms()
                && disk::length(self.autosave.place()) == Some(written.end().0)
        };
        self.written = Some(match self.written.take().filter(appendable) {
            Some(mut written) => {
                written.catch_up(history, self.autosave.place())?;
                written
            }
            None => {
                let (written, file) = Written::whole(history, self.autosave.file()?)?;
                file.finish_with_no_backup()?;
                written
            }
        });
        Ok(())
    }
}

struct Written {
    /// As its header has them. A change of players means a new header.
    terms: Terms,
    /// The file's length and checksum after the header, and after each entry.
    marks: Vec<(u64, Chain)>,
}

impl Written {
    fn whole<R: Ruleset>(history: &History<R>, path: &Path) -> io::Result<(Self, NewFile)> {
        let (mut file, (written, text)) = (NewFile::at(path)?, Self::with_text(history));
        file.write_all(text.as_bytes())?;
        Ok((written, file))
    }

    fn with_text<R: Ruleset>(history: &History<R>) -> (Self, String) {
        let mut chain = Chain::default();
        let opening = opening_lines(history, &mut chain);
        let marks = vec![(opening.len() as u64, chain)];
        let mut written = Self { terms: history.terms().clone(), marks };
        let text = opening + &written.further_lines(history);
        (written, text)
    }

    fn catch_up<R: Ruleset>(&mut self, history: &History<R>, path: &Path) -> io::Result<()> {
        self.marks.truncate(history.entries().len() + 1);
        disk::replace_end(path, self.end().0, self.further_lines(history).as_bytes())
    }

    /// The entries that have no mark yet, which then have one.
    fn further_lines<R: Ruleset>(&mut self, history: &History<R>) -> String {
        let ((length, mut chain), mut lines) = (self.end(), String::new());
        for entry in &history.entries()[self.marks.len() - 1..] {
            lines += &chain.seal(&to_line(entry));
            self.marks.push((length + lines.len() as u64, chain));
        }
        lines
    }

    fn end(&self) -> (u64, Chain) {
        self.marks[self.marks.len() - 1]
    }
}
