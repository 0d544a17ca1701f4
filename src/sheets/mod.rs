//! Record sheets, for taking a scenario to a real table.

mod pdf;

use crate::{
    Error,
    game::{
        ShipRules, Side, counted,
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
