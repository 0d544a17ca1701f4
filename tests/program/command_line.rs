use std::{collections::HashSet, fs};

use tempfile::tempdir;

use crate::{complaint, json, starboard};

const DUEL: &str = include_str!("../../assets/battle-cry/scenarios/corsair-duel.ron");

#[test]
fn every_listed_scenario_runs_saves_and_replays() {
    let folder = tempdir().unwrap();
    let list = json(folder.path(), "list");
    let scenarios = list["scenarios"].as_array().unwrap();
    assert!(scenarios.iter().any(|scenario| scenario["id"] == "battle-cry/first-contact"));
    for scenario in scenarios {
        let id = scenario["id"].as_str().unwrap();
        assert!(
            id.starts_with(scenario["ruleset"].as_str().unwrap()) && scenario["title"].is_string()
        );
        // Random orders take thousands to move a wall of ships.
        let players = if id.ends_with("wall") { "cadet,cadet" } else { "random,cadet" };
        let run =
            json(folder.path(), &format!("run {id} --seed 5 --ai {players} --save battle.ron"));
        assert!(run["finished"] == true && run["rounds"].as_u64() > Some(0), "{run}");
        let verified = json(folder.path(), "replay battle.ron --verify");
        assert!(["winner", "rounds", "state"].iter().all(|key| run[key] == verified[key]));
    }
}

#[test]
fn a_seed_names_one_battle() {
    let folder = tempdir().unwrap();
    let state = |seed| {
        json(folder.path(), &format!("run battle-cry/mirror --seed {seed}"))["state"].to_string()
    };
    assert_eq!([1, 2, 3, 1].map(state).iter().collect::<HashSet<_>>().len(), 3);
}

#[test]
fn sim_compares_two_variants_and_each_of_its_rows_is_a_battle_that_run_repeats() {
    let folder = tempdir().unwrap();
    let sim = "sim battle-cry/corsair-duel --battles 50 --first 10 --seed 3 --ai cadet,random";
    let results = json(
        folder.path(),
        &format!("{sim} --versus-ai random,cadet --csv rows.csv --save 10.ron"),
    );
    let wins = |results: &serde_json::Value, side: usize| results["wins"][side].as_u64().unwrap();
    assert!(
        results["battles"] == 50 && results["mean_rounds"].is_f64() && results["seconds"].is_f64()
    );
    assert_eq!(wins(&results, 0) + wins(&results, 1) + results["draws"].as_u64().unwrap(), 50);
    assert!(wins(&results, 0) > 40 && wins(&results["versus"], 1) > 40, "{results}");

    let rows = fs::read_to_string(folder.path().join("rows.csv")).unwrap();
    let rows: Vec<Vec<_>> = rows.lines().map(|row| row.split(',').collect()).collect();
    assert!(
        rows.len() == 101
            && rows[0][..3] == ["variant", "battle", "seed"]
            && rows[51][..2] == ["B", "10"]
    );
    let again = json(
        folder.path(),
        &format!("run battle-cry/corsair-duel --ai cadet,random --seed {}", rows[1][2]),
    );
    assert_eq!(
        [again["winner"].to_string(), again["rounds"].to_string()],
        [rows[1][3], rows[1][5]]
    );
    assert_eq!(json(folder.path(), "replay 10.ron --verify")["state"], again["state"]);
    assert!(complaint(starboard(folder.path(), "sim 10.ron")).contains("this battle is over"));
}

#[test]
fn a_scenario_file_plays_as_a_windows_editor_saves_it() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("duel.ron"), format!("\u{feff}{}", DUEL.replace('\n', "\r\n")))
        .unwrap();
    assert_eq!(
        json(folder.path(), "run duel.ron"),
        json(folder.path(), "run battle-cry/corsair-duel")
    );
}

/// Those under that heading of the page for makers, each with the ending of its file's name.
fn examples(heading: &str) -> Vec<(&'static str, &'static str)> {
    let mut sections = include_str!("../../docs/making.md").split("\n## ");
    let blocks = sections.find(|section| section.starts_with(heading)).unwrap().split("```");
    blocks.skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

#[test]
fn the_manuals_example_scenarios_play() {
    let folder = tempdir().unwrap();
    assert_eq!(examples("Scenarios").len(), 3);
    for (_, example) in examples("Scenarios") {
        fs::write(folder.path().join("example.ron"), example).unwrap();
        assert_eq!(json(folder.path(), "run example.ron")["finished"], true);
    }
}

#[test]
fn bad_input_is_named() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("typo.ron"), DUEL.replace("round_limit", "round_limt")).unwrap();
    fs::write(folder.path().join("picture.ron"), [0x89, b'P', b'N', b'G']).unwrap();
    for (arguments, cause) in [
        ("run battle-cry/nowhere", "no such scenario"),
        ("run battle-cry/mirror --ai random,oracle", "\"oracle\""),
        ("run battle-cry/mirror --ai random", "one player for each side"),
        ("run battle-cry/mirror --seed many", "--seed"),
        ("run battle-cry/mirror --save missing/battle.ron", "cannot save to missing/battle.ron"),
        ("sim battle-cry/mirror --battles 0", "at least 1"),
        ("sim battle-cry/mirror --first 18446744073709551615", "64 bits"),
        ("sim battle-cry/mirror --threads 0", "--threads"),
        ("sim battle-cry/mirror --threads 99999", "at most 1024"),
        ("sim battle-cry/mirror --ai human,cadet", "no such computer player"),
        ("sim battle-cry/mirror --versus-set tables.guns=1", "weapons"),
        ("sim battle-cry/mirror --csv missing/rows.csv", "cannot save to missing/rows.csv"),
        ("run typo.ron", "round_limt"),
        ("run picture.ron", "not UTF-8"),
        ("replay typo.ron", "not a Starboard save"),
        ("replay absent.ron", "absent.ron"),
    ] {
        let message = complaint(starboard(folder.path(), arguments));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn a_damaged_or_newer_save_is_refused_and_left_as_it_is() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("battle.ron");
    json(folder.path(), "run battle-cry/corsair-duel --save battle.ron");
    let sound = fs::read_to_string(&path).unwrap();
    for (from, to, cause) in [
        ("version: 1", "version: 99", "newer Starboard"),
        ("seed:0", "seed:1", "damaged at line 2"),
    ] {
        let spoilt = sound.replacen(from, to, 1);
        fs::write(&path, &spoilt).unwrap();
        assert!(complaint(starboard(folder.path(), "replay battle.ron")).contains(cause));
        assert!(fs::read_to_string(&path).unwrap() == spoilt);
    }
}

/// These files are never rewritten: every later version must open them.
#[test]
fn saves_of_every_released_format_open() {
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
    for (ruleset, winner, rounds) in [
        ("battle-cry", 1, 3),
        ("encounter-one", 1, 3),
        ("fleet-combat", 1, 4),
        ("star-cruiser", 1, 10),
    ] {
        let summary = json(&fixtures, &format!("replay format-1-{ruleset}.ron"));
        assert!(summary["winner"] == winner && summary["rounds"] == rounds, "{summary}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_game_says_so() {
    let cause =
        if cfg!(feature = "gui") { "there is no display" } else { "without its `gui` feature" };
    assert!(complaint(starboard(tempdir().unwrap().path(), "")).contains(cause));
}

#[test]
fn every_listed_lesson_prints_and_so_does_the_manuals() {
    let folder = tempdir().unwrap();
    let lessons = json(folder.path(), "list")["lessons"].as_array().unwrap().clone();
    assert!(lessons.len() >= 15);
    for lesson in lessons {
        let told = json(folder.path(), &format!("lesson {}", lesson["id"].as_str().unwrap()));
        assert!(told["title"] == lesson["title"] && told["steps"][0]["caption"].is_string());
    }
    let (_, example) = examples("Lessons")[0];
    fs::write(folder.path().join("own.ron"), example).unwrap();
    let text = String::from_utf8(starboard(folder.path(), "lesson own.ron").stdout).unwrap();
    assert!(text.contains("1. Heron adds her Init of 2 to the die, for 11."), "{text}");
    for (from, to, cause) in [
        ("Heron.init", "Heron.luck", "step 1: there is no value for {Heron.luck}"),
        ("\"initiative\"", "\"initative\"", "no dice are rolled for \"initative\""),
        ("[9, 2]", "[12, 2]", "is rolled on a d10, which has no 12"),
    ] {
        fs::write(folder.path().join("own.ron"), example.replace(from, to)).unwrap();
        assert!(complaint(starboard(folder.path(), "lesson own.ron")).contains(cause), "{cause}");
    }
}

#[test]
fn the_calculators_give_the_worked_examples() {
    let folder = tempdir().unwrap();
    for (question, key, expected) in [
        (
            "battle-cry volley --dice 12,12,10,10,8,8 --shields 10 --armor 8 --hp 20",
            "/hp_left/20",
            0.908_105_576_271,
        ),
        (
            "encounter-one beam --strength 15 --range 92 --mass 20 --tf 8 --shields 3,4,4",
            "/hits/1",
            0.745_92,
        ),
        ("fleet-combat maneuver --skill 62 --complexity moderate", "/success", 0.627_424),
    ] {
        let answer = json(folder.path(), &format!("calc {question}"));
        assert!(
            (answer.pointer(key).unwrap().as_f64().unwrap() - expected).abs() < 1e-9,
            "{answer}"
        );
    }
    assert!(
        complaint(starboard(folder.path(), "calc battle-cry volley --dice 4 --hp 3 --tn 11"))
            .contains("from 1 to 10")
    );
}

#[test]
fn an_exported_scenario_is_the_same_battle_and_prints_its_sheets() {
    let folder = tempdir().unwrap();
    let (at, read) = (folder.path(), |name| fs::read(folder.path().join(name)).unwrap());
    fs::write(at.join("mine.ron"), "my notes").unwrap();
    for id in ["fleet-combat/task-force", "encounter-one/convoy", "battle-cry/corsair-duel"] {
        let earlier = read("mine.ron");
        assert_eq!(json(at, &format!("export {id} mine.ron"))["file"], "mine.ron");
        assert_eq!(read("mine.ron.bak"), earlier);
        assert_eq!(json(at, "check mine.ron")["files"][0]["ok"], true);
        assert_eq!(json(at, "run mine.ron")["state"], json(at, &format!("run {id}"))["state"]);
        json(at, "sheets mine.ron mine.pdf");
        assert!(read("mine.pdf").starts_with(b"%PDF"));
    }
}

#[test]
fn balance_writes_a_fair_scenario_and_check_gives_its_costs() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    json(at, "export battle-cry/the-relay even.ron");
    let text = fs::read_to_string(at.join("even.ron")).unwrap();
    fs::write(
        at.join("uneven.ron"),
        text.replacen("class: \"Heavy Cruiser\"", "class: \"Battleship\"", 1),
    )
    .unwrap();
    let costs = |file: &str| json(at, &format!("check {file}"))["files"][0]["costs"].clone();
    assert_eq!(costs("even.ron")[0], costs("even.ron")[1]);
    assert!(costs("uneven.ron")[0].as_f64() > costs("uneven.ron")[1].as_f64());

    let balanced = json(at, "balance uneven.ron fair.ron");
    assert!(balanced["before"].as_f64().unwrap() > 0.6 && balanced["changes"][0].is_string());
    let played = json(at, "sim fair.ron --seed 9");
    for share in [&balanced["after"], &played["win_rates"][0]["share"]] {
        assert!((0.38..=0.62).contains(&share.as_f64().unwrap()), "{balanced} {share}");
    }
    assert!(complaint(starboard(at, "balance fair.ron fair.ron")).contains("fair.ron"));
}

#[test]
fn check_names_each_mistake_and_goes_on_to_the_next_file() {
    let folder = tempdir().unwrap();
    let line = DUEL.lines().position(|line| line.contains("round_limit")).unwrap() + 1;
    fs::write(folder.path().join("a.ron"), DUEL.replace("round_limit", "round_limt")).unwrap();
    fs::write(folder.path().join("b.csv"), "hp lost;class\n1;Destroyer\n0;Destoyer").unwrap();
    let said = complaint(starboard(folder.path(), "check a.ron b.csv"));
    for part in [&format!("a.ron:{line}:"), "mean \"round_limit\"", "b.csv:3", "mean \"Destroyer\""]
    {
        assert!(said.contains(part), "{part}: {said}");
    }
}

#[test]
fn the_manuals_designs_fleets_and_rosters_are_sound() {
    let folder = tempdir().unwrap();
    let checked =
        [examples("Designs"), examples("Rosters")].concat().into_iter().map(|(ending, text)| {
            fs::write(folder.path().join(format!("example.{ending}")), text).unwrap();
            json(folder.path(), &format!("check example.{ending}"))["files"][0]["ok"] == true
        });
    assert_eq!(checked.collect::<Vec<_>>(), [true; 4]);
}

#[test]
fn the_campaigns_calculators_read_the_charts() {
    let folder = tempdir().unwrap();
    let calc = |question: &str| json(folder.path(), &format!("calc {question}"));
    let land = calc("quick-battle land --attacker 300 --defender 200 --modifier -2 --roll 4");
    assert!(
        land["column"] == "3:2" && land["result"] == "aL" && land["chances"]["aD"] == 0.2,
        "{land}"
    );
    for (difference, roll, result) in [("-3", 9, "NE"), ("4.5", 0, "D-2"), ("7", 9, "SUNK")] {
        assert_eq!(
            calc(&format!("quick-battle naval --difference {difference} --roll {roll}"))["result"],
            result
        );
    }
    assert_eq!(calc("star-cruiser transit --speed 6")["points"], 4.5);
    assert!(
        complaint(starboard(folder.path(), "calc star-cruiser transit --speed NaN"))
            .contains("from 0.5 to 10")
    );
}

#[test]
fn a_campaign_exports_checks_and_simulates_in_another_system() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    json(at, "export star-cruiser/centauri-crisis war.ron");
    assert_eq!(
        json(at, "run war.ron")["state"],
        json(at, "run star-cruiser/centauri-crisis")["state"]
    );
    let sim =
        json(at, "sim war.ron --battles 10 --set scenario.tabletop=fleet-combat --save one.ron");
    assert!(sim["battles"] == 10 && sim["mean_rounds"].as_f64() > Some(1.0));
    assert!(fs::read_to_string(at.join("one.ron")).unwrap().contains("Table(FleetCombat("));
    fs::write(at.join("manual.ron"), examples("Campaigns")[0].1).unwrap();
    assert_eq!(json(at, "check war.ron one.ron manual.ron")["files"][2]["ok"], true);
}

#[test]
fn a_roster_from_a_spreadsheet_is_read_or_says_how_to_save_it() {
    let cases = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let said = complaint(starboard(&cases, "check roster-from-excel.csv"));
    assert!(said.contains("save it as \"CSV UTF-8\"") && !said.contains("damaged"), "{said}");
    let checked = json(&cases, "check roster-with-own-columns.csv roster-with-quantities.csv");
    assert!(checked["files"][0]["message"].as_str().unwrap().ends_with("columns are not read."));
    assert!(checked["files"][0]["notice"].is_string() && checked["files"][1]["notice"].is_null());
}

#[test]
fn a_review_gives_the_chances_the_luck_and_the_turning_points() {
    let folder = tempfile::tempdir().unwrap();
    let result =
        json(folder.path(), "run fleet-combat/task-force --seed 2 --ai random,cadet --save b.ron");
    let review = json(folder.path(), "replay b.ron --review");
    let chances = review["chances"].as_array().unwrap();
    assert!(
        review["winner"] == 1
            && review["state"] == result["state"]
            && chances.last().unwrap() == 0.0
    );
    assert!(
        review["luck"].is_f64()
            && review["mistakes"][0].as_f64() > Some(0.1)
            && review["mistakes"][1] == 0.0
    );
    assert!(review["turning_points"][0]["admiral"][0].is_string(), "{review}");
}

#[test]
fn each_rulebook_is_printed_with_its_sources_and_its_tables() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["battle-cry", "encounter-one", "fleet-combat", "star-cruiser"] {
        let printed = json(folder.path(), &format!("rules {game}"));
        for part in ["## Glossary", "\n*Printed.* ", "\n*Ruling.* ", ")\n\n| "] {
            assert!(printed["markdown"].as_str().unwrap().contains(part), "{game}: {part}");
        }
    }
}
