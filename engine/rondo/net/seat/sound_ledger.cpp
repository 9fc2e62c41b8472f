#include <algorithm>
#include <utility>

#include <rondo/net/seat/sound_ledger.hpp>

namespace rondo::detail {
namespace {

constexpr Duration same_event = 100_ms;  // a sound that a rollback moves by no more is the one that has been heard
constexpr Duration beyond_rollback = 3_s;

Duration time_between(Duration a, Duration b) { return a < b ? b - a : a - b; }

}  // namespace

void SoundLedger::revise(const SoundList& rerun) {
    std::erase_if(found_, [&](const Shot& shot) { return shot.tick == rerun.tick; });
    for (Shot& shot : played_) shot.stands = shot.stands && shot.tick != rerun.tick;
    for (const PlayedSound& sound : rerun.shots) found_.push_back({rerun.tick, rerun.start, sound});
}

void SoundLedger::settle(SoundList& shown) {
    for (const PlayedSound& sound : std::exchange(shown.shots, {})) found_.push_back({shown.tick, shown.start, sound});

    // Those that have not moved come first, so that none loses its place to a neighbour.
    for (const Duration reach : {Duration{}, same_event}) {
        std::erase_if(found_, [&](const Shot& shot) {
            const auto heard = std::ranges::find_if(played_, [&](const Shot& old) {
                return !old.stands && old.sound.sound == shot.sound.sound &&
                       time_between(old.start, shot.start) <= reach;
            });
            if (heard != played_.end()) *heard = {shot.tick, shot.start, heard->sound};
            return heard != played_.end();
        });
    }
    std::erase_if(played_, [&](const Shot& shot) {
        if (!shot.stands) shown.cancelled.push_back(shot.sound.serial);
        return !shot.stands || time_between(shot.start, shown.start) > beyond_rollback;
    });
    for (Shot& shot : found_) {
        last_serial_ = std::max(last_serial_ + 1, 1U);
        shot.sound.serial = last_serial_;
        shot.sound.late = std::max(shown.start - shot.start, {});
        shown.shots.push_back(shot.sound);
        played_.push_back(shot);
    }
    found_.clear();
}

}  // namespace rondo::detail
