//! What can be wrong with a campaign's set-up, or an edit to its battle.

#[derive(Debug, thiserror::Error)]
pub enum RuleProblem {
    #[error("the number of `{field}` must be from {least} to {most}, not {count}")]
    ListLength { field: &'static str, least: usize, most: usize, count: usize },
    #[error("it is more than {farthest} light years out")]
    TooFar { farthest: f64 },
    #[error("`longest_link` must be a number")]
    LinkNotANumber,
    #[error("`longest_link` makes {links} links, and a map has at most {most}")]
    TooManyLinks { links: usize, most: usize },
    #[error("no links lead to it; raise longest_link")]
    Unlinked,
    #[error("a flight cannot cross between stars")]
    Flight,
    #[error("it needs one or more `forces`")]
    NoForces,
    #[error("its `capital` must be a planet that it owns at the start")]
    ForeignCapital,
    #[error(
        "`building` needs room for each side to build one of every type, and a war has at most {0} ships"
    )]
    NoRoomToBuild(usize),
    #[error("there is no such battle on the table")]
    NoSuchBattle,
    #[error("it is for another rule system")]
    OtherRuleSystem,
    #[error("the map can be edited only while a side is giving its orders")]
    EditOutOfTurn,
    #[error("there is no such ship, task force or place on the map")]
    NotOnMap,
    #[error("a ship can join only another task force of its own side")]
    CannotJoin,
    #[error("that ship has room for {berths} troops and {hold} supplies")]
    Overloaded { berths: u16, hold: u8 },
    #[error("a side cannot have troops landed against a planet of its own")]
    LandedOnOwn,
}
