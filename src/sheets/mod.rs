//! Record sheets, for taking a scenario to a real table.

mod counters;
pub mod handout;
mod map;
mod pdf;
mod scenario;
mod typeface;

#[cfg(any(test, not(feature = "gui")))]
pub use scenario::no_hulls;
pub use scenario::{Hulls, pdf};

use std::io::Cursor;

use image::{ImageFormat, ImageResult, RgbImage};

use crate::{
    Error,
    content::reference::Reference,
    game::{
        GameId,
        record_sheet::{Card, Line},
    },
};

#[derive(Debug, thiserror::Error)]
pub enum Unprintable {
    #[error("a font is missing")]
    NoFont,
    #[error("a page has no size")]
    NoSize,
    #[error(transparent)]
    Pdf(#[from] krilla::error::KrillaError),
}

/// A game's quick reference and its glossary, on one page.
pub fn reference(game: GameId) -> Result<Vec<u8>, Error> {
    let Reference { mut parts, glossary } = Reference::of(game)?;
    parts.push((
        "Glossary".to_owned(),
        glossary.iter().map(|(term, meaning)| format!("{term}: {meaning}")).collect(),
    ));
    let card = |(title, lines): (String, Vec<String>)| Card {
        title,
        note: String::new(),
        lines: lines.into_iter().map(Line::Text).collect(),
        ..Card::default()
    };
    let title = format!("{}: quick reference", game.title());
    let write = || {
        let mut booklet = pdf::Booklet::new(&title)?;
        booklet.cards(
            &title,
            &Vec::from_iter(parts.into_iter().map(card)),
            |_| None,
            pdf::TOP,
            |_, _| {},
        )?;
        booklet.finish()
    };
    write().map_err(|cause| Error::new("the page cannot be made", cause))
}

pub fn png(picture: &RgbImage) -> ImageResult<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).map(|()| bytes.into_inner())
}
