#include <rondo/base/parse.hpp>
#include <rondo/state/document/json.hpp>

#include "cook/encoding.hpp"
#include "maps/tiled/tiled.hpp"
#include "maps/tiled/tiled_cells.hpp"
#include "maps/tiled/tiled_xml.hpp"

namespace rondo::cook::maps {
namespace {

Document parse_tiled(const Source& file, ByteView bytes, Budget& size) {
    Expected<std::string> text = detail::decode_text(bytes);
    if (!text) refuse(file, "is not a Tiled file: it {}", text.error().message);
    const std::string_view contents = trimmed(*text);
    if (contents.empty()) refuse(file, "is empty; save it again from Tiled");
    const bool xml = contents.starts_with('<');
    if (const auto line = first_line_not_utf8(*text))
        refuse(file, "line {}: is not UTF-8; save it again from Tiled", *line);
    size.spend(bytes.size() * (xml ? 1 : 2));
    if (xml) return tiled_xml(file, *std::move(text));
    Expected<Document> json = detail::parse_json(bytes);
    if (!json) refuse(file, "is not XML, and {}; save it again from Tiled", json.error().message);
    return *std::move(json);
}

}  // namespace

std::string_view tiled_kind(const Document& document) {
    const auto has = [&](std::string_view key) { return document.find(key) != nullptr; };
    const std::string_view type = has("type") ? std::string_view(document.find("type")->text) : "";
    if (type == "map" || (has("orientation") && has("layers") && has("tilewidth"))) return "map";
    if (type == "tileset" || (type.empty() && has("tilecount") && has("tilewidth"))) return "tileset";
    return type == "template" && has("object") ? "template" : "";
}

Node TiledFiles::open(const Source& file, std::string_view kind) {
    if (!parsed_.contains(file.path)) {
        parsed_.try_emplace(file.path, file, parse_tiled(file, checked(import_.read(file, max_tiled_size)), size_));
    }
    const auto& [source, document] = parsed_.at(file.path);
    const std::string_view found = tiled_kind(document);
    if (found.empty()) refuse(file, "is not a Tiled map, tileset or template; save it from Tiled, or rename it");
    if (kind.empty() || found == kind) return {source, document};
    if (file.path == import_.source().path && parsed_.size() == 1 && resolved_.empty()) {
        refuse(file, "is a {}, but its extension is that of a {}; rename it", found, kind);
    }
    refuse(file, "is a {}, but {} refers to it as a {}; correct that reference", found, import_.source().path, kind);
}

const Expected<Source>& TiledFiles::resolve(const Node& reference) {
    const std::pair asked{reference.file().path, std::string(reference.text())};
    if (!resolved_.contains(asked)) {
        if (resolved_.size() == 4096) refuse(reference.file(), "refers to more than 4096 files; split it");
        resolved_.emplace(asked, import_.resolve(reference.file(), asked.second));
    }
    return resolved_.at(asked);
}

bool TiledFiles::finds(const Node& reference) {
    const Expected<Source>& file = resolve(reference);
    if (!file) import_.note(file.error().message + ", or its tiles go without that collision shape");
    return file.has_value();
}

Node TiledFiles::follow(const Node& reference, std::string_view kind) {
    const Node root = open(checked(resolve(reference)), kind);
    if (kind == "tileset" ? root["source"] : root["object"]["template"]) {
        refuse(root.file(), "is a {0} that refers to a {0}, which Tiled does not allow; remove that reference", kind);
    }
    return root;
}

std::string_view tiled_class(const Node& thing) {
    return thing["class"].text().empty() ? thing["type"].text() : thing["class"].text();
}

const Sprite* tiled_picture(ImportContext& context, const Node& thing) {
    const std::optional<Color> key = thing["transparentcolor"].color();
    if (!thing["image"].text().empty()) return &context.picture(thing.file(), thing["image"].text(), key);
    if (!thing["imagedata"]) return nullptr;
    const std::optional<Bytes> contents = from_base64(thing["imagedata"].text());
    if (!contents) thing["imagedata"].expected("Base64");
    return &context.picture(thing.file(), ByteView(*contents), key);
}

}  // namespace rondo::cook::maps
