//! Telling what a file is, and checking it, whatever its kind.

use super::{
    files::{Design, Fleet, HouseRules, blank, check_alone},
    roster,
    user_files::UserFiles,
};
use crate::{
    Error,
    campaign::with_game,
    content::{Document, Kind, Playable, Synopsis, lesson::LessonFile},
    game::GameId,
    lesson::{self, Changes},
    rules::with_ruleset,
};

/// What a file is, and for which rule system. A roster is a fleet.
pub fn identify(document: &Document, user_files: &UserFiles) -> Result<(Kind, GameId), Error> {
    match roster::is_roster(&document.name) {
        true => Ok((Kind::Fleet, GameId::Tabletop(roster::ruleset(document, user_files)?))),
        false => document.identify(),
    }
}

/// Reads the whole file as the game would, and returns its title.
pub fn check(
    document: &Document,
    (kind, game): (Kind, GameId),
    user_files: &UserFiles,
) -> Result<String, Error> {
    let fault = |cause| document.fault(&cause);
    let (Kind::Design | Kind::Fleet | Kind::HouseRules, GameId::Tabletop(ruleset)) = (kind, game)
    else {
        return with_game!(game, R => check_playable::<R>(document, kind));
    };
    with_ruleset!(ruleset, R => Ok(match kind {
        Kind::Design => {
            let design: Design<R> = document.parse()?;
            design.check(&blank::<R>()?).map_err(fault)?;
            design.design.name
        }
        Kind::Fleet => {
            let fleet = Fleet::<R>::read(document, user_files)?;
            check_alone::<R>(&fleet.set_up()?).map_err(fault)?;
            fleet.fleet.name
        }
        _ => HouseRules::<R>::read(document)?.title,
    }))
}

/// What the player should be told of a sound file.
pub fn notice(document: &Document, game: GameId) -> Option<String> {
    let ruleset = game.tabletop().filter(|_| roster::is_roster(&document.name))?;
    with_ruleset!(ruleset, R => roster::notice::<R>(document))
}

fn check_playable<R: Playable>(document: &Document, kind: Kind) -> Result<String, Error> {
    let title = |state: &R::State| R::lineup(state).title.clone();
    Ok(match kind {
        Kind::Lesson => {
            let file = LessonFile::of(document.clone())?;
            lesson::perform(&file.read::<R>()?, &Changes::default())
                .map_err(|cause| document.error(cause))?;
            file.synopsis.scenario.title
        }
        Kind::Save => title(
            document.as_save()?.load::<R>().map_err(|cause| document.error(cause))?.history.state(),
        ),
        _ => R::setup_in(document).and_then(|_| document.parse::<Synopsis>())?.title,
    })
}
