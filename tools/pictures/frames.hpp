#pragma once

#include <vector>

#include <rondo/assets/art/sheet.hpp>

#include "cook/importer.hpp"
#include "pictures/picture.hpp"

namespace rondo::cook {

/// A sheet with a picture for each of its frames, of which there is at least one.
struct Frames {
    detail::Sheet sheet{};
    std::vector<Bitmap> pictures{};
};

/// Refuses more frames, or more pixels in all, than a sheet may have.
[[nodiscard]] Expected<> check_frames(std::size_t count, std::int64_t pixels);

/// Adds the sheet, a sprite for each frame, and the facts. The source's own name is its first frame.
void add_frames(Import& import, Frames frames);

}  // namespace rondo::cook
