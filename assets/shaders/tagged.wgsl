// The vertex stage of hulls and glows. Each carries its own settings in its mesh's tag, so that many
// share one material and are drawn together.

#import bevy_sprite::mesh2d_functions::{get_tag, get_world_from_local, mesh2d_position_local_to_clip}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat) tag: u32,
    // Its heading on the table, whose y runs down.
    @location(2) ahead: vec2<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) position: vec3<f32>, @location(2) uv: vec2<f32>) -> Corner {
    let place = get_world_from_local(instance);
    let ahead = vec2(place[0].x, -place[0].y) / max(length(place[0].xy), 1e-9);
    return Corner(mesh2d_position_local_to_clip(place, vec4(position, 1.0)), uv, get_tag(instance), ahead);
}
