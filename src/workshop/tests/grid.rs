//! House rules as tables of cells.

use super::*;
use crate::workshop::grid::{Change, Misfit, Tables};

fn changed<R: ShipRules>(text: &str, name: &str, change: Change) -> Result<String, Misfit> {
    Tables::<R>::of(text).unwrap().changed(text, name, &change)
}

#[test]
fn every_table_goes_to_a_spreadsheet_and_back_unchanged_and_every_cell_takes_or_refuses_anything() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let text = writing::house_rules::<R>().unwrap();
            let (tables, mut taken) = (Tables::<R>::of(&text).unwrap(), 0);
            for (name, _) in tables.names() {
                let grid = tables.grid(&name);
                assert!(grid.cells.iter().flatten().any(|cell| cell.is_editable()), "{name}");
                assert!(tables.changed(&text, &name, &Change::Paste((0, 0), grid.as_text())).unwrap() == text, "{name}");
                let last = (grid.cells.len() - 1, grid.cells[0].len() - 1);
                for (at, typed) in [(1, 1), last].into_iter().flat_map(|at| ["7", "-1", "", "\"),"].map(|typed| (at, typed))) {
                    let Ok(new) = tables.changed(&text, &name, &Change::Type(at, typed.to_owned())) else { continue };
                    let after = Tables::<R>::of(&new).unwrap();
                    assert_eq!(after.is_changed(&name), new != text, "{name}: {typed}");
                    assert!(!Tables::<R>::of(&after.changed(&new, &name, &Change::Restore).unwrap()).unwrap().is_changed(&name));
                    taken += usize::from(new != text);
                }
            }
            assert!(taken >= 5, "{ruleset:?}");
        });
    }
}

#[test]
fn a_whole_chart_of_another_size_is_pasted_and_used_in_battle() {
    type R = EncounterOne;
    let text = writing::house_rules::<R>().unwrap();
    let pasted = Change::Paste((0, 0), "FF\t0\t15\r\n0\t40\t41\r\n1\t42\t43\r\n".to_owned());
    let new = changed::<R>(&text, "point_defence", pasted).unwrap();
    assert_eq!(
        Tables::<R>::of(&new).unwrap().grid("point_defence").as_text(),
        "\t0\t15\n0\t40\t41\n1\t42\t43\n"
    );
    let rules = HouseRules::<R>::read(&Document::new("mine.ron", &new)).unwrap();
    let setup = rules.applied_to(built_in::<R>("mirror").scenario).unwrap();
    assert!(setup.chart.point_defence != built_in::<R>("mirror").chart.point_defence);
    played::<R>(&setup, Controller::Cadet, 1);

    let fault =
        changed::<R>(&new, "point_defence", Change::Paste((1, 1), "5\t6\n7\tmany".to_owned()))
            .unwrap_err();
    assert!(fault.to_string().starts_with("“many” cannot go in row 1, column 15"), "{fault}");
    let fault =
        changed::<R>(&new, "movement", Change::Paste((1, 1), "1\t2\t3".to_owned())).unwrap_err();
    assert!(matches!(fault, Misfit::TooLarge(1, 3)));
}

#[test]
fn the_damage_table_is_laid_out_by_its_two_dice() {
    let grid = Tables::<EncounterOne>::of(&writing::house_rules::<EncounterOne>().unwrap())
        .unwrap()
        .grid("damage");
    let text = |row: usize, column: usize| &*grid.cells[row][column].text;
    assert_eq!([text(2, 0), text(0, 9), text(2, 9)], ["Red 2", "Black 9", "Probe"]);
}
