//! Writing saves, so that a crash at any moment costs at most the last order.

use std::{
    fs::{self, File},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::format::{Chain, opening_lines, to_line};
use crate::game::{History, Ruleset, Terms};

/// Writes the whole battle. A file already at `path` is replaced only once the new one is safe.
pub fn save_as<R: Ruleset>(history: &History<R>, path: &Path) -> io::Result<()> {
    Written::create(history, path).map(drop)
}

/// An autosave: a file that follows a battle by appending, so its cost does not grow.
pub struct Journal {
    path: PathBuf,
    /// `None` before the first write and after a failed one, when the file must be written whole.
    written: Option<Written>,
}

impl Journal {
    pub fn new(path: PathBuf) -> Self {
        Self { path, written: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Brings the file up to date. Call it after every order, undo and redo.
    pub fn sync<R: Ruleset>(&mut self, history: &History<R>) -> io::Result<()> {
        self.written = Some(match self.written.take() {
            Some(mut written) if written.terms == *history.terms() && self.path.exists() => {
                written.catch_up(history)?;
                written
            }
            _ => {
                fs::create_dir_all(folder_of(&self.path))?;
                Written::create(history, &self.path)?
            }
        });
        Ok(())
    }
}

struct Written {
    file: File,
    /// As its header has them. A change of players means a new header.
    terms: Terms,
    /// The file's length and checksum after the header, and after each entry.
    marks: Vec<(u64, Chain)>,
}

impl Written {
    fn create<R: Ruleset>(history: &History<R>, path: &Path) -> io::Result<Self> {
        let (mut file, temporary) = file_beside(path)?.into_parts();
        let mut chain = Chain::default();
        let opening = opening_lines(history, &mut chain);
        file.write_all(opening.as_bytes())?;
        let mut written = Self {
            file,
            terms: history.terms().clone(),
            marks: vec![(opening.len() as u64, chain)],
        };
        written.catch_up(history)?;
        temporary.persist(path)?;
        Ok(written)
    }

    fn catch_up<R: Ruleset>(&mut self, history: &History<R>) -> io::Result<()> {
        self.marks.truncate(history.entries().len() + 1);
        let kept = self.marks.len() - 1;
        let (length, mut chain) = self.marks[kept];
        let mut lines = String::new();
        for entry in &history.entries()[kept..] {
            lines += &chain.seal(&to_line(entry));
            self.marks.push((length + lines.len() as u64, chain));
        }
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length))?;
        self.file.write_all(lines.as_bytes())?;
        self.file.sync_data()
    }
}

/// A new file, to take the place of `path` once it is whole.
pub fn file_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Made as any file is, since a usual temporary one is for its owner alone.
    tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
