//! What players make and type, from the file to the end of its battle.

mod ambushes;
mod balance;
mod commanders;
mod designs;
mod grid;
pub mod hostile;
mod objectives;
mod rosters;
mod typed;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    files::{self, Design, Fleet, HouseRules},
    skirmish,
    user_files::UserFiles,
};
use crate::{
    Error, ai, any_file,
    content::{Content, Document, Kind, writing},
    game::{
        Controller, FleetParts, GroupParts, History, Named, Ruleset, RulesetId, Scenario,
        ShipRules, Side, Tactics, Terms,
    },
    rules::{
        battle_cry::BattleCry, encounter_one::EncounterOne, fleet_combat::FleetCombat, with_ruleset,
    },
};

fn built_in<R: Content>(name: &str) -> R::Setup {
    R::read_setup(&Document::find(&format!("{}/{name}", R::ID.key())).unwrap()).unwrap()
}

/// Both sides have the same ships, drawn at random.
fn mirrored<R: ShipRules>(ships: usize, seed: u64) -> Result<R::Setup, Error> {
    let (warships, mut rng) = (skirmish::warships::<R>()?, Xoshiro256PlusPlus::seed_from_u64(seed));
    let drawn: Vec<_> = (0..ships).filter_map(|_| warships.choose(&mut rng)).collect();
    let mut scenario =
        skirmish::between(Scenario::<R>::blank("Skirmish", ["Blue", "Amber"]), [&drawn, &drawn]);
    R::fit_table(&mut scenario);
    R::set_up(scenario)
}

fn empty_user_files() -> (tempfile::TempDir, UserFiles) {
    let folder = tempfile::tempdir().unwrap();
    let user_files = UserFiles { folder: folder.path().to_owned() };
    (folder, user_files)
}

/// The file's title, or its mistake.
fn check(name: &str, text: &str) -> Result<String, String> {
    let (document, (_folder, user_files)) = (Document::new(name, text), empty_user_files());
    let found = any_file::identify(&document, &user_files);
    found
        .and_then(|found| any_file::check(&document, found, &user_files))
        .map(|(title, _)| title)
        .map_err(|fault| fault.to_string())
}

fn played<R: Tactics>(setup: &R::Setup, player: Controller, seed: u64) -> History<R> {
    let seats = R::lineup(&R::start(setup).unwrap()).seats().len();
    let mut history =
        History::new(setup.clone(), Terms::new(seed, false, vec![player; seats])).unwrap();
    ai::play_on(&mut history).unwrap();
    assert!(R::outcome(history.state()).is_some());
    history
}
