#include "pictures/importer.hpp"

#include <algorithm>

#include <rondo/assets/art_format.hpp>
#include <rondo/platform/files.hpp>

#include "pictures/packer.hpp"
#include "pictures/png_reader.hpp"

namespace rondo::cook {
namespace {

constexpr int usual_page_side = 2048;  // all that WebGL 2 promises
constexpr int margin = 1;
constexpr std::int64_t max_atlas_pixels = std::int64_t{1} << 28;

std::int64_t area_of(Vec2i size) { return std::int64_t{size.x} * size.y; }

// The smallest single page that will do, or else as many of the usual size as it takes.
Packing lay_out(std::span<const Vec2i> sizes) {
    Vec2i largest;
    std::int64_t area = 0;
    for (const Vec2i size : sizes) {
        largest = {std::max(largest.x, size.x), std::max(largest.y, size.y)};
        area += area_of(size);
    }
    for (int side = 64;; side *= 2) {
        const Vec2i page{std::max(side, largest.x), std::max(side, largest.y)};
        if (side < usual_page_side && area_of(page) < area) continue;
        Packing packing = pack(sizes, page, margin);
        if (side == usual_page_side || packing.pages.size() == 1) return packing;
    }
}

// Premultiplies, and repeats the edge into the margin.
void paste(const Bitmap& bitmap, Vec2i corner, Vec2i page_size, std::span<std::byte> page) {
    const auto [width, height] = bitmap.size;
    for (int y = std::max(corner.y - margin, 0); y < std::min(corner.y + height + margin, page_size.y); ++y) {
        const Color* row = &bitmap.pixels[static_cast<std::size_t>(std::clamp(y - corner.y, 0, height - 1)) * width];
        for (int x = std::max(corner.x - margin, 0); x < std::min(corner.x + width + margin, page_size.x); ++x) {
            const Color color = row[std::clamp(x - corner.x, 0, width - 1)];
            const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
            const Color texel{scaled(color.r), scaled(color.g), scaled(color.b), color.a};
            std::memcpy(&page[(static_cast<std::size_t>(y) * page_size.x + x) * sizeof texel], &texel, sizeof texel);
        }
    }
}

Error too_many(const Source& source) {
    return {
        format_text("{}: does not fit, as a game's pictures may take 1 GiB of texture and number {}; "
                    "shrink or remove some",
                    source.path, detail::max_sprites)};
}

// Sizes come first, so that only one picture is ever decoded at a time, and none if there are too many.
void cook_pictures(std::span<const Source> sources, Output& output) {
    std::vector<const Source*> fitting;
    std::vector<Vec2i> sizes;
    std::int64_t area = 0;
    for (const Source& source : sources) {
        const auto size = platform::read_file(source.path, max_source_size).and_then([&](const Bytes& file) {
            return png_size(file, source.path);
        });
        if (!size) {
            output.errors.push_back(size.error());
            continue;
        }
        area += area_of(*size);
        if (area > max_atlas_pixels || sizes.size() == detail::max_sprites) {
            output.errors.push_back(too_many(source));
            return;
        }
        fitting.push_back(&source);
        sizes.push_back(*size);
    }
    if (sizes.empty()) return;

    const Packing packing = lay_out(sizes);
    // On the GPU every page is as large as the largest.
    const Vec2i layer{std::ranges::max(packing.pages, {}, &Vec2i::x).x,
                      std::ranges::max(packing.pages, {}, &Vec2i::y).y};
    if (area_of(layer) * std::ssize(packing.pages) > max_atlas_pixels || packing.pages.size() > detail::max_pages) {
        output.errors.push_back(too_many(*fitting[std::ranges::max_element(sizes, {}, area_of) - sizes.begin()]));
        return;
    }
    std::vector<Bytes> pages;
    for (const Vec2i size : packing.pages) {
        const detail::PageRecord record{static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
        std::memcpy(pages.emplace_back(sizeof record + area_of(size) * sizeof(Color)).data(), &record, sizeof record);
    }

    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const std::string& path = fitting[i]->path;
        auto bitmap = platform::read_file(path, max_source_size).and_then([&](const Bytes& file) {
            return decode_png(file, path);
        });
        if (bitmap && bitmap->size != sizes[i]) bitmap = fail("{}: changed while it was being read; cook again", path);
        if (!bitmap) {
            output.errors.push_back(bitmap.error());
            continue;
        }
        const auto [page, corner] = packing.places[i];
        paste(*bitmap, corner, packing.pages[page], std::span(pages[page]).subspan(sizeof(detail::PageRecord)));
        detail::ByteWriter entry;
        entry.put(record_of(packing.places[i], sizes[i]));
        output.pak.add(detail::sprite_kind, fitting[i]->name, entry.take());
    }
    for (std::size_t number = 0; number < pages.size(); ++number) {
        output.pak.add(detail::page_kind, format_text("{}", number), std::move(pages[number]));
    }
}

}  // namespace

const Importer pictures{[](std::string_view extension) { return extension == ".png"; }, cook_pictures};

}  // namespace rondo::cook
