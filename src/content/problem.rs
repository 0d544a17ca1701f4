//! What can be wrong with a file, apart from what the rules refuse.

use super::{
    Kind,
    silhouette::{BadPicture, SIZE},
};

#[derive(Debug, thiserror::Error)]
pub enum FileProblem {
    #[error("there is no field `{field}`{hint}")]
    UnknownField { field: String, hint: String },
    #[error("the `ruleset` of a {} must be a tabletop system", .0.noun())]
    NotForTabletop(Kind),
    #[error("a `{field}` is at most {most} characters long")]
    TextTooLong { field: String, most: usize },
    #[error("its `silhouette` is not a PNG of at most {SIZE} pixels each way: {0}")]
    BadPicture(BadPicture),
}
