//! Where a battle is autosaved, and the lock that keeps other copies of the game out of that file.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{disk, file_names::unused_paths};

/// Its clones share one lock, which lasts until they are gone or the process is.
#[derive(Clone, Debug)]
pub enum Autosave {
    /// It gets a file when there is something to write.
    New {
        folder: PathBuf,
        title: String,
    },
    Locked {
        path: PathBuf,
        _lock: Arc<disk::Lock>,
    },
}

impl Autosave {
    pub fn new(folder: &Path, title: &str) -> Self {
        Self::New { folder: folder.to_owned(), title: title.to_owned() }
    }

    /// `None` if another copy of the game has it.
    pub fn lock(path: &Path) -> io::Result<Option<Self>> {
        Ok(disk::lock(path)?
            .map(|lock| Self::Locked { path: path.to_owned(), _lock: Arc::new(lock) }))
    }

    pub fn delete(path: &Path) -> io::Result<()> {
        let in_use = || io::Error::other("another copy of Starboard is playing it");
        let _held = Self::lock(path)?.ok_or_else(in_use)?;
        disk::remove_with_lock(path)
    }

    /// Its file, or else the folder in which it will have one.
    pub fn place(&self) -> &Path {
        match self {
            Self::New { folder: place, .. } | Self::Locked { path: place, .. } => place,
        }
    }

    /// Its file, in a folder that exists. A new one takes the first name that is free.
    pub(super) fn file(&mut self) -> io::Result<&Path> {
        match self.clone() {
            Self::Locked { path, .. } => path.parent().map_or(Ok(()), disk::make_folder)?,
            Self::New { folder, title } => {
                disk::make_folder(&folder)?;
                let mut locked = unused_paths(&folder, &title, "ron")
                    .filter_map(|path| Self::lock(&path).transpose());
                *self = locked.next().ok_or(io::ErrorKind::AlreadyExists)??;
            }
        }
        Ok(self.place())
    }
}
