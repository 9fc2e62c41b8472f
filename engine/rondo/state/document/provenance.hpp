#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include <rondo/state/document/document.hpp>
#include <rondo/state/reflect/type.hpp>

namespace rondo::detail {

/// What became of each part of a document when a `SchemaResolver` read it. It points into that document.
struct Provenance {
    /// A part that was read into a value.
    struct Outcome {
        std::uint64_t hash = 0;       ///< Of the value that it gave.
        bool mismatch = false;        ///< The value is only a default that stands in for it.
        bool holds_mismatch = false;  ///< Whether that is so of it, or of any part of it.
        bool whole = true;            ///< Whether the value has all that it holds, at any depth.
        std::string unknown_flags{};  ///< Of a set of flags, as `|shock|acid`.
    };

    /// Where an item of a list or a record went.
    struct Destination {
        const Type::Field* field = nullptr;  ///< Or alternative.
        std::uint64_t key = 0;               ///< The hash of its key, in a map.
        bool element = false;                ///< Whether a container has it.
        bool consumed = false;               ///< A migration has taken it, or it has nothing to give.
    };

    /// By type too, since an optional and its value are read from one part.
    std::map<std::pair<const Document*, const Type*>, Outcome> outcomes;
    std::map<const Document*, Destination> destinations;
};

}  // namespace rondo::detail
