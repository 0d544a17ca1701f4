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
    file_names::is_roster,
    game::GameId,
    lesson::{self, Changes},
    rules::with_ruleset,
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
    let (Kind::Design | Kind::Fleet | Kind::HouseRules, GameId::Tabletop(ruleset)) = (kind, game)
    else {
        return with_game!(game, R => Ok((check_playable::<R>(document, kind)?, None)));
    };
    with_ruleset!(ruleset, R => Ok(match kind {
        Kind::Design => {
            let design: Design<R> = document.parse()?;
            design.check(&blank::<R>()?).map_err(fault)?;
            (design.design.name, None)
        }
        Kind::Fleet => {
            let (fleet, notice) = Fleet::<R>::read(document, user_files)?;
            check_alone::<R>(&fleet.set_up()?).map_err(fault)?;
            (fleet.fleet.name, notice)
        }
        _ => (HouseRules::<R>::read(document)?.title, None),
    }))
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
