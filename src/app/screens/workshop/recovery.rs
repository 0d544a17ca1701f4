//! A copy of unsaved work, which survives a crash or a forced exit.
//!
//! It is written at each change, and not on the way out, since a logout or a power cut gives no warning.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::origin::Origin;
use crate::{
    Error,
    content::{Document, Kind},
    disk::{self, NewFile},
    game::{GameId, erased},
    workshop::user_files::UserFiles,
};

#[derive(Serialize, Deserialize)]
pub struct Unsaved {
    pub kind: Kind,
    pub ruleset: GameId,
    pub title: String,
    pub origin: Option<Origin>,
    /// As it would be saved, valid or not.
    pub text: String,
}

/// The place of one copy, which no other running game can use. Dropping it leaves the copy there.
pub struct Slot {
    path: PathBuf,
    /// Its file is never deleted, or two games could each lock one of that name.
    _lock: disk::Lock,
}

impl Slot {
    /// An empty one.
    pub fn new(user_files: &UserFiles) -> Result<Self, Error> {
        let folder = folder(user_files);
        let failed = |cause| Error::unsaved(&folder, cause);
        disk::make_folder(&folder).map_err(failed)?;
        let mut number = 0;
        loop {
            number += 1;
            let slot = Self::claim(folder.join(format!("{number}.ron"))).map_err(failed)?;
            if let Some(slot) = slot.filter(|slot| !disk::exists(&slot.path)) {
                return Ok(slot);
            }
        }
    }

    /// Those that hold the work of games that have ended, the newest last.
    pub fn left_behind(user_files: &UserFiles) -> Vec<Self> {
        let paths = disk::files_in(&folder(user_files)).into_iter();
        let copies = paths.filter(|path| path.extension().is_some_and(|ending| ending == "ron"));
        let claimed = copies.filter_map(|path| Self::claim(path).ok()?);
        let mut slots: Vec<_> = claimed.filter(|slot| disk::exists(&slot.path)).collect();
        slots.sort_by_key(|slot| disk::time_written(&slot.path));
        slots
    }

    /// Unless a running game has it.
    fn claim(path: PathBuf) -> io::Result<Option<Self>> {
        Ok(disk::lock(&path)?.map(|lock| Self { path, _lock: lock }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn read(&self) -> Result<Unsaved, Error> {
        Document::open(&self.path)?.parse()
    }

    pub fn write(&self, work: &Unsaved) -> Result<(), Error> {
        let write = || {
            // Unescaped, so that a person can copy the text out.
            let style = ron::ser::PrettyConfig::new().escape_strings(false);
            let text = ron::ser::to_string_pretty(erased(work), style).map_err(io::Error::other)?;
            let mut file = NewFile::at(&self.path)?;
            file.write_all(text.as_bytes())?;
            file.finish_with_no_backup()
        };
        write().map_err(|cause| Error::unsaved(&self.path, cause))
    }

    pub fn discard(self) -> Result<(), Error> {
        match disk::remove(&self.path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(Error::new(format!("cannot delete {}", self.path.display()), cause))
            }
            _ => Ok(()),
        }
    }
}

fn folder(user_files: &UserFiles) -> PathBuf {
    user_files.folder.join("recovery")
}
