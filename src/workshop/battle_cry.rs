//! Building for Battle Cry.

use serde::{Deserialize, Serialize};

use super::{Bill, DesignRules, figure};
use crate::{
    content::{Content, FleetParts},
    game::{History, Input, SetupError, ShipId, Side},
    rules::battle_cry::{
        BattleCry,
        command::Commander,
        design::{Battery, Class, Component, Flagship, Heirloom},
        edit::Edit,
        map::Map,
        scenario::{Scenario, Setup, ShipEntry, SideEntry, SquadronEntry},
        tables::WeaponKind,
        victory,
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fitting {
    pub flagship: Option<Flagship>,
    pub heirlooms: Vec<Heirloom>,
}

impl DesignRules for BattleCry {
    type Fitting = Fitting;

    const CURRENCY: &str = "ducats";
    const GROUP: &str = "squadron";
    const USUAL_BUDGET: u32 = 1500;

    fn blank(title: &str, sides: [&str; 2]) -> Scenario {
        Scenario {
            ruleset: Self::ID,
            title: title.to_owned(),
            summary: String::new(),
            map: Map { columns: 30, rows: 17, deployment_depth: 6 },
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
            commander: Commander { name: "Commodore".to_owned(), ..Commander::default() },
            ships: Vec::new(),
        }
    }

    fn new_ship(name: &str, class: &Class, fitting: &Fitting) -> ShipEntry {
        let Fitting { flagship, heirlooms } = fitting.clone();
        ShipEntry { flagship, heirlooms, ..ShipEntry::new(name, class, None) }
    }

    fn new_class() -> Class {
        Class {
            name: "New Design".to_owned(),
            silhouette: "cruiser".into(),
            armor: 2,
            shields: 3,
            hp: 8,
            speed: 3,
            weapons: vec![Battery { kind: WeaponKind::Laser, dice: 4, salvos: None }],
            ..Class::default()
        }
    }

    fn bill(setup: &Setup, class: &Class, ship: &ShipEntry) -> Result<Bill, SetupError> {
        let (tables, building) = (&setup.tables, &setup.tables.building);
        let spinal_cannon = ship.flagship.as_ref().is_some_and(|extra| extra.spinal_cannon);
        let name = |component, count| match component {
            Component::Armor => format!("{count} armor"),
            Component::Shields => format!("{count} shields"),
            Component::Hp => format!("{count} HP"),
            Component::AntiAir => format!("{count} anti-air"),
            Component::Command => format!("+{count} command"),
            Component::Weapon(kind) => format!("{count} {}", tables.weapons[&kind].name),
            Component::Ecm => format!("ECM +{count}, by the multiplier"),
            Component::Engines => format!("Speed {count}, by the multiplier"),
        };
        let bill = class.bill(spinal_cannon, building)?.into_iter().filter(|line| line.1 > 0);
        let lines = bill.map(|(component, count, price)| {
            let space = if price.space > 0 { price.space.to_string() } else { String::new() };
            (name(component, count), [space, figure(price.cost.ducats())])
        });
        let price = class.price(spinal_cannon, building)?;
        let working = format!("({} ÷ 10)² = {}", price.space, figure(price.multiplier()));
        Ok(Bill {
            cost: price.cost.ducats(),
            columns: ["Space", "Cost"],
            lines: lines.collect(),
            totals: vec![("Space", price.space.to_string()), ("Multiplier", working)],
        })
    }

    /// A few ships get a small map, on which they are drawn large, and a free row between them.
    fn fit_table(scenario: &mut Scenario) {
        const MAP: Map = Map { columns: 20, rows: 13, deployment_depth: 4 };
        let middle = i16::from(MAP.rows / 2);
        if scenario.sides.iter().all(|fleet| fleet.ships().count() <= middle as usize + 1) {
            scenario.map = MAP;
            scenario.sides.iter_mut().for_each(Self::lift);
            Self::deploy(scenario);
            let ships = scenario.sides.iter_mut().flat_map(FleetParts::ships_mut);
            ships.filter_map(|ship| ship.at.as_mut()).for_each(|at| at.1 = 2 * at.1 - middle);
        }
    }

    fn lift(fleet: &mut SideEntry) {
        fleet.ships_mut().for_each(|ship| ship.at = None);
    }

    fn survivors(history: &History<Self>, side: Side) -> (SideEntry, Vec<Class>) {
        let (state, scenario) = (history.state(), &history.setup().scenario);
        let (mut entries, mut classes): (Vec<_>, _) =
            (scenario.ships().collect(), scenario.classes.clone());
        for entry in history.entries() {
            if let Input::Edit(Edit::BringIn(_, recruit)) = &entry.input {
                classes.push(recruit.0.clone());
                entries.push(&recruit.1);
            }
        }
        let mut fleet = scenario.sides[side.index()].clone();
        let own = state.roster.squadron_ids().map(|id| state.roster.squadron(id));
        for (entry, spec) in fleet.squadrons.iter_mut().zip(own.filter(|spec| spec.side == side)) {
            let is_left = |ship| state.ship(ship).fate.comes_home();
            let worn = |ship: ShipId| ShipEntry {
                wear: victory::wear(state, ship),
                ..entries[ship.index()].clone()
            };
            entry.ships = spec.ships().filter(|&ship| is_left(ship)).map(worn).collect();
        }
        (fleet, classes)
    }

    fn new_posts(history: &History<Self>, side: Side, survivors: &SideEntry) -> Vec<String> {
        let squadrons = &history.setup().scenario.sides[side.index()].squadrons;
        let moved = |before: &SquadronEntry| {
            let is_same = |ship: &ShipEntry| before.ships.iter().any(|old| old.name == ship.name);
            let after = survivors.squadrons.iter().find(|after| after.ships.iter().any(is_same))?;
            let (lost, next) = (&before.ships.first()?.name, &after.ships.first()?.name);
            (lost != next).then(|| format!("{} moves from {lost} to {next}.", after.commander.name))
        };
        squadrons.iter().filter_map(moved).collect()
    }
}
