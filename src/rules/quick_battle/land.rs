//! Battles on land. A low roll favours the attacker, and pairs list the attacker first.

use std::{collections::BTreeMap, fmt};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::{Tables, chances_of, percent_of, row_for, rows_as_text};
use crate::game::{D10, Dice, Roll, RulesTable, Seat, Source, Sum, TableCell, signed};

const LOSSES: &str = "Land losses";
const CHART: &str = "Land battle";
pub const QUALITIES: [&str; 4] = ["elite", "veteran", "regular", "raw"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifiers {
    source: Source,
    quality: [u8; 2],
    terrain: [u8; 2],
    entrenched: u8,
    weather: [u8; 2],
    supply: [u8; 2],
    general: u8,
    record: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chart {
    source: Source,
    odds: [(u8, u8); 9],
    rows: [(i8, [Cell; 9]); 10],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LossRules {
    source: Source,
    percent: [[u8; 2]; 5],
    prisoner_percent: u8,
    general_killed_on: u8,
}

/// Named as the chart prints them, from the attacker's best to the defender's.
#[allow(non_camel_case_types)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell {
    aD,
    aM,
    aL,
    aQ,
    S,
    dQ,
    dL,
    dM,
    dD,
}

const MARGINS: [&str; 5] = ["stand-off", "questionable", "lesser", "major", "decisive"];

impl Cell {
    /// The winner's place in a pair.
    pub fn winner(self) -> Option<usize> {
        (self != Cell::S).then_some(usize::from(self > Cell::S))
    }

    fn margin(self) -> usize {
        (self as usize).abs_diff(Cell::S as usize)
    }

    /// The winner's and the loser's, in the table of losses.
    pub fn loss_cells(self) -> [TableCell; 2] {
        [0, 1].map(|column| TableCell { table: LOSSES, row: self.margin(), column })
    }

    pub fn in_words(self) -> String {
        let margin = MARGINS[self.margin()];
        match self.winner() {
            Some(army) => format!("a {margin} win for the {}", ["attacker", "defender"][army]),
            None => format!("a {margin}"),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Supply {
    #[default]
    Full,
    Half,
    Out,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum General {
    Poor,
    #[default]
    Average,
    Good,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terrain {
    #[default]
    Open,
    WoodsOrHills,
    ForestOrMountains,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weather {
    #[default]
    Fair,
    Rain,
    Snow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Army {
    /// Points of each of [`QUALITIES`].
    pub troops: [u32; 4],
    pub supply: Supply,
    pub general: General,
    /// Its country's, this season.
    pub victories: u8,
    pub defeats: u8,
}

impl Army {
    pub fn of_regulars(points: u32) -> Self {
        Self { troops: [0, 0, points, 0], ..Self::default() }
    }

    pub fn points(&self) -> u64 {
        self.troops.iter().copied().map(u64::from).sum()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Battle {
    pub armies: [Army; 2],
    pub terrain: Terrain,
    pub weather: Weather,
    pub entrenched: bool,
    /// No army loses more points than its enemy brought.
    pub capped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum Rule {
    Army,
    Veterans,
    RawTroops,
    Terrain,
    Entrenched,
    Weather,
    Supply,
    Generalship,
    Victories,
    Defeats,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Rule::RawTroops => f.write_str("raw troops"),
            other => f.write_str(&format!("{other:?}").to_lowercase()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Losses {
    pub by_quality: [u32; 4],
    /// Of those.
    pub prisoners: u32,
}

impl Losses {
    pub fn total(&self) -> u32 {
        self.by_quality.into_iter().fold(0, u32::saturating_add)
    }
}

/// A battle as it came out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fought {
    pub die: u8,
    pub modifiers: [Sum<Rule>; 2],
    pub row: usize,
    pub column: usize,
    pub result: Cell,
    pub losses: [Losses; 2],
    /// Each general's die, and whether it was his death.
    pub generals: [(u8, bool); 2],
}

impl Chart {
    /// The highest that the ratio reaches, or else the lowest.
    pub fn column(&self, attacker: u64, defender: u64) -> usize {
        let reaches = |&(a, d): &(u8, u8)| attacker * u64::from(d) >= defender * u64::from(a);
        self.odds.iter().rposition(reaches).unwrap_or(0)
    }

    pub fn has(&self, cell: TableCell) -> bool {
        cell.row < self.rows.len() && cell.column < self.odds.len()
    }

    /// As in "3:2".
    pub fn heading(&self, column: usize) -> String {
        format!("{}:{}", self.odds[column].0, self.odds[column].1)
    }

    pub fn look_up(&self, column: usize, modified_die: i32) -> (TableCell, Cell) {
        let row = row_for(&self.rows, modified_die);
        (TableCell { table: CHART, row, column }, self.rows[row].1[column])
    }

    /// The chance of each result that can come.
    pub fn chances(&self, column: usize, modifier: i32) -> BTreeMap<Cell, f64> {
        chances_of(|die| self.look_up(column, i32::from(die) + modifier).1)
    }

    pub fn as_text(&self) -> RulesTable {
        RulesTable {
            columns: (0..self.odds.len()).map(|column| self.heading(column)).collect(),
            rows: rows_as_text(&self.rows, self.rows[0].0),
            ..RulesTable::new(CHART, self.source, ["Die"], [])
        }
    }
}

impl LossRules {
    pub(super) fn as_text(&self) -> RulesTable {
        let row = |(margin, [winner, loser]): (&str, [u8; 2])| {
            [crate::game::capitalised(margin), format!("{winner}%"), format!("{loser}%")]
        };
        let rows = MARGINS.into_iter().zip(self.percent).map(row);
        RulesTable::new(LOSSES, self.source, ["Result", "Winner", "Loser"], rows)
    }
}

impl Battle {
    /// What each army adds to the die.
    pub fn modifiers(&self, Tables { modifiers: worth, .. }: &Tables) -> [Sum<Rule>; 2] {
        let graded = |pair: [u8; 2], grade: usize| i32::from([0, pair[0], pair[1]][grade]);
        [0, 1].map(|place| {
            let (army, mut sum) = (&self.armies[place], Sum::of(Rule::Army, 0));
            let mut favour = |rule, by: i32| sum.add(rule, [-by, by][place]);
            let [elite, veteran, _, raw] = army.troops.map(u64::from);
            let share = |part: u64| {
                let quarter = part > 0 && part * 4 >= army.points();
                graded(worth.quality, usize::from(quarter) + usize::from(part * 2 > army.points()))
            };
            favour(Rule::Veterans, share(elite + veteran));
            favour(Rule::RawTroops, -share(raw));
            if place == 0 {
                favour(Rule::Weather, -graded(worth.weather, self.weather as usize));
            } else {
                favour(Rule::Terrain, graded(worth.terrain, self.terrain as usize));
                favour(Rule::Entrenched, i32::from(worth.entrenched) * i32::from(self.entrenched));
            }
            favour(Rule::Supply, -graded(worth.supply, army.supply as usize));
            favour(Rule::Generalship, i32::from(worth.general) * (army.general as i32 - 1));
            favour(Rule::Victories, i32::from(worth.record) * i32::from(army.victories));
            favour(Rule::Defeats, -i32::from(worth.record) * i32::from(army.defeats));
            sum
        })
    }

    pub fn modifier(&self, tables: &Tables) -> i32 {
        self.modifiers(tables).iter().map(Sum::total).sum()
    }

    pub fn column(&self, tables: &Tables) -> usize {
        tables.land.column(self.armies[0].points(), self.armies[1].points())
    }

    pub fn chances(&self, tables: &Tables) -> BTreeMap<Cell, f64> {
        tables.land.chances(self.column(tables), self.modifier(tables))
    }

    pub fn losses(&self, Tables { losses: rules, .. }: &Tables, result: Cell) -> [Losses; 2] {
        [0, 1].map(|place| {
            let (army, enemy) = (&self.armies[place], self.armies[1 - place].points());
            let beaten = result.winner() != Some(place);
            let percent = rules.percent[result.margin()][usize::from(beaten)];
            let mut by_quality = army.troops.map(|points| percent_of(points, percent));
            let total: u64 = by_quality.iter().copied().map(u64::from).sum();
            if self.capped && total > enemy {
                by_quality = by_quality.map(|lost| (u64::from(lost) * enemy / total) as u32);
            }
            let losses = Losses { by_quality, prisoners: 0 };
            Losses { prisoners: percent_of(losses.total(), rules.prisoner_percent), ..losses }
        })
    }

    /// What comes of these faces: the battle's, and each general's.
    pub fn with_dice(&self, tables: &Tables, die: u8, generals: [u8; 2]) -> Fought {
        let (TableCell { row, column, .. }, result) =
            tables.land.look_up(self.column(tables), i32::from(die) + self.modifier(tables));
        Fought {
            die,
            modifiers: self.modifiers(tables),
            row,
            column,
            result,
            losses: self.losses(tables, result),
            generals: generals.map(|die| (die, die <= tables.losses.general_killed_on)),
        }
    }

    /// `field` names it, for a player who throws the dice.
    pub fn fight<D: Dice>(
        &self,
        tables: &Tables,
        (field, [attacker, defender]): (&str, [Seat; 2]),
        dice: &mut D,
    ) -> Result<Fought, D::Error> {
        let roll = Roll { seat: attacker, by: None, purpose: "a land battle" };
        dice.explain(roll, || {
            let (odds, modifier) =
                (tables.land.heading(self.column(tables)), self.modifier(tables));
            format!("on {field}, at {odds} with {}, and low is good", signed(modifier))
        });
        let die = dice.die(roll, D10)?;
        let mut general = |seat| {
            let roll = Roll { seat, by: None, purpose: "a general" };
            let killed_on = tables.losses.general_killed_on;
            dice.explain(roll, || format!("on {field}, killed on {killed_on} or less"));
            dice.die(roll, D10)
        };
        Ok(self.with_dice(tables, die, [general(attacker)?, general(defender)?]))
    }
}

impl Fought {
    pub fn cell(&self) -> TableCell {
        TableCell { table: CHART, row: self.row, column: self.column }
    }
}
