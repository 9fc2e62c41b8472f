#include "cook/importers.hpp"

#include <array>

#include "cook/data.hpp"
#include "fonts/importer.hpp"
#include "pictures/importer.hpp"
#include "shaders/importer.hpp"
#include "sounds/importer.hpp"

namespace rondo::cook {

std::span<const Importer* const> all_importers() {
    // Those that claim a file by its contents come before `data`, which takes any JSON that is left.
    static constexpr std::array importers{
        &pictures,      //
        &fonts,         //
        &bitmap_fonts,  //
        &shaders,       //
        &sounds,        //
        &data,
    };
    return importers;
}

Products import_alone(const std::string& path) {
    const std::filesystem::path file = native_path(path);
    const std::string root = utf8_path(file.parent_path());
    return import_with(all_importers(), Source::under(root, utf8_path(file.filename())),
                       {.root = root, .wants_facts = true});
}

}  // namespace rondo::cook
