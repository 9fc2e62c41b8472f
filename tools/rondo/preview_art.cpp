#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/base/parse.hpp>

#include "rondo/preview.hpp"

namespace rondo::tool {

Preview preview_picture(const Catalog& assets, const std::string& name, const PreviewChoice& choice) {
    const AssetId frame = assets.frame(name, choice.frame.value_or(0));
    return {assets.sprite_size(frame), [frame](Canvas& c) { c.sprite(frame, {}, {.origin = {}}); }};
}

Preview preview_font(const Catalog& assets, const std::string& name) {
    const detail::Font& font =
        *std::ranges::find(detail::contents_of(assets).fonts, hash_name(name), &detail::Font::hash);
    const float size = font.bitmap ? font.texels_per_em : 32;
    // As many as a picture of 4,096 pixels each way can hold, within reason.
    const auto most = static_cast<std::size_t>(clamped(3000 / size, 1, 16));
    std::string text;
    for (char32_t code = ' ', count = 0; code < 0x110000 && count < most * most; ++code) {
        if (detail::is_invisible(code) || !font.has(code)) continue;
        if (count > 0 && count % most == 0) text += '\n';
        detail::append_utf8(text, code);
        ++count;
    }
    const Vec2 margin{std::ceil(size / 4), std::ceil(size / 4)};
    const Vec2 extent = assets.measure(text, {.size = size, .font = name}) + margin * 2;
    return {{static_cast<int>(std::ceil(extent.x)), static_cast<int>(std::ceil(extent.y))},
            [=](Canvas& c) { c.text(margin, text, {.size = size, .font = name}); }};
}

}  // namespace rondo::tool
