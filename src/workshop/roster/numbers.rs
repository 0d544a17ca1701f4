//! The cells of a roster that hold numbers.

use csv::StringRecord;

use crate::game::{RosterProblem, SetupError};

/// How many ships a row is, as in "3" or "x3".
pub fn count(cell: &str) -> Result<u16, RosterProblem> {
    match cell {
        "" => Ok(1),
        _ => (number(cell.trim_matches(['x', 'X', '×', ' ']))?.parse())
            .map_err(|_| RosterProblem::NotACount(cell.to_owned())),
    }
}

/// With a decimal point, whichever mark it had, and with none if it is whole.
pub fn number(cell: &str) -> Result<String, RosterProblem> {
    match cell.split_once([',', '.']) {
        None => Ok(cell.to_owned()),
        Some((_, decimals)) if decimals.len() == 3 => {
            Err(RosterProblem::AmbiguousNumber(cell.to_owned()))
        }
        Some((whole, decimals)) if decimals.bytes().all(|digit| digit == b'0') => {
            Ok(whole.to_owned())
        }
        Some((whole, decimals)) => Ok(format!("{whole}.{decimals}")),
    }
}

/// Why a row's numbers could not be read.
pub fn refusal(error: csv::Error, columns: &StringRecord, cells: &StringRecord) -> SetupError {
    if let csv::ErrorKind::Deserialize { err, .. } = error.kind()
        && let Some((column, cell)) =
            err.field().and_then(|place| columns.iter().zip(cells).nth(place as usize))
    {
        return RosterProblem::NotANumber { cell: cell.to_owned(), cause: err.kind().clone() }
            .in_column(column);
    }
    SetupError::new(error)
}
