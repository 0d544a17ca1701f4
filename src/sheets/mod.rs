//! Record sheets, for taking a scenario to a real table.

pub mod handout;
mod pdf;
mod typeface;

use std::io::Cursor;

use image::{ImageFormat, ImageResult, RgbImage};

use crate::{
    Error,
    content::reference::Reference,
    game::{
        GameId, ShipRules, Side, counted,
        record_sheet::{Card, Line},
    },
};

/// Each side begins a page, so that its sheets can be kept from the other.
pub fn pdf<R: ShipRules>(setup: &R::Setup) -> Result<Vec<u8>, Error> {
    const FAILURE: &str = "the sheets cannot be made";
    let state = R::start(setup).map_err(|cause| Error::new(FAILURE, cause))?;
    let (lineup, house) = (R::lineup(&state), R::scenario(setup).house_tables());
    let limit = format!("At most {}.", counted(lineup.round_limit, "round", "rounds"));
    let aim = lineup.mission.as_ref().map(|aim| aim.briefing(lineup, R::HAS_TABLE));
    let house = (!house.is_empty())
        .then(|| format!("House rules: {}.", house.join(", ").replace('_', " ")));
    let briefing: Vec<_> =
        [R::table_in_words(&state), Some(limit), aim, house].into_iter().flatten().collect();
    let part = |side| {
        let mut cards = R::record_sheets(&state, side);
        let lines = vec![Line::Text(briefing.join(" "))];
        cards
            .insert(0, Card { title: lineup.title.clone(), note: R::ID.title().to_owned(), lines });
        (lineup.side_name(side).to_owned(), cards)
    };
    pdf::write(&lineup.title, &Side::BOTH.map(part)).map_err(|cause| Error::new(FAILURE, cause))
}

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
    };
    let title = format!("{}: quick reference", game.title());
    let pages = [(title.clone(), parts.into_iter().map(card).collect())];
    pdf::write(&title, &pages).map_err(|cause| Error::new("the page cannot be made", cause))
}

pub fn png(picture: &RgbImage) -> ImageResult<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).map(|()| bytes.into_inner())
}
