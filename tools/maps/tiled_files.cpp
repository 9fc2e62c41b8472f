#include <algorithm>

#include <rondo/base/parse.hpp>
#include <rondo/state/json.hpp>

#include "cook/encoding.hpp"
#include "maps/tiled.hpp"
#include "maps/tiled_cells.hpp"
#include "maps/tiled_xml.hpp"

namespace rondo::cook::maps {
namespace {

Document parse_tiled(const Source& file, ByteView bytes, Allowance& size) {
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

// In JSON the members of a class have no types. Tiled writes no other text as it does a colour.
Document plain_value(Document value) {
    if (const auto color = value.text.size() == 9 && value.text[0] == '#' ? parse_argb(value.text) : std::nullopt) {
        return color_value(*color);
    }
    for (Document& item : value.items) item = plain_value(std::move(item));
    return value;
}

// Null if it is not set.
Document typed_value(const Node& type_name, const Node& value, const Node& members, MapBuilder& map) {
    enum { string, integer, real, boolean, color, file, object, structure, list };
    constexpr std::int64_t exact = std::int64_t{1} << 53;
    const int type = type_name.choice({"string", "int", "float", "bool", "color", "file", "object", "class", "list"});
    if (type == structure)
        return value.is(Document::Kind::record) ? plain_value(value.value()) : tiled_properties(members, map);
    if (type == list) {
        Document items{Document::Kind::list};
        for (const Node& item : value.items()) {
            items.items.push_back(typed_value(item["type"], item["value"], item["properties"], map));
        }
        return items;
    }
    if (!value || (type != string && value.is(Document::Kind::text) && value.text().empty())) return {};
    switch (type) {
        case integer:
            return Document::integer(value.wide(-exact, exact));
        case real:
            return Document::real(value.number());
        case boolean:
            return {Document::Kind::boolean, value.flag(false) ? 1U : 0U};
        case color:
            return color_value(value.color().value_or(Color{}));
        case file:
            return Document::of_text(map.shop.asset_name(value.file(), value.text()));
        case object: {
            const std::int64_t id = value.wide(0, 0xFFFFFFFF);
            return id != 0 ? link_value(map.name, id) : Document();
        }
        default:
            return value.value();
    }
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

Document tiled_properties(const Node& properties, MapBuilder& map, Document inherited) {
    for (const Node& property : properties.items()) {
        // Before Tiled 1.2, JSON had a plain record.
        const bool plain = properties.is(Document::Kind::record);
        const std::string_view name = plain ? property.key() : property["name"].text();
        Document value = plain ? plain_value(property.value())
                               : typed_value(property["type"], property["value"], property["properties"], map);
        const auto index = std::find(inherited.keys.begin(), inherited.keys.end(), name) - inherited.keys.begin();
        if (index < std::ssize(inherited.keys)) {
            inherited.keys.erase(inherited.keys.begin() + index);
            inherited.items.erase(inherited.items.begin() + index);
        }
        if (value.kind != Document::Kind::null) inherited.set(name, std::move(value));
        if (inherited.keys.size() > 1000)
            refuse(properties.file(), "gives one thing over 1000 properties; use a data file");
    }
    return inherited;
}

std::string_view tiled_class(const Node& thing) {
    return thing["class"].text().empty() ? thing["type"].text() : thing["class"].text();
}

const Sprite* tiled_picture(Workshop& shop, const Node& thing) {
    const std::optional<Color> key = thing["transparentcolor"].color();
    if (!thing["image"].text().empty()) return &shop.picture(thing.file(), thing["image"].text(), key);
    if (!thing["imagedata"]) return nullptr;
    const std::optional<Bytes> contents = from_base64(thing["imagedata"].text());
    if (!contents) thing["imagedata"].expected("Base64");
    return &shop.picture(thing.file(), ByteView(*contents), key);
}

}  // namespace rondo::cook::maps
