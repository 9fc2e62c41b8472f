#include "cook/importers.hpp"

#include <array>
#include <utility>

#include <rondo/platform/files.hpp>

#include "cook/data.hpp"
#include "cook/manifest.hpp"
#include "cook/strings.hpp"
#include "cook/translations.hpp"
#include "fonts/importer.hpp"
#include "maps/importer.hpp"
#include "pictures/importer.hpp"
#include "shaders/importer.hpp"
#include "sounds/importer.hpp"

namespace rondo::cook {
namespace {

// How many folders lie between a file and its assets folder.
int depth_in_assets(const std::filesystem::path& file) {
    int depth = 0;
    for (auto folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path(), ++depth) {
        if (platform::file_exists(utf8_path(folder / Manifest::file_name))) return depth;
    }
    depth = 0;
    for (auto folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path(), ++depth) {
        if (folder.filename() == "assets") return depth;
    }
    return 0;
}

}  // namespace

std::span<const Importer* const> all_importers() {
    // `maps::asset_name` lists their extensions too, for a map's references to their files.
    // Those that claim a file by its contents come before `data`, which takes any JSON that is left.
    static constexpr std::array importers{
        &tiled,         //
        &ldtk,          //
        &pictures,      //
        &fonts,         //
        &bitmap_fonts,  //
        &shaders,       //
        &sounds,        //
        &strings,       //
        &data,
    };
    return importers;
}

Products import_alone(const std::string& path) {
    const std::filesystem::path file = native_path(path);
    std::error_code ignored;
    std::filesystem::path whole = std::filesystem::absolute(file, ignored).lexically_normal();
    std::filesystem::path folder = file.parent_path();
    std::filesystem::path inside = file.filename();
    for (int left = depth_in_assets(whole); left > 0; --left) {
        whole = whole.parent_path();
        inside = whole.filename() / inside;
        folder = (folder / "..").lexically_normal();
    }
    const std::string root = utf8_path(folder);
    const Source source = Source::under(root, utf8_path(inside));

    const std::string manifest_path = Source::under(root, Manifest::file_name).path;
    const Manifest manifest = platform::file_exists(manifest_path) ? Manifest::read(manifest_path) : Manifest();
    Products products =
        import_with(all_importers(), source,
                    {.root = root, .settings = manifest.choices_for(source.file_name()).settings, .wants_facts = true});
    check_translations(std::array{&std::as_const(products)}, manifest.language, products.errors, products.notes);
    products.errors.insert(products.errors.begin(), manifest.mistakes.begin(), manifest.mistakes.end());
    return products;
}

}  // namespace rondo::cook
