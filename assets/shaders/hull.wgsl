// Lights a hull from its baked maps, and adds its damage and its engines' flames.

// Its side's colour, and then how many of a flight's lanes span the map, or 0 for a single ship.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> paint: vec4<f32>;
// The square root of its colour, and its coverage.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var colour_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var map_sampler: sampler;
// Its normal's x and y, its glow and its frailty.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var relief_map: texture_2d<f32>;

const SUN = vec3(-0.55, -0.62, 0.56);
const GLINT = vec3(-0.311, -0.351, 0.883);

@fragment
fn fragment(@location(0) uv: vec2<f32>, @location(1) @interpolate(flat) tag: u32, @location(2) ahead: vec2<f32>) -> @location(0) vec4<f32> {
    let settings = vec4<f32>((vec4(tag) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
    // A flight's five craft have a lane each. It shows its losses by thinning out from the edges.
    let lane = round((uv.y - 0.5) * paint.w);
    let flying = step(2.0 * abs(lane) - step(lane, -0.5), max(4.9 - settings.x / 0.17, 0.0));
    let damage = select(settings.x, floor(settings.x), paint.w > 0.0);
    let thrust = settings.y;
    let opacity = settings.z * flying;
    let plainness = settings.w;
    let skin = textureSampleBias(colour_map, map_sampler, uv, -0.6);
    let relief = textureSampleBias(relief_map, map_sampler, uv, -0.6);

    let slope = relief.xy * 2.0 - 1.0;
    let normal = vec3(slope.x * ahead + slope.y * vec2(-ahead.y, ahead.x), sqrt(max(1.0 - dot(slope, slope), 0.0)));
    let light = max(dot(normal, SUN), 0.0) * vec3(1.55, 1.45, 1.3) + vec3(0.06, 0.07, 0.12)
        + max(dot(normal.xy, vec2(0.7)), 0.0) * vec3(0.22, 0.2, 0.5);
    let glint = 0.3 * pow(max(dot(normal, GLINT), 0.0), 60.0) * skin.a;

    let wrecked = step(0.999, damage);
    let wound = (relief.w - 0.98 + 0.5 * damage) * step(0.001, damage) - step(damage, 0.001);
    let whole = clamp(-wound * 9.0, 0.03, 1.0) * (1.0 - 0.72 * wrecked);
    let left = 1.0 - wrecked * smoothstep(0.27, 0.3, wound);
    // Fire shows through cracks in the scorched plates, and is hottest at the heart of a wound.
    let heat = smoothstep(0.04, 0.42, wound) * (0.45 + 0.55 * abs(sin(relief.w * 46.0)));
    let embers = skin.a * vec3(3.4 * heat * heat, 2.0 * pow(heat, 4.0), 0.9 * pow(heat, 9.0));
    var colour = (skin.rgb * skin.rgb * (light + 3.0 * relief.z * (1.0 - wrecked)) + glint) * whole + embers;
    colour = mix(1.0 - exp(-1.25 * colour), paint.rgb * skin.a * (1.0 - 0.85 * wrecked), plainness) * left;

    let flame = max(relief.z - 0.55 * (1.0 - thrust) - 0.02, 0.0) * min(thrust * 8.0, 1.0) * (1.0 - skin.a) / (0.42 + 0.55 * thrust);
    colour += paint.rgb * flame * flame * 2.0 + pow(flame, 5.0) * 1.6;
    return vec4(colour, skin.a * left) * opacity;
}
