//! Battle Cry's part of the shipyard, the editors and the calculators.

use std::f32::consts::PI;

use bevy::prelude::Vec2;
use bevy_egui::egui::{CollapsingHeader, Ui};
use clap::ValueEnum;

use super::{figures, layout};
use crate::{
    app::{
        table::board::Board,
        tabletop::{Forms, Pick},
        widgets::{
            self,
            forms::{self, number},
            muted,
        },
    },
    content::hulls::Figures,
    game::{D10, FleetParts, Side, Zone},
    rules::battle_cry::{
        BattleCry,
        calc::{self, Calculation, TargetStance},
        command::GroupSkills,
        design::{Battery, Class, Flagship, Heirloom},
        map::Cell,
        numbers::Points,
        scenario::{Scenario, Setup, ShipEntry, SideEntry, SquadronEntry},
        tables::{Tables, WeaponKind},
        terrain::TerrainMap,
    },
    workshop::files::Design,
};
use crate::{game::ShipRules, rules::battle_cry::command::Skills};

const MOST_SKILL: u8 = 10;
const MOST_POOLS: usize = 12;

impl Forms for BattleCry {
    fn figures(class: &Class) -> Figures {
        let weapons = class.weapons.iter().map(|battery| (battery.kind, battery.dice.into()));
        figures::of(class.hp, class.armor.into(), class.speed, weapons)
    }

    fn design_form(
        ui: &mut Ui,
        Setup { tables, .. }: &Setup,
        Design { design: class, fitting, .. }: &mut Design<Self>,
    ) {
        widgets::halves(ui, |[left, right]| {
            widgets::caption(left, "Hull");
            number(left, "HP", &mut class.hp, 1..=u8::MAX);
            number(left, "armor", &mut class.armor, 0..=u8::MAX);
            number(left, "shields", &mut class.shields, 0..=u8::MAX);
            number(left, "anti-air", &mut class.aa, 0..=u8::MAX);
            number(left, "ECM", &mut class.ecm, 0..=20);
            number(left, "command", &mut class.command, 0..=20);
            number(
                left,
                "speed",
                &mut class.speed,
                0..=tables.building.engine_hundredths.len().saturating_sub(1) as u8,
            );
            let usual = Class { init: None, ..class.clone() }.init(&tables.building).unwrap_or(1);
            let mut init = class.init.unwrap_or(usual);
            number(left, &format!("Init, usually {usual}"), &mut init, 0..=20);
            if init != class.init.unwrap_or(usual) {
                class.init = Some(init).filter(|&init| init != usual);
            }
            widgets::caption(left, "Weapon dice");
            weapons(left, tables, &mut class.weapons);
            widgets::caption(right, "Flagship");
            flagship(right, tables, class, &mut fitting.flagship);
            widgets::caption(right, "Heirlooms");
            heirlooms(right, tables, &mut fitting.heirlooms);
        });
    }

    fn ship_form(ui: &mut Ui, Setup { tables, .. }: &Setup, class: &Class, ship: &mut ShipEntry) {
        flagship(ui, tables, class, &mut ship.flagship);
        CollapsingHeader::new(format!("Heirlooms: {}", ship.heirlooms.len()))
            .id_salt("heirlooms")
            .show(ui, |ui| heirlooms(ui, tables, &mut ship.heirlooms));
        let raised = ship
            .flagship
            .as_ref()
            .and_then(|extra| class.as_flagship(extra, &tables.building).ok());
        let (class, wear) = (raised.as_ref().unwrap_or(class), &mut ship.wear);
        forms::folded(ui, "Damage", &wear.to_string(), |ui| {
            for (layer, lost, full) in [
                ("shields lost", &mut wear.shields, class.shields),
                ("armor lost", &mut wear.armor, class.armor),
            ] {
                let mut points = f32::from(*lost);
                forms::stepped(ui, layer, &mut points, 0.0..=full.into(), 0.5);
                *lost = Points::try_from((points * 2.0).round() / 2.0).unwrap_or(*lost);
            }
            number(ui, "HP lost", &mut wear.hp, 0..=class.hp.saturating_sub(1));
            if let Some(salvos) =
                class.weapons.iter().find_map(|battery| battery.magazine(&tables.building))
            {
                number(ui, "salvos fired", &mut wear.salvos, 0..=salvos);
            }
        });
    }

    fn group_form(ui: &mut Ui, fleet: &mut SideEntry, _: Side, group: usize) {
        let Some((mut name, mut skills)) = Self::commander(fleet, group) else { return };
        widgets::caption(ui, "Commander, aboard its first ship");
        forms::text(ui, "Commander’s name", &mut name);
        Self::skills_form(ui, &mut skills);
        Self::appoint(fleet, group, &name, &skills);
    }

    fn skills_form(ui: &mut Ui, commander: &mut Skills) {
        let in_group = |ui: &mut Ui, skills: &mut GroupSkills| {
            number(ui, "Maneuver", &mut skills.maneuver, 0..=MOST_SKILL);
            number(ui, "Formation", &mut skills.formation, 0..=MOST_SKILL);
            number(ui, "Command", &mut skills.command, 0..=MOST_SKILL);
        };
        CollapsingHeader::new("Squadron skills")
            .default_open(true)
            .show(ui, |ui| in_group(ui, &mut commander.squadron));
        ui.collapsing("Ship skills", |ui| {
            number(ui, "Helmsman", &mut commander.ship.helmsman, 0..=MOST_SKILL);
            number(ui, "Gunnery", &mut commander.ship.gunnery, 0..=MOST_SKILL);
            number(ui, "Leadership", &mut commander.ship.leadership, 0..=MOST_SKILL);
        });
        ui.collapsing("Fleet skills", |ui| in_group(ui, &mut commander.fleet));
    }

    fn table_form(ui: &mut Ui, Scenario { setting: map, sides, .. }: &mut Scenario) {
        let before = *map;
        number(ui, "hexes across", &mut map.columns, 4..=u8::MAX);
        number(ui, "hexes down", &mut map.rows, 1..=u8::MAX);
        let deepest = (map.columns / 2).max(1);
        number(ui, "columns to deploy in", &mut map.deployment_depth, 1..=deepest);
        if *map == before {
            return;
        }
        map.deployment_depth = map.deployment_depth.min(deepest);
        // The second side keeps its distance from its own edge.
        let shifts = [0, i16::from(map.columns) - i16::from(before.columns)];
        for (fleet, side) in sides.iter_mut().zip(Side::BOTH) {
            for ship in fleet.ships_mut() {
                let shifted = ship.at.map(|Cell(column, row)| {
                    Cell(column.saturating_add(shifts[side.index()]), row)
                });
                ship.at = shifted.filter(|&at| map.contains(at));
            }
        }
    }

    fn ground(Scenario { setting: map, zones, .. }: &Scenario) -> Option<(Board, [Vec<Vec2>; 2])> {
        let zone = |side| {
            let is_usual = Zone::areas_of(zones, side).next().is_none();
            map.cells()
                .filter(|&cell| is_usual && map.in_deployment_zone(&[], side, cell))
                .map(layout::centre)
                .collect()
        };
        Some((layout::board(*map), Side::BOTH.map(zone)))
    }

    fn place(_: &SquadronEntry, ship: &ShipEntry, side: Side) -> Option<(Vec2, f32)> {
        Some((layout::centre(ship.at?), [0.0, PI][side.index()]))
    }

    fn put_down(
        Scenario { setting: map, sides, terrain, .. }: &mut Scenario,
        Pick { side, group, ship }: Pick,
        at: Option<Vec2>,
    ) {
        let nearest = |at: Vec2| {
            let terrain = TerrainMap::new(*map, terrain);
            map.cells().filter(|&cell| !terrain.is_planet(cell)).min_by(|&a, &b| {
                layout::centre(a).distance(at).total_cmp(&layout::centre(b).distance(at))
            })
        };
        if let Some(ship) = ship {
            sides[side.index()].squadrons[group].ships[ship].at = at.and_then(nearest);
        }
    }

    fn calculators() -> Vec<(&'static str, Calculation)> {
        let volley = calc::Volley {
            dice: vec![6, 6],
            tn: 6,
            weapon: calc::Weapon::Laser,
            shields: 2.0,
            armor: 1.0,
            hp: 4,
            stance: None,
        };
        let design =
            calc::Design { armor: 2, lasers: 4, shields: 2, hp: 4, speed: 3, ..Default::default() };
        vec![("volley", Calculation::Volley(volley)), ("design", Calculation::Design(design))]
    }

    fn calculator_form(ui: &mut Ui, question: &mut Calculation) {
        match question {
            Calculation::Volley(volley) => volley_calculator(ui, volley),
            Calculation::Design(design) => design_calculator(ui, design),
        }
    }
}

/// A line for each kind that can be built. A kind that a class lists twice is one pool.
fn weapons(ui: &mut Ui, tables: &Tables, batteries: &mut Vec<Battery>) {
    for &kind in tables.building.weapons.keys().chain([&WeaponKind::Missile]) {
        let mounts = || batteries.iter().filter(|battery| battery.kind == kind);
        let pool = mounts().fold(0, |pool: u8, battery| pool.saturating_add(battery.dice));
        let (mut dice, salvos) = (pool, mounts().next().and_then(|battery| battery.salvos));
        let row = &tables.weapons[&kind];
        forms::explained(ui, || row.rule(), |ui| number(ui, &row.name, &mut dice, 0..=u8::MAX));
        if dice != pool {
            let place = batteries.iter().take_while(|battery| battery.kind != kind).count();
            batteries.retain(|battery| battery.kind != kind);
            batteries.splice(place..place, (dice > 0).then_some(Battery { kind, dice, salvos }));
        }
    }
    let is_missile = |battery: &Battery| battery.kind == WeaponKind::Missile;
    if let Some(missiles) = batteries.iter().copied().find(is_missile) {
        ui.horizontal(|ui| {
            for &salvos in tables.building.missiles.keys() {
                if ui
                    .add(widgets::choice(
                        &format!("{salvos} salvos"),
                        missiles.magazine(&tables.building) == Some(salvos),
                    ))
                    .clicked()
                {
                    batteries
                        .iter_mut()
                        .filter(|battery| is_missile(battery))
                        .for_each(|battery| battery.salvos = Some(salvos));
                }
            }
        });
    }
}

fn flagship(ui: &mut Ui, tables: &Tables, class: &Class, flagship: &mut Option<Flagship>) {
    let Some(extra) = forms::optional(ui, "A flagship", flagship, Flagship::default) else {
        return;
    };
    extra.weapons.retain(|&kind, _| class.weapons.iter().any(|battery| battery.kind == kind));
    let (allowed, spent) = (tables.building.flagship_points, extra.points());
    ui.label(muted(format!("{spent} of its {allowed} free points are spent.")));
    let spare = u32::from(allowed).saturating_sub(spent) as u8;
    let mut raise = |label: &str, by: &mut u8| {
        number(ui, &format!("more {label}"), by, 0..=by.saturating_add(spare))
    };
    let Flagship { armor, shields, ecm, aa, hp, speed, init, command, weapons, .. } = extra;
    for (label, by) in [
        ("HP", hp),
        ("armor", armor),
        ("shields", shields),
        ("anti-air", aa),
        ("ECM", ecm),
        ("command", command),
        ("speed", speed),
        ("Init", init),
    ] {
        raise(label, by);
    }
    for battery in &class.weapons {
        raise(&tables.weapons[&battery.kind].name, weapons.entry(battery.kind).or_default());
    }
    weapons.retain(|_, dice| *dice > 0);
    let rule =
        tables.weapons.get(&WeaponKind::SpinalCannon).map(|row| row.rule()).unwrap_or_default();
    ui.checkbox(&mut extra.spinal_cannon, "Spinal Cannon, which is paid for").on_hover_text(rule);
}

fn heirlooms(ui: &mut Ui, tables: &Tables, held: &mut Vec<Heirloom>) {
    for heirloom in Heirloom::ALL {
        let mut on = held.contains(&heirloom);
        if ui.checkbox(&mut on, heirloom.to_string()).on_hover_text(heirloom.rule(tables)).changed()
        {
            held.retain(|&other| other != heirloom);
            held.extend(on.then_some(heirloom));
        }
    }
}

fn volley_calculator(ui: &mut Ui, volley: &mut calc::Volley) {
    let label = "Each ship’s dice, in the order that they fire";
    forms::list(ui, label, &mut volley.dice, 1..=MOST_POOLS, 1..=calc::MOST_DICE);
    let weapons = calc::Weapon::value_variants().iter().map(|&one| (one, format!("{one:?}")));
    forms::one_of(ui, &mut volley.weapon, &Vec::from_iter(weapons));
    number(ui, "target number", &mut volley.tn, 1..=D10);
    widgets::caption(ui, "The target");
    for (label, points) in [("shields", &mut volley.shields), ("armor", &mut volley.armor)] {
        forms::stepped(ui, label, points, 0.0..=u8::MAX.into(), 0.5);
        *points = (*points * 2.0).round() / 2.0;
    }
    number(ui, "HP", &mut volley.hp, 1..=u8::MAX);
    let stances = [
        (None, "No stance"),
        (Some(TargetStance::FullAttack), "Full Attack"),
        (Some(TargetStance::FullDefense), "Full Defense"),
    ];
    forms::one_of(ui, &mut volley.stance, &stances);
}

fn design_calculator(ui: &mut Ui, design: &mut calc::Design) {
    let calc::Design { armor, lasers, lances, missiles, shields, aa, hp, ecm, speed } = design;
    let parts = [
        ("laser dice", lasers),
        ("lance dice", lances),
        ("missile dice", missiles),
        ("shields", shields),
        ("armor", armor),
        ("HP", hp),
        ("AA", aa),
        ("ECM", ecm),
        ("speed", speed),
    ];
    parts.into_iter().for_each(|(label, count)| number(ui, label, count, 0..=u8::MAX));
}
