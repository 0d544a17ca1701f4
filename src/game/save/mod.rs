//! Saved battles. `docs/saves.md` describes the format.

mod format;
mod journal;
mod read;

#[cfg(test)]
mod tests;

pub use format::to_line;
pub use journal::{Journal, file_beside, save_as};
pub use read::SaveText;
