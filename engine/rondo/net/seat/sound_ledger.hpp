#pragma once

#include <rondo/frame/sound/sound_list.hpp>

namespace rondo::detail {

/// Keeps account of the one-shots that a seat has played for ticks which may yet be run again, so that each plays
/// once. Loops and music need none: they are declared afresh on every tick.
class SoundLedger {
public:
    /// Takes the one-shots of an earlier tick, as a rollback has found them.
    void revise(const SoundList& rerun);
    /// Makes a new tick's list what the mixer should have: with what has been found late, with what has been undone
    /// since the last, and without what has been heard already a few ticks from here.
    void settle(SoundList& shown);

private:
    struct Shot {
        std::uint64_t tick = 0;
        Duration start{};
        PlayedSound sound{};
        bool stands = true;
    };

    std::vector<Shot> played_;
    std::vector<Shot> found_;
    std::uint32_t last_serial_ = 0;
};

}  // namespace rondo::detail
