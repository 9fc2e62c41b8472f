#pragma once

#include <map>
#include <optional>

#include <rondo/state/binary/projection.hpp>
#include <rondo/world/world.hpp>

// The hash that a recording keeps of each tick. It is made so that a later build can work it out again: it leaves out
// the scenes' histories, which only repeat earlier ticks, and the order in which shared values were first asked for.
namespace rondo::detail {

/// This build's.
[[nodiscard]] std::uint32_t tick_hash(const GameState& state);

/// One schema of all the types that it reads.
[[nodiscard]] Blob tick_hash_schema(const SceneList& scenes, std::span<const SharedType* const> shared);

/// Works out the `tick_hash` of the build that made such a schema, from today's state. What has been added since is
/// left out.
class RecordedHasher {
public:
    RecordedHasher(const Blob& schema, const SceneList& scenes);
    RecordedHasher(const RecordedHasher&) = delete;
    RecordedHasher& operator=(const RecordedHasher&) = delete;

    /// The error says what stands in the way, as `Cave.enemies[].pace no longer exists`.
    [[nodiscard]] Expected<std::uint32_t> hash(const GameState& state);

private:
    struct Known {
        std::string_view name;  // that it had
        Projection projection;
    };

    /// Null if the schema has no such type.
    [[nodiscard]] Known* find(std::string_view role, const Type& type);

    bool unedited_ = false;
    std::optional<Schema> schema_;
    std::string gap_;  // that every state has
    std::map<std::pair<std::string_view, const Type*>, std::optional<Known>> known_;
};

}  // namespace rondo::detail
