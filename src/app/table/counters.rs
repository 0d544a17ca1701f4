//! Ships as they are drawn: gliding to where the rules have put them.

use std::{collections::BTreeMap, f32::consts::PI};

use bevy::{mesh::MeshTag, prelude::*};

use super::{
    board::Board,
    camera::TableCamera,
    glide::{Glide, shortest_turn},
    hulls::{Condition, Depth, Hulls},
    in_world, layer,
    spacing::{Place, Standing, arrange},
    units::{Activity, Allegiance, Bars, InFormation, Position, Ship, Throttle},
};
use crate::{
    app::shell::idle::Redraw,
    game::{Fate, Side},
};

/// How quickly a counter turns and settles, per second.
const SETTLING_RATE: f32 = 14.0;
/// The share of a bar that drains in a second.
const DRAINING_RATE: f32 = 0.9;

#[derive(Component)]
pub struct Counter {
    pub at: Vec2,
    /// The length of its hull, as drawn.
    pub width: f32,
    /// How near a click must come, which on hexes leaves the neighbouring ones free.
    pub reach: f32,
    pub heading: f32,
    /// Where it looks if the rules give it no heading: along its last move, or at its last target.
    pub gaze: f32,
    /// Towards whoever last fired on it.
    pub struck_from: Vec2,
    /// The shares of its shields, armor and hull that are still shown while a loss drains away.
    pub draining: [f32; 3],
    thrust: f32,
}

pub fn add(
    mut commands: Commands,
    mut hulls: Hulls,
    board: Res<Board>,
    ships: Query<
        (Entity, &Ship, &Allegiance, &Position, &Throttle),
        (Without<Counter>, Without<InFormation>),
    >,
) {
    for (entity, ship, side, position, throttle) in &ships {
        let gaze = position.heading.unwrap_or(if side.0 == Side::First { 0.0 } else { PI });
        let counter = Counter {
            at: position.at,
            width: 0.0,
            reach: board.counter * 0.55,
            heading: gaze,
            gaze,
            struck_from: Vec2::from_angle(gaze),
            draining: [0.0; 3],
            thrust: throttle.0,
        };
        commands.entity(entity).insert((counter, hulls.of(&ship.look, side.0)));
    }
}

pub fn place(
    mut commands: Commands,
    (time, board, camera): (Res<Time>, Res<Board>, Res<TableCamera>),
    mut redraw: ResMut<Redraw>,
    mut ships: Query<(Entity, &Ship, &Position, &Activity, &mut Counter, Option<&mut Glide>)>,
) {
    let standing = ships.iter().filter(|(.., activity, _, _)| activity.on_table());
    let standing: Vec<_> = standing
        .map(|(_, ship, position, ..)| Standing {
            id: ship.id,
            at: position.at,
            length: ship.look.length(),
        })
        .collect();
    // As if they were larger already, so that they are magnified less.
    let places =
        arrange(&standing, &board, camera.shown.zoom * if camera.explaining { 1.7 } else { 1.0 });
    // The ships of a stack face one way, or their hulls would cross.
    let gazes: BTreeMap<_, _> =
        ships.iter().map(|(_, ship, .., counter, _)| (ship.id, counter.gaze)).collect();
    let settled = 1.0 - (-SETTLING_RATE * time.delta_secs()).exp();
    for (entity, ship, position, _, mut counter, glide) in &mut ships {
        let alone = Place {
            offset: Vec2::ZERO,
            length: ship.look.length() * board.counter,
            first: ship.id,
        };
        let Place { offset, length: width, first } = places.get(&ship.id).copied().unwrap_or(alone);
        let mut heading = position.heading.unwrap_or(gazes[&first]);
        let home = position.at
            + Vec2::from_angle(position.heading.map_or(heading, |_| 0.0)).rotate(offset);
        if counter.width == 0.0 {
            (counter.at, counter.width) = (home, width);
        }
        if let Some(mut glide) = glide {
            let (at, course) = glide.advance(time.delta_secs());
            counter.at = at;
            if let Some(course) = course {
                (counter.gaze, heading) = (course, course);
            }
            if glide.is_over() {
                commands.entity(entity).remove::<Glide>();
            }
            redraw.request();
        } else {
            counter.at = counter.at.lerp(home, settled);
        }
        let turn = shortest_turn(counter.heading, heading);
        counter.heading += turn * settled;
        counter.width = counter.width.lerp(width, settled);
        counter.reach =
            0.55 * if board.hexes().is_empty() { width } else { width.min(board.counter) };

        let adrift = counter.at.distance(home) + (counter.width - width).abs();
        if turn.abs() > 0.01 || adrift > board.counter * 0.005 {
            redraw.request();
        }
    }
}

pub fn draw(
    (time, camera): (Res<Time>, Res<TableCamera>),
    mut redraw: ResMut<Redraw>,
    mut ships: Query<(
        &mut Counter,
        &Activity,
        &Bars,
        &Throttle,
        Has<Glide>,
        &Depth,
        &mut Transform,
        &mut MeshTag,
    )>,
) {
    let seconds = time.delta_secs();
    for (mut counter, &activity, bars, throttle, gliding, depth, mut transform, mut tag) in
        &mut ships
    {
        let thrust = if gliding { 1.0 } else { throttle.0 };
        counter.thrust += (thrust - counter.thrust).clamp(-2.0 * seconds, 8.0 * seconds);
        let mut changing = (counter.thrust - thrust).abs() > 0.01;
        for (shown, (gauge, _)) in counter.draining.iter_mut().zip(bars.layers()) {
            *shown = (*shown - DRAINING_RATE * seconds).max(gauge.share());
            changing |= *shown > gauge.share();
        }
        if changing {
            redraw.request();
        }
        // A ship that withdraws is seen until it has flown off, and a wreck lies askew under the living.
        let (activity, turn, height) = match activity {
            Activity::Out(Fate::Withdrawn) if gliding => (Activity::Done, 0.0, layer::SHIPS),
            Activity::Out(Fate::Destroyed) => (activity, 0.5, layer::WRECKS),
            _ => (activity, 0.0, layer::SHIPS),
        };
        let scale = Vec2::splat(counter.width).extend(1.0);
        transform.set_if_neq(
            in_world(counter.at, counter.heading + turn, height + depth.0).with_scale(scale),
        );
        tag.set_if_neq(
            Condition::of(activity, bars, counter.thrust).tag(counter.width * camera.shown.zoom),
        );
    }
}
