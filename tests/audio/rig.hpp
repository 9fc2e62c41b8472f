#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <rondo/audio/mixer/mixer.hpp>
#include <rondo/audio/output.hpp>
#include <rondo/audio/streamer.hpp>
#include <rondo/audio/voice_scheduler.hpp>
#include <rondo/scene/sound/speaker.hpp>

namespace test {

using Signal = std::vector<float>;
using SignalView = std::span<const float>;

inline constexpr int tick_frames = 800;  ///< At 48 kHz and 60 ticks a second.
inline constexpr int ramp = 240;         ///< The frames of 5 ms.
inline constexpr rondo::Duration tick_length{rondo::Duration::per_second / 60};

/// A sound for `bank_of`.
struct Sound {
    std::string name;
    Signal samples;
    std::uint32_t rate = 48'000;
    std::uint32_t channels = 1;
    std::uint32_t loop_start = 0;
    std::uint32_t loop_end = 0;  ///< 0 is the sound's end.
    bool streamed = false;
};

/// The limiter would reshape a signal of 1.0, so tests use half of that, and half of the 1/240 that a ramp may step by.
inline constexpr float flat_level = 0.5f;
inline constexpr float ramp_step = flat_level / ramp + 1e-6f;

/// A sound whose every sample is the same.
inline Sound flat(const char* name = "flat", float value = flat_level, int frames = 24'000) {
    return {name, Signal(frames, value)};
}

[[nodiscard]] rondo::Bytes entry_of(const Sound& sound);
[[nodiscard]] rondo::Expected<rondo::SoundBank> bank_of_entry(const std::string& name, const rondo::Bytes& entry);
[[nodiscard]] rondo::SoundBank bank_of(const std::vector<Sound>& sounds);

[[nodiscard]] Signal sine(double hertz, int frames, double level = 0.5, int rate = 48'000);
/// Frame n is (n + 1) / 32768, so that a sample tells where in the sound it came from.
[[nodiscard]] Signal staircase(int frames);

[[nodiscard]] SignalView part(const Signal& signal, int from, int count);
[[nodiscard]] float peak(SignalView signal);
[[nodiscard]] double rms(SignalView signal);
/// The largest difference between neighbours.
[[nodiscard]] float largest_jump(SignalView signal);
[[nodiscard]] float largest_difference(SignalView a, SignalView b);
/// The frames at which silence ends.
[[nodiscard]] std::vector<int> onsets(SignalView signal);
/// From the rising zero crossings.
[[nodiscard]] double frequency(SignalView signal, int rate = 48'000);

/// The sine of one frequency that fits a signal best.
struct Tone {
    double level;
    double rest_db;  ///< The power of all else, relative to it: distortion and noise.
};
[[nodiscard]] Tone tone_in(SignalView signal, double hertz, int rate = 48'000);

using Update = std::function<void(rondo::Speaker&)>;

/// The sound side of a game with one scene. A copy is a snapshot.
struct Game {
    rondo::SoundBank bank;
    rondo::detail::GameSounds sounds{};
    rondo::detail::SceneSounds scene{};
    std::vector<rondo::detail::SceneListener> listeners{};
    rondo::SoundList list{};
    bool running = true;

    /// Runs one tick; while the scene is not running, `update` belongs to a scene above it.
    const rondo::SoundList& tick(const Update& update = {});
};

/// Both sides of what was rendered.
struct Heard {
    Signal left;
    Signal right;
    /// Frames yet to be left out from the front.
    int skip = 0;

    void append(SignalView stereo);
};

/// A game wired to the mixer on one thread. Frame n of `left` and `right` is frame n of the game's time.
class Desk : public Heard {
public:
    explicit Desk(const std::vector<Sound>& sounds);

    /// Runs and renders one tick.
    void tick(const Update& update = {});
    /// Runs and renders ticks in which the game does nothing.
    void wait(int ticks);
    /// Runs one tick, and then renders this many frames, 256 at a time.
    void tick_for(int frames, const Update& update);
    /// Runs ticks that the mixer is not told of, as a page does while its sound is interrupted.
    void miss(int ticks);

    Game game;
    rondo::audio::Mixer mixer{rondo::audio::Mixer::Timing::exact};
    bool decoding = true;

private:
    rondo::audio::Streamer streamer_{mixer.streams()};
    rondo::audio::VoiceScheduler scheduler_;
    rondo::Duration time_{};
};

/// A game wired to an `Output` whose device pulls only when the test says so.
class Live : public Heard {
    rondo::platform::AudioSource* source_ = nullptr;

public:
    explicit Live(const std::vector<Sound>& sounds);

    void tick(const Update& update = {}) { output.submit(game.tick(update)); }
    void pull(int frames, int rate = 48'000);
    /// Ticks and pulls in step.
    void play(int ticks, const Update& update = {});
    [[nodiscard]] rondo::platform::AudioSource& source() { return *source_; }

    Game game;
    rondo::audio::Output output;
};

}  // namespace test
