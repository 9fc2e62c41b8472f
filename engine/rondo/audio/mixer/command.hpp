#pragma once

#include <cstdint>
#include <variant>

#include <rondo/base/containers/spsc_ring.hpp>
#include <rondo/base/time/duration.hpp>
#include <rondo/frame/sound/sound_options.hpp>

// All that the mixer is ever told. The sender has already held each number to its range.
namespace rondo::audio {

inline constexpr int max_voices = 256;  ///< Sounding at once, apart from those that are giving way.
inline constexpr int max_streams = 16;  ///< Voices that are decoded as they play.
inline constexpr int master_bus = 0;    ///< The bus that all others feed.
inline constexpr int no_bus = -1;
inline constexpr int no_stream = -1;

/// A sound's shape, and its samples unless it is streamed.
struct Clip {
    const std::int16_t* samples = nullptr;  ///< Interleaved.
    std::uint32_t channels = 1;
    std::uint32_t rate = 48'000;
    std::uint32_t frames = 0;
    std::uint32_t loop_start = 0;
    std::uint32_t loop_end = 0;
};

/// What may change while a voice plays.
struct VoiceSettings {
    float gain = 1;
    float pitch = 1;
    float pan = 0;
    bool held = false;

    friend bool operator==(const VoiceSettings&, const VoiceSettings&) = default;
};

/// A tick began. The mixer sets its clock by these.
struct MarkTick {};

/// Gives the clips for later voices, and fades out those whose clip has gone. This is the only command that holds an
/// address: keep all that it points to until `MixerStatus::oldest_clips` has passed `serial`.
struct UseClips {
    static constexpr std::uint32_t gone = ~0U;

    const Clip* clips = nullptr;
    const std::uint32_t* places = nullptr;  ///< For each of the clips before, its place among these, or `gone`.
    std::uint32_t serial = 0;
    bool stop_long_lived = true;
    std::size_t clip_count = 0;  ///< These two are for whoever must copy it all to another memory.
    std::size_t place_count = 0;
};

/// Starts a one-shot, or a long-lived voice.
struct StartVoice {
    std::uint32_t key = 0;   ///< 0 for a one-shot. A voice with a key is never stolen; send at most `max_voices`.
    std::uint32_t clip = 0;  ///< An index into the clips in use.
    int stream = no_stream;  ///< The stream that brings its samples.
    std::uint32_t first_frame = 0;
    bool loop = false;
    int bus = master_bus;
    int priority = 0;
    int cap = max_voices;
    VoiceSettings settings{};
    Duration fade{};
    std::uint32_t shot = 0;  ///< If not 0, names a one-shot for `CancelShot`.
};

/// Glides a long-lived voice to new settings.
struct ChangeVoice {
    std::uint32_t key = 0;
    VoiceSettings settings{};
};

/// Fades out a long-lived voice.
struct StopVoice {
    std::uint32_t key = 0;
    Duration fade{};
};

/// Fades out a one-shot, if it is still sounding.
struct CancelShot {
    std::uint32_t shot = 0;
    Duration fade{};
};

/// Glides a bus to new settings; `BusOptions` gives the units.
struct SetBus {
    int bus = master_bus;
    float volume = 1;
    float player_volume = 1;
    bool paused = false;
    float low_pass = 0;
    float reverb = 0;
    int duck_under = no_bus;
    float duck_volume = 1;
    Duration fade{};

    friend bool operator==(const SetBus&, const SetBus&) = default;
};

/// One plain message.
struct Command {
    Duration time{};  ///< When it takes effect, on a clock of the sender's that never goes back.
    std::variant<MarkTick, UseClips, StartVoice, ChangeVoice, StopVoice, CancelShot, SetBus, ReverbOptions> what{};
};

/// The one way into the mixer.
using CommandRing = detail::SpscRing<Command, 4096>;

}  // namespace rondo::audio
