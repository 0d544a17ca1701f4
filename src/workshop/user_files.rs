//! The player's own files, in the platform's data folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{DesignRules, any_file, files::Design};
use crate::{
    Error,
    content::{Document, Kind, Named, find_class},
    disk,
    file_names::{ends_in, is_roster, unused_path},
    game::{GameId, RulesetId},
};

const FOLDERS: [(Kind, &str); 5] = [
    (Kind::Design, "designs"),
    (Kind::Fleet, "fleets"),
    (Kind::Scenario, "scenarios"),
    (Kind::HouseRules, "house-rules"),
    (Kind::Campaign, "campaigns"),
];

#[derive(Clone)]
pub struct UserFiles {
    pub folder: PathBuf,
}

/// A file in the player's folders, sound or not.
#[derive(Clone)]
pub struct Item {
    pub path: PathBuf,
    /// Its folder's.
    pub kind: Kind,
    /// Unless it cannot be read far enough to tell.
    pub ruleset: Option<RulesetId>,
    pub title: String,
    pub fault: Option<Error>,
    pub notice: Option<String>,
}

impl UserFiles {
    pub fn of_user() -> Result<Self, Error> {
        let folders = directories::ProjectDirs::from("", "", "Starboard")
            .ok_or_else(|| Error::new("there is no data folder", "this user has no home folder"))?;
        Ok(Self { folder: folders.data_dir().to_owned() })
    }

    pub fn folder_for(&self, kind: Kind) -> PathBuf {
        self.folder
            .join(FOLDERS.iter().find(|folder| folder.0 == kind).map_or("", |folder| folder.1))
    }

    /// By name.
    fn paths(&self, kind: Kind) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder_for(kind)).into_iter().flatten().flatten();
        let ours = |path: &PathBuf| path.is_file() && ends_in(path, &["ron", "csv"]);
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(ours).collect();
        paths.sort();
        paths
    }

    /// Every file in that kind's folder, read and checked, in order of rule system.
    pub fn items_of(&self, kind: Kind) -> Vec<Item> {
        let mut items: Vec<_> =
            self.paths(kind).into_iter().map(|path| self.item(kind, path)).collect();
        items.sort_by_key(|item| item.ruleset.map_or(usize::MAX, |ruleset| ruleset as usize));
        items
    }

    fn item(&self, kind: Kind, path: PathBuf) -> Item {
        let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut item = Item { path, kind, ruleset: None, title, fault: None, notice: None };
        let mut read = || {
            let document = Document::open(&item.path)?;
            let (kind, ruleset) = any_file::identify(&document, self)?;
            if kind != item.kind {
                let cause =
                    format!("this is a {}, so it does not belong in this folder", kind.noun());
                return Err(document.error(cause));
            }
            item.ruleset = ruleset.tabletop();
            (item.title, item.notice) = any_file::check(&document, (kind, ruleset), self)?;
            Ok(())
        };
        item.fault = read().err();
        item
    }

    /// What `read` makes of each sound file of that kind and rule system.
    pub fn readable<T>(
        &self,
        kind: Kind,
        ruleset: GameId,
        read: impl Fn(&Document) -> Result<T, Error>,
    ) -> Vec<T> {
        let sound = |path: PathBuf| {
            let document = Document::open(&path).ok()?;
            any_file::identify(&document, self).ok().filter(|&found| found == (kind, ruleset))?;
            any_file::check(&document, (kind, ruleset), self).and_then(|_| read(&document)).ok()
        };
        // A roster looks for its classes among the designs, so it is not itself sought there.
        let paths =
            self.paths(kind).into_iter().filter(|path| kind == Kind::Fleet || !is_roster(path));
        paths.filter_map(sound).collect()
    }

    /// The player's designs, and then the built-in classes that they do not replace.
    pub fn palette<R: DesignRules>(&self) -> Result<Vec<Design<R>>, Error> {
        let mut designs: Vec<Design<R>> = self.readable(Kind::Design, R::GAME, Document::parse);
        let own: Vec<_> = designs.iter().map(|design| design.design.clone()).collect();
        let library =
            R::library()?.into_iter().filter(|class| find_class(&own, class.name()).is_none());
        designs.extend(library.map(Design::of));
        Ok(designs)
    }

    /// Whether the file is one that [`Self::keep`] may write over.
    pub fn holds(&self, kind: Kind, path: &Path) -> bool {
        path.parent() == Some(&self.folder_for(kind)) && !is_roster(path)
    }

    /// Writes over `earlier`, or else writes a new file. Returns the path.
    pub fn keep(
        &self,
        kind: Kind,
        title: &str,
        text: &str,
        earlier: Option<&Path>,
    ) -> Result<PathBuf, Error> {
        let folder = self.folder_for(kind);
        let path = earlier.map_or_else(|| unused_path(&folder, title, "ron"), Path::to_owned);
        let written =
            fs::create_dir_all(&folder).and_then(|()| disk::write(&path, text.as_bytes()));
        written.map_err(|cause| Error::unsaved(&path, cause))?;
        Ok(path)
    }
}
