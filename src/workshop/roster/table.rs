//! A roster's text as headings and rows.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::headings;
use crate::{Error, content::Document, game::RosterProblem};

pub const MOST_ROWS: usize = 20_000;

/// A roster's rows, apart from the empty ones.
pub struct Table {
    /// From above the headings.
    pub title: Option<String>,
    pub headings: StringRecord,
    pub rows: Vec<StringRecord>,
}

pub fn line(record: &StringRecord) -> u64 {
    record.position().map_or(1, csv::Position::line)
}

/// The reader places a record before the blank lines above it.
fn past_blank_lines(mut record: StringRecord, text: &str) -> StringRecord {
    if let Some(mut position) = record.position().cloned() {
        let blank = text.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n');
        position.set_line(position.line() + blank.count() as u64);
        record.set_position(Some(position));
    }
    record
}

impl Table {
    /// The separator is the one that makes a cell of the heading `class`.
    pub fn of(document: &Document) -> Result<Self, Error> {
        // The reader miscounts lines that end in two characters.
        let text = document.text().replace("\r\n", "\n");
        let split_by = |separator| {
            let mut reader = ReaderBuilder::new();
            reader.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
            let records = reader.from_reader(text.as_bytes()).into_records().flatten();
            let records = records.map(|record| past_blank_lines(record, &text));
            let filled = records.filter(|record| record.iter().any(|cell| !cell.is_empty()));
            let mut rows: Vec<_> = filled.take(MOST_ROWS + 100).collect();
            let top = rows.iter().position(|row| row.iter().any(headings::is_class))?;
            let mut above = rows[..top].iter().flatten();
            let title =
                above.find(|cell| !cell.is_empty() && !cell.starts_with("sep=")).map(str::to_owned);
            Some(Self { title, rows: rows.split_off(top + 1), headings: rows.pop()? })
        };
        let table = b",;\t".iter().copied().find_map(split_by);
        let table = table.ok_or_else(|| document.error_at(1, RosterProblem::NoHeadings))?;
        match table.rows.len() {
            0 => Err(document.error_at(line(&table.headings), RosterProblem::NoShip)),
            1..=MOST_ROWS => Ok(table),
            _ => Err(document.error(RosterProblem::TooManyRows(MOST_ROWS))),
        }
    }
}
