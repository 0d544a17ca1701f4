//! Saved battles. `docs/developers/saves.md` describes the format.

mod autosave;
mod format;
mod journal;
mod read;

#[cfg(test)]
pub mod forgery;
#[cfg(test)]
mod tests;

pub use autosave::Autosave;
pub use format::to_line;
pub use journal::{Journal, as_text, save_as};
pub use read::{SaveText, Verified};
