//! Silhouettes, drawn in panels.

use bevy_egui::egui::{
    Color32, ColorImage, Id, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions, emath::Rot2,
    vec2,
};

use crate::app::shell::art;

/// `heading` is in radians, clockwise from the right.
pub fn draw(
    painter: &Painter,
    silhouette: &str,
    centre: Pos2,
    width: f32,
    heading: f32,
    tint: Color32,
) {
    let rect = Rect::from_center_size(centre, vec2(width, width));
    if !painter.clip_rect().intersects(rect) {
        return;
    }
    // A small one has a texture of its own, since egui makes no mipmaps.
    let size = if width > 56.0 { 256 } else { 64 };
    let (ctx, id) = (painter.ctx(), Id::new((silhouette, size)));
    let texture = ctx.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let image = ColorImage::from_rgba_unmultiplied(
            [size as usize; 2],
            &art::ship_pixels(silhouette, size),
        );
        let texture = ctx.load_texture("silhouette", image, TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let mut mesh = Mesh::with_texture(texture.id());
    mesh.add_rect_with_uv(rect, Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)), tint);
    mesh.rotate(Rot2::from_angle(heading), centre);
    painter.add(mesh);
}
