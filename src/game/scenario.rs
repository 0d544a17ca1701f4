//! A battle as its file describes it, in any tabletop system.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error, MapAccess, Visitor},
    ser::SerializeStruct,
};

use super::{
    FleetParts, Named, Objective, Patch, Problem, RulesetId, SetupError, ShipParts, ShipRules,
    Side, StoryLine, Zone,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario<R: ShipRules> {
    pub ruleset: RulesetId,
    pub title: String,
    pub summary: String,
    /// Stored under the name [`ShipRules::SETTING`].
    pub setting: R::Setting,
    pub round_limit: u16,
    pub options: R::Options,
    /// The side that goes first in round 1, whatever the dice say.
    pub first_initiative: Option<Side>,
    pub objective: Option<Objective>,
    pub terrain: Vec<Patch>,
    pub zones: Vec<Zone>,
    /// How near an enemy must come to see a hidden ship, if not [`ShipRules::SIGHTING_RANGE`].
    pub sighting_range: Option<u16>,
    pub story: Vec<StoryLine>,
    pub house_rules: R::HouseRules,
    pub classes: Vec<R::Class>,
    pub sides: Vec<R::Fleet>,
}

impl<R: ShipRules> Scenario<R> {
    /// With an empty fleet for each side.
    pub fn blank(title: &str, sides: [&str; 2]) -> Self {
        Self {
            ruleset: R::ID,
            title: title.to_owned(),
            summary: String::new(),
            setting: Default::default(),
            round_limit: R::USUAL_ROUNDS,
            options: Default::default(),
            first_initiative: None,
            objective: None,
            terrain: Vec::new(),
            zones: Vec::new(),
            sighting_range: None,
            story: Vec::new(),
            house_rules: Default::default(),
            classes: Vec::new(),
            sides: sides.map(R::new_fleet).into(),
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = &R::Group> {
        self.sides.iter().flat_map(FleetParts::groups)
    }

    pub fn ships(&self) -> impl Iterator<Item = &R::Ship> {
        self.sides.iter().flat_map(FleetParts::ships)
    }

    pub fn class(&self, name: &str) -> Option<&R::Class> {
        self.classes.iter().find(|class| class.name() == name)
    }

    /// Whether every ship has a name, and no two ships or classes share one.
    pub fn check_names(&self) -> Result<(), SetupError> {
        if let Some(ship) = self.ships().find(|ship| ship.name().trim().is_empty()) {
            let problem = Problem::NamelessShip { class: ship.class().to_owned() };
            return Err(SetupError::new(problem).at_text(ship.class()).at("sides"));
        }
        SetupError::unless_distinct("sides", "ships", self.ships().map(Named::name))?;
        SetupError::unless_distinct("classes", "classes", self.classes.iter().map(Named::name))
    }

    /// The tables that its house rules replace.
    pub fn house_tables(&self) -> Vec<&'static str> {
        R::house_tables(&self.house_rules)
    }

    /// In the order that files have them.
    const FIELDS: &'static [&'static str] = &{
        let [first, second, third, fourth] = match R::HAS_TABLE {
            true => [R::SETTING, "round_limit", "options", "first_initiative"],
            false => ["round_limit", "options", "first_initiative", R::SETTING],
        };
        [
            "ruleset",
            "title",
            "summary",
            first,
            second,
            third,
            fourth,
            "objective",
            "terrain",
            "zones",
            "sighting_range",
            "story",
            "house_rules",
            "classes",
            "sides",
        ]
    };
}

/// Serde's derive cannot take the name of a field from `R`, and `flatten` would make RON write a
/// map. So both directions are written out, from one list of the fields that have fixed names.
macro_rules! stored_fields {
    ($($field:ident),*) => {
        impl<R: ShipRules> Serialize for Scenario<R> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut fields = serializer.serialize_struct("Scenario", Self::FIELDS.len())?;
                for &name in Self::FIELDS {
                    match name {
                        "terrain" if self.terrain.is_empty() => fields.skip_field(name)?,
                        "zones" if self.zones.is_empty() => fields.skip_field(name)?,
                        "sighting_range" if self.sighting_range.is_none() => fields.skip_field(name)?,
                        "story" if self.story.is_empty() => fields.skip_field(name)?,
                        $(stringify!($field) => fields.serialize_field(name, &self.$field)?,)*
                        _ => fields.serialize_field(name, &self.setting)?,
                    }
                }
                fields.end()
            }
        }

        impl<R: ShipRules> Scenario<R> {
            fn read_field<'de, A: MapAccess<'de>>(
                &mut self,
                name: &str,
                fields: &mut A,
            ) -> Result<(), A::Error> {
                match name {
                    $(stringify!($field) => self.$field = fields.next_value()?,)*
                    _ => self.setting = fields.next_value()?,
                }
                Ok(())
            }
        }
    };
}

stored_fields!(
    ruleset,
    title,
    summary,
    round_limit,
    options,
    first_initiative,
    objective,
    terrain,
    zones,
    sighting_range,
    story,
    house_rules,
    classes,
    sides
);

impl<'de, R: ShipRules> Deserialize<'de> for Scenario<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Scenario", Self::FIELDS, ScenarioVisitor(PhantomData))
    }
}

struct ScenarioVisitor<R>(PhantomData<R>);

impl<'de, R: ShipRules> Visitor<'de> for ScenarioVisitor<R> {
    type Value = Scenario<R>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("struct Scenario")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Scenario<R>, A::Error> {
        let (mut scenario, mut seen) = (Scenario::blank("", ["", ""]), Vec::new());
        while let Some(name) = fields.next_key_seed(FieldName(Scenario::<R>::FIELDS))? {
            if seen.contains(&name) {
                return Err(Error::duplicate_field(name));
            }
            seen.push(name);
            scenario.read_field(name, &mut fields)?;
        }
        let is_required = |name| {
            matches!(name, "ruleset" | "title" | "round_limit" | "sides")
                || name == R::SETTING && R::SETTING_IS_REQUIRED
        };
        match Scenario::<R>::FIELDS.iter().find(|name| is_required(**name) && !seen.contains(name))
        {
            Some(name) => Err(Error::missing_field(name)),
            None => Ok(scenario),
        }
    }
}

/// Reads one of these names.
struct FieldName(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for FieldName {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldName {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("field identifier")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        self.0
            .iter()
            .copied()
            .find(|&known| known == name)
            .ok_or_else(|| E::unknown_field(name, self.0))
    }
}
