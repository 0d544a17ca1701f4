//! Wings as they are drawn: swarms of their own ships, each of which chases its station.

use bevy::{mesh::MeshTag, prelude::*};
use rand::seq::IndexedRandom;

use super::{
    camera::TableCamera,
    cues::{Attitude, Cue, Rounds, WingCallout, WingFired, WingFlew, WingShipHit},
    effects::{Body, Effects, Volley},
    glide::{Glide, shortest_turn},
    hulls::{Condition, Depth, Hulls},
    in_world, layer,
    throw::Throw,
    units::{
        Activity, Allegiance, Bars, Formation, InFormation, Insignia, MemberOf, Members, Position,
        Ship, UnitIndex,
    },
};
use crate::{
    app::{shell::idle::Redraw, theme},
    game::Fate,
};

const SETTLING_RATE: f32 = 5.0;
const MOST_SHIPS_FIRING: usize = 18;
/// In a wing of more ships than this, a lost one gets a flame and leaves only a faint wreck.
const MOST_SHIPS_WITH_EXPLOSIONS: usize = 15;

pub fn plugin(app: &mut App) {
    app.add_observer(fly).add_observer(fire).add_observer(hit).add_observer(call_out);
}

/// The formation as it is drawn, on its way to where the rules have put it.
#[derive(Component)]
pub struct Drawn(pub Formation);

/// How a wing climbs and rolls on each leg of its glide.
#[derive(Component)]
pub struct Aerobatics(Vec<Attitude>);

/// One of a wing's ships as it is drawn.
#[derive(Component)]
pub struct Swarming {
    pub body: Body,
    /// How quickly it closes on its station, per second. Each has its own, so a wing streams as it moves.
    keenness: f32,
}

impl Formation {
    fn body(self) -> Body {
        Body { at: self.at, length: 1.7 * self.radius, heading: self.heading }
    }
}

pub fn add(
    mut commands: Commands,
    mut hulls: Hulls,
    wings: Query<(Entity, &Formation, Has<Drawn>)>,
    ships: Query<
        (Entity, &Ship, &Allegiance, &Position, &MemberOf),
        (With<InFormation>, Without<Swarming>),
    >,
) {
    for (entity, formation, _) in wings.iter().filter(|&(.., drawn)| !drawn) {
        commands.entity(entity).insert(Drawn(*formation));
    }
    for (entity, ship, side, station, wing) in &ships {
        let Some((_, wing, _)) = wings.get(wing.0).ok().filter(|(_, wing, _)| wing.radius > 0.0)
        else {
            continue;
        };
        let body =
            Body { at: wing.station(station.at), length: wing.spacing, heading: wing.heading };
        let swarming = Swarming { body, keenness: rand::random_range(6.0..14.0) };
        commands.entity(entity).insert((swarming, hulls.of(&ship.look, side.0)));
    }
}

fn fly(
    flight: On<WingFlew>,
    mut commands: Commands,
    mut effects: Effects,
    (index, mut throw): (Res<UnitIndex>, ResMut<Throw>),
    wings: Query<(&Formation, Option<&Drawn>)>,
) {
    let entity = index.squadron(flight.wing);
    let Ok((home, drawn)) = wings.get(entity) else { return };
    let start = drawn.map_or(home.at, |drawn| drawn.0.at);
    let glide = Glide::new(start, &flight.path, flight.seconds());
    commands.entity(entity).insert((glide, Aerobatics(flight.attitudes.clone())));
    let end = Formation { at: flight.path.last().copied().unwrap_or(start), ..*home };
    throw.land_beside(end.at, 0.75 * end.radius);
    effects.sized(home.spacing).callout(end.body(), &flight.text, theme::TEXT);
}

fn fire(
    volley: On<WingFired>,
    mut effects: Effects,
    (index, mut throw): (Res<UnitIndex>, ResMut<Throw>),
    wings: Query<(&Formation, &Members)>,
    ships: Query<(&Swarming, &Activity)>,
) {
    let Ok([wing, target]) =
        wings.get_many([volley.wing, volley.target].map(|id| index.squadron(id)))
    else {
        return;
    };
    throw.land_beside(target.0.at, 0.75 * target.0.radius);
    throw.line_of_fire = Some([wing.0.at, target.0.at]);
    let living = |(_, members): (&Formation, &Members)| -> Vec<Body> {
        let living = ships.iter_many(members.iter()).filter(|(_, activity)| activity.on_table());
        living.map(|(ship, _)| ship.body).collect()
    };
    let (firing, targets, rng) = (living(wing), living(target), &mut rand::rng());
    for &from in firing.sample(rng, MOST_SHIPS_FIRING) {
        let Some(&to) = targets.choose(rng) else { return };
        let hits = rand::random_bool(volley.share_on_target.clamp(0.0, 1.0).into()).into();
        let rounds = Rounds { hits, misses: 1 - hits, ..default() };
        let mut emitter = effects
            .sized(wing.0.spacing.max(wing.0.radius * 0.25))
            .after(rand::random_range(0.25..0.7));
        emitter.volley(&Volley { from, to, look: volley.look, rounds, seconds: 0.7 });
    }
}

fn hit(
    hit: On<WingShipHit>,
    mut effects: Effects,
    index: Res<UnitIndex>,
    wings: Query<&Members>,
    ships: Query<(&Swarming, &Insignia)>,
) {
    let (Ok(members), Ok((ship, insignia))) =
        (wings.get(index.squadron(hit.wing)), ships.get(index.ship(hit.ship)))
    else {
        return;
    };
    let few = members.len() <= MOST_SHIPS_WITH_EXPLOSIONS;
    let mut emitter = effects.sized(ship.body.length).after(rand::random_range(0.0..0.45));
    match hit.destroyed {
        true if insignia.flag.is_some() => emitter.explosion(ship.body.at),
        true if few => emitter.fireball(ship.body.at, 2),
        true => emitter.flare(ship.body.at, 1.9),
        false => emitter.flare(ship.body.at, 0.8),
    }
}

fn call_out(
    callout: On<WingCallout>,
    mut effects: Effects,
    (index, mut throw): (Res<UnitIndex>, ResMut<Throw>),
    wings: Query<&Formation>,
) {
    let WingCallout(wing, text) = &*callout;
    if let Ok(home) = wings.get(index.squadron(*wing)) {
        throw.land_beside(home.at, 0.75 * home.radius);
        effects.sized(home.spacing).callout(home.body(), text, theme::GOLD);
    }
}

pub fn place(
    mut commands: Commands,
    time: Res<Time>,
    mut redraw: ResMut<Redraw>,
    mut wings: Query<(Entity, &Formation, &mut Drawn, Option<&mut Glide>)>,
) {
    let settled = 1.0 - (-SETTLING_RATE * time.delta_secs()).exp();
    for (entity, home, mut drawn, glide) in &mut wings {
        let (drawn, mut heading) = (&mut drawn.0, home.heading);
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
    }
}

pub fn draw(
    (time, camera): (Res<Time>, Res<TableCamera>),
    mut redraw: ResMut<Redraw>,
    wings: Query<(&Drawn, &Members, Option<(&Glide, &Aerobatics)>)>,
    mut ships: Query<(
        (&Ship, &Position, &Activity, &Bars, &Insignia, &Depth),
        &mut Swarming,
        &mut Transform,
        &mut MeshTag,
    )>,
) {
    for (&Drawn(wing), members, flight) in &wings {
        let attitude = flight.and_then(|(glide, legs)| legs.0.get(glide.leg()).copied());
        let few = members.len() <= MOST_SHIPS_WITH_EXPLOSIONS;
        let mut members = ships.iter_many_mut(members.iter());
        while let Some((
            (ship, station, &activity, bars, insignia, depth),
            mut swarming,
            mut transform,
            mut tag,
        )) = members.fetch_next()
        {
            let (share, wrecked) = (
                (swarming.keenness * time.delta_secs()).min(1.0),
                activity == Activity::Out(Fate::Destroyed),
            );
            let body = &mut swarming.body;
            let (lag, turn) = (
                (wing.station(station.at) - body.at) / wing.spacing,
                shortest_turn(body.heading, wing.heading),
            );
            // A wreck stays where it died.
            if !wrecked && lag.length() + turn.abs() > 0.01 {
                let course = Vec2::from_angle(wing.heading) * 0.6 + lag;
                body.at += lag * wing.spacing * share;
                body.heading += shortest_turn(body.heading, course.to_angle()) * share;
                redraw.request();
            }
            let leads = insignia.flag.is_some() && !wrecked;
            body.length = wing.spacing
                * ship.look.length()
                * if !leads {
                    0.98
                } else if few {
                    1.2
                } else {
                    2.4
                };
            let activity = if flight.is_some() && !wrecked { Activity::Waiting } else { activity };
            let mut condition = Condition::of(activity, bars, (0.4 + lag.length()).min(1.0));
            condition.opacity *= if wrecked && !few { 0.35 } else { 1.0 };
            let Attitude { height: climb, roll } =
                attitude.filter(|_| !wrecked).unwrap_or_default();
            // Seen from above, a ship grows as it climbs, dims as it dives, and narrows as it rolls.
            condition.opacity *= 1.0 + 0.35 * climb.min(0.0);
            let height =
                if wrecked { layer::WRECKS } else { layer::SHIPS + f32::from(leads) + 1.5 * climb };
            let size = body.length * (1.0 + 0.35 * climb);
            let scale = Vec3::new(size, size * roll.cos().abs().max(0.2), 1.0);
            transform
                .set_if_neq(in_world(body.at, body.heading, height + depth.0).with_scale(scale));
            tag.set_if_neq(condition.tag(1.15 * body.length * camera.shown.zoom));
        }
    }
}
