//! Moving along a path, and turning.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

#[derive(Component)]
pub struct Glide {
    path: Vec<Vec2>,
    seconds: f32,
    elapsed: f32,
    leg: usize,
}

impl Glide {
    pub fn new(from: Vec2, through: &[Vec2], seconds: f32) -> Self {
        Self { path: [&[from], through].concat(), seconds, elapsed: 0.0, leg: 0 }
    }

    pub fn end(&self) -> Option<Vec2> {
        self.path.last().copied()
    }

    /// Returns where it has got to, and its course there.
    pub fn advance(&mut self, seconds: f32) -> (Vec2, Option<f32>) {
        self.elapsed += seconds;
        let (at, course, passed) =
            along(&self.path, EaseFunction::SmoothStep.sample_clamped(self.elapsed / self.seconds));
        self.leg = passed;
        (at, course)
    }

    /// The place, among the points that it goes through, of the one that it is making for.
    pub fn leg(&self) -> usize {
        self.leg
    }

    pub fn is_over(&self) -> bool {
        self.elapsed >= self.seconds
    }
}

pub fn shortest_turn(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// The point that far along the path, the course there, and the leg that it is on.
fn along(path: &[Vec2], share: f32) -> (Vec2, Option<f32>, usize) {
    let legs = || path.windows(2).map(|leg| (leg[0], leg[1] - leg[0]));
    let mut left = share * legs().map(|(_, leg)| leg.length()).sum::<f32>();
    let mut found = (path.first().copied().unwrap_or_default(), None, 0);
    for (place, (start, leg)) in legs().enumerate().filter(|(_, (_, leg))| *leg != Vec2::ZERO) {
        found = (start + leg.clamp_length_max(left), Some(leg.to_angle()), place);
        left -= leg.length();
        if left <= 0.0 {
            break;
        }
    }
    found
}
