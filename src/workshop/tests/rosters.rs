//! Fleets as CSV.

use super::*;
use crate::workshop::roster;

fn read<R: ShipRules>(text: &str) -> Fleet<R> {
    Fleet::read(&Document::new("Home Fleet.csv", text), &empty_user_files().1).unwrap().0
}

fn written<R: ShipRules>(fleet: &R::Fleet) -> String {
    String::from_utf8(roster::write::<R>(fleet).unwrap()).unwrap()
}

#[test]
fn every_built_in_fleet_comes_back_from_its_roster() {
    for (document, synopsis) in crate::content::built_in_scenarios().unwrap() {
        with_ruleset!(synopsis.ruleset.tabletop().unwrap(), R => for side in R::read_setup(&document).unwrap().scenario.sides {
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
            "Destroyer 1, Destroyer, untouched"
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
        ("Name,Type,Qyt\nA,Battleship,2", "did you mean \"count\"?"),
        ("Name,Type,Sqadron\nA,Battleship,B", "did you mean \"squadron\"?"),
        ("Name,Type,Shields\nA,Battleship,2", "did you mean \"shields lost\"?"),
        ("No.,Name,Type\n2,A,Battleship", "\"No.\" is ambiguous"),
        (
            "Name,Type,Qty\nA,Battleship,1.5",
            "r.csv:2: column `count`: \"1.5\" is not a number of ships",
        ),
        ("Name,Type,Qty\nA,Battleship,65535", "at most 20000 ships"),
        ("Name,Type\nA,Battleship\nTotal Eclipse,", "r.csv:3: this row has no `class`"),
        (
            "class,items lost\nLeviathon Cruiser,shield",
            "\"shield\" is ambiguous, since it has Shield 3 and Shield 4",
        ),
        ("class,items lost\nLeviathon Cruiser,aft beam", "has no \"aft beam\""),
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
    assert!(
        crate::sheets::pdf::<EncounterOne>(&setup, crate::sheets::no_hulls)
            .unwrap()
            .starts_with(b"%PDF-")
    );
}

#[test]
fn a_quantity_is_that_many_ships_in_every_system_and_totals_are_passed_over() {
    let same = |typed: &str, clean: &str| {
        let file = Document::new("Home Fleet.csv", typed);
        with_ruleset!(roster::ruleset(&file, &empty_user_files().1).unwrap(), R => {
            assert_eq!(read::<R>(typed), read::<R>(clean));
            assert_eq!(Fleet::<R>::read(&file, &empty_user_files().1).unwrap().1, None);
        });
    };
    same(
        include_str!("../../../tests/cases/roster-with-quantities.csv"),
        "ship,class\nPicket 1,Destroyer\nPicket 2,Destroyer\nPicket 3,Destroyer\nResolute,Heavy Cruiser",
    );
    same(
        "Ship Class;Quantity;Ship Name\nFrigate;2;\nFrigate;0;Spare\nFrigate;;Frigate 1\nTOTAL:;3;",
        "ship,class\nFrigate 2,Frigate\nFrigate 3,Frigate\nFrigate 1,Frigate",
    );
    same(
        "Wing,Name,Type,Qty,Rank\nVan,Lamp,Pharos,x2,Flagship\n,,Taper,4.0,\n,,,6,",
        "wing,ship,class,count,rank\nVan,Lamp 1,Pharos,1,flagship\nVan,Lamp 2,Pharos,1,\nVan,,Taper,4,",
    );
}

#[test]
fn a_column_of_the_players_own_is_passed_over_with_a_notice() {
    let typed = include_str!("../../../tests/cases/roster-with-own-columns.csv");
    let clean = "squadron,ship,class\nPatrol,Tern,Destroyer\nPatrol,Auk,Heavy Cruiser";
    let notice = |text| {
        Fleet::<BattleCry>::read(&Document::new("r.csv", text), &empty_user_files().1).unwrap().1
    };
    assert_eq!(read::<BattleCry>(typed), read::<BattleCry>(clean));
    assert_eq!(notice(typed).unwrap(), "The \"Painted?\" and \"Owner\" columns are not read.");
    assert_eq!(notice("Type,Class\nEscort,Destroyer").unwrap(), "The \"Type\" column is not read.");
    assert_eq!(check("r.csv", "Class,Crew,Rank\nDestroyer,40,Captain"), Ok("r".to_owned()));
}

#[test]
fn heirlooms_and_items_are_read_as_people_type_them() {
    let heirlooms = |cell| read::<BattleCry>(&format!("class\theirlooms\nDestroyer\t{cell}"));
    for typed in ["flux capacitor, the Zohar", "Flux-Capacitor; ZOHAR.", "flux capacitor and zohar"]
    {
        assert_eq!(heirlooms(typed), heirlooms("FluxCapacitor, Zohar"));
    }
    let items = |cell| {
        let fleet =
            read::<EncounterOne>(&format!("class\titems lost\nLeviathon Cruiser\t{cell}")).fleet;
        format!("{:?}", fleet.squadrons[0].ships[0].wear.items)
    };
    let lost = "[Drive, Drive, Shield(3), Beam(5, Fore), PointDefence]";
    for typed in [
        &lost[1..lost.len() - 1],
        "2 drives, shield 3, forward beam and point defense",
        "Drive x2; St 3 Shield; fore Beam 5; PD",
    ] {
        assert_eq!(items(typed), lost);
    }
    assert_eq!(items("turret"), items("Turret(5, [Starboard, Aft, Port])"));
}
