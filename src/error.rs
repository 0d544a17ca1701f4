//! The one error that leaves the library.

use std::{fmt::Display, path::Path};

use crate::disk;

/// What went wrong, and with which file or value, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{subject}: {cause}")]
pub struct Error {
    subject: String,
    cause: String,
}

impl Error {
    pub(crate) fn new(subject: impl Display, cause: impl Display) -> Self {
        Self { subject: subject.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn unsaved(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("cannot save to {}", path.display()), cause)
    }

    /// Unless writing `output` would leave the `needed` file as it is.
    pub(crate) fn unless_spared(needed: impl AsRef<Path>, output: &Path) -> Result<(), Self> {
        disk::spare(needed, output).map_err(|cause| Self::unsaved(output, cause))
    }
}
