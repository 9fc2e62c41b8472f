#pragma once

#include <rondo/replay/recording.hpp>
#include <rondo/run/seams.hpp>
#include <rondo/state/document/diff.hpp>

namespace rondo::detail {

/// Holds a replay to its recording's hashes, and at the first keyframe after they part, finds the fields.
class DesyncWatch final : public Watcher {
public:
    static constexpr std::size_t most_fields = 20;

    /// Borrows the recording.
    explicit DesyncWatch(const Recording& recording) : recording_(recording) {}

    Expected<> after_tick(const ConfirmedTick& tick) override {
        check(recording_, tick.world, tick.hash());
        return {};
    }

    std::optional<std::uint64_t> first_tick;     ///< That diverged.
    std::optional<std::uint64_t> keyframe_tick;  ///< At which `fields` were compared.
    Differences fields;                          ///< The recording's value comes first.

private:
    void check(const Recording& recording, const World& game, std::uint64_t hash);

    const Recording& recording_;
};

}  // namespace rondo::detail
