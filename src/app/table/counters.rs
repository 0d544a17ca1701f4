//! Ships as they are drawn: gliding to where the rules have put them, and fanned out in a stack.

use std::{
    collections::BTreeMap,
    f32::consts::{PI, TAU},
};

use bevy::prelude::*;

use super::{
    board::Board,
    in_world, layer, tinted,
    units::{Activity, Allegiance, Bars, InFormation, Position, Ship},
};
use crate::{
    app::{
        shell::{art::Art, idle::Redraw},
        theme,
    },
    game::{Fate, Side},
};

/// How quickly a counter turns and settles, per second.
const SETTLING_RATE: f32 = 14.0;

#[derive(Component)]
pub struct Counter {
    pub at: Vec2,
    pub width: f32,
    pub heading: f32,
    /// Where it looks if the rules give it no heading: along its last move, or at its last target.
    pub gaze: f32,
    hull: Entity,
    ring: Entity,
}

#[derive(Component)]
pub struct Glide {
    path: Vec<Vec2>,
    seconds: f32,
    elapsed: f32,
}

impl Glide {
    pub fn new(from: Vec2, through: &[Vec2], seconds: f32) -> Self {
        Self { path: [&[from], through].concat(), seconds, elapsed: 0.0 }
    }

    pub fn end(&self) -> Option<Vec2> {
        self.path.last().copied()
    }

    /// Returns where it has got to, and its course there.
    pub fn advance(&mut self, seconds: f32) -> (Vec2, Option<f32>) {
        self.elapsed += seconds;
        along(&self.path, EaseFunction::SmoothStep.sample_clamped(self.elapsed / self.seconds))
    }

    pub fn is_over(&self) -> bool {
        self.elapsed >= self.seconds
    }
}

pub fn shortest_turn(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

pub fn add(
    mut commands: Commands,
    board: Res<Board>,
    art: Res<Art>,
    ships: Query<(Entity, &Ship, &Allegiance, &Position), (Without<Counter>, Without<InFormation>)>,
) {
    for (entity, ship, side, position) in &ships {
        let mut part = |image: &Handle<Image>, size: f32, depth: f32| {
            let sprite = tinted(image, Color::NONE, Vec2::splat(size));
            commands.spawn((sprite, Transform::from_xyz(0.0, 0.0, depth), ChildOf(entity))).id()
        };
        let (ring, hull) =
            (part(&art.ring, 1.05, 0.0), part(&art.ship(&ship.silhouette), 0.95, 0.5));
        let gaze = position.heading.unwrap_or(if side.0 == Side::First { 0.0 } else { PI });
        let counter =
            Counter { at: position.at, width: board.counter, heading: gaze, gaze, hull, ring };
        commands.entity(entity).insert((counter, Transform::default(), Visibility::default()));
    }
}

pub fn place(
    mut commands: Commands,
    time: Res<Time>,
    board: Res<Board>,
    mut redraw: ResMut<Redraw>,
    mut ships: Query<(Entity, &Ship, &Position, &Activity, &mut Counter, Option<&mut Glide>)>,
) {
    let spot =
        |position: &Position| (position.at / (board.counter * 0.5)).round().as_ivec2().to_array();
    let mut stacks = BTreeMap::<_, Vec<_>>::new();
    for (_, ship, position, ..) in ships.iter().filter(|(.., activity, _, _)| activity.on_table()) {
        stacks.entry(spot(position)).or_default().push(ship.id);
    }
    let settled = 1.0 - (-SETTLING_RATE * time.delta_secs()).exp();
    for (entity, ship, position, activity, mut counter, glide) in &mut ships {
        let stack = stacks
            .get(&spot(position))
            .filter(|_| activity.on_table())
            .map_or(&[][..], Vec::as_slice);
        let (offset, scale) =
            fan(stack.iter().filter(|&&other| other < ship.id).count(), stack.len());
        let (home, width) = (position.at + offset * board.counter, scale * board.counter);
        let mut heading = position.heading.unwrap_or(counter.gaze);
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

        let adrift = counter.at.distance(home) + (counter.width - width).abs();
        if turn.abs() > 0.01 || adrift > board.counter * 0.005 {
            redraw.request();
        }
    }
}

/// A counter's offset and size in a stack, in counter widths.
fn fan(place: usize, stack: usize) -> (Vec2, f32) {
    if stack < 2 {
        return (Vec2::ZERO, 1.0);
    }
    let direction = Vec2::from_angle(TAU * place as f32 / stack as f32 - 0.8 * PI);
    (direction * 0.4, (0.8 * (PI / stack as f32).sin()).clamp(0.25, 0.68))
}

/// The point that far along the path, and the course there.
fn along(path: &[Vec2], share: f32) -> (Vec2, Option<f32>) {
    let legs = || {
        path.windows(2).map(|leg| (leg[0], leg[1] - leg[0])).filter(|(_, leg)| *leg != Vec2::ZERO)
    };
    let mut left = share * legs().map(|(_, leg)| leg.length()).sum::<f32>();
    let mut found = (path.first().copied().unwrap_or_default(), None);
    for (start, leg) in legs() {
        found = (start + leg.clamp_length_max(left), Some(leg.to_angle()));
        left -= leg.length();
        if left <= 0.0 {
            break;
        }
    }
    found
}

pub fn draw(
    mut ships: Query<(
        &Counter,
        &Allegiance,
        &Activity,
        &Position,
        &Bars,
        Has<Glide>,
        &mut Transform,
    )>,
    mut sprites: Query<&mut Sprite>,
) -> Result {
    for (counter, side, activity, position, bars, gliding, mut transform) in &mut ships {
        let colour = theme::for_sprites(theme::side_colour(side.0));
        let (hull, depth) = match activity {
            Activity::Out(Fate::Destroyed) => (Color::NONE, -1.5),
            Activity::Out(Fate::Withdrawn | Fate::Removed | Fate::Expected) if !gliding => {
                (Color::NONE, 0.0)
            }
            Activity::Out(Fate::Disabled) => (colour.with_alpha(0.25), -1.0),
            _ => (colour, 0.0),
        };
        *transform = in_world(counter.at, counter.heading, layer::SHIPS + depth)
            .with_scale(Vec2::splat(counter.width).extend(1.0));
        sprites.get_mut(counter.hull)?.color = hull;
        // Where ships have facing, the rule system draws their shields arc by arc.
        let charge = if position.heading.is_none() { bars.shields.share() } else { 0.0 };
        let glow = if activity.on_table() && charge > 0.0 { 0.08 + 0.22 * charge } else { 0.0 };
        sprites.get_mut(counter.ring)?.color = theme::for_sprites(theme::SHIELDS).with_alpha(glow);
    }
    Ok(())
}
