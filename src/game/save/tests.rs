use std::fs;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Autosave, Journal, SaveText, forgery,
    read::{Loaded, SaveError},
    save_as,
};
use crate::{
    ai,
    campaign::with_game,
    content::{self, Document},
    game::{Controller, Entry, History},
    rules::battle_cry::BattleCry,
};

fn duel() -> History<BattleCry> {
    let scenario = Document::find("battle-cry/corsair-duel").unwrap();
    content::new_battle(&scenario, 3, &[Controller::Random; 2]).unwrap()
}

fn saved_duel() -> (History<BattleCry>, String) {
    let mut history = duel();
    ai::play_on(&mut history).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("duel.ron");
    save_as(&history, &path).unwrap();
    (history, fs::read_to_string(path).unwrap())
}

fn load(text: &str) -> Result<Loaded<BattleCry>, SaveError> {
    SaveText::new(text)?.load()
}

fn damaged_line(text: &str) -> Option<usize> {
    match load(text) {
        Err(SaveError::Damaged { line, .. }) => Some(line),
        _ => None,
    }
}

#[test]
fn a_torn_last_line_is_dropped_with_a_notice() {
    let (history, text) = saved_duel();
    let last_line = text.trim_end().rfind('\n').unwrap() + 1;
    for cut in [last_line + 1, last_line + 30, text.len() - 18, text.len() - 2] {
        let loaded = load(&text[..cut]).unwrap();
        assert_eq!(loaded.history.entries(), history.entries().split_last().unwrap().1);
        assert!(loaded.notice.is_some());
    }
}

#[test]
fn line_endings_and_a_missing_last_one_lose_nothing() {
    let (history, text) = saved_duel();
    for text in [text.replace('\n', "\r\n"), text.trim_end().to_owned(), format!("{text}\n\n")] {
        let loaded = load(&text).unwrap();
        assert_eq!((loaded.history.state(), loaded.notice), (history.state(), None));
    }
}

#[test]
fn a_changed_or_lost_line_is_refused_by_its_number() {
    let (_, text) = saved_duel();
    let mut lines: Vec<&str> = text.lines().collect();
    assert_eq!(damaged_line(&text.replacen("seed:3", "seed:4", 1)), Some(2));
    assert_eq!(damaged_line(&format!("{}0\n", text.trim_end())), Some(lines.len()));
    lines.remove(4);
    assert_eq!(damaged_line(&lines.join("\n")), Some(5));
}

#[test]
fn a_newer_format_or_rule_system_is_named() {
    let (_, text) = saved_duel();
    let newer = text.replacen("version: 1, ruleset: \"battle-cry\"", "version: 2, rules: [7]", 1);
    assert_eq!(load(&newer).err(), Some(SaveError::Newer(2)));
    assert!(matches!(
        load(&text.replacen("battle-cry", "go", 1)),
        Err(SaveError::UnknownRuleset(_))
    ));
    assert_eq!(load("").err(), Some(SaveError::NotASave));
}

#[test]
fn verifying_names_the_first_event_that_the_rules_would_not_give() {
    let (_, text) = saved_duel();
    let line = text.lines().position(|line| line.contains("RoundBegan(round:2)")).unwrap() + 1;
    let edited = text.replace("RoundBegan(round:2)", "RoundBegan(round:9)");
    let error = SaveText::new(&edited).unwrap().verify::<BattleCry>().err().unwrap().to_string();
    assert!(error.contains(&format!("line {line}:")), "{error}");
    assert!(
        error.contains("RoundBegan(round:9) but the rules give RoundBegan(round:2)"),
        "{error}"
    );
}

#[test]
fn no_changed_digit_gets_past_loading_or_panics_verifying() {
    let (_, text) = saved_duel();
    let digits: Vec<usize> =
        text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..100 {
        let at = digits[rng.random_range(0..digits.len())];
        let mut edited = text.clone();
        edited.replace_range(at..=at, if &text[at..=at] == "9" { "0" } else { "9" });
        assert!(load(&edited).is_err(), "a change at byte {at} went unnoticed");
        let _ = SaveText::new(&edited).and_then(|save| save.verify::<BattleCry>());
    }
}

#[test]
fn an_autosave_that_failed_catches_up_when_it_can() {
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("saves");
    fs::write(&blocked, "a file where the folder should be").unwrap();
    let mut history = duel();
    let mut journal = Journal::new(Autosave::new(&blocked, "auto"));
    assert!(journal.sync(&history).is_err());

    fs::remove_file(&blocked).unwrap();
    while let Some(question) = ai::Question::of(&history) {
        history.play(question.seat, question.answer().remove(0)).unwrap();
        history.mark_automatic();
        journal.sync(&history).unwrap();
    }
    assert!(fs::read_to_string(journal.autosave().place()).unwrap() == saved_duel().1);
}

#[test]
fn an_autosave_is_one_games_until_that_game_lets_it_go() {
    let (folder, history) = (tempfile::tempdir().unwrap(), duel());
    // Both begin before either has written anything.
    let [mut first, mut second] =
        [(); 2].map(|()| Journal::new(Autosave::new(folder.path(), "Duel")));
    first.sync(&history).unwrap();
    let path = first.autosave().place().to_owned();
    assert!(Autosave::lock(&path).unwrap().is_none());
    assert!(Autosave::delete(&path).unwrap_err().to_string().contains("another copy"));

    fs::remove_file(&path).unwrap();
    second.sync(&history).unwrap();
    assert_ne!(second.autosave().place(), path);
    first.sync(&history).unwrap();
    drop(first);
    Autosave::delete(&path).unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "the other save and its lock");
}

/// Windows cannot replace a file that is open.
#[test]
#[cfg(target_os = "linux")]
fn an_autosave_is_closed_between_orders() {
    let folder = tempfile::tempdir().unwrap();
    let mut journal = Journal::new(Autosave::new(folder.path(), "Duel"));
    for history in [duel(), saved_duel().0] {
        journal.sync(&history).unwrap();
        let open = fs::read_dir("/proc/self/fd").unwrap().flatten();
        let open: Vec<_> = open.filter_map(|handle| handle.path().read_link().ok()).collect();
        let path = journal.autosave().place().canonicalize().unwrap();
        assert!(!open.contains(&path) && open.contains(&path.with_added_extension("lock")));
    }
}

#[test]
fn a_save_with_right_checksums_and_wrong_ids_is_refused_by_its_line() {
    let refusal = |text: &str| {
        let save = SaveText::new(text).unwrap();
        with_game!(save.ruleset, R => save.load::<R>().err().unwrap().to_string())
    };
    assert_eq!(
        refusal(include_str!("../../../tests/cases/save-that-panics-in-play.ron")),
        "this save is damaged at line 4: a wing has ships that are not its own"
    );
    let on_load = refusal(include_str!("../../../tests/cases/save-that-panics-on-load.ron"));
    assert!(on_load.starts_with("this save is damaged at line 19: "), "{on_load}");
}

#[test]
fn a_forged_save_of_any_battle_is_refused_or_safe() {
    for id in ["battle-cry/first-contact", "encounter-one/deep-raid", "fleet-combat/swarm"] {
        let scenario = Document::find(id).unwrap();
        with_game!(scenario.game().unwrap(), R => {
            let players = [Controller::Cadet, Controller::Random];
            let mut history = content::new_battle::<R>(&scenario, 2, &players).unwrap();
            ai::play_on(&mut history).unwrap();
            forgery::check(&history);
        });
    }
}

#[test]
fn dice_that_never_change_are_refused() {
    let dice: crate::game::SeededDice = ron::from_str("(s:(0,0,0,0))").unwrap();
    let forged = Entry { dice, ..saved_duel().0.entries()[0].clone() };
    assert!(duel().append_vetted(forged).unwrap_err().to_string().contains("one number"));
}
