//! The last roll, as it tumbles on the table beside what it was for.

use std::cmp::Reverse;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Painter, Pos2, pos2, vec2};

use super::{
    cues::DiceRolled,
    labels::{Label, Rank},
    surface::Surface,
};
use crate::{
    app::{
        shell::{idle::Redraw, presenting::SMALLEST_TEXT},
        theme,
        widgets::dice,
    },
    game::{DieLook, ShipId, ShownRoll},
};

const TUMBLE_SECONDS: f32 = 0.28;
const SORTING_SECONDS: f32 = 0.2;
const SHOWN_SECONDS: f32 = 2.6;
const FADING_SECONDS: f32 = 0.4;
/// The log has every die of a larger pool.
const MOST_DICE: usize = 60;

pub fn plugin(app: &mut App) {
    app.init_resource::<Throw>();
    app.add_observer(|rolled: On<DiceRolled>, mut throw: ResMut<Throw>| {
        *throw = Throw { roll: Some(rolled.0.clone()), ..default() };
    });
}

#[derive(Resource, Default)]
pub struct Throw {
    roll: Option<ShownRoll>,
    /// The centre and radius of what it was for. A roll for no one unit lands at the top of the table.
    beside: Option<(Vec2, f32)>,
    /// The shot that it decides, which it must not hide.
    pub line_of_fire: Option<[Vec2; 2]>,
    /// The ships at its ends, which are named even in a crowd.
    pub between: Option<[ShipId; 2]>,
    /// It stays on the table, since a tip speaks of it.
    pub kept: bool,
    age: f32,
}
pub fn age(time: Res<Time>, mut throw: ResMut<Throw>, mut redraw: ResMut<Redraw>) {
    if throw.roll.is_some() && !(throw.kept && throw.age > TUMBLE_SECONDS + SORTING_SECONDS) {
        redraw.request();
        throw.age += time.delta_secs().max(f32::EPSILON);
        let over = throw.age > SHOWN_SECONDS;
        if over {
            *throw = default();
        }
    }
}

/// Each die's column and row: the successes first, and the failures from a row of their own.
fn sorted(dice: &[(u8, DieLook)], across: usize) -> Vec<[usize; 2]> {
    let failed = |die: usize| dice[die].1 == DieLook::Failure;
    let mut order: Vec<_> = (0..dice.len()).collect();
    // Only a pool is sorted. A roll-off, tens and ones, and coloured dice are read in the order thrown.
    let shows = |look| dice.iter().any(|die| die.1 == look);
    if dice.len() > 2 && shows(DieLook::Success) && shows(DieLook::Failure) {
        order.sort_by_key(|&die| (failed(die), Reverse(dice[die].0)));
    }
    let hits = order.iter().filter(|&&die| !failed(die)).count();
    let skipped = if dice.len() > 3 { hits.next_multiple_of(across) - hits } else { 0 };
    let mut places = vec![[0; 2]; dice.len()];
    for (place, die) in order.into_iter().enumerate() {
        let place = place + if failed(die) { skipped } else { 0 };
        places[die] = [place % across, place / across];
    }
    places
}

impl Throw {
    pub fn is_on_table(&self) -> bool {
        self.roll.is_some()
    }

    /// Only in the step that rolled it.
    pub fn land_beside(&mut self, at: Vec2, radius: f32) {
        if self.age == 0.0 {
            self.beside.get_or_insert((at, radius));
        }
    }

    /// `top` is where a roll for no one unit lands.
    pub fn show(&self, surface: &Surface, top: Pos2) {
        let Some(roll) = &self.roll else { return };
        let subject = self
            .beside
            .map_or(egui::Rect::from_pos(top), |(at, radius)| surface.square(at, radius));
        if let Some([from, to]) = self.line_of_fire {
            let points = (1..16_u8).map(|step| from.lerp(to, f32::from(step) / 16.0));
            points.for_each(|at| {
                surface.labels.borrow_mut().effects.push(surface.square(at, 0.0).expand(24.0))
            });
        }
        let (shapes, size) = self.shapes(&surface.painter, roll);
        let opacity = ((SHOWN_SECONDS - self.age) / FADING_SECONDS).min(1.0);
        surface.label(Label { opacity, ..Label::new(Rank::Dice, subject, shapes, size) });
    }

    fn shapes(&self, painter: &Painter, roll: &ShownRoll) -> (Vec<egui::Shape>, egui::Vec2) {
        let dice = &roll.dice[..roll.dice.len().min(MOST_DICE)];
        let (width, across) = match dice.len() {
            ..=4 => (36.0, 4),
            5..=24 => (28.0, 10),
            _ => (21.0, 15),
        };
        let places = sorted(dice, across);
        let extent = |axis: usize| {
            places.iter().map(|place| place[axis] + 1).max().unwrap_or(0) as f32 * width
        };
        let tray = vec2(extent(0), extent(1));
        let title = painter.layout(
            roll.title.clone(),
            theme::regular(11.5),
            theme::MUTED,
            tray.x.max(300.0),
        );
        let result =
            painter.layout(roll.result.clone(), theme::bold(15.0), theme::GOLD, tray.x.max(300.0));
        let size = vec2(
            tray.x.max(title.size().x).max(result.size().x),
            title.size().y + tray.y + result.size().y + 6.0,
        ) + vec2(16.0, 10.0);
        let corner = pos2((size.x - tray.x) / 2.0, title.size().y + 8.0);
        let centred = |galley: std::sync::Arc<egui::Galley>, y| {
            egui::Shape::galley(
                Align2::CENTER_TOP.anchor_size(pos2(size.x / 2.0, y), galley.size()).min,
                galley,
                theme::TEXT,
            )
        };
        let ground = egui::Shape::rect_filled(
            egui::Rect::from_min_size(Pos2::ZERO, size),
            8.0,
            theme::SPACE.gamma_multiply(0.92),
        );
        let mut shapes = vec![ground, centred(title, 5.0)];

        let age = if painter.ctx().global_style().animation_time == 0.0 {
            SHOWN_SECONDS
        } else {
            self.age
        };
        let rolling = (1.0 - age / TUMBLE_SECONDS).max(0.0);
        let sorting =
            EaseFunction::SmoothStep.sample_clamped((age - TUMBLE_SECONDS) / SORTING_SECONDS);
        let columns = (tray.x / width) as usize;
        for (index, (&(face, look), [column, row])) in dice.iter().zip(places).enumerate() {
            let cell = |column: usize, row: usize| {
                corner + vec2(column as f32 + 0.5, row as f32 + 0.5) * width
            };
            let bounce = egui::Vec2::angled(index as f32 * 2.4) * vec2(0.7, 0.15) * rolling * width;
            let at =
                (cell(index % columns, index / columns) + bounce).lerp(cell(column, row), sorting);
            let spin = rolling * (5.0 + (index % 3) as f32 * 2.0);
            shapes.extend(dice::die(
                painter,
                at,
                (width, SMALLEST_TEXT),
                spin,
                (rolling == 0.0).then_some((face, look)),
            ));
        }
        shapes.extend((sorting == 1.0).then(|| centred(result, corner.y + tray.y + 3.0)));
        (shapes, size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_sort_into_hits_and_misses() {
        let pool = [3, 9, 5, 10, 8].map(|face| (face, DieLook::from(face >= 8)));
        assert_eq!(sorted(&pool, 10), [[1, 1], [1, 0], [0, 1], [0, 0], [2, 0]]);
        assert_eq!(sorted(&[(2, DieLook::Red), (6, DieLook::Black)], 4), [[0, 0], [1, 0]]);
        assert_eq!(sorted(&[(2, DieLook::Success), (3, DieLook::Success)], 4), [[0, 0], [1, 0]]);
    }
}
