//! Wings as they are drawn: formations of their own ships, which fly and fire as one.

use bevy::prelude::*;
use rand::seq::IteratorRandom;

use super::{
    camera::Lens,
    counters::{Glide, shortest_turn},
    effects::Stage,
    in_world, layer, tinted,
};
use crate::{
    app::{
        battle::{
            components::{
                Activity, Allegiance, Formation, Hull, InFormation, MemberOf, Members, Position,
                Ship,
            },
            cue::{Cue, WingCue},
            units::UnitIndex,
        },
        shell::{art::Art, idle::Awake, settings::Settings},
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

/// The formation as it is drawn, on its way to where the rules have put it.
#[derive(Component)]
pub struct Drawn(pub Formation);

pub fn add(
    mut commands: Commands,
    art: Res<Art>,
    wings: Query<(Entity, &Formation), Without<Drawn>>,
    ships: Query<
        (Entity, &Ship, &Position, &Hull, &MemberOf),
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
    for (entity, ship, station, hull, wing) in &ships {
        let width = (0.6 + 0.05 * hull.0.full).min(1.1);
        let sprite = tinted(&art.ship(&ship.silhouette), Color::NONE, Vec2::splat(width));
        // Like ships share a depth, so that they are drawn in one batch.
        commands.entity(entity).insert((sprite, in_world(station.at, 0.0, width), ChildOf(wing.0)));
    }
}

pub fn play_cues(
    mut commands: Commands,
    mut cues: MessageReader<Cue>,
    (art, index, settings): (Res<Art>, Res<UnitIndex>, Res<Settings>),
    wings: Query<(&Drawn, &Formation, &Members)>,
    ships: Query<(&Position, &Activity)>,
) -> Result {
    for cue in cues.read() {
        let Cue::Wing(wing, action) = cue else { continue };
        let entity = index.squadrons[wing];
        let (Drawn(drawn), home, members) = wings.get(entity)?;
        let mut stage = Stage {
            commands: &mut commands,
            art: &art,
            unit: drawn.spacing,
            calm: settings.reduced_motion,
        };
        let any_ship = |formation: &Formation, members: &Members| {
            let living =
                ships.iter_many(members.iter()).filter(|(_, activity)| activity.on_table());
            living
                .choose(&mut rand::rng())
                .map_or(formation.at, |(ship, _)| formation.station(ship.at))
        };
        match action {
            WingCue::Flies { path, text } => {
                let path = [drawn.at].into_iter().chain(path.iter().copied()).collect();
                stage.commands.entity(entity).insert(Glide {
                    path,
                    seconds: cue.seconds(),
                    elapsed: 0.0,
                });
                stage.callout(home.at, text, theme::TEXT);
            }
            WingCue::Fires { target, look, share_on_target } => {
                let (_, target, targets) = wings.get(index.squadrons[target])?;
                stage.unit = stage.unit.max(home.radius * 0.25);
                let living =
                    ships.iter_many(members.iter()).filter(|(_, activity)| activity.on_table());
                for _ in living.take(MOST_SHIPS_FIRING) {
                    let ends = [any_ship(home, members), any_ship(target, targets)];
                    let hits = rand::random_bool((*share_on_target).into()).into();
                    stage.volley(
                        ends,
                        *look,
                        1,
                        hits,
                        cue.seconds() * rand::random_range(0.8..1.8),
                    );
                }
            }
            WingCue::ShipHit { ship, destroyed } => {
                let at = drawn.station(ships.get(index.ships[ship])?.0.at);
                match destroyed {
                    true if members.len() <= MOST_SHIPS_WITH_EXPLOSIONS => stage.explosion(at),
                    true => stage.flare(at, 3.5),
                    false => stage.flare(at, 1.5),
                }
            }
            WingCue::Says(text) => stage.callout(home.at, text, theme::GOLD),
        }
    }
    Ok(())
}

pub fn place(
    mut commands: Commands,
    (time, lens): (Res<Time>, Res<Lens>),
    mut awake: ResMut<Awake>,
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
        let too_small = drawn.spacing * lens.shown.zoom < SMALLEST_SPACING;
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
            awake.stay();
        } else if drawn.at.distance(home.at) + shortest_turn(drawn.heading, heading).abs() < 0.005 {
            *drawn = *home;
        } else {
            drawn.at = drawn.at.lerp(home.at, settled);
            awake.stay();
        }
        drawn.heading += shortest_turn(drawn.heading, heading) * settled;
        let scale = Vec2::splat(drawn.spacing).extend(1.0);
        transform.set_if_neq(in_world(drawn.at, drawn.heading, layer::SHIPS).with_scale(scale));
    }
}

pub fn draw(
    mut ships: Query<
        (&Allegiance, &Hull, &mut Sprite),
        (With<InFormation>, Or<(Changed<Hull>, Added<Sprite>)>),
    >,
) {
    for (side, hull, mut sprite) in &mut ships {
        sprite.color = match hull.0.share() {
            0.0 => theme::for_sprites(theme::MUTED).with_alpha(0.04),
            share => theme::for_sprites(theme::side_colour(side.0)).with_alpha(0.45 + 0.55 * share),
        };
    }
}
