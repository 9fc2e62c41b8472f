#include "project/presets.hpp"

#include <set>

#include <rondo/state/document/json.hpp>

#include "cook/source.hpp"
#include "project/project_files.hpp"

namespace rondo::project {
namespace {

using detail::Document;

// CMake has the words for a file that is not JSON.
Document presets_file(const fs::path& file) { return detail::parse_json(bytes_of(text_in(file))).value_or(Document()); }

std::vector<Document> list_in(const Document& record, std::string_view key) {
    return record.find(key) != nullptr ? record.find(key)->items : std::vector<Document>();
}

std::string preset_name(const Document& preset) {
    return preset.find("name") != nullptr ? preset.find("name")->text : "";
}

void add_preset_names(std::set<std::string>& names, const fs::path& file, int depth) {
    const Document presets = presets_file(file);
    for (const Document& preset : list_in(presets, "configurePresets")) names.insert(preset_name(preset));
    if (depth == 0) return;
    for (const Document& included : list_in(presets, "include"))
        add_preset_names(names, file.parent_path() / cook::native_path(included.text), depth - 1);
}

}  // namespace

bool has_preset(const fs::path& project, const std::string& preset) {
    std::set<std::string> names;
    for (const char* file : {"CMakePresets.json", "CMakeUserPresets.json"}) add_preset_names(names, project / file, 8);
    return names.contains(preset);
}

std::string lent_presets(const Installation& rondo, const fs::path& project, const std::string& preset) {
    if (has_preset(project, preset)) return "";
    std::set<std::string> own;
    add_preset_names(own, project / "CMakePresets.json", 8);

    const Document from_template = presets_file(rondo.sources / "template/CMakePresets.json");
    Document lent{Document::Kind::list};
    for (const Document& each : list_in(from_template, "configurePresets")) {
        if (!own.contains(preset_name(each))) lent.items.push_back(each);
    }
    Document file{Document::Kind::record};
    file.set("version", Document::integer(6));
    file.set("include", {.kind = Document::Kind::list,
                         .items = {Document::of_text(cook::utf8_path(project / "CMakePresets.json"))}});
    file.set("configurePresets", std::move(lent));
    return detail::print_json(file);
}

}  // namespace rondo::project
