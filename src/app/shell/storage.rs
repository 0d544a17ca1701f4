//! Where the player's saves and autosaves are kept.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy::prelude::*;

use crate::{Error, app::Opening, content::Document};

/// What some file system does not allow in a name.
const RESERVED: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

#[derive(Resource)]
pub struct Storage {
    pub folder: PathBuf,
}

#[derive(Clone)]
pub struct SaveFile {
    pub path: PathBuf,
    pub name: String,
    pub automatic: bool,
    pub written: SystemTime,
}

impl Storage {
    pub fn of_user() -> Result<Self, Error> {
        let folders = directories::ProjectDirs::from("", "", "Starboard")
            .ok_or_else(|| Error::new("cannot keep saves", "this user has no home folder"))?;
        Ok(Self { folder: folders.data_dir().to_owned() })
    }

    pub fn saves(&self) -> PathBuf {
        self.folder.join("saves")
    }

    fn autosaves(&self) -> PathBuf {
        self.folder.join("autosaves")
    }

    /// The file for a save of that name.
    pub fn save_named(&self, name: &str) -> Result<PathBuf, String> {
        match (name.trim(), name.chars().find(|letter| RESERVED.contains(letter))) {
            ("", _) => Err("Type a name for the save.".to_owned()),
            (_, Some(letter)) => Err(format!("A name cannot contain {letter}")),
            (name, None) => Ok(self.saves().join(format!("{name}.ron"))),
        }
    }

    /// A file that no other battle uses.
    pub fn new_autosave(&self, title: &str) -> PathBuf {
        unused_path(&self.autosaves(), title, "ron")
    }

    /// Writes a new file for the player to take away, and returns its path.
    pub fn export(&self, title: &str, ending: &str, text: &str) -> io::Result<PathBuf> {
        self.export_with(title, ending, |file| file.write_all(text.as_bytes()))
    }

    pub fn export_with(
        &self,
        title: &str,
        ending: &str,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        let folder = self.folder.join("exports");
        let path = unused_path(&folder, title, ending);
        fs::create_dir_all(folder)?;
        write(&mut File::create(&path)?).map(|()| path)
    }

    /// Saves and autosaves, the newest first.
    pub fn list(&self) -> Vec<SaveFile> {
        let mut files: Vec<_> =
            saves_in(&self.saves(), false).chain(saves_in(&self.autosaves(), true)).collect();
        files.sort_by_key(|file| Reverse(file.written));
        files
    }
}

impl SaveFile {
    /// A named save is never written to by play: its battle gets an autosave of its own.
    pub fn open(&self) -> Result<Opening, Error> {
        let document = Document::open(&self.path)?;
        document.as_save()?;
        let opening = Opening::of(&document, None, &[])?;
        Ok(if self.automatic { opening.autosaving_to(self.path.clone()) } else { opening })
    }
}

fn unused_path(folder: &Path, title: &str, ending: &str) -> PathBuf {
    let stem = file_stem(title);
    let mut paths = (1..u32::MAX).map(|number| folder.join(format!("{stem} {number}.{ending}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// A title, as it can stand in a file's name.
pub fn file_stem(title: &str) -> String {
    title
        .chars()
        .filter(|letter| !RESERVED.contains(letter) && !letter.is_control())
        .take(40)
        .collect()
}

fn saves_in(folder: &Path, automatic: bool) -> impl Iterator<Item = SaveFile> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(move |entry| {
        let name = entry.file_name().to_str()?.strip_suffix(".ron")?.to_owned();
        let written = entry.metadata().ok()?.modified().ok()?;
        Some(SaveFile { path: entry.path(), name, automatic, written })
    })
}
