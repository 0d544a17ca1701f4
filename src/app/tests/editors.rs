//! The editors lose no work: not to a new title, another game, or an end that gives no warning.

use super::*;
use crate::{any_file, content::Kind, game::RulesetId};

/// The clicks that lead to each, and the title of new work there.
const EDITORS: [(Kind, &str, &str); 4] = [
    (Kind::Design, "Shipyard", "New Design"),
    (Kind::Fleet, "Fleets", "New Fleet"),
    (Kind::Scenario, "Scenarios", "New Scenario"),
    (Kind::HouseRules, "Scenarios, House rules", ""),
];

fn user_files(folder: &tempfile::TempDir) -> UserFiles {
    UserFiles { folder: folder.path().to_owned() }
}

/// The name and the text of each file of that kind.
fn kept(user_files: &UserFiles, kind: Kind) -> Vec<(String, String)> {
    let read = |path: PathBuf| {
        (path.file_stem().unwrap().display().to_string(), fs::read_to_string(path).unwrap())
    };
    any_file::items_of(user_files, kind).into_iter().map(|item| read(item.path)).collect()
}

impl Game {
    /// House rules become a text that does not parse.
    fn give_title(&mut self, old: &str, new: &str) {
        if old.is_empty() {
            if self.shows("As text") {
                self.click("As text");
            }
            self.drag(PointerButton::Primary, pos2(900.0, 70.0), pos2(900.0, 70.0));
            self.retype("", &format!("(title: \"{new}\", half typed \"#"));
        } else {
            self.retype(old, new);
        }
    }

    fn scenario_titled(folder: &Path, title: &str) -> Self {
        let mut game = Self::unanimated(folder);
        game.click("Scenarios, New for Battle Cry");
        game.retype("New Scenario", title);
        game
    }
}

#[test]
fn unsound_work_in_every_editor_is_offered_at_the_next_start() {
    for ((kind, clicks, title), ruleset) in EDITORS.into_iter().zip(RulesetId::ALL.iter().cycle()) {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game::unanimated(folder.path());
        game.click(&format!("{clicks}, New for {}", ruleset.title()));
        game.give_title(title, "Half done");
        drop(game);

        // Nor is it lost by being put off, or recovered and left again.
        for answer in ["Ask me next time", "Recover it"] {
            Game::unanimated(folder.path()).click(answer);
        }
        let mut game = Game::unanimated(folder.path());
        game.expect(&format!(
            "“Half done” was saved. It is a {} for {}.",
            kind.noun(),
            ruleset.title()
        ));
        game.click("Recover it");
        game.expect("not saved");
        game.click("Back, Save them");
        let files = kept(&user_files(&folder), kind);
        assert!(files.len() == 1 && files[0].1.contains("\"Half done\""), "{files:?}");
        drop(game);
        assert!(!Game::unanimated(folder.path()).shows("Unsaved work"));
    }
}

#[test]
fn work_that_is_saved_undone_or_discarded_is_not_offered() {
    for clicks in ["Save", "Undo", "Back, Discard them"] {
        let folder = tempfile::tempdir().unwrap();
        Game::scenario_titled(folder.path(), "Raid").click(clicks);
        assert!(!Game::unanimated(folder.path()).shows("Unsaved work"), "{clicks}");
    }
}

#[test]
fn each_running_game_has_a_recovery_copy_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let games = ["First", "Second"].map(|title| Game::scenario_titled(folder.path(), title));
    assert!(!Game::unanimated(folder.path()).shows("Unsaved work"));
    drop(games);

    let mut game = Game::unanimated(folder.path());
    assert!(!Game::unanimated(folder.path()).shows("Unsaved work"), "both are on offer here");
    game.click("Recover it, Back, Save them, Recover it, Save");
    let names: Vec<_> =
        kept(&user_files(&folder), Kind::Scenario).into_iter().map(|file| file.0).collect();
    assert_eq!(names, ["First 1", "Second 1"]);
}

#[test]
fn recovered_work_goes_back_to_its_file_unless_that_has_changed() {
    for changed in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game::scenario_titled(folder.path(), "Raid");
        game.click("Save, Back, Edit");
        game.retype("A few words for the players", "At dawn");
        drop(game);
        let path = folder.path().join("scenarios/Raid 1.ron");
        if changed {
            fs::write(&path, fs::read_to_string(&path).unwrap() + "// Mine").unwrap();
        }
        Game::unanimated(folder.path()).click("Recover it, Save");
        let files = kept(&user_files(&folder), Kind::Scenario);
        assert_eq!(
            (files.len(), files[0].1.ends_with("// Mine")),
            (1 + usize::from(changed), changed)
        );
        assert!(files.last().unwrap().1.contains("At dawn"));
    }
}

#[test]
fn a_recovery_copy_that_cannot_be_read_or_written_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("recovery/1.ron");
    fs::write(copy.parent().unwrap(), "").unwrap();
    Game::scenario_titled(folder.path(), "Raid").expect("The recovery copy is not up to date");

    fs::remove_file(copy.parent().unwrap()).unwrap();
    fs::create_dir(copy.parent().unwrap()).unwrap();
    fs::write(&copy, "(kind: Fleet,").unwrap();
    let mut game = Game::unanimated(folder.path());
    game.expect("A recovery copy cannot be opened");
    assert!(copy.exists());
    game.click("Discard it");
    assert!(!copy.exists());
}

#[test]
fn a_new_title_or_save_as_leaves_the_old_file_as_it_was() {
    for (kind, clicks, title) in EDITORS {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game::unanimated(folder.path());
        game.click(&format!("{clicks}, New for Battle Cry, Save, Back, Edit"));
        let first = kept(&user_files(&folder), kind).remove(0);
        game.give_title(title, "Second");
        game.click("Save");
        game.expect("is kept as it was");
        game.click("Dismiss, Save, Save as…");
        game.retype("", "Third");
        game.keys(&[Key::Enter]);
        game.expect("Third · Battle Cry · saved");

        let files = kept(&user_files(&folder), kind);
        assert!(files.len() == 3 && files[0] == first, "{files:?}");
        for ((name, text), title) in files[1..].iter().zip(["Second", "Third"]) {
            assert!(name.starts_with(title) && text.contains(&format!("\"{title}\"")), "{text}");
        }
    }
}

#[test]
fn save_as_refuses_a_title_that_is_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.click("Shipyard, New for Battle Cry, Save, Back, New for Battle Cry");
    let refuses = |game: &mut Game, title: &str| {
        game.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        game.frames(4);
        game.retype(&format!("{title} 2"), title);
        game.keys(&[Key::Enter]);
        game.expect("of that title.");
        game.click("Cancel");
    };
    refuses(&mut game, "New Design");
    game.click("Back, Fleets, New for Battle Cry, Save");
    refuses(&mut game, "New Fleet");
    assert_eq!(
        [Kind::Design, Kind::Fleet].map(|kind| kept(&user_files(&folder), kind).len()),
        [1, 1]
    );
}

#[test]
fn the_key_that_quits_asks_about_unsaved_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::scenario_titled(folder.path(), "Raid");
    game.press(Modifiers::COMMAND, Key::Q);
    game.frames(4);
    game.expect("“Raid” has changes that are not saved.");
    assert!(!game.is_quitting());
    game.click("Cancel, Save");
    game.press(Modifiers::COMMAND, Key::Q);
    assert!(game.is_quitting());
}
