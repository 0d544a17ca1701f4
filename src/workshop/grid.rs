//! A set of house rules as tables of cells, which can be typed in or pasted from a spreadsheet.
//!
//! The file's text stays the one copy. A change rewrites only its own table there, so comments on the rest are kept.

use std::{marker::PhantomData, ops::Range};

use serde_json::{Value, json};

use super::files::HouseRules;
use crate::{
    Error,
    content::{
        Document, to_value,
        tokens::{tokens, values_of},
        writing,
    },
    game::{ShipRules, Source},
    lab::outline,
};

/// Of a chart's rows, and of its columns.
const LARGEST_CHART: usize = 256;

/// Every table of a rule system, as a text of house rules leaves it.
pub struct Tables<R> {
    /// By the names that files use.
    tree: Value,
    built_in: Value,
    rules: PhantomData<R>,
}

/// One table. Its first row and its first column are headings.
pub struct Grid {
    pub cells: Vec<Vec<Cell>>,
    /// Whether it is a chart, which can have more rows and columns, or fewer.
    pub is_chart: bool,
}

#[derive(Default)]
pub struct Cell {
    pub text: String,
    /// Where its value is in the tree, if it can be changed.
    pointer: Option<String>,
}

impl Cell {
    pub fn is_editable(&self) -> bool {
        self.pointer.is_some()
    }

    fn heading(text: impl ToString) -> Self {
        Self { text: text.to_string(), pointer: None }
    }
}

#[derive(Clone, Debug)]
pub enum Change {
    /// Cells separated by tabs and line breaks, from that row and column on. In a chart's corner they
    /// replace the whole chart.
    Paste((usize, usize), String),
    Type((usize, usize), String),
    /// A chart's rows and columns, not counting its headings.
    Resize(usize, usize),
    Source(Source),
    Restore,
}

#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("“{typed}” cannot go in row {row}, column {column}: {cause}.")]
    Cell { typed: String, row: String, column: String, cause: String },
    #[error("That is {0} by {1} cells, which is more than the table has room for there.")]
    TooLarge(usize, usize),
    #[error(
        "A whole chart needs its row of headings and its column of row numbers, and at least one cell."
    )]
    NoChart,
    #[error("The tables cannot be read: {0}")]
    Unread(String),
}

impl<R: ShipRules> Tables<R> {
    pub fn of(text: &str) -> Result<Self, Error> {
        let (mut tree, own) = (Self::tree_of(&writing::house_rules::<R>()?)?, Self::tree_of(text)?);
        let built_in = tree.clone();
        for (name, table) in own.as_object().into_iter().flatten() {
            match (has_named_rows(table), table.as_object()) {
                (true, Some(rows)) => {
                    rows.iter().for_each(|(key, row)| tree[name][key] = row.clone())
                }
                _ => tree[name] = table.clone(),
            }
        }
        Ok(Self { tree, built_in, rules: PhantomData })
    }

    fn tree_of(text: &str) -> Result<Value, Error> {
        Ok(to_value(&Document::new("", text).parse::<HouseRules<R>>()?.house_rules))
    }

    /// Each one's name in files, and its title.
    pub fn names(&self) -> Vec<(String, String)> {
        self.tree
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, _)| (name.clone(), outline::words(name)))
            .collect()
    }

    pub fn is_changed(&self, name: &str) -> bool {
        self.tree[name] != self.built_in[name]
    }

    pub fn source(&self, name: &str) -> Option<Source> {
        serde_json::from_value(self.tree[name]["source"].clone()).ok()
    }

    pub fn grid(&self, name: &str) -> Grid {
        grid_of(&self.tree, name)
    }

    /// The `text` that these came from, with that table changed.
    pub fn changed(&self, text: &str, name: &str, change: &Change) -> Result<String, Misfit> {
        let mut tree = json!({ name: self.tree[name] });
        match *change {
            Change::Paste(at, ref pasted) => {
                let mut reader = csv::ReaderBuilder::new()
                    .delimiter(b'\t')
                    .has_headers(false)
                    .flexible(true)
                    .from_reader(pasted.as_bytes());
                Self::paste(&mut tree, name, at, &Vec::from_iter(reader.records().flatten()))?
            }
            Change::Type(at, ref typed) => Self::paste(&mut tree, name, at, &[vec![typed].into()])?,
            Change::Resize(rows, columns) => resize(&mut tree[name], rows, columns),
            Change::Source(source) => tree[name]["source"] = to_value(&source),
            Change::Restore => return Ok(with_table(text, name, "")),
        }
        if tree[name] == self.tree[name] {
            return Ok(text.to_owned());
        }
        if !matches!(change, Change::Source(_)) {
            mark_as_changed(&mut tree[name], &self.tree[name]);
        }
        let rules: R::HouseRules =
            serde_json::from_value(tree).map_err(|cause| Misfit::Unread(cause.to_string()))?;
        Ok(with_table(text, name, writing::fields(&rules).trim()))
    }

    fn paste(
        tree: &mut Value,
        name: &str,
        (top, left): (usize, usize),
        block: &[csv::StringRecord],
    ) -> Result<(), Misfit> {
        let (height, width) = (block.len(), block.iter().map(|row| row.len()).max().unwrap_or(0));
        let (before, too_large) = (grid_of(tree, name), || Misfit::TooLarge(height, width));
        if before.is_chart {
            let (rows, columns) = match (top, left) {
                (0, 0) if height < 2 || width < 2 => return Err(Misfit::NoChart),
                (0, 0) => (height, width),
                _ => {
                    (before.cells.len().max(top + height), before.cells[0].len().max(left + width))
                }
            };
            (rows.max(columns) <= LARGEST_CHART + 1).then_some(()).ok_or_else(too_large)?;
            resize(&mut tree[name], rows - 1, columns - 1);
        }
        let (grid, untouched, mut typed_in) = (grid_of(tree, name), tree.clone(), Vec::new());
        for (row, line) in (top..).zip(block) {
            for (column, typed) in (left..).zip(line) {
                let cell = grid
                    .cells
                    .get(row)
                    .and_then(|cells| cells.get(column))
                    .ok_or_else(too_large)?;
                typed_in.extend(
                    cell.pointer.as_ref().map(|pointer| {
                        (row, column, pointer, super::roster::unguarded(typed.trim()))
                    }),
                );
            }
        }
        let put = |tree: &mut Value, pointer: &str, typed| {
            tree.pointer_mut(pointer).into_iter().for_each(|old| *old = read_like(old, typed))
        };
        let fault = |tree: &Value| serde_json::from_value::<R::HouseRules>(tree.clone()).err();
        typed_in.iter().for_each(|&(.., pointer, typed)| put(tree, pointer, typed));
        let Some(cause) = fault(tree) else { return Ok(()) };
        // Serde does not say where, so the first cell at fault is found by halving.
        let with_first = |count: usize| {
            let mut tree = untouched.clone();
            typed_in[..count]
                .iter()
                .for_each(|&(.., pointer, typed)| put(&mut tree, pointer, typed));
            fault(&tree)
        };
        let sound = Vec::from_iter(1..=typed_in.len())
            .partition_point(|&count| with_first(count).is_none());
        let Some(&(row, column, _, typed)) = typed_in.get(sound) else {
            return Err(Misfit::Unread(cause.to_string()));
        };
        let cause = with_first(sound + 1).unwrap_or(cause).to_string();
        let cause = cause
            .replace("u8", "a whole number from 0 to 255")
            .replace("u16", "a whole number from 0 to 65535");
        let heading = |cell: &Cell| cell.text.clone();
        Err(Misfit::Cell {
            typed: typed.to_owned(),
            row: heading(&grid.cells[row][0]),
            column: heading(&grid.cells[0][column]),
            cause,
        })
    }
}

impl Grid {
    /// For a spreadsheet, where a cell that began as a formula does would not stay text.
    pub fn as_text(&self) -> String {
        let line = |row: &Vec<Cell>| {
            row.iter()
                .map(|cell| super::roster::guarded(&cell.text.replace(char::is_control, " ")))
                .collect::<Vec<_>>()
                .join("\t")
                + "\n"
        };
        self.cells.iter().map(line).collect()
    }
}

/// A table of weapons does, and each has a source of its own.
fn has_named_rows(table: &Value) -> bool {
    table.get("source").is_none()
}

fn grid_of(tree: &Value, name: &str) -> Grid {
    let (table, root) = (&tree[name], format!("/{name}"));
    let cell = |pointer: String| match tree.pointer(&pointer) {
        Some(Value::String(text)) => Cell { text: text.clone(), pointer: Some(pointer) },
        Some(Value::Null) => Cell { text: String::new(), pointer: Some(pointer) },
        Some(value) if !value.is_object() && !value.is_array() => {
            Cell { text: value.to_string(), pointer: Some(pointer) }
        }
        _ => Cell::default(),
    };
    let line = |heading: String, pointers: Vec<String>| {
        Vec::from_iter([Cell::heading(heading)].into_iter().chain(pointers.into_iter().map(cell)))
    };
    if let Some(columns) = table["columns"].as_array().filter(|_| table["rows"][0].is_array()) {
        let along = |list: String| {
            (0..columns.len()).map(|column| format!("{root}/{list}/{column}")).collect()
        };
        let rows = (0..outline::entries(&table["rows"]).len())
            .map(|row| line(row.to_string(), along(format!("rows/{row}"))));
        return Grid {
            cells: [line(String::new(), along("columns".to_owned()))]
                .into_iter()
                .chain(rows)
                .collect(),
            is_chart: true,
        };
    }
    if let Some(faces) = table["rows"][0].as_array().map(Vec::len) {
        // A damage table, which is read with two dice.
        let headings = (1..=faces).map(|face| Cell::heading(format!("Black {face}")));
        let along = |row| (0..faces).map(|column| format!("{root}/rows/{row}/{column}")).collect();
        let rows = (0..outline::entries(&table["rows"]).len())
            .map(|row| line(format!("Red {}", row + 1), along(row)));
        let cells =
            [[Cell::default()].into_iter().chain(headings).collect()].into_iter().chain(rows);
        return Grid { cells: cells.collect(), is_chart: false };
    }
    let is_list =
        table["rows"][0].is_object() && table.as_object().is_some_and(|fields| fields.len() == 2);
    let (rows, columns) = if is_list || has_named_rows(table) {
        let rows =
            outline::parts_of(tree, &if is_list { format!("{root}/rows") } else { root }, false);
        let mut columns: Vec<(String, String)> = Vec::new();
        for (row, _) in &rows {
            for (pointer, title) in outline::parts_of(tree, row, true) {
                let column = (pointer[row.len()..].to_owned(), title);
                columns.extend(columns.iter().all(|known| known.0 != column.0).then_some(column));
            }
        }
        (rows, columns)
    } else {
        let mut rows = outline::parts_of(tree, &root, true);
        rows.retain(|(pointer, _)| *pointer != format!("{root}/source"));
        (rows, vec![(String::new(), "Value".to_owned())])
    };
    let headings = [Cell::default()]
        .into_iter()
        .chain(columns.iter().map(|(_, title)| Cell::heading(title)))
        .collect();
    let rows = rows.into_iter().map(|(row, title)| {
        line(title, columns.iter().map(|(column, _)| format!("{row}{column}")).collect())
    });
    Grid { cells: [headings].into_iter().chain(rows).collect(), is_chart: false }
}

/// A text stays one. Anything else is a number, a truth value or nothing, if it reads as one.
fn read_like(old: &Value, typed: &str) -> Value {
    let plain = typed.to_lowercase().replace('−', "-");
    match (old, plain.parse::<i64>()) {
        (Value::String(_), _) => typed.into(),
        _ if typed.is_empty() => Value::Null,
        (_, Ok(whole)) => whole.into(),
        _ => plain.parse().unwrap_or_else(|_| typed.into()),
    }
}

/// New rows and columns repeat the last.
fn resize(chart: &mut Value, rows: usize, columns: usize) {
    let stretch = |list: &mut Value, length: usize| {
        let Some(list) = list.as_array_mut() else { return };
        list.resize(length.clamp(1, LARGEST_CHART), list.last().cloned().unwrap_or_default());
    };
    let known = outline::entries(&chart["columns"]).len().max(1);
    stretch(&mut chart["columns"], columns);
    for (more, heading) in
        (1..).zip(chart["columns"].as_array_mut().into_iter().flatten().skip(known))
    {
        *heading = heading.as_u64().unwrap_or(0).saturating_add(more).min(u16::MAX.into()).into();
    }
    stretch(&mut chart["rows"], rows);
    chart["rows"].as_array_mut().into_iter().flatten().for_each(|row| stretch(row, columns));
}

/// What the player has changed is a house rule until they say that it is printed.
fn mark_as_changed(table: &mut Value, before: &Value) {
    if has_named_rows(table) {
        let rows = table.as_object_mut().into_iter().flatten();
        let changed = rows
            .filter(|(key, row)| **row != before[*key] && row["source"] == before[*key]["source"]);
        return changed.for_each(|(_, row)| row["source"] = to_value(&Source::House));
    }
    // A chart that lists its printed cells is ours, and one that lists none is as the player has marked it.
    let is_marked = table.get("printed").is_some_and(|cells| outline::entries(cells).is_empty())
        && table["source"] == to_value(&Source::Printed);
    if !is_marked {
        table["source"] = to_value(&Source::House);
    }
    table.get_mut("printed").into_iter().for_each(|cells| *cells = json!([]));
}

/// `field` takes the place of that table, with its name and its comma.
fn with_table(text: &str, name: &str, field: &str) -> String {
    let mut text = text.to_owned();
    let (span, field) = match span_of(&text, name) {
        Some(span) if span.is_empty() && !field.is_empty() => (span, format!("\n    {field}")),
        Some(span) => (span, field.to_owned()),
        None => return text,
    };
    text.replace_range(span, &field);
    text
}

/// It is empty, and just inside `house_rules`, if the text has no such table.
fn span_of(text: &str, name: &str) -> Option<Range<usize>> {
    let tokens = tokens(text);
    let is_field = |at: usize| {
        tokens[at].depth == 2
            && tokens[at].text == name
            && tokens.get(at + 1).is_some_and(|next| next.text == ":")
    };
    let Some(first) = (0..tokens.len()).find(|&at| is_field(at)) else {
        let rules = values_of(&tokens, "house_rules").find(|&at| tokens[at].depth == 1)?;
        let end = tokens[rules..].iter().find(|token| token.text == "(")?.span().end;
        return Some(end..end);
    };
    let last = tokens[first..]
        .iter()
        .find(|token| token.depth < 2 || token.depth == 2 && token.text == ",")?;
    Some(tokens[first].start..if last.depth < 2 { last.start } else { last.span().end })
}
