#pragma once

#include <rondo/replay/recording.hpp>
#include <rondo/replay/tick_hash.hpp>
#include <rondo/run/seams.hpp>
#include <rondo/state/document/diff.hpp>

namespace rondo::detail {

/// Holds a replay to its recording, in what both their builds have: by the hash of each tick, or where that cannot be
/// worked out, by the keyframes. At the first keyframe after the two part, it finds the fields.
class DesyncWatch final : public Watcher {
public:
    static constexpr std::size_t most_fields = 20;

    /// Borrows the recording.
    explicit DesyncWatch(const Recording& recording) : recording_(recording) {}

    Expected<> after_tick(const ConfirmedTick& tick) override;

    std::optional<std::uint64_t> first_tick;     ///< At which it was seen to have diverged.
    std::optional<std::uint64_t> last_agreed;    ///< The last tick before that which was seen to agree.
    std::optional<std::uint64_t> keyframe_tick;  ///< At which `fields` were compared.
    Differences fields;                          ///< The recording's value comes first.
    std::string gap;                             ///< Why a hash could not be worked out, the first time.

private:
    void check_hash(const World& game);
    void check_keyframe(const World& game);

    const Recording& recording_;
    std::optional<RecordedHasher> hasher_;
};

}  // namespace rondo::detail
