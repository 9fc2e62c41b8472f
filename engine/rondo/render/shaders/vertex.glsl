// Makes a corner of a quad.
layout(location = 0) in vec4 given_place;
layout(location = 1) in float given_angle;
layout(location = 2) in vec4 given_color;
layout(location = 3) in uvec2 given_bits;

RONDO_AT(0) RONDO_SMOOTH out vec2 rondo_point;
RONDO_AT(1) RONDO_SMOOTH out vec4 rondo_floats;
RONDO_AT(2) flat out uvec3 rondo_words;

vec4 place;  // position and scale
float angle;
vec4 color;
uvec2 bits;

#ifdef VULKAN
RONDO_BOUND(0, 4) readonly buffer Quads { uvec4 quads[]; };
RONDO_BOUND(0, 5) readonly buffer Indices { uint indices[]; };
#endif

// Sorted quads stay where they were drawn, and are found by index, where the back end can do that.
void fetch() {
    place = given_place;
    angle = given_angle;
    color = given_color;
    bits = given_bits;
#ifdef VULKAN
    if (rondo_by_index == 0u) return;
    uint at = indices[gl_InstanceIndex] * 2u;
    uvec4 rest = quads[at + 1u];
    place = uintBitsToFloat(quads[at]);
    angle = uintBitsToFloat(rest.x);
    color = unpackUnorm4x8(rest.y);
    bits = rest.zw;
#endif
}

// Small sprites cost a GPU in proportion to the numbers that pass between the stages, so fourteen are sent as nine.
// `rondo_unpack` in fragment.glsl is the other half.
void pack(int kind) {
    // A quarter added to the page is `Cut::nearest`.
    if (fract(rondo_facts.x) != 0.0) rondo_style |= rondo_nearest;
    // From the lowest: the style (5 bits), the page plus 2 (10), and the last fact as a short float with no sign (17).
    uint last_fact = ((floatBitsToUint(rondo_facts.z) << 1) + 0x4000u) & 0xFFFF8000u;
    rondo_words.x = uint(rondo_style) | uint(rondo_facts.x + 2.0) << 5 | last_fact;
    if (kind == rondo_triangle) {
        // Only a triangle's tint varies across it, and its bounds are whole texels.
        uvec4 edges = uvec4(place.xy, place.xy + place.zw);
        rondo_floats = rondo_tint;
        rondo_words.yz = edges.xy | edges.zw << 16;
    } else {
        uvec4 bytes = uvec4(color * 255.0 + 0.5);
        rondo_floats = rondo_bounds;
        rondo_words.yz = uvec2(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24, floatBitsToUint(rondo_facts.y));
    }
}

#ifdef RONDO_QUICK
// Each number that a pixel reads costs it as much as six instructions. So a sprite that needs only a read or four, as
// nearly all do, is sent as six, for `rondo_quick` in fragment.glsl. `to_pixels` is from its texels.
void pack_quick(mat2 to_pixels) {
    vec2 footprint = vec2(length(to_pixels[1]), length(to_pixels[0])) / abs(determinant(to_pixels));
    bool nearest = (rondo_style & rondo_nearest) != 0;
    bool additive = (rondo_style & rondo_additive) != 0;
    float span = nearest ? 0.0 : max(footprint.x, footprint.y);
    // The first and last texels go as halves, which hold whole numbers up to 2,048. Their four signs are flags.
    vec4 ends = rondo_bounds - 0.5;
    if (!(span < rondo_four_reads) || rondo_facts.x < 0.0 || ends != clamp(floor(ends), 0.0, 2048.0)) return;
    bool special = nearest || additive || span > rondo_one_read;
    rondo_words.x = rondo_words.y;
    rondo_words.y = packHalf2x16(abs(ends.xy)) | uint(additive) << 15 | uint(special) << 31;
    rondo_words.z = packHalf2x16(abs(ends.zw)) | uint(nearest) << 15 | 0x80000000u;
    rondo_floats.xyz = vec3(floor(rondo_facts.x), nearest ? vec2(1.0) : footprint);
    rondo_point -= 0.5;
}
#endif

vec2 turned(vec2 v, vec2 along) { return vec2(v.x * along.x - v.y * along.y, v.x * along.y + v.y * along.x); }

void main() {
    fetch();
    int row = int(bits.x & 0x1FFFFFu);
    int space = int((bits.x >> 27) | ((bits.y & 0xFFFFu) << 5));
    rondo_style = int(bits.x >> 21) & 31;
    int kind = rondo_style & 7;

    vec4 axes = RONDO_ROW(rondo_frame, space, 0);
    vec4 shift = RONDO_ROW(rondo_frame, space, 1);
    mat2 to_pixels = mat2(axes.xy, axes.zw);
    vec2 corner = vec2(RONDO_CORNER & 1, RONDO_CORNER >> 1);

    // A triangle's fourth corner is its third again.
    if (kind == rondo_triangle) row += min(RONDO_CORNER, 2);
    vec4 first, second;
    if (kind <= rondo_glyph) {
        first = RONDO_ROW(rondo_art, row, 0);
        second = RONDO_ROW(rondo_art, row, 1);
    } else {
        first = RONDO_ROW(rondo_frame, row, 0);
        second = RONDO_ROW(rondo_frame, row, 1);
    }

    if (kind >= rondo_font_glyph) place.zw *= second.w;
    if (kind == rondo_font_glyph) {
        rondo_style += rondo_glyph - kind;
        kind = rondo_glyph;
    }

    vec2 pos;
    vec2 along = vec2(1.0, 0.0);
    if (kind == rondo_shape) {
        // Half a pixel is added all round, for the edge to fade in.
        vec2 pixel = 1.0 / vec2(length(to_pixels * first.xy), length(to_pixels * vec2(-first.y, first.x)));
        float thinnest = min(place.z, place.w);
        rondo_point = (corner * 2.0 - 1.0) * (place.zw + pixel * 0.5);
        rondo_bounds = vec4(place.zw, clamp(first.z, 0.0, thinnest), first.w > 0.0 && first.w < thinnest ? first.w : 2.0 * thinnest);
        rondo_facts = vec3(0.0, pixel);
        pos = place.xy + turned(rondo_point, first.xy);
    } else if (kind == rondo_triangle) {
        rondo_point = first.zw;
        rondo_tint = vec4(color.rgb * color.a, color.a) * second;
        rondo_facts = vec3(angle, 0.0, 0.0);
        pos = first.xy;
    } else {
        rondo_point = first.xy + corner * first.zw;
        rondo_bounds = vec4(first.xy + 0.5, first.xy + first.zw - 0.5);
        rondo_facts = vec3(second.z, float(row), 0.0);
        vec2 size = first.zw * place.zw;
        vec2 offset = (corner - second.xy) * size;
        pos = place.xy;
        if (kind == rondo_glyph || kind == rondo_color_glyph) {
            rondo_facts.yz = vec2(place.z * sqrt(abs(determinant(to_pixels))), angle);
        } else {
            if (shift.z != 0.0) {
                // The corner goes on the grid that `SpaceRow::snap` names.
                vec2 grid = shift.z == 1.0 ? vec2(0.0) : pos;
                pos = grid + floor(pos - grid - second.xy * size + 0.5) + second.xy * size;
            }
            if (angle != 0.0) {
                // A GPU's sine is only promised to be good within half a turn of zero.
                float near = angle - 6.28318531 * round(angle * 0.159154943);
                along = vec2(cos(near), sin(near));
                offset = turned(offset, along);
            }
        }
        pos += offset;
    }
    pack(kind);
#ifdef RONDO_QUICK
    rondo_words.z &= 0x7FFFFFFFu;  // its sign marks a quick one
    if (kind == rondo_sprite || kind == rondo_cut) pack_quick(to_pixels * mat2(along * place.z, vec2(-along.y, along.x) * place.w));
#endif
    gl_Position = vec4((to_pixels * pos + shift.xy) * rondo_sizes.xy - sign(rondo_sizes.xy), 0.0, 1.0);
}
