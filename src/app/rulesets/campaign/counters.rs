//! The task forces' counters on the star chart.

use std::collections::BTreeMap;

use bevy::prelude::{StableInterpolate, Vec2};
use bevy_egui::egui::{Align2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::{ControlContext, View, chart::Chart, drawing::SMALLEST_IN_FULL};
use crate::{
    app::{
        table::{surface::Surface, units::Activity},
        theme, widgets,
    },
    campaign::state::{Force, ForceId},
    game::Side,
    rules::star_cruiser::map::Place,
};

const SETTLING_RATE: f32 = 8.0;
const NARROWEST: f32 = 34.0;
const WIDEST_WORDS: f32 = 190.0;
const HEIGHT: f32 = 19.0;

/// Where each counter in sight is drawn, on its way to its place.
#[derive(Default)]
pub struct Counters(BTreeMap<ForceId, Vec2>);

/// Its side and how many ships it has, and from near by its name and whether it is out of action.
fn words(view: &View, (id, force): (ForceId, &Force), activity: Activity, is_near: bool) -> String {
    let (mark, name) = (theme::side_mark(force.side), view.known_name(id));
    let count = if force.ships.is_empty() { "?".to_owned() } else { force.ships.len().to_string() };
    match activity {
        _ if !is_near => format!("{mark}{count}"),
        Activity::Acting(state) if view.is_out_of_action(force) => {
            format!("{mark}{count} {name} · {state}")
        }
        _ => format!("{mark}{count} {name}"),
    }
}

/// How many counters to the right of the middle of its place's row it lies.
fn place_in_row(view: &View, id: ForceId, at: Place) -> f32 {
    let row: Vec<_> = view.forces().filter(|(_, other)| other.at == at).map(|(id, _)| id).collect();
    row.partition_point(|&other| other < id) as f32 - (row.len() - 1) as f32 / 2.0
}

impl Counters {
    /// Returns the one under the pointer.
    pub fn draw(
        &mut self,
        surface: &Surface,
        context: &ControlContext,
        [selected, target]: [Option<ForceId>; 2],
    ) -> Option<ForceId> {
        let (view, painter) = (context.view, &surface.painter);
        let pointer = surface.pointer.map(|at| surface.framing.to_screen(at));
        let planet = Chart::of(view).planet_radius(surface);
        let (is_near, mut hovered, mut taken) =
            (planet >= SMALLEST_IN_FULL, None, Vec::<Rect>::new());
        // They go under all the counters.
        let (under, mut tethers) = (painter.add(Shape::Noop), Vec::new());
        self.0.retain(|&id, _| view.force(id).is_some());
        for (&id, formation) in &surface.wings {
            let (Some(force), Some(wing)) = (view.force(id), &context.squadrons[&id].wing) else {
                continue;
            };
            let drawn = self.0.entry(id).or_insert(formation.at);
            if drawn.distance(formation.at) * surface.framing.zoom > 0.5 {
                let seconds = painter.ctx().input(|input| input.stable_dt.min(0.1));
                drawn.smooth_nudge(&formation.at, SETTLING_RATE, seconds);
                painter.ctx().request_repaint();
            }
            let is_out = view.is_out_of_action(force);
            let is_dim = is_out || *wing.activity == Activity::Done;
            let colour =
                theme::side_colour(force.side).gamma_multiply(if is_dim { 0.75 } else { 1.0 });
            let text = words(view, (id, force), *wing.activity, is_near);
            let text = widgets::fitted(painter, &text, theme::bold(11.5), colour, WIDEST_WORDS);

            let (place, in_orbit) =
                (surface.framing.to_screen(*drawn), matches!(force.at, Place::Orbit(_)));
            let along =
                if is_near { 0.0 } else { place_in_row(view, id, force.at) * (NARROWEST + 3.0) };
            let above = if in_orbit { planet + HEIGHT / 2.0 + 8.0 } else { 0.0 };
            let size = vec2((text.size().x + 10.0).max(NARROWEST), HEIGHT);
            let mut rect = Rect::from_center_size(place + vec2(along, -above), size);
            // Named ones pile up, and from afar a system's places are closer than a counter is wide.
            while let Some(other) = taken.iter().find(|other| other.intersects(rect)) {
                let up = other.top() - rect.bottom() - 2.0;
                let down = other.bottom() - rect.top() + 2.0;
                rect = rect.translate(vec2(0.0, if in_orbit { up } else { down }));
            }
            taken.push(rect);
            // Among others, it may stand nearer to another place than to its own.
            let foot =
                place + (rect.center() - place).normalized() * if in_orbit { planet } else { 0.0 };
            if !rect.contains(foot) {
                let stroke = (1.5, theme::side_colour(force.side));
                tethers.push(Shape::line_segment([rect.clamp(foot), foot], stroke));
            }
            surface.keep_clear(rect);
            surface.labels.borrow_mut().worded.push(rect);
            hovered = hovered.or(pointer.filter(|&pointer| rect.contains(pointer)).map(|_| id));

            let edge = match Some(id) {
                this if this == target => Stroke::new(2.5, theme::GOLD),
                this if this == selected || this == hovered => Stroke::new(2.0, theme::TEXT),
                _ => Stroke::new(1.2, colour),
            };
            let rounding = if force.side == Side::First { 8.0 } else { 1.0 };
            painter.rect(rect, rounding, theme::SPACE, edge, StrokeKind::Middle);
            painter.galley(
                Align2::CENTER_CENTER.anchor_size(rect.center(), text.size()).min,
                text,
                colour,
            );
            if is_out {
                let keel = [rect.left_bottom(), rect.right_bottom()];
                painter.extend(Shape::dashed_line(&keel, (2.5, theme::GOLD), 4.0, 3.5));
            }
        }
        painter.set(under, tethers);
        hovered
    }
}
