//! Each wing's name and strength, beside its ships, and from close by the ships' own marks.

use bevy::prelude::{Query, RelationshipTarget, Vec2};
use bevy_egui::egui::{Align2, Rect, vec2};

use super::{Label, Rank, ships::flag};
use crate::{
    app::{
        table::{
            formations::Swarming,
            surface::Surface,
            units::{Flag, Focus, Formation, ShipData, ShipDataItem, Squadrons},
        },
        theme, widgets,
    },
    game::ShipId,
};

/// With its stations closer than this on the screen, only a wing's leaders are marked.
const SPACING_OF_SHIPS: f32 = 17.0;
const SPACING_OF_NAMES: f32 = 44.0;

/// `facts` gives the tooltip of the ship under the pointer.
pub fn show(
    surface: &Surface,
    squadrons: &Squadrons,
    ships: &Query<(ShipData, &Swarming)>,
    focus: Focus,
    facts: impl Fn(ShipId) -> Vec<String>,
) {
    for (id, &formation) in surface.wings.iter().filter(|(_, formation)| formation.radius > 0.0) {
        let (data, painter) = (&squadrons[id], &surface.painter);
        let living =
            || ships.iter_many(data.members.iter()).filter(|(ship, _)| ship.activity.on_table());
        let body =
            living().map(|(_, drawn)| surface.square(drawn.body.at, 0.55 * drawn.body.length));
        let body = body.fold(Rect::NOTHING, Rect::union);
        let Some(wing) = data.wing.as_ref().filter(|_| painter.clip_rect().intersects(body)) else {
            continue;
        };
        let chosen = focus.wing == Some(*id);
        if chosen {
            painter.circle_stroke(
                surface.framing.to_screen(formation.at),
                formation.radius * surface.framing.zoom,
                (1.5, theme::TEXT.gamma_multiply(0.6)),
            );
        }
        surface.keep_clear(body);
        for (ship, drawn) in living() {
            marks(surface, formation, drawn.body.at, &ship, &facts);
        }
        let (side, share) = (data.allegiance.0, wing.strength.size.share());
        let name = format!(
            "{} {} · {}",
            theme::side_mark(side),
            data.squadron.name,
            wing.strength.ships.left
        );
        let loss = surface.likely_loss(*id);
        let left =
            wing.strength.size.less(loss.as_ref().map_or(0.0, |loss| loss.amounts[2])).share();
        let rank = if chosen || loss.is_some() { Rank::Chosen } else { Rank::Name };
        let notes: Vec<_> =
            wing.badges.0.iter().cloned().chain(loss.map(|loss| loss.note)).collect();
        surface.label(Label::plate(
            painter,
            rank,
            body,
            (&name, theme::side_colour(side)),
            &[(left, share, theme::HULL)],
            &notes,
        ));
    }
}

fn marks(
    surface: &Surface,
    formation: Formation,
    at: Vec2,
    ship: &ShipDataItem,
    facts: impl Fn(ShipId) -> Vec<String>,
) {
    let (spacing, painter) = (formation.spacing * surface.framing.zoom, &surface.painter);
    if spacing < SPACING_OF_SHIPS && *ship.insignia == Default::default() {
        return;
    }
    let hull = ship.bars.hull;
    let centre = surface.framing.to_screen(at);
    if let Some(rank) = ship.insignia.flag {
        let size = spacing.clamp(30.0, 50.0) * if rank == Flag::Fleet { 0.6 } else { 0.4 };
        flag(painter, centre + vec2(0.15, -0.25) * spacing, size);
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
            Rect::from_center_size(centre + vec2(0.0, 0.42 * spacing), vec2(0.6 * spacing, 3.0));
        widgets::bar(painter, track, hull.share(), theme::HULL);
    }
    if let Some(name) = ship.badges.0.first().filter(|_| spacing >= SPACING_OF_NAMES) {
        surface.tag(centre, name, theme::TEXT);
    }
    if surface.pointer.is_some_and(|pointer| pointer.distance(at) < 0.45 * formation.spacing) {
        let lines: Vec<_> = [ship.kind()].into_iter().chain(facts(ship.ship.id)).collect();
        surface.tip(at, &ship.ship.name, &lines, theme::LINE);
    }
}
