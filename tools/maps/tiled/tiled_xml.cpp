#include "maps/tiled/tiled_xml.hpp"

#include <algorithm>

#include <pugixml.hpp>

#include "maps/map_builder.hpp"

namespace rondo::cook::maps {
namespace {

class XmlConverter {
public:
    explicit XmlConverter(const Source& file) : file_(file), values_{file, "elements and attributes", 1 << 22} {}

    Document element(pugi::xml_node node, int depth) {
        if (depth > 32) refuse(file_, "nests more than 32 deep; flatten its groups or properties");
        Document record{Document::Kind::record};
        values_.spend(1);
        for (const pugi::xml_attribute attribute : node.attributes()) {
            values_.spend(1);
            if (record.keys.size() == 64)
                refuse(file_, "has a <{}> with over 64 attributes; save it from Tiled", node.name());
            if (record.find(attribute.name()) != nullptr) {
                refuse(file_, "has \"{}\" twice in one <{}>; remove one", attribute.name(), node.name());
            }
            record.set(attribute.name(), Document::of_text(attribute.value()));
        }
        const std::string_view name = node.name();
        if (name == "data" || name == "chunk") return cells(node, std::move(record), depth);
        if (name == "text") put(record, "text", Document::of_text(text_in(node)));
        const std::string_view type = node.attribute("type").value();
        if ((name == "property" || name == "item") && !node.attribute("value") && type != "list" && type != "class") {
            put(record, "value", Document::of_text(text_in(node)));
        }
        for (const pugi::xml_node child : node.children()) {
            if (child.type() == pugi::node_element) add_child(record, name, child, depth + 1);
        }
        return record;
    }

    static void put(Document& record, std::string_view key, Document value) { field(record, key) = std::move(value); }

private:
    static Document& field(Document& record, std::string_view key) {
        const auto index =
            static_cast<std::size_t>(std::find(record.keys.begin(), record.keys.end(), key) - record.keys.begin());
        if (index == record.keys.size()) record.set(key, {});
        return record.items[index];
    }

    static void append(Document& record, std::string_view key, Document item) {
        Document& list = field(record, key);
        if (list.kind != Document::Kind::list) list = {Document::Kind::list};
        list.items.push_back(std::move(item));
    }

    // Comments and CDATA part a text.
    static std::string text_in(pugi::xml_node node) {
        std::string text;
        for (const pugi::xml_node part : node.children()) text += part.value();
        return text;
    }

    Document cells(pugi::xml_node node, Document record, int depth) {
        std::string listed;
        for (const pugi::xml_node tile : node.children("tile"))
            listed.append(tile.attribute("gid").as_string("0")) += ',';
        for (const pugi::xml_node chunk : node.children("chunk")) append(record, "chunks", element(chunk, depth + 1));
        put(record, "data", {Document::Kind::text, 0, listed.empty() ? text_in(node) : std::move(listed)});
        return record;
    }

    void add_child(Document& record, std::string_view parent, pugi::xml_node child, int depth) {
        const std::string_view name = child.name();
        const auto is = [name](std::initializer_list<std::string_view> names) {
            return std::ranges::contains(names, name);
        };
        if (is({"properties", "animation"})) return add_children(record, child, depth);
        if (is({"ellipse", "point", "capsule"})) return put(record, name, {Document::Kind::boolean, 1});
        if (is({"polygon", "polyline"})) return put(record, name, Document::of_text(child.attribute("points").value()));
        if (is({"tileoffset", "grid", "text"}) || (parent == "template" && is({"tileset", "object"})) ||
            (parent == "tile" && name == "objectgroup")) {
            return put(record, name, element(child, depth));
        }
        if (is({"tileset", "tile", "object"})) return append(record, std::string(name) + 's', element(child, depth));
        if (name == "item") return append(record, "value", element(child, depth));
        if (is({"layer", "objectgroup", "imagelayer", "group"})) {
            Document layer = element(child, depth);
            put(layer, "type", Document::of_text(name == "layer" ? "tilelayer" : name));
            return append(record, "layers", std::move(layer));
        }
        if (!is({"data", "image"})) return;
        // JSON has these in the parent.
        Document inner = element(child, depth);
        for (std::size_t i = 0; i < inner.keys.size(); ++i) {
            const std::string& key = inner.keys[i];
            if (!std::ranges::contains(lifted, key)) continue;
            const std::string own = key == "source" ? "image" : key == "trans" ? "transparentcolor" : "image" + key;
            if (name == "image" || key != "width") put(record, name == "image" ? own : key, std::move(inner.items[i]));
        }
    }

    void add_children(Document& record, pugi::xml_node list, int depth) {
        const bool frames = std::string_view(list.name()) == "animation";
        for (const pugi::xml_node item : list.children(frames ? "frame" : "property")) {
            append(record, list.name(), element(item, depth));
        }
    }

    static constexpr std::array<std::string_view, 7> lifted{"source", "trans",       "width", "encoding",
                                                            "data",   "compression", "chunks"};
    const Source& file_;
    Budget values_;
};

}  // namespace

Document tiled_xml(const Source& file, std::string text) {
    pugi::xml_document xml;
    const pugi::xml_parse_result parsed = xml.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    if (!parsed) {
        const auto end = text.begin() + std::clamp<std::ptrdiff_t>(parsed.offset, 0, std::ssize(text));
        refuse(file, "is cut short or is not XML, at line {}: {}; save it again from Tiled",
               std::count(text.begin(), end, '\n') + 1, lower_case(parsed.description()));
    }
    text = std::string();
    const pugi::xml_node root = xml.document_element();
    if (root.next_sibling()) refuse(file, "has more after its <{}>; save it again from Tiled", root.name());
    Document record = XmlConverter(file).element(root, 0);
    XmlConverter::put(record, "type", Document::of_text(root.name()));
    return record;
}

}  // namespace rondo::cook::maps
