//! Where the player's saves, autosaves and exports are kept.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy::prelude::*;

use crate::{
    Error,
    app::Opening,
    content::{self, Cover, Document, Kind, ScenarioParts},
    game::{GameId, RulesetId},
    sheets::{self, Printable},
    workshop::shelf::{RESERVED, Shelf, unused_path},
};

#[derive(Resource)]
pub struct Storage {
    pub shelf: Shelf,
}

#[derive(Clone)]
pub struct SaveFile {
    pub path: PathBuf,
    pub name: String,
    pub automatic: bool,
    pub written: SystemTime,
}

impl Storage {
    pub fn saves(&self) -> PathBuf {
        self.shelf.folder.join("saves")
    }

    fn autosaves(&self) -> PathBuf {
        self.shelf.folder.join("autosaves")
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
        let path = self.new_export(title, ending)?;
        // Half a file would pass for a whole one.
        write(&mut File::create(&path)?).inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok(path)
    }

    /// A file that no other export uses, in a folder that exists.
    pub fn new_export(&self, title: &str, ending: &str) -> io::Result<PathBuf> {
        let folder = self.shelf.folder.join("exports");
        fs::create_dir_all(&folder).map(|()| unused_path(&folder, title, ending))
    }

    pub fn export_sheets<R: Printable>(&self, setup: &R::Setup) -> io::Result<PathBuf> {
        let pdf = sheets::pdf::<R>(setup).map_err(io::Error::other)?;
        self.export_with(R::scenario(setup).title(), "pdf", |file| file.write_all(&pdf))
    }

    /// The scenarios that can be played, by rule system: the built-in ones, and then the player's.
    pub fn scenarios(&self) -> Result<Vec<(Document, Cover)>, Error> {
        let mut all = content::built_in_scenarios()?;
        for game in RulesetId::ALL.map(GameId::Tabletop) {
            all.extend(self.own(Kind::Scenario, game));
        }
        all.sort_by_key(|(_, cover)| cover.ruleset.rank());
        Ok(all)
    }

    /// As [`Self::scenarios`].
    pub fn campaigns(&self) -> Result<Vec<(Document, Cover)>, Error> {
        Ok([content::built_in_campaigns()?, self.own(Kind::Campaign, GameId::StarCruiser)].concat())
    }

    fn own(&self, kind: Kind, game: GameId) -> Vec<(Document, Cover)> {
        self.shelf.readable(kind, game, |file| Ok((file.clone(), file.parse()?)))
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

fn saves_in(folder: &Path, automatic: bool) -> impl Iterator<Item = SaveFile> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(move |entry| {
        let name = entry.file_name().to_str()?.strip_suffix(".ron")?.to_owned();
        let written = entry.metadata().ok()?.modified().ok()?;
        Some(SaveFile { path: entry.path(), name, automatic, written })
    })
}
