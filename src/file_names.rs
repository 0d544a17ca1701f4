//! Names that every file system takes, since players send their files to each other.

use std::path::{Path, PathBuf};

use crate::disk;

const RESERVED: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

fn is_allowed(letter: char) -> bool {
    !RESERVED.contains(&letter) && !letter.is_control()
}

/// Whether Windows takes a file of this name for a device, as it does whatever follows a dot.
fn names_a_device(name: &str) -> bool {
    let first = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = first.strip_prefix("COM").or_else(|| first.strip_prefix("LPT"));
    port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
        || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&first.as_str())
}

/// Why a name that a player has typed cannot be a file's.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadName {
    #[error("A name must be one line of text.")]
    NotOneLine,
    #[error("A name cannot contain {0}")]
    Contains(char),
    #[error("Windows keeps the name {0} for a device.")]
    Device(String),
}

pub fn check(name: &str) -> Result<(), BadName> {
    match name.chars().find(|&letter| !is_allowed(letter)) {
        Some(letter) if letter.is_control() => Err(BadName::NotOneLine),
        Some(letter) => Err(BadName::Contains(letter)),
        None if names_a_device(name) => Err(BadName::Device(name.to_owned())),
        None => Ok(()),
    }
}

/// In either case, since spreadsheets and cameras often write `.CSV` and `.PNG`.
pub fn ends_in(path: impl AsRef<Path>, endings: &[&str]) -> bool {
    let own = path.as_ref().extension().unwrap_or_default();
    endings.iter().any(|ending| own.eq_ignore_ascii_case(ending))
}

pub fn is_roster(path: impl AsRef<Path>) -> bool {
    ends_in(path, &["csv"])
}

/// A title, as it can stand in a file's name before a number.
pub fn file_stem(title: &str) -> String {
    let allowed = title.chars().filter(|&letter| is_allowed(letter));
    let stem: String =
        allowed.skip_while(|letter| matches!(letter, '.' | '-' | ' ')).take(40).collect();
    if names_a_device(&stem) { stem.replace('.', " ") } else { stem }
}

/// The numbered names for that title that no file has yet.
pub fn unused_paths(folder: &Path, title: &str, ending: &str) -> impl Iterator<Item = PathBuf> {
    let stem = file_stem(title);
    let name = move |number| format!("{stem} {number}.{ending}").trim_start().to_owned();
    (1..u32::MAX).map(move |number| folder.join(name(number))).filter(|path| !disk::exists(path))
}

pub fn unused_path(folder: &Path, title: &str, ending: &str) -> PathBuf {
    unused_paths(folder, title, ending).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_is_refused_as_a_typed_name_and_avoided_as_a_title() {
        for device in ["CON", "nul", "Com1", "LPT²", "aux.old", "PRN .2"] {
            assert_eq!(check(device), Err(BadName::Device(device.to_owned())));
            let path = unused_path(Path::new("nowhere"), device, "ron");
            assert_eq!(check(path.file_name().unwrap().to_str().unwrap()), Ok(()), "{path:?}");
        }
        for name in ["Console", "COM10", "CON 2", "Com", "Act 1. Con"] {
            assert_eq!((check(name), file_stem(name).as_str()), (Ok(()), name));
        }
        assert!(check("two\nlines").is_err() && check("a/b").is_err());
    }
}
