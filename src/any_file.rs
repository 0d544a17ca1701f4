//! Telling what a file is, and checking it, whatever its kind.

use std::path::PathBuf;

use crate::workshop::commanders::Character;
use crate::{
    Error,
    campaign::with_game,
    content::{Document, Kind, Playable, Synopsis, lesson::LessonFile},
    file_names::is_roster,
    game::GameId,
    lesson::{self, Changes},
    rules::with_ruleset,
    workshop::{
        files::{Design, Fleet, HouseRules, check_alone},
        roster,
        user_files::UserFiles,
    },
};

/// What a file is, and for which rule system. A roster is a fleet.
pub fn identify(document: &Document, user_files: &UserFiles) -> Result<(Kind, GameId), Error> {
    match is_roster(&document.name) {
        true => Ok((Kind::Fleet, GameId::Tabletop(roster::ruleset(document, user_files)?))),
        false => document.identify(),
    }
}

/// Reads the whole file as the game would, and returns its title and any notice for the player.
pub fn check(
    document: &Document,
    (kind, game): (Kind, GameId),
    user_files: &UserFiles,
) -> Result<(String, Option<String>), Error> {
    let fault = |cause| document.fault(&cause);
    let (
        Kind::Design | Kind::Fleet | Kind::HouseRules | Kind::Commander,
        GameId::Tabletop(ruleset),
    ) = (kind, game)
    else {
        return with_game!(game, R => Ok((check_playable::<R>(document, kind)?, None)));
    };
    with_ruleset!(ruleset, R => Ok(match kind {
        Kind::Design => (Design::<R>::read(document)?.design.name, None),
        Kind::Fleet => {
            let (fleet, notice) = Fleet::<R>::read(document, user_files)?;
            check_alone::<R>(&fleet.set_up()?).map_err(fault)?;
            (fleet.fleet.name, notice)
        }
        Kind::Commander => (Character::<R>::read(document)?.commander, None),
        _ => (HouseRules::<R>::read(document)?.title, None),
    }))
}

fn check_playable<R: Playable>(document: &Document, kind: Kind) -> Result<String, Error> {
    let title = |state: &R::State| R::lineup(state).title.clone();
    Ok(match kind {
        Kind::Lesson => {
            let file = LessonFile::of(document.clone())?;
            lesson::perform(&file.read::<R>()?, &Changes::default())
                .map_err(|cause| document.fault(&cause))?;
            file.synopsis.scenario.title
        }
        Kind::Save => title(
            document.as_save()?.load::<R>().map_err(|cause| document.error(cause))?.history.state(),
        ),
        _ => R::setup_in(document).and_then(|_| document.parse::<Synopsis>())?.title,
    })
}

/// A file in the player's folders, valid or not.
#[derive(Clone)]
pub struct Item {
    pub path: PathBuf,
    /// Its folder's.
    pub kind: Kind,
    /// Unless it cannot be read far enough to tell.
    pub ruleset: Option<GameId>,
    pub title: String,
    pub fault: Option<Error>,
    pub notice: Option<String>,
}

/// Every file in that kind's folder, read and checked, in order of rule system.
pub fn items_of(user_files: &UserFiles, kind: Kind) -> Vec<Item> {
    let mut items: Vec<_> =
        user_files.paths(kind).into_iter().map(|path| item(user_files, kind, path)).collect();
    items.sort_by_key(|item| item.ruleset.map_or(usize::MAX, GameId::rank));
    items
}

fn item(user_files: &UserFiles, kind: Kind, path: PathBuf) -> Item {
    let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut item = Item { path, kind, ruleset: None, title, fault: None, notice: None };
    let mut read = || {
        let document = Document::open(&item.path)?;
        let (kind, ruleset) = identify(&document, user_files)?;
        if kind != item.kind {
            let cause = format!("this is a {}, so it does not belong in this folder", kind.noun());
            return Err(document.error(cause));
        }
        item.ruleset = Some(ruleset);
        (item.title, item.notice) = check(&document, (kind, ruleset), user_files)?;
        Ok(())
    };
    item.fault = read().err();
    item
}

/// What `read` makes of each valid file of that kind and rule system.
pub fn readable<T>(
    user_files: &UserFiles,
    kind: Kind,
    ruleset: GameId,
    read: impl Fn(&Document) -> Result<T, Error>,
) -> Vec<T> {
    let valid = |path: PathBuf| {
        let document = Document::open(&path).ok()?;
        identify(&document, user_files).ok().filter(|&found| found == (kind, ruleset))?;
        check(&document, (kind, ruleset), user_files).and_then(|_| read(&document)).ok()
    };
    let paths =
        user_files.paths(kind).into_iter().filter(|path| kind == Kind::Fleet || !is_roster(path));
    paths.filter_map(valid).collect()
}
