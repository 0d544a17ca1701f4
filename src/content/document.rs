//! A text that is built in or on disk, and errors that say where in it they are.

use std::{fmt::Display, io::Read, path::Path};

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::{
    ASSETS, CAMPAIGNS, catalogue::SCENARIOS, lesson::LessonSynopsis, locate, problem::FileProblem,
};
use crate::{
    Error, disk,
    file_names::is_roster,
    game::{
        GameId, RulesetId, SetupError, did_you_mean,
        ron_text::{explained, typed_ron},
        save::SaveText,
    },
};

/// For a file that people write. A save has no limit, since it grows with its battle.
const MOST_MEGABYTES: u64 = 64;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Design,
    Fleet,
    Scenario,
    HouseRules,
    Lesson,
    Save,
    Campaign,
    Commander,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        [
            "ship design",
            "fleet",
            "scenario",
            "set of house rules",
            "lesson",
            "save",
            "campaign",
            "commander",
        ][self as usize]
    }
}

/// The fields that tell one kind of file from another.
#[derive(Deserialize)]
struct KindFields {
    ruleset: Option<GameId>,
    design: Option<IgnoredAny>,
    fleet: Option<IgnoredAny>,
    sides: Option<IgnoredAny>,
    house_rules: Option<IgnoredAny>,
    steps: Option<IgnoredAny>,
    commander: Option<IgnoredAny>,
}

const KIND_FIELDS: [&str; 7] =
    ["ruleset", "design", "fleet", "sides", "house_rules", "steps", "commander"];
const NO_KIND: &str =
    "a file needs `ruleset`, and one of `sides`, `design`, `fleet`, `commander` and `house_rules`";

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// Its id or its path.
    pub name: String,
    text: String,
}

impl Document {
    pub fn new(name: &str, text: &str) -> Self {
        // Some editors begin a file with a byte-order mark, which RON rejects.
        Self { name: name.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A built-in scenario by its id, or else a file by its path.
    pub fn find(name: &str) -> Result<Self, Error> {
        Self::find_among(&[SCENARIOS, CAMPAIGNS].concat(), "scenario", name)
    }

    pub(super) fn find_among(ids: &[&str], kind: &str, name: &str) -> Result<Self, Error> {
        if ids.contains(&name) {
            let asset =
                Self::asset(&format!("{}.ron", name.replacen('/', &format!("/{kind}s/"), 1)))?;
            return Ok(Self { name: name.to_owned(), ..asset });
        }
        if !disk::exists(Path::new(name)) {
            let hint = did_you_mean(name, ids.iter().copied());
            let cause = format!(
                "there is no such {kind} or file; `starboard list` names the {kind}s{hint}"
            );
            return Err(Error::new(name, cause));
        }
        Self::open(Path::new(name))
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let (most, unread) = (MOST_MEGABYTES * 1_000_000, |cause| Error::new(&name, cause));
        let (mut file, mut bytes) = (disk::open(path).map_err(unread)?, Vec::new());
        file.by_ref().take(most + 1).read_to_end(&mut bytes).map_err(unread)?;
        if bytes.len() as u64 > most {
            if !SaveText::is_save(&String::from_utf8_lossy(&bytes[..100])) {
                return Err(Error::new(name, format!("a file is at most {MOST_MEGABYTES} MB")));
            }
            file.read_to_end(&mut bytes).map_err(unread)?;
        }
        let cause = match is_roster(path) {
            true => "it is not UTF-8 text; in your spreadsheet, save it as \"CSV UTF-8\"",
            false => "it is not UTF-8 text; if you typed it, save it as UTF-8",
        };
        let text = String::from_utf8(bytes).map_err(|_| Error::new(&name, cause))?;
        Ok(Self::new(&name, &text))
    }

    pub fn asset(path: &str) -> Result<Self, Error> {
        let text = ASSETS.get_file(path).and_then(|file| file.contents_utf8());
        let text = text.ok_or_else(|| Error::new(path, "it is missing from this build"))?;
        Ok(Self::new(path, text))
    }

    /// Reads RON as people type it, with no need for `Some(...)` around optional values.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        // RON wants a line break after a last comment.
        typed_ron().from_str(&format!("{}\n", self.text)).map_err(|error| {
            let at = error.span.start;
            Error::new(format!("{}:{}:{}", self.name, at.line, at.col), explained(&error.code))
        })
    }

    pub fn is_save(&self) -> bool {
        SaveText::is_save(&self.text)
    }

    pub fn as_save(&self) -> Result<SaveText<'_>, Error> {
        SaveText::new(&self.text).map_err(|cause| self.error(cause))
    }

    /// What the file is, and for which rule system.
    pub fn identify(&self) -> Result<(Kind, GameId), Error> {
        if self.is_save() {
            return Ok((Kind::Save, self.as_save()?.ruleset));
        }
        if self.text.trim().is_empty() {
            return Err(self.error_at(1, "it is empty"));
        }
        let fields: KindFields = self.parse()?;
        if fields.steps.is_some() {
            return Ok((Kind::Lesson, self.parse::<LessonSynopsis>()?.scenario.ruleset));
        }
        let kinds = [
            (fields.sides, Kind::Scenario),
            (fields.design, Kind::Design),
            (fields.fleet, Kind::Fleet),
            (fields.house_rules, Kind::HouseRules),
            (fields.commander, Kind::Commander),
        ];
        let kind = kinds.into_iter().find_map(|(field, kind)| field.and(Some(kind)));
        match kind.zip(fields.ruleset).ok_or_else(|| self.unidentified())? {
            (Kind::Scenario, GameId::StarCruiser) => Ok((Kind::Campaign, GameId::StarCruiser)),
            (kind, GameId::StarCruiser) => {
                Err(self.fault(&SetupError::new(FileProblem::NotForTabletop(kind)).at("ruleset")))
            }
            found => Ok(found),
        }
    }

    /// Why the file cannot be identified.
    fn unidentified(&self) -> Error {
        let Ok(ron::Value::Map(fields)) = self.parse() else { return self.error_at(1, NO_KIND) };
        let misspelt = fields.keys().find_map(|field| match field {
            ron::Value::String(field) if !KIND_FIELDS.contains(&field.as_str()) => {
                let hint = did_you_mean(field, KIND_FIELDS);
                (!hint.is_empty()).then(|| {
                    SetupError::new(FileProblem::UnknownField { field: field.clone(), hint })
                        .at(field)
                })
            }
            _ => None,
        });
        misspelt.map_or_else(|| self.error_at(1, NO_KIND), |cause| self.fault(&cause))
    }

    /// The rule system of this scenario, which is not a campaign.
    pub fn ruleset(&self) -> Result<RulesetId, Error> {
        self.game()?
            .tabletop()
            .ok_or_else(|| self.error("this is a campaign, not a battle's scenario"))
    }

    /// What this scenario or campaign is for.
    pub fn game(&self) -> Result<GameId, Error> {
        match self.identify()? {
            (Kind::Scenario | Kind::Campaign, game) => Ok(game),
            (Kind::Save, _) => {
                Err(self.error("this is a save, not a scenario; `play` and `replay` open it"))
            }
            (kind, _) => Err(self.error(format!("this is a {}, not a scenario", kind.noun()))),
        }
    }

    /// With the line that the cause is about, if its path leads anywhere in the file.
    pub fn fault(&self, cause: &SetupError) -> Error {
        let find = if is_roster(&self.name) { locate::line_in_roster } else { locate::line };
        match find(&self.text, cause.path()) {
            Some(line) => self.error_at(line as u64, cause),
            None => self.error(cause),
        }
    }

    pub fn error_at(&self, line: u64, cause: impl Display) -> Error {
        Error::new(format!("{}:{line}", self.name), cause)
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(&self.name, cause)
    }
}
