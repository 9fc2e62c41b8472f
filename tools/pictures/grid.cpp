#include "pictures/grid.hpp"

#include <algorithm>

namespace rondo::cook {

Expected<Frames> cut_grid(const Bitmap& picture, const Grid& grid) {
    constexpr std::string_view remedy = "correct its \"grid\" in the manifest";
    const Vec2i margin{grid.margin, grid.margin};
    const auto unfit = [&] {
        return fail("is {}x{}, which does not divide into frames of {}x{} with a margin of {} and a spacing of {}; {}",
                    picture.size.x, picture.size.y, grid.size.x, grid.size.y, grid.margin, grid.spacing, remedy);
    };
    if (!picture_size(grid.size.x, grid.size.y) || !lies_within(margin, grid.size, picture.size)) return unfit();
    const Vec2i step = grid.size + Vec2i{grid.spacing, grid.spacing};
    const Vec2i room = picture.size - margin - grid.size;
    // Tools differ on whether the last frame is followed by a margin, a space, both or neither.
    if (!grid.count && std::max(room.x % step.x, room.y % step.y) > grid.margin + grid.spacing) return unfit();
    const int columns = room.x / step.x + 1;
    const int cells = columns * (room.y / step.y + 1);
    const int count = grid.count.value_or(cells);
    if (count < 1 || count > cells) return fail("has room for {} frames, not {}; {}", cells, count, remedy);
    if (const auto fits = check_frames(count, count * pixels_in(grid.size)); !fits) return fail(fits.error());

    Frames frames{{.size = grid.size, .lengths = std::vector(count, grid.length)}};
    for (const auto& [name, tag] : grid.tags) {
        const auto [first, last] = tag.frames;
        if (first < 0 || first > last || last >= count) {
            return fail("has the frames 0 to {}, so the tag '{}' cannot run from {} to {}; {}", count - 1, name, first,
                        last, remedy);
        }
        if (tag.length) std::fill_n(&frames.sheet.lengths[first], last - first + 1, *tag.length);
        frames.sheet.tags.push_back({name, first, last, tag.direction, tag.plays});
    }
    if (!std::ranges::all_of(frames.sheet.lengths, detail::is_frame_length)) {
        return fail("has a frame that does not last from 1ms to an hour; {}", remedy);
    }
    for (int i = 0; i < count; ++i) {
        const Vec2i corner = margin + Vec2i{i % columns * step.x, i / columns * step.y};
        paint(frames.pictures.emplace_back(clear_bitmap(grid.size)), {}, grid.size,
              [&](Vec2i at) { return pixel_at(picture, corner + at); });
    }
    return frames;
}

}  // namespace rondo::cook
