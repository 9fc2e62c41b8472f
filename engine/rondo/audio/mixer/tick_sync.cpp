#include <algorithm>

#include <rondo/audio/mixer/tick_sync.hpp>

namespace rondo::audio {
namespace {

constexpr Duration margin = 4_ms;          // spare delay, so that each new worst case does not move the beat
constexpr Duration widest_margin = 16_ms;  // for long frames, whose ticks' times vary more
constexpr Duration jitter = 20_ms;         // lateness up to this is ordinary, and so is this much slack
constexpr Duration hitch_spacing = 1_s;    // greater lateness, twice within this, is a low frame rate
constexpr Duration patience = 2_s;         // how long there must be slack before the delay is cut
constexpr Duration cut_step = 4_ms;        // less than a tick, so that sounds never fall together
constexpr Duration longest_lead = 300_ms;  // more than a frame can bring, so the device must have stood still
constexpr Duration still_fresh = 50_ms;

}  // namespace

void TickSync::arrived(Duration first, Duration last, Duration now) {
    const Duration slack = due(first) - now;
    if (!started_ || slack < Duration{}) {
        // One slow frame is not worth a longer delay: its sounds are late, and the rest are as prompt as before.
        const bool slow_frame = started_ && slack + jitter < Duration{};
        const bool hitch = slow_frame && (!last_slow_frame_ || now - *last_slow_frame_ > hitch_spacing);
        if (!hitch) {
            set_offset(now - first + std::min(margin + (last - first) / 4, widest_margin), now);
        } else if (due(last) < now) {
            set_offset(now - last + margin, now);
        }
        if (slow_frame) last_slow_frame_ = now;
        started_ = true;
    }
    if (due(last) - now > longest_lead) {
        set_offset(now - last + margin, now);
        missed_before_ = last - still_fresh;
    }
    cut_spare_delay(due(first) - now, now);
}

void TickSync::set_offset(Duration offset, Duration now) {
    offset_ = offset;
    to_cut_ = {};
    roomy_since_ = now;
    least_slack_ = longest_lead;
}

void TickSync::cut_spare_delay(Duration slack, Duration now) {
    least_slack_ = std::min(least_slack_, slack);
    if (to_cut_ == Duration{} && least_slack_ > jitter) {
        if (now - roomy_since_ < patience) return;
        to_cut_ = least_slack_ - margin;
    }
    const Duration step = std::min(to_cut_, cut_step);
    offset_ -= step;
    to_cut_ -= step;
    roomy_since_ = now;
    least_slack_ = longest_lead;
}

}  // namespace rondo::audio
