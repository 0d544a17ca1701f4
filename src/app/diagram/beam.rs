//! A beam that narrows as it passes its gates.

use bevy::prelude::FloatExt;
use bevy_egui::egui::{Align2, Rect, Shape, Stroke, pos2, vec2};

use super::pen::{DIE, Pen};
use crate::{app::theme, game::diagram::Gate};

pub fn draw(pen: &mut Pen, area: Rect, gates: &[Gate], passed: usize) {
    let (em, step) = (pen.em, area.width() / gates.len() as f32);
    let (middle, strongest) =
        (area.top() + 4.15 * em, gates.iter().map(|gate| gate.strength).fold(1.0, f32::max));
    let half = |gate: &Gate| gate.strength / strongest * 1.6 * em;
    for (place, gate) in gates.iter().enumerate() {
        let left = area.left() + step * place as f32;
        // Only the last gate that it has passed is acted out.
        let through = if place + 1 == passed { pen.progress } else { f32::from(place < passed) };
        let colour = match gate.roll {
            _ if place >= passed => theme::MUTED.gamma_multiply(0.6),
            _ if place + 1 == passed => theme::GOLD,
            Some(_) => theme::SHIELDS,
            None => theme::TEXT,
        };
        let (before, after) = (half(&gates[place.saturating_sub(1)]), half(gate));
        let [neck, end] = [0.3, 1.0].map(|share: f32| left + step * share.min(through));
        let at_neck = before.lerp(after, (through / 0.3).min(1.0));
        for [(from, wide), (to, narrow)] in
            [[(left, before), (neck, at_neck)], [(neck, at_neck), (end, at_neck)]]
        {
            let corners = vec![
                pos2(from, middle - wide),
                pos2(to + 0.5, middle - narrow),
                pos2(to + 0.5, middle + narrow),
                pos2(from, middle + wide),
            ];
            if to > from && wide > 0.0 {
                pen.painter.add(Shape::convex_polygon(corners, theme::BLUE, Stroke::NONE));
            }
        }
        if gate.is_shield {
            let arc = (-6..=6_i8)
                .map(|step| f32::from(step) / 6.0)
                .map(|out| pos2(left + (out * out * 0.5 - 0.1) * em, middle + out * 1.8 * em));
            pen.painter.line(
                arc.collect(),
                Stroke::new(0.22 * em, if place < passed { theme::SHIELDS } else { colour }),
            );
        } else if place > 0 {
            pen.painter.vline(left, middle - 1.8 * em..=middle + 1.8 * em, (0.1 * em, colour));
        }
        let centre = left + step / 2.0;
        pen.paragraph(pos2(centre, middle + 1.85 * em), 2.0 * step, &gate.label, colour);
        if let Some((roll, succeeded)) = gate.roll.filter(|_| place < passed) {
            pen.die(
                pos2(centre, area.top() + DIE / 2.0 * em),
                DIE,
                (through > 0.3).then_some((roll, succeeded.into())),
            );
        }
        if through == 1.0 && !gate.text.is_empty() {
            let at = pos2(centre + 0.1 * em, middle);
            let ground =
                Rect::from_center_size(at, vec2(pen.width_of(&gate.text) + 0.2 * em, 1.2 * em));
            // A thin beam would be hidden behind its figure.
            let at = if after < 0.8 * em && after > 0.0 {
                at - vec2(0.0, after + 0.65 * em)
            } else {
                at
            };
            if after >= 0.8 * em {
                pen.painter.rect_filled(ground, 0.3 * em, theme::SPACE);
            }
            pen.strong(
                at,
                Align2::CENTER_CENTER,
                &gate.text,
                if place + 1 == passed { theme::GOLD } else { theme::TEXT },
            );
        }
    }
}
