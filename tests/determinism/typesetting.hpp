#pragma once

#include <array>
#include <string>

#include <rondo/sim.hpp>

namespace test {

/// A scene that measures fresh mixtures of scripts on each tick, in the fonts of the example `text`.
struct Typesetting {
    std::array<rondo::Vec2, 3> sizes{};
    int letters = 0;

    void update(rondo::Tick& t) {
        std::string text;
        for (int count = t.rng.integer(1, 12); count > 0; --count) text += any_word(t.rng);
        const float size = 6 + static_cast<float>(t.rng.integer(0, 400)) / 7;
        const float wrap = size * static_cast<float>(t.rng.integer(1, 60)) / 3;
        const rondo::Phrase marked = rondo::rich_text("[size=1.3]{text}[/size] [icon=coin/] [font=mono]{n}[/font]",
                                                      {{"text", text}, {"n", wrap}});
        sizes = {t.assets.measure(text, {.size = size}),
                 t.assets.measure(text, {.size = size, .wrap = wrap, .font = "mono"}),
                 t.assets.measure(marked, {.size = size, .wrap = wrap})};
        letters = t.assets.count_letters(marked);
    }

    static const char* any_word(rondo::Rng& rng) {
        constexpr std::array words{
            " ",       " ",    "مرحبًا",          "لديك 12",    "שָׁלוֹם",       "(עולם)",           "नमस्ते,", "क्षत्रिय",
            "สวัสดีครับ", "น้ำผึ้ง", "「こんにちは」", "안녕하세요", "cafe\u0301", "Zwerg\u00ADstern", "👋🏽",  "🇧🇷",
            "\t",      "\n"};
        return words[static_cast<std::size_t>(rng.integer(0, static_cast<int>(words.size()) - 1))];
    }
};

}  // namespace test
