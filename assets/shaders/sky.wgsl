// The sky and the grid, in one pass, since a software renderer pays for every pixel of each.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// The board's least x and y, and its greatest.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> bounds: vec4<f32>;
// A square's width and its inverse, the inverse of a line's width, and the lines' brightness.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> grid: vec4<f32>;
// The point around which the lines are brighter, the inverse of how far, and by how much.
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> focus: vec4<f32>;
// The square root of its colour.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var sky: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var sky_sampler: sampler;

const HEX = vec2(1.0, 1.7320508);

// How far the point is from the nearest line. Off the board it is far from any.
fn to_line(point: vec2<f32>) -> f32 {
#ifdef HEXES
    // Each quarter of the lattice's rectangle has a hex's centre at two opposite corners.
    let centre = HEX * round(point * (1.0 / HEX));
    let even = abs(point - centre);
    let odd = HEX * 0.5 - even;
    let reach = vec2(max(even.x, dot(even, HEX * 0.5)), max(odd.x, dot(odd, HEX * 0.5)));
    let cell = select(centre + sign(point - centre) * HEX * 0.5, centre, reach.x < reach.y);
    let on_board = all(cell >= bounds.xy + 0.5) && all(cell <= bounds.zw - 0.5);
    return select(1e9, 0.5 - min(reach.x, reach.y), on_board);
#else
    let offset = abs(point - grid.x * round(point * grid.y));
    return select(1e9, min(offset.x, offset.y), all(point >= bounds.xy) && all(point <= bounds.zw));
#endif
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let root = textureSampleLevel(sky, sky_sampler, in.uv, 0.0).rgb;
    var colour = root * root;
#ifdef GRID
    let point = vec2(in.world_position.x, -in.world_position.y);
    let offset = (point - focus.xy) * focus.z;
    let near = max(1.0 - dot(offset, offset), 0.0);
    let line = max(1.0 - to_line(point) * grid.z, 0.0) * grid.w * (1.0 + focus.w * near * near);
    colour += line * vec3(0.5, 0.75, 1.3);
#endif
    return vec4(colour, 1.0);
}
