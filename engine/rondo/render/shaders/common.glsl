// What both stages share, and all that differs between the back ends. Every name that is not for a game's own shader
// starts with rondo_ or RONDO_. The layouts are those of frame/draw/quad.hpp.
#ifdef VULKAN
#extension GL_NV_shader_noperspective_interpolation : require
#endif
precision highp float;
precision highp int;
#ifdef GL_ES
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;
#endif

#ifdef VULKAN
#define RONDO_AT(n) layout(location = n)
#define RONDO_BOUND(s, b) layout(set = s, binding = b)
#define RONDO_SMOOTH noperspective  // the same where nothing has depth, and cheaper; any Vulkan has it
#define RONDO_CORNER gl_VertexIndex
layout(push_constant) uniform RondoDraw {
    vec4 rondo_sizes;
    vec4 rondo_values[2];
    uint rondo_by_index;
};
RONDO_BOUND(0, 0) readonly buffer RondoArt { vec4 rondo_art[]; };
RONDO_BOUND(0, 1) readonly buffer RondoFrame { vec4 rondo_frame[]; };
#define RONDO_ROW(table, row, part) table[(row) * 2 + part]
#else
#if defined(RONDO_QUICK) && __VERSION__ == 330 && !defined(GL_ARB_shading_language_packing)
#undef RONDO_QUICK
#endif
#define RONDO_AT(n)
#define RONDO_BOUND(s, b)
#define RONDO_SMOOTH
#define RONDO_CORNER gl_VertexID
// xy takes the target's pixels to clip space, and y is negative if its rows go upwards. zw is one texel of the picture.
uniform vec4 rondo_sizes;
uniform vec4 rondo_values[2];
uniform sampler2D rondo_art;
uniform sampler2D rondo_frame;
#define RONDO_ROW(table, row, part) texelFetch(table, ivec2(((row) & 1023) * 2 + part, (row) >> 10), 0)
#endif

const int rondo_sprite = 0;
const int rondo_glyph = 1;
const int rondo_cut = 2;
const int rondo_shape = 3;
const int rondo_triangle = 4;
const int rondo_tiles = 5;
const int rondo_font_glyph = 6;
const int rondo_color_glyph = 7;
const int rondo_additive = 8;
const int rondo_nearest = 16;

// Up to this many texels across, a pixel takes one read; and up to the next, four.
const float rondo_one_read = 1.05;
const float rondo_four_reads = 2.03;

// What the vertex stage works out for the fragment stage, apart from the point.
int rondo_style;    // the kind, and the two flags
vec4 rondo_tint;    // premultiplied
vec4 rondo_bounds;  // the centres of the first and last texels; a shape's half size, corner and band
vec3 rondo_facts;   // the page, and two numbers that depend on the kind
