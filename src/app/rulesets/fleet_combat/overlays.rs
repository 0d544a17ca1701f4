//! The lines between paired wings.

use bevy_egui::egui::Color32;

use super::View;
use crate::{
    app::{table::surface::Surface, theme},
    rules::fleet_combat::{WingId, state::Stage},
};

pub fn pairings(surface: &Surface, view: &View) {
    // During the fighting, the wings' own moves show who is paired.
    for engagement in view.engagements.iter().filter(|_| !matches!(view.stage, Stage::Fighting(..)))
    {
        for &wing in &engagement.attackers {
            let colour = theme::side_colour(view.wing(wing).side).gamma_multiply(0.7);
            let name = engagement.combined.map(|pattern| &view.roster.pattern(pattern).name[..]);
            arrow(
                surface,
                wing,
                engagement.target,
                colour,
                name.filter(|_| wing == engagement.attackers[0]),
            );
        }
    }
}

/// From the edge of one formation to the edge of the other.
pub fn arrow(
    surface: &Surface,
    wing: WingId,
    target: WingId,
    colour: Color32,
    label: Option<&str>,
) {
    let (Some(from), Some(to)) = (surface.wings.get(&wing), surface.wings.get(&target)) else {
        return;
    };
    let ahead = (to.at - from.at).normalize_or_zero();
    let [tail, tip] = [from.at + ahead * from.radius, to.at - ahead * to.radius]
        .map(|at| surface.framing.to_screen(at));
    surface.arrow([tail, tip], colour);
    if let Some(label) = label {
        surface.tag(tail.lerp(tip, 0.25), label, theme::GOLD);
    }
}

pub fn ring(surface: &Surface, wing: WingId, width: f32) {
    if let Some(wing) = surface.wings.get(&wing) {
        let radius = wing.radius * surface.framing.zoom + 3.0;
        surface.painter.circle_stroke(
            surface.framing.to_screen(wing.at),
            radius,
            (width, theme::GOLD),
        );
    }
}
