//! Hulls, planets and terrain, drawn in panels and on the star chart.

use std::hash::Hash;

use bevy::math::Vec4;
use bevy_egui::egui::{
    Color32, ColorImage, Id, Mesh, Painter, Pos2, Rect, Rgba, TextureHandle, TextureOptions,
    emath::Rot2, vec2,
};

use crate::{
    app::{
        art::{
            Look, SUN,
            bake::{EXTENT, LENGTH},
            planet::{HALO, Planet},
        },
        table::{
            framing::Framing,
            scenery::{Piece, Scenery},
        },
    },
    campaign::looks::Climate,
    game::Side,
};

/// `heading` is in radians, clockwise from the right.
pub fn hull(painter: &Painter, look: &Look, side: Side, centre: Pos2, length: f32, heading: f32) {
    let [min, max] =
        [EXTENT.min, EXTENT.max].map(|corner| centre + vec2(corner.x, corner.y) * length / LENGTH);
    if !painter.clip_rect().expand(length).contains(centre) {
        return;
    }
    // egui makes no mipmaps, so each size has a texture of its own.
    let pixels = (max.x - min.x) * painter.pixels_per_point();
    let width = [48, 96, 192, 384].into_iter().find(|&width| width as f32 >= pixels).unwrap_or(768);
    let paint = || {
        let maps =
            if width < 384 { look.maps(side, 2 * width).halved() } else { look.maps(side, width) };
        maps.lit().collect()
    };
    let mut mesh = textured(painter, (look, side), [width, width / 2], Rect { min, max }, paint);
    mesh.rotate(Rot2::from_angle(heading), centre);
    painter.add(mesh);
}

pub fn planet(painter: &Painter, climate: Climate, seed: u64, centre: Pos2, radius: f32) {
    let width = if radius * painter.pixels_per_point() > 20.0 { 96 } else { 40 };
    let paint = || Planet::new(climate, seed, SUN).picture(width);
    let rect = Rect::from_center_size(centre, vec2(2.0, 2.0) * radius * HALO);
    painter.add(textured(painter, (climate, seed), [width; 2], rect, paint));
}

/// A small table's terrain, with the edges of its terrain, zones and places.
pub fn scenery(painter: &Painter, framing: Framing, scenery: &Scenery) {
    for &Piece { picture, at, width } in &scenery.pieces {
        let rect = Rect::from_center_size(framing.to_screen(at), vec2(width, width) * framing.zoom);
        let pixels = picture.width() / 2;
        painter.add(textured(painter, picture, [pixels; 2], rect, || picture.paint(pixels)));
    }
    scenery.draw_edges(painter, framing, true, |_| None);
}

/// A disc of light that fades from its centre.
pub fn glow(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    const RINGS: u32 = 4;
    const SPOKES: u32 = 24;
    let mut mesh = Mesh::default();
    for (ring, spoke) in (0..=RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke))) {
        let (out, turn) = (ring as f32 / RINGS as f32, spoke as f32 / SPOKES as f32);
        let at =
            centre + bevy_egui::egui::Vec2::angled(turn * std::f32::consts::TAU) * out * radius;
        mesh.colored_vertex(at, colour.gamma_multiply((1.0 - out).powi(2)));
        if ring > 0 {
            let [this, next] = [spoke, (spoke + 1) % SPOKES].map(|spoke| ring * SPOKES + spoke);
            mesh.add_triangle(this, next, this - SPOKES);
            mesh.add_triangle(next, next - SPOKES, this - SPOKES);
        }
    }
    painter.add(mesh);
}

/// `paint` gives linear colours, multiplied by their coverage. It is called once for each key and size.
fn textured(
    painter: &Painter,
    key: impl Hash + std::fmt::Debug,
    size: [usize; 2],
    rect: Rect,
    paint: impl FnOnce() -> Vec<Vec4>,
) -> Mesh {
    let (ctx, id) = (painter.ctx(), Id::new((key, size)));
    let texture = ctx.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let colour = |pixel: Vec4| {
            Color32::from(Rgba::from_rgba_premultiplied(
                pixel.x.min(pixel.w),
                pixel.y.min(pixel.w),
                pixel.z.min(pixel.w),
                pixel.w,
            ))
        };
        let image = ColorImage::new(size, paint().into_iter().map(colour).collect());
        let texture = ctx.load_texture("picture", image, TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let mut mesh = Mesh::with_texture(texture.id());
    mesh.add_rect_with_uv(rect, Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)), Color32::WHITE);
    mesh
}
