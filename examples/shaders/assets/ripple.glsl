// value(0) is the time, and value(1) how far the picture sways.
vec4 shade(Pixel p) {
    float sway = sin(p.uv.y * 40.0 + value(0) * 4.0) * value(1);
    return picture(p.uv + vec2(sway, 0.0)) * p.tint;
}
