//! One die.

use bevy_egui::egui::{Color32, Context, Id, Painter, Pos2, Shape, Stroke, emath::Rot2, vec2};

use crate::{app::theme, game::DieLook};

#[derive(Clone)]
struct Negative;

/// A handout swaps light and dark, and the die that the rules call black must still print black.
pub fn draw_for_a_negative(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Negative));
}

/// Its fill, its edge and its ink.
fn colours(ctx: &Context, look: Option<DieLook>) -> (Color32, Color32, Color32) {
    let is_negative = || ctx.data(|data| data.get_temp::<Negative>(Id::NULL)).is_some();
    match look {
        None => (theme::ARMOR, theme::TEXT, theme::SPACE),
        Some(DieLook::Success) => (theme::GOLD, theme::GOLD, theme::SPACE),
        Some(DieLook::Failure) => (theme::CARD, theme::MUTED, theme::MUTED),
        Some(DieLook::Red) => (theme::RED, theme::TEXT, theme::TEXT),
        Some(DieLook::Black) if is_negative() => (Color32::WHITE, theme::TEXT, theme::SPACE),
        Some(DieLook::Black) => (Color32::BLACK, theme::TEXT, theme::TEXT),
    }
}

/// It shows no face until it has `landed`.
pub fn die(
    painter: &Painter,
    centre: Pos2,
    (width, least_font): (f32, f32),
    spin: f32,
    landed: Option<(u8, DieLook)>,
) -> Vec<Shape> {
    let outline =
        [(0.0, -0.49), (0.46, -0.1), (0.4, 0.22), (0.0, 0.47), (-0.4, 0.22), (-0.46, -0.1)];
    let outline = outline.map(|(x, y)| centre + Rot2::from_angle(spin) * vec2(x, y) * width);
    let (fill, edge, ink) = colours(painter.ctx(), landed.map(|(_, look)| look));
    let face = landed.map(|(face, _)| {
        let face = painter.layout_no_wrap(
            face.to_string(),
            theme::bold((width * 0.44).round().max(least_font)),
            ink,
        );
        Shape::galley(centre - face.size() / 2.0, face, ink)
    });
    [Shape::convex_polygon(outline.to_vec(), fill, Stroke::new(1.0, edge))]
        .into_iter()
        .chain(face)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_black_die_is_white_only_in_a_negative() {
        let ctx = Context::default();
        assert_eq!(colours(&ctx, Some(DieLook::Black)).0, Color32::BLACK);
        draw_for_a_negative(&ctx);
        assert_eq!(colours(&ctx, Some(DieLook::Black)).0, Color32::WHITE);
    }
}
