//! The one way to the player's files: on a disk, or in a browser's storage.
//!
//! A file is written whole or not at all, and never over what should stay.

#[cfg_attr(browser, path = "browser.rs")]
#[cfg_attr(desktop, path = "desktop.rs")]
mod platform;

use std::{
    io::{self, Write},
    path::Path,
};

pub use platform::*;

/// Writes a [`NewFile`] in one go.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = NewFile::at(path)?;
    file.write_all(bytes)?;
    file.finish()
}

/// As [`write`], making its folder if need be.
pub fn keep(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), make_folder)?;
    write(path, bytes)
}
