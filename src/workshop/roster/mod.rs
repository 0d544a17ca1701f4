//! A fleet as CSV, with a row for each ship, read as spreadsheets save it.

mod headings;
mod numbers;
mod rows;
mod table;

use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Terminator, WriterBuilder};

use super::user_files::UserFiles;
use crate::{
    Error,
    content::Document,
    game::{
        FleetParts, GroupParts, RosterProblem, RulesetId, Scenario, ShipRules, find_class, listed,
    },
    rules::with_ruleset,
};
use headings::{COUNT, Column};
use rows::RowReader;
use table::{Table, line};

/// A spreadsheet treats a cell that starts with one of these as a formula.
const FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// The headings, and then the cells, of each row.
fn records<R: ShipRules>(rows: impl IntoIterator<Item = R::Row>) -> Vec<StringRecord> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter()
        .try_for_each(|row| writer.serialize(row))
        .expect("a row has only plain fields");
    let bytes = writer.into_inner().unwrap_or_default();
    ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]).records().flatten().collect()
}

fn columns<R: ShipRules>() -> Vec<String> {
    records::<R>([R::Row::default()])[0].iter().map(str::to_owned).collect()
}

/// It begins with a byte-order mark, by which spreadsheets know UTF-8.
pub fn write<R: ShipRules>(fleet: &R::Fleet) -> csv::Result<Vec<u8>> {
    let groups = fleet.groups().iter();
    let rows = groups
        .flat_map(|group| group.ships().iter().map(move |ship| R::write_row(fleet, group, ship)));
    let mut writer =
        WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    writer.write_record(columns::<R>().iter().map(|column| column.replace('_', " ")))?;
    for record in records::<R>(rows).iter().skip(1) {
        writer.write_record(record.iter().map(guarded))?;
    }
    Ok(writer.into_inner().map_err(|cause| cause.into_error())?)
}

/// So that a spreadsheet shows it as text.
pub(super) fn guarded(cell: &str) -> String {
    match cell.trim_start_matches(['\'', ' ']).starts_with(FORMULA) {
        true => format!("'{cell}"),
        false => cell.to_owned(),
    }
}

pub(super) fn unguarded(cell: &str) -> &str {
    let guarded = |rest: &&str| rest.trim_start_matches(['\'', ' ']).starts_with(FORMULA);
    cell.strip_prefix('\'').filter(guarded).unwrap_or(cell)
}

/// The rule system that knows most of the roster's columns and classes.
pub fn ruleset(document: &Document, user_files: &UserFiles) -> Result<RulesetId, Error> {
    let table = Table::of(document)?;
    let mut scores = Vec::new();
    for ruleset in RulesetId::ALL {
        scores.push(with_ruleset!(ruleset, R => {
            let classes: Vec<_> = user_files.palette::<R>()?.into_iter().map(|one| one.design).collect();
            let (known, cells) = (columns::<R>(), table.rows.iter().take(100).flatten());
            let headings = table.headings.iter().filter(|cell| headings::is_among(cell, &known[3..]));
            let own_word = table.headings.iter().any(|cell| headings::is_among(cell, &known[..1]));
            let ships = cells.filter(|cell| find_class(&classes, cell).is_some());
            ((ships.count(), headings.count() + usize::from(own_word)), ruleset)
        }));
    }
    scores.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    if scores[0].0 == scores[1].0 {
        return Err(document.error_at(line(&table.headings), RosterProblem::UnknownSystem));
    }
    Ok(scores[0].1)
}

fn meanings<R: ShipRules>(document: &Document, table: &Table) -> Result<Vec<Column>, Error> {
    let (typed, mut known) = (Vec::from_iter(&table.headings), columns::<R>());
    known.push(COUNT.to_owned());
    headings::columns(&typed, &known, R::ID.title())
        .map_err(|cause| document.error_at(line(&table.headings), cause))
}

/// Names the player's own columns, which are not read, if there are any.
fn notice(columns: &[Column], headings: &StringRecord) -> Option<String> {
    let columns = columns.iter().zip(headings);
    let unknown = columns.filter(|(column, _)| matches!(column, Column::Unknown));
    let names: Vec<_> = unknown.map(|(_, heading)| format!("\"{heading}\"")).collect();
    let subject = match names.len() {
        0 => return None,
        1 => "column is",
        _ => "columns are",
    };
    Some(format!("The {} {subject} not read.", listed(names.iter().map(String::as_str))))
}

/// The fleet, and a notice of any columns that were not read.
pub fn read<R: ShipRules>(
    document: &Document,
    classes: &[R::Class],
) -> Result<(R::Fleet, Option<String>), Error> {
    let table = Table::of(document)?;
    let stem = Path::new(&document.name).file_stem().unwrap_or_default().to_string_lossy();
    let name = table.title.as_deref().unwrap_or(&stem);
    let mut fleet = Scenario::<R>::blank("", [name, ""]).sides.remove(0);
    let columns = meanings::<R>(document, &table)?;
    let notice = notice(&columns, &table.headings);
    let mut reader = RowReader::<R>::new(&table, columns, classes);
    for record in &table.rows {
        reader
            .add_row(record, &mut fleet)
            .map_err(|cause| document.error_at(line(record), cause))?;
    }
    fleet.groups_mut().retain(|group| !group.ships().is_empty());
    match fleet.groups().is_empty() {
        true => Err(document.error_at(line(&table.headings), RosterProblem::NoShip)),
        false => Ok((fleet, notice)),
    }
}
