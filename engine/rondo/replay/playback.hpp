#pragma once

#include <cstdint>
#include <string>

#include <rondo/draw/canvas.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo {

namespace detail {

/// Which ticks of which recording.
struct Footage {
    enum class Source : std::uint8_t { run, asset, slot };

    Source source = Source::run;
    std::string name{};
    std::uint64_t first = 0;
    std::uint64_t last = 0;
    std::uint64_t loaded_at = 0;  ///< Of the game that it is a part of. One loaded from a slot has left that run.

    [[nodiscard]] bool well_formed() const { return source <= Source::slot && first <= last; }

    friend bool operator==(const Footage&, const Footage&) = default;
};

}  // namespace detail

/// How a `Playback` plays.
struct PlaybackOptions {
    float speed = 1;             ///< From 0, which holds it still, to 1000.
    Duration from{};             ///< How far in it starts.
    bool loop = false;           ///< Whether it starts over at its end.
    Clock clock = Clock::scene;  ///< That it plays on.
};

/// A field that shows a recording of this game, for an attract mode or a kill-cam. It is muted, and nothing that
/// happens in it is saved, unlocked or felt. It only names the recording, so it is small, and fits in the profile too.
/// The recorded game runs only while it is drawn.
class Playback {
public:
    /// Shows nothing, and is done.
    Playback() = default;

    /// This run from the end of a `t.tick`, or from the last load of a slot, up to now. Like the next two, it starts to
    /// play at once.
    [[nodiscard]] static Playback since(const Tick& t, std::uint64_t tick, const PlaybackOptions& options = {});
    /// The last moments of this run.
    [[nodiscard]] static Playback last(const Tick& t, Duration length, const PlaybackOptions& options = {});
    /// A file among the assets, by its name with the extension. A missing or damaged one is logged, and shows nothing.
    [[nodiscard]] static Playback asset(const Tick& t, std::string_view file, const PlaybackOptions& options = {});

    /// Stores a part of this run in a slot, and gives a playback of that slot, which lasts from run to run.
    [[nodiscard]] Playback saved(Tick& t, std::string slot) const;

    /// Starts it again, on this scene's clock unless told.
    void play(const Clocks& now, const PlaybackOptions& options = {});
    /// How long the recording is.
    [[nodiscard]] Duration length() const { return length_; }
    /// How far in it is.
    [[nodiscard]] Duration position(const Clocks& now) const;
    /// Whether it has reached its end. One that loops never does.
    [[nodiscard]] bool done(const Clocks& now) const { return position(now) >= length_; }

    /// Draws the recorded game over what the scene has drawn so far, and beneath what it draws next.
    void draw(Canvas& c) const;

    void reflect(auto& field) {
        field("footage", footage_);
        field("length", length_);
        field("start", start_);
        field("options", options_);
    }

private:
    Playback(const Tick& t, detail::Footage footage, int tick_rate, const PlaybackOptions& options);

    detail::Footage footage_{};
    Duration length_{};
    Instant start_{};
    PlaybackOptions options_{};
};

}  // namespace rondo
