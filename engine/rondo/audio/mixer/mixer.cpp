#include <algorithm>
#include <optional>

#include <rondo/audio/mixer/mixer.hpp>

namespace rondo::audio {
namespace {

/// Every voice can be fading out beside the one that took its place.
constexpr std::size_t voice_slots = std::size_t{2} * max_voices;

void count_one(std::atomic<std::uint32_t>& counter) { counter.fetch_add(1, std::memory_order_relaxed); }

}  // namespace

Mixer::Mixer(Timing timing, const SincFilters& filters) : timing_(timing), resampler_(filters) {
    voices_.reserve(voice_slots);
}

void Mixer::render(std::span<float> out, int rate) {
    rate_ = rate;
    const std::int64_t frame_flicks = Duration::per_second / rate;
    note_arrivals();
    for (std::size_t done = 0, total = out.size() / 2; done < total;) {
        auto frames = static_cast<std::int64_t>(std::min<std::size_t>(total - done, block_frames));
        for (; arrived_ > 0; --arrived_, commands_.pop()) {
            const Command& command = commands_.peek();
            if (const std::int64_t wait = (sync_.due(command.time) - now_).flicks; wait > 0) {
                frames = std::min(frames, (wait + frame_flicks - 1) / frame_flicks);
                break;
            }
            std::visit([this](const auto& what) { apply(what); }, command.what);
        }
        mix_block(static_cast<int>(frames), &out[2 * done]);
        now_ += Duration{frames * frame_flicks};
        done += static_cast<std::size_t>(frames);
    }

    status_.voices.store(static_cast<int>(voices_.size()), std::memory_order_relaxed);
    status_.oldest_clips.store(voices_.empty() ? clips_.serial : voices_.front().clips_serial(),
                               std::memory_order_release);
}

std::array<float, std::size_t{2} * Limiter::latency> Mixer::unrendered() const {
    std::array<float, std::size_t{2} * Limiter::latency> out{};
    Limiter(limiter_).process(Block{}, Limiter::latency, rate_, out.data());
    return out;
}

void Mixer::note_arrivals() {
    std::optional<Duration> first_tick;
    for (const std::size_t waiting = commands_.size(); arrived_ < waiting; ++arrived_) {
        const Command& command = commands_.peek(arrived_);
        if (!first_tick && std::holds_alternative<MarkTick>(command.what)) first_tick = command.time;
    }
    if (first_tick && timing_ == Timing::live) sync_.arrived(*first_tick, commands_.peek(arrived_ - 1).time, now_);
}

void Mixer::mix_block(int frames, float* out) {
    for (Bus& bus : buses_) bus.begin();
    std::array<bool, detail::max_buses> has_voices{};
    for (Voice& voice : voices_) {
        Bus& bus = buses_[voice.bus()];
        const bool was_starved = voice.starved();
        if (voice.add_to(bus.block(), frames, rate_, paused(voice.bus()), resampler_)) {
            bus.mark_fed();
            if (!voice.muted()) has_voices[voice.bus()] = true;
        }
        if (voice.starved() && !was_starved) count_one(status_.starved);
    }
    drop_finished();

    const auto process = [&](Bus& bus) {
        const int under = bus.settings().duck_under;
        bus.process(frames, rate_, under != no_bus && has_voices[under]);
    };
    Bus& master = buses_[master_bus];
    for (Bus& bus : std::span(buses_).subspan(master_bus + 1)) {
        process(bus);
        bus.send(reverb_, frames);
        bus.add_to(master, frames);
    }
    master.send(reverb_, frames);
    if (reverb_.sounding()) master.mark_fed();
    reverb_.add_to(master.block(), frames, rate_);
    process(master);
    limiter_.process(master.block(), frames, rate_, out);
}

void Mixer::drop_finished() {
    std::erase_if(voices_, [](Voice& voice) {
        if (!voice.finished()) return false;
        voice.release();
        return true;
    });
}

bool Mixer::paused(int bus) const { return buses_[bus].settings().paused || buses_[master_bus].settings().paused; }

Voice* Mixer::find(std::uint32_t key) {
    const auto found = std::ranges::find(voices_, key, &Voice::key);
    return found != voices_.end() ? &*found : nullptr;
}

bool Mixer::make_room(const StartVoice& start) {
    /// Voices that compete for one limit, and the one that would give way: the oldest of the lowest priority.
    struct StealGroup {
        int count = 0;
        Voice* weakest = nullptr;

        void add(Voice& voice) {
            ++count;
            if (voice.key() == 0 && (weakest == nullptr || voice.priority() < weakest->priority())) weakest = &voice;
        }
    };
    StealGroup all;
    StealGroup same_sound;
    for (Voice& voice : voices_) {
        if (voice.leaving()) continue;
        all.add(voice);
        if (voice.one_shot() && voice.clip() == start.clip) same_sound.add(voice);
    }

    const bool one_shot = start.key == 0;
    if (one_shot && voices_.size() == voice_slots) return false;
    const bool capped = one_shot && same_sound.count >= start.cap;
    if (capped || all.count >= max_voices) {
        Voice* victim = capped ? same_sound.weakest : all.weakest;
        if (victim == nullptr || (one_shot && victim->priority() > start.priority)) return false;
        victim->stop(shortest_ramp, rate_);
        count_one(status_.stolen);
        if (victim->finished()) drop_finished();
    }
    if (voices_.size() == voice_slots) {
        // Hundreds were stolen within 5 ms. Cutting the oldest fade short is better than losing the music.
        const auto oldest = std::ranges::find_if(voices_, &Voice::leaving);
        oldest->release();
        voices_.erase(oldest);
    }
    return true;
}

void Mixer::apply(const UseClips& use) {
    for (Voice& voice : voices_) {
        if (voice.clip() != UseClips::gone) voice.renumber(use.places[voice.clip()]);
        if (voice.clip() == UseClips::gone || (use.stop_long_lived && !voice.one_shot()))
            voice.stop(shortest_ramp, rate_);
    }
    drop_finished();
    clips_ = use;
}

void Mixer::apply(const StartVoice& start) {
    Stream* stream = start.stream != no_stream ? &streams_[start.stream] : nullptr;
    Voice voice(start, clips_.clips[start.clip], stream, clips_.serial, rate_);
    if (voice.one_shot() && paused(start.bus)) {
        voice.release();
    } else if ((voice.one_shot() && sync_.missed(commands_.peek().time)) || !make_room(start)) {
        voice.release();
        count_one(status_.refused);
    } else {
        voices_.push_back(voice);
    }
}

void Mixer::apply(const ChangeVoice& change) {
    if (Voice* voice = find(change.key)) voice->change(change.settings, rate_);
}

void Mixer::apply(const StopVoice& stop) {
    Voice* voice = find(stop.key);
    if (voice == nullptr) return;
    voice->stop(stop.fade, rate_);
    if (voice->finished()) drop_finished();
}

void Mixer::apply(const CancelShot& cancel) {
    const auto voice = std::ranges::find(voices_, cancel.shot, &Voice::shot);
    if (voice == voices_.end()) return;
    voice->stop(cancel.fade, rate_);
    if (voice->finished()) drop_finished();
}

}  // namespace rondo::audio
