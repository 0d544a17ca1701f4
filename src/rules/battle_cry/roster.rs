//! What never changes in a battle, validated once from its set-up.

use std::{ops::Range, sync::Arc};

use super::{
    command::Commander,
    damage::Layers,
    design::{Battery, Class, Heirloom, Price},
    map::Map,
    numbers::Points,
    scenario::{Options, Scenario, Setup, ShipEntry},
    state::{Ship, State},
    tables::{Tables, WeaponKind, WeaponRow},
};
use crate::game::{Lineup, Seat, SetupError, ShipId, Side, SquadronId};

/// A ship's weapons are named by the bits of one byte.
pub const MOST_WEAPONS: usize = 8;
const MOST_SHIPS: usize = 2000;

#[derive(Debug, PartialEq)]
pub struct Roster {
    pub lineup: Lineup,
    pub tables: Tables,
    pub options: Options,
    pub map: Map,
    pub first_initiative: Option<Side>,
    squadrons: Vec<SquadronSpec>,
    ships: Vec<ShipSpec>,
}

#[derive(Debug, PartialEq)]
pub struct SquadronSpec {
    pub name: String,
    pub side: Side,
    pub seat: Seat,
    pub commander: Commander,
    ships: Range<u16>,
}

impl SquadronSpec {
    pub fn ships(&self) -> impl Iterator<Item = ShipId> + use<> {
        self.ships.clone().map(ShipId)
    }

    pub fn commanders_ship(&self) -> ShipId {
        ShipId(self.ships.start)
    }
}

/// A ship's statline, with flagship points, heirlooms and options worked in.
#[derive(Debug, PartialEq)]
pub struct ShipSpec {
    pub name: String,
    pub class: String,
    pub silhouette: String,
    pub side: Side,
    pub seat: Seat,
    pub squadron: SquadronId,
    pub flagship: bool,
    pub full: Layers,
    pub ecm: u8,
    pub aa: u8,
    pub speed: u8,
    pub init: u8,
    pub command: u8,
    pub price: Price,
    pub weapons: Vec<Weapon>,
    pub heirlooms: Vec<Heirloom>,
}

impl ShipSpec {
    pub fn has(&self, heirloom: Heirloom) -> bool {
        self.heirlooms.contains(&heirloom)
    }
}

#[derive(Debug, PartialEq)]
pub struct Weapon {
    pub kind: WeaponKind,
    pub dice: u8,
    pub magazine: Option<u8>,
    pub row: WeaponRow,
}

impl Roster {
    pub fn ship(&self, id: ShipId) -> &ShipSpec {
        &self.ships[id.index()]
    }

    pub fn squadron(&self, id: SquadronId) -> &SquadronSpec {
        &self.squadrons[id.index()]
    }

    pub fn ship_ids(&self) -> impl Iterator<Item = ShipId> + use<> {
        (0..self.ships.len() as u16).map(ShipId)
    }

    pub fn squadron_ids(&self) -> impl Iterator<Item = SquadronId> + use<> {
        (0..self.squadrons.len() as u16).map(SquadronId)
    }
}

/// The opening state of the battle that `setup` describes.
pub fn muster(setup: &Setup) -> Result<State, SetupError> {
    let Setup { scenario, tables } = setup;
    let side_names = scenario.sides.iter().map(|side| &side.name);
    let mut lineup = Lineup::new(&scenario.title, scenario.round_limit, side_names)?;
    check_outline(scenario)?;
    let (mut squadrons, mut specs, mut ships) = (Vec::new(), Vec::new(), Vec::new());
    for side in Side::BOTH {
        for entry in &scenario.sides[side.index()].squadrons {
            let first = specs.len() as u16;
            let squadron = SquadronSpec {
                name: entry.name.clone(),
                side,
                seat: lineup.seat_for(&entry.player, side),
                commander: entry.commander.clone(),
                ships: first..first + entry.ships.len() as u16,
            };
            for ship in &entry.ships {
                let spec = ship_spec(setup, ship, SquadronId(squadrons.len() as u16), &squadron)
                    .map_err(|cause| SetupError(format!("ship \"{}\": {cause}", ship.name)))?;
                ships.push(Ship::new(&spec, ship.at, ship.wear));
                specs.push(spec);
            }
            squadrons.push(squadron);
        }
    }
    let roster = Roster {
        lineup,
        tables: tables.clone(),
        options: scenario.options,
        map: scenario.map,
        first_initiative: scenario.first_initiative,
        squadrons,
        ships: specs,
    };
    Ok(State::new(Arc::new(roster), ships))
}

fn check_outline(scenario: &Scenario) -> Result<(), SetupError> {
    let map = scenario.map;
    SetupError::unless((1..=map.columns / 2).contains(&map.deployment_depth), || {
        "deployment_depth must be at least 1, and at most half the map's columns".to_owned()
    })?;
    SetupError::unless(scenario.ships().count() <= MOST_SHIPS, || {
        format!("a battle has at most {MOST_SHIPS} ships")
    })?;
    if let Some(side) = scenario.sides.iter().find(|side| side.squadrons.is_empty()) {
        return Err(SetupError(format!("side \"{}\" has no squadron", side.name)));
    }
    if let Some(squadron) = scenario.squadrons().find(|squadron| squadron.ships.is_empty()) {
        return Err(SetupError(format!("squadron \"{}\" has no ship", squadron.name)));
    }
    SetupError::unless_distinct("ships", scenario.ships().map(|ship| &ship.name))?;
    SetupError::unless_distinct("classes", scenario.classes.iter().map(|class| &class.name))
}

fn ship_spec(
    setup: &Setup,
    entry: &ShipEntry,
    squadron_id: SquadronId,
    squadron: &SquadronSpec,
) -> Result<ShipSpec, SetupError> {
    let Setup { scenario, tables } = setup;
    let template = scenario
        .class(&entry.class)
        .ok_or_else(|| SetupError(format!("there is no class \"{}\"", entry.class)))?;
    SetupError::unless(scenario.map.in_deployment_zone(squadron.side, entry.at), || {
        format!("{} is outside its side's deployment zone", entry.at)
    })?;
    let class = match &entry.flagship {
        Some(extra) => template.as_flagship(extra, &tables.building)?,
        None => template.clone(),
    };
    SetupError::unless(class.weapons.len() <= MOST_WEAPONS, || {
        format!("a ship has at most {MOST_WEAPONS} weapons")
    })?;
    // A flagship's points are free, so its price is its template's.
    let spinal_cannon = entry.flagship.as_ref().is_some_and(|extra| extra.spinal_cannon);
    let price = template.price(spinal_cannon, &tables.building)?;
    let gift = |heirloom, amount: u8| if entry.heirlooms.contains(&heirloom) { amount } else { 0 };
    let speed = gift(Heirloom::OscillationOverthruster, tables.heirlooms.overthruster_speed);
    let command = gift(Heirloom::JediHolocron, tables.heirlooms.holocron_command);
    let spec = ShipSpec {
        name: entry.name.clone(),
        class: class.name.clone(),
        silhouette: class.silhouette.clone(),
        side: squadron.side,
        seat: squadron.seat,
        squadron: squadron_id,
        flagship: entry.flagship.is_some(),
        full: Layers {
            shields: Points::whole(class.shields),
            armor: Points::whole(class.armor),
            hp: class.hp,
        },
        ecm: class.ecm,
        aa: class.aa,
        speed: class.speed.saturating_add(speed),
        init: class.init,
        command: class.command.saturating_add(command),
        price,
        weapons: (class.weapons.iter())
            .map(|&battery| weapon(setup, entry, &class, price, battery))
            .collect::<Result<_, _>>()?,
        heirlooms: entry.heirlooms.clone(),
    };
    check_wear(entry, &spec)?;
    Ok(spec)
}

fn check_wear(entry: &ShipEntry, spec: &ShipSpec) -> Result<(), SetupError> {
    let (wear, full) = (entry.wear, spec.full);
    let salvos = spec.weapons.iter().find_map(|weapon| weapon.magazine).unwrap_or(0);
    let launchers = spec.weapons.iter().filter(|weapon| weapon.magazine.is_some()).count();
    SetupError::unless(launchers <= 1, || "list all its missiles as one weapon".to_owned())?;
    SetupError::unless(wear.hp < full.hp, || "it starts with no HP".to_owned())?;
    SetupError::unless(
        wear.shields <= full.shields && wear.armor <= full.armor && wear.salvos <= salvos,
        || format!("its wear ({wear}) is more than it has to lose"),
    )
}

fn weapon(
    setup: &Setup,
    entry: &ShipEntry,
    class: &Class,
    price: Price,
    battery: Battery,
) -> Result<Weapon, SetupError> {
    let (options, tables) = (setup.scenario.options, &setup.tables);
    let of_the_wall = price.space >= tables.options.ship_of_the_wall_space;
    let kind = match battery.kind {
        WeaponKind::Lance if options.early_lances => WeaponKind::EarlyLance,
        WeaponKind::Laser if options.great_rescheme && of_the_wall => WeaponKind::HiVector,
        WeaponKind::Laser if options.great_rescheme => WeaponKind::QfVector,
        WeaponKind::ErLaser if options.great_rescheme => WeaponKind::HiVector,
        WeaponKind::FortCannon if options.great_rescheme => WeaponKind::RayBeam,
        kind => kind,
    };
    let mut row = (tables.weapons.get(&kind).cloned())
        .ok_or_else(|| SetupError(format!("the weapon table has no {kind:?}")))?;
    if let Some(fastest) = row.fastest_hull.filter(|&fastest| class.speed > fastest) {
        return Err(SetupError(format!(
            "a {:?} needs a hull of speed {fastest} or less",
            battery.kind
        )));
    }
    if entry.heirlooms.contains(&Heirloom::Epitaph) {
        row.range.1 = row.range.1.saturating_add(row.epitaph_range);
    }
    let magazine = battery
        .magazine(&tables.building)
        .map(|salvos| if options.four_salvos { salvos.max(tables.options.salvos) } else { salvos });
    Ok(Weapon { kind, dice: battery.dice, magazine, row })
}
