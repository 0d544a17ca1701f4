//! What can be wrong with a set-up, an edit or a calculator's question, by these rules.

use super::{design::Item, roster::TABLE_SIZES};

#[derive(Debug, thiserror::Error)]
pub enum RuleProblem {
    #[error("a `table` is from {} to {} M each way", TABLE_SIZES.start, TABLE_SIZES.end - 1)]
    TableSize,
    #[error("it must have from 1 to {largest} ships")]
    SquadronSize { largest: u8 },
    #[error("({0}, {1}) is off the table")]
    StartsOffTable(u16, u16),
    #[error("that is off the table")]
    OffTable,
    #[error("that is inside a planet")]
    InPlanet,
    #[error("only a flight can start `aboard`")]
    ShipAboard,
    #[error("it starts `aboard`, but no ship of its squadron has a Hangar free")]
    NoHangar,
    #[error("its wear leaves it out of action")]
    OutOfAction,
    #[error("it has no {0} left to lose")]
    NothingToLose(Item),
    #[error("a flight has no items")]
    FlightWithItems,
    #[error("a ship needs a Bridge and a Reactor")]
    NoBridgeOrReactor,
    #[error("it needs a Drive for its acceleration and turns")]
    NoDrive,
    #[error("a shield's strength is from 1 to {strongest}")]
    ShieldStrength { strongest: u16 },
    #[error("a beam needs a strength and an arc")]
    UselessBeam,
    #[error("the Fire Chart's `{0}` table needs a column, and from 1 to 256 rows")]
    ChartSize(&'static str),
    #[error("the Fire Chart's `{0}` table must have its columns in rising order")]
    ChartOrder(&'static str),
    #[error(
        "the Fire Chart's `{table}` table has {columns} columns, but row {row} has {cells} cells"
    )]
    ChartRow { table: &'static str, columns: usize, row: usize, cells: usize },
    #[error("the `beam_range` table needs a row for FF 1")]
    NoBeamRow,
    #[error("a volley's strength is from 1 to {strongest}; fire more as a second volley")]
    VolleyStrength { strongest: u16 },
    #[error("beams reach {reach} M, not {range}")]
    OutOfReach { reach: u16, range: u16 },
}
