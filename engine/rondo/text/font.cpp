#include <algorithm>
#include <utility>

#include <rondo/text/font.hpp>

namespace rondo::detail {

const Glyph* Font::search(char32_t code) const {
    const auto found = std::ranges::lower_bound(glyphs, code, {}, &Glyph::code);
    return found != glyphs.end() && found->code == code ? &*found : nullptr;
}

float Font::kerning(const Glyph& left, const Glyph& right) const {
    const auto key = [](const KernRecord& kern) {
        return std::pair<std::ptrdiff_t, std::ptrdiff_t>(kern.left, kern.right);
    };
    const std::pair wanted(&left - glyphs.data(), &right - glyphs.data());
    const auto found = std::ranges::lower_bound(kerns, wanted, {}, key);
    return found != kerns.end() && key(*found) == wanted ? found->shift : 0;
}

}  // namespace rondo::detail
