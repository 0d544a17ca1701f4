//! Which enemy each weapon fires at.

use arrayvec::ArrayVec;

use super::{MOST_WEIGHED, near_enemies, posts};
use crate::{
    game::{ShipId, SquadronId, Total, tactics::AT_STAKE},
    rules::encounter_one::{
        design::{Item, Weapon},
        firing,
        forecast::mean_hits,
        geometry::{Arc, Outlook, PER_M, Point},
        salvo::{self, Salvo},
        state::State,
        tactics,
    },
};

/// About how many hits a point of beam strength scores at close range, with no shield in the way
/// and with one, and about how many a missile does.
const HITS_PER_STRENGTH: [f32; 2] = [0.4, 0.11];
const HITS_PER_MISSILE: f32 = 0.3;
/// About what share of a shot each further point of Tactical Factor takes.
const LOST_PER_FACTOR: f32 = 0.04;

#[derive(Clone, Copy)]
pub struct Aiming {
    /// Whatever bears on this ship fires at it.
    pub mark: Option<ShipId>,
    /// By the exact odds, and not by rule of thumb.
    pub exact: bool,
    pub heeds_terrain: bool,
}

impl Aiming {
    pub fn cadet(heeds_terrain: bool) -> Self {
        Self { mark: None, exact: false, heeds_terrain }
    }
}

/// What a ship can fire in each arc.
pub struct Battery {
    beams: [f32; 4],
    missiles: [f32; 4],
    /// One over the square of its beams' reach.
    fading: f32,
    weapons: u32,
}

impl Battery {
    pub fn of(view: &State, ship: ShipId) -> Self {
        let (sheet, flight) = (view.sheet(ship), view.spec(ship).flight);
        let reach =
            f32::from(firing::reach(view, if flight { Weapon::Fighters } else { Weapon::Beam }));
        let (mut beams, mut missiles) =
            ([if flight { sheet.hull.into() } else { 0_u16 }; 4], [0_u8; 4]);
        let mut weapons = 0;
        for system in sheet.systems.iter().filter(|system| system.working) {
            match system.item {
                Item::Beam(strength, arc) => beams[arc as usize] += u16::from(strength),
                Item::Turret(strength, arcs) => {
                    arcs.iter().for_each(|arc| beams[arc as usize] += u16::from(strength))
                }
                Item::Bolt(arc) | Item::Dart(arc) => missiles[arc as usize] += 1,
                _ => continue,
            }
            weapons += 1;
        }
        let beyond = (reach + 1.0) * PER_M as f32;
        let fading = (beyond * beyond).recip();
        Self { beams: beams.map(f32::from), missiles: missiles.map(f32::from), fading, weapons }
    }

    /// About how many hits it scores on a target in that arc, from the square of the distance.
    #[inline]
    pub fn hits(&self, arc: Arc, square: i64, shielded: bool) -> f32 {
        let left = (1.0 - square as f32 * self.fading).max(0.0);
        self.beams[arc as usize] * left * HITS_PER_STRENGTH[usize::from(shielded)]
            + self.missiles[arc as usize] * HITS_PER_MISSILE * (left + 0.1)
    }
}

/// About what share of a shot between those points is left by the terrain.
pub fn share_past_terrain(view: &State, from: Point, to: Point) -> f32 {
    if view.ground().planets.meets(from, to) {
        return 0.0;
    }
    let mut factor = Total(0);
    tactics::add_cover(view, to, &mut factor);
    tactics::add_haze(view, from, to, &mut factor);
    (1.0 - factor.0 as f32 * LOST_PER_FACTOR).max(0.05)
}

/// By arc.
pub fn shielded(view: &State, ship: ShipId) -> [bool; 4] {
    let (sheet, mut shielded) = (view.sheet(ship), [false; 4]);
    let shields = sheet
        .systems
        .iter()
        .filter(|system| matches!(system.item, Item::Shield(_)) && system.working);
    shields.for_each(|shield| shielded[shield.arc as usize] = true);
    shielded
}

struct Target {
    ship: ShipId,
    outlook: Outlook,
    shielded: [bool; 4],
    /// What putting it out of action is worth.
    prize: f32,
    /// The hits that it can still take, less those that are already meant for it.
    toughness: f32,
}

impl Target {
    fn new(view: &State, id: ShipId, aiming: Aiming) -> Self {
        let (spec, ship) = (view.spec(id), view.ship(id));
        let weight = match () {
            () if aiming.mark == Some(id) => 1000.0,
            () if view.roster.lineup.is_at_stake(id) => AT_STAKE,
            // So small and nimble a target takes few of the hits that a ship would.
            () if spec.flight => 0.2,
            () if aiming.heeds_terrain && posts::is_in_a_place(view, id) => 2.0,
            () => 1.0,
        };
        let (prize, toughness) = (f32::from(spec.mass) * weight, f32::from(ship.sheet.hull) * 1.3);
        Self {
            ship: id,
            outlook: ship.heading.outlook(ship.at),
            shielded: shielded(view, id),
            prize,
            toughness,
        }
    }

    fn worth(&self, hits: f32) -> f32 {
        let useful = if hits < self.toughness {
            hits
        } else {
            self.toughness + (hits - self.toughness) / 10.0
        };
        self.prize * useful / (self.toughness + 6.0)
    }
}

pub fn salvos(view: &State, squadron: SquadronId, aiming: Aiming) -> Vec<Salvo> {
    let mut targets = ArrayVec::<_, MOST_WEIGHED>::new();
    near_enemies(view, squadron)
        .iter()
        .for_each(|&ship| targets.push(Target::new(view, ship, aiming)));
    let mut salvos = Vec::with_capacity(MOST_WEIGHED);
    let minds_terrain = aiming.heeds_terrain && !view.roster.lineup.terrain.is_empty();
    for id in view.members(squadron) {
        let (ship, battery, flight) = (view.ship(id), Battery::of(view, id), view.spec(id).flight);
        let outlook = ship.heading.outlook(ship.at);
        // For each arc, the worth of its best target, the hits on that, and its place in the list.
        let mut choices = [(0.0, 0.0, 0); 4];
        let mut arcs = 0_u8;
        for (place, target) in targets.iter().enumerate() {
            let arc = outlook.arc_to(target.outlook.from);
            let hits = if aiming.exact {
                salvo::broadside(view, id, target.ship)
                    .map_or(0.0, |salvo| mean_hits(view, &salvo) as f32)
            } else {
                let shielded = !flight && target.shielded[target.outlook.arc_to(ship.at) as usize];
                let hits = battery.hits(arc, ship.at.square_to(target.outlook.from), shielded);
                // Terrain only ever takes away, so a target that is already beaten needs no closer look.
                match minds_terrain && target.worth(hits) > choices[arc as usize].0 {
                    true => hits * share_past_terrain(view, ship.at, target.outlook.from),
                    false => hits,
                }
            };
            let worth = target.worth(hits);
            if worth > choices[arc as usize].0 {
                choices[arc as usize] = (worth, hits, place);
                arcs |= 1 << arc as u8;
            }
        }
        let mut used = 0_u64;
        while arcs != 0 {
            let arc = (1..4)
                .fold(0, |best, arc| if choices[arc].0 > choices[best].0 { arc } else { best });
            let (_, hits, place) = std::mem::take(&mut choices[arc]);
            arcs &= !(1 << arc);
            let target = &mut targets[place];
            let Some(salvo) = salvo::of_chosen(view, id, target.ship, |slot| used >> slot & 1 == 0)
            else {
                continue;
            };
            used = salvo.slots.iter().fold(used, |used, slot| used | 1 << slot);
            target.toughness = (target.toughness - hits).max(0.0);
            salvos.push(salvo);
            if used.count_ones() == battery.weapons {
                break;
            }
        }
    }
    salvos
}
