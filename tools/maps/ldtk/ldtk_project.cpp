#include <limits>
#include <set>

#include <rondo/assets/catalog.hpp>
#include <rondo/state/document/json.hpp>

#include "maps/ldtk/ldtk.hpp"

namespace rondo::cook::maps {
namespace {

int uid_in(const Node& node) { return node.integer(0, std::numeric_limits<int>::max()); }

LdtkProject index_project(const Node& root) {
    LdtkProject project{root};
    const Node defs = root["defs"];
    for (const Node& layer : defs["layers"].items()) project.layers.emplace(uid_in(layer["uid"]), layer);
    for (const Node& entity : defs["entities"].items()) project.entities.emplace(uid_in(entity["uid"]), entity);
    for (const Node& node : defs["tilesets"].items()) {
        LdtkProject::Tileset tileset{node};
        for (const Node& tag : node["enumTags"].items()) {
            if (tag["enumValueId"].text().size() > 256) tag["enumValueId"].expected("a shorter name");
            for (const Node& id : tag["tileIds"].items())
                tileset.tags[uid_in(id)].emplace_back(tag["enumValueId"].text());
        }
        for (const Node& entry : node["customData"].items())
            tileset.data[uid_in(entry["tileId"])] = entry["data"].text();
        project.tilesets.emplace(uid_in(node["uid"]), std::move(tileset));
    }
    return project;
}

void add_counts(Document& facts, const LdtkCounts& counts) {
    facts.set("tiles", Document::integer(counts.tiles));
    facts.set("flipped_tiles", Document::integer(counts.flipped_tiles));
    facts.set("intgrid_cells", Document::integer(counts.intgrid_cells));
    facts.set("entities", Document::integer(counts.entities));
}

class LdtkImporter {
public:
    LdtkImporter(ImportContext& context, const Node& root) : shop_(context), project_(index_project(root)) {}

    void read() {
        // A project with one world has its fields in the root.
        std::vector<Node> worlds = project_.root["worlds"].items();
        if (worlds.empty()) worlds.push_back(project_.root);
        std::set<std::string> names;
        for (const Node& world : worlds) {
            for (const Node& level : world["levels"].items()) {
                const std::string name = name_of(world, level);
                if (!names.insert(name).second) refuse(level.file(), "has two levels named {}; rename one", name);
                project_.levels[level["iid"].text()] = name;
            }
        }
        for (const Node& world : worlds) read_world(world);

        Document facts = record_of({{"kind", Document::of_text("map")},
                                    {"worlds", Document::integer(std::ssize(worlds))},
                                    {"levels", Document::integer(std::ssize(parts_.items))},
                                    {"tilesets", Document::integer(std::ssize(project_.tilesets))}});
        add_counts(facts, total_);
        Document listed{Document::Kind::list};
        for (const Document& part : parts_.items) listed.items.push_back(*part.find("name"));
        facts.set("names", std::move(listed));
        facts.set("parts", std::move(parts_));
        for (std::size_t i = 0; i < facts.keys.size(); ++i) shop_.import.fact(facts.keys[i], std::move(facts.items[i]));
    }

private:
    [[nodiscard]] std::string name_of(const Node& world) const {
        const std::string_view own = world["identifier"].text();
        if (own.size() > 256) world["identifier"].expected("a shorter name");
        return format_text("{}{}{}", shop_.import.source().name, own.empty() ? "" : "/", own);
    }
    [[nodiscard]] std::string name_of(const Node& world, const Node& level) const {
        const std::string_view own = level["identifier"].text();
        if (own.empty() || own.size() > 256) level["identifier"].expected("a level's name");
        return format_text("{}/{}", name_of(world), own);
    }

    void read_world(const Node& world) {
        const std::string_view layout = world["worldLayout"].text();
        Document places{Document::Kind::list};
        Vec2 next{};
        for (const Node& level : world["levels"].items()) {
            const Vec2 size = read_level(world, level);
            // Levels in a row or a column have no positions of their own.
            const Vec2 corner = layout.starts_with("Linear") ? next : level.point("worldX", "worldY");
            next += layout == "LinearVertical" ? Vec2{0, size.y} : Vec2{size.x, 0};
            const Document area = record_of({{"x", Document::real(corner.x)},
                                             {"y", Document::real(corner.y)},
                                             {"w", Document::real(size.x)},
                                             {"h", Document::real(size.y)}});
            places.items.push_back(
                record_of({{"map", Document::of_text(name_of(world, level))},
                           {"area", area},
                           {"depth", Document::integer(level["worldDepth"].integer(-max_cell, max_cell, 0))}}));
        }
        detail::ByteWriter out;
        out.put_text(shop_.import.source().file_name());
        out.put(detail::DataShape::tree);
        out.put_bytes(detail::encode(record_of({{"levels", places}})));
        shop_.import.add(detail::data_kind, name_of(world), out.take());
    }

    Vec2 read_level(const Node& world, const Node& listed) {
        const std::string_view title = listed["identifier"].text();
        Source file;
        Document contents;
        const bool apart = !listed["layerInstances"];
        if (apart) {
            if (listed["externalRelPath"].text().empty()) listed["layerInstances"].expected("a list of layers");
            file = checked(shop_.import.resolve(listed.file(), listed["externalRelPath"].text()));
            if (!level_files_.insert(file.path).second)
                refuse(file, "is the file of two levels; save it again from LDtk");
            contents = parse_ldtk(shop_.import, file);
            if (contents.find("layerInstances") == nullptr || !Node(file, contents)["layerInstances"]) {
                refuse(file, "is not an LDtk level, as {} takes it to be; save that project again", listed.file().path);
            }
        }
        const Node level = apart ? Node(file, contents) : listed;
        MapBuilder builder(shop_, name_of(world, listed), title);
        const LdtkCounts counts = read_ldtk_level(builder, project_, level);
        total_ = {total_.tiles + counts.tiles, total_.flipped_tiles + counts.flipped_tiles,
                  total_.intgrid_cells + counts.intgrid_cells, total_.entities + counts.entities};

        const TileMap& map = builder.map;
        Document facts = record_of({{"world", Document::of_text(world["identifier"].text())},
                                    {"level", Document::of_text(title)},
                                    {"name", Document::of_text(builder.name)},
                                    {"width", Document::integer(static_cast<int>(map.bounds.w))},
                                    {"height", Document::integer(static_cast<int>(map.bounds.h))},
                                    {"layers", Document::integer(std::ssize(level["layerInstances"].items()))}});
        add_counts(facts, counts);
        facts.set("solid_cells", Document::integer(builder.solid_cells()));
        facts.set("walls", Document::integer(std::ssize(map.walls)));
        parts_.items.push_back(std::move(facts));
        return map.bounds.size();
    }

    ImportContext& shop_;
    LdtkProject project_;
    LdtkCounts total_;
    Document parts_{Document::Kind::list};
    std::set<std::string> level_files_;
};

}  // namespace

const LdtkProject::Tileset& LdtkProject::tileset(const Node& uid) const {
    const auto found = tilesets.find(uid_in(uid));
    if (found == tilesets.end()) uid.expected("the uid of a tileset");
    return found->second;
}

const Sprite* LdtkProject::picture(ImportContext& context, const Tileset& tileset) const {
    const std::string_view path = tileset.node["relPath"].text();
    return path.empty() ? nullptr : &context.picture(root.file(), path);
}

const Node& LdtkProject::definition(const std::map<int, Node>& all, const Node& uid) {
    const auto found = all.find(uid_in(uid));
    if (found == all.end()) uid.expected("the uid of a definition");
    return found->second;
}

Document parse_ldtk(Import& import, const Source& file) {
    const ByteView bytes = checked(import.read(file));
    if (bytes.empty()) refuse(file, "is empty; save it again from LDtk");
    if (bytes.size() > detail::max_json_size) {
        refuse(file, "is larger than {} MiB; have LDtk minify it, or save levels to separate files",
               detail::max_json_size >> 20);
    }
    Expected<Document> document = detail::parse_json(bytes);
    if (!document) refuse(file, "{}; save it again from LDtk", document.error().message);
    return *std::move(document);
}

void import_ldtk_project(ImportContext& context, const Node& root) { LdtkImporter(context, root).read(); }

}  // namespace rondo::cook::maps
