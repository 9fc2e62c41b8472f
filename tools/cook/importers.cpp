#include "cook/importers.hpp"

#include <array>
#include <utility>

#include <rondo/platform/files.hpp>

#include "cook/data.hpp"
#include "cook/dialogue.hpp"
#include "cook/manifest.hpp"
#include "cook/scan.hpp"
#include "cook/strings.hpp"
#include "cook/translations.hpp"
#include "fonts/importer.hpp"
#include "maps/importer.hpp"
#include "pictures/importer.hpp"
#include "shaders/importer.hpp"
#include "sounds/importer.hpp"

namespace rondo::cook {
namespace {

// How many folders lie between a file and its assets folder, if it has one.
std::optional<int> depth_in_assets(const std::filesystem::path& file) {
    int depth = 0;
    for (auto folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path(), ++depth) {
        if (platform::file_exists(utf8_path(folder / Manifest::file_name))) return depth;
    }
    depth = 0;
    for (auto folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path(), ++depth) {
        if (folder.filename() == "assets") return depth;
    }
    return {};
}

// A file that is named by itself, and the assets folder that a cook would find it in.
struct LoneFile {
    std::string root;
    Source source;
    Manifest manifest;
    bool is_in_assets = false;

    explicit LoneFile(const std::string& path) {
        const std::filesystem::path file = native_path(path);
        std::error_code ignored;
        std::filesystem::path whole = std::filesystem::absolute(file, ignored).lexically_normal();
        std::filesystem::path folder = file.parent_path();
        std::filesystem::path inside = file.filename();
        const std::optional<int> depth = depth_in_assets(whole);
        for (int left = depth.value_or(0); left > 0; --left) {
            whole = whole.parent_path();
            inside = whole.filename() / inside;
            folder = (folder / "..").lexically_normal();
        }
        is_in_assets = depth.has_value();
        root = utf8_path(folder);
        source = Source::under(root, utf8_path(inside));
        const std::string manifest_path = Source::under(root, Manifest::file_name).path;
        if (platform::file_exists(manifest_path)) manifest = Manifest::read(manifest_path);
    }

    [[nodiscard]] Products run_importer(const Source& file) const {
        return import_with(
            all_importers(), file,
            {.root = root, .settings = manifest.choices_for(file.file_name()).settings, .wants_facts = true});
    }
};

// Those of its folder's other files that have words.
void add_words(const LoneFile& file, StoryFiles& story) {
    const Listing listing = scan(file.root.empty() ? "." : file.root);
    for (const Listing::File& listed : listing.files) {
        const Source other = Source::under(file.root, listed.name);
        const Manifest::Choices choices = file.manifest.choices_for(listed.name);
        const bool has_words =
            dialogue.takes(other.extension) || (strings.takes(other.extension) && strings.claims(other, {}));
        if (has_words && other.path != file.source.path && !choices.skip && !choices.raw)
            story.imports.push_back(file.run_importer(other));
    }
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
        &dialogue,      //
        &strings,       //
        &data,
    };
    return importers;
}

Products import_alone(const std::string& path) {
    const LoneFile file(path);
    Products products = file.run_importer(file.source);
    check_translations(std::array{&std::as_const(products)}, file.manifest.language, products.errors, products.notes);
    products.errors.insert(products.errors.begin(), file.manifest.mistakes.begin(), file.manifest.mistakes.end());
    return products;
}

StoryFiles import_story(const std::string& path) {
    const LoneFile file(path);
    StoryFiles story{{file.run_importer(file.source)}, file.manifest.language, file.manifest.mistakes};
    if (file.is_in_assets) add_words(file, story);
    return story;
}

StoryFiles import_words(const std::string& folder) {
    const std::string manifest = Source::under(folder, Manifest::file_name).path;
    LoneFile file(manifest);
    file.root = folder;
    file.manifest = platform::file_exists(manifest) ? Manifest::read(manifest) : Manifest();
    StoryFiles words{{}, file.manifest.language, file.manifest.mistakes};
    add_words(file, words);
    return words;
}

}  // namespace rondo::cook
