//! Building for Encounter One.

use super::{Bill, DesignRules};
use crate::{
    content::{Content, FleetParts, find_class},
    game::{History, Input, SetupError, ShipId, Side},
    rules::encounter_one::{
        EncounterOne,
        design::{Class, Item},
        edit::Edit,
        geometry::Arc,
        scenario::{Scenario, Setup, ShipEntry, SideEntry, SquadronEntry, usual_speed},
        victory,
    },
};

impl DesignRules for EncounterOne {
    type Fitting = ();

    const CURRENCY: &str = "points";
    const GROUP: &str = "squadron";
    const SMALL_GROUPS: bool = true;
    const USUAL_BUDGET: u32 = 800;

    fn blank(title: &str, sides: [&str; 2]) -> Scenario {
        Scenario {
            ruleset: Self::ID,
            title: title.to_owned(),
            summary: String::new(),
            table: Default::default(),
            round_limit: 15,
            options: Default::default(),
            first_initiative: None,
            objective: None,
            house_rules: Default::default(),
            classes: Vec::new(),
            sides: sides
                .map(|name| SideEntry { name: name.to_owned(), squadrons: Vec::new() })
                .into(),
        }
    }

    fn new_group(name: &str) -> SquadronEntry {
        SquadronEntry {
            name: name.to_owned(),
            player: String::new(),
            arrives: None,
            heading: None,
            speed: usual_speed(),
            ships: Vec::new(),
        }
    }

    fn new_ship(name: &str, class: &Class, (): &()) -> ShipEntry {
        ShipEntry { name: name.to_owned(), class: class.name.clone(), ..ShipEntry::default() }
    }

    fn new_class() -> Class {
        Class {
            name: "New Design".to_owned(),
            silhouette: "cruiser".into(),
            acceleration: 10,
            turns: 3,
            items: vec![
                (2, Item::Beam(5, Arc::Fore)),
                (1, Item::Shield(3)),
                (2, Item::Drive),
                (1, Item::Reactor),
                (1, Item::Bridge),
            ],
            fighters: 0,
        }
    }

    fn is_warship(class: &Class) -> bool {
        class.each_item().filter(|item| item.weapon().is_some()).count() > 1
    }

    fn bill(setup: &Setup, class: &Class, _: &ShipEntry) -> Result<Bill, SetupError> {
        let (prices, flight) = (&setup.tables.points, class.fighters > 0);
        let line = |&(count, item): &(u8, Item)| {
            let points = u32::from(count) * item.points(prices);
            (format!("{count} × {item}"), [count.to_string(), points.to_string()])
        };
        let mass = class.each_item().count().to_string();
        Ok(Bill {
            cost: class.points(prices).into(),
            columns: ["Mass", "Points"],
            lines: class.items.iter().map(line).collect(),
            totals: match flight {
                true => vec![("Fighters", class.fighters.to_string())],
                false => vec![("Mass", mass.clone()), ("Hull boxes", mass)],
            },
        })
    }

    fn lift(fleet: &mut SideEntry) {
        fleet.ships_mut().for_each(|ship| ship.at = None);
        fleet.squadrons.iter_mut().for_each(|squadron| squadron.heading = None);
    }

    fn survivors(history: &History<Self>, side: Side) -> (SideEntry, Vec<Class>) {
        let (state, scenario) = (history.state(), &history.setup().scenario);
        let (mut entries, mut classes): (Vec<_>, _) =
            (scenario.ships().cloned().collect(), scenario.classes.clone());
        for entry in history.entries() {
            if let Input::Edit(Edit::BringIn { class, name, .. }) = &entry.input {
                classes.push(class.clone());
                entries.push(Self::new_ship(name, class, &()));
            }
        }
        let mut fleet = scenario.sides[side.index()].clone();
        let own = state.roster.squadron_ids().map(|id| state.roster.squadron(id));
        for (entry, spec) in fleet.squadrons.iter_mut().zip(own.filter(|spec| spec.side == side)) {
            // Situational factors belong to the battle.
            let worn = |ship: ShipId| ShipEntry {
                wear: victory::wear(state, ship),
                factors: Vec::new(),
                ..entries[ship.index()].clone()
            };
            entry.ships =
                spec.ships().filter(|&ship| state.ship(ship).fate.comes_home()).map(worn).collect();
        }
        // Flights cannot go on without a ship.
        if fleet
            .ships()
            .all(|ship| find_class(&classes, &ship.class).is_some_and(|class| class.fighters > 0))
        {
            fleet.squadrons.clear();
        }
        (fleet, classes)
    }
}
