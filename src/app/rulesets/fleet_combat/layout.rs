//! Where wings and their ships are drawn. No formation has a radius of more than 1.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::View;
use crate::{
    app::table::{
        board::{Board, Grid},
        units::Formation,
    },
    game::{ShipId, Side},
    rules::fleet_combat::{
        WingId, pairing,
        state::{Beat, Stage},
    },
};

/// From one wing's place to the next.
const PITCH: f32 = 2.3;
const WIDEST_SPACING: f32 = 0.5;
/// How far a wing closes on its opponent.
const ADVANCE: f32 = 0.3;
/// From the middle of the table to each wing of the engagement that is being fought.
const MEETING: f32 = 1.15;
/// Between two attackers of one wing, in radians around it.
const ABREAST: f32 = 0.8;
/// Up to this many ships fly in a wedge, and more in a block with a blunt point.
const LARGEST_WEDGE: usize = 15;

/// How many of a side's wings are abreast, and in how many lines.
fn ranks(wings: usize) -> (usize, usize) {
    let lines = (wings as f32 / 3.0).sqrt().ceil().max(1.0) as usize;
    (wings.div_ceil(lines), lines)
}

/// By the most wings that a side may have, so that no division changes it.
fn extent(view: &View) -> (usize, usize) {
    let [first, second] = Side::BOTH.map(|side| ranks(view.roster.fleet(side).wing_limit));
    (first.0.max(second.0).max(2), first.1.max(second.1))
}

/// From the middle of the table to each side's front line.
fn front(view: &View) -> f32 {
    let (abreast, lines) = extent(view);
    (PITCH * (0.75 * abreast as f32 - lines as f32 + 0.5)).max(PITCH + MEETING)
}

pub fn board(view: &View) -> Board {
    let (abreast, lines) = extent(view);
    let half = Vec2::new(front(view) + PITCH * (lines as f32 - 0.5), PITCH * abreast as f32 / 2.0);
    Board {
        bounds: Rect::from_center_half_size(Vec2::ZERO, half),
        counter: spacing(view),
        grid: Grid::None,
    }
}

fn home_of(view: &View, wing: WingId) -> Vec2 {
    let side = view.wing(wing).side;
    let (wings, place) =
        (view.wings_of(side).count(), view.wings_of(side).filter(|&other| other < wing).count());
    let widest = ranks(wings).0;
    let (line, place) = (place / widest, place % widest);
    let abreast = (wings - line * widest).min(widest);
    let x = (front(view) + PITCH * line as f32) * if side == Side::First { -1.0 } else { 1.0 };
    Vec2::new(x, PITCH * (place as f32 - (abreast as f32 - 1.0) / 2.0))
}

/// How many ships are in each row, from the front.
fn rows(ships: usize) -> Vec<usize> {
    let (step, widest) =
        if ships <= LARGEST_WEDGE { (1, ships + 1) } else { (3, ships.isqrt() + 1) };
    let (mut rows, mut left) = (Vec::new(), ships);
    while left > 0 {
        let row = (1 + step * rows.len()).min(widest - rows.len() % 2).min(left);
        rows.push(row);
        left -= row;
    }
    rows
}

fn station(rows: &[usize], row: usize, place: usize) -> Vec2 {
    let middle = (rows.len() as f32 - 1.0) * 0.56;
    // A short row of a wedge is spread out, so that it clears the flames of the row ahead.
    let apart = if rows.len() <= 5 && row > 0 && rows[row] == rows[row - 1] { 2.0 } else { 0.9 };
    Vec2::new((middle - row as f32) * 1.08, apart * (place as f32 - (rows[row] as f32 - 1.0) / 2.0))
}

/// In stations.
fn radius(view: &View, wing: WingId) -> f32 {
    let rows = rows(view.wing(wing).plan.ships.len());
    (0..rows.len()).map(|row| station(&rows, row, 0).length()).fold(0.0, f32::max) + 0.65
}

/// The same for every wing, so that their sizes can be compared.
fn spacing(view: &View) -> f32 {
    view.wing_ids().map(|wing| radius(view, wing).recip()).fold(WIDEST_SPACING, f32::min)
}

/// The command ship leads, and the heavier ships follow it.
pub fn stations(view: &View, wing: WingId) -> impl Iterator<Item = (ShipId, Vec2)> {
    let plan = &view.wing(wing).plan;
    let (mut ships, rows) = (plan.ships.clone(), rows(plan.ships.len()));
    ships.sort_by_key(|&ship| {
        (Some(ship) != plan.command_ship, Reverse(view.roster.ship(ship).size))
    });
    let places = (0..rows.len()).flat_map(|row| (0..rows[row]).map(move |place| (row, place)));
    let stations: Vec<_> = places.map(|(row, place)| station(&rows, row, place)).collect();
    ships.into_iter().zip(stations)
}

/// It faces the first wing that it is paired with.
pub fn formation(view: &View, id: WingId) -> Formation {
    facing(view, id, pairing::opponents(view, id).next(), view.wing(id).withdrawing)
}

pub fn facing(view: &View, id: WingId, foe: Option<WingId>, withdrawing: bool) -> Formation {
    let (wing, home, spacing) = (view.wing(id), home_of(view, id), spacing(view));
    let ahead = if wing.side == Side::First { Vec2::X } else { Vec2::NEG_X };
    let foe = foe.filter(|_| !withdrawing);
    let met = meeting(view, id);
    let (at, facing) = match foe.map(|foe| (home_of(view, foe) - home).normalize_or(ahead)) {
        Some(facing) => (home + facing * ADVANCE, facing),
        None => (home, if withdrawing { -ahead } else { ahead }),
    };
    let (at, facing) = met.unwrap_or((at, facing));
    Formation {
        at,
        heading: facing.to_angle(),
        spacing,
        radius: radius(view, id) * spacing,
        fighting: met.is_some(),
    }
}

/// Where the wing is and which way it faces, if its engagement is being fought. The attackers
/// close in around their target, in the space between the fleets.
fn meeting(view: &View, id: WingId) -> Option<(Vec2, Vec2)> {
    // An engagement stays where it is while its damage is seen, until the next one flies out.
    let engagement = match view.stage {
        Stage::Fighting(number, Beat::Maneuvers) => {
            view.engagements.get(usize::from(number.checked_sub(1)?))?
        }
        Stage::Fighting(number, _) => view.engagements.get(usize::from(number))?,
        Stage::Ending => view.engagements.last()?,
        _ => return None,
    };
    let home = home_of(view, engagement.target);
    let target = Vec2::new(
        MEETING.copysign(home.x),
        home.y.midpoint(home_of(view, *engagement.attackers.first()?).y),
    );
    if id == engagement.target {
        return Some((target, Vec2::new(-home.x.signum(), 0.0)));
    }
    let place = engagement.attackers.iter().position(|&wing| wing == id)? as f32;
    let turn = ABREAST * (place - (engagement.attackers.len() - 1) as f32 / 2.0);
    let facing = Vec2::from_angle(turn).rotate(Vec2::X * home.x.signum());
    Some((target - facing * 2.0 * MEETING, facing))
}

pub fn escape(view: &View, wing: WingId) -> Vec<Vec2> {
    let home = home_of(view, wing);
    vec![home.with_x(home.x.signum() * board(view).bounds.width())]
}
