#include "cook/atlas.hpp"

#include <algorithm>

#include <rondo/app/open_assets.hpp>
#include <rondo/base/checksum.hpp>

#include "cook/packer.hpp"
#include "cook/parallel.hpp"

namespace rondo::cook {
namespace {

constexpr int usual_page_side = 2048;  // all that WebGL 2 promises
constexpr int atlas_margin = 1;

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
        Packing packing = pack(sizes, page, atlas_margin);
        if (side == usual_page_side || packing.pages.size() == 1) return packing;
    }
}

// Premultiplies, and repeats the edge into the margin.
void paste(const Bitmap& bitmap, Vec2i corner, Vec2i page_size, std::span<std::byte> page) {
    const auto [width, height] = bitmap.size;
    for (int y = std::max(corner.y - atlas_margin, 0); y < std::min(corner.y + height + atlas_margin, page_size.y);
         ++y) {
        const Color* row = &bitmap.pixels[static_cast<std::size_t>(std::clamp(y - corner.y, 0, height - 1)) * width];
        for (int x = std::max(corner.x - atlas_margin, 0); x < std::min(corner.x + width + atlas_margin, page_size.x);
             ++x) {
            const Color color = row[std::clamp(x - corner.x, 0, width - 1)];
            const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
            const Color texel{scaled(color.r), scaled(color.g), scaled(color.b), color.a};
            std::memcpy(&page[(static_cast<std::size_t>(y) * page_size.x + x) * sizeof texel], &texel, sizeof texel);
        }
    }
}

struct AtlasPage {
    struct Member {
        const Cooked::Picture* picture;
        Vec2i corner;
    };

    Vec2i size;
    std::string_view group;
    std::vector<Member> members{};

    [[nodiscard]] std::uint64_t checksum(Effort effort) const {
        detail::ByteWriter all;
        all.put(effort);
        all.put(size);
        for (const auto& [picture, corner] : members) {
            all.put(picture->pixels.checksum);
            all.put(std::array{picture->size, corner});
        }
        return detail::checksum(all.take());
    }

    [[nodiscard]] Bytes draw() const {
        const auto record = std::bit_cast<detail::PageRecord>(size);
        Bytes page(sizeof record + area_of(size) * sizeof(Color));
        std::memcpy(page.data(), &record, sizeof record);
        Bitmap bitmap;
        for (const auto& [picture, corner] : members) {
            bitmap.size = picture->size;
            bitmap.pixels.resize(area_of(bitmap.size));
            const std::span pixels = std::as_writable_bytes(std::span(bitmap.pixels));
            if (picture->pixels.stored.size() == pixels.size()) {
                std::ranges::copy(picture->pixels.stored, pixels.begin());
            } else if (!detail::inflate_exactly(picture->pixels.stored, pixels)) {
                throw std::bad_alloc();  // the stream is the cooker's own, and has been checked
            }
            paste(bitmap, corner, size, std::span(page).subspan(sizeof record));
        }
        return page;
    }
};

// Lays out one group's sprites on new pages. Equal pictures get one place.
void place_group(std::span<const AtlasSprite* const> sprites, std::vector<AtlasPage>& pages, detail::PakWriter& pak) {
    std::map<std::pair<std::uint64_t, int>, std::size_t> known;
    std::vector<const Cooked::Picture*> pictures;
    std::vector<Vec2i> sizes;
    const auto index_of = [&](const Cooked::Picture* picture) {
        const auto [found, added] = known.try_emplace({picture->pixels.checksum, picture->size.x}, sizes.size());
        if (added) {
            pictures.push_back(picture);
            sizes.push_back(picture->size);
        }
        return found->second;
    };
    for (const AtlasSprite* sprite : sprites) index_of(sprite->picture);

    Packing packing = lay_out(sizes);
    const auto first_page = static_cast<int>(pages.size());
    for (const Vec2i size : packing.pages) pages.push_back({size, sprites[0]->group});
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        packing.places[i].page += first_page;
        pages[packing.places[i].page].members.push_back({pictures[i], packing.places[i].corner});
    }
    for (const AtlasSprite* sprite : sprites) {
        detail::SpriteRecord record = record_of(packing.places[index_of(sprite->picture)], sprite->picture->size);
        if (sprite->nearest) record.page |= detail::SpriteRecord::nearest;
        detail::ByteWriter entry;
        entry.put(record);
        pak.add(detail::sprite_kind, sprite->picture->name, entry.take());
    }
}

// On the GPU every page is as large as the largest.
bool fit_together(std::span<const AtlasPage> pages, std::string_view group) {
    Vec2i layer;
    int layers = 0;
    for (const AtlasPage& page : pages) {
        if (!page.group.empty() && page.group != group) continue;
        layer = {std::max(layer.x, page.size.x), std::max(layer.y, page.size.y)};
        ++layers;
    }
    return area_of(layer) * layers <= max_atlas_pixels;
}

}  // namespace

Error too_many_pictures(const Source& source) {
    return {
        format_text("{}: does not fit, as a game's pictures may take 1 GiB of texture on {} pages, and number {}; "
                    "shrink or remove some",
                    source.path, detail::max_pages, detail::max_sprites)};
}

Expected<> add_atlas(std::span<const AtlasSprite> sprites, const LinkOptions& options, detail::PakWriter& pak) {
    const auto too_many = [&] {
        const auto area = [](const AtlasSprite& sprite) { return area_of(sprite.picture->size); };
        return fail(too_many_pictures(*std::ranges::max_element(sprites, {}, area)->source));
    };
    if (sprites.size() > detail::max_sprites) return too_many();
    std::map<std::string_view, std::vector<const AtlasSprite*>> groups;
    for (const AtlasSprite& sprite : sprites) groups[sprite.group].push_back(&sprite);
    std::vector<AtlasPage> pages;
    for (const auto& [group, members] : groups) {
        place_group(members, pages, pak);
        if (pages.size() > detail::max_pages || !fit_together(pages, group)) return too_many();
    }

    const CookedPages old = options.pages != nullptr ? *options.pages : CookedPages();
    std::vector<std::pair<std::uint64_t, detail::PakBlob>> made(pages.size());
    in_parallel(pages.size(), options.jobs, [&](std::size_t i) {
        // A quick cook is as happy with a page that was compressed in full.
        const std::uint64_t key = pages[i].checksum(options.effort);
        const auto found =
            old.find(options.effort == Effort::quick && !old.contains(key) ? pages[i].checksum(Effort::full) : key);
        if (found != old.end()) {
            made[i] = *found;
        } else {
            made[i] = {key, compressed(pages[i].draw(), options.effort)};
        }
    });
    for (std::size_t i = 0; i < pages.size(); ++i) {
        pak.add(detail::page_kind, format_text("{}", i), made[i].second, std::string(pages[i].group));
    }
    if (options.pages != nullptr) *options.pages = CookedPages(made.begin(), made.end());
    return {};
}

}  // namespace rondo::cook
