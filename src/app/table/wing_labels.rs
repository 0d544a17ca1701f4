//! What is written on wings: a counter from afar, and the ships' own marks from close by.

use bevy::prelude::{Query, RelationshipTarget};
use bevy_egui::egui::{Align2, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::{
    labels,
    surface::Surface,
    units::{
        Flag, Focus, Formation, ShipData, ShipDataItem, SquadronDataItem, Squadrons, WingDataItem,
    },
};
use crate::{
    app::{theme, widgets},
    game::{ShipId, Side},
};

/// With its stations closer than this on the screen, a wing reads as a counter.
const SPACING_OF_SHIPS: f32 = 17.0;
const SPACING_OF_NAMES: f32 = 34.0;

/// `facts` gives the tooltip of the ship under the pointer.
pub fn show(
    surface: &Surface,
    squadrons: &Squadrons,
    ships: &Query<ShipData>,
    focus: Focus,
    facts: impl Fn(ShipId) -> Vec<String>,
) {
    for (id, formation) in surface.wings.iter().filter(|(_, formation)| formation.radius > 0.0) {
        let data = &squadrons[id];
        let Some(wing) = &data.wing else { continue };
        let (centre, zoom) = (surface.framing.to_screen(formation.at), surface.framing.zoom);
        let (radius, spacing) = (formation.radius * zoom, formation.spacing * zoom);
        if !surface.painter.clip_rect().expand(radius).contains(centre) {
            continue;
        }
        if focus.wing == Some(*id) {
            surface.painter.circle_stroke(centre, radius, (1.5, theme::TEXT.gamma_multiply(0.7)));
        }
        if spacing < SPACING_OF_SHIPS {
            counter(surface, centre, data, wing);
            continue;
        }
        for ship in ships.iter_many(data.members.iter()).filter(|ship| ship.activity.on_table()) {
            marks(surface, *formation, &ship, &facts);
        }
        let side = data.allegiance.0;
        let name = format!(
            "{} {} · Size {}",
            theme::side_mark(side),
            data.squadron.name,
            wing.strength.size.left
        );
        surface.tag(centre + vec2(0.0, radius + 2.0), &name, theme::side_colour(side));
        badges(surface, centre + vec2(0.0, radius + 18.0), wing);
    }
}

fn badges(surface: &Surface, at: Pos2, wing: &WingDataItem) {
    if !wing.badges.0.is_empty() {
        surface.tag(at, &wing.badges.0.join(" · "), theme::GOLD);
    }
}

fn counter(surface: &Surface, centre: Pos2, data: &SquadronDataItem, wing: &WingDataItem) {
    let (painter, side) = (&surface.painter, data.allegiance.0);
    let colour = theme::side_colour(side);
    let name = format!("{} {}", theme::side_mark(side), data.squadron.name);
    let name = painter.layout_no_wrap(name, theme::bold(11.0), colour);
    let rect = Rect::from_center_size(centre, vec2((name.size().x + 12.0).max(56.0), 44.0));
    let corners = if side == Side::First { 10.0 } else { 0.0 };
    painter.rect(
        rect,
        corners,
        theme::PANEL.gamma_multiply(0.92),
        Stroke::new(1.5, colour),
        StrokeKind::Middle,
    );
    painter.galley(rect.center_top() + vec2(-name.size().x / 2.0, 3.0), name, colour);
    painter.text(
        centre + vec2(0.0, 3.0),
        Align2::CENTER_CENTER,
        wing.strength.ships.left,
        theme::bold(15.0),
        theme::TEXT,
    );
    let track = Rect::from_center_size(centre + vec2(0.0, 16.0), vec2(rect.width() - 16.0, 3.0));
    widgets::bar(painter, track, wing.strength.size.share(), theme::HULL);
    badges(surface, rect.center_bottom() + vec2(0.0, 10.0), wing);
}

fn marks(
    surface: &Surface,
    formation: Formation,
    ship: &ShipDataItem,
    facts: impl Fn(ShipId) -> Vec<String>,
) {
    let (at, painter) = (formation.station(ship.position.at), &surface.painter);
    let (centre, spacing) =
        (surface.framing.to_screen(at), formation.spacing * surface.framing.zoom);
    let (corner, hull) = (centre + vec2(0.25, -0.2) * spacing, ship.bars.hull);
    if let Some(flag) = ship.insignia.flag {
        labels::flag(
            painter,
            corner,
            (spacing * if flag == Flag::Fleet { 0.6 } else { 0.4 }).min(30.0),
        );
    }
    if ship.insignia.star {
        painter.text(
            centre - vec2(0.3, 0.3) * spacing,
            Align2::CENTER_CENTER,
            '★',
            theme::regular(13.0),
            theme::GOLD,
        );
    }
    if hull.left < hull.full {
        let track =
            Rect::from_center_size(centre + vec2(0.0, 0.38 * spacing), vec2(0.6 * spacing, 3.0));
        widgets::bar(painter, track, hull.share(), theme::HULL);
    }
    if let Some(name) = ship.badges.0.first().filter(|_| spacing >= SPACING_OF_NAMES) {
        surface.tag(centre + vec2(0.0, 0.38 * spacing + 10.0), name, theme::TEXT);
    }
    if surface.pointer.is_some_and(|pointer| pointer.distance(at) < 0.45 * formation.spacing) {
        let lines: Vec<_> = [ship.kind()].into_iter().chain(facts(ship.ship.id)).collect();
        surface.tip(at, &ship.ship.name, &lines, theme::LINE);
    }
}
