#include "cook/link.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <rondo/assets/pak_writer.hpp>

#include "cook/packer.hpp"

namespace rondo::cook {
namespace {

constexpr int usual_page_side = 2048;  // all that WebGL 2 promises
constexpr int margin = 1;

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

}  // namespace

std::expected<Bytes, std::vector<Error>> make_pak(std::span<const Products> imports) {
    std::set<std::string> consumed;
    for (const Products& products : imports) consumed.insert(products.consumed.begin(), products.consumed.end());

    std::vector<Error> errors;
    std::map<std::pair<detail::PakKind, std::string>, std::pair<const Source*, ByteView>> made;
    const auto is_new = [&](const Source& source, detail::PakKind kind, const std::string& name, ByteView bytes) {
        const auto [known, added] = made.try_emplace({kind, name}, &source, bytes);
        const auto [other, other_bytes] = known->second;
        if (!added && (!std::ranges::equal(bytes, other_bytes) || (source.name == name && other->name == name))) {
            errors.push_back({format_text("{}: has the same name, '{}', as {}; rename or remove one", source.path, name,
                                          other->path)});
        }
        return added;
    };
    detail::PakWriter pak;
    std::vector<const Products::Picture*> pictures;
    std::vector<Vec2i> sizes;
    for (const Products& products : imports) {
        if (consumed.contains(products.source.file_name())) continue;
        errors.insert(errors.end(), products.errors.begin(), products.errors.end());
        if (!products.errors.empty()) continue;
        for (const auto& [kind, name, bytes] : products.entries) {
            if (is_new(products.source, kind, name, bytes)) pak.add(kind, name, bytes);
        }
        for (const Products::Picture& picture : products.pictures) {
            const ByteView pixels = std::as_bytes(std::span(picture.bitmap.pixels));
            if (!is_new(products.source, detail::sprite_kind, picture.name, pixels)) continue;
            pictures.push_back(&picture);
            sizes.push_back(picture.bitmap.size);
        }
    }
    if (!errors.empty()) return std::unexpected(std::move(errors));

    const Packing packing = sizes.empty() ? Packing() : lay_out(sizes);
    if (packing.pages.size() > detail::max_pages) return std::unexpected(std::vector{too_many(imports.back().source)});
    std::vector<Bytes> pages;
    for (const Vec2i size : packing.pages) {
        const detail::PageRecord record{static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
        std::memcpy(pages.emplace_back(sizeof record + area_of(size) * sizeof(Color)).data(), &record, sizeof record);
    }
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const auto [page, corner] = packing.places[i];
        paste(pictures[i]->bitmap, corner, packing.pages[page],
              std::span(pages[page]).subspan(sizeof(detail::PageRecord)));
        detail::ByteWriter entry;
        entry.put(record_of(packing.places[i], sizes[i]));
        pak.add(detail::sprite_kind, pictures[i]->name, entry.take());
    }
    for (std::size_t number = 0; number < pages.size(); ++number) {
        pak.add(detail::page_kind, format_text("{}", number), std::move(pages[number]));
    }
    return pak.finish().transform_error([](const Error& error) { return std::vector{error}; });
}

}  // namespace rondo::cook
