#include "maps/tiled/tiled_projects.hpp"

#include <algorithm>

#include <rondo/state/document/json.hpp>

#include "maps/importer.hpp"

namespace rondo::cook::maps {
namespace {

// `folder` is empty, or ends in a slash.
std::vector<std::string> projects_in(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(native_path(folder + '.'), error); !error && entry != end(entry);
         entry.increment(error)) {
        std::string name = utf8_path(entry->path().filename());
        if (is_tiled_project(name) && !is_clutter(name)) names.push_back(std::move(name));
    }
    std::ranges::sort(names);
    return names;
}

// The folder that holds a file or a folder.
std::string folder_above(std::string path) {
    path.pop_back();
    path.resize(path.rfind('/') + 1);
    return path;
}

}  // namespace

// A map does not depend on these folders, or any new file in one would cook it again. The cooker watches for projects.
TiledProjects::TiledProjects(Import& import) : size_{import.source(), "bytes of project files", detail::max_json_size} {
    std::string path = import.source().path;
    for (std::string name = import.source().file_name(); !name.empty() && !path.empty();) {
        path = folder_above(std::move(path));
        name = folder_above(std::move(name));
        for (const std::string& project : projects_in(path)) {
            Source file = Source::under(path, project);
            file.name.insert(0, name);
            add(import, std::move(file));
        }
    }
}

void TiledProjects::add(Import& import, Source file) {
    const ByteView bytes = checked(import.read(file, detail::max_json_size));
    size_.spend(bytes.size());
    Expected<Document> json = detail::parse_json(bytes);
    if (!json) refuse(file, "{}; restore it, for it holds the classes of the maps", json.error().message);
    if (json->kind != Document::Kind::record) refuse(file, "is not a Tiled project; save it from Tiled, or rename it");
    const auto& [source, document] = files_.emplace_back(std::move(file), *std::move(json));

    for (const Node& type : Node(source, document)["propertyTypes"].items()) {
        if (type["type"].text() != "class") continue;
        const std::string_view name = type["name"].text();
        if (name.empty()) continue;
        const auto define = [&](std::string_view use) {
            // Tiled takes a project's first.
            std::vector<Node>& known = classes_[{name, use}];
            if (known.empty() || known.back().file().path != type.file().path) known.push_back(type);
        };
        // Before Tiled 1.9, only a property had a class.
        if (!type["useAs"]) define("property");
        for (const Node& use : type["useAs"].items()) define(use.text());
    }
}

std::vector<Node> TiledProjects::definitions(std::string_view name, std::string_view use) const {
    const auto found = classes_.find({name, use});
    return found != classes_.end() ? found->second : std::vector<Node>();
}

}  // namespace rondo::cook::maps
