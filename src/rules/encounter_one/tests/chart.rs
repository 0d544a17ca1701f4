use super::*;
use crate::{
    game::Source,
    rules::encounter_one::chart::{self, ShieldCell},
};

/// `formula` takes a row and a column's heading, and gives a numerator and a denominator.
fn follows(table: &chart::Table<u8>, formula: impl Fn(i64, i64) -> (i64, i64)) {
    for (cells, row) in table.rows.iter().zip(0..) {
        for (&cell, &heading) in cells.iter().zip(&table.columns) {
            let (over, under) = formula(row, heading.into());
            assert_eq!(
                i64::from(cell),
                (2 * over + under) / (2 * under),
                "row {row}, column {heading}"
            );
        }
    }
}

#[test]
fn every_cell_follows_its_reconstruction() {
    let chart = built_in("deep-raid").chart;
    follows(&chart.beam_range, |ff, range| (ff * (50_000 - range * range), 50_000));
    follows(&chart.mass, |ff, mass| (ff * mass, mass + 13));
    follows(&chart.tactics, |ff, tf| (ff * (40 - tf), 40));
    follows(&chart.lock_on, |ff, _| ((8 * ff - 2).clamp(0, 98), 1));
    follows(&chart.speed_change, |_, change| (20 * change, change + 18));
    follows(&chart.point_defence, |row, range| (([60, 15][row as usize] * range).min(9500), 100));
    follows(&chart.missile_range, |row, range| match row {
        0 => (if range <= 160 { 20 - range / 10 } else { 0 }, 1),
        _ => (2 + range / 20, 1),
    });
    let value = |ff: i32, strength: i32| (ff * (116 - 5 * strength) / strength - 12).max(0);
    for (ff, strength) in (0..=60).flat_map(|ff| (1..=10).map(move |strength| (ff, strength))) {
        let (hits, percent) = (value(ff, strength) / 100, value(ff, strength) % 100);
        let starred = value(ff + 1, strength) / 100 > hits;
        let expected = ShieldCell { sure_hits: hits as u8, percent: percent as u8, starred };
        assert_eq!(chart.shields.cell(ff as u16, chart.shields.column(strength as u16)), expected);
    }
    assert_eq!(
        [chart.beam_range.last_row(), chart.mass.last_row(), chart.tactics.last_row()],
        [60; 3]
    );
}

#[test]
fn only_the_examples_cells_are_marked_as_printed() {
    let shields = built_in("deep-raid").chart.shields;
    let cells = (0..=60).flat_map(|row| (0..10).map(move |column| (row, column)));
    let printed = cells.filter(|&(row, column)| shields.source_of(row, column) == Source::Printed);
    assert_eq!(
        printed.map(|(row, column)| shields.cell(row, column).to_string()).collect::<Vec<_>>(),
        ["84*", "H90*", "H32"]
    );
}

#[test]
fn a_mistyped_chart_is_refused_by_its_cause() {
    for cell in ["", "H", "xH10", "H100", "10**"] {
        assert!(
            ShieldCell::try_from(cell.to_owned()).unwrap_err().contains("not a shield cell"),
            "{cell}"
        );
    }
    let mut setup = built_in("deep-raid");
    setup.chart.mass.rows[7].pop();
    assert!(
        EncounterOne::start(&setup)
            .unwrap_err()
            .to_string()
            .contains("`mass` table has 60 columns, but row 7 has 59")
    );
}
