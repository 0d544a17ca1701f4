//! Each faction's way of building a hull from a class's figures.

use bevy::math::{Vec2, Vec3};

use super::plates::{
    Finish::{Dark, Lamp, Paint, Skin, Trim},
    Grain, Hull, Materials,
    Relief::{Chamfer, Dome},
    disc, oval, polygon, rounded, slab, spine,
};
use crate::content::hulls::{Faction, Figures};

const FLIGHT: &[(f32, f32)] = &[(58.0, 0.0), (0.0, LANE), (-58.0, 2.0 * LANE)];
/// How far apart its craft fly, from side to side.
pub const LANE: f32 = 26.0;

pub fn materials(faction: Faction) -> Materials {
    let (skin, dark, trim, grain) = match faction {
        Faction::Navy => {
            ([0.42, 0.47, 0.54], [0.055, 0.065, 0.085], [0.2, 0.23, 0.28], Grain::Panels)
        }
        Faction::Jardin => {
            ([0.62, 0.54, 0.38], [0.06, 0.075, 0.03], [0.17, 0.27, 0.09], Grain::Ridges)
        }
        Faction::Reaver => {
            ([0.2, 0.18, 0.24], [0.03, 0.025, 0.04], [0.5, 0.06, 0.06], Grain::Panels)
        }
        Faction::Concord => {
            ([0.66, 0.64, 0.58], [0.07, 0.06, 0.05], [0.55, 0.34, 0.09], Grain::Rings)
        }
        Faction::Tithe => {
            ([0.24, 0.215, 0.205], [0.04, 0.03, 0.03], [0.55, 0.55, 0.58], Grain::Streaks)
        }
    };
    Materials { skin: Vec3::from(skin), dark: Vec3::from(dark), trim: Vec3::from(trim), grain }
}

pub fn hull(faction: Faction, figures: Figures) -> Hull {
    let shape = Shape::of(figures);
    let mut hull = Hull::default();
    match faction {
        Faction::Navy => navy(&mut hull, &shape),
        Faction::Jardin => jardin(&mut hull, &shape),
        Faction::Reaver => reaver(&mut hull, &shape),
        Faction::Concord => concord(&mut hull, &shape),
        Faction::Tithe => tithe(&mut hull, &shape),
    }
    if figures.flight { hull.in_flight(FLIGHT, 0.4) } else { hull }
}

/// The figures, within what a hull has room for.
struct Shape {
    /// From 0 for the smallest to 1 for the largest.
    bulk: f32,
    guns: u8,
    launchers: u8,
    lances: u8,
    armor: u8,
    engines: u8,
    bays: u8,
}

impl Shape {
    fn of(figures: Figures) -> Self {
        Self {
            bulk: f32::from(figures.size.clamp(1, 10) - 1) / 9.0,
            guns: figures.guns.min(7),
            launchers: figures.launchers.min(4),
            lances: figures.lances.min(2),
            armor: figures.armor.min(3),
            engines: figures.engines.clamp(1, 4),
            bays: figures.bays.min(5),
        }
    }

    /// Mounts its guns at the first of these places. One off the centre line takes two.
    fn arm(&self, hull: &mut Hull, places: &[(f32, f32, f32)]) {
        let mut left = self.guns;
        for &(x, y, foot) in places {
            if let Some(rest) = left.checked_sub(if y > 0.0 { 2 } else { 1 }) {
                left = rest;
                hull.turret(x, y, foot, 6.2 - 1.2 * self.bulk);
            }
        }
    }

    /// A row of holds beside the spine.
    fn stow(&self, hull: &mut Hull, x: f32, [near, far]: [f32; 2], foot: f32) {
        for bay in 0..self.bays {
            let x = x + 23.0 * f32::from(bay);
            hull.add(
                slab([x, x + 21.0], [near, far]),
                foot,
                Chamfer(3.0),
                [Trim, Paint, Skin][usize::from(bay % 3)],
            );
            hull.decal(slab([x + 9.5, x + 11.5], [near + 2.0, far - 2.0]), Dark);
        }
    }
}

/// Steel slabs on a straight keel, with a pod to each side.
fn navy(hull: &mut Hull, ship: &Shape) {
    let beam = 13.0 + 11.0 * ship.bulk;
    let (pod, armor) = (beam + 6.0 - 4.0 * ship.bulk, f32::from(ship.armor));
    let (outer, tip) = (pod + 16.0 + 2.0 * armor, -22.0 + 46.0 * ship.bulk + 6.0 * armor);
    let (bow, middle) = (if ship.lances > 0 { 62.0 } else { 100.0 }, pod.midpoint(outer));
    hull.engines(ship.engines - 2 * u8::from(ship.engines > 2), -100.0, beam);
    if ship.engines > 2 {
        hull.engine(-92.0, middle, 6.5);
    }
    hull.add(slab([-66.0, tip - 22.0], [-middle, middle]), 0.0, Chamfer(3.0), Dark);
    if ship.lances > 0 {
        let (near, far) = (6.0, 14.0 + 3.5 * f32::from(ship.lances));
        hull.add(slab([10.0, 78.0], [-near, near]), 0.0, Chamfer(2.0), Dark);
        hull.add(
            polygon(&[(4.0, near), (100.0, near), (88.0, near + 6.0), (4.0, far + 3.0)]),
            3.0,
            Chamfer(4.0),
            Skin,
        );
        hull.decal(polygon(&[(58.0, near), (80.0, near), (74.0, far), (52.0, far)]), Paint);
        hull.decal(slab([64.0, 96.0], [near, near + 1.3]), Lamp);
    }
    if ship.bays < 4 {
        let outline = [
            (-80.0, pod),
            (tip - 16.0, pod - 2.0),
            (tip + 8.0, pod + 4.0),
            (tip - 20.0, outer),
            (-72.0, outer),
        ];
        hull.add(polygon(&outline), 4.0, Chamfer(5.0), Skin);
        hull.decal(
            polygon(&[
                (tip - 26.0, pod),
                (tip - 12.0, pod),
                (tip - 26.0, outer),
                (tip - 40.0, outer),
            ]),
            Paint,
        );
        hull.hatches(ship.launchers, -72.0, middle);
        if ship.armor > 1 {
            let belt = [
                (-62.0, outer - 3.0),
                (tip - 18.0, outer - 4.0),
                (tip - 32.0, outer + 2.0 * armor),
                (-54.0, outer + 2.0 * armor),
            ];
            hull.add(polygon(&belt), 7.0, Chamfer(2.5), Trim);
        }
    }
    let waist = if ship.bays < 4 { beam } else { 9.0 };
    let nose = 2.0 + 6.0 * ship.bulk * armor / 3.0;
    let keel = [
        (-86.0, beam * 0.7),
        (-76.0, beam),
        (-58.0, beam),
        (-50.0, waist),
        (bow * 0.2, waist),
        (bow * 0.62, beam * 0.62),
        (bow, nose),
    ];
    hull.add(spine(&keel), 8.0, Chamfer(7.0), Skin);
    ship.stow(hull, if ship.bays < 4 { -30.0 } else { -58.0 }, [waist + 1.0, waist + 26.0], 10.0);
    hull.decal(spine(&[(bow * 0.56, 5.0), (bow * 0.9, 1.5)]), Paint);
    hull.ports(5, -26.0, waist - 3.5);
    if ship.armor > 0 {
        hull.add(
            spine(&[(-74.0, waist * 0.55), (bow * 0.15, waist * 0.55), (bow * 0.52, waist * 0.25)]),
            15.0,
            Chamfer(2.0),
            Trim,
        );
    }
    hull.add(
        spine(&[(-70.0, 6.0), (-64.0, 9.5), (-46.0, 9.5), (-34.0, 4.0)]),
        18.0,
        Chamfer(4.0),
        Skin,
    );
    hull.add(spine(&[(-60.0, 4.5), (-48.0, 4.5), (-43.0, 2.0)]), 23.0, Chamfer(2.0), Paint);
    hull.decal(slab([-41.0, -39.0], [-3.5, 3.5]), Lamp);
    let (fore, wing) = (bow * 0.28, (tip - 48.0).max(-34.0));
    ship.arm(
        hull,
        &[
            (fore - 24.0, 0.0, 18.0),
            (wing, middle, 10.0),
            (fore, 0.0, 17.0),
            (-20.0, beam * 0.55, 16.0),
            (-79.0, 0.0, 16.0),
        ],
    );
}

/// Grown, not built: a seed of overlapping scales, between petals that reach ahead.
fn jardin(hull: &mut Hull, ship: &Shape) {
    let (beam, spread) = (17.0 + 10.0 * ship.bulk, 38.0 + 12.0 * ship.bulk);
    hull.engines(ship.engines, -98.0, beam * 0.8);
    hull.add(oval(-18.0, 0.0, 72.0, beam * 0.9), 0.0, Dome(10.0), Dark);
    hull.add(
        rounded(spine(&[(-62.0, 8.0), (-44.0, spread + 6.0), (-22.0, spread + 6.0), (-4.0, 8.0)])),
        0.0,
        Dome(5.0),
        Trim,
    );
    if ship.armor > 1 {
        let leaf = [
            (-100.0, spread + 4.0),
            (-100.0, spread + 4.0),
            (-56.0, spread + 26.0),
            (4.0, spread + 16.0),
            (4.0, spread + 16.0),
            (-50.0, spread),
        ];
        hull.add(rounded(polygon(&leaf)), 2.0, Dome(8.0), Skin);
    }
    let (reach, inner) =
        (52.0 + 22.0 * f32::from(ship.lances), spread - 13.0 - f32::from(ship.armor));
    let (root, tip) = ((-86.0, spread - 8.0), (reach, beam + 1.0));
    hull.add(
        rounded(polygon(&[
            root,
            root,
            (-50.0, spread + 12.0),
            (10.0, spread + 8.0),
            tip,
            tip,
            (6.0, inner + 2.0),
            (-44.0, inner),
        ])),
        4.0,
        Dome(10.0),
        Skin,
    );
    hull.decal(
        rounded(polygon(&[
            (-62.0, spread),
            (-20.0, spread + 6.0),
            (34.0, spread - 9.0),
            (34.0, spread - 9.0),
            (-18.0, spread - 3.0),
        ])),
        Paint,
    );
    for bud in (0..ship.launchers).map(|place| -30.0 + 13.0 * f32::from(place)) {
        hull.add(disc(bud, inner + 3.0, 4.5), 10.0, Dome(4.0), Trim);
        hull.decal(disc(bud, inner + 3.0, 1.8), Lamp);
    }
    ship.stow(hull, -60.0, [beam - 4.0, beam + 8.0], 6.0);
    let scales = 3 + u8::from(ship.bulk > 0.6);
    for scale in 0..scales {
        let along = f32::from(scale) / f32::from(scales);
        let (x, width) = (-74.0 + 96.0 * along, beam * (0.85 + 1.5 * along * (1.0 - along)));
        hull.add(
            rounded(spine(&[
                (x + 4.0, 0.0),
                (x - 10.0, width),
                (x - 10.0, width),
                (x + 30.0, width),
                (x + 58.0, 0.0),
            ])),
            7.0 + 3.0 * f32::from(scale),
            Dome(12.0),
            Skin,
        );
    }
    hull.add(
        rounded(spine(&[
            (14.0, 0.0),
            (20.0, beam * 0.9),
            (58.0, beam * 0.6),
            (100.0, 0.1),
            (100.0, 0.0),
        ])),
        18.0,
        Dome(11.0),
        Skin,
    );
    hull.decal(rounded(spine(&[(36.0, 0.0), (48.0, 6.5), (90.0, 0.1)])), Paint);
    hull.add(disc(2.0, 0.0, 10.0), 26.0, Dome(3.0), Trim);
    hull.add(disc(2.0, 0.0, 6.0), 29.0, Dome(6.0), Lamp);
    ship.arm(
        hull,
        &[
            (-54.0, spread - 2.0, 14.0),
            (-32.0, 0.0, 24.0),
            (6.0, spread - 5.0, 13.0),
            (-60.0, 0.0, 20.0),
        ],
    );
}

/// Dark plates, with claws swept forward.
fn reaver(hull: &mut Hull, ship: &Shape) {
    let (beam, span) = (12.0 + 9.0 * ship.bulk, 44.0 + 16.0 * ship.bulk);
    hull.engines(ship.engines, -100.0, beam + 12.0);
    let claw = 44.0 + 20.0 * f32::from(ship.lances);
    hull.add(
        polygon(&[
            (-58.0, span - 12.0),
            (-74.0, span + 8.0),
            (-16.0, span + 4.0),
            (claw, span - 16.0),
            (-6.0, span - 12.0),
        ]),
        3.0,
        Chamfer(5.0),
        Trim,
    );
    hull.add(
        polygon(&[
            (-84.0, beam),
            (-64.0, span - 6.0),
            (-22.0, span),
            (4.0, span - 8.0),
            (-26.0, span - 20.0),
            (-14.0, beam - 4.0),
        ]),
        5.0,
        Chamfer(5.0),
        Skin,
    );
    hull.decal(
        polygon(&[
            (-70.0, span - 24.0),
            (-64.0, span - 14.0),
            (-14.0, span - 7.0),
            (-28.0, span - 18.0),
        ]),
        Paint,
    );
    hull.hatches(ship.launchers, -68.0, beam + 8.0);
    for rib in (0..ship.armor).map(|place| 2.0 + 16.0 * f32::from(place)) {
        hull.add(
            polygon(&[
                (rib, 4.0),
                (rib - 14.0, beam + 12.0),
                (rib + 16.0, beam - 2.0),
                (rib + 16.0, 4.0),
            ]),
            4.0,
            Chamfer(3.0),
            Trim,
        );
    }
    hull.add(
        spine(&[
            (-86.0, beam * 0.6),
            (-66.0, beam + 2.0),
            (-20.0, beam),
            (8.0, beam * 0.6),
            (48.0, beam * 0.9),
            (100.0, 1.0),
        ]),
        9.0,
        Chamfer(9.0),
        Skin,
    );
    ship.stow(hull, -60.0, [beam - 4.0, beam + 8.0], 12.0);
    hull.decal(polygon(&[(56.0, 0.0), (40.0, beam), (52.0, beam), (72.0, 0.0)]), Paint);
    hull.add(spine(&[(-66.0, 3.0), (-54.0, 8.0), (-26.0, 2.0)]), 18.0, Chamfer(4.0), Trim);
    hull.decal(polygon(&[(76.0, 2.0), (72.0, 5.0), (84.0, 2.0)]), Lamp);
    hull.ports(4, -52.0, beam - 4.0);
    ship.arm(
        hull,
        &[
            (-10.0, 0.0, 18.0),
            (-40.0, span - 22.0, 10.0),
            (24.0, 0.0, 17.0),
            (-74.0, 0.0, 17.0),
            (-46.0, span - 4.0, 10.0),
        ],
    );
}

/// A lamp in a ring of ivory and brass, on a slim stem.
fn concord(hull: &mut Hull, ship: &Shape) {
    let radius = 34.0 + 26.0 * ship.bulk;
    let centre = if ship.lances > 0 { 74.0 } else { 98.0 } - radius;
    let around = |degrees: f32, share: f32| {
        Vec2::new(centre, 0.0) + Vec2::from_angle(degrees.to_radians()) * radius * share
    };
    hull.engines(ship.engines, -100.0, 14.0 + 18.0 * ship.bulk);
    hull.add(slab([-80.0, centre], [-8.0, 8.0]), 2.0, Dome(7.0), Trim);
    hull.add(oval(-58.0, 0.0, 27.0, 16.0 + 17.0 * ship.bulk), 5.0, Dome(12.0), Skin);
    hull.decal(slab([-68.0, -58.0], [-34.0, 34.0]), Paint);
    ship.stow(hull, -70.0, [12.0, 26.0], 8.0);
    if ship.lances > 0 {
        let y = 11.0 * f32::from(ship.lances - 1);
        hull.add(oval(66.0, y, 34.0, 6.0), 2.0, Dome(5.0), Trim);
        hull.decal(disc(92.0, y, 2.5), Lamp);
    }
    for pod in (0..ship.launchers).map(|place| around(118.0 - 30.0 * f32::from(place), 1.05)) {
        hull.add(oval(pod.x, pod.y, 13.0, 8.0), 3.0, Dome(7.0), Trim);
    }
    hull.add(
        disc(centre, 0.0, radius),
        6.0,
        Dome(5.0 + 2.0 * f32::from(ship.armor)),
        if ship.armor > 1 { Trim } else { Skin },
    );
    hull.add(disc(centre, 0.0, radius * 0.84), 10.0, Dome(radius * 0.4), Skin);
    for degrees in [0.0, 120.0] {
        hull.decal(
            vec![
                around(degrees - 13.0, 0.4),
                around(degrees - 13.0, 0.82),
                around(degrees + 13.0, 0.82),
                around(degrees + 13.0, 0.4),
            ],
            Paint,
        );
    }
    for port in (0..9_u8).map(|place| around(10.0 + 20.0 * f32::from(place), 0.92)) {
        hull.decal(disc(port.x, port.y, 1.3), Lamp);
    }
    let top = 10.0 + radius * 0.4;
    hull.add(disc(centre, 0.0, radius * 0.36), top, Chamfer(3.0), Dark);
    hull.add(disc(centre, 0.0, radius * 0.23), top + 3.0, Dome(radius * 0.2), Lamp);
    let mounts = [
        around(60.0, 0.62),
        around(180.0, 0.62).with_y(0.0),
        around(92.0, 0.64),
        around(150.0, 0.64),
    ];
    ship.arm(hull, &mounts.map(|at| (at.x, at.y, top - 2.0)));
}

/// Blades of black iron, ground bright at the edge, on a furnace.
fn tithe(hull: &mut Hull, ship: &Shape) {
    let beam = 14.0 + 7.0 * ship.bulk;
    hull.engines(ship.engines, -96.0, beam + 6.0);
    for blade in 0..=ship.armor.min(2) {
        let (x, span) =
            (-34.0 + 30.0 * f32::from(blade), 56.0 + 14.0 * ship.bulk - 12.0 * f32::from(blade));
        let outline = |inset: f32| {
            let tip = (x - 62.0 + inset, span - inset * 0.8);
            rounded(polygon(&[
                (x + 54.0 - inset * 2.0, 0.0),
                (x + 54.0 - inset * 2.0, 0.0),
                (x + 16.0 - inset, span * 0.9 - inset),
                tip,
                tip,
                (x - 8.0, span * 0.52),
                (x - 24.0, 0.0),
                (x - 24.0, 0.0),
            ]))
        };
        hull.add(outline(0.0), 3.0 * f32::from(blade), Chamfer(4.0), Trim);
        hull.add(outline(5.0), 3.0 * f32::from(blade) + 3.0, Chamfer(4.0), Skin);
        hull.decal(
            polygon(&[
                (x + 2.0, span * 0.3),
                (x - 8.0, span * 0.68),
                (x + 4.0, span * 0.62),
                (x + 16.0, span * 0.3),
            ]),
            Paint,
        );
    }
    if ship.lances > 0 {
        hull.add(
            polygon(&[
                (6.0, beam - 4.0),
                (90.0, beam + 2.0),
                (20.0, beam + 5.0 + 2.0 * f32::from(ship.lances)),
            ]),
            9.0,
            Chamfer(4.0),
            Trim,
        );
    }
    ship.stow(hull, -70.0, [beam - 2.0, beam + 13.0], 10.0);
    hull.add(
        spine(&[
            (-84.0, beam * 0.7),
            (-62.0, beam),
            (-4.0, beam),
            (30.0, beam * 0.6),
            (100.0, 0.5),
        ]),
        12.0,
        Chamfer(beam * 0.8),
        Skin,
    );
    hull.decal(spine(&[(44.0, 0.0), (34.0, beam * 0.55), (94.0, 0.5)]), Paint);
    hull.hatches(ship.launchers, -34.0, beam * 0.62);
    for vent in (0..4_u8).map(|place| -72.0 + 7.0 * f32::from(place)) {
        hull.decal(
            polygon(&[
                (vent + 4.0, 1.5),
                (vent, beam * 0.6),
                (vent + 2.6, beam * 0.6),
                (vent + 6.6, 1.5),
            ]),
            Lamp,
        );
    }
    let top = 12.0 + beam * 0.8;
    ship.arm(
        hull,
        &[
            (4.0, 0.0, top),
            (-36.0, beam + 16.0, 13.0),
            (-26.0, 0.0, top),
            (-6.0, beam + 8.0, 14.0),
            (26.0, 0.0, top - 3.0),
        ],
    );
}
