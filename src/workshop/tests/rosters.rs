//! Fleets as CSV.

use super::*;
use crate::workshop::roster;

fn read<R: Yard>(text: &str) -> Fleet<R> {
    Fleet::read(&Document::new("Home Fleet.csv", text), &empty_shelf().1).unwrap()
}

fn written<R: Yard>(fleet: &R::Fleet) -> String {
    String::from_utf8(roster::write::<R>(fleet).unwrap()).unwrap()
}

#[test]
fn every_built_in_fleet_comes_back_from_its_roster() {
    for (document, cover) in crate::content::built_in_scenarios().unwrap() {
        with_ruleset!(cover.ruleset.tabletop().unwrap(), R => for side in R::read_setup(&document).unwrap().scenario.sides {
            let text = written::<R>(&side);
            assert_eq!(check("Home Fleet.csv", &text), Ok("Home Fleet".to_owned()), "{}", document.name);
            let again = read::<R>(&text).fleet;
            assert_eq!(written::<R>(&again), text);
            assert_eq!(again.ships().count(), side.ships().count());
        });
    }
}

#[test]
fn a_roster_is_read_as_a_european_spreadsheet_saves_it() {
    let text = "\u{feff}Flotte d’Été;;;;;\r\n;;;;;\r\nSquadron;Name;Class;Armour lost;HP Lost;Notes\r\n\
        Première;Émeraude;heavy cruiser;1,5;2,00;vieux\r\n;;;;;\r\n\r\n;Заря;DESTROYER;;;\r\n;;Destroyer\r\n";
    let fleet = read::<BattleCry>(text).fleet;
    assert_eq!((&*fleet.name, fleet.squadrons.len()), ("Flotte d’Été", 1));
    let ships: Vec<_> =
        fleet.ships().map(|ship| format!("{}, {}, {}", ship.name, ship.class, ship.wear)).collect();
    assert_eq!(
        ships,
        [
            "Émeraude, Heavy Cruiser, −1½ armor, −2 HP",
            "Заря, Destroyer, untouched",
            "Destroyer 8, Destroyer, untouched"
        ]
    );
}

#[test]
fn a_rosters_mistake_is_told_with_its_line() {
    for (rows, wanted) in [
        (
            "ship,class,armor lost\r\nA,Battleship,0\r\nB,Battleship,1,5",
            "r.csv:3: \"5\" is under no heading",
        ),
        (
            "ship;class;hp lost\nA;Battleship;1,000",
            "r.csv:2: column `hp lost`: \"1,000\" is ambiguous",
        ),
        (
            "ship;class;hp lost\nA;Battleship;two",
            "r.csv:2: column `hp lost`: \"two\" is not a number",
        ),
        (
            "ship,class,hp lost\n\nA,Batleship,0",
            "r.csv:3: there is no class \"Batleship\"; did you mean \"Battleship\"?",
        ),
        (
            "ship,class,hp lsot\nA,Battleship,0",
            "r.csv:1: Battle Cry has no column \"hp lsot\"; did you mean \"hp lost\"?",
        ),
        ("ship,name,class\nA,B,Battleship", "r.csv:1: two columns are both `ship`"),
        (
            "ship,class,hp lost\nAjax,Battleship,0\nBrisk,Destroyer,6",
            "r.csv:3: ship \"Brisk\": it starts with no HP",
        ),
        ("ship,class,heirlooms\nA,Battleship,Zohra", "did you mean \"Zohar\"?"),
        ("ship,class\nA,Canoe", "r.csv:1: its columns and classes do not show which rule system"),
        ("ship,kind\nA,Battleship", "r.csv:1: no row of headings has a `class` column"),
    ] {
        let fault = check("r.csv", rows).unwrap_err();
        assert!(fault.contains(wanted), "{fault}");
    }
}

#[test]
fn names_stay_text_in_a_roster_and_on_a_sheet() {
    let mut setup = built_in::<EncounterOne>("mirror");
    let names = ["=HYPERLINK(\"x\")", "+1", "-Ω, \"the\"\nend", "@SUM(A1)", "'=kept", ") Tj 星"];
    setup.scenario.sides[0].ships_mut().zip(names).for_each(|(ship, name)| ship.rename(name));
    let text = written::<EncounterOne>(&setup.scenario.sides[0]);
    let cells = csv::Reader::from_reader(text.as_bytes())
        .into_records()
        .map(|row| row.unwrap()[1].to_owned());
    assert!(cells.take(5).all(|cell| cell.starts_with('\'')));
    assert!(read::<EncounterOne>(&text).fleet.ships().map(Named::name).eq(names));
    assert!(crate::sheets::pdf::<EncounterOne>(&setup).unwrap().starts_with(b"%PDF-"));
}
