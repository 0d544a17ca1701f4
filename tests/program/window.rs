use std::fs;

use crate::{complaint, desktop::Desktop, json};

#[test]
fn two_people_set_up_move_fire_save_and_continue() {
    let mut desktop = Desktop::new();
    // The table keeps still, so that places on it can be worked out.
    desktop.settings("(camera_follows: false)");
    desktop.launch("");
    desktop.click("New battle");
    desktop.click("Amber");
    desktop.input("type Lin");
    desktop.click("Seed: blank");
    desktop.input("type 4");
    desktop.click("Four salvos");
    desktop.click("Start the battle");
    desktop.click("Ready");
    desktop.find("Lin: to redeploy");
    desktop.click("Ready");
    desktop.find("move Shadiyah");

    // Sabre is at (2, 2), and Orchid at (16, 3) is 14½ hex widths to its right.
    let (sabre, orchid) = (desktop.counter("▲ Sabre"), desktop.counter("◆ Orchid"));
    desktop.click_at(sabre);
    desktop.click_at((sabre.0 + (orchid.0 - sabre.0) * 6 / 29, sabre.1));
    desktop.find("Sabre moves 3 hexes.");
    desktop.find("aim with Sabre");
    desktop.click_at(orchid);
    desktop.find("Missiles: AA would stop every die");
    desktop.input("key 1");
    desktop.find("EXACT ODDS OF HITS");
    desktop.click("Fire on Orchid");
    desktop.find("AA shoots down all of Sabre’s Missiles");

    // A click counts although the window has been at rest under the pointer.
    let (x, y) = desktop.place_of("Save");
    desktop.input(&format!("mousemove {x} {y} sleep 4 mousedown 1 sleep 0.4 mouseup 1"));
    desktop.click("Save battle");
    desktop.find("Saved as");

    let saves = desktop.home.path().join("starboard/saves");
    fs::copy(saves.join("First Contact round 1.ron"), saves.join("copy")).unwrap();
    let summary = json(&saves, "replay copy --verify");
    assert!(summary["rounds"] == 1 && summary["finished"] == false);
    let save = fs::read_to_string(saves.join("copy")).unwrap();
    for chosen in ["seed:4", "player:\"Lin\"", "four_salvos:true"] {
        assert!(save.contains(chosen), "{chosen}");
    }
    let orders: Vec<_> = save
        .lines()
        .filter_map(|line| line.split_once("input:Order(")?.1.split_once("),steps:"))
        .collect();
    let orders: Vec<_> = orders.iter().map(|(order, _)| *order).collect();
    assert_eq!(
        orders,
        [
            "EndDeployment",
            "EndDeployment",
            "Move([(2,(5,2))])",
            "Fire([(ship:2,weapons:1,target:7)])"
        ]
    );

    // The autosave alone brings the battle back after a kill.
    fs::remove_dir_all(saves).unwrap();
    desktop.launch("");
    desktop.click("Continue: First Contact, round 1");
    desktop.find("AA shoots down all of Sabre’s Missiles");
    assert!(desktop.texts().iter().any(|text| text == "Lin · Warden Iselle"));
}

#[test]
fn hidden_sheets_are_covered_before_the_next_players_first_frame() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    for button in ["New battle", "Deep Raid", "Hidden record sheets", "Start the battle"] {
        desktop.click(button);
    }
    let shows = |desktop: &mut Desktop, text: &str| {
        desktop.texts().iter().any(|shown| shown.contains(text))
    };
    desktop.find("I am Empire");
    assert!(!shows(&mut desktop, "Miami"));
    desktop.click("I am Empire");
    desktop.click("Aft");
    desktop.find("Miami aligns a Shield 4 to its aft arc.");
    assert!(shows(&mut desktop, "Miami Cruiser"));
    desktop.click("Leviathon");
    assert!(
        shows(&mut desktop, "Its sheet is hidden") && !shows(&mut desktop, "Leviathon Cruiser")
    );
    desktop.click("Done");
    desktop.find("I am Federation");
    assert!(!shows(&mut desktop, "Miami") && !shows(&mut desktop, "Leviathon"));
    desktop.click("I am Federation");
    desktop.click("Miami");
    desktop.find("Mass 18 ship");
    desktop.find("Its sheet is hidden");
    assert!(
        ["Miami Cruiser", "Shield 4", "Beam 5", "Acc/Dec"]
            .iter()
            .all(|secret| !shows(&mut desktop, secret))
    );
}

#[test]
fn a_round_of_fleet_combat_costs_each_player_one_hand_over() {
    let mut desktop = Desktop::new();
    desktop.launch("play fleet-combat/task-force --seed 1");
    for button in ["Keep these wings", "Keep these wings", "Ready (Space)", "Ready (Space)"] {
        desktop.click(button);
    }
    desktop.find("click a ringed wing");
    while !desktop.texts().iter().any(|text| text.contains("I am ")) {
        desktop.input("key Return");
    }
    for player in ["Lantern Concord", "Ashen Tithe"] {
        desktop.find(&format!("I am {player}"));
        assert!(desktop.texts().iter().all(|text| !text.contains("Evasion:")));
        desktop.click(&format!("I am {player}"));
        desktop.find("Evasion:");
        desktop.click("Seal all");
    }
    desktop.click("Skip ahead");
    desktop.find("Round 2 of 20");
    desktop.find("withdraw any wing");
}

#[test]
fn a_game_that_is_killed_while_it_saves_goes_on_from_where_it_was() {
    let mut desktop = Desktop::new();
    let data = desktop.home.path().join("starboard");
    desktop.settings("(animation: Off)");
    desktop.launch("play battle-cry/battle-line --seed 1 --seats cadet,cadet");
    for round in 2..4 {
        desktop.find(&format!("Round {round} of"));
        desktop.launch("");
        fs::copy(data.join("autosaves/The Battle Line 1.ron"), data.join("copy")).unwrap();
        let saved = json(&data, "replay copy --verify");
        assert!(saved["rounds"].as_u64() >= Some(round - 1), "{saved}");
        desktop.click("Continue: The Battle Line");
    }
    desktop.find("Round 4 of");
}

#[test]
fn a_screenshot_is_written_or_its_failure_named() {
    let desktop = Desktop::new();
    assert!(
        desktop
            .starboard("play battle-cry/mirror --screenshot table.png")
            .status()
            .unwrap()
            .success()
    );
    let picture = fs::read(desktop.home.path().join("table.png")).unwrap();
    assert!(picture.starts_with(b"\x89PNG") && picture.len() > 100_000, "{} bytes", picture.len());
    let failed =
        desktop.starboard("play battle-cry/mirror --screenshot missing/table.png").output();
    assert!(complaint(failed.unwrap()).contains("cannot write missing/table.png"));
}

#[test]
fn with_no_graphics_driver_the_game_says_so() {
    let desktop = Desktop::new();
    let no_drivers = [("VK_ICD_FILENAMES", "none.json"), ("VK_DRIVER_FILES", "none.json")];
    assert!(
        complaint(desktop.starboard("").envs(no_drivers).output().unwrap())
            .contains("no graphics driver")
    );
}

#[test]
fn a_lesson_follows_a_changed_die_and_can_be_taken_over() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    for button in ["Learn to play", "Miami against Leviathon"] {
        desktop.click(button);
    }
    for _ in 0..7 {
        desktop.click("Next (Space)");
    }
    // The diagram at the foot shows the same number as the field does.
    desktop.place_of("rolls 78");
    let field = desktop.highest("78");
    desktop.click_at(field);
    desktop.input("type 1");
    desktop.input("key Return");
    desktop.click("Next (Space)");

    desktop.find("She rolls 8, for 2 hits.");
    desktop.click("Put the changes back");
    desktop.find("She rolls 8, for 1 hit.");
    desktop.click("Save a handout");
    desktop.find("Miami against Leviathon 1.pdf");
    desktop.click("Take over");
    desktop.find("Federation: ");
}

#[test]
fn a_referee_edits_types_real_dice_and_branches_from_the_replay() {
    let mut desktop = Desktop::new();
    desktop.launch("play battle-cry/first-contact --seed 4");
    for button in ["Referee", "Blue throws real dice", "Edit the table", "Kilij", "Remove the ship"]
    {
        desktop.click(button);
    }
    desktop.find("The referee removes Kilij.");
    for button in ["Log", "Done editing", "Ready", "Ready"] {
        desktop.click(button);
    }
    desktop.find("roll 1d10");
    for (typed, answer) in [("11", "A d10 cannot show 11."), ("7", "for initiative.")] {
        for command in ["key BackSpace BackSpace", &format!("type {typed}"), "key Return"] {
            desktop.input(command);
        }
        desktop.find(answer);
    }
    for button in ["Referee", "Watch the replay", "Play on from here"] {
        desktop.click(button);
    }
    desktop.find("to redeploy");
    assert!(desktop.texts().iter().all(|text| !text.contains("remove")));
}

#[test]
fn a_player_takes_a_hint_and_hands_a_squadron_to_the_computer() {
    let mut desktop = Desktop::new();
    desktop.launch("play encounter-one/deep-raid --seed 1 --seats human,cadet");
    desktop.click("Done");
    desktop.find("Empire: ");
    desktop.click("Log");
    desktop.click("Hint");
    desktop.find("Take Miami ");
    desktop.click("Do it");
    desktop.find("Miami moves");
    desktop.click("Players");
    let (row, column) = (desktop.place_of("Raiding Force").1, desktop.place_of("Cadet").0);
    desktop.click_at((column, row));
    for button in ["Back to the battle", "Skip ahead"] {
        desktop.click(button);
    }
    desktop.find("Watch the replay");
}

#[test]
fn the_lab_compares_two_variants_exports_them_and_shows_one_battle() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    for button in [
        "Battle lab",
        "The Corsair",
        "Compare two",
        "Change it",
        "Early lances",
        "Done",
        "100",
        "Run the battles",
    ] {
        desktop.click(button);
    }
    desktop.find("In B, wins for Blue change by");
    desktop.click("Export CSV");
    desktop.click("Dismiss");
    let rows = fs::read_to_string(desktop.home.path().join("starboard/exports/The Corsair 1.csv"))
        .unwrap();
    let sim = "sim battle-cry/corsair-duel --battles 100 --versus-set scenario.options.early_lances=true --csv rows.csv";
    json(desktop.home.path(), sim);
    assert!(rows == fs::read_to_string(desktop.home.path().join("rows.csv")).unwrap());
    for button in ["A ◆ win", "Back to the lab"] {
        desktop.click(button);
    }
    desktop.find("In B, wins for Blue change by");
}

#[test]
fn a_design_joins_a_fleet_and_a_scenario_that_opens_anywhere() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    let click_all = |desktop: &mut Desktop, texts: &str| {
        texts.split(", ").for_each(|text| desktop.click(text));
    };
    click_all(&mut desktop, "Shipyard, New for Battle Cry, Zohar, Back, Save them");
    click_all(&mut desktop, "Fleets, New for Battle Cry, New Design, Add another, Save, Back");
    click_all(&mut desktop, "Scenarios, New for Battle Cry, Add a squadron, Destroyer");
    desktop.find("Blue has no ship");
    let (_, y) = desktop.place_of("Battle");
    desktop.click_at((144, y));
    click_all(&mut desktop, "Use one of my fleets, New Fleet, Undo");
    desktop.find("Blue has no ship");
    click_all(&mut desktop, "Redo, Save, Record sheets, Play");
    desktop.find("New Fleet: to redeploy");

    let data = desktop.home.path().join("starboard");
    assert!(fs::read(data.join("exports/New Scenario 1.pdf")).unwrap().starts_with(b"%PDF"));
    let sent = fs::read_to_string(data.join("scenarios/New Scenario 1.ron")).unwrap();
    assert_eq!(sent.matches("heirlooms: [Zohar]").count(), 2);
    let elsewhere = tempfile::tempdir().unwrap();
    fs::write(elsewhere.path().join("sent.ron"), sent).unwrap();
    assert_eq!(json(elsewhere.path(), "run sent.ron")["finished"], true);
}
