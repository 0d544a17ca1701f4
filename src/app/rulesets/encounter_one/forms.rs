//! Encounter One's part of the shipyard, the editors and the calculators.

use std::mem::discriminant;

use bevy::prelude::Vec2;
use bevy_egui::egui::Ui;

use super::{figures, open_table, point, radians};
use crate::game::counted;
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
    game::{FleetParts, ShipRules, Side, capitalised},
    rules::encounter_one::{
        EncounterOne,
        calc::{self, Calculation},
        deployment,
        design::{Class, Item, MOST_ITEMS, MOST_SHIELDS, MOST_TURNS},
        geometry::{Arc, Arcs},
        roster::TABLE_SIZES,
        scenario::{Scenario, Setup, ShipEntry, SideEntry, SquadronEntry},
    },
    workshop::files::Design,
};

impl Forms for EncounterOne {
    fn figures(class: &Class) -> Figures {
        let mass = class.each_item().count().try_into().unwrap_or(u8::MAX);
        figures::of(mass, class.fighters > 0, class.each_item())
    }

    fn design_form(ui: &mut Ui, setup: &Setup, Design { design: class, .. }: &mut Design<Self>) {
        let (mut flight, largest) = (class.fighters > 0, setup.tables.fighters.largest_flight);
        if ui.checkbox(&mut flight, "A flight of fighters").changed() {
            let Class { acceleration, turns, items, .. } = Self::new_class();
            (class.acceleration, class.turns, class.items) =
                if flight { Default::default() } else { (acceleration, turns, items) };
            class.fighters = if flight { largest } else { 0 };
        }
        if flight {
            return number(ui, "fighters", &mut class.fighters, 1..=largest);
        }
        number(ui, "Acc/Dec, with every Drive working", &mut class.acceleration, 0..=60);
        number(ui, "turns", &mut class.turns, 0..=MOST_TURNS as u8);
        widgets::caption(ui, "Items, each of 1 Mass");
        for (count, item) in &mut class.items {
            ui.horizontal(|ui| {
                forms::stepper(ui, count, 0..=MOST_ITEMS as u8, 1.0);
                ui.add_sized([92.0, 22.0], bevy_egui::egui::Label::new(item.name()))
                    .on_hover_text(about(*item, setup));
                fittings(ui, item, setup.chart.strongest_shield().min(u8::MAX.into()) as u8);
            });
        }
        // A line goes when its number is let go of at 0.
        let settled =
            !ui.input(|input| input.pointer.any_down()) && !ui.ctx().egui_wants_keyboard_input();
        class.items.retain(|&(count, _)| count > 0 || !settled);
        widgets::caption(ui, "Add an item");
        ui.horizontal_wrapped(|ui| {
            new_items().into_iter().for_each(|item| add(ui, &mut class.items, item, setup))
        });
    }

    fn ship_form(ui: &mut Ui, _: &Setup, class: &Class, ship: &mut ShipEntry) {
        ui.checkbox(&mut ship.flagship, "Flies the flag");
        if class.fighters > 0 || ship.aboard {
            ui.checkbox(&mut ship.aboard, "Starts in a Hangar of its squadron");
        }
        ui.checkbox(&mut ship.no_computer, "Has no Tactical Computer");
        let wear = &mut ship.wear;
        forms::folded(ui, "Damage", &wear.to_string(), |ui| {
            if class.fighters > 0 {
                return number(ui, "fighters lost", &mut wear.fighters, 0..=class.fighters - 1);
            }
            let mut items: Vec<_> = class.each_item().collect();
            number(ui, "Hull boxes lost", &mut wear.hull, 0..=items.len().saturating_sub(1) as u8);
            items.sort();
            for alike in items.chunk_by(Item::eq) {
                let before = wear.items.iter().filter(|&&lost| lost == alike[0]).count();
                let mut lost = before;
                number(ui, &format!("{} lost", alike[0]), &mut lost, 0..=alike.len());
                if lost != before {
                    wear.items.retain(|&item| item != alike[0]);
                    wear.items.extend(&alike[..lost]);
                }
            }
        });
    }

    fn group_form(ui: &mut Ui, fleet: &mut SideEntry, side: Side, group: usize) {
        let squadron = &mut fleet.squadrons[group];
        forms::text(ui, "Commander’s name, if it has one", &mut squadron.commander);
        number(ui, "starting speed", &mut squadron.speed, 0..=u8::MAX);
        ui.horizontal(|ui| {
            for (label, steps) in [("Port", -1), ("Starboard", 1)] {
                if ui.add(forms::small(label)).clicked() {
                    squadron.heading = Some(squadron.course(side).turned(steps));
                }
            }
            ui.label(format!("heading {}°", squadron.course(side).degrees()));
        });
    }

    fn table_form(ui: &mut Ui, Scenario { setting: table, sides, .. }: &mut Scenario) {
        let (before, sizes) = (*table, TABLE_SIZES.start..=TABLE_SIZES.end - 1);
        forms::stepped(ui, "M across", &mut table.width, sizes.clone(), 20.0);
        forms::stepped(ui, "M down", &mut table.height, sizes, 20.0);
        if *table != before {
            for ship in sides.iter_mut().flat_map(FleetParts::ships_mut) {
                ship.at.take_if(|&mut (x, y)| x > table.width || y > table.height);
            }
        }
    }

    fn ground(scenario: &Scenario) -> Option<(Board, [Vec<Vec2>; 2])> {
        Some((open_table(scenario.setting), Default::default()))
    }

    fn place(squadron: &SquadronEntry, ship: &ShipEntry, side: Side) -> Option<(Vec2, f32)> {
        ship.at
            .filter(|_| !ship.aboard)
            .map(|(x, y)| (Vec2::new(x.into(), y.into()), radians(squadron.course(side))))
    }

    fn put_down(scenario: &mut Scenario, Pick { side, group, ship }: Pick, at: Option<Vec2>) {
        let at = at.and_then(|at| deployment::nearest_start(scenario, point(at.round())));
        if let Some(ship) = ship {
            scenario.sides[side.index()].squadrons[group].ships[ship].at = at;
        }
    }

    fn calculators() -> Vec<(&'static str, Calculation)> {
        let beam = calc::Beam { strength: 12, range: 40, mass: 12, tf: 8, shields: vec![3] };
        vec![("beam", Calculation::Beam(beam))]
    }

    fn calculator_form(ui: &mut Ui, question: &mut Calculation) {
        let Calculation::Beam(beam) = question;
        number(ui, "strength of the volley", &mut beam.strength, 1..=u8::MAX);
        number(ui, "range, in M", &mut beam.range, 0..=u16::MAX);
        number(ui, "the target’s Mass", &mut beam.mass, 1..=u8::MAX);
        number(ui, "Tactical Factor", &mut beam.tf, 0..=u16::MAX);
        forms::list(ui, "Shields in the way", &mut beam.shields, 0..=MOST_SHIELDS, 1..=u8::MAX);
    }
}

fn new_items() -> [Item; 12] {
    use Item::*;
    let (fore, all_round) = (Arc::Fore, Arcs::from(Arc::ALL.to_vec()));
    [
        Beam(5, fore),
        Turret(4, all_round),
        Bolt(fore),
        Dart(fore),
        Shield(3),
        PointDefence,
        Drive,
        Reactor,
        Bridge,
        Hangar,
        Probe,
        Cargo,
    ]
}

/// A weapon or a shield gets a line of its own, so that it can differ from the others.
fn add(ui: &mut Ui, items: &mut Vec<(u8, Item)>, item: Item, setup: &Setup) {
    let kind =
        item.name().trim_end_matches(|letter: char| letter.is_ascii_digit()).trim().to_owned();
    if ui.add(forms::small(&kind)).on_hover_text(about(item, setup)).clicked() {
        let plain = item.weapon().is_none() && !matches!(item, Item::Shield(_));
        match items.iter_mut().find(|(_, held)| plain && discriminant(held) == discriminant(&item))
        {
            Some((count, _)) => *count = count.saturating_add(1),
            None => items.push((1, item)),
        }
    }
}

fn about(item: Item, Setup { tables, .. }: &Setup) -> String {
    let points = counted(item.points(&tables.points) as i64, "point", "points");
    format!("{}: 1 Mass, and {points}. {}", item.name(), item.rule(tables))
}

/// Its strength and its arcs, where it has them.
fn fittings(ui: &mut Ui, item: &mut Item, strongest_shield: u8) {
    let strongest = if matches!(item, Item::Shield(_)) { strongest_shield } else { 60 };
    if let Item::Beam(strength, _) | Item::Turret(strength, _) | Item::Shield(strength) = item {
        ui.label(muted("strength"));
        forms::stepper(ui, strength, 1..=strongest, 1.0);
    }
    let Some((_, _, arcs)) = item.weapon() else { return };
    for arc in Arc::ALL {
        if ui.add(widgets::choice(&capitalised(&arc.to_string()), arcs.contains(arc))).clicked() {
            match item {
                Item::Beam(_, only) | Item::Bolt(only) | Item::Dart(only) => *only = arc,
                Item::Turret(_, all) => {
                    let toggled = Arc::ALL
                        .into_iter()
                        .filter(|&other| arcs.contains(other) != (other == arc));
                    *all = toggled.collect::<Vec<_>>().into();
                }
                _ => {}
            }
        }
    }
}
