#pragma once

#include <span>

#include "cook/former_names.hpp"
#include "cook/importer.hpp"

namespace rondo::cook {

/// The optional `rondo.json` of an assets folder; docs/assets.md describes it.
class Manifest {
public:
    static constexpr std::string_view file_name = "rondo.json";
    static constexpr int version = 1;

    /// What it says of one file.
    struct Choices {
        detail::Document settings{detail::Document::Kind::record};  ///< The keys that are for the importer.
        std::string group{};
        bool nearest = false;
        bool raw = false;   ///< Whether to keep its bytes, though an importer would take it.
        bool skip = false;  ///< Whether to leave it out.
    };

    /// The language that stands in for the others, or nothing.
    std::string language;
    bool pseudo_language = false;
    Renames renames;
    /// Each mistake in it. Whatever else it says still holds.
    std::vector<Error> mistakes;
    /// False if none of it could be read.
    bool readable = true;

    [[nodiscard]] static Manifest read(const std::string& path);
    /// `path` is only for messages.
    [[nodiscard]] static Manifest parse(ByteView file, const std::string& path);

    /// Of every rule that matches the file's name under the folder. A later one wins, key by key.
    [[nodiscard]] Choices choices_for(std::string_view file) const;
    /// Adds an error for each key that no importer of its rule's files knows, and a note for a rule with no files.
    void audit(std::span<const Products* const> imports, std::vector<Error>& errors,
               std::vector<std::string>& notes) const;

private:
    void add_rules(const detail::Document& rules);
    void add_renames(const detail::Document& names);
    void refuse(std::string_view cause);

    std::string path_;
    detail::Document rules_{detail::Document::Kind::record};
};

/// Whether a path, or a folder that it is in, matches a pattern, in any letter case. `*` stands for anything but a
/// slash, `?` for one such character, and `**` for anything at all.
[[nodiscard]] bool matches_pattern(std::string_view pattern, std::string_view path);

}  // namespace rondo::cook
