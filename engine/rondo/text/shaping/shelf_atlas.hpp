#pragma once

#include <unordered_map>

#include <rondo/text/shaping/harfbuzz_font.hpp>

namespace rondo::detail {

/// Packs glyphs on shelves as they come. When its pages are full it begins again with those of the present frame, and
/// it takes more pages only if one frame needs them.
class ShelfAtlas final : public GlyphAtlas {
public:
    /// 64 MiB, for some 3,500 Chinese characters.
    static constexpr std::size_t usual_pages = 16;
    static constexpr std::size_t most_pages = 64;

    void place(Drawing& drawing, int first_layer) override;

private:
    struct Shelf {
        std::size_t page;
        int top;
        int height;
        int filled;
    };

    [[nodiscard]] bool place_all(Drawing& drawing, int first_layer, std::size_t page_limit);
    [[nodiscard]] std::optional<Cut> add(const GlyphImage& image, std::size_t page_limit);

    std::unordered_map<std::uint64_t, Cut> placed_;  // by font and glyph
    std::vector<Shelf> shelves_;                     // in order of their pages, from the top
    bool warned_ = false;
};

}  // namespace rondo::detail
