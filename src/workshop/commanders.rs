//! A commander as a character, who goes from battle to battle. All of it is ours.

use std::{collections::BTreeSet, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{files::Fleet, fleets, user_files::UserFiles};
use crate::{
    Error,
    content::{Document, Kind, writing},
    game::{
        FleetParts, GroupParts, History, Named, Problem, Role, RulesetId, SetupError, ShipRules,
        Side, counted, is_default, listed,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Character<R: ShipRules> {
    ruleset: RulesetId,
    pub commander: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: R::Skills,
    /// What the results propose, when their ship is lost.
    #[serde(default)]
    pub if_ship_is_lost: Lot,
    #[serde(default)]
    pub now: Lot,
    #[serde(default)]
    pub record: Vec<Action>,
}

/// What becomes of a commander.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lot {
    #[default]
    Serving,
    Captured,
    Killed,
}

impl Lot {
    pub const CHOICES: [(Self, &str); 3] =
        [(Self::Serving, "Rescued"), (Self::Captured, "Captured"), (Self::Killed, "Killed")];
}

/// One battle of a commander's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub battle: String,
    pub result: Fortune,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kills: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost_their_ship: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fortune {
    Won,
    Drawn,
    Lost,
}

impl Action {
    /// As in "Won, destroying Tern and Skua".
    pub fn in_words(&self) -> String {
        let kills =
            (!self.kills.is_empty()).then(|| format!(", destroying {}", listed(self.kills.iter())));
        let loss = if self.lost_their_ship { ". Their own ship was lost" } else { "" };
        format!("{:?}{}{loss}.", self.result, kills.unwrap_or_default())
    }
}

impl<R: ShipRules> Character<R> {
    pub fn new(name: &str, skills: R::Skills) -> Self {
        Self {
            ruleset: R::ID,
            commander: name.to_owned(),
            skills,
            if_ship_is_lost: Lot::Serving,
            now: Lot::Serving,
            record: Vec::new(),
        }
    }

    pub fn read(document: &Document) -> Result<Self, Error> {
        let character: Self = document.parse()?;
        character.check().map(|()| character).map_err(|cause| document.fault(&cause))
    }

    pub fn check(&self) -> Result<(), SetupError> {
        SetupError::unless_at("commander", !self.commander.trim().is_empty(), || {
            Problem::Nameless("commander")
        })
    }

    pub fn text(&self) -> String {
        writing::file(Kind::Commander.noun(), self)
    }

    /// As in "3 battles, 2 won, 5 kills".
    pub fn record_in_words(&self) -> String {
        let won = self.record.iter().filter(|action| action.result == Fortune::Won).count();
        let kills: usize = self.record.iter().map(|action| action.kills.len()).sum();
        format!(
            "{}, {won} won, {}",
            counted(self.record.len() as i64, "battle", "battles"),
            counted(kills as i64, "kill", "kills")
        )
    }
}

impl UserFiles {
    /// Each valid one for that rule system, with its file.
    pub fn characters<R: ShipRules>(&self) -> Vec<(PathBuf, Character<R>)> {
        let read = |path: PathBuf| {
            let character = Character::<R>::read(&Document::open(&path).ok()?).ok()?;
            (character.ruleset == R::ID).then_some((path, character))
        };
        self.paths(Kind::Commander).into_iter().filter_map(read).collect()
    }

    /// Changes the character of that name, who is made with those skills if there is none.
    pub fn update_character<R: ShipRules>(
        &self,
        (name, skills): (&str, &R::Skills),
        change: impl FnOnce(&mut Character<R>),
    ) -> Result<PathBuf, Error> {
        let known = self.characters::<R>().into_iter().find(|(_, known)| known.commander == name);
        let (path, character) = known.unzip();
        let mut character = character.unwrap_or_else(|| Character::new(name, skills.clone()));
        change(&mut character);
        character.check().map_err(|cause| Error::new("the commander cannot be saved", cause))?;
        self.keep(Kind::Commander, name, &character.text(), path.as_deref())
    }
}

/// What a commander did in one battle.
pub struct Service<R: ShipRules> {
    pub name: String,
    skills: R::Skills,
    pub action: Action,
    pub lot: Lot,
    /// Whether it goes into a character's file.
    pub is_recorded: bool,
}

/// All that a side takes away from a battle.
pub struct Homecoming<R: ShipRules> {
    /// Unless no ship is left.
    pub fleet: Option<Fleet<R>>,
    pub commanders: Vec<Service<R>>,
    /// A sentence on each commander whose post in that fleet has changed.
    pub new_posts: Vec<String>,
    pub is_refitted: bool,
    battle: String,
}

impl<R: ShipRules> Homecoming<R> {
    pub fn of(history: &History<R>, side: Side, user_files: &UserFiles) -> Self {
        let (state, fleet) = (history.state(), Fleet::of_survivors(history, side));
        let (before, losses) = (
            &R::scenario(history.setup()).sides[side.index()],
            history.record_for(Role::Referee).losses(),
        );
        let (outcome, characters) = (R::outcome(state), user_files.characters::<R>());
        // The officer that a new group starts with is nobody in particular.
        let mut blank = R::new_fleet("");
        *blank.groups_mut() = vec![R::new_group("")];
        let nobody = R::commander(&blank, 0).map(|(name, _)| name);
        let service = |group| {
            let ((name, skills), (units, flag)) =
                (R::commander(before, group)?, R::post(state, side, before, group)?);
            let outcome = outcome.as_ref().filter(|_| Some(&name) != nobody.as_ref())?;
            let action = Action {
                battle: R::lineup(state).title.clone(),
                result: outcome.verdict.winner.map_or(Fortune::Drawn, |winner| {
                    if winner == side { Fortune::Won } else { Fortune::Lost }
                }),
                kills: losses.kills_by(&units).map(|unit| R::who(state, unit).1).collect(),
                lost_their_ship: !outcome.ships[flag.index()].fate.survives(),
            };
            let known = characters.iter().find(|(_, known)| known.commander == name);
            let lot = known
                .filter(|_| action.lost_their_ship)
                .map_or(Lot::Serving, |(_, known)| known.if_ship_is_lost);
            Some(Service { is_recorded: known.is_some(), name, skills, action, lot })
        };
        Self {
            commanders: (0..before.groups().len()).filter_map(service).collect(),
            new_posts: fleet
                .as_ref()
                .map_or(Vec::new(), |file| R::new_posts(history, side, &file.fleet)),
            fleet,
            is_refitted: false,
            battle: R::lineup(state).title.clone(),
        }
    }

    /// The fleet as it is to be saved, with no commander who was killed or captured.
    fn fleet_to_keep(&self) -> Option<Fleet<R>> {
        let mut file = self.fleet.clone()?;
        if self.is_refitted {
            fleets::refit::<R>(&mut file.fleet);
        }
        for gone in self.commanders.iter().filter(|one| one.lot != Lot::Serving) {
            R::discharge(&mut file.fleet, &gone.name);
        }
        Some(file)
    }

    /// One for each player, where a side had several.
    pub fn fleets_to_keep(&self) -> Vec<Fleet<R>> {
        let Some(file) = self.fleet_to_keep() else { return Vec::new() };
        let players: BTreeSet<_> = file.fleet.groups().iter().map(GroupParts::player).collect();
        let of_player = |&player: &&str| {
            let mut own = file.fleet.clone();
            own.groups_mut().retain(|group| group.player() == player);
            if players.len() > 1 && !player.is_empty() {
                own.rename(&format!("{player} after {}", self.battle));
            }
            Fleet::new(own, &file.classes, None)
        };
        players.iter().map(of_player).collect()
    }

    /// Saves the fleets, and adds the battle to the records. What has been saved is not saved again.
    pub fn keep(&mut self, user_files: &UserFiles) -> Result<(), Error> {
        for file in self.fleets_to_keep() {
            user_files.keep(
                Kind::Fleet,
                file.fleet.name(),
                &writing::file(Kind::Fleet.noun(), &file),
                None,
            )?;
        }
        self.fleet = None;
        while let Some(place) = self.commanders.iter().position(|service| service.is_recorded) {
            let service = &self.commanders[place];
            user_files.update_character::<R>((&service.name, &service.skills), |character| {
                character.record.push(service.action.clone());
                character.now = service.lot;
            })?;
            self.commanders.remove(place);
        }
        Ok(())
    }
}
