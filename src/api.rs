//! The library's public face: list, run and replay.

use std::path::Path;

use clap::ValueEnum;
use serde::Serialize;

use crate::{
    Error,
    campaign::with_game,
    content::{self, Document, Playable, lesson::LessonFile},
    game::{Controller, Tactics, counted, save::Verified},
    host::Host,
};

/// A built-in scenario.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ScenarioInfo {
    /// Its rule system's key, a slash, and its own name, as `starboard list` prints it.
    pub id: String,
    /// The rule system's key, as in files and on the command line.
    pub ruleset: String,
    pub title: String,
}

/// Where a battle stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The side that won, 0 or 1. `None` for a draw or an unfinished battle.
    pub winner: Option<usize>,
    /// The rounds begun.
    pub rounds: u32,
    /// A hash of the state. Within one version of Starboard, equal battles have equal hashes.
    pub state: String,
    pub finished: bool,
    /// The result in words.
    pub description: String,
    /// Anything that the user should be told about the file.
    pub notice: Option<String>,
}

impl ScenarioInfo {
    fn of(document: Document, synopsis: content::Synopsis) -> Self {
        Self {
            id: document.name,
            ruleset: synopsis.ruleset.key().to_owned(),
            title: synopsis.title,
        }
    }
}

pub fn scenarios() -> Result<Vec<ScenarioInfo>, Error> {
    Ok(content::built_in_scenarios()?
        .into_iter()
        .chain(content::built_in_campaigns()?)
        .map(|(document, synopsis)| ScenarioInfo::of(document, synopsis))
        .collect())
}

pub(crate) fn lessons() -> Result<Vec<ScenarioInfo>, Error> {
    Ok(LessonFile::built_in()?
        .into_iter()
        .map(|file| ScenarioInfo::of(file.document, file.synopsis.scenario))
        .collect())
}

/// Lets computer players fight a scenario to its end, and saves the battle if `save_to` is given.
///
/// `scenario` is a built-in id or a path. `players` names one computer player for each side, or one
/// for each seat. The same arguments always give the same battle. A file that is at `save_to` is
/// kept, with `.bak` after its name.
pub fn run(
    scenario: &str,
    seed: u64,
    players: &[&str],
    save_to: Option<&Path>,
) -> Result<Summary, Error> {
    save_to.map_or(Ok(()), |path| Error::unless_spared(scenario, path))?;
    let scenario = Document::find(scenario)?;
    let players = computer_players(players)?;
    with_game!(scenario.game()?, R => run_battle::<R>(&scenario, seed, &players, save_to))
}

/// Reads a save by applying its events, so the answer never depends on later changes to the rules.
pub fn replay(save: &Path) -> Result<Summary, Error> {
    Ok(read_save(save, false, false)?.0)
}

/// As [`replay`], but first plays the saved orders through today's rules. The error names the first
/// difference. One from before a server took the battle up is no error, and is named in the notice.
pub fn verify(save: &Path) -> Result<Summary, Error> {
    Ok(read_save(save, true, false)?.0)
}

pub(crate) fn computer_players(names: &[impl AsRef<str>]) -> Result<Vec<Controller>, Error> {
    let player = |name: &str| {
        let known = Controller::from_str(name.trim(), true).ok();
        known.filter(|&player| player != Controller::Human).ok_or_else(|| {
            let cause = "there is no such computer player; there are recruit, cadet, admiral, careless and random";
            Error::new(format!("\"{name}\""), cause)
        })
    };
    names.iter().map(|name| player(name.as_ref())).collect()
}

fn run_battle<R: Playable + Tactics>(
    scenario: &Document,
    seed: u64,
    players: &[Controller],
    save_to: Option<&Path>,
) -> Result<Summary, Error> {
    let host = Host::<R>::of_scenario(scenario, seed, players)?.played_on()?;
    if let Some(path) = save_to {
        host.save_as(path).map_err(|cause| Error::unsaved(path, cause))?;
    }
    Ok(summarise(&host, None))
}

/// `with_log` puts the whole log before the description. A `rerun` also gives its findings, a line each.
pub(crate) fn read_save(
    path: &Path,
    rerun: bool,
    with_log: bool,
) -> Result<(Summary, Vec<String>), Error> {
    let document = Document::open(path)?;
    let text = document.as_save()?;
    with_game!(text.ruleset, R => {
        let read = match rerun {
            true => text.verify::<R>(),
            false => text.load().map(|loaded| Verified { loaded, before_table: None }),
        };
        let Verified { loaded, before_table } = read.map_err(|cause| document.error(cause))?;
        let host = Host::<R>::from(loaded.history);
        let mut summary = summarise(&host, loaded.notice);
        if with_log {
            summary.description = format!("{}\n{}", host.log_text(), summary.description);
        }
        let since = before_table.as_ref().map_or("", |_| " since its table was opened");
        let agreement = format!("The rules agree with every saved event{since}.");
        let dice = host.hosted_dice().into_iter().map(|(hash, numbers)| {
            let seats = counted(numbers.len() as i64, "seat’s number", "seats’ numbers");
            format!("A server’s dice came from {seats} and the seed whose hash is {hash}.")
        });
        let findings = [agreement].into_iter().chain(dice).filter(|_| rerun).collect();
        let doubt = before_table.map(|difference| format!("Before its table was opened, {difference}."));
        summary.notice = doubt.or(summary.notice);
        Ok((summary, findings))
    })
}

fn summarise<R: Tactics>(host: &Host<R>, notice: Option<&str>) -> Summary {
    let state = &host.view();
    let (lineup, round, verdict) = (R::lineup(state), R::round(state), R::standing(state).verdict);
    let result = match verdict {
        Some(verdict) => {
            format!(
                "{} in {} {round}. {}",
                verdict.headline(lineup),
                R::ROUND,
                verdict.explanation(lineup)
            )
        }
        None if round == 0 => format!("Unfinished, before {} 1.", R::ROUND),
        None => format!("Unfinished, in {} {round}.", R::ROUND),
    };
    Summary {
        winner: verdict.and_then(|verdict| verdict.winner).map(|side| side.index()),
        rounds: round.into(),
        state: host.fingerprint(),
        finished: verdict.is_some(),
        description: format!("{}: {result}", lineup.title),
        notice: notice.map(str::to_owned),
    }
}
