#include <rondo/text/shaping/full_shaper.hpp>

// In an object file of its own. A program that defines the function itself links nothing of this folder.
#if defined(__EMSCRIPTEN__) && defined(__GNUC__)
[[gnu::weak]]  // for the examples' sites, which take the whole engine as one object
#endif
const rondo::detail::Shaper* rondo::detail::full_shaper() {
    return &unicode_shaper();
}
