//! RON as people type it, and what they are told of their mistakes.

use super::*;
use crate::game::{
    Scenario,
    save::{SaveText, save_as},
};

const PICKET: &str = r#"// A comment about "Skua".
(
    ruleset: "battle-cry",
    title: "Picket",
    map: (columns: 18, rows: 10, deployment_depth: 3),
    round_limit: 12,
    classes: [(name: "Sloop", silhouette: "corsair", hp: 6, speed: 4, weapons: [(kind: Laser, dice: 3)])],
    sides: [
        (name: "Blue", squadrons: [(name: "Patrol", commander: (name: "Orr"), ships: [
            (name: "Ωκεανός", class: "SLOOP"),
        ])]),
        (name: "Amber", squadrons: [(name: "Raiders", commander: (name: "Vey"), ships: [
            (name: "Skua", class: "destroyer", at: (16, 5)),
            (name: "Tern", class: "Destroyer"),
        ])]),
    ],
) // No line break follows."#;

#[test]
fn a_typed_scenario_may_be_untidy() {
    let text = format!("\u{feff}{}", PICKET.replace('\n', "\r\n"));
    let setup = BattleCry::read_setup(&Document::new("p.ron", &text)).unwrap();
    let ships: Vec<_> =
        setup.scenario.ships().map(|ship| format!("{} {}", ship.class, ship.at.unwrap())).collect();
    assert_eq!(ships, ["Sloop (2, 5)", "Destroyer (16, 5)", "Destroyer (15, 5)"]);
}

#[test]
fn a_mistake_is_told_with_its_line_and_a_guess() {
    for (right, wrong, line, words) in [
        ("title:", "titel:", 4, "did you mean \"title\"?"),
        ("ruleset:", "rulset:", 3, "did you mean \"ruleset\"?"),
        ("sides:", "sids:", 8, "did you mean \"sides\"?"),
        ("battle-cry", "battle cry", 3, "did you mean \"battle-cry\"?"),
        ("speed:", "sped:", 7, "did you mean \"speed\"?"),
        ("Laser", "Lazer", 7, "did you mean \"Laser\"?"),
        ("corsair", "corsiar", 7, "did you mean \"corsair\"?"),
        ("\"destroyer\"", "\"Destoyer\"", 13, "did you mean \"Destroyer\"?"),
        ("(16, 5)", "(99, 5)", 13, "off the map"),
        ("\"Tern\"", "\"Skua\"", 14, "two ships are named \"Skua\""),
        ("round_limit: 12", "round_limit: 0", 6, "from 1 to 1000"),
        ("depth: 3", "depth: 30", 5, "at most half"),
        ("hp: 6", "hp: 600", 7, "from 0 to 255"),
        ("\"Raiders\",", "\"Raiders\", arrives: 2,", 12, "no ship on the table"),
    ] {
        let fault = check("p.ron", &PICKET.replace(right, wrong)).unwrap_err();
        assert!(fault.starts_with(&format!("p.ron:{line}:")) && fault.contains(words), "{fault}");
    }
}

#[test]
fn a_scenario_has_its_own_systems_fields_and_no_others() {
    let map = "map: (columns: 18, rows: 10, deployment_depth: 3),";
    for (right, wrong, words) in [
        (map, "", "missing field named `map`"),
        ("round_limit: 12,", "", "missing field named `round_limit`"),
        (map, "advantages: [],", "field named `advantages`"),
        (map, "title: \"Again\",", "duplicate field named `title`"),
    ] {
        let fault = check("p.ron", &PICKET.replace(right, wrong)).unwrap_err();
        assert!(fault.contains(words), "{fault}");
    }
    fn written<R: ShipRules>() -> String {
        let text = ron::to_string(&Scenario::<R>::blank("", ["", ""])).unwrap();
        let tokens = crate::content::tokens::tokens(&text);
        let keys = tokens.windows(2).filter(|pair| pair[1].depth == 1 && pair[1].text == ":");
        Vec::from_iter(keys.map(|pair| pair[0].text)).join(" ")
    }
    for (written, own) in [
        (written::<BattleCry>(), "map round_limit options first_initiative"),
        (written::<EncounterOne>(), "table round_limit options first_initiative"),
        (written::<FleetCombat>(), "round_limit options first_initiative advantages"),
    ] {
        assert_eq!(
            written,
            format!("ruleset title summary {own} objective house_rules classes sides")
        );
    }
}

#[test]
fn an_exported_scenario_is_the_same_scenario() {
    for (document, synopsis) in crate::content::built_in_scenarios().unwrap() {
        with_ruleset!(synopsis.ruleset.tabletop().unwrap(), R => {
            let setup = R::read_setup(&document).unwrap();
            let text = files::scenario_text::<R>(&setup);
            assert_eq!(R::read_setup(&Document::new("copy", &text)).unwrap(), setup);
            assert!(text.contains("// None, or one of") && text.lines().all(|line| line.len() < 400));
        });
    }
}

#[test]
fn the_template_of_house_rules_has_every_table_and_changes_none() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let rules = HouseRules::<R>::read(&Document::new("h", &writing::house_rules::<R>().unwrap())).unwrap();
            let setup = built_in::<R>("mirror");
            let tables = crate::content::to_value(&setup);
            let count = |part: &str| tables[part].as_object().map_or(0, |tables| tables.len());
            assert_eq!(rules.house_rules.tables().len(), count("tables") + count("chart"));
            assert_eq!(rules.applied_to(setup.scenario.clone()).unwrap(), setup);
        });
    }
}

#[test]
fn house_rules_decide_the_battle_and_travel_in_the_scenario_and_the_save() {
    let blunt = r#"(ruleset: "encounter-one", house_rules: (
        beam_range: (source: House, columns: [200], rows: [[0], [0]]),
        lock_on: (source: House, columns: [0], rows: [[0]]),
    ))"#;
    let (rules, plain) = (
        HouseRules::<EncounterOne>::read(&Document::new("h", blunt)).unwrap(),
        built_in::<EncounterOne>("mirror"),
    );
    let sent =
        files::scenario_text::<EncounterOne>(&rules.applied_to(plain.scenario.clone()).unwrap());
    let setup = EncounterOne::read_setup(&Document::new("sent", &sent)).unwrap();
    assert_eq!(setup.scenario.house_tables(), ["beam_range", "lock_on"]);
    let hurt = |history: &History<EncounterOne>| {
        history.state().roster.ship_ids().any(|ship| history.state().ship(ship).hits_taken > 0)
    };
    let history = played(&setup, Controller::Cadet, 0);
    assert!(!hurt(&history) && hurt(&played(&plain, Controller::Cadet, 0)));

    let (folder, _) = empty_user_files();
    save_as(&history, &folder.path().join("s.ron")).unwrap();
    let text = std::fs::read_to_string(folder.path().join("s.ron")).unwrap();
    assert_eq!(
        SaveText::new(&text).unwrap().load::<EncounterOne>().unwrap().history.setup(),
        &setup
    );
    assert!(
        check("h.ron", &blunt.replace("rows: [[0]]", "rows: [[0, 1]]"))
            .unwrap_err()
            .starts_with("h.ron:3: ")
    );
}

#[test]
fn one_weapon_can_be_replaced_alone() {
    let lasers = r#"house_rules: (weapons: {Laser: (source: House, name: "Masers", range: (0, 9),
        counter: Ecm, target: Fixed(5), hit: (per_success: 1, armor: 0.5))}), sides:"#;
    let setup =
        BattleCry::read_setup(&Document::new("p", &PICKET.replace("sides:", lasers))).unwrap();
    let names: Vec<_> = setup.tables.weapons.values().map(|row| row.name.as_str()).collect();
    assert_eq!((&names[..2], names.len()), (&["Masers", "ER Lasers"][..], 11));
}

#[test]
fn what_is_over_a_limit_is_refused() {
    let (folder, _) = empty_user_files();
    std::fs::File::create(folder.path().join("big.ron")).unwrap().set_len(64_000_001).unwrap();
    assert!(
        Document::open(&folder.path().join("big.ron"))
            .unwrap_err()
            .to_string()
            .ends_with("at most 64 MB")
    );
    let many: String =
        (0..2000).map(|number| format!("(name: \"{number}\", class: \"Sloop\"),")).collect();
    let crowded = PICKET.replace("(name: \"Tern\", class: \"Destroyer\"),", &many);
    assert!(check("p.ron", &crowded).unwrap_err().contains("at most 2000 ships"));
    assert!(
        check("p.ron", &PICKET.replace("Orr", &"r".repeat(2001)))
            .unwrap_err()
            .contains("at most 2000 characters")
    );
    assert!(check("p.ron", &format!("(sides: {}", "[".repeat(10_000))).is_err());
}
