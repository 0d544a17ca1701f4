//! Beams, missiles and explosions. Their randomness never touches the battle's dice.

use std::f32::consts::{PI, TAU};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Color32;

use super::{
    board::Board,
    counters::{Counter, Glide},
    cues::{Cue, ShipCallout, ShipExploded, ShipFired, ShipHit, ShipMoved, ShotLook},
    in_world, layer, tinted,
    units::{Position, UnitIndex},
};
use crate::{
    app::{
        screen::Screen,
        shell::{art::Art, idle::Redraw, settings::Settings},
        theme,
    },
    game::ShipId,
};

/// A larger volley is drawn as this many.
const MOST_ROUNDS_DRAWN: u16 = 10;
const PUFFS: u8 = 14;
const SMOKE: Color = Color::srgb(0.7, 0.7, 0.76);
const FLAME: Color = Color::srgb(1.0, 0.62, 0.25);

pub fn plugin(app: &mut App) {
    app.add_observer(glide).add_observer(fire).add_observer(hit);
    app.add_observer(explode).add_observer(call_out);
}

/// A sprite that travels, changes size and fades.
#[derive(Component, Clone, Copy)]
pub struct Spark {
    /// Below zero until it appears.
    age: f32,
    life: f32,
    route: [Vec2; 2],
    /// How far its path bends aside.
    bow: f32,
    sizes: [Vec2; 2],
    heading: f32,
    /// The share of its life for which it keeps its full brightness.
    steady: f32,
}

impl Spark {
    fn at(&self, progress: f32) -> Vec2 {
        let [from, to] = self.route;
        from.lerp(to, progress)
            + (to - from).normalize_or_zero().perp() * self.bow * (progress * PI).sin()
    }

    fn flash(at: Vec2, sizes: [f32; 2], life: f32) -> Self {
        Self {
            age: 0.0,
            life,
            route: [at; 2],
            bow: 0.0,
            sizes: sizes.map(Vec2::splat),
            heading: 0.0,
            steady: 0.2,
        }
    }
}

/// Words that rise from a ship.
#[derive(Component)]
pub struct Callout {
    pub at: Vec2,
    pub text: String,
    pub colour: Color32,
    /// From 0 to 1.
    pub progress: f32,
}

#[derive(SystemParam)]
pub(super) struct Effects<'w, 's> {
    commands: Commands<'w, 's>,
    art: Res<'w, Art>,
    board: Res<'w, Board>,
    settings: Res<'w, Settings>,
}

impl Effects<'_, '_> {
    /// For effects on something `unit` wide.
    pub fn sized(&mut self, unit: f32) -> Emitter<'_> {
        let calm = self.settings.reduced_motion;
        Emitter { commands: self.commands.reborrow(), art: &self.art, unit, calm }
    }

    fn on_counter(&mut self) -> Emitter<'_> {
        self.sized(self.board.counter)
    }
}

pub(super) struct Emitter<'a> {
    commands: Commands<'a, 'a>,
    art: &'a Art,
    /// Sets the size of everything.
    unit: f32,
    /// With no flashes or debris.
    calm: bool,
}

/// A ship that was spawned in this frame has no counter yet.
#[derive(SystemParam)]
struct Counters<'w, 's> {
    index: Res<'w, UnitIndex>,
    ships: Query<'w, 's, (&'static Position, Option<&'static mut Counter>, Option<&'static Glide>)>,
}

impl Counters<'_, '_> {
    /// Where the ship is drawn, or will be when it has finished moving.
    fn place(&self, ship: ShipId) -> Option<Vec2> {
        let (position, counter, glide) = self.ships.get(self.index.ship(ship)).ok()?;
        glide.and_then(Glide::end).or(counter.map(|counter| counter.at)).or(Some(position.at))
    }
}

fn glide(moved: On<ShipMoved>, mut commands: Commands, counters: Counters) {
    let entity = counters.index.ship(moved.ship);
    if let Ok((position, counter, _)) = counters.ships.get(entity) {
        let start = counter.map_or(position.at, |counter| counter.at);
        commands.entity(entity).insert(Glide::new(start, &moved.path, moved.seconds()));
    }
}

fn fire(shot: On<ShipFired>, mut counters: Counters, mut effects: Effects) {
    let Some((from, to)) = counters.place(shot.ship).zip(counters.place(shot.target)) else {
        return;
    };
    if let Ok((_, Some(mut counter), _)) = counters.ships.get_mut(counters.index.ship(shot.ship)) {
        counter.gaze = (to - from).to_angle();
    }
    let mut emitter = effects.on_counter();
    emitter.volley([from, to], shot.look, shot.rounds, shot.hits, shot.seconds());
    if shot.hits == 0 {
        emitter.callout(to, "No hits", theme::MUTED);
    }
}

fn hit(hit: On<ShipHit>, counters: Counters, mut effects: Effects) {
    if let Some(at) = counters.place(hit.ship) {
        effects.on_counter().impact(at, hit.on_shields, &hit.text);
    }
}

fn explode(explosion: On<ShipExploded>, counters: Counters, mut effects: Effects) {
    if let Some(at) = counters.place(explosion.0) {
        effects.on_counter().explosion(at);
    }
}

fn call_out(callout: On<ShipCallout>, counters: Counters, mut effects: Effects) {
    let ShipCallout(ship, text) = &*callout;
    if let Some(at) = counters.place(*ship) {
        effects.on_counter().callout(at, text, theme::TEXT);
    }
}

impl Emitter<'_> {
    fn spark(&mut self, image: &Handle<Image>, colour: Color, spark: Spark) {
        self.commands.spawn((
            tinted(image, colour, Vec2::ZERO),
            spark,
            DespawnOnExit(Screen::Battle),
        ));
    }

    pub fn callout(&mut self, at: Vec2, text: &str, colour: Color32) {
        let callout = Callout { at, text: text.to_owned(), colour, progress: 0.0 };
        self.commands.spawn((callout, DespawnOnExit(Screen::Battle)));
    }

    /// Misses fly wide and past, in the share that the dice gave.
    pub fn volley(
        &mut self,
        [from, to]: [Vec2; 2],
        look: ShotLook,
        rounds: u16,
        hits: u16,
        seconds: f32,
    ) {
        let (art, unit) = (self.art, self.unit);
        let drawn = rounds.clamp(1, MOST_ROUNDS_DRAWN);
        let striking = (u32::from(hits) * u32::from(drawn)).div_ceil(rounds.max(1).into());
        let ahead = (to - from).normalize_or(Vec2::X);
        let from = from + ahead * 0.35 * unit;
        for round in 0..drawn {
            let strikes = u32::from(drawn - round) <= striking;
            let aside = if round % 2 == 0 { 1.0 } else { -1.0 } * rand::random_range(0.6..1.0);
            let end = to
                + if strikes {
                    ahead.perp() * aside * 0.15
                } else {
                    ahead.perp() * aside * 0.7 + ahead
                } * unit;
            let delay = seconds * 0.45 * f32::from(round) / f32::from(drawn);
            let (life, line) = (seconds * 0.55, end - from);
            let timed = Spark {
                age: -delay,
                heading: line.to_angle(),
                ..Spark::flash(end, [0.0; 2], life)
            };
            let beam = |width: f32| Spark {
                route: [from.midpoint(end); 2],
                sizes: [width, width * 0.4].map(|width| Vec2::new(line.length(), width * unit)),
                ..timed
            };
            let bolt = |size: Vec2, bow: f32| Spark {
                route: [from, end],
                bow: bow * aside * line.length(),
                sizes: [size * unit; 2],
                steady: 0.9,
                ..timed
            };
            let (image, colour, spark) = match look {
                ShotLook::Beam => (&art.beam, Color::srgb(1.0, 0.45, 0.42), beam(0.13)),
                ShotLook::HeavyBeam => (&art.beam, Color::srgb(0.75, 0.9, 1.0), beam(0.45)),
                ShotLook::Lance => {
                    let spear = bolt(Vec2::new(0.8, 0.26), 0.0);
                    (
                        &art.beam,
                        theme::for_sprites(theme::GOLD),
                        Spark { life: life * 0.5, ..spear },
                    )
                }
                ShotLook::Plasma => {
                    (&art.glow, Color::srgb(0.85, 0.55, 1.0), bolt(Vec2::splat(0.55), 0.0))
                }
                ShotLook::Missile => {
                    (&art.glow, Color::srgb(1.0, 0.85, 0.6), bolt(Vec2::new(0.7, 0.22), 0.13))
                }
            };
            self.spark(image, colour, spark);
            if look == ShotLook::Missile && !self.calm {
                self.trail(spark);
            }
            if strikes && !self.calm {
                let arrival =
                    if spark.route[0] == spark.route[1] { delay } else { delay + spark.life };
                self.spark(
                    &art.glow,
                    colour,
                    Spark { age: -arrival, ..Spark::flash(end, [0.3 * unit, unit], 0.25) },
                );
            }
        }
    }

    /// Smoke that hangs where the missile has been.
    fn trail(&mut self, missile: Spark) {
        for progress in (0..PUFFS).map(|puff| f32::from(puff) / f32::from(PUFFS)) {
            let puff =
                Spark::flash(missile.at(progress), [0.12, 0.3].map(|size| size * self.unit), 0.45);
            let puff = Spark { age: missile.age - progress * missile.life, steady: 0.0, ..puff };
            self.spark(&self.art.glow, SMOKE, puff);
        }
    }

    fn impact(&mut self, at: Vec2, on_shields: bool, text: &str) {
        let (art, unit) = (self.art, self.unit);
        if on_shields {
            self.spark(
                &art.ring,
                theme::for_sprites(theme::SHIELDS),
                Spark::flash(at, [unit, 1.5 * unit], 0.45),
            );
        } else if !self.calm {
            self.debris(at, 7, 0.8);
        }
        self.callout(at, text, if on_shields { theme::SHIELDS } else { theme::GOLD });
    }

    pub fn explosion(&mut self, at: Vec2) {
        let (art, unit) = (self.art, self.unit);
        if self.calm {
            return self.flare(at, 1.5);
        }
        self.spark(&art.glow, FLAME, Spark::flash(at, [unit, 4.0 * unit], 0.9));
        self.spark(&art.glow, Color::WHITE, Spark::flash(at, [2.5 * unit, unit], 0.4));
        self.spark(&art.ring, FLAME, Spark::flash(at, [0.5 * unit, 3.5 * unit], 0.7));
        self.debris(at, 22, 2.0);
    }

    /// One flame, for when many ships are hit at once.
    pub fn flare(&mut self, at: Vec2, size: f32) {
        let flash = Spark::flash(at, [0.4, 1.0].map(|share| share * size * self.unit), 0.7);
        self.spark(&self.art.glow, FLAME, Spark { age: -rand::random_range(0.0..0.2), ..flash });
    }

    fn debris(&mut self, at: Vec2, pieces: u8, reach: f32) {
        let (art, unit) = (self.art, self.unit);
        for _ in 0..pieces {
            let flung = Vec2::from_angle(rand::random_range(0.0..TAU))
                * rand::random_range(0.4..1.0)
                * reach;
            let piece = Spark::flash(at, [0.35 * unit, 0.1 * unit], 0.3 + 0.3 * reach);
            self.spark(&art.glow, FLAME, Spark { route: [at, at + flung * unit], ..piece });
        }
    }
}

pub fn animate(
    mut commands: Commands,
    time: Res<Time>,
    mut redraw: ResMut<Redraw>,
    mut sparks: Query<(Entity, &mut Spark, &mut Sprite, &mut Transform)>,
    mut callouts: Query<(Entity, &mut Callout)>,
) {
    for (entity, mut spark, mut sprite, mut transform) in &mut sparks {
        redraw.request();
        spark.age += time.delta_secs();
        let progress = spark.age / spark.life;
        if progress >= 1.0 {
            commands.entity(entity).despawn();
        } else if progress >= 0.0 {
            *transform = in_world(spark.at(progress), spark.heading, layer::EFFECTS);
            sprite.custom_size = Some(spark.sizes[0].lerp(spark.sizes[1], progress));
            sprite.color.set_alpha(((1.0 - progress) / (1.0 - spark.steady)).min(1.0));
        }
    }
    for (entity, mut callout) in &mut callouts {
        redraw.request();
        callout.progress += time.delta_secs() / 1.4;
        if callout.progress >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}
