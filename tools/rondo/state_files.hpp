#pragma once

#include <string>

#include <rondo/state/document/document.hpp>

// What the tools can say of saves and recordings, with none of the game's code.
namespace rondo::tool {

[[nodiscard]] Expected<detail::Document> save_facts(const std::string& path);
[[nodiscard]] Expected<detail::Document> recording_facts(const std::string& path);

/// `rondo diff`.
struct DiffCommand {
    std::string one;
    std::string other;

    /// Gives the exit status.
    [[nodiscard]] int run() const;
};

}  // namespace rondo::tool
