// The sky and the grid, in one pass, since a software renderer pays for every pixel of each.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// The board's least x and y, and its greatest.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> bounds: vec4<f32>;
// Whether it has hexes, the width of a hex or a square, a pixel's width, and the lines' brightness.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> grid: vec4<f32>;
// The point around which the lines are brighter, how far, and by how much.
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> focus: vec4<f32>;
// The square root of its colour.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var sky: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var sky_sampler: sampler;

const HEX = vec2(1.0, 1.7320508);

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let root = textureSampleLevel(sky, sky_sampler, in.uv, 0.0).rgb;
    let point = vec2(in.world_position.x, -in.world_position.y);

    let even = point - HEX * round(point / HEX);
    let odd = point - HEX * (floor(point / HEX) + 0.5);
    let in_hex = select(odd, even, dot(even, even) < dot(odd, odd));
    let to_hex_edge = 0.5 - max(abs(in_hex.x), dot(abs(in_hex), HEX * 0.5));
    let in_square = abs(point - grid.y * round(point / grid.y));
    let hexes = grid.x > 0.5;
    let to_edge = select(min(in_square.x, in_square.y), to_hex_edge, hexes);
    // A hex is on the board if its centre is well within the bounds.
    let cell = select(point, point - in_hex, hexes);
    let margin = 0.5 * grid.x;
    let on_board = all(cell >= bounds.xy + margin) && all(cell <= bounds.zw - margin);

    let offset = (point - focus.xy) / focus.z;
    let near = max(1.0 - dot(offset, offset), 0.0);
    let line = max(1.0 - to_edge / grid.z, 0.0) * f32(on_board) * grid.w * (1.0 + focus.w * near * near);
    return vec4(root * root + line * vec3(0.5, 0.75, 1.3), 1.0);
}
