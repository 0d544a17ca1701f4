//! The shape of the source: which way imports run, and where a rule system may be named.

use std::{fs, path::Path};

use crate::game::RulesetId;

/// Lowest first. A layer lists its modules, and any items that the root re-exports from them. It
/// may use itself and the layers before it. `*` stands for every name that is not listed.
type Layers = &'static [&'static [&'static str]];

const CRATE: Layers = &[
    &["page"],
    &["disk"],
    &["file_names"],
    &["error", "Error"],
    &["game"],
    &["rules"],
    &["content"],
    &["ai"],
    &["lab", "Estimate"],
    &["review"],
    &["lesson"],
    &["sheets"],
    &["workshop"],
    &["campaign"],
    &["any_file"],
    &["host"],
    &["online"],
    &["api", "ScenarioInfo", "Summary", "replay", "run", "scenarios", "verify"],
    &["simulation", "Results", "ShipResults", "Simulation"],
    &["cli"],
    &["app"],
];

const APP: Layers = &[
    &["screen"],
    &["art"],
    &["theme"],
    &["widgets"],
    &["shell"],
    &["diagram"],
    &["rulebook"],
    &["table"],
    &["tabletop"],
    &["battle"],
    &["panels"],
    &["rulesets"],
    &["screens"],
    &["harness", "browser", "desktop", "windowed", "engine", "assemble"],
];

/// What the screens' own file shares with them comes first.
const SCREENS: Layers = &[
    &["Navigation", "page", "scenario_list", "preview", "printing"],
    &["lab"],
    &["workshop"],
    &["battle"],
    &["*"],
];

/// Outside its own two folders.
const MOST_FILES_NAMING_A_SYSTEM: usize = 8;

struct Source {
    /// From the crate's root, whose own is empty.
    module: Vec<String>,
    /// Without the tests at its end.
    text: String,
}

impl Source {
    fn new(file: &str, text: &str) -> Self {
        let parts = file.trim_end_matches(".rs").split('/');
        let module = parts.filter(|part| !["mod", "lib", "main"].contains(part));
        let end = text.find("#[cfg(test)]\nmod tests {").unwrap_or(text.len());
        Self { module: module.map(str::to_owned).collect(), text: text[..end].to_owned() }
    }

    fn is_under(&self, folder: &[&str]) -> bool {
        self.module.iter().take(folder.len()).eq(folder)
    }

    /// Every path in its code that starts at `crate` or `super`, from the crate's root.
    fn paths(&self) -> Vec<Vec<&str>> {
        let code = self.text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let words: Vec<_> = code.flat_map(words).collect();
        let (mut paths, mut rest) = (Vec::new(), &words[..]);
        while let [first, after @ ..] = rest {
            rest = match (*first, after) {
                ("crate" | "super", [":", ":", ..]) => {
                    read_tree(rest, self.module.iter().map(String::as_str).collect(), &mut paths)
                }
                _ => after,
            };
        }
        paths
    }
}

/// Each name, and each mark by itself.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_mark = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let pieces = line.split_inclusive(is_mark).flat_map(move |piece| {
        <[_; 2]>::from(piece.split_at(piece.find(is_mark).unwrap_or(piece.len())))
    });
    pieces.filter(|word| !word.trim().is_empty())
}

/// Adds each leaf of a path such as `a::{b, c::d}` that goes on from `path`. Returns what follows.
fn read_tree<'a, 'b>(
    words: &'b [&'a str],
    mut path: Vec<&'a str>,
    paths: &mut Vec<Vec<&'a str>>,
) -> &'b [&'a str] {
    let [word, ref rest @ ..] = *words else { return words };
    let mut rest = rest;
    match word {
        "{" => loop {
            rest = match rest {
                [] => return rest,
                ["}", after @ ..] => return after,
                [",", after @ ..] | ["as", _, after @ ..] => after,
                _ => read_tree(rest, path.clone(), paths),
            };
        },
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        "self" => {}
        _ => path.push(word),
    }
    if let [":", ":", after @ ..] = rest {
        return read_tree(after, path, paths);
    }
    paths.push(path);
    rest
}

/// All but the modules that only tests compile.
fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut sources, mut folders) = (Vec::new(), vec![root.clone()]);
    while let Some(folder) = folders.pop() {
        let parent = folder.join(if folder == root { "lib.rs" } else { "mod.rs" });
        let parent = fs::read_to_string(parent).unwrap();
        let gated = parent.split("#[cfg(test)]").skip(1).filter_map(|rest| rest.split_once(';'));
        let for_tests: Vec<_> =
            gated.filter_map(|(item, _)| Some(item.split_once("mod ")?.1)).collect();
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            if for_tests.contains(&name) {
                continue;
            } else if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                let file = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
                let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
                sources.push(Source::new(&file, &text));
            }
        }
    }
    assert!(sources.len() > 100, "the source has not been found");
    sources
}

/// Each use of a later layer, and each name that is in no layer, among the children of `root`.
/// The root's own file may use them all.
fn breaches(sources: &[Source], root: &[&str], layers: Layers) -> Vec<String> {
    let listing = |name: &str| layers.iter().position(|layer| layer.contains(&name));
    let layer = |name: &str| listing(name).or_else(|| listing("*"));
    let mut breaches = Vec::new();
    for source in sources.iter().filter(|source| source.is_under(root)) {
        let (Some(own), module) = (source.module.get(root.len()), source.module.join("::")) else {
            continue;
        };
        let Some(own) = layer(own) else {
            breaches.push(format!("{module} is in no layer"));
            continue;
        };
        for path in source.paths() {
            let used = path.strip_prefix(root).and_then(<[_]>::first);
            if used.is_some_and(|used| layer(used).is_none_or(|used| used > own)) {
                breaches.push(format!("{module} uses {}", path.join("::")));
            }
        }
    }
    breaches
}

/// The modules outside its own two folders that name it, in code, in a string or in a comment.
fn naming(sources: &[Source], ruleset: RulesetId) -> Vec<String> {
    let spellings = ["-", "_", " ", ""].map(|mark| ruleset.key().replace('-', mark));
    let folder = spellings[1].as_str();
    let names_it = |source: &&Source| {
        let text = source.text.to_lowercase();
        spellings.iter().any(|spelling| text.contains(spelling))
            && !source.is_under(&["rules", folder])
            && !source.is_under(&["app", "rulesets", folder])
    };
    sources.iter().filter(names_it).map(|source| source.module.join("::")).collect()
}

#[test]
fn imports_run_one_way() {
    let sources = sources();
    assert_eq!(breaches(&sources, &[], CRATE), [""; 0]);
    assert_eq!(breaches(&sources, &["app"], APP), [""; 0]);
    assert_eq!(breaches(&sources, &["app", "screens"], SCREENS), [""; 0]);
}

#[test]
fn the_window_names_neither_a_history_nor_a_true_state() {
    let is_true = |path: &Vec<&str>| matches!(path.last(), Some(&("History" | "State")));
    for source in sources().iter().filter(|source| source.is_under(&["app"])) {
        let by_trait =
            ["R::State", "Self::State", ">::State"].map(|name| source.text.contains(name));
        assert!(
            !source.paths().iter().any(is_true) && by_trait == [false; 3],
            "{:?}",
            source.module
        );
    }
}

#[test]
fn a_rule_system_is_named_in_few_files_outside_its_folders() {
    let sources = sources();
    for ruleset in RulesetId::ALL {
        let files = naming(&sources, ruleset);
        assert!(files.len() <= MOST_FILES_NAMING_A_SYSTEM, "{ruleset:?} is named in {files:?}");
    }
}

#[test]
fn an_import_against_the_order_is_found_however_it_is_written() {
    let found = |file, text| breaches(&[Source::new(file, text)], &[], CRATE);
    for text in [
        "use crate::{\n    game::{self, Side as S},\n    lab::Tally,\n};",
        "pub use super::super::lab::Tally;",
        "fn f() { let _ = (crate::game::D10, crate::lab::Tally); }",
        "macro_rules! m { () => { $crate::lab::Tally } }",
    ] {
        assert_eq!(found("ai/trial.rs", text), ["ai::trial uses lab::Tally"], "{text}");
        assert_eq!(found("cli/sim.rs", text), [""; 0]);
    }
    assert_eq!(found("game/mod.rs", "use crate::Summary;"), ["game uses Summary"]);
    assert_eq!(found("extra.rs", ""), ["extra is in no layer"]);
    let harmless = "/// [`crate::app`]\n#[cfg(test)]\nmod tests { use crate::app; }";
    assert_eq!(found("game/dice.rs", harmless), [""; 0]);

    let theme = [Source::new("app/theme.rs", "use {super::panels::log, crate::game::Side};")];
    let found = breaches(&theme, &["app"], &[&["theme"], &["*"]]);
    assert_eq!(found, ["app::theme uses app::panels::log"]);
}

#[test]
fn a_rule_system_is_found_however_it_is_spelt() {
    let sources = [
        ("a.rs", "BattleCry"),
        ("b.rs", "\"battle-cry/wall\""),
        ("c.rs", "// Battle Cry"),
        ("rules/mod.rs", "mod battle_cry;"),
        ("rules/battle_cry/map.rs", "BattleCry"),
        ("app/rulesets/battle_cry/mod.rs", "BattleCry"),
        ("d.rs", "FleetCombat"),
    ];
    let sources = sources.map(|(file, text)| Source::new(file, text));
    assert_eq!(naming(&sources, RulesetId::BattleCry), ["a", "b", "c", "rules"]);
}
