// A point light, in coordinates in which it stands at the origin and reaches as far as 1. The row after its cut holds
// the radius of its bulb and the number of walls; each wall's two ends follow in a row of their own.

// How much of a round bulb lies between its left edge and `across`, which runs from -1 to 1.
float bulb_up_to(float across) { return smoothstep(-1.0, 1.0, across); }

vec4 shade(Pixel p) {
    float far = length(rondo_point);
    if (far >= 1.0) return vec4(0.0);
    int row = int(rondo_facts.y) + 1;
    vec4 lamp = RONDO_ROW(rondo_frame, row, 0);

    // Seen from this pixel, each wall hides a stretch of the bulb. Walls that meet add up without a seam.
    vec2 ahead = far > 0.0 ? -rondo_point / far : vec2(1.0, 0.0);
    mat2 to_sight = mat2(-ahead.y, ahead.x, ahead.x, ahead.y);
    float hidden = 0.0;
    for (int i = 1; i <= int(lamp.y) && hidden < 1.0; ++i) {
        vec4 wall = RONDO_ROW(rondo_frame, row + i, 0);
        vec2 a = to_sight * (wall.xy - rondo_point);
        vec2 b = to_sight * (wall.zw - rondo_point);
        // Only the part that lies between the pixel and the bulb counts.
        vec2 ends = clamp(vec2(a.y, b.y), 1e-5, max(far, 1e-5));
        vec2 across = vec2(a.x, b.x);
        if (abs(b.y - a.y) > 1e-6) {
            if (ends.x == ends.y) continue;
            across = a.x + (b.x - a.x) * (ends - a.y) / (b.y - a.y);
        } else if (ends.x != a.y) {
            continue;
        }
        across *= far / (ends * lamp.x);
        // A wall hides only from behind, so a solid shape's near side adds nothing to its far side.
        hidden += max(bulb_up_to(across.x) - bulb_up_to(across.y), 0.0);
    }
    float fade = 1.0 - far * far;
    return p.tint * (fade * fade * max(1.0 - hidden, 0.0));
}
