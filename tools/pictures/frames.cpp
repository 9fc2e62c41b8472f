#include "pictures/frames.hpp"

#include <algorithm>
#include <set>

namespace rondo::cook {
namespace {

// The names of tags or of slices, for `rondo info`. Editors allow one name twice, and a game could not tell them apart.
template <class Named>
detail::Document list_names(Import& import, const std::vector<Named>& all, std::string_view what) {
    detail::Document names{detail::Document::Kind::list};
    std::set<std::string_view> seen;
    std::optional<std::string_view> twin;
    for (const Named& each : all) {
        names.items.push_back(detail::Document::of_text(each.name));
        import.add_label(each.name);
        if (!seen.insert(each.name).second && !twin) twin = each.name;
    }
    if (twin) import.report(import.fail("has two {} named '{}'; rename one", what, *twin).error());
    return names;
}

}  // namespace

Expected<> check_frames(std::size_t count, std::int64_t pixels) {
    if (count <= detail::max_sheet_frames && pixels <= max_picture_pixels) return {};
    return fail(
        "has {} frames of {} pixels in all, and a sheet may have {} frames and {} pixels; shrink it or split it", count,
        pixels, detail::max_sheet_frames, max_picture_pixels);
}

void add_frames(Import& import, Frames frames) {
    detail::Sheet& sheet = frames.sheet;
    Duration total;
    for (const Duration length : sheet.lengths) total += length;
    import.fact("kind", "sheet");
    import.fact("width", sheet.size.x);
    import.fact("height", sheet.size.y);
    import.fact("frames", sheet.lengths.size());
    import.fact("total_ms", total.flicks / (1_ms).flicks);
    import.fact("tags", sheet.tags.size());
    import.fact("tag_names", list_names(import, sheet.tags, "tags"));
    import.fact("slices", sheet.slices.size());
    import.fact("slice_names", list_names(import, sheet.slices, "slices"));

    const std::string& name = import.source().name;
    for (detail::SheetSlice& slice : sheet.slices) std::ranges::stable_sort(slice.keys, {}, &detail::SliceKey::frame);
    import.add(detail::sheet_kind, name, detail::encode_sheet(sheet));
    import.add_picture(name, frames.pictures[0]);
    for (std::size_t i = 0; i < frames.pictures.size(); ++i) {
        import.add_picture(detail::part_name(name, i), std::move(frames.pictures[i]));
    }
}

}  // namespace rondo::cook
