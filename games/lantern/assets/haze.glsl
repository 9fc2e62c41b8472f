// The world outside of time: drained to blue, and wavering. value(0) is how much, and value(1) the seconds.
vec4 shade(Pixel p) {
    vec2 from_middle = p.uv - 0.5;
    float rim = dot(from_middle, from_middle);
    float sway = sin(p.uv.y * 36.0 + value(1) * 12.0) * 0.008 * rim * value(0);
    vec4 color = picture(p.uv + vec2(sway, 0.0));
    float grey = dot(color.rgb, vec3(0.35, 0.5, 0.15));
    vec3 drained = sqrt(grey) * vec3(0.56, 0.8, 1.0) * (1.0 - rim * 1.2);
    return vec4(mix(color.rgb, drained, 0.85 * value(0)), color.a);
}
