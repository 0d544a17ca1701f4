// Light that is added to the table. The shapes are those of `Shape` in `glow.rs`, in order.

@fragment
fn fragment(@location(0) uv: vec2<f32>, @location(1) @interpolate(flat) tag: u32, @location(2) ahead: vec2<f32>) -> @location(0) vec4<f32> {
    let tint = vec3<f32>((vec3(tag) >> vec3(0u, 7u, 14u)) & vec3(127u)) / 127.0;
    let strength = f32((tag >> 21u) & 255u) / 255.0;
    let point = uv * 2.0 - 1.0;
    let out = length(point);
    // How much of its own colour, and how much white.
    var light = vec2(0.0);
    switch tag >> 29u {
        case 0u: {
            let near = max(1.0 - out, 0.0);
            light = vec2(1.6 * near * near * near, 2.0 * pow(near, 10.0));
        }
        case 1u: {
            let near = max(1.0 - abs(point.y), 0.0);
            light = vec2(1.2 * pow(near, 4.0), 1.5 * pow(near, 18.0)) * min((1.0 - abs(point.x)) * 40.0, 1.0);
        }
        case 2u: {
            let near = max(1.0 - abs(point.y), 0.0) * uv.x * min((1.0 - uv.x) * 12.0, 1.0);
            light = vec2(1.8 * near * near * near, 2.5 * pow(near, 8.0));
        }
        case 3u: {
            light.x = pow(min(out, 1.0), 12.0) * clamp((1.0 - out) * 25.0, 0.0, 1.0);
        }
        case 4u: {
            let struck = distance(point, vec2(1.0, 0.0));
            let ripples = exp(-struck * 2.2) * (1.0 + 0.5 * sin(struck * 34.0 + strength * 14.0));
            let skin = (0.03 + pow(min(out, 1.0), 7.0)) * clamp((1.0 - out) * 40.0, 0.0, 1.0);
            light = skin * vec2(0.1 + 2.4 * ripples, exp(-struck * 7.0));
        }
        default: {
            let turn = point * 5.0 + ahead * 7.0;
            let billows = sin(turn.x + 1.7 * sin(turn.y)) * sin(turn.y * 1.3 + 1.9 * sin(turn.x * 0.8));
            let near = clamp((1.0 - out) * (1.15 + 0.4 * billows), 0.0, 1.0);
            light = vec2(2.2 * near * near, pow(near, 6.0) * strength);
        }
    }
    let colour = tint * tint;
    return vec4((colour * light.x + max(colour.r, max(colour.g, colour.b)) * light.y) * strength, 0.0);
}
