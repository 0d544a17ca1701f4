//! Terrain, deployment zones and places to hold, as they are seen on a table.

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_egui::egui::{Color32, Painter, Stroke};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    board::{Board, Grid},
    framing::Framing,
    layer,
    surface::Surface,
};
use crate::{
    app::{
        art::{planet::HALO, scenery::Picture},
        theme,
    },
    game::{Area, Patch, Place, Scoring, Side, Terrain, Zone, capitalised},
};

/// A field of any size has no more rocks than this.
const MOST_ROCKS: usize = 1500;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, lay_out.run_if(resource_changed_or_removed::<Scenery>));
}

#[derive(Resource, Clone, Default)]
pub struct Scenery {
    /// From the back to the front.
    pub pieces: Vec<Piece>,
    terrain: Vec<(Terrain, Edge)>,
    zones: [Edge; 2],
    places: Vec<Edge>,
}

type Edge = Vec<[Vec2; 2]>;

#[derive(Clone, Copy)]
pub struct Piece {
    pub picture: Picture,
    pub at: Vec2,
    pub width: f32,
}

pub fn colour_of(kind: Terrain) -> Color32 {
    match kind {
        Terrain::Asteroids => Color32::from_rgb(190, 170, 140),
        Terrain::Nebula => Color32::from_rgb(205, 135, 235),
        Terrain::Planet => theme::MUTED,
    }
}

impl Scenery {
    pub fn new(board: &Board, terrain: &[Patch], zones: &[Zone], places: &[Place]) -> Self {
        let of_kind = |kind| terrain.iter().filter(move |patch| patch.kind == kind);
        let areas = |kind| of_kind(kind).map(|patch| patch.area()).collect::<Vec<_>>();
        let mut pieces: Vec<_> =
            of_kind(Terrain::Nebula).flat_map(|patch| clouds(board, patch.area())).collect();
        pieces.extend(of_kind(Terrain::Planet).map(|&patch| planet(board, patch)));
        pieces.extend(rocks(board, &areas(Terrain::Asteroids)));
        let edge = |areas: &[Area]| if has_places(board) { board.edge(areas) } else { Vec::new() };
        Self {
            pieces,
            terrain: Terrain::ALL.map(|kind| (kind, edge(&areas(kind)))).into(),
            zones: Side::BOTH.map(|side| edge(&Zone::areas_of(zones, side).collect::<Vec<_>>())),
            places: places.iter().map(|place| edge(&[place.area()])).collect(),
        }
    }

    /// `holder` says who holds the place with that number.
    pub fn draw_edges(
        &self,
        painter: &Painter,
        framing: Framing,
        with_zones: bool,
        holder: impl Fn(usize) -> Option<Side>,
    ) {
        let draw = |edge: &Edge, stroke: Stroke| {
            edge.iter().for_each(|line| {
                _ = painter.line_segment(line.map(|at| framing.to_screen(at)), stroke)
            });
        };
        for (kind, edge) in &self.terrain {
            draw(edge, Stroke::new(1.0, colour_of(*kind).gamma_multiply(0.5)));
        }
        for (edge, side) in self.zones.iter().zip(Side::BOTH).filter(|_| with_zones) {
            draw(edge, Stroke::new(1.5, theme::side_colour(side).gamma_multiply(0.6)));
        }
        for (place, edge) in self.places.iter().enumerate() {
            draw(edge, Stroke::new(2.0, holder(place).map_or(theme::GOLD, theme::side_colour)));
        }
    }
}

/// Each place's name, over its top, with the mark of whoever held it at the last count.
pub fn name_places(surface: &Surface, board: &Board, places: &[Place], score: Scoring) {
    for (number, place) in places.iter().enumerate() {
        let (top, name) =
            (board.point(place.at) - Vec2::Y * board.reach(place.area()), capitalised(&place.name));
        let (name, colour) = match score.holder(number) {
            Some(side) => (format!("{} {name}", theme::side_mark(side)), theme::side_colour(side)),
            None => (name, theme::GOLD),
        };
        surface.tag(surface.framing.to_screen(top), &name, colour);
    }
}

/// Otherwise terrain covers the whole battle.
fn has_places(board: &Board) -> bool {
    !matches!(board.grid, Grid::None)
}

/// The same spot always gets the same look.
fn rng_at((x, y): (i16, i16)) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(u64::from(x as u16) << 16 | u64::from(y as u16))
}

fn clouds(board: &Board, area: Area) -> Vec<Piece> {
    let mut rng = rng_at(area.at);
    let (centre, reach, spread) = match has_places(board) {
        true => (board.point(area.at), board.reach(area), Vec2::splat(0.12 * board.reach(area))),
        false => (
            board.bounds.center(),
            0.3 * board.bounds.size().max_element(),
            board.bounds.half_size(),
        ),
    };
    let cloud = |side: f32| Piece {
        picture: Picture::Cloud(rng.random_range(0..Picture::FORMS)),
        at: centre + spread * Vec2::new(side, rng.random_range(-0.6..0.6)) * 0.6,
        width: 2.9 * reach,
    };
    [-1.0, 1.0].map(cloud).into()
}

/// With no table, it lies behind the side that holds it.
fn planet(board: &Board, patch: Patch) -> Piece {
    let picture = Picture::Planet(rng_at(patch.at).random_range(0..Picture::FORMS));
    let along = patch.held_by.map_or(0.0, |side| [-0.8, 0.8][side.index()]);
    let (at, radius) = match has_places(board) {
        true if board.hexes().is_empty() => (board.point(patch.at), board.reach(patch.area())),
        // It stays inside the hexes that it fills.
        true => (board.point(patch.at), 0.88 * board.reach(patch.area())),
        false => (
            board.bounds.center() + board.bounds.half_size() * Vec2::new(along, 0.7),
            0.13 * board.bounds.width(),
        ),
    };
    Piece { picture, at, width: 2.0 * HALO * radius }
}

/// One near each point of a lattice, so that they are as thick where patches overlap as anywhere.
fn rocks(board: &Board, areas: &[Area]) -> Vec<Piece> {
    let square = |&area: &Area| match has_places(board) {
        true => Rect::from_center_half_size(board.point(area.at), Vec2::splat(board.reach(area)))
            .intersect(board.bounds),
        false => board.bounds.inflate(0.2 * board.bounds.width()),
    };
    let Some(bounds) = areas.iter().map(square).reduce(|all, one| all.union(one)) else {
        return Vec::new();
    };
    let covered: f32 = areas.iter().map(|area| square(area).size().element_product()).sum();
    let closest = if has_places(board) { 0.5 * board.counter } else { board.bounds.width() / 15.0 };
    let step =
        closest.max((covered.min(bounds.size().element_product()) / MOST_ROCKS as f32).sqrt());
    let [least, most] = [bounds.min, bounds.max].map(|corner| (corner / step).round().as_i16vec2());
    let lattice =
        (least.y..=most.y).flat_map(|row| (least.x..=most.x).map(move |column| (column, row)));
    let rock = |spot: (i16, i16)| {
        let mut rng = rng_at(spot);
        let at = (Vec2::new(spot.0.into(), spot.1.into())
            + Vec2::new(rng.random(), rng.random()) * 0.8
            - 0.4)
            * step;
        let size = if has_places(board) { 1.0 } else { 0.45 };
        let width = step * size * (0.45 + 0.85 * rng.random::<f32>().powi(3));
        let is_inside = !has_places(board) || areas.iter().any(|&area| board.covers(area, at));
        is_inside.then(|| Piece {
            picture: Picture::Rock(rng.random_range(0..Picture::FORMS)),
            at,
            width,
        })
    };
    lattice.filter_map(rock).collect()
}

#[derive(Component)]
struct Laid;

fn lay_out(
    mut commands: Commands,
    scenery: Option<Res<Scenery>>,
    laid: Query<Entity, With<Laid>>,
    mut images: ResMut<Assets<Image>>,
    mut painted: Local<HashMap<Picture, Handle<Image>>>,
) {
    laid.iter().for_each(|piece| commands.entity(piece).despawn());
    for &Piece { picture, at, width } in scenery.iter().flat_map(|scenery| &scenery.pieces) {
        let image = painted.entry(picture).or_insert_with(|| images.add(image_of(picture))).clone();
        // Each picture has a depth of its own, so that all its pieces are one draw call.
        let depth = match picture {
            Picture::Cloud(form) => form,
            Picture::Planet(form) => Picture::FORMS + form,
            Picture::Rock(form) => 2 * Picture::FORMS + form,
        };
        let sprite = Sprite { image, custom_size: Some(Vec2::splat(width)), ..default() };
        commands.spawn((
            Laid,
            sprite,
            super::in_world(at, 0.0, layer::TERRAIN + 0.1 * f32::from(depth)),
        ));
    }
}

/// A sprite's colours are not multiplied by their coverage, so a planet's air is given some.
fn image_of(picture: Picture) -> Image {
    let straight = |pixel: Vec4| {
        let cover = pixel.max_element().min(1.0);
        let colour = pixel.truncate() / cover.max(f32::EPSILON);
        Color::linear_rgba(colour.x, colour.y, colour.z, cover).to_srgba().to_u8_array()
    };
    let (width, pixels) = (picture.width() as u32, picture.paint(picture.width()));
    let size = Extent3d { width, height: width, depth_or_array_layers: 1 };
    let bytes = pixels.into_iter().flat_map(straight).collect();
    Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
