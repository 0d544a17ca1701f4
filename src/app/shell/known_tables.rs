//! The player's name, and the tables at which they have a place. They are kept in `online.ron`.

use std::{net::SocketAddr, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::storage::Storage;
use crate::{
    Error,
    content::Document,
    disk,
    game::erased,
    online::{Link, protocol::Links},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KnownTables {
    pub name: String,
    /// The latest first.
    pub tables: Vec<KnownTable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownTable {
    pub link: Link,
    pub title: String,
    /// If the player opened it.
    pub invitations: Option<Links>,
    /// If this window is its server.
    pub hosted: Option<Reach>,
}

/// Who can get to the window's server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reach {
    pub address: SocketAddr,
    pub public_url: Option<String>,
}

fn path(storage: &Storage) -> PathBuf {
    storage.user_files.folder.join("online.ron")
}

impl KnownTable {
    pub fn at(link: Link) -> Self {
        Self { link, title: String::new(), invitations: None, hosted: None }
    }
}

impl KnownTables {
    pub fn read(storage: &Storage) -> Result<Self, Error> {
        let path = path(storage);
        if disk::exists(&path) { Document::open(&path)?.parse() } else { Ok(Self::default()) }
    }

    /// It is read again first, since another window may have changed it. One with a mistake is left alone.
    pub fn change(storage: &Storage, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let (mut known, path) = (Self::read(storage)?, path(storage));
        change(&mut known);
        let text = ron::ser::to_string_pretty(erased(&known), Default::default())
            .map_err(|cause| Error::unsaved(&path, cause))?;
        disk::keep(&path, text.as_bytes()).map_err(|cause| Error::unsaved(&path, cause))
    }

    /// What was known of it before is kept, where the new entry says nothing.
    pub fn remember(&mut self, mut table: KnownTable) {
        if let Some(place) = self.tables.iter().position(|known| known.link == table.link) {
            let before = self.tables.remove(place);
            table.invitations = table.invitations.or(before.invitations);
            table.hosted = table.hosted.or(before.hosted);
        }
        self.tables.insert(0, table);
    }
}
