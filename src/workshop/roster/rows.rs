//! Making ships of a roster's rows.

use std::collections::{HashMap, HashSet};

use csv::StringRecord;
use serde_json::Value;

use super::{
    columns,
    headings::{COUNT, Column},
    numbers,
    table::{MOST_ROWS, Table},
    unguarded,
};
use crate::{
    content::{check_class_named, to_value},
    game::{
        FleetParts, GroupParts, Named, RosterProblem, SetupError, ShipRules, cells::plain,
        find_class,
    },
    workshop::fleets,
};

const TOTALS: [&str; 6] = ["total", "totals", "sum", "subtotal", "grandtotal", "fleettotal"];

pub struct RowReader<'a, R: ShipRules> {
    headings: &'a StringRecord,
    columns: Vec<Column>,
    /// The column that names a group.
    first: String,
    /// An empty row, whose values show which columns hold numbers.
    usual: Value,
    classes: &'a [R::Class],
    groups: HashMap<String, usize>,
    /// The group of the row above, for a row that names none.
    group: Option<usize>,
    /// Every cell, so that a ship is not given a name that a later row has.
    taken: HashSet<&'a str>,
    /// The last number that has been put after each name.
    numbers: HashMap<String, usize>,
    entries: usize,
}

impl<'a, R: ShipRules> RowReader<'a, R> {
    pub fn new(table: &'a Table, meanings: Vec<Column>, classes: &'a [R::Class]) -> Self {
        Self {
            headings: &table.headings,
            columns: meanings,
            first: columns::<R>().remove(0),
            usual: to_value(&R::Row::default()),
            classes,
            groups: HashMap::new(),
            group: None,
            taken: table.rows.iter().flatten().collect(),
            numbers: HashMap::new(),
            entries: 0,
        }
    }

    pub fn add_row(
        &mut self,
        record: &StringRecord,
        fleet: &mut R::Fleet,
    ) -> Result<(), SetupError> {
        self.check_width(record)?;
        let filled = self.columns.iter().zip(record).filter_map(|(column, cell)| match column {
            Column::Ours(name) if !cell.is_empty() => Some((name.clone(), unguarded(cell))),
            _ => None,
        });
        let mut filled: HashMap<_, _> = filled.collect();
        let cell = |column: &str| filled.get(column).copied().unwrap_or_default();
        let (group, ship, class, count) =
            (cell(&self.first), cell("ship"), cell("class"), cell(COUNT));
        if find_class(self.classes, class).is_none() {
            let labelled = record.iter().any(|cell| TOTALS.contains(&&*plain(cell)));
            let nameless =
                [ship, class].iter().all(|cell| cell.is_empty() || TOTALS.contains(&&*plain(cell)));
            if labelled && nameless || filled.keys().all(|column| column == COUNT) {
                return Ok(());
            }
            if class.is_empty() {
                return Err(RosterProblem::NoClass.into());
            }
        }
        let class = check_class_named(self.classes, class)?;
        let count = numbers::count(count).map_err(|cause| cause.in_column(COUNT))?;
        let group = self.group_named(group, fleet);
        let as_one = ship.is_empty() && !R::NEEDS_NAMES && count > 0;
        let (entries, each) = if as_one { (1, count.to_string()) } else { (count, "1".to_owned()) };
        filled.insert(COUNT.to_owned(), &each);
        self.entries += usize::from(entries);
        if self.entries > MOST_ROWS {
            return Err(RosterProblem::TooManyShips(MOST_ROWS).into());
        }
        for _ in 0..entries {
            let name = match ship {
                _ if as_one => String::new(),
                "" => self.numbered(class.name()),
                _ if count > 1 => self.numbered(ship),
                _ => ship.to_owned(),
            };
            let new = R::new_ship(&name, class, &R::Fitting::default());
            fleet.groups_mut()[group].ships_mut().push(new);
            R::read_row(self.row(&filled)?, class, fleet, group)?;
            filled.retain(|column, _| !R::FIRST_SHIP_ONLY.contains(&column.as_str()));
        }
        Ok(())
    }

    fn check_width(&self, record: &StringRecord) -> Result<(), SetupError> {
        let headless = |(place, cell): &(usize, &str)| {
            !cell.is_empty() && self.headings.get(*place).is_none_or(str::is_empty)
        };
        match record.iter().enumerate().find(headless) {
            Some((_, cell)) => Err(RosterProblem::UnderNoHeading(cell.to_owned()).into()),
            None => Ok(()),
        }
    }

    fn row(&self, filled: &HashMap<String, &str>) -> Result<R::Row, SetupError> {
        let (mut names, mut values) = (StringRecord::new(), StringRecord::new());
        for (column, usual) in self.usual.as_object().into_iter().flatten() {
            let Some(cell) = filled.get(column) else { continue };
            names.push_field(column);
            match usual.is_string() {
                true => values.push_field(cell),
                false => values
                    .push_field(&numbers::number(cell).map_err(|cause| cause.in_column(column))?),
            }
        }
        values.deserialize(Some(&names)).map_err(|cause| numbers::refusal(cause, &names, &values))
    }

    fn group_named(&mut self, name: &str, fleet: &mut R::Fleet) -> usize {
        let group = match (name, self.groups.get(name).copied(), self.group) {
            (_, Some(group), _) | ("", _, Some(group)) => group,
            ("", ..) => fleets::add_group::<R>(fleet),
            (name, ..) => {
                fleet.groups_mut().push(R::new_group(name));
                fleet.groups().len() - 1
            }
        };
        self.groups.insert(fleet.groups()[group].name().to_owned(), group);
        *self.group.insert(group)
    }

    fn numbered(&mut self, name: &str) -> String {
        let number = self.numbers.entry(name.to_owned()).or_default();
        loop {
            *number += 1;
            let numbered = format!("{name} {number}");
            if !self.taken.contains(numbered.as_str()) {
                return numbered;
            }
        }
    }
}
