#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include <rondo/base/math/vec2.hpp>
#include <rondo/base/time/duration.hpp>
#include <rondo/frame/asset_id.hpp>

namespace rondo {

/// Names one long-lived voice. It is safe to keep: once that voice has ended, it finds nothing.
struct VoiceId {
    std::uint32_t serial = 0;  ///< 0 in the default id, which names nothing.

    /// Whether it ever named a voice. Ask `is_playing` whether that goes on.
    constexpr explicit operator bool() const { return serial != 0; }

    friend constexpr auto operator<=>(VoiceId, VoiceId) = default;
};

/// How a sound is played.
struct SoundOptions {
    float gain = 1;                  ///< Times the file's level, from 0 to 16.
    float pitch = 1;                 ///< Times the file's speed, from 1/16 to 16: 2 is an octave up.
    float pan = 0;                   ///< -1 is left and 1 right, at constant power.
    std::optional<Vec2> position{};  ///< Where it comes from; the listener turns that into pan and gain.
    AssetId bus = "effects";         ///< Any name makes a bus.
    int priority = 0;                ///< When voices run out, a sound never gives way to a lower one.
    int cap = 8;                     ///< How many one-shots of this sound may overlap; the oldest gives way.
    Duration fade{};                 ///< How long it takes to fade in.
};

/// How music is played.
struct MusicOptions {
    float gain = 1;         ///< Times the file's level, from 0 to 16.
    float pitch = 1;        ///< Times the file's speed, from 1/16 to 16.
    Duration fade{};        ///< How long it takes to fade in, and the music before it to fade out.
    bool loop = true;       ///< Between the file's loop points, or else the whole file.
    AssetId bus = "music";  ///< Any name makes a bus.
};

/// What a bus does to the sounds on it. Every other bus feeds "master".
struct BusOptions {
    float volume = 1;           ///< From 0 to 16. The player's own setting multiplies it.
    bool paused = false;        ///< Its sounds hold still, and new one-shots are skipped.
    float low_pass = 0;         ///< The cut-off in hertz, at 12 dB an octave; 0 is no filter.
    float reverb = 0;           ///< How much of it is also sent to the reverb, from 0 to 1.
    AssetId duck_under{};       ///< Another bus: this one is turned down while anything sounds there.
    float duck_volume = 0.25f;  ///< What ducking multiplies the volume by.
    Duration fade{};            ///< How long a change of volume, low-pass or reverb takes; 5 ms at least.

    friend constexpr bool operator==(const BusOptions&, const BusOptions&) = default;
};

/// The one room that all buses send to.
struct ReverbOptions {
    Duration decay = 1500_ms;  ///< How long low notes take to fall by 60 dB, from 0.1 to 30 s.
    float damping = 0.4f;      ///< How much sooner high notes die, from 0 to 1.

    friend constexpr bool operator==(const ReverbOptions&, const ReverbOptions&) = default;
};

/// Where a scene's sounds are heard from, in the units of their positions.
struct ListenerOptions {
    std::optional<Vec2> position{};  ///< The view's centre unless set.
    float full_range = 0;            ///< Nearer sounds have their full gain; 0 is half the view's diagonal.
    float silent_range = 0;          ///< Farther sounds are not heard; 0 is three times `full_range`.
};

namespace detail {

inline constexpr int max_buses = 16;  ///< "master", "music" and "effects" among them.

/// The pitch that is really played, so that the game's clock for a voice and the mixer's agree.
[[nodiscard]] constexpr float playable_pitch(float pitch) {
    return pitch > 1.0f / 16 ? clamped(pitch, 0, 16) : 1.0f / 16;
}

}  // namespace detail

}  // namespace rondo
