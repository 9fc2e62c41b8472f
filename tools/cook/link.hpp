#pragma once

#include <expected>
#include <span>
#include <vector>

#include "cook/atlas.hpp"
#include "cook/former_names.hpp"

namespace rondo::cook {

/// A pak's bytes, or else what is wrong with each bad file.
using Linked = std::expected<Bytes, std::vector<Error>>;

/// A cooked source, and what the manifest says to do with it.
struct LinkPart {
    const Cooked* cooked = nullptr;
    std::string group{};
    bool nearest = false;
};

/// Removes the parts that others have consumed.
void drop_consumed(std::vector<LinkPart>& parts);

/// Packs the atlas, and makes a pak of these parts. What two groups both make is in neither, and is always loaded.
[[nodiscard]] Linked link_pak(std::span<const LinkPart> parts, const LinkOptions& options, const Renames& renames = {});

/// Both steps, for a few imports: a pak with no groups and nothing compressed.
[[nodiscard]] Linked make_pak(std::span<const Products> imports, const LinkOptions& options = {});

}  // namespace rondo::cook
