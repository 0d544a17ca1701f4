//! Wings as they are drawn: formations of their own ships, which fly and fire as one.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::{
    camera::TableCamera,
    counters::{Glide, shortest_turn},
    cues::{Cue, WingCallout, WingFired, WingFlew, WingShipHit},
    effects::Effects,
    in_world, layer, tinted,
    units::{
        Activity, Allegiance, Bars, Formation, InFormation, MemberOf, Members, Position, Ship,
        UnitIndex,
    },
};
use crate::{
    app::{
        shell::{art::Art, idle::Redraw},
        theme,
    },
    game::Fate,
};

const SETTLING_RATE: f32 = 7.0;
/// Ships whose stations are closer than this on the screen would be a smear, and are not drawn.
const SMALLEST_SPACING: f32 = 4.0;
const MOST_SHIPS_FIRING: usize = 14;
/// In a wing of more ships than this, a lost one gets a flame and not a whole explosion.
const MOST_SHIPS_WITH_EXPLOSIONS: usize = 15;

pub fn plugin(app: &mut App) {
    app.add_observer(fly).add_observer(fire).add_observer(hit).add_observer(call_out);
}

/// The formation as it is drawn, on its way to where the rules have put it.
#[derive(Component)]
pub struct Drawn(pub Formation);

pub fn add(
    mut commands: Commands,
    art: Res<Art>,
    wings: Query<(Entity, &Formation), Without<Drawn>>,
    ships: Query<
        (Entity, &Ship, &Position, &Bars, &MemberOf),
        (With<InFormation>, Without<Sprite>),
    >,
) {
    for (entity, formation) in &wings {
        commands.entity(entity).insert((
            Drawn(*formation),
            Transform::default(),
            Visibility::default(),
        ));
    }
    for (entity, ship, station, bars, wing) in &ships {
        let width = (0.6 + 0.05 * bars.hull.full).min(1.1);
        let sprite = tinted(&art.ship(&ship.silhouette), Color::NONE, Vec2::splat(width));
        // Like ships share a depth, so that they are drawn in one batch.
        commands.entity(entity).insert((sprite, in_world(station.at, 0.0, width), ChildOf(wing.0)));
    }
}

fn fly(
    flight: On<WingFlew>,
    mut commands: Commands,
    mut effects: Effects,
    index: Res<UnitIndex>,
    wings: Query<(&Formation, Option<&Drawn>)>,
) {
    let entity = index.squadron(flight.wing);
    let Ok((home, drawn)) = wings.get(entity) else { return };
    let start = drawn.map_or(home.at, |drawn| drawn.0.at);
    commands.entity(entity).insert(Glide::new(start, &flight.path, flight.seconds()));
    effects.sized(home.spacing).callout(home.at, &flight.text, theme::TEXT);
}

fn fire(
    volley: On<WingFired>,
    mut effects: Effects,
    index: Res<UnitIndex>,
    wings: Query<(&Formation, &Members)>,
    ships: Query<(&Position, &Activity)>,
) {
    let Ok([wing, target]) =
        wings.get_many([volley.wing, volley.target].map(|id| index.squadron(id)))
    else {
        return;
    };
    let living = |members: &Members| {
        let living = ships.iter_many(members.iter()).filter(|(_, activity)| activity.on_table());
        living.map(|(station, _)| station.at).collect::<Vec<_>>()
    };
    let sides = [wing, target].map(|(formation, members)| (formation, living(members)));
    let mut emitter = effects.sized(wing.0.spacing.max(wing.0.radius * 0.25));
    for _ in 0..sides[0].1.len().min(MOST_SHIPS_FIRING) {
        let ends = sides.each_ref().map(|(formation, stations)| {
            stations.choose(&mut rand::rng()).map_or(formation.at, |&at| formation.station(at))
        });
        let hits = rand::random_bool(volley.share_on_target.clamp(0.0, 1.0).into()).into();
        emitter.volley(ends, volley.look, 1, hits, volley.seconds() * rand::random_range(0.8..1.8));
    }
}

fn hit(
    hit: On<WingShipHit>,
    mut effects: Effects,
    index: Res<UnitIndex>,
    wings: Query<(&Formation, Option<&Drawn>, &Members)>,
    ships: Query<&Position>,
) {
    let Ok((home, drawn, members)) = wings.get(index.squadron(hit.wing)) else { return };
    let Ok(station) = ships.get(index.ship(hit.ship)) else { return };
    let at = drawn.map_or(*home, |drawn| drawn.0).station(station.at);
    let mut emitter = effects.sized(home.spacing);
    match hit.destroyed {
        true if members.len() <= MOST_SHIPS_WITH_EXPLOSIONS => emitter.explosion(at),
        true => emitter.flare(at, 3.5),
        false => emitter.flare(at, 1.5),
    }
}

fn call_out(
    callout: On<WingCallout>,
    mut effects: Effects,
    index: Res<UnitIndex>,
    wings: Query<&Formation>,
) {
    let WingCallout(wing, text) = &*callout;
    if let Ok(home) = wings.get(index.squadron(*wing)) {
        effects.sized(home.spacing).callout(home.at, text, theme::GOLD);
    }
}

pub fn place(
    mut commands: Commands,
    (time, camera): (Res<Time>, Res<TableCamera>),
    mut redraw: ResMut<Redraw>,
    mut wings: Query<(
        Entity,
        &Formation,
        &Activity,
        &mut Drawn,
        Option<&mut Glide>,
        &mut Transform,
        &mut Visibility,
    )>,
) {
    let settled = 1.0 - (-SETTLING_RATE * time.delta_secs()).exp();
    for (entity, home, activity, mut drawn, glide, mut transform, mut visibility) in &mut wings {
        let (drawn, mut heading) = (&mut drawn.0, home.heading);
        let gone =
            matches!(activity, Activity::Out(Fate::Withdrawn | Fate::Expected)) && glide.is_none();
        let too_small = drawn.spacing * camera.shown.zoom < SMALLEST_SPACING;
        visibility.set_if_neq(if gone || too_small {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
        if let Some(mut glide) = glide {
            let (at, course) = glide.advance(time.delta_secs());
            (drawn.at, heading) = (at, course.unwrap_or(heading));
            if glide.is_over() {
                commands.entity(entity).remove::<Glide>();
            }
            redraw.request();
        } else if drawn.at.distance(home.at) + shortest_turn(drawn.heading, heading).abs() < 0.005 {
            *drawn = *home;
        } else {
            drawn.at = drawn.at.lerp(home.at, settled);
            redraw.request();
        }
        drawn.heading += shortest_turn(drawn.heading, heading) * settled;
        let scale = Vec2::splat(drawn.spacing).extend(1.0);
        transform.set_if_neq(in_world(drawn.at, drawn.heading, layer::SHIPS).with_scale(scale));
    }
}

pub fn draw(
    mut ships: Query<
        (&Allegiance, &Bars, &mut Sprite),
        (With<InFormation>, Or<(Changed<Bars>, Added<Sprite>)>),
    >,
) {
    for (side, bars, mut sprite) in &mut ships {
        sprite.color = match bars.hull.share() {
            0.0 => theme::for_sprites(theme::MUTED).with_alpha(0.04),
            share => theme::for_sprites(theme::side_colour(side.0)).with_alpha(0.45 + 0.55 * share),
        };
    }
}
