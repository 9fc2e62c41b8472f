#include "yarn/project.hpp"

namespace rondo::yarn {

void Project::refuse(Site site, std::string_view cause) {
    const std::string line = site.line == 0 ? "" : format_text("line {}: ", site.line);
    if (errors.size() < max_messages) errors.push_back({format_text("{}: {}{}", files[site.file].path, line, cause)});
}

void Project::note(Site site, std::string_view cause) {
    if (notes.size() < max_messages)
        notes.push_back(format_text("{}: line {}: {}", files[site.file].path, site.line, cause));
}

std::string Project::place_of(Site site, Site from) const {
    return format_text("line {}{}", site.line, site.file == from.file ? "" : " of " + files[site.file].path);
}

std::uint64_t hash_with(std::uint64_t before, std::string_view text) {
    return hash_name(format_text("{:x} {}", before, text));
}

}  // namespace rondo::yarn
