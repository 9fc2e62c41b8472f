// One step of bloom's blur, to half or double the size. It drops light that is dimmer than value(0), and scales what is
// left by value(1).
vec3 bright(vec2 offset) {
    vec3 color = rondo_read(rondo_point + offset, rondo_bounds).rgb;
    float level = max(color.r, max(color.g, color.b));
    return color * clamp((level - value(0)) / max(level * (1.0 - value(0)), 1e-4), 0.0, 1.0);
}

vec4 shade(Pixel p) {
    vec3 sum = bright(vec2(0.0)) * 2.0 + bright(vec2(-1.0, -1.0)) + bright(vec2(1.0, -1.0)) + bright(vec2(-1.0, 1.0)) +
               bright(vec2(1.0, 1.0));
    return vec4(sum * (value(1) / 6.0), 0.0);
}
