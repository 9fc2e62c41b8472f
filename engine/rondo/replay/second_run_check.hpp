#pragma once

#include <rondo/replay/recording.hpp>
#include <rondo/run/seams.hpp>

namespace rondo::detail {

/// Plays a whole run again once it is over. That finds what `TwinCheck` cannot, since it is the same for three steps in
/// a row: a slow clock, or a static that the first `load` sets. It also serves a game that holds something `Unmanaged`.
class SecondRunCheck final : public Watcher {
public:
    /// Borrows the run's recording, whose recorder must finish before this does.
    explicit SecondRunCheck(const Recording& recording) : recording_(recording) {}

    Expected<> finish(const World& world) override;

private:
    const Recording& recording_;
};

}  // namespace rondo::detail
