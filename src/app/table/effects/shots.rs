//! What each kind of weapon looks like, from the muzzle to where its rounds end.

use bevy::prelude::*;

use super::{
    Body,
    blasts::FLAME,
    sparks::{Emitter, Spark},
};
use crate::app::table::{
    cues::{Rounds, ShotLook},
    glow::Shape,
};

const PUFFS: u8 = 12;
const SMOKE: Vec3 = Vec3::new(0.3, 0.27, 0.25);
const TRACER: Vec3 = Vec3::new(1.0, 0.95, 0.6);
/// How far from its ship point defence meets a missile, in lengths.
const DEFENDED: f32 = 1.3;

pub struct Volley {
    pub from: Body,
    pub to: Body,
    pub look: ShotLook,
    pub rounds: Rounds,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Hit,
    Shielded,
    ShotDown,
    Inbound,
    Miss,
}

/// At most `most` rounds, in the shares that the dice gave. No outcome that came up is left out.
fn drawn(rounds: Rounds, most: u16) -> Vec<End> {
    let Rounds { hits, shielded, shot_down, inbound, misses } = rounds;
    let counts = [
        (End::ShotDown, shot_down),
        (End::Miss, misses),
        (End::Inbound, inbound),
        (End::Shielded, shielded),
        (End::Hit, hits),
    ];
    let all: usize = counts.iter().map(|&(_, count)| usize::from(count)).sum();
    let share = |count: u16| (usize::from(count) * all.min(most.into())).div_ceil(all.max(1));
    counts.into_iter().flat_map(|(end, count)| std::iter::repeat_n(end, share(count))).collect()
}

impl ShotLook {
    fn colour(self) -> Vec3 {
        Vec3::from(match self {
            Self::Beam => [1.0, 0.36, 0.34],
            Self::LongBeam => [0.45, 1.0, 0.5],
            Self::HeavyBeam => [0.85, 0.7, 1.0],
            Self::Lance => [0.4, 0.75, 1.0],
            Self::Pulse => [1.0, 0.85, 0.35],
            Self::Shell => [1.0, 0.6, 0.3],
            Self::Plasma => [0.9, 0.45, 1.0],
            Self::Missile => [1.0, 0.8, 0.55],
        })
    }

    fn most_drawn(self) -> u16 {
        match self {
            Self::HeavyBeam => 1,
            Self::Lance | Self::LongBeam => 2,
            Self::Shell | Self::Plasma => 3,
            Self::Beam | Self::Missile => 6,
            Self::Pulse => 10,
        }
    }
}

impl Emitter<'_> {
    /// Misses fly wide and past.
    pub fn volley(&mut self, volley: &Volley) {
        let &Volley { from, to, look, rounds, seconds } = volley;
        let (ahead, ends) =
            ((to.at - from.at).normalize_or(Vec2::X), drawn(rounds, look.most_drawn()));
        let gap = from.at.distance(to.at);
        for (round, &end) in ends.iter().enumerate() {
            let side = if round % 2 == 0 { 1.0 } else { -1.0 };
            let aside = ahead.perp() * side * rand::random_range(0.6..1.0);
            let muzzle =
                from.at + ahead * (0.42 * from.length).min(0.3 * gap) + aside * 0.07 * from.length;
            let (short, wide) = match end {
                End::Hit => (0.18, 0.07),
                End::Shielded => (0.58, 0.07),
                End::ShotDown | End::Inbound => (DEFENDED, 0.4),
                End::Miss => (-1.6, 0.75),
            };
            let stop =
                to.at - ahead * (short * to.length).min(0.5 * gap) + aside * wide * to.length;
            let delay = seconds * 0.35 * round as f32 / ends.len() as f32;
            let shot = self.round(look, [muzzle, stop], side, seconds * 0.7).after(delay);
            self.add(shot);
            if look == ShotLook::Missile && !self.calm {
                self.trail(shot);
            }
            let arrival = if shot.shape == Shape::Beam { delay } else { delay + shot.life };
            let flash = |at, size: f32| {
                Spark::flash(Shape::Spot, shot.colour, at, [0.6 * size, size], seconds * 0.5)
            };
            match end {
                End::ShotDown => self.shoot_down(to, stop, arrival),
                End::Shielded if ends.get(round + 1) != Some(&End::Shielded) => {
                    self.add(self.shield(to, -ahead).after(arrival));
                }
                _ => {}
            }
            if !self.calm {
                self.add(flash(muzzle, 0.45 * self.unit).after(delay));
                if matches!(end, End::Hit | End::Shielded) {
                    self.add(flash(stop, 0.8 * self.unit).after(arrival));
                }
            }
        }
    }

    fn round(&self, look: ShotLook, route: [Vec2; 2], side: f32, life: f32) -> Spark {
        let (colour, unit) = (look.colour(), self.unit);
        let flying = |shape, size: [f32; 2], life| {
            Spark::flying(shape, colour, route, Vec2::from(size) * unit, life)
        };
        match look {
            ShotLook::Beam => Spark::beam(colour, route, 0.16 * unit, life * 0.7),
            ShotLook::LongBeam => Spark::beam(colour, route, 0.2 * unit, life * 1.2),
            ShotLook::Lance => Spark::beam(colour, route, 0.36 * unit, life * 1.3),
            ShotLook::HeavyBeam => Spark::beam(colour, route, 0.8 * unit, life * 1.5),
            ShotLook::Pulse => flying(Shape::Streak, [0.55, 0.14], life * 0.55),
            ShotLook::Shell => flying(Shape::Streak, [1.3, 0.34], life * 0.6),
            ShotLook::Plasma => flying(Shape::Spot, [0.95, 0.8], life),
            ShotLook::Missile => {
                let bow = side * rand::random_range(0.06..0.2) * route[0].distance(route[1]);
                Spark { bow, ..flying(Shape::Streak, [0.45, 0.2], life) }
            }
        }
    }

    /// Smoke that hangs where the missile has been.
    fn trail(&mut self, missile: Spark) {
        for progress in (0..PUFFS).map(|puff| f32::from(puff) / f32::from(PUFFS)) {
            let route = [progress, progress + 1.6 / f32::from(PUFFS)]
                .map(|share| missile.at(share.min(1.0)));
            let puff = Spark { steady: 0.0, ..Spark::beam(SMOKE, route, 0.22 * self.unit, 0.5) };
            self.add(puff.after((progress + 0.1) * missile.life - missile.age));
        }
    }

    /// Fires towards `attacker`, and bursts that many of what is coming from there.
    pub fn point_defence(&mut self, ship: Body, attacker: Vec2, stopped: u8) {
        let towards = (attacker - ship.at).normalize_or(Vec2::X);
        let reach = (DEFENDED * ship.length).min(attacker.distance(ship.at));
        for round in 0..stopped.clamp(1, 6) {
            let at =
                ship.at + Vec2::from_angle(rand::random_range(-0.4..0.4)).rotate(towards) * reach;
            let arrival = 0.25 + 0.08 * f32::from(round);
            if round < stopped {
                self.shoot_down(ship, at, arrival)
            } else {
                self.tracers(ship, at, arrival)
            }
        }
    }

    fn shoot_down(&mut self, ship: Body, at: Vec2, arrival: f32) {
        self.tracers(ship, at, arrival);
        self.add(
            Spark::flash(Shape::Fire, FLAME, at, [0.15, 0.5].map(|size| size * self.unit), 0.4)
                .after(arrival),
        );
    }

    fn tracers(&mut self, ship: Body, at: Vec2, arrival: f32) {
        for early in [0.26, 0.2, 0.14] {
            let tracer = Spark::flying(
                Shape::Streak,
                TRACER,
                [ship.at, at],
                Vec2::new(0.3, 0.07) * self.unit,
                0.16,
            );
            self.add(tracer.after(arrival - early));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_volley_is_drawn_in_the_shares_that_the_dice_gave() {
        use End::*;
        assert_eq!(drawn(Rounds { hits: 2, misses: 1, ..default() }, 6), [Miss, Hit, Hit]);
        assert_eq!(drawn(Rounds { hits: 1, misses: 99, ..default() }, 2), [Miss, Miss, Hit]);
        assert_eq!(
            drawn(Rounds { shot_down: 20, shielded: 10, ..default() }, 3),
            [ShotDown, ShotDown, Shielded]
        );
        assert_eq!(drawn(Rounds::default(), 6), []);
    }
}
