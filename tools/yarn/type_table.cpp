#include "yarn/type_table.hpp"

#include <algorithm>

namespace rondo::yarn {

TypeTable::TypeTable(Project& project)
    : enums_(project.enums),
      names_{{"Bool", 0}, {"bool", 0}, {"Number", 1}, {"number", 1}, {"String", 2}, {"string", 2}} {
    while (parents_.size() < kinds + enums_.size()) parents_.push_back(parents_.size());
    for (const Enum& type : enums_) {
        if (names_.try_emplace(type.name, of(type)).second) continue;
        project.refuse(type.site,
                       format_text("has an enum called {}, and there is such a type already; rename it", type.name));
    }
}

std::optional<TypeTable::Id> TypeTable::named(const std::string& name) const {
    const auto found = names_.find(name);
    return found != names_.end() ? std::optional(found->second) : std::nullopt;
}

TypeTable::Id TypeTable::unknown() { return parents_.emplace_back(parents_.size()); }

bool TypeTable::unify(Id a, Id b) {
    const auto [low, high] = std::minmax({root(a), root(b)});
    if (low != high && kind(high)) return false;
    parents_[high] = low;
    return true;
}

TypeTable::Id TypeTable::root(Id type) {
    while (parents_[type] != type) type = parents_[type] = parents_[parents_[type]];
    return type;
}

std::optional<ValueKind> TypeTable::kind(Id type) {
    if (const Enum* own = as_enum(type)) return own->cases[0].raw.kind();
    return root(type) < kinds ? std::optional(static_cast<ValueKind>(root(type))) : std::nullopt;
}

const Enum* TypeTable::as_enum(Id type) {
    const Id found = root(type);
    return found >= kinds && found < kinds + enums_.size() ? &enums_[found - kinds] : nullptr;
}

std::string TypeTable::describe(Id type) {
    if (const Enum* own = as_enum(type)) return "a case of " + own->name;
    return std::string(kind(type) ? detail::name_of(*kind(type)) : "a value");
}

}  // namespace rondo::yarn
