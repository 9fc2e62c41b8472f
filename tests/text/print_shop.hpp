#pragma once

#include <map>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/assets/phrase_wording.hpp>

#include "cooker/kitchen.hpp"

namespace test {

/// An assets folder, and what its text comes to.
class PrintShop : public Kitchen {
protected:
    /// Cooks it with a font called "wide", which brings the whole shaper.
    void add_wide_font() {
        save("wide.ttf", content_of(WIDE_FONT));
        assets = cooked();
    }

    /// The letters of each line, in the order in which they lie from left to right, without the spaces at its ends.
    [[nodiscard]] std::vector<std::string> lines(const rondo::Phrase& words, const rondo::TextOptions& options = {},
                                                 std::string_view language = {}) const {
        const rondo::detail::TextLayout layout = rondo::detail::lay_out(assets, words, language, options, true);
        std::vector<std::multimap<float, std::string_view>> placed(layout.lines.size());
        for (std::size_t i = 0; i < layout.letters.size(); ++i) {
            const rondo::detail::LetterBox& box = layout.letters[i];
            const std::size_t end = i + 1 < layout.letters.size() ? layout.letters[i + 1].offset : layout.text.size();
            if (box.right > box.left)
                placed[box.line].emplace(box.left, layout.text.substr(box.offset, end - box.offset));
        }
        std::vector<std::string> all;
        for (const auto& line : placed) {
            std::string& text = all.emplace_back();
            for (const auto& [x, letter] : line) text += letter;
        }
        return all;
    }

    [[nodiscard]] std::vector<rondo::detail::PlacedGlyph> glyphs(const rondo::Phrase& words,
                                                                 const rondo::TextOptions& options = {}) const {
        const rondo::detail::TextLayout layout = rondo::detail::lay_out(assets, words, {}, options);
        return {layout.glyphs.begin(), layout.glyphs.end()};
    }
    /// The numbers of the glyphs, from left to right.
    [[nodiscard]] std::vector<std::uint32_t> shapes(const rondo::Phrase& words,
                                                    const rondo::TextOptions& options = {}) const {
        std::vector<std::uint32_t> all;
        for (const rondo::detail::PlacedGlyph& glyph : glyphs(words, options)) all.push_back(glyph.shape);
        return all;
    }

    /// A cook's notes, a line each. It must succeed.
    [[nodiscard]] std::string notes() const {
        const rondo::cook::CookReport report = cook();
        for (const rondo::Error& error : report.errors) ADD_FAILURE() << error.message;
        std::string all;
        for (const std::string& note : report.notes) all += note + '\n';
        return all;
    }

    rondo::Catalog assets;
};

}  // namespace test
