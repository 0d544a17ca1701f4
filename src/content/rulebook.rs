//! A rule system's rules in words.

use std::fmt::Debug;

use serde::Deserialize;

use super::Document;
use crate::{
    Error,
    game::{RulesetId, Source},
};

#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Rulebook {
    pub topics: Vec<Topic>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub title: String,
    /// The ids of the modifiers that it explains.
    #[serde(default)]
    covers: Vec<String>,
    pub text: Vec<(Source, String)>,
}

impl Rulebook {
    pub fn of(ruleset: RulesetId) -> Result<Self, Error> {
        Document::asset(&format!("{}/rulebook.ron", ruleset.key()))?.parse()
    }

    pub fn titled(&self, title: &str) -> Option<&Topic> {
        self.topics.iter().find(|topic| topic.title == title)
    }

    pub fn explaining(&self, rule: impl Debug) -> Option<&Topic> {
        let id = format!("{rule:?}");
        self.topics.iter().find(|topic| topic.covers.contains(&id))
    }
}

#[cfg(test)]
mod tests {
    use std::{env, fs, path::Path};

    use clap::ValueEnum;

    use super::*;
    use crate::rules::{battle_cry, encounter_one, fleet_combat};

    fn explains_every<Rule: ValueEnum + Debug>(ruleset: RulesetId) {
        let rulebook = Rulebook::of(ruleset).unwrap();
        for rule in Rule::value_variants() {
            assert!(rulebook.explaining(rule).is_some(), "nothing explains {rule:?}");
        }
    }

    #[test]
    fn every_modifier_has_its_topic() {
        explains_every::<battle_cry::rule::Rule>(RulesetId::BattleCry);
        explains_every::<encounter_one::tactics::Rule>(RulesetId::EncounterOne);
        explains_every::<fleet_combat::rule::Rule>(RulesetId::FleetCombat);
    }

    #[test]
    fn the_docs_print_the_rulebook() {
        for ruleset in RulesetId::ALL {
            let (key, title) = (ruleset.key(), ruleset.title());
            let mut page = format!(
                "<!-- Made from assets/{key}/rulebook.ron: edit that, and test with UPDATE_DOCS=1. -->\n\
                 # {title}\n\n\
                 Each paragraph says where it is from. *Printed* rules were published by the game's \
                 authors, and are retold here. A *ruling* is ours, where they left something open. \
                 What is *reconstructed* was not available to us, and is rebuilt to agree with the \
                 printed numbers.\n"
            );
            for topic in Rulebook::of(ruleset).unwrap().topics {
                page += &format!("\n## {}\n", topic.title);
                for (source, text) in topic.text {
                    page += &format!("\n*{source:?}.* {text}\n");
                }
            }
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/{key}.md"));
            if env::var_os("UPDATE_DOCS").is_some() {
                fs::write(&path, &page).unwrap();
            }
            assert!(fs::read_to_string(&path).unwrap() == page, "test with UPDATE_DOCS=1");
        }
    }
}
