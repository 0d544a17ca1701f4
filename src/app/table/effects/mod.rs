//! Beams, missiles and explosions. Their randomness never touches the battle's dice.

mod blasts;
mod shots;
mod sparks;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use shots::Volley;
pub use sparks::{Callout, Effects, Spark, animate};

use super::{
    counters::Counter,
    cues::{Cue, PointDefenceFired, ShipCallout, ShipExploded, ShipFired, ShipHit, ShipMoved},
    glide::Glide,
    throw::Throw,
    units::{Position, Ship, UnitIndex},
};
use crate::{app::theme, game::ShipId};

pub fn plugin(app: &mut App) {
    app.add_observer(glide).add_observer(fire).add_observer(defend).add_observer(hit);
    app.add_observer(explode).add_observer(call_out);
}

/// A ship on the table: where it is, how long it is drawn, and its heading.
#[derive(Clone, Copy)]
pub struct Body {
    pub at: Vec2,
    pub length: f32,
    pub heading: f32,
}

/// A ship that was spawned in this frame has no counter yet, and so no effects.
#[derive(SystemParam)]
struct Counters<'w, 's> {
    index: Res<'w, UnitIndex>,
    ships: Query<'w, 's, (&'static mut Counter, Option<&'static Glide>)>,
    throw: ResMut<'w, Throw>,
}

impl Counters<'_, '_> {
    /// Where the ship is drawn, or will be when it has finished moving.
    fn body(&self, ship: ShipId) -> Option<Body> {
        let (counter, glide) = self.ships.get(self.index.ship(ship)).ok()?;
        Some(Body {
            at: glide.and_then(Glide::end).unwrap_or(counter.at),
            length: counter.width,
            heading: counter.heading,
        })
    }

    /// As [`Self::body`], for the ship that any dice of this step were rolled for.
    fn subject(&mut self, ship: ShipId) -> Option<Body> {
        self.body(ship).inspect(|body| self.throw.land_beside(body.at, body.length / 2.0))
    }

    fn counter(&mut self, ship: ShipId) -> Option<Mut<'_, Counter>> {
        Some(self.ships.get_mut(self.index.ship(ship)).ok()?.0)
    }
}

fn glide(
    moved: On<ShipMoved>,
    mut commands: Commands,
    counters: Counters,
    ships: Query<&Position>,
) {
    let entity = counters.index.ship(moved.ship);
    if let Ok(position) = ships.get(entity) {
        let start = counters.ships.get(entity).map_or(position.at, |(counter, _)| counter.at);
        commands.entity(entity).insert(Glide::new(start, &moved.path, moved.seconds()));
    }
}

fn fire(shot: On<ShipFired>, mut counters: Counters, mut effects: Effects) {
    let Some((from, to)) = counters.body(shot.ship).zip(counters.subject(shot.target)) else {
        return;
    };
    let ahead = (to.at - from.at).normalize_or(Vec2::X);
    counters.throw.between = Some([shot.ship, shot.target]);
    counters.throw.line_of_fire = Some([from.at, to.at]);
    counters.counter(shot.ship).into_iter().for_each(|mut counter| counter.gaze = ahead.to_angle());
    counters.counter(shot.target).into_iter().for_each(|mut counter| counter.struck_from = -ahead);
    let mut emitter = effects.sized(from.length.midpoint(to.length)).after(ShipFired::LEAD_SECONDS);
    emitter.volley(&Volley {
        from,
        to,
        look: shot.look,
        rounds: shot.rounds,
        seconds: shot.seconds() - ShipFired::LEAD_SECONDS,
    });
    if shot.rounds.hits + shot.rounds.inbound == 0 {
        emitter.after(0.4).callout(
            to,
            if shot.rounds.shielded > 0 { "Shields hold" } else { "No hits" },
            theme::TEXT,
        );
    }
}

fn defend(fire: On<PointDefenceFired>, mut counters: Counters, mut effects: Effects) {
    let Some((attacker, ship)) = counters.body(fire.attacker).zip(counters.subject(fire.ship))
    else {
        return;
    };
    let mut emitter = effects.sized(ship.length).after(0.3);
    emitter.point_defence(ship, attacker.at, fire.stopped);
    if fire.stopped > 0 {
        emitter.after(0.3).callout(ship, &format!("{} shot down", fire.stopped), theme::TEXT);
    }
}

fn hit(hit: On<ShipHit>, mut counters: Counters, mut effects: Effects) {
    let Some(ship) = counters.subject(hit.ship) else { return };
    let from = counters.counter(hit.ship).map_or(Vec2::X, |counter| counter.struck_from);
    let mut emitter = effects.sized(ship.length);
    if hit.on_shields {
        emitter.shield_flare(ship, from);
    }
    if hit.on_hull {
        emitter.hull_strike(ship.at + from * 0.2 * ship.length, from);
    }
    emitter.callout(ship, &hit.text, if hit.on_hull { theme::GOLD } else { theme::SHIELDS });
}

fn explode(
    explosion: On<ShipExploded>,
    counters: Counters,
    ships: Query<&Ship>,
    mut effects: Effects,
) {
    let ShipExploded(id) = *explosion;
    let Some((body, ship)) = counters.body(id).zip(ships.get(counters.index.ship(id)).ok()) else {
        return;
    };
    let mut emitter = effects.sized(body.length);
    emitter.explosion(body.at);
    emitter.after(0.3).callout(body, &format!("{} is lost", ship.name), theme::TEXT);
}

fn call_out(callout: On<ShipCallout>, mut counters: Counters, mut effects: Effects) {
    let ShipCallout(ship, text) = &*callout;
    if let Some(body) = counters.subject(*ship) {
        effects.sized(body.length).after(0.3).callout(body, text, theme::TEXT);
    }
}
