//! A fleet as CSV, with a row for each ship, read as spreadsheets save it.

mod battle_cry;
mod cells;
mod encounter_one;
mod fleet_combat;

use std::{collections::HashMap, path::Path};

use csv::{ReaderBuilder, StringRecord, Terminator, Trim, WriterBuilder};
use serde::{Serialize, de::DeserializeOwned};

use super::{Yard, fleets, shelf::Shelf};
use crate::{
    Error,
    content::{
        Content, Document, FleetParts, GroupParts, Named, ScenarioParts, check_class_named,
        find_class, to_value,
    },
    game::{RulesetId, did_you_mean},
    rules::with_ruleset,
};

const MOST_ROWS: usize = 20_000;
/// Columns for the player's own use.
const UNREAD: [&str; 3] = ["notes", "cost", "points"];
/// With these a spreadsheet takes a cell for a formula.
const FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub trait Listed: Content {
    /// Its fields are the columns, and the first three are the group, the ship and its class.
    type Row: Serialize + DeserializeOwned + Default;

    /// A ship with no name is then called by its class and its line.
    const NEEDS_NAMES: bool = true;

    fn row(fleet: &Self::Fleet, group: &Self::Group, ship: &Self::Ship) -> Self::Row;

    /// Sets the last ship of that group from its row. The first row also sets the group.
    fn fill(row: Self::Row, fleet: &mut Self::Fleet, group: usize) -> Result<(), String>;
}

pub fn is_roster(path: impl AsRef<Path>) -> bool {
    path.as_ref().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"))
}

/// The headings, and then the cells, of each row.
fn records<R: Listed>(rows: impl IntoIterator<Item = R::Row>) -> Vec<StringRecord> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter()
        .try_for_each(|row| writer.serialize(row))
        .expect("a row has only plain fields");
    let bytes = writer.into_inner().unwrap_or_default();
    ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]).records().flatten().collect()
}

fn columns<R: Listed>() -> Vec<String> {
    records::<R>([R::Row::default()])[0].iter().map(str::to_owned).collect()
}

/// It begins with a byte-order mark, by which spreadsheets know UTF-8.
pub fn write<R: Listed>(fleet: &R::Fleet) -> csv::Result<Vec<u8>> {
    let groups = fleet.groups().iter();
    let rows =
        groups.flat_map(|group| group.ships().iter().map(move |ship| R::row(fleet, group, ship)));
    let mut writer =
        WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    writer.write_record(columns::<R>().iter().map(|column| column.replace('_', " ")))?;
    let guarded = |cell: &str| match cell.trim_start_matches(['\'', ' ']).starts_with(FORMULA) {
        true => format!("'{cell}"),
        false => cell.to_owned(),
    };
    for record in records::<R>(rows).iter().skip(1) {
        writer.write_record(record.iter().map(guarded))?;
    }
    Ok(writer.into_inner().map_err(|cause| cause.into_error())?)
}

fn unguarded(cell: &str) -> &str {
    let guarded = |rest: &&str| rest.trim_start_matches(['\'', ' ']).starts_with(FORMULA);
    cell.strip_prefix('\'').filter(guarded).unwrap_or(cell)
}

/// A roster's rows, apart from the empty ones.
struct Table {
    /// From above the headings.
    title: Option<String>,
    headings: StringRecord,
    rows: Vec<StringRecord>,
}

fn heading(cell: &str) -> String {
    match cell.to_lowercase().replace(' ', "_").replace("armour", "armor") {
        name if name == "name" => "ship".to_owned(),
        other => other,
    }
}

fn line(record: &StringRecord) -> u64 {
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
    fn of(document: &Document) -> Result<Self, Error> {
        // The reader miscounts lines that end in two characters.
        let text = document.text().replace("\r\n", "\n");
        let split_by = |separator| {
            let mut reader = ReaderBuilder::new();
            reader.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
            let records = reader.from_reader(text.as_bytes()).into_records().flatten();
            let records = records.map(|record| past_blank_lines(record, &text));
            let filled = records.filter(|record| record.iter().any(|cell| !cell.is_empty()));
            let mut rows: Vec<_> = filled.take(MOST_ROWS + 100).collect();
            let top =
                rows.iter().position(|row| row.iter().any(|cell| heading(cell) == "class"))?;
            let mut above = rows[..top].iter().flatten();
            let title =
                above.find(|cell| !cell.is_empty() && !cell.starts_with("sep=")).map(str::to_owned);
            Some(Self { title, rows: rows.split_off(top + 1), headings: rows.pop()? })
        };
        let table = b",;\t".iter().copied().find_map(split_by);
        let table =
            table.ok_or_else(|| document.error_at(1, "no row of headings has a `class` column"))?;
        match table.rows.len() {
            0 => {
                Err(document.error_at(line(&table.headings), "there is no ship below the headings"))
            }
            1..=MOST_ROWS => Ok(table),
            _ => Err(document.error(format!("a roster has at most {MOST_ROWS} rows"))),
        }
    }

    /// The rule system's name for each column, or none for one that is not read.
    fn columns<R: Listed>(&self) -> Result<Vec<Option<String>>, String> {
        let (known, mut found) = (columns::<R>(), Vec::new());
        for cell in &self.headings {
            let name = match heading(cell) {
                name if ["squadron", "wing"].contains(&name.as_str()) => known[0].clone(),
                name => name,
            };
            if name.is_empty() || UNREAD.contains(&name.as_str()) {
                found.push(None);
            } else if found.contains(&Some(name.clone())) {
                return Err(format!(
                    "two columns are both `{name}`, so it is not clear which to read"
                ));
            } else if known.contains(&name) {
                found.push(Some(name));
            } else {
                let hint = did_you_mean(&name, known.iter().map(String::as_str)).replace('_', " ");
                let hint =
                    if hint.is_empty() { "; head a column of your own `notes`" } else { &hint };
                return Err(format!("{} has no column \"{cell}\"{hint}", R::ID.title()));
            }
        }
        Ok(found)
    }
}

/// The rule system that knows most of the roster's columns and classes.
pub fn ruleset(document: &Document, shelf: &Shelf) -> Result<RulesetId, Error> {
    let table = Table::of(document)?;
    let mut scores = Vec::new();
    for ruleset in RulesetId::ALL {
        scores.push(with_ruleset!(ruleset, R => {
            let classes: Vec<_> = shelf.palette::<R>()?.into_iter().map(|one| one.design).collect();
            let (known, cells) = (columns::<R>(), table.rows.iter().take(100).flatten());
            let headings = table.headings.iter().filter(|cell| known.contains(&heading(cell)));
            (headings.count() + cells.filter(|cell| find_class(&classes, cell).is_some()).count(), ruleset)
        }));
    }
    scores.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    if scores[0].0 == scores[1].0 {
        let cause = "its columns and classes do not show which rule system it is for";
        return Err(document.error_at(line(&table.headings), cause));
    }
    Ok(scores[0].1)
}

pub fn read<R: Yard>(document: &Document, classes: &[R::Class]) -> Result<R::Fleet, Error> {
    let table = Table::of(document)?;
    let columns =
        table.columns::<R>().map_err(|cause| document.error_at(line(&table.headings), cause))?;
    let stem = Path::new(&document.name).file_stem().unwrap_or_default().to_string_lossy();
    let name = table.title.as_deref().unwrap_or(&stem);
    let mut fleet = R::blank("", [name, ""]).outline().fleets.remove(0);
    let mut reader = RowReader::<R> {
        columns,
        first: self::columns::<R>().remove(0),
        classes,
        groups: HashMap::new(),
        group: None,
    };
    for record in &table.rows {
        (reader
            .check_width(record, &table.headings)
            .and_then(|()| reader.enlist(record, &mut fleet)))
        .map_err(|cause| document.error_at(line(record), cause))?;
    }
    Ok(fleet)
}

struct RowReader<'a, R: Yard> {
    columns: Vec<Option<String>>,
    /// The column that names a group.
    first: String,
    classes: &'a [R::Class],
    groups: HashMap<String, usize>,
    /// That of the row above, which a row that names none goes on with.
    group: Option<usize>,
}

impl<R: Yard> RowReader<'_, R> {
    fn check_width(&self, record: &StringRecord, headings: &StringRecord) -> Result<(), String> {
        let headless = |(place, cell): &(usize, &str)| {
            !cell.is_empty() && headings.get(*place).is_none_or(str::is_empty)
        };
        match record.iter().enumerate().find(headless) {
            Some((_, cell)) => Err(format!(
                "\"{cell}\" is under no heading; a decimal comma or a comma in a name needs quotes around its cell"
            )),
            None => Ok(()),
        }
    }

    fn enlist(&mut self, record: &StringRecord, fleet: &mut R::Fleet) -> Result<(), String> {
        let (usual, mut names, mut values) =
            (to_value(&R::Row::default()), StringRecord::new(), StringRecord::new());
        for (column, cell) in self.columns.iter().zip(record).filter(|(_, cell)| !cell.is_empty()) {
            let Some(column) = column else { continue };
            names.push_field(column);
            match usual[column].is_string() {
                true => values.push_field(unguarded(cell)),
                false => values
                    .push_field(&cells::number(cell).map_err(|cause| cells::fault(column, cause))?),
            }
        }
        let cell = |wanted: &str| {
            names.iter().zip(&values).find(|cell| cell.0 == wanted).map_or("", |cell| cell.1)
        };
        if cell("class").is_empty() {
            return Err("this row has no `class`; each row below the headings is a ship".to_owned());
        }
        let class = check_class_named(self.classes, cell("class")).map_err(|cause| cause.0)?;
        let row = values
            .deserialize(Some(&names))
            .map_err(|cause| cells::refusal(&cause, &names, &values))?;
        let named = self.groups.get(cell(&self.first)).copied();
        let group = match (cell(&self.first), named, self.group) {
            (_, Some(group), _) | ("", _, Some(group)) => group,
            ("", ..) => fleets::add_group::<R>(fleet),
            (name, ..) => {
                fleet.groups_mut().push(R::new_group(name));
                fleet.groups().len() - 1
            }
        };
        self.groups.insert(fleet.groups()[group].name().to_owned(), group);
        self.group = Some(group);
        let name = match cell("ship") {
            "" if R::NEEDS_NAMES => format!("{} {}", class.name(), line(record)),
            name => name.to_owned(),
        };
        let ship = R::new_ship(&name, class, &R::Fitting::default());
        fleet.groups_mut()[group].ships_mut().push(ship);
        R::fill(row, fleet, group)
    }
}
