//! Where the player's saves, autosaves and exports are kept.

use std::{
    cmp::Reverse,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use web_time::SystemTime;

use crate::{
    Error, any_file,
    content::{self, Document, Kind, Synopsis},
    disk::{self, NewFile},
    file_names::{self, unused_path},
    game::{GameId, RulesetId, ShipRules, save::Autosave},
    sheets,
    workshop::user_files::UserFiles,
};

#[derive(Resource)]
pub struct Storage {
    pub user_files: UserFiles,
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
        self.user_files.folder.join("saves")
    }

    fn autosaves(&self) -> PathBuf {
        self.user_files.folder.join("autosaves")
    }

    /// The file for a save of that name.
    pub fn save_named(&self, name: &str) -> Result<PathBuf, String> {
        match name.trim() {
            "" => Err("Type a name for the save.".to_owned()),
            name => file_names::check(name)
                .map_err(|bad| bad.to_string())
                .map(|()| self.saves().join(format!("{name}.ron"))),
        }
    }

    pub fn new_autosave(&self, title: &str) -> Autosave {
        Autosave::new(&self.autosaves(), title)
    }

    /// Writes a new file for the player to take away, and returns its path.
    pub fn export(&self, title: &str, ending: &str, text: &str) -> io::Result<PathBuf> {
        self.export_with(title, ending, |file| file.write_all(text.as_bytes()))
    }

    pub fn export_with(
        &self,
        title: &str,
        ending: &str,
        write: impl FnOnce(&mut NewFile) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        let path = self.new_export(title, ending)?;
        let mut file = NewFile::at(&path)?;
        write(&mut file)?;
        file.finish().map(|()| path)
    }

    /// For a browser, in which the player cannot get at the file itself.
    pub fn export_copy(&self, path: &Path) -> io::Result<PathBuf> {
        let [title, ending] = [path.file_stem(), path.extension()]
            .map(|part| part.unwrap_or_default().to_string_lossy());
        self.export_with(&title, &ending, |file| io::copy(&mut disk::open(path)?, file).map(drop))
    }

    /// A file that no other export uses, in a folder that exists.
    pub fn new_export(&self, title: &str, ending: &str) -> io::Result<PathBuf> {
        let folder = self.user_files.folder.join("exports");
        disk::make_folder(&folder).map(|()| unused_path(&folder, title, ending))
    }

    pub fn export_sheets<R: ShipRules>(
        &self,
        setup: &R::Setup,
        hulls: sheets::Hulls,
    ) -> io::Result<PathBuf> {
        let pdf = sheets::pdf::<R>(setup, hulls).map_err(io::Error::other)?;
        self.export_with(&R::scenario(setup).title, "pdf", |file| file.write_all(&pdf))
    }

    /// The scenarios that can be played, by rule system: the built-in ones, and then the player's.
    pub fn scenarios(&self) -> Result<Vec<(Document, Synopsis)>, Error> {
        let mut all = content::built_in_scenarios()?;
        for game in RulesetId::ALL.map(GameId::Tabletop) {
            all.extend(self.own(Kind::Scenario, game));
        }
        all.sort_by_key(|(_, synopsis)| synopsis.ruleset.rank());
        Ok(all)
    }

    /// As [`Self::scenarios`].
    pub fn campaigns(&self) -> Result<Vec<(Document, Synopsis)>, Error> {
        Ok([content::built_in_campaigns()?, self.own(Kind::Campaign, GameId::StarCruiser)].concat())
    }

    fn own(&self, kind: Kind, game: GameId) -> Vec<(Document, Synopsis)> {
        any_file::readable(&self.user_files, kind, game, |file| Ok((file.clone(), file.parse()?)))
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
    pub fn delete(&self) -> io::Result<()> {
        if self.automatic { Autosave::delete(&self.path) } else { disk::remove(&self.path) }
    }
}

/// Where the files of that folder are, in a sentence.
pub fn whereabouts(folder: &Path) -> String {
    if cfg!(browser) {
        "Kept in this browser, until its data for this site is cleared".to_owned()
    } else {
        format!("Kept in {}", folder.display())
    }
}

fn saves_in(folder: &Path, automatic: bool) -> impl Iterator<Item = SaveFile> + use<> {
    disk::files_in(folder).into_iter().filter_map(move |path| {
        let name = path.file_name()?.to_str()?.strip_suffix(".ron")?.to_owned();
        Some(SaveFile { written: disk::time_written(&path)?, path, name, automatic })
    })
}
