// Finds a quad's own colour at one pixel, and lets the `shade` function that follows have the last word.
RONDO_AT(0) in vec2 rondo_point;  // in texels; for a shape, in units from its middle
RONDO_AT(1) in vec4 rondo_floats;
RONDO_AT(2) flat in uvec3 rondo_words;
layout(location = 0) out vec4 rondo_result;

RONDO_BOUND(0, 2) uniform sampler2DArray rondo_glyphs;
RONDO_BOUND(0, 3) uniform usampler2D rondo_cells;
RONDO_BOUND(1, 0) uniform sampler2DArray rondo_picture;

// Undoes `pack` in vertex.glsl.
void rondo_unpack() {
    uint head = rondo_words.x;
    rondo_style = int(head & 31u);
    rondo_facts = vec3(float(head >> 5 & 1023u) - 2.0, uintBitsToFloat(uvec2(rondo_words.z, head >> 15 << 14)));
    if ((rondo_style & 7) == rondo_triangle) {
        rondo_tint = rondo_floats;
        rondo_bounds = vec4(vec2(rondo_words.yz & 0xFFFFu) + 0.5, vec2(rondo_words.yz >> 16) - 0.5);
    } else {
        vec4 color = vec4(uvec4(rondo_words.y) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
        rondo_tint = vec4(color.rgb * color.a, color.a);
        rondo_bounds = rondo_floats;
    }
}

// Never reads past `bounds`, so that no neighbour in the atlas can bleed in.
vec4 rondo_read(vec2 texel, vec4 bounds) {
    // The nudge settles a pixel that lies exactly between two texels.
    if ((rondo_style & rondo_nearest) != 0) texel = floor(texel + 1.0 / 256.0) + 0.5;
    texel = min(max(texel, bounds.xy), bounds.zw);
    if (rondo_facts.x >= 0.0) return textureLod(rondo_picture, vec3(texel * rondo_sizes.zw, rondo_facts.x), 0.0);
    if (rondo_facts.x == -1.0) return vec4(1.0);
    return ((int(texel.x) ^ int(texel.y)) & 8) == 0 ? vec4(1.0, 0.0, 1.0, 1.0) : vec4(0.1, 0.0, 0.1, 1.0);
}

float rondo_shape_cover() {
    vec2 beyond = abs(rondo_point) - rondo_bounds.xy + rondo_bounds.z;
    float depth;
    float pixel;
    if (min(beyond.x, beyond.y) > 0.0) {
        depth = rondo_bounds.z - length(beyond);
        pixel = length(normalize(beyond) * rondo_facts.yz);
    } else {
        depth = rondo_bounds.z - max(beyond.x, beyond.y);
        pixel = beyond.x > beyond.y ? rondo_facts.y : rondo_facts.z;
    }
    // A fill is a band as thick as the shape, so that one thinner than a pixel grows faint instead of breaking up.
    return clamp(depth / pixel + 0.5, 0.0, 1.0) - clamp((depth - rondo_bounds.w) / pixel + 0.5, 0.0, 1.0);
}

float rondo_glyph_cover() {
    vec2 texel = clamp(rondo_point, rondo_bounds.xy, rondo_bounds.zw);
    vec4 field = textureLod(rondo_glyphs, vec3(texel / 1024.0, rondo_facts.x), 0.0);
    float median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
    float depth = rondo_facts.z > 0.0 || rondo_facts.y < 0.5 ? (field.a - 0.5) * 20.0 : (median - 0.5) * 4.0;
    // The edge must have faded out by the end of the field's reach, however small the text.
    float sharpness = max(rondo_facts.y, 0.5 / (9.0 - min(rondo_facts.z, 8.0)));
    return clamp((depth + rondo_facts.z) * sharpness + 0.5, 0.0, 1.0);
}

vec4 rondo_tile() {
    int row = int(rondo_facts.y) + 1;
    vec4 set = RONDO_ROW(rondo_frame, row, 0);    // the first tile's corner, and a tile's size
    vec4 grid = RONDO_ROW(rondo_frame, row, 1);   // the step between tiles, the columns and the count
    vec2 point = clamp(rondo_point + 1.0 / 256.0 / set.zw, rondo_bounds.xy - 0.499, rondo_bounds.zw + 0.499);
    vec2 slot = RONDO_ROW(rondo_frame, row + 1, 0).xy;
    uint cell = texelFetch(rondo_cells, ivec2(point) + ivec2(slot), 0).r;
    int tile = int(cell & 0x0FFFFFFFu) - 1;
    if (tile < 0 || float(tile) >= grid.w) return vec4(0.0);

    vec2 within = rondo_point - floor(point);
    if ((cell & 0x80000000u) != 0u) within.x = 1.0 - within.x;
    if ((cell & 0x40000000u) != 0u) within.y = 1.0 - within.y;
    if ((cell & 0x20000000u) != 0u) within = within.yx;
    int columns = int(grid.z);
    vec2 corner = set.xy + vec2(tile % columns, tile / columns) * grid.xy;
    return rondo_read(corner + within * set.zw, vec4(corner + 0.5, corner + set.zw - 0.5));
}

// The rest is what a game's shader may use; docs/effects.md describes it.
struct Pixel {
    vec4 color;
    vec4 tint;
    vec2 uv;
    vec2 pos;
};

vec2 picture_size() { return rondo_bounds.zw - rondo_bounds.xy + 1.0; }
vec4 picture(vec2 uv) { return rondo_read(rondo_bounds.xy - 0.5 + uv * picture_size(), rondo_bounds); }
float value(int index) { return rondo_values[(index >> 2) & 1][index & 3]; }
vec4 shade(Pixel p);

void main() {
    rondo_unpack();
    int kind = rondo_style & 7;
    vec4 color;
    vec2 uv = (rondo_point - rondo_bounds.xy + 0.5) / picture_size();
    if ((kind & 1) == 0) {
        color = rondo_read(rondo_point, rondo_bounds);
    } else if (kind == rondo_glyph) {
        color = vec4(rondo_glyph_cover());
    } else if (kind == rondo_shape) {
        color = vec4(rondo_shape_cover());
        uv = rondo_point / rondo_bounds.xy * 0.5 + 0.5;
    } else {
        color = rondo_tile();
    }
    vec2 pos = vec2(gl_FragCoord.x, rondo_sizes.y > 0.0 ? gl_FragCoord.y : -2.0 / rondo_sizes.y - gl_FragCoord.y);
    rondo_result = shade(Pixel(color * rondo_tint, rondo_tint, uv, pos));
    // Premultiplied light that covers nothing is added, with no change of blend state.
    if ((rondo_style & rondo_additive) != 0) rondo_result.a = 0.0;
}
