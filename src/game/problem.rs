//! What can be wrong with a set-up or an edit in any rule system.

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{holder} has at most {most} {things}")]
    TooMany { holder: &'static str, most: usize, things: &'static str },
    #[error("`{field}` must be from 1 to {most}, not {value}")]
    OutOfRange { field: &'static str, most: u16, value: u16 },
    #[error("there is no {noun} \"{name}\"{hint}")]
    Unknown { noun: &'static str, name: String, hint: String },
    #[error("two {things} are named \"{name}\"")]
    Repeated { things: &'static str, name: String },
    #[error("there is already a ship named \"{0}\"")]
    NameTaken(String),
    #[error("a {0} needs a name")]
    Nameless(&'static str),
    #[error("a ship of class \"{class}\" has no name")]
    NamelessShip { class: String },
    #[error("a battle has 2 `sides`, not {0}")]
    SideCount(usize),
    #[error("it has no ship")]
    NoShip,
    #[error("it has no ship on the table at the start")]
    NoShipAtStart,
    #[error("it has no place")]
    NoPlace,
    #[error("`arrives` must be from round 2 to the round limit")]
    ArrivalRound,
    #[error("give it `arrives` or `arrives_when`, and not both")]
    TwoArrivals,
    #[error("a line of story needs some words")]
    NoStory,
    #[error("every ship is hidden or still to arrive, so nobody could make the first move")]
    AllHidden,
    #[error(
        "this rule system has no table to hide on, so each side must start with a wing in sight"
    )]
    SideHiddenWithoutTable,
    #[error(
        "the `objective` is told to everyone, so it cannot name \"{0}\", which is hidden or waits for a trigger"
    )]
    ObjectiveWithHeldShip(String),
    #[error("there is no such player")]
    NoSuchPlayer,
    #[error("name one player for each side, or one for each of its {seats} seats, not {named}")]
    PlayerCount { seats: usize, named: usize },
    #[error("the battle has {seats} seats, but {players} players are named")]
    SeatCount { seats: usize, players: usize },
    #[error("the `objective` names no ship")]
    ObjectiveWithoutShips,
    #[error("the `objective` names \"{name}\", which is not a ship{hint}")]
    ObjectiveWithUnknownShip { name: String, hint: String },
    #[error("the `objective` names ships of both sides")]
    ObjectiveWithBothSides,
    #[error("the `objective` needs {needed} ships, and names {named}")]
    ObjectiveNeeds { needed: u16, named: usize },
    #[error("the `objective` names no place")]
    ObjectiveWithoutPlaces,
    #[error("this rule system has no table, and so no {0}")]
    NeedsTable(&'static str),
    #[error(
        "this rule system has no table, so terrain covers the whole battle, and has no `at` or `radius`"
    )]
    AreaWithoutTable,
    #[error("`at` must be on the table, from (0, 0) to ({}, {})", .width.saturating_sub(1), .height.saturating_sub(1))]
    AreaOffTable { width: u16, height: u16 },
    #[error("`radius` must be at most {0}")]
    AreaTooWide(u16),
    #[error("only a planet can be `held_by` a side, and only in a rule system that has no table")]
    HeldTerrain,
    #[error("edits wait until nothing is half done")]
    EditDuringAction,
    #[error("that ship is not in action")]
    NotInAction,
    #[error("there is no such squadron in the battle")]
    NoSuchSquadron,
}
