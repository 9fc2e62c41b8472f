vec4 shade(Pixel p) {
    float edge = smoothstep(0.3, 0.8, distance(p.uv, vec2(0.5)));
    return vec4(p.color.rgb * (1.0 - edge), p.color.a);
}
