//! Building for Fleet Combat, which has no prices. Fleets are measured by Size.

use serde::{Deserialize, Serialize};

use super::{Bill, DesignRules};
use crate::{
    content::Content,
    game::{History, SetupError, Side},
    rules::fleet_combat::{
        FleetCombat, figures, pursuit,
        scenario::{Armament, Class, Scenario, Setup, ShipEntry, SideEntry, Wear, WingEntry},
    },
};

const USUAL_SKILL: u8 = 60;

/// A crew's own skills, where they differ from the fleet's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fitting {
    pub crew: Option<u8>,
    pub command: Option<u8>,
}

impl DesignRules for FleetCombat {
    type Fitting = Fitting;

    const CURRENCY: &str = "Size";
    const GROUP: &str = "wing";
    const USUAL_BUDGET: u32 = 60;

    fn blank(title: &str, sides: [&str; 2]) -> Scenario {
        let side = |name: &str| SideEntry {
            name: name.to_owned(),
            crew: USUAL_SKILL,
            command: USUAL_SKILL,
            wing_limit: None,
            key_points: None,
            patterns: None,
            commanders: Vec::new(),
            wings: Vec::new(),
        };
        Scenario {
            ruleset: Self::ID,
            title: title.to_owned(),
            summary: String::new(),
            round_limit: 20,
            options: Default::default(),
            first_initiative: None,
            advantages: Vec::new(),
            objective: None,
            house_rules: Default::default(),
            classes: Vec::new(),
            sides: sides.map(side).into(),
        }
    }

    fn new_group(name: &str) -> WingEntry {
        let (name, player) = (name.to_owned(), String::new());
        WingEntry { name, player, arrives: None, commander: None, ships: Vec::new() }
    }

    fn new_ship(name: &str, class: &Class, &Fitting { crew, command }: &Fitting) -> ShipEntry {
        ShipEntry {
            class: class.name.clone(),
            name: (!name.is_empty()).then(|| name.to_owned()),
            count: 1,
            crew,
            command,
            rank: None,
            key: None,
            wear: Wear::default(),
        }
    }

    fn new_class() -> Class {
        Class {
            name: "New Design".to_owned(),
            silhouette: "torch".into(),
            size: 4,
            threshold: 250,
            impulse: 85,
            weapon: Armament { name: "Beams".to_owned(), damage: 260 },
            second_weapon: None,
        }
    }

    fn bill(setup: &Setup, class: &Class, _: &ShipEntry) -> Result<Bill, SetupError> {
        let rules = &setup.tables.wings;
        let line = |name: String, value: u16, per: std::num::NonZeroU16| {
            (
                name,
                [format!("{value} ÷ {per}"), figures::rating(value.into(), per.get()).to_string()],
            )
        };
        let weapons = [&class.weapon].into_iter().chain(&class.second_weapon);
        let offense = weapons.map(|weapon| {
            line(format!("Offense with {}", weapon.name), weapon.damage, rules.damage_per_offense)
        });
        let defense = line("Defense".to_owned(), class.threshold, rules.threshold_per_defense);
        Ok(Bill {
            cost: class.size.into(),
            columns: ["Working", "In a wing"],
            lines: offense.chain([defense]).collect(),
            totals: vec![
                ("Movement", figures::impulse_in_words(class.impulse)),
                ("Maneuverability", class.size.to_string()),
            ],
        })
    }

    fn lift(_: &mut SideEntry) {}

    fn survivors(history: &History<Self>, side: Side) -> (SideEntry, Vec<Class>) {
        let (state, mut fleet) =
            (history.state(), history.setup().scenario.sides[side.index()].clone());
        pursuit::regroup(&mut fleet, state, side, |wing| state.wing(wing).fate.comes_home());
        (fleet, state.roster.classes().to_vec())
    }

    fn new_posts(history: &History<Self>, side: Side, survivors: &SideEntry) -> Vec<String> {
        let state = history.state();
        let leaders = state.wings_of(side).filter_map(|wing| state.wing(wing).plan.commander);
        leaders
            .map(|one| &state.roster.fleet(side).commanders[one].name)
            .filter(|&name| {
                survivors.wings.iter().all(|wing| wing.commander.as_ref() != Some(name))
            })
            .map(|name| format!("{name} has no wing left, and joins the reserve."))
            .collect()
    }
}
