#include <algorithm>

#include <rondo/assets/art/art.hpp>
#include <rondo/assets/art/art_contents.hpp>

namespace rondo {
namespace detail {
namespace {

int frame_in(const LoadedSheet& sheet, int number) {
    const auto count = static_cast<int>(sheet.lengths.size());
    return (number % count + count) % count;
}

// The tag or the slice of a name. A missing one is logged once, with the names that would have done.
template <class Named>
const Named* find_in_sheet(const LoadedSheet& sheet, const std::vector<Named>& all,
                           std::span<const std::uint64_t> hashes, std::string_view kind, HashedName name,
                           const MissingNames& missing) {
    if (const auto found = std::ranges::find(hashes, name.hash); found != hashes.end()) {
        return &all[found - hashes.begin()];
    }
    if (missing.is_new(kind, name.hash ^ (sheet.hash * 3))) {
        std::string names;
        for (const Named& each : all) names.append(names.empty() ? "" : ", ").append(each.name);
        log_line("warning: the sheet '{}' has no {} {}; it has {}", sheet.name, kind, missing.quoted(name),
                 all.empty() ? "none" : names);
    }
    return nullptr;
}

}  // namespace

const LoadedSheet* ArtContents::sheet(HashedName name) const {
    const std::uint64_t hash = pak.present_name(sheet_kind, name).hash;
    const auto found = std::ranges::lower_bound(sheets, hash, {}, &LoadedSheet::hash);
    return found != sheets.end() && found->hash == hash ? &*found : nullptr;
}

const SheetTag* ArtContents::tag(const LoadedSheet& sheet, HashedName name) const {
    return find_in_sheet(sheet, sheet.tags, sheet.tag_hashes, "tag", name, missing);
}

}  // namespace detail

int Art::frame_count(HashedName sheet) const {
    const detail::LoadedSheet* found = contents_->sheet(sheet);
    return found != nullptr ? static_cast<int>(found->lengths.size()) : 1;
}

AssetId Art::frame(HashedName sheet, int number) const {
    const detail::LoadedSheet* found = contents_->sheet(sheet);
    if (found == nullptr) return sheet;
    return HashedName(found->frame_hashes[detail::frame_in(*found, number)]);
}

std::optional<SpriteSlice> Art::slice(HashedName sheet, HashedName name, int frame) const {
    const detail::LoadedSheet* found = contents_->sheet(sheet);
    if (found == nullptr) return {};
    const detail::SheetSlice* slice =
        detail::find_in_sheet(*found, found->slices, found->slice_hashes, "slice", name, contents_->missing);
    if (slice == nullptr) return {};
    const auto next =
        std::ranges::upper_bound(slice->keys, detail::frame_in(*found, frame), {}, &detail::SliceKey::frame);
    if (next == slice->keys.begin() || next[-1].bounds.empty()) return {};

    const auto& [from, bounds, center, pivot] = next[-1];
    const Vec2 beyond = bounds.size() - center.max();
    return SpriteSlice{
        .bounds = bounds,
        .pivot = pivot ? bounds.min() + *pivot : bounds.center(),
        .border = center.empty() ? detail::Margins() : detail::Margins(center.x, center.y, beyond.x, beyond.y),
        .frame_size = found->size,
        .text = slice->text,
    };
}

}  // namespace rondo
