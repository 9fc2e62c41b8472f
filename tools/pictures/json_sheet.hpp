#pragma once

#include <string>
#include <vector>

#include "pictures/frames.hpp"

namespace rondo::cook {

/// The JSON that Aseprite exports beside a sprite sheet, and that TexturePacker began.
struct JsonSheet {
    struct Frame {
        Vec2i corner{};        ///< In the image.
        Vec2i size{};          ///< Trimmed, and upright.
        Vec2i offset{};        ///< Of the trimmed part within the whole frame.
        Vec2i whole{};         ///< The size before trimming.
        bool rotated = false;  ///< It lies in the image a quarter turn clockwise.
    };

    std::string image{};  ///< Empty if it names none.
    std::optional<Vec2i> image_size{};
    std::vector<Frame> frames{};
    detail::Sheet sheet{};
    bool tags_count_apart = false;  ///< It holds several runs of frames, and its tags could count within any.
};

/// Whether some JSON is a sprite sheet, and not a game's own data. Of a broken file, whether it begins as one.
[[nodiscard]] bool is_json_sheet(ByteView file);

[[nodiscard]] Expected<JsonSheet> parse_json_sheet(ByteView file);

/// Each frame, upright and at its size before trimming.
[[nodiscard]] Expected<Frames> cut_json_sheet(const Bitmap& image, const JsonSheet& json);

}  // namespace rondo::cook
