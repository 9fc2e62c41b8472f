#include <algorithm>

#include <rondo/audio/mixer/tick_sync.hpp>

namespace rondo::audio {
namespace {

constexpr Duration margin = 4_ms;          // spare delay, so that each new worst case does not move the beat
constexpr Duration jitter = 20_ms;         // lateness up to this is ordinary, and so is this much slack
constexpr Duration hitch_spacing = 1_s;    // greater lateness, twice within this, is a low frame rate
constexpr Duration patience = 2_s;         // how long there must be slack before the delay is cut
constexpr Duration longest_lead = 300_ms;  // more than a frame can bring, so the device must have stood still
constexpr Duration still_fresh = 50_ms;

}  // namespace

void TickSync::arrived(Duration first, Duration last, Duration now) {
    const Duration old_offset = offset_;
    const Duration slack = due(first) - now;
    if (!started_) {
        offset_ = now - first + margin;
    } else if (slack < Duration{}) {
        // One slow frame is not worth a longer delay: its sounds are late, and the rest are as prompt as before.
        const bool hitch = slack + jitter < Duration{} && (!last_late_ || now - *last_late_ > hitch_spacing);
        const Duration on_time = hitch ? last : first;
        if (due(on_time) < now) offset_ = now - on_time + margin;
        if (slack + jitter < Duration{}) last_late_ = now;
    }
    if (due(last) - now > longest_lead) {
        offset_ = now - last + margin;
        missed_before_ = last - still_fresh;
    }

    least_slack_ = std::min(least_slack_, slack);
    const bool watched_enough = now - watched_since_ >= patience;
    if (watched_enough && offset_ == old_offset && least_slack_ > jitter) offset_ -= least_slack_ - margin;
    if (watched_enough || offset_ != old_offset) {
        watched_since_ = now;
        least_slack_ = longest_lead;
    }
    started_ = true;
}

}  // namespace rondo::audio
