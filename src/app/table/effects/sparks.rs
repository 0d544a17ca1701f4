//! The particles that every effect is made of.

use std::f32::consts::PI;

use bevy::{ecs::system::SystemParam, mesh::MeshTag, prelude::*};
use bevy_egui::egui::Color32;

use super::Body;
use crate::app::{
    screen::Screen,
    shell::{idle::Redraw, settings::Settings},
    table::{
        glow::{Glows, Shape},
        in_world, layer,
    },
};

const CALLOUT_SECONDS: f32 = 1.5;

/// A glow that travels, changes size and fades.
#[derive(Component, Clone, Copy)]
pub struct Spark {
    pub(super) shape: Shape,
    pub(super) colour: Vec3,
    /// Below zero until it appears.
    pub(super) age: f32,
    pub(super) life: f32,
    pub(super) route: [Vec2; 2],
    /// How far its path bends aside.
    pub(super) bow: f32,
    pub(super) sizes: [Vec2; 2],
    pub(super) heading: f32,
    /// The share of its life for which it keeps its full brightness.
    pub(super) steady: f32,
}

impl Spark {
    pub(super) fn at(&self, progress: f32) -> Vec2 {
        let [from, to] = self.route;
        from.lerp(to, progress)
            + (to - from).normalize_or_zero().perp() * self.bow * (progress * PI).sin()
    }

    pub(super) fn flash(shape: Shape, colour: Vec3, at: Vec2, sizes: [f32; 2], life: f32) -> Self {
        let sizes = sizes.map(Vec2::splat);
        Self {
            shape,
            colour,
            age: 0.0,
            life,
            route: [at; 2],
            bow: 0.0,
            sizes,
            heading: 0.0,
            steady: 0.2,
        }
    }

    /// It points along its route.
    pub(super) fn flying(
        shape: Shape,
        colour: Vec3,
        route: [Vec2; 2],
        size: Vec2,
        life: f32,
    ) -> Self {
        let heading = (route[1] - route[0]).to_angle();
        Self {
            route,
            sizes: [size; 2],
            heading,
            steady: 0.9,
            ..Self::flash(shape, colour, route[0], [0.0; 2], life)
        }
    }

    pub(super) fn beam(colour: Vec3, [from, to]: [Vec2; 2], width: f32, life: f32) -> Self {
        let sizes = [width, width * 0.6].map(|width| Vec2::new(from.distance(to), width));
        let line = Self::flying(Shape::Beam, colour, [from, to], Vec2::ZERO, life);
        Self { route: [from.midpoint(to); 2], sizes, steady: 0.6, ..line }
    }

    pub(super) fn after(self, seconds: f32) -> Self {
        Self { age: self.age - seconds, ..self }
    }
}

/// Words that rise from a ship.
#[derive(Component)]
pub struct Callout {
    pub over: Body,
    pub text: String,
    pub colour: Color32,
    /// From 0 to 1, and below zero until it appears.
    pub progress: f32,
}

#[derive(SystemParam)]
pub struct Effects<'w, 's> {
    commands: Commands<'w, 's>,
    glows: Res<'w, Glows>,
    settings: Res<'w, Settings>,
}

impl Effects<'_, '_> {
    /// For effects on something `unit` long.
    pub fn sized(&mut self, unit: f32) -> Emitter<'_> {
        let calm = self.settings.reduced_motion;
        Emitter { commands: self.commands.reborrow(), glows: &self.glows, unit, calm, delay: 0.0 }
    }
}

pub struct Emitter<'a> {
    commands: Commands<'a, 'a>,
    glows: &'a Glows,
    /// Sets the size of everything.
    pub(super) unit: f32,
    /// With no flashes or debris.
    pub(super) calm: bool,
    delay: f32,
}

impl Emitter<'_> {
    pub fn after(self, seconds: f32) -> Self {
        Self { delay: self.delay + seconds, ..self }
    }

    pub(super) fn add(&mut self, spark: Spark) {
        let unseen = Transform::from_scale(Vec3::ZERO);
        self.commands.spawn((
            spark.after(self.delay),
            self.glows.square(),
            unseen,
            DespawnOnExit(Screen::Battle),
        ));
    }

    pub fn callout(&mut self, over: Body, text: &str, colour: Color32) {
        let callout = Callout {
            over,
            text: text.to_owned(),
            colour,
            progress: -self.delay / CALLOUT_SECONDS,
        };
        self.commands.spawn((callout, DespawnOnExit(Screen::Battle)));
    }
}

pub fn animate(
    mut commands: Commands,
    time: Res<Time>,
    mut redraw: ResMut<Redraw>,
    mut sparks: Query<(Entity, &mut Spark, &mut MeshTag, &mut Transform)>,
    mut callouts: Query<(Entity, &mut Callout)>,
) {
    for (entity, mut spark, mut tag, mut transform) in &mut sparks {
        redraw.request();
        spark.age += time.delta_secs();
        let progress = spark.age / spark.life;
        if progress >= 1.0 {
            commands.entity(entity).despawn();
        } else if progress >= 0.0 {
            let size = spark.sizes[0]
                .lerp(spark.sizes[1], EaseFunction::CubicOut.sample_clamped(progress));
            *transform = in_world(spark.at(progress), spark.heading, layer::EFFECTS)
                .with_scale(size.extend(1.0));
            *tag =
                spark.shape.tag(spark.colour, ((1.0 - progress) / (1.0 - spark.steady)).min(1.0));
        }
    }
    for (entity, mut callout) in &mut callouts {
        redraw.request();
        callout.progress += time.delta_secs() / CALLOUT_SECONDS;
        if callout.progress >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}
