//! The player's own files, in the platform's data folder.

use std::path::{Path, PathBuf};

use super::files::Design;
use crate::{
    Error,
    content::{Content, Document, Kind},
    disk,
    file_names::{ends_in, is_roster, unused_path},
    game::{Named, ShipRules, find_class},
};

const FOLDERS: [(Kind, &str); 6] = [
    (Kind::Design, "designs"),
    (Kind::Fleet, "fleets"),
    (Kind::Scenario, "scenarios"),
    (Kind::HouseRules, "house-rules"),
    (Kind::Campaign, "campaigns"),
    (Kind::Commander, "commanders"),
];

#[derive(Clone)]
pub struct UserFiles {
    pub folder: PathBuf,
}

impl UserFiles {
    #[cfg(desktop)]
    pub fn of_user() -> Result<Self, Error> {
        let folders = directories::ProjectDirs::from("", "", "Starboard")
            .ok_or_else(|| Error::new("there is no data folder", "this user has no home folder"))?;
        Ok(Self { folder: folders.data_dir().to_owned() })
    }

    /// Those that this machine serves.
    pub fn tables(&self) -> PathBuf {
        self.folder.join("tables")
    }

    pub fn folder_for(&self, kind: Kind) -> PathBuf {
        self.folder
            .join(FOLDERS.iter().find(|folder| folder.0 == kind).map_or("", |folder| folder.1))
    }

    /// By name.
    pub fn paths(&self, kind: Kind) -> Vec<PathBuf> {
        let mut paths = disk::files_in(&self.folder_for(kind));
        paths.retain(|path| ends_in(path, &["ron", "csv"]));
        paths.sort();
        paths
    }

    /// The player's designs, and then the built-in classes that they do not replace.
    pub fn palette<R: ShipRules>(&self) -> Result<Vec<Design<R>>, Error> {
        let read = |path: PathBuf| {
            let document = Document::open(&path).ok()?;
            document.identify().ok().filter(|&found| found == (Kind::Design, R::GAME))?;
            Design::<R>::read(&document).ok()
        };
        let paths = self.paths(Kind::Design).into_iter().filter(|path| !is_roster(path));
        let mut designs: Vec<_> = paths.filter_map(read).collect();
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
        disk::keep(&path, text.as_bytes()).map_err(|cause| Error::unsaved(&path, cause))?;
        Ok(path)
    }
}
