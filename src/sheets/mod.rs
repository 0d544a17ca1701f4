//! Record sheets, for taking a scenario to a real table.

mod battle_cry;
mod encounter_one;
mod fleet_combat;
mod pdf;

use crate::{
    Error,
    content::{Content, ScenarioParts},
    game::{Side, counted},
};

pub trait Printable: Content {
    /// The table, in words.
    fn table(state: &Self::State) -> Option<String>;

    /// The side's sheets, as the battle opens.
    fn cards(state: &Self::State, side: Side) -> Vec<Card>;
}

/// The sheet of one ship, or of a commander or a wing.
pub struct Card {
    title: String,
    /// To the right of the title.
    note: String,
    lines: Vec<Line>,
}

enum Line {
    Text(String),
    /// Boxes to cross off, of which `lost` already are. Half a box has one stroke.
    Boxes {
        label: String,
        boxes: u16,
        lost: f32,
    },
}

impl Line {
    fn boxes(label: impl Into<String>, boxes: impl Into<u16>, lost: impl Into<f32>) -> Self {
        Self::Boxes { label: label.into(), boxes: boxes.into(), lost: lost.into() }
    }

    fn facts(facts: impl IntoIterator<Item = String>) -> Self {
        Self::Text(facts.into_iter().collect::<Vec<_>>().join("  ·  "))
    }

    fn arrival(arrives: Option<u16>) -> Option<Self> {
        arrives.map(|round| Self::Text(format!("Arrives in round {round}.")))
    }
}

/// Each side begins a page, so that its sheets can be kept from the other.
pub fn pdf<R: Printable>(setup: &R::Setup) -> Result<Vec<u8>, Error> {
    let unprintable = |cause: String| Error::new("the sheets cannot be made", cause);
    let state = R::start(setup).map_err(|cause| unprintable(cause.0))?;
    let (lineup, house) = (R::lineup(&state), R::scenario(setup).house_tables());
    let limit = format!("At most {}.", counted(lineup.round_limit, "round", "rounds"));
    let aim = lineup.mission.as_ref().map(|aim| aim.briefing(lineup, R::HAS_TABLE));
    let house = (!house.is_empty())
        .then(|| format!("House rules: {}.", house.join(", ").replace('_', " ")));
    let briefing: Vec<_> =
        [R::table(&state), Some(limit), aim, house].into_iter().flatten().collect();
    let part = |side| {
        let mut cards = R::cards(&state, side);
        let lines = vec![Line::Text(briefing.join(" "))];
        cards
            .insert(0, Card { title: lineup.title.clone(), note: R::ID.title().to_owned(), lines });
        (lineup.side_name(side).to_owned(), cards)
    };
    pdf::write(&lineup.title, &Side::BOTH.map(part)).map_err(unprintable)
}
