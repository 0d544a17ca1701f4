//! A scenario on paper: its briefing and map, the referee's secrets, each player's sheets, and counters.

use std::{any::Any, collections::HashMap};

use image::RgbaImage;
use krilla::image::Image;

use super::{
    Unprintable,
    counters::{self, Counter},
    map::Map,
    pdf::{Booklet, GAP, TOP},
};
use crate::{
    Error,
    game::{
        FleetParts, GroupParts, Lineup, Named, RulesetId, Scenario, ShipParts, ShipRules, Side,
        counted, listed,
        record_sheet::{Card, Line},
    },
};

/// Paints a class of that rule system, twice as wide as it is high. Only the game's own art can.
pub type Hulls = fn(RulesetId, &dyn Any, Side) -> Option<RgbaImage>;

#[cfg(any(test, not(feature = "gui")))]
pub fn no_hulls(_: RulesetId, _: &dyn Any, _: Side) -> Option<RgbaImage> {
    None
}

/// Each part begins a page, so that it can be kept from those who must not see it.
pub fn pdf<R: ShipRules>(setup: &R::Setup, hulls: Hulls) -> Result<Vec<u8>, Error> {
    const FAILURE: &str = "the sheets cannot be made";
    let (scenario, mut open) = (R::scenario(setup), setup.clone());
    let shown = R::start(setup)
        .and_then(|_| scenario.parted())
        .map_err(|cause| Error::new(FAILURE, cause))?;
    *R::scenario_mut(&mut open) = scenario.clone().with_nothing_held_back();
    let state = R::start(&open).map_err(|cause| Error::new(FAILURE, cause))?;
    write(scenario, &shown.present, &state, hulls).map_err(|cause| Error::new(FAILURE, cause))
}

/// `shown` is what everyone may know of the `whole`, and `state` has every ship.
fn write<R: ShipRules>(
    whole: &Scenario<R>,
    shown: &Scenario<R>,
    state: &R::State,
    hulls: Hulls,
) -> Result<Vec<u8>, Unprintable> {
    let (lineup, mut booklet) = (R::lineup(state), Booklet::new(&whole.title)?);
    let mut with_map = |heading: &str, map: Option<Map<R>>, cards: Vec<Card>| {
        let top = TOP + map.as_ref().map_or(0.0, |map| map.height() + GAP);
        booklet.cards(
            heading,
            &cards,
            |_| None,
            top,
            |surface, faces| map.iter().for_each(|map| map.draw(surface, faces)),
        )
    };
    let cards = [briefing(whole, state)].into_iter().chain(forces(shown));
    with_map(&whole.title, Map::of(shown, false), cards.collect())?;
    if whole.sides != shown.sides || !whole.story.is_empty() {
        let cards = secrets(whole).into_iter().chain(forces(whole));
        with_map(
            &format!("{}: for the referee only", whole.title),
            Map::of(whole, true),
            cards.collect(),
        )?;
    }

    let mut pictures = HashMap::new();
    for (fleet, side) in whole.sides.iter().zip(Side::BOTH) {
        for class in whole
            .classes
            .iter()
            .filter(|class| fleet.ships().any(|ship| ship.class() == class.name()))
        {
            let image = |hull: RgbaImage| {
                let (width, height) = hull.dimensions();
                Image::from_rgba8(hull.into_raw(), width, height)
            };
            pictures
                .extend(hulls(R::ID, class, side).map(|hull| ((class.name(), side), image(hull))));
        }
    }
    let (hull, mut counters) =
        (|card: &Card, side| pictures.get(&(card.class.as_deref()?, side)).cloned(), Vec::new());
    for side in Side::BOTH {
        let mut all = R::record_sheets(state, side);
        let pieces = all.iter().filter(|card| card.class.is_some());
        counters.extend(pieces.map(|card| Counter {
            name: card.title.clone(),
            side,
            hull: hull(card, side),
        }));
        for seat in lineup.seats_of(side) {
            let (player, fleet) = (lineup.player(seat), &whole.sides[side.index()]);
            let is_own = |group: &&R::Group| lineup.clone().seat_for(group.player(), side) == seat;
            let own = roll_call(whole, side, fleet.groups().iter().filter(is_own));
            let cards: Vec<_> = [own]
                .into_iter()
                .chain(all.extract_if(.., |card| card.seat == Some(seat)))
                .collect();
            let heading = if player == fleet.name() {
                player.to_owned()
            } else {
                format!("{player}, of {}", fleet.name())
            };
            booklet.cards(&heading, &cards, |card| hull(card, side), TOP, |_, _| {})?;
        }
    }
    counters::write(&mut booklet, &counters)?;
    booklet.finish()
}

fn card(title: &str, note: &str, lines: impl Iterator<Item = String>) -> Card {
    Card {
        title: title.to_owned(),
        note: note.to_owned(),
        lines: lines.map(Line::Text).collect(),
        ..Card::default()
    }
}

fn briefing<R: ShipRules>(scenario: &Scenario<R>, state: &R::State) -> Card {
    let (lineup, house): (&Lineup, _) = (R::lineup(state), scenario.house_tables());
    let aim = lineup.mission.as_ref().map_or("Put every enemy out of action.".to_owned(), |aim| {
        aim.briefing(lineup, R::HAS_TABLE)
    });
    let limit = format!("{aim} At most {}.", counted(lineup.round_limit, "round", "rounds"));
    let house = (!house.is_empty())
        .then(|| format!("House rules: {}.", house.join(", ").replace('_', " ")));
    let lines = scenario
        .summary
        .lines()
        .map(str::to_owned)
        .chain([limit])
        .chain(R::table_in_words(state))
        .chain(house);
    card("Briefing", R::ID.title(), lines)
}

fn forces<R: ShipRules>(scenario: &Scenario<R>) -> [Card; 2] {
    Side::BOTH.map(|side| roll_call(scenario, side, scenario.sides[side.index()].groups().iter()))
}

/// A line for each of those groups of the side.
fn roll_call<'a, R: ShipRules>(
    scenario: &Scenario<R>,
    side: Side,
    groups: impl Iterator<Item = &'a R::Group>,
) -> Card {
    let fleet = &scenario.sides[side.index()];
    let line = |group: &R::Group| {
        let ship = |ship: &R::Ship| match (ship.name(), R::is_hidden(ship)) {
            ("", _) => format!("{} × {}", ship.count(), ship.class()),
            (name, true) => format!("{name} (hidden)"),
            (name, false) => name.to_owned(),
        };
        let place = fleet.groups().iter().position(|other| other == group);
        let commander = place
            .and_then(|place| R::commander(fleet, place))
            .map(|(name, _)| format!(", under {name}"));
        let player =
            Some(group.player()).filter(|name| !name.is_empty()).map(|name| format!(" ({name})"));
        let entrance =
            group.entrance().in_words(scenario.side_names()).map(|words| format!(" {words}."));
        let [commander, player, entrance] =
            [commander, player, entrance].map(Option::unwrap_or_default);
        format!(
            "{}{player}{commander}: {}.{entrance}",
            group.name(),
            listed(group.ships().iter().map(ship))
        )
    };
    let mut lines: Vec<_> = groups.map(line).collect();
    lines.extend(lines.is_empty().then(|| "No ship is in sight.".to_owned()));
    card(
        fleet.name(),
        ["Squares on the map", "Circles on the map"]
            .get(side.index())
            .filter(|_| R::HAS_TABLE)
            .unwrap_or(&""),
        lines.into_iter(),
    )
}

fn secrets<R: ShipRules>(scenario: &Scenario<R>) -> Option<Card> {
    let hides = |group: &R::Group| {
        group.entrance().when.is_none()
            && (group.entrance().hidden || group.ships().iter().any(R::is_hidden))
    };
    let range = scenario.sighting_range.unwrap_or(R::SIGHTING_RANGE);
    let sighting = (R::HAS_TABLE && scenario.groups().any(hides))
        .then(|| format!("Hidden ships lie still until their side springs the ambush, or an enemy ends a move within {range} of one."));
    let story = scenario
        .story
        .iter()
        .map(|line| format!("Say {}: “{}”", line.when.in_words(scenario.side_names()), line.text));
    let lines: Vec<_> = sighting.into_iter().chain(story).collect();
    (!lines.is_empty()).then(|| card("Surprises", "", lines.into_iter()))
}
