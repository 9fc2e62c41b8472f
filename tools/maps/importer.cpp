#include "maps/importer.hpp"

#include <algorithm>

#include <rondo/base/parse.hpp>
#include <rondo/state/document/json.hpp>

#include "maps/ldtk/ldtk.hpp"
#include "maps/tiled/tiled.hpp"

namespace rondo::cook::maps {
namespace {

// What a file with this extension must be; empty if it may be any.
std::optional<std::string_view> kind_by_extension(std::string_view extension) {
    if (extension == ".tmx" || extension == ".tmj") return "map";
    if (extension == ".tsx" || extension == ".tsj") return "tileset";
    if (extension == ".tx" || extension == ".tj") return "template";
    if (extension == ".json" || extension == ".xml") return "";
    return {};
}

// The document of a JSON file, but only if it has one of these words: most data files are not worth parsing twice.
Document json_with(ByteView contents, std::initializer_list<std::string_view> words) {
    if (contents.size() > detail::max_json_size) return {};
    const std::string text = detail::decode_text(contents).value_or("");
    if (std::ranges::none_of(words, [&](std::string_view word) { return text.contains(word); })) return {};
    return detail::parse_json(contents).value_or(Document());
}

bool is_tiled(const Source& source, ByteView contents) {
    if (source.extension == ".xml") {
        const std::string_view start = text_of(contents).substr(0, 1024);
        return (start.contains("<map ") || start.contains("<tileset ")) && start.contains(" tilewidth=");
    }
    return source.extension != ".json" || !tiled_kind(json_with(contents, {"\"tilewidth\"", "\"template\""})).empty();
}

bool is_ldtk_project(const Document& document) {
    return document.find("jsonVersion") != nullptr && document.find("defs") != nullptr;
}

bool is_ldtk(const Source& source, ByteView contents) {
    return source.extension != ".json" || is_ldtk_project(json_with(contents, {"\"jsonVersion\""}));
}

// In XML, Tiled writes each real but a property's with six digits.
void round_as_in_xml(Document& value) {
    if (value.kind == Document::Kind::real) {
        value = Document::real(detail::parse_real(format_text("{:.6g}", *value.number())).value_or(0));
    }
    for (std::size_t i = 0; i < value.items.size(); ++i) {
        if (value.keys.empty() || value.keys[i] != "properties") round_as_in_xml(value.items[i]);
    }
}

// Whether a file cooks to the map that `original` has made.
bool is_export_of(Import& original, const Source& copy, bool rounded) {
    Import import(copy, original.options());
    try {
        ImportContext context(import);
        context.file_name = original.source().file_name();
        TiledFiles files(import);
        Document map = files.open(copy, "map").value();
        if (rounded) round_as_in_xml(map);
        import_tiled_map(context, files, {copy, map});
    } catch (ImportError& failure) {
        import.report(std::move(failure.error));
    }
    const Products& made = import.products();
    original.depend_on(made.dependencies);
    return made.errors.empty() && made.entries.at(0).bytes == original.products().entries.at(0).bytes;
}

// A map is often exported beside its original. If the two differ, both stay, and the linker refuses their one name.
void consume_equal_exports(Import& import) {
    for (const std::string_view extension : {".tmj", ".json"}) {
        const std::optional<Source> copy = import.sibling(extension);
        if (copy && (is_export_of(import, *copy, true) || is_export_of(import, *copy, false))) import.consume(*copy);
    }
}

void read_tiled(Import& import) {
    ImportContext context(import);
    TiledFiles files(import);
    const Node root = files.open(import.source(), *kind_by_extension(import.source().extension));
    const std::string_view kind = tiled_kind(root.value());
    if (kind == "map") {
        import_tiled_map(context, files, root);
        if (import.source().extension == ".tmx" && !import.wants_facts()) consume_equal_exports(import);
        return;
    }
    import.fact("kind", kind);
    if (kind == "template") return;
    import.fact("tile_width", root["tilewidth"].integer(0, max_cell));
    import.fact("tile_height", root["tileheight"].integer(0, max_cell));
    if (root["tilecount"]) import.fact("tiles", root["tilecount"].integer(0, 1 << 28));
}

void read_ldtk(Import& import) {
    const Source& source = import.source();
    // LDtk keeps whole copies of a project in PROJECT/backups/.
    if (source.name.contains("/backups/")) return;
    const Document document = parse_ldtk(import, source);
    if (source.extension == ".ldtkl") {
        if (document.find("layerInstances") == nullptr)
            refuse(source, "is not an LDtk level; save it from LDtk, or rename it");
        return import.fact("kind", "level of an LDtk project");
    }
    if (!is_ldtk_project(document)) refuse(source, "is not an LDtk project; save it from LDtk, or rename it");
    ImportContext context(import);
    import_ldtk_project(context, {source, document});
}

template <void (*Read)(Import&)>
Expected<> caught(Import& import) {
    try {
        Read(import);
        return {};
    } catch (ImportError& failure) {
        return fail(std::move(failure.error));
    }
}

}  // namespace
}  // namespace rondo::cook::maps

namespace rondo::cook {

const Importer tiled{[](std::string_view extension) { return maps::kind_by_extension(extension).has_value(); },
                     maps::caught<maps::read_tiled>, maps::is_tiled};

bool is_tiled_project(std::string_view file_name) { return lower_case(file_name).ends_with(".tiled-project"); }

const Importer ldtk{
    [](std::string_view extension) { return extension == ".ldtk" || extension == ".ldtkl" || extension == ".json"; },
    maps::caught<maps::read_ldtk>, maps::is_ldtk};

}  // namespace rondo::cook
