#include <rondo/assets/art/art_contents.hpp>
#include <rondo/devtools/inspector/asset_names.hpp>

namespace rondo::detail::inspect {
namespace {

std::string name_in(const Catalog& assets, AssetId id) {
    for (const LoadedSheet& sheet : contents_of(assets).sheets) {
        for (std::size_t i = 0; i < sheet.tags.size(); ++i) {
            if (sheet.tag_hashes[i] == id.hash()) return sheet.tags[i].name;
        }
        for (std::size_t i = 0; i < sheet.slices.size(); ++i) {
            if (sheet.slice_hashes[i] == id.hash()) return sheet.slices[i].name;
        }
    }
    return pak_of(assets).missing().text_of(id);
}

}  // namespace

AssetNames asset_names(const Catalog& assets) {
    return {&assets, name_in,
            [](const Catalog& within, std::string_view name) { pak_of(within).missing().learn(name); }};
}

}  // namespace rondo::detail::inspect
