//! A rule system's rules in words.

use serde::Deserialize;

use super::Document;
use crate::{
    Error,
    game::{GameId, Source},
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
    /// The titles of the tables that it shows.
    #[serde(default)]
    pub tables: Vec<String>,
    /// A lesson, and the number of its step that shows the rule at work.
    #[serde(default)]
    pub example: Option<(String, usize)>,
    pub text: Vec<(Source, String)>,
}

impl Rulebook {
    pub fn of(ruleset: GameId) -> Result<Self, Error> {
        Document::asset(&format!("{}/rulebook.ron", ruleset.key()))?.parse()
    }

    pub fn titled(&self, title: &str) -> Option<&Topic> {
        self.topics.iter().find(|topic| topic.title == title)
    }

    /// The topic of the modifier with that id.
    pub fn explaining(&self, rule: &str) -> Option<&Topic> {
        self.topics.iter().find(|topic| topic.covers.iter().any(|id| id == rule))
    }

    /// The topics that hold every word, with those that have one in their title first.
    pub fn search(&self, words: &str) -> Vec<&Topic> {
        let words = words.to_lowercase();
        let holds_all = |topic: &&Topic| {
            let paragraphs = topic.text.iter().map(|(_, text)| text);
            let text: Vec<_> = [&topic.title]
                .into_iter()
                .chain(&topic.tables)
                .chain(paragraphs)
                .map(|text| text.to_lowercase())
                .collect();
            words.split_whitespace().all(|word| text.iter().any(|text| text.contains(word)))
        };
        let mut found: Vec<_> = self.topics.iter().filter(holds_all).collect();
        found.sort_by_key(|topic| {
            !words.split_whitespace().any(|word| topic.title.to_lowercase().contains(word))
        });
        found
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use clap::ValueEnum;

    use super::*;
    use crate::{
        campaign::with_game,
        content::{Playable, lesson::LessonFile},
        game::{Explained, RulesTable, Ruleset},
        rules::{
            battle_cry::{self, BattleCry},
            encounter_one::{self, EncounterOne},
            fleet_combat::{self, FleetCombat},
            quick_battle, star_cruiser,
        },
    };

    fn explains_every<Rule: ValueEnum + Debug>(ruleset: GameId) {
        let rulebook = Rulebook::of(ruleset).unwrap();
        for rule in Rule::value_variants() {
            assert!(
                rulebook.explaining(&format!("{rule:?}")).is_some(),
                "nothing explains {rule:?}"
            );
        }
    }

    #[test]
    fn every_modifier_has_its_topic() {
        explains_every::<battle_cry::rule::Rule>(BattleCry::GAME);
        explains_every::<encounter_one::tactics::Rule>(EncounterOne::GAME);
        explains_every::<fleet_combat::rule::Rule>(FleetCombat::GAME);
        explains_every::<star_cruiser::Rule>(GameId::StarCruiser);
        explains_every::<quick_battle::land::Rule>(GameId::StarCruiser);
    }

    fn tables(ruleset: GameId) -> Vec<RulesTable> {
        with_game!(ruleset, R => R::tables(&R::example().unwrap()))
    }

    #[test]
    fn every_table_and_lesson_has_its_topic() {
        for ruleset in GameId::ALL {
            let topics = Rulebook::of(ruleset).unwrap().topics;
            let mut shown: Vec<_> = topics.iter().flat_map(|topic| &topic.tables).collect();
            let mut titles: Vec<_> = tables(ruleset).iter().map(|table| table.title).collect();
            shown.sort();
            titles.sort();
            assert_eq!(shown, titles);
        }
        for LessonFile { synopsis, document } in LessonFile::built_in().unwrap() {
            let rulebook = Rulebook::of(synopsis.scenario.ruleset).unwrap();
            assert!(
                !synopsis.topics.is_empty()
                    && synopsis.topics.iter().all(|title| rulebook.titled(title).is_some()),
                "{}",
                document.name
            );
        }
    }

    #[test]
    fn a_search_wants_every_word_and_puts_titles_first() {
        let rulebook = Rulebook::of(BattleCry::GAME).unwrap();
        let titles = |words| {
            rulebook.search(words).iter().map(|topic| topic.title.as_str()).collect::<Vec<_>>()
        };
        assert_eq!(titles("REBUBBLE doubles"), ["Stances"]);
        assert_eq!(titles("lance")[0], "Lances");
        assert_eq!((titles(" ").len(), titles("wormhole").len()), (rulebook.topics.len(), 0));
    }
}
