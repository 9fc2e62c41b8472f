#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/draw/painter.hpp>

namespace rondo {
namespace {

using detail::chunk_cells;
using detail::chunk_side;
using detail::Cut;

constexpr std::size_t max_chunks = 16'384;  // as many as the largest texture that every GPU has can hold

detail::TilesetRow tileset_in(const Cut& picture, const TileOptions& options) {
    if (picture.page == Cut::checkered) return {.first = picture.texels, .columns = 1, .count = 0x1p28f};
    const Vec2 margin = Vec2i{options.margin, options.margin};
    const Vec2 spacing = Vec2i{options.spacing, options.spacing};
    const Vec2 step = options.size + spacing;
    const Vec2 room = (picture.texels.size() - margin + spacing) / step;
    const float columns = std::max(std::floor(room.x), 0.0f);
    const Vec2 corner = picture.texels.min() + margin;
    return {Rect::between(corner, corner + options.size), step, columns, columns * std::floor(room.y)};
}

// In a wide grid each row is in a page of its own, where the processor would not look ahead by itself.
void prefetch_rows(const std::byte* from, std::size_t stride, std::size_t width, int rows) {
    constexpr std::size_t line = 64;
    for (std::size_t x = 0; x < width + line; x += line) {
        for (int y = 0; y < rows; ++y) detail::prefetch(from, y * stride + x);
    }
}

// A rectangle of the grid, with no gaps between its rows.
auto gather_rows(const detail::ChunkTable& cells, std::size_t first, std::size_t columns, Vec2i size) {
    std::array<std::byte, chunk_cells * sizeof(std::uint32_t)> rows;
    std::byte* next = rows.data();
    for (int y = 0; y < size.y; ++y) {
        cells.walk(first + y * columns, size.x, [&](const void* run, std::size_t count) {
            next = std::copy_n(static_cast<const std::byte*>(run), count * cells.layout().size, next);
        });
    }
    return rows;
}

// Copies a rectangle of the grid to a chunk. False if all of it is empty.
template <class Cell>
bool copy_chunk(const std::byte* from, std::size_t columns, Vec2i size, std::uint32_t* chunk) {
    if (size != Vec2i{chunk_side, chunk_side}) std::fill_n(chunk, chunk_cells, 0);
    const std::size_t stride = columns * sizeof(Cell);
    std::uint32_t any = 0;
    for (int y = 0; y < size.y; ++y, from += stride, chunk += chunk_side) {
        for (int x = 0; x < size.x; ++x) {
            Cell cell;
            std::memcpy(&cell, from + x * sizeof cell, sizeof cell);
            chunk[x] = cell;
            any |= cell;
        }
    }
    return any != 0;
}

}  // namespace

void Painter::add_tiles(HashedName tileset, Vec2 pos, TileCells cells, std::size_t cell_size, int columns,
                        const TileOptions& options) {
    const std::size_t count = cells.chunked != nullptr ? cells.chunked->size() : cells.flat.size() / cell_size;
    if (count == 0) return;
    RONDO_ASSERT(columns > 0 && count % columns == 0, "tiles() was given {} cells in {} columns; give whole rows",
                 count, columns);
    RONDO_ASSERT(options.size.x > 0 && options.size.y > 0 && options.margin >= 0 && options.spacing >= 0,
                 "tiles() needs a positive size, and a margin and a spacing that are not negative");
    const Vec2i grid{columns, static_cast<int>(count / columns)};
    const Cut picture = cells.colors ? Cut{.page = Cut::plain} : art_.sprites->cuts[art_.sprite_row(tileset)];
    const detail::TilesetRow set =
        cells.colors ? detail::TilesetRow{.first = {0, 0, 1, 1}, .count = -1} : tileset_in(picture, options);

    // In a space of their own, chunks have whole coordinates, and so meet exactly, as do grids laid side by side.
    const Vec2 corner{std::floor(pos.x), std::floor(pos.y)};
    const Scope local = transform(pos - corner);
    const std::uint64_t bits = bits_for(options.layer, BlendMode::alpha, options.sampling);
    const detail::Affine to_cells = (pen_.space.to_pixels * detail::Affine::of(corner, 0, options.size)).inverse();
    const detail::PixelRect seen =
        detail::PixelRect{0, 0, grid.x, grid.y}.cropped(to_cells.around(pen_.material.scissor.area()).grown(0.5f));
    if (seen.empty() || pen_.material.scissor.empty()) return;

    const auto copy = cell_size == 1   ? copy_chunk<std::uint8_t>
                      : cell_size == 2 ? copy_chunk<std::uint16_t>
                                       : copy_chunk<std::uint32_t>;
    for (int y = seen.y - seen.y % chunk_side; y < seen.y + seen.h; y += chunk_side) {
        const int left = seen.x - seen.x % chunk_side;
        const int chunks = (seen.x + seen.w - left + chunk_side - 1) / chunk_side;
        if (cells.chunked == nullptr) {
            prefetch_rows(&cells.flat[(static_cast<std::size_t>(y) * columns + left) * cell_size], columns * cell_size,
                          cell_size * chunks * chunk_side, std::min(chunk_side, grid.y - y));
        }
        for (int x = left; x < seen.x + seen.w; x += chunk_side) {
            const std::size_t used = drawing_.chunks.size() * chunk_cells;
            RONDO_ASSERT(drawing_.chunks.size() < max_chunks,
                         "a frame shows at most {} tiles; zoom in, or draw a picture of the map instead",
                         max_chunks * chunk_cells);
            if (drawing_.cells.size() == used) drawing_.cells.resize(used + chunk_cells);
            const Vec2i size{std::min(chunk_side, grid.x - x), std::min(chunk_side, grid.y - y)};
            const std::size_t first = static_cast<std::size_t>(y) * columns + x;
            const bool any = cells.chunked != nullptr
                                 ? copy(gather_rows(*cells.chunked, first, columns, size).data(), size.x, size,
                                        &drawing_.cells[used])
                                 : copy(&cells.flat[first * cell_size], columns, size, &drawing_.cells[used]);
            if (!any) continue;

            const std::uint32_t row = drawing_.add_row(Cut{Rect::between({}, size), {}, picture.page});
            drawing_.add_row(set);
            drawing_.chunks.push_back(drawing_.add_row(detail::ChunkRow{}));
            drawing_.add(corner + Vec2(Vec2i{x, y}) * options.size, options.size, 0, options.tint,
                         bits | detail::Quad::bits_of(detail::QuadKind::tiles, row));
        }
    }
}

}  // namespace rondo
