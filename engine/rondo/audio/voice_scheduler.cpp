#include <algorithm>
#include <cmath>
#include <tuple>

#include <rondo/audio/voice_scheduler.hpp>
#include <rondo/base/containers/compact_sort.hpp>

namespace rondo::audio {
namespace {

// Long one-shots cannot keep a loop from starting, and nothing can keep the music from cross-fading.
constexpr int streams_kept_from_shots = 4;
constexpr int streams_kept_for_music = 2;
constexpr int max_long_lived_streams = 12;
constexpr Duration shortest_memory = 2_s;
constexpr Duration cancel_fade = 40_ms;

Clip clip_of(const detail::SoundAsset& sound) {
    const detail::SoundHeader& header = sound.header;
    const bool streamed = header.encoding != detail::SoundEncoding::pcm16;
    return {.samples = streamed ? nullptr : reinterpret_cast<const std::int16_t*>(sound.data.data()),
            .channels = header.channels,
            .rate = header.rate,
            .frames = header.frames,
            .loop_start = header.loop_start,
            .loop_end = header.loop_end};
}

VoiceSettings settings_of(const PlayedSound& sound, bool held) {
    return {.gain = within(sound.gain, 0, max_gain),
            .pitch = detail::playable_pitch(sound.pitch),
            .pan = std::isnan(sound.pan) ? 0 : clamped(sound.pan, -1, 1),
            .held = held};
}

/// The frame that a voice has reached; the clip's length if it has ended.
std::uint32_t frame_of(Duration played, bool loop, const Clip& clip) {
    const std::int64_t flicks = std::max(played, Duration{}).flicks;
    const std::int64_t frame =
        flicks / Duration::per_second * clip.rate + flicks % Duration::per_second * clip.rate / Duration::per_second;
    if (!loop || frame < clip.loop_end) return static_cast<std::uint32_t>(std::min<std::int64_t>(frame, clip.frames));
    return clip.loop_start + static_cast<std::uint32_t>((frame - clip.loop_start) % (clip.loop_end - clip.loop_start));
}

/// After a load an id may stand for another voice. A move to another bus is a new voice too, so that it cross-fades.
bool same_voice(const DeclaredVoice& a, const DeclaredVoice& b) {
    return a.sound == b.sound && a.loop == b.loop && a.bus == b.bus;
}

bool has_all_of(const SoundBank& bank, const SoundBank& other) {
    const auto key = [](const detail::SoundAsset& sound) { return std::pair(sound.hash, sound.checksum); };
    return std::ranges::includes(detail::sounds_in(bank), detail::sounds_in(other), {}, key, key);
}

}  // namespace

VoiceScheduler::VoiceScheduler(const SoundBank& bank, CommandRing& ring, StreamSource& streamer)
    : batch_(ring), streamer_(&streamer), offered_(bank), next_bank_(bank) {
    load_next_bank();
    batch_.flush();
}

void VoiceScheduler::submit(const SoundList& list, Duration time) {
    ++submission_;
    batch_.set_time(time);
    if (batch_.has_room(CommandPriority::tick)) batch_.add(MarkTick{});
    load_next_bank();
    choose_voices(list);
    stop_voices(list);
    buses_.declare(list);
    buses_.send_changes(batch_);
    for (const DeclaredVoice* voice : chosen_) start_or_change(*voice);
    // The tick that a rewind lands on is being shown, not played.
    if (list.tick >= last_tick_) play_shots(list, time);
    last_tick_ = list.tick;
    batch_.flush();
}

void VoiceScheduler::set_volume(AssetId bus, float volume) {
    buses_.set_player_volume(bus, volume);
    buses_.send_changes(batch_);
    batch_.flush();
}

void VoiceScheduler::set_bank(const SoundBank& bank) {
    if (detail::sounds_in(bank).data() == detail::sounds_in(offered_).data()) return;
    if (detail::sounds_in(bank).size() != detail::sounds_in(offered_).size() || !has_all_of(bank, offered_))
        next_bank_ = bank;
    offered_ = bank;
}

void VoiceScheduler::load_next_bank() {
    if (!next_bank_ || !batch_.has_room(CommandPriority::setting)) return;
    LoadedBank loaded{.bank = *std::exchange(next_bank_, std::nullopt),
                      .serial = banks_.empty() ? 0 : banks_.back().serial + 1};
    for (const detail::SoundAsset& sound : detail::sounds_in(loaded.bank)) loaded.clips.push_back(clip_of(sound));
    for (const detail::SoundAsset& old :
         banks_.empty() ? detail::sounds_in(loaded.bank).first(0) : detail::sounds_in(bank())) {
        const int place = detail::sound_index(loaded.bank, HashedName(old.hash));
        const bool same = place >= 0 && detail::sounds_in(loaded.bank)[place].checksum == old.checksum;
        loaded.places.push_back(same ? static_cast<std::uint32_t>(place) : UseClips::gone);
    }
    // A long-lived voice would keep the whole of its bank in memory, so if any of that has gone it moves to the new
    // one.
    const bool moves = std::ranges::contains(loaded.places, UseClips::gone);
    batch_.add(UseClips{loaded.clips.data(), loaded.places.data(), loaded.serial, moves, loaded.clips.size(),
                        loaded.places.size()});
    banks_.push_back(std::move(loaded));
    if (moves) sent_.clear();
}

void VoiceScheduler::free_banks_before(std::uint32_t serial) {
    std::erase_if(banks_, [&](const LoadedBank& loaded) { return loaded.serial < serial; });
}

void VoiceScheduler::choose_voices(const SoundList& list) {
    chosen_.clear();
    for (const DeclaredVoice& voice : list.voices) {
        if (bank().contains(voice.sound)) chosen_.push_back(&voice);
    }
    const auto streamed = [&](const DeclaredVoice* voice) {
        return banks_.back().clips[detail::sound_index(bank(), voice->sound)].samples == nullptr;
    };
    if (chosen_.size() <= max_voices && std::ranges::count_if(chosen_, streamed) <= max_long_lived_streams) return;

    // The rest wait in silence, and come in at the right place when there is room. One that is playing counts as twice
    // as loud, so that two near equals do not keep changing places.
    const auto rank = [&](const DeclaredVoice* voice) {
        const float gain = voice->held ? 0 : within(voice->gain, 0, max_gain);
        return std::tuple(gain > 0, voice->priority, sent_.contains(voice->id) ? 2 * gain : gain);
    };
    detail::compact_sort(chosen_, std::greater(), rank);
    std::size_t kept = 0;
    for (int streams = 0; const DeclaredVoice* voice : chosen_) {
        if (kept < max_voices && (!streamed(voice) || ++streams <= max_long_lived_streams)) chosen_[kept++] = voice;
    }
    chosen_.resize(kept);
}

void VoiceScheduler::stop_voices(const SoundList& list) {
    for (const DeclaredVoice* voice : chosen_) {
        const auto found = sent_.find(voice->id);
        if (!behind_ && found != sent_.end() && same_voice(found->second.as_started, *voice))
            found->second.submission = submission_;
    }
    behind_ = false;
    std::erase_if(sent_, [&](const auto& entry) {
        if (entry.second.submission == submission_) return false;
        const auto stop = std::ranges::find(list.stops, entry.first, &StoppedVoice::id);
        batch_.add(StopVoice{entry.second.key, stop != list.stops.end() ? stop->fade : Duration{}});
        return true;
    });
}

void VoiceScheduler::start_or_change(const DeclaredVoice& voice) {
    if (!batch_.has_room(CommandPriority::setting)) return;
    const VoiceSettings settings = settings_of(voice, voice.held);
    if (const auto found = sent_.find(voice.id); found != sent_.end()) {
        if (found->second.settings != settings) batch_.add(ChangeVoice{found->second.key, settings});
        found->second.settings = settings;
        return;
    }
    const int index = detail::sound_index(bank(), voice.sound);
    const Clip& clip = banks_.back().clips[index];
    last_key_ = std::max(last_key_ + 1, 1U);
    const StartVoice command{
        .key = last_key_,
        .first_frame = frame_of(voice.played, voice.loop, clip),
        .loop = voice.loop,
        .settings = settings,
        .fade = voice.fade > voice.played ? voice.fade - std::max(voice.played, Duration{}) : Duration{}};
    const int spare = voice.music ? 0 : streams_kept_for_music;
    if (command.first_frame < clip.frames && start(voice, index, command, spare)) {
        sent_[voice.id] = {command.key, voice, settings, submission_};
    }
}

void VoiceScheduler::play_shots(const SoundList& list, Duration time) {
    if (submission_ % 64 == 0) std::erase_if(heard_, [&](const auto& entry) { return entry.second.until <= time; });
    for (const std::uint32_t serial : list.cancelled) {
        if (batch_.has_room(CommandPriority::one_shot)) batch_.add(CancelShot{serial, cancel_fade});
    }
    for (const PlayedSound& shot : list.shots) {
        const int index = detail::sound_index(bank(), shot.sound);
        const VoiceSettings settings = settings_of(shot, false);
        if (index < 0 || settings.gain == 0) continue;

        HeardShot& heard = heard_[{list.tick, shot.sound}];
        if (heard.submission != submission_ && heard.until > time) continue;
        heard = {time + std::max(shortest_memory, detail::sounds_in(bank())[index].length() / settings.pitch),
                 submission_};
        const Clip& clip = banks_.back().clips[index];
        const StartVoice command{.first_frame = frame_of(shot.late * settings.pitch, false, clip),
                                 .settings = settings,
                                 .fade = shot.fade,
                                 .shot = shot.serial};
        if (command.first_frame >= clip.frames) continue;
        if (!batch_.has_room(CommandPriority::one_shot) || !start(shot, index, command, streams_kept_from_shots))
            ++dropped_;
    }
}

bool VoiceScheduler::start(const PlayedSound& sound, int index, StartVoice command, int spare) {
    if (banks_.back().clips[index].samples == nullptr) {
        command.stream = streamer_->open(bank(), index, command.first_frame, command.loop, spare);
        if (command.stream == no_stream) return false;
    }
    command.clip = static_cast<std::uint32_t>(index);
    command.bus = buses_.place_of(sound.bus);
    command.priority = sound.priority;
    command.cap = sound.cap;
    batch_.add(command);
    return true;
}

}  // namespace rondo::audio
