#include "maps/tiled/tiled_properties.hpp"

#include <algorithm>

namespace rondo::cook::maps {
namespace {

constexpr int max_class_depth = 32;
constexpr std::uint64_t max_class_bytes = 1 << 20;

// For JSON that gives no types. Tiled writes no other text as it does a colour.
Document plain_value(Document value) {
    if (const auto color = value.text.size() == 9 && value.text[0] == '#' ? parse_argb(value.text) : std::nullopt) {
        return color_value(*color);
    }
    for (Document& item : value.items) item = plain_value(std::move(item));
    return value;
}

// A null value unsets it.
void set_property(Document& record, std::string_view name, Document value, const Source& file) {
    const auto index = std::find(record.keys.begin(), record.keys.end(), name) - record.keys.begin();
    if (index < std::ssize(record.keys)) {
        record.keys.erase(record.keys.begin() + index);
        record.items.erase(record.items.begin() + index);
    }
    if (value.depth() >= Document::max_depth) refuse(file, "nests the property \"{}\" too deep; flatten it", name);
    if (value.kind != Document::Kind::null) record.set(name, std::move(value));
    if (record.keys.size() > 1000) refuse(file, "gives one thing over 1000 properties; use a data file");
}

// Roughly, and the same on every machine.
std::uint64_t bytes_in(const Document& value) {
    std::uint64_t bytes = 128 + value.text.size();
    for (const std::string& key : value.keys) bytes += key.size();
    for (const Document& item : value.items) bytes += bytes_in(item);
    return bytes;
}

}  // namespace

Document TiledProperties::read(const Node& properties, Document inherited) {
    // Before Tiled 1.2, JSON had a plain record.
    const bool plain = properties.is(Document::Kind::record);
    for (const Node& property : properties.items()) {
        const std::string_view name = plain ? property.key() : property["name"].text();
        set_property(inherited, name, plain ? plain_value(property.value()) : value_of(property, property["value"]),
                     properties.file());
    }
    return inherited;
}

const TiledProperties::Class& TiledProperties::class_of(std::string_view name, std::string_view use) {
    if (const auto known = classes_.find({name, use}); known != classes_.end()) return known->second;
    const std::vector<Node> definitions = projects_.definitions(name, use);
    if (definitions.empty()) return unknown_;
    Class type = read_class(definitions[0]);
    for (std::size_t i = 1; i < definitions.size(); ++i) {
        if (detail::encode(read_class(definitions[i]).defaults) == detail::encode(type.defaults)) continue;
        refuse(definitions[0].file(), "and {} disagree on the class \"{}\"; keep one of them among the assets",
               definitions[i].file().path, name);
    }
    // The caller's name may not last.
    return classes_.try_emplace({definitions[0]["name"].text(), use}, std::move(type)).first->second;
}

TiledProperties::Class TiledProperties::read_class(const Node& definition) {
    const std::string_view name = definition["name"].text();
    if (++open_classes_ > max_class_depth) {
        refuse(definition.file(), "has a class \"{}\" that lies within itself, or within {} others; remove that member",
               name, max_class_depth);
    }
    Class type{.defaults = read(definition["members"], {Document::Kind::record})};
    --open_classes_;
    type.bytes = bytes_in(type.defaults);
    if (type.bytes > max_class_bytes) {
        refuse(definition.file(), "gives the class \"{}\" over 1 MiB of default values; use a data file", name);
    }
    for (const Node& member : definition["members"].items()) {
        type.members.insert_or_assign(member["name"].text(), member);
    }
    return type;
}

Document TiledProperties::copy(const Class& type) {
    copied_.spend(type.bytes);
    return type.defaults;
}

// Null if it is not set. `declaration` is a property, a list's item or a class's member.
Document TiledProperties::value_of(const Node& declaration, const Node& value) {
    enum { string, integer, real, boolean, color, file, object, structure, list };
    constexpr std::int64_t exact = std::int64_t{1} << 53;
    const int type =
        declaration["type"].choice({"string", "int", "float", "bool", "color", "file", "object", "class", "list"});
    if (type == structure) return class_value(declaration, value);
    if (type == list) {
        Document items{Document::Kind::list};
        for (const Node& item : value.items()) items.items.push_back(value_of(item, item["value"]));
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
            return Document::of_text(map_.context.asset_name(value.file(), value.text()));
        case object: {
            const std::int64_t id = value.wide(0, 0xFFFFFFFF);
            return id != 0 ? link_value(map_.name, id) : Document();
        }
        default:
            return value.value();
    }
}

Document TiledProperties::class_value(const Node& declaration, const Node& value) {
    // A map spells it one way, and a project the other.
    const Class& type = class_of(declaration["propertytype"].or_else(declaration["propertyType"]).text(), "property");
    if (!value.is(Document::Kind::record)) return read(declaration["properties"], copy(type));
    // In JSON, only the project has the members' types.
    Document record = copy(type);
    for (const Node& member : value.items()) {
        const auto declared = type.members.find(member.key());
        set_property(record, member.key(),
                     declared != type.members.end() ? value_of(declared->second, member) : plain_value(member.value()),
                     value.file());
    }
    return record;
}

}  // namespace rondo::cook::maps
