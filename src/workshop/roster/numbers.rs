//! The cells of a roster that hold numbers.

use csv::StringRecord;

use crate::game::cells::fault;

/// How many ships a row is, as in "3" or "x3".
pub fn count(cell: &str) -> Result<u16, String> {
    match cell {
        "" => Ok(1),
        _ => (number(cell.trim_matches(['x', 'X', '×', ' ']))?.parse())
            .map_err(|_| format!("\"{cell}\" is not a number of ships")),
    }
}

/// With a decimal point, whichever mark it had, and with none if it is whole.
pub fn number(cell: &str) -> Result<String, String> {
    match cell.split_once([',', '.']) {
        None => Ok(cell.to_owned()),
        Some((_, decimals)) if decimals.len() == 3 => Err(format!(
            "\"{cell}\" is ambiguous, since its mark may set off thousands or decimals"
        )),
        Some((whole, decimals)) if decimals.bytes().all(|digit| digit == b'0') => {
            Ok(whole.to_owned())
        }
        Some((whole, decimals)) => Ok(format!("{whole}.{decimals}")),
    }
}

/// Why a row's numbers could not be read.
pub fn refusal(error: &csv::Error, columns: &StringRecord, cells: &StringRecord) -> String {
    let csv::ErrorKind::Deserialize { err, .. } = error.kind() else { return error.to_string() };
    match err.field().and_then(|place| columns.iter().zip(cells).nth(place as usize)) {
        Some((column, cell)) => {
            fault(column, format!("\"{cell}\" is not a number that it takes ({})", err.kind()))
        }
        None => err.kind().to_string(),
    }
}
