// HarfBuzz reads this before anything else of its own. Rondo leaves out what a game's fonts do not use, and all that
// could differ from one machine to another.
#define HB_DISABLE_DEPRECATED
#define HB_NO_AAT
#define HB_NO_ATEXIT
#define HB_NO_BUFFER_MESSAGE
#define HB_NO_BUFFER_SERIALIZE
#define HB_NO_BUFFER_VERIFY
#define HB_NO_GETENV
#define HB_NO_HINTING
#define HB_NO_LAYOUT_COLLECT_GLYPHS
#define HB_NO_LAYOUT_FEATURE_PARAMS
#define HB_NO_LAYOUT_RARELY_USED
#define HB_NO_LAYOUT_UNUSED
#define HB_NO_MATH
#define HB_NO_META
#define HB_NO_METRICS
#define HB_NO_MMAP
#define HB_NO_NAME
#define HB_NO_OPEN
#define HB_NO_OT_FONT_GLYPH_NAMES
#define HB_NO_OUTLINE
#define HB_NO_SETLOCALE
#define HB_NO_STYLE
#define HB_NO_SUBSET_LAYOUT
#define HB_NO_SVG
#define HB_NO_VAR_COMPOSITES
#define HB_NO_VERTICAL
#ifdef __EMSCRIPTEN__
#define HB_NO_MT
#endif

// A colour glyph may be turned or slanted. These are in text/shaping/harfbuzz_font.cpp, and have the same bits everywhere.
#include <cmath>
extern "C" float rondo_text_sin(float radians);
extern "C" float rondo_text_cos(float radians);
extern "C" float rondo_text_tan(float radians);
#define sinf rondo_text_sin
#define cosf rondo_text_cos
#define tanf rondo_text_tan
