//! The file that an editor was opened from, and whether saving may write over it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    content::{Document, Kind},
    workshop::user_files::UserFiles,
};

/// A file in the player's folders, as it was when it was opened or last saved.
#[derive(Clone, Serialize, Deserialize)]
pub struct Origin {
    file_name: String,
    pub title: String,
    checksum: u64,
}

impl Origin {
    pub fn new(path: &Path, title: String, text: &str) -> Self {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { file_name, title, checksum: xxh3_64(text.as_bytes()) }
    }

    /// Its path, if work of that title may replace it, or else why it is left alone.
    pub fn replaceable(
        &self,
        title: &str,
        kind: Kind,
        user_files: &UserFiles,
    ) -> Result<PathBuf, String> {
        let path = user_files.folder_for(kind).join(&self.file_name);
        let is_unchanged = |file: Document| xxh3_64(file.text().as_bytes()) == self.checksum;
        if title != self.title {
            Err(format!("“{}” is kept as it was.", self.title))
        } else if crate::disk::exists(&path) && !Document::open(&path).is_ok_and(is_unchanged) {
            Err(format!("{} has changed since you opened it, and is kept.", self.file_name))
        } else {
            Ok(path)
        }
    }
}
