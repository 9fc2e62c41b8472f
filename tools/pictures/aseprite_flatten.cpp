#include <algorithm>
#include <memory>
#include <set>

#include <libdeflate.h>

#include "pictures/aseprite_file.hpp"
#include "pictures/frames.hpp"

namespace rondo::cook::aseprite {
namespace {

constexpr std::int64_t max_held_pixels = std::int64_t{1} << 25;  // in a cel, in all tilesets, or in nested groups
constexpr std::int64_t max_handled_pixels = std::int64_t{1} << 30;

// A cel or a group, and where it comes among its neighbours.
struct Part {
    int layer;
    const Cel* cel;

    [[nodiscard]] std::pair<int, int> order() const {
        const int z = cel != nullptr ? cel->z : 0;
        return {layer + z, z};
    }
};

// The parts of each group that has any; -1 is the whole picture.
using Groups = std::map<int, std::vector<Part>>;

Groups groups_of(const File& file, const Frame& frame) {
    Groups groups;
    for (const auto& [layer, cel] : frame.cels) {
        if (!file.layers[layer].shown) continue;
        for (Part part{layer, &cel}; part.layer >= 0;) {
            const int parent = file.groups_blend ? file.layers[part.layer].parent : -1;
            groups[parent].push_back(part);
            part = {groups[parent].size() == 1 ? parent : -1, nullptr};
        }
    }
    for (auto& [group, parts] : groups) std::ranges::stable_sort(parts, {}, &Part::order);
    return groups;
}

// Refuses what would take too much memory or time, before any is spent.
Expected<> check_effort(const File& file, std::size_t count) {
    const std::int64_t canvas = pixels_in(file.sheet.size);
    if (auto fits = check_frames(count, canvas * static_cast<std::int64_t>(count)); !fits) return fits;
    std::int64_t tiles = 0;
    for (const auto& [id, set] : file.tilesets)
        tiles = std::min(tiles + pixels_in(set.tiles.size), max_held_pixels + 1);
    if (tiles > max_held_pixels) return fail("has more than {} pixels of tiles; remove some", max_held_pixels);

    std::int64_t handled = 0;
    for (const Frame& frame : std::span(file.frames).first(count)) {
        for (const auto& [group, parts] : groups_of(file, frame)) {
            for (const Part& part : parts) {
                const Layer& layer = file.layers[part.layer];
                const std::int64_t held =
                    part.cel != nullptr ? pixels_in(part.cel->image.size) : canvas * (layer.depth + 1);
                if (held > max_held_pixels) {
                    return fail("needs more than {} pixels for the layer '{}'; crop or flatten it", max_held_pixels,
                                layer.name);
                }
                handled += (part.cel != nullptr ? held : 0) + (layer.kind == Layer::Kind::pixels ? 0 : canvas);
            }
        }
        if (handled > max_handled_pixels) {
            return fail("has more than {} pixels in all its cels; merge some layers, or split it", max_handled_pixels);
        }
    }
    return {};
}

class Flattener {
public:
    explicit Flattener(const File& file) : file_(file) {}

    // Blending is the slow part, so a damaged cel is looked for first.
    Expected<> check_cels(std::span<const Frame> frames) {
        std::set<const std::byte*> seen;
        for (const Frame& each : frames) {
            for (const auto& [number, cel] : each.cels) {
                const Layer& layer = file_.layers[number];
                if (!layer.shown || !seen.insert(cel.image.bytes.data()).second) continue;
                const bool tiles = layer.kind == Layer::Kind::tiles;
                const auto pixels = inflate(cel.image, tiles ? sizeof(std::uint32_t) : file_.bytes_per_pixel, layer);
                if (!pixels) return fail(pixels.error());
            }
        }
        return {};
    }

    Expected<Bitmap> frame(const Frame& frame) {
        palette_ = &file_.palettes[frame.palette];
        groups_ = groups_of(file_, frame);
        return group(-1);
    }

private:
    Expected<Bitmap> group(int number) {
        Bitmap canvas = clear_bitmap(file_.sheet.size);
        for (const Part& part : groups_[number]) {
            const Layer& layer = file_.layers[part.layer];
            const Expected<> laid = part.cel == nullptr                ? lay_group(canvas, layer, part.layer)
                                    : layer.kind == Layer::Kind::tiles ? lay_tiles(canvas, layer, *part.cel)
                                                                       : lay_pixels(canvas, layer, *part.cel);
            if (!laid) return fail(laid.error());
        }
        return canvas;
    }

    // Lays on `source(x, y)` for each pixel of a rectangle that is on the canvas.
    static void lay(Bitmap& canvas, const Layer& layer, const Cel& cel, Vec2i size, const auto& source) {
        const int opacity = times(layer.opacity, cel.opacity);
        const auto [left, top] = cel.corner;
        for (int y = std::max(-top, 0); y < std::min(size.y, canvas.size.y - top); ++y) {
            for (int x = std::max(-left, 0); x < std::min(size.x, canvas.size.x - left); ++x) {
                Color& pixel = pixel_at(canvas, {left + x, top + y});
                pixel = blend(pixel, source(x, y), layer.mode, opacity);
            }
        }
    }

    Expected<> lay_group(Bitmap& canvas, const Layer& layer, int number) {
        const Expected<Bitmap> flat = group(number);
        if (!flat) return fail(flat.error());
        lay(canvas, layer, {}, flat->size, [&](int x, int y) { return pixel_at(*flat, {x, y}); });
        return {};
    }

    Expected<> lay_pixels(Bitmap& canvas, const Layer& layer, const Cel& cel) {
        const Expected<Bytes> pixels = inflate(cel.image, file_.bytes_per_pixel, layer);
        if (!pixels) return fail(pixels.error());
        lay(canvas, layer, cel, cel.image.size,
            [&](int x, int y) { return color_at(*pixels, y * cel.image.size.x + x, layer); });
        return {};
    }

    Expected<> lay_tiles(Bitmap& canvas, const Layer& layer, const Cel& cel) {
        const auto found = file_.tilesets.find(layer.tileset);
        if (found == file_.tilesets.end() || found->second.tiles.size.x == 0) {
            return fail("does not hold the tiles of the layer '{}'; save it with its tileset inside", layer.name);
        }
        const Tileset& set = found->second;
        if (!tiles_.contains(layer.tileset)) tiles_[layer.tileset] = inflate(set.tiles, file_.bytes_per_pixel, layer);
        const Expected<Bytes>& tiles = tiles_[layer.tileset];
        const Expected<Bytes> cells = inflate(cel.image, sizeof(std::uint32_t), layer);
        if (!tiles || !cells) return fail(tiles ? cells.error() : tiles.error());

        const Vec2i tile = set.tile_size;
        const std::uint32_t count = set.tiles.size.y / tile.y;
        const auto extent = [](std::int64_t many, int each) {
            return static_cast<int>(std::min<std::int64_t>(many * each, 1 << 20));
        };
        const Vec2i size{extent(cel.image.size.x, tile.x), extent(cel.image.size.y, tile.y)};
        lay(canvas, layer, cel, size, [&](int x, int y) {
            std::uint32_t cell = 0;
            std::memcpy(&cell, &(*cells)[sizeof cell * (y / tile.y * cel.image.size.x + x / tile.x)], sizeof cell);
            const std::uint32_t number = cell & cel.masks.number;
            Vec2i at{x % tile.x, y % tile.y};
            if ((cell & cel.masks.flip_x) != 0) at.x = tile.x - 1 - at.x;
            if ((cell & cel.masks.flip_y) != 0) at.y = tile.y - 1 - at.y;
            if ((cell & cel.masks.transpose) != 0) std::swap(at.x, at.y);
            if (number >= count || (number == 0 && set.first_is_empty) || at.x >= tile.x || at.y >= tile.y) {
                return colors::clear;
            }
            return color_at(*tiles, (number * tile.y + at.y) * tile.x + at.x, layer);
        });
        return {};
    }

    [[nodiscard]] Color color_at(const Bytes& pixels, std::size_t index, const Layer& layer) const {
        const auto* at = reinterpret_cast<const std::uint8_t*>(&pixels[index * file_.bytes_per_pixel]);
        if (file_.bytes_per_pixel == 4) return {at[0], at[1], at[2], at[3]};
        if (file_.bytes_per_pixel == 2) return {at[0], at[0], at[0], at[1]};
        return at[0] == file_.clear_index && !layer.background ? colors::clear : (*palette_)[at[0]];
    }

    Expected<Bytes> inflate(const Image& image, std::size_t bytes_each, const Layer& layer) {
        const std::size_t size = pixels_in(image.size) * bytes_each;
        if (size == 0) return {};
        if (!image.deflated && image.bytes.size() >= size) return Bytes(image.bytes.data(), image.bytes.data() + size);
        constexpr std::size_t best_ratio = 1032;  // of the deflate format
        if (image.deflated && size <= image.bytes.size() * best_ratio) {
            Bytes bytes(size);
            const libdeflate_result result = libdeflate_zlib_decompress(
                inflater_.get(), image.bytes.data(), image.bytes.size(), bytes.data(), bytes.size(), nullptr);
            if (result == LIBDEFLATE_SUCCESS) return bytes;
        }
        return fail("is a damaged Aseprite file (the pixels of the layer '{}' cannot be read); save it again",
                    layer.name);
    }

    const File& file_;
    const Palette* palette_ = nullptr;
    Groups groups_;
    std::map<std::uint32_t, Expected<Bytes>> tiles_;
    std::shared_ptr<libdeflate_decompressor> inflater_{libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
};

}  // namespace

Expected<std::vector<Bitmap>> flatten(const File& file, std::size_t count) {
    if (const Expected<> fits = check_effort(file, count); !fits) return fail(fits.error());
    Flattener flattener(file);
    const std::span frames = std::span(file.frames).first(count);
    if (const Expected<> whole = flattener.check_cels(frames); !whole) return fail(whole.error());
    std::vector<Bitmap> pictures;
    for (const Frame& frame : frames) {
        Expected<Bitmap> picture = flattener.frame(frame);
        if (!picture) return fail(picture.error());
        pictures.push_back(*std::move(picture));
    }
    return pictures;
}

}  // namespace rondo::cook::aseprite
