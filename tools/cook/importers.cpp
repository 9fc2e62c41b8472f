#include "cook/importers.hpp"

#include <array>

#include <rondo/platform/files.hpp>

#include "cook/data.hpp"
#include "cook/manifest.hpp"
#include "cook/strings.hpp"
#include "fonts/importer.hpp"
#include "maps/importer.hpp"
#include "pictures/importer.hpp"
#include "shaders/importer.hpp"
#include "sounds/importer.hpp"

namespace rondo::cook {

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
    const std::string root = utf8_path(file.parent_path());
    const Source source = Source::under(root, utf8_path(file.filename()));
    ImportOptions options{.root = root, .wants_facts = true};

    std::error_code ignored;
    const std::filesystem::path whole = std::filesystem::absolute(file, ignored).lexically_normal();
    for (std::filesystem::path folder = whole.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        const std::string nearest = utf8_path(folder / Manifest::file_name);
        if (!platform::file_exists(nearest)) continue;
        const Expected<Manifest> manifest = Manifest::read(nearest);
        if (!manifest) return {.source = source, .errors = {manifest.error()}};
        options.settings = manifest->choices_for(utf8_path(whole.lexically_relative(folder))).settings;
        break;
    }
    return import_with(all_importers(), source, std::move(options));
}

}  // namespace rondo::cook
