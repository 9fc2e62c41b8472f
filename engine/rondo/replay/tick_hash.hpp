#pragma once

#include <map>
#include <optional>

#include <rondo/state/binary/projection.hpp>
#include <rondo/world/world.hpp>

// The hash that a recording keeps of each tick. It is made so that a later build can work it out again: it leaves out
// the scenes' histories, which only repeat earlier ticks, and any shared value that is as the run found it, so that it
// does not matter when a value was first asked for.
namespace rondo::detail {

class RecordedHasher;

/// Works out this build's.
class TickHasher {
public:
    /// `start` is what the run began with.
    explicit TickHasher(const StoredShared& start);

    [[nodiscard]] std::uint32_t hash(const GameState& state);

private:
    friend RecordedHasher;

    template <class HashPart>
    [[nodiscard]] std::uint32_t hash_parts(const GameState& state, const HashPart& hash_part);

    SharedState start_;
    std::vector<const SharedType*> types_ = known_shared_types();
    std::map<std::pair<const SharedType*, int>, std::optional<std::uint64_t>> first_hashes_;  // for each player
};

/// One schema of all the types that it reads.
[[nodiscard]] Blob tick_hash_schema(const SceneList& scenes, std::span<const SharedType* const> shared);

/// Works out the tick hash of the build that made such a schema, from today's state. What has been added since is
/// left out.
class RecordedHasher {
public:
    RecordedHasher(const Blob& schema, const SceneList& scenes, const StoredShared& start);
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

    TickHasher hasher_;
    bool unedited_ = false;
    std::optional<Schema> schema_;
    std::string gap_;  // that every state has
    std::map<std::pair<std::string_view, const Type*>, std::optional<Known>> known_;
};

}  // namespace rondo::detail
