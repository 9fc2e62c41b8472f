#include <rondo/audio/mixer/bus.hpp>

namespace rondo::audio {
namespace {

constexpr Duration duck_attack = 50_ms;
constexpr Duration duck_release = 400_ms;

}  // namespace

void Bus::set(const SetBus& settings, int rate) {
    // A silent bus needs no ramp, and with one a sound that starts now would slip out at the old settings.
    const int quick = fed_ ? ramp_frames(shortest_ramp, rate) : 0;
    const int frames = settings.fade > shortest_ramp ? ramp_frames(settings.fade, rate) : quick;
    player_volume_.aim(settings.player_volume, quick);
    volume_.aim(settings.volume, frames);
    send_.aim(settings.reverb, frames);
    low_pass_.aim(settings.low_pass, frames);
    settings_ = settings;
}

void Bus::begin() {
    if (fed_) block_ = {};
    fed_ = false;
}

void Bus::process(int frames, int rate, bool ducked) {
    duck_.aim(ducked ? settings_.duck_volume : 1, ramp_frames(ducked ? duck_attack : duck_release, rate));
    fed_ = fed_ || !low_pass_.at_rest();
    const auto advance = [&](int by) { return volume_.advance(by) * player_volume_.advance(by) * duck_.advance(by); };
    if (!fed_) {
        advance(frames);
        return;
    }
    low_pass_.process(block_, frames, rate);
    for (int i = 0; i < frames; ++i) {
        const float gain = advance(1);
        block_.left[i] *= gain;
        block_.right[i] *= gain;
    }
}

void Bus::send(Reverb& reverb, int frames) {
    if (!fed_ || send_.closed()) {
        send_.advance(frames);
        return;
    }
    auto& input = reverb.input();
    for (int i = 0; i < frames; ++i) input[i] += (block_.left[i] + block_.right[i]) / 2 * send_.advance(1);
}

void Bus::add_to(Bus& other, int frames) const {
    if (!fed_) return;
    other.mark_fed();
    for (int i = 0; i < frames; ++i) {
        other.block_.left[i] += block_.left[i];
        other.block_.right[i] += block_.right[i];
    }
}

}  // namespace rondo::audio
