// Finds a quad's own colour at one pixel, and lets the `shade` function that follows have the last word.
RONDO_AT(0) RONDO_SMOOTH in vec2 rondo_point;  // in texels; for a shape, in units from its middle
RONDO_AT(1) RONDO_SMOOTH in vec4 rondo_floats;
RONDO_AT(2) flat in uvec3 rondo_words;
layout(location = 0) out vec4 rondo_result;

RONDO_BOUND(0, 2) uniform sampler2DArray rondo_glyphs;
RONDO_BOUND(0, 3) uniform usampler2D rondo_cells;
RONDO_BOUND(1, 0) uniform sampler2DArray rondo_picture;

vec2 rondo_footprint;  // how far `rondo_point` runs across one pixel, along each of its axes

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

// Whether a pixel that spans `size` texels shows their mean, and not what lies under its centre.
bool rondo_minified(vec2 size) {
    return max(size.x, size.y) > rondo_one_read && (rondo_style & rondo_nearest) == 0 && rondo_facts.x >= 0.0;
}

// The mipmap in which a box spans up to two texels. One that is long and thin may span eight lengthwise.
int rondo_level(vec2 size) {
    float span = max(min(size.x, size.y), max(size.x, size.y) / 4.0);
    return max(int(ceil(log2(span) - 0.02)) - 1, 0);
}

// The part of `edges` that whole texels of a mipmap fill. Those across an edge hold some of a neighbour in the atlas.
vec4 rondo_unmixed(vec4 edges, int level) {
    float side = float(1 << level);
    return vec4(ceil(edges.xy / side), floor(edges.zw / side)) * side;
}

// Along an edge a finer mipmap takes over, so that little of the picture is left out. The box grows to whole texels of
// the coarse one, and so smooths all that they would have.
void rondo_refine(inout vec2 size, inout int level) {
    float side = float(1 << level);
    size = ceil(size / side - 0.02) * side;
    level = max(level - 2, 0);
}

// The mean of the texels in a box, which is moved to lie within `edges`. Each read weighs two by two of them.
vec4 rondo_mean(vec2 center, vec2 size, vec4 edges, int level) {
    // However the picture lies on its page, it must fill a texel.
    float narrowest = min(edges.z - edges.x, edges.w - edges.y);
    level = min(level, int(log2(floor(narrowest * 0.5 + 0.5) + 0.5)));
    float side = float(1 << level);
    vec4 room = rondo_unmixed(edges, level) / side;
    vec2 low = max(min((center - size * 0.5) / side, room.zw - size / side), room.xy);
    vec2 high = min(low + size / side, room.zw);
    vec2 texels = floor(round(1.0 / rondo_sizes.zw) / side);

    vec4 sum = vec4(0.0);
    for (float y = floor(low.y); y < high.y; y += 2.0) {
        for (float x = floor(low.x); x < high.x; x += 2.0) {
            vec2 corner = vec2(x, y);
            vec2 first = min(corner + 1.0, high) - max(corner, low);
            vec2 both = min(corner + 2.0, high) - max(corner, low);
            vec3 between = vec3((corner + 1.5 - first / both) / texels, rondo_facts.x);
            sum += textureLod(rondo_picture, between, float(level)) * (both.x * both.y);
        }
    }
    return sum / ((high.x - low.x) * (high.y - low.y));
}

// The same for a box of up to two texels, which is the usual one: four reads that overlap, and next to no arithmetic.
vec4 rondo_near_mean(vec2 center, vec2 size) {
    vec2 reach = max(size * 0.5 - 0.5, 0.0);
    vec4 at = min(max(vec4(center - reach, center + reach), rondo_bounds.xyxy), rondo_bounds.zwzw) * rondo_sizes.zwzw;
    return 0.25 * (textureLod(rondo_picture, vec3(at.xy, rondo_facts.x), 0.0) +
                   textureLod(rondo_picture, vec3(at.zy, rondo_facts.x), 0.0) +
                   textureLod(rondo_picture, vec3(at.xw, rondo_facts.x), 0.0) +
                   textureLod(rondo_picture, vec3(at.zw, rondo_facts.x), 0.0));
}

// What a pixel that is centred on `texel` shows of the quad's picture.
vec4 rondo_filter(vec2 texel) {
    if (!rondo_minified(rondo_footprint)) return rondo_read(texel, rondo_bounds);
    if (max(rondo_footprint.x, rondo_footprint.y) < rondo_four_reads) return rondo_near_mean(texel, rondo_footprint);
    vec4 edges = vec4(floor(rondo_bounds.xy - 0.49), ceil(rondo_bounds.zw + 0.49));
    edges.zw = max(edges.zw, edges.xy + 1.0);
    vec2 size = min(rondo_footprint, edges.zw - edges.xy);
    vec4 box = clamp(vec4(texel - size * 0.5, texel + size * 0.5), edges.xyxy, edges.zwzw);
    // A mesh or a shader may read beyond the picture, where its last texels go on for ever.
    size = max(min(size, (box.zw - box.xy) * 2.0), 1.0);
    int level = rondo_level(size);
    vec4 unmixed = rondo_unmixed(edges, level);
    if (any(lessThan(vec4(box.xy, unmixed.zw), vec4(unmixed.xy, box.zw)))) rondo_refine(size, level);
    return rondo_mean(texel, size, edges, level);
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

// Glyph pages have no mipmaps, so a small emoji is the mean of up to six reads each way.
vec4 rondo_glyph_color() {
    vec2 reads = clamp(ceil(rondo_footprint / 1.5), 1.0, 6.0);
    vec4 sum = vec4(0.0);
    for (float y = 0.5; y < reads.y; ++y) {
        for (float x = 0.5; x < reads.x; ++x) {
            vec2 texel = clamp(rondo_point + (vec2(x, y) / reads - 0.5) * rondo_footprint, rondo_bounds.xy, rondo_bounds.zw);
            sum += textureLod(rondo_glyphs, vec3(texel / 1024.0, rondo_facts.x), 0.0);
        }
    }
    return sum / (reads.x * reads.y);
}

// What painter_tiles.cpp says of a chunk.
struct RondoChunk {
    vec2 first;  // the corner of the tileset's first tile, in texels
    vec2 size;   // of a tile
    vec2 pitch;  // from one tile to the next
    int columns;
    int count;
    ivec2 slot;  // in `rondo_cells`
};

// Finds a cell's tile, and turns a point and a size, in fractions of the cell, into its texels. False if it is empty.
bool rondo_find_tile(RondoChunk chunk, vec2 place, out vec4 edges, inout vec2 point, inout vec2 size) {
    uint cell = texelFetch(rondo_cells, ivec2(place) + chunk.slot, 0).r;
    int tile = int(cell & 0x0FFFFFFFu) - 1;
    if (tile < 0 || tile >= chunk.count) return false;
    if ((cell & 0x80000000u) != 0u) point.x = 1.0 - point.x;
    if ((cell & 0x40000000u) != 0u) point.y = 1.0 - point.y;
    if ((cell & 0x20000000u) != 0u) {
        point = point.yx;
        size = size.yx;
    }
    vec2 corner = chunk.first + vec2(tile % chunk.columns, tile / chunk.columns) * chunk.pitch;
    edges = vec4(corner, corner + chunk.size);
    point = corner + point * chunk.size;
    size *= chunk.size;
    return true;
}

// The mean of the cells that a pixel spans, up to eight each way.
vec4 rondo_tiles_mean(RondoChunk chunk, bool filled) {
    // Empty cells count only once tiles are specks. Before that they would open seams between layers that meet.
    bool specks = max(rondo_footprint.x, rondo_footprint.y) > 0.51;
    if (!filled && !specks) return vec4(0.0);
    vec2 size = max(min(rondo_footprint, 8.0) * chunk.size, 1.0);
    int level = rondo_level(size);
    ivec2 offsets = ivec2(chunk.first) | ivec2(chunk.size) | ivec2(chunk.pitch);
    if (((offsets.x | offsets.y) & ((1 << level) - 1)) != 0) rondo_refine(size, level);
    size /= chunk.size;
    vec2 cells = round(rondo_bounds.zw + 0.5);
    vec2 low = max(min(rondo_point - size * 0.5, cells - size), 0.0);
    vec2 high = min(low + size, cells);

    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (float y = floor(low.y); y < high.y; ++y) {
        for (float x = floor(low.x); x < high.x; ++x) {
            vec2 place = vec2(x, y);
            vec2 start = max(low - place, 0.0);
            vec2 part = min(high - place, 1.0) - start;
            vec2 center = start + part * 0.5;
            float weight = part.x * part.y;
            vec4 edges;
            if (rondo_find_tile(chunk, place, edges, center, part)) {
                sum += rondo_mean(center, max(part, 0.01), edges, level) * weight;
            } else if (!specks) {
                continue;
            }
            total += weight;
        }
    }
    return sum / max(total, 1e-12);
}

vec4 rondo_tile() {
    int row = int(rondo_facts.y) + 1;
    vec4 set = RONDO_ROW(rondo_frame, row, 0);
    vec4 grid = RONDO_ROW(rondo_frame, row, 1);
    ivec2 slot = ivec2(RONDO_ROW(rondo_frame, row + 1, 0).xy);
    RondoChunk chunk = RondoChunk(set.xy, set.zw, grid.xy, int(grid.z), int(grid.w), slot);

    vec2 place = floor(clamp(rondo_point + 1.0 / 256.0 / chunk.size, rondo_bounds.xy - 0.499, rondo_bounds.zw + 0.499));
    if (chunk.count < 0) {
        return vec4(texelFetch(rondo_cells, ivec2(place) + slot, 0).rrrr >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    }
    vec2 texel = rondo_point - place;
    vec2 size = rondo_footprint;
    vec4 edges;
    bool filled = rondo_find_tile(chunk, place, edges, texel, size);
    if (rondo_minified(rondo_footprint * chunk.size)) return rondo_tiles_mean(chunk, filled);
    return filled ? rondo_read(texel, edges + vec4(0.5, 0.5, -0.5, -0.5)) : vec4(0.0);
}

#ifdef RONDO_QUICK
// All that is done for what `pack_quick` in vertex.glsl sent. Each instruction here is a hundredth of a frame's time.
vec4 rondo_quick(bool special) {
    uvec3 words = rondo_words;
    vec4 ends = abs(vec4(unpackHalf2x16(words.y), unpackHalf2x16(words.z)));
    vec4 tint = vec4(uvec4(words.x) >> uvec4(0, 8, 16, 24) & 255u);
    tint = vec4(tint.rgb * (tint.a / 65025.0), tint.a / 255.0);
    rondo_facts.x = rondo_floats.x;
    vec2 texel = rondo_point;  // less a half
    if (special) {
        if ((words.y & 0x8000u) != 0u) tint.a = 0.0;
        if ((words.z & 0x8000u) != 0u) {
            texel = floor(texel + (0.5 + 1.0 / 256.0));
        } else if (max(rondo_floats.y, rondo_floats.z) > rondo_one_read) {
            rondo_bounds = ends + 0.5;
            return rondo_near_mean(texel + 0.5, rondo_floats.yz) * tint;
        }
    }
    vec2 at = min(max(texel, ends.xy), ends.zw) * rondo_sizes.zw + 0.5 * rondo_sizes.zw;
    return textureLod(rondo_picture, vec3(at, rondo_facts.x), 0.0) * tint;
}
#endif

// The rest is what a game's shader may use; docs/effects.md describes it.
struct Pixel {
    vec4 color;
    vec4 tint;
    vec2 uv;
    vec2 pos;
};

vec2 picture_size() { return rondo_bounds.zw - rondo_bounds.xy + 1.0; }
vec4 picture(vec2 uv) { return rondo_filter(rondo_bounds.xy - 0.5 + uv * picture_size()); }
float value(int index) { return rondo_values[(index >> 2) & 1][index & 3]; }
vec4 shade(Pixel p);

void main() {
    // Vulkan allows a derivative in a branch that a whole triangle takes, and OpenGL only before it.
#ifndef VULKAN
    vec4 slopes = vec4(dFdx(rondo_point), dFdy(rondo_point));
#endif
#ifdef RONDO_QUICK
    if (int(rondo_words.z & ~rondo_words.y) < 0) {
        rondo_result = rondo_quick(false);
        return;
    }
    if (int(rondo_words.z) < 0) {
        rondo_result = rondo_quick(true);
        return;
    }
#endif
#ifdef VULKAN
    vec4 slopes = vec4(dFdx(rondo_point), dFdy(rondo_point));
#endif
    rondo_unpack();
    rondo_footprint = sqrt(slopes.xy * slopes.xy + slopes.zw * slopes.zw);
    int kind = rondo_style & 7;
    vec4 color;
    vec2 uv = (rondo_point - rondo_bounds.xy + 0.5) / picture_size();
#ifdef RONDO_WHOLE_PICTURE
    // The engine's own passes cover the screen and need none of the rest, whose branches a software GPU would all run.
    color = rondo_read(rondo_point, rondo_bounds);
#else
    if ((kind & 1) == 0) {
        color = rondo_filter(rondo_point);
    } else if (kind == rondo_glyph) {
        color = vec4(rondo_glyph_cover());
    } else if (kind == rondo_shape) {
        color = vec4(rondo_shape_cover());
        uv = rondo_point / rondo_bounds.xy * 0.5 + 0.5;
    } else if (kind == rondo_color_glyph) {
        color = rondo_glyph_color();
    } else {
        color = rondo_tile();
    }
#endif
    vec2 pos = vec2(gl_FragCoord.x, rondo_sizes.y > 0.0 ? gl_FragCoord.y : -2.0 / rondo_sizes.y - gl_FragCoord.y);
    rondo_result = shade(Pixel(color * rondo_tint, rondo_tint, uv, pos));
    // Premultiplied light that covers nothing is added, with no change of blend state.
    if ((rondo_style & rondo_additive) != 0) rondo_result.a = 0.0;
}
