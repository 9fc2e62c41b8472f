#pragma once

#include "yarn/project.hpp"

namespace rondo::yarn {

/// The types of a project, and which of those that are not known yet must be the same: a union-find.
class TypeTable {
public:
    using Id = std::size_t;

    /// Adds a mistake to the project for each enum whose name is taken.
    explicit TypeTable(Project& project);

    [[nodiscard]] static Id of(ValueKind kind) { return static_cast<Id>(kind); }
    [[nodiscard]] Id of(const Enum& type) const { return kinds + (&type - enums_.data()); }
    /// `Number`, `string`, an enum's name and so on.
    [[nodiscard]] std::optional<Id> named(const std::string& name) const;
    /// One that may yet be any.
    [[nodiscard]] Id unknown();
    /// Makes two the same, unless both are known and differ.
    bool unify(Id a, Id b);

    /// Equal for all that are the same.
    [[nodiscard]] Id root(Id type);
    /// For an enum, that of its raw values. Nothing if it is not known.
    [[nodiscard]] std::optional<ValueKind> kind(Id type);
    /// Null unless it is known to be an enum.
    [[nodiscard]] const Enum* as_enum(Id type);
    /// For a message: "a number", "a case of Food".
    [[nodiscard]] std::string describe(Id type);

private:
    static constexpr Id kinds = 3;

    std::span<const Enum> enums_;
    std::map<std::string, Id> names_;
    std::vector<Id> parents_;  // the known come first, and are their own
};

}  // namespace rondo::yarn
