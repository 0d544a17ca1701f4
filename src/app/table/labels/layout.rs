//! Finds each label a place where it covers nothing.

use bevy_egui::egui::{Align2, Rect, Vec2, vec2};

/// The order in which labels get their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The name of what is selected or pointed at.
    Chosen,
    Name,
    /// A name that a crowd can do without.
    Minor,
    /// Words that mark a point, and lie on it if they can.
    Tag,
    Callout,
    /// These two must be read. Where there is no room, other labels give way to them.
    Dice,
    Tip,
}

pub struct Request {
    pub rank: Rank,
    /// What it is about.
    pub subject: Rect,
    pub size: Vec2,
}

const GAP: f32 = 2.0;
/// From one ring of places around the subject to the next.
const STEP: f32 = 14.0;

impl Request {
    /// The places that it would take, the best first.
    fn places(&self) -> impl Iterator<Item = Rect> {
        let (rings, side) = match self.rank {
            Rank::Chosen | Rank::Name => (7_u8, 1.0),
            Rank::Minor => (1, 1.0),
            Rank::Tag | Rank::Callout => (4, -1.0),
            Rank::Dice | Rank::Tip => (8, -1.0),
        };
        let directions = [
            (0.0, 1.0),
            (0.0, -1.0),
            (1.0, 0.0),
            (-1.0, 0.0),
            (0.5, 1.0),
            (-0.5, 1.0),
            (0.5, -1.0),
            (-0.5, -1.0),
            (1.0, 1.0),
            (-1.0, 1.0),
            (1.0, -1.0),
            (-1.0, -1.0),
        ];
        let ring = move |ring: u8| {
            let reach =
                (self.subject.size() + self.size) / 2.0 + Vec2::splat(GAP + STEP * f32::from(ring));
            directions.map(|(x, y)| vec2(x, y * side) * reach)
        };
        let on_it = (self.subject.size() == Vec2::ZERO).then_some(Vec2::ZERO);
        let offsets = on_it.into_iter().chain((0..rings).flat_map(ring));
        offsets.map(|offset| {
            Align2::CENTER_CENTER.anchor_size(self.subject.center() + offset, self.size)
        })
    }
}

/// Each request's place, if it gets one. None overlaps another or a panel, or leaves `bounds`, and
/// only dice and tips ever cover `bodies`.
pub fn lay_out(
    requests: &[Request],
    bounds: Rect,
    panels: &[Rect],
    bodies: &[Rect],
    effects: &[Rect],
) -> Vec<Option<Rect>> {
    let mut order: Vec<_> = (0..requests.len()).collect();
    order.sort_by_key(|&index| requests[index].rank);
    let mut placed: Vec<(usize, Rect)> = Vec::new();
    for index in order {
        let request = &requests[index];
        let clear_of = |rect: Rect, others: &[Rect]| {
            !others.iter().any(|other| other.intersects(rect.shrink(0.5)))
        };
        let allowed = |&rect: &Rect| bounds.contains_rect(rect) && clear_of(rect, panels);
        let unlabelled =
            |rect: Rect| placed.iter().all(|(_, other)| !other.intersects(rect.expand(1.0)));
        let mut place = request.places().filter(allowed).find(|&rect| {
            unlabelled(rect)
                && clear_of(rect, bodies)
                && (request.rank != Rank::Dice || clear_of(rect, effects))
        });
        if request.rank >= Rank::Dice && place.is_none() {
            let pulled_in = request.places().map(|rect| {
                let within = bounds.shrink2(rect.size() / 2.0);
                rect.translate(rect.center().max(within.min).min(within.max) - rect.center())
            });
            let covered = |rect: &Rect| bodies.iter().filter(|body| body.intersects(*rect)).count();
            place = pulled_in.filter(allowed).min_by_key(covered);
            placed.retain(|(_, other)| place.is_none_or(|place| !place.intersects(*other)));
        }
        placed.extend(place.map(|place| (index, place)));
    }
    let mut places = vec![None; requests.len()];
    placed.into_iter().for_each(|(index, place)| places[index] = Some(place));
    places
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    const WINDOW: Rect = Rect { min: pos2(0.0, 0.0), max: pos2(1280.0, 720.0) };

    #[test]
    fn on_a_crowded_table_nothing_overlaps_and_the_tip_is_always_shown() {
        let (mut rng, mut shown) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        let panels = [WINDOW.with_max_x(190.0).with_max_y(400.0), WINDOW.with_min_x(980.0)];
        for crowd in 1..60 {
            let mut body = |_| {
                Rect::from_center_size(
                    pos2(rng.random_range(200.0..970.0), rng.random_range(0.0..720.0)),
                    vec2(70.0, 50.0),
                )
            };
            let bodies: Vec<_> = (0..crowd).map(&mut body).collect();
            let about = |rank, subject, size| Request { rank, subject, size };
            let mut requests = vec![about(Rank::Tip, bodies[0], vec2(300.0, 160.0))];
            for &body in &bodies {
                requests.push(about(Rank::Name, body, vec2(rng.random_range(50.0..150.0), 40.0)));
                requests.push(about(Rank::Tag, Rect::from_pos(body.center()), vec2(60.0, 16.0)));
            }
            let places = lay_out(&requests, WINDOW, &panels, &bodies, &[]);
            assert!(places[0].is_some());
            let places: Vec<_> = places.into_iter().flatten().collect();
            for (index, place) in places.iter().enumerate() {
                let mut others = places[..index]
                    .iter()
                    .chain(&panels)
                    .chain(bodies.iter().filter(|_| index > 0));
                assert!(
                    WINDOW.contains_rect(*place)
                        && others.all(|other| !other.intersects(place.shrink(0.6)))
                );
            }
            shown += places.len();
        }
        assert!(shown > 2500, "{shown}");
    }

    #[test]
    fn a_tip_that_is_larger_than_the_window_is_left_out() {
        let tip = Request { rank: Rank::Tip, subject: Rect::ZERO, size: vec2(300.0, 900.0) };
        assert_eq!(lay_out(&[tip], WINDOW, &[], &[], &[]), [None]);
    }

    #[test]
    fn every_ship_of_a_stack_keeps_its_name() {
        let at = |ship: u8| WINDOW.center() + Vec2::angled(f32::from(ship)) * 25.0;
        let bodies: Vec<_> =
            (0..6).map(|ship| Rect::from_center_size(at(ship), vec2(40.0, 30.0))).collect();
        let names: Vec<_> = bodies
            .iter()
            .map(|&subject| Request { rank: Rank::Name, subject, size: vec2(96.0, 42.0) })
            .collect();
        assert!(lay_out(&names, WINDOW, &[], &bodies, &[]).iter().all(Option::is_some));
    }
}
