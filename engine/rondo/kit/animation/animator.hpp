#pragma once

#include <cstdint>
#include <optional>

#include <rondo/assets/art/art.hpp>
#include <rondo/base/time/time.hpp>

namespace rondo {

class Canvas;
class Tick;

/// The last argument of `Animator::play`.
struct AnimatorOptions {
    std::optional<int> plays{};  ///< How many times it runs, or `forever`, in place of the tag's own repeat.
    float speed = 1;             ///< From 0, which holds it still, to 1000.
    Clock clock = Clock::scene;  ///< What it runs on.
};

namespace detail {
/// The assets and the time, from `t` or from `c`.
struct ArtAtTime {
    ArtAtTime(const Tick& t);
    ArtAtTime(const Canvas& c);

    const Art& art;
    const Clocks& now;
};

/// The frames that `Animator::reached` answers for in one tick, as counts of the frames shown so far.
struct AskedFrames {
    std::uint32_t tick = 0;
    std::int64_t from = 0;
    std::int64_t to = 0;
};
}  // namespace detail

/// Plays a sheet's tags, as a field of a scene or an entity. It holds only what it plays and since when, and the frame
/// is worked out when asked for. So it needs no update, and it pauses, rewinds and loads with the game.
class Animator {
public:
    /// Shows nothing but the placeholder.
    Animator() = default;
    /// Plays a tag, or else every frame, as if from the start of the scene.
    explicit Animator(AssetId sheet, AssetId tag = {}) : sheet_(sheet), tag_(tag) {}

    /// Starts a tag. If it is the current one it carries on, at the new speed, so this can be called in every tick.
    void play(const Tick& t, HashedName tag, const AnimatorOptions& options = {});
    /// Starts a tag from its beginning, whatever was playing. With no tag it plays every frame.
    void restart(const Tick& t, HashedName tag = {}, const AnimatorOptions& options = {});

    /// The sprite to draw: `c.sprite(look.frame(c), pos)`. This and the next three take `t` or `c`.
    [[nodiscard]] AssetId frame(detail::ArtAtTime at) const;
    /// Which frame that is, counted from 0 at the tag's first, whichever way it plays.
    [[nodiscard]] int index(detail::ArtAtTime at) const;
    /// A slice as it is in that frame; nothing while it is hidden.
    [[nodiscard]] std::optional<SpriteSlice> slice(detail::ArtAtTime at, HashedName name) const;
    /// Whether its last play is over. It goes on showing the frame that it ended on.
    [[nodiscard]] bool done(detail::ArtAtTime at) const;

    /// Whether the frame with this `index` has come up since the last tick in which any was asked about: for a footstep
    /// or a blow. It does not miss a frame that is shorter than a tick.
    [[nodiscard]] bool reached(const Tick& t, int index);

    [[nodiscard]] AssetId sheet() const { return sheet_; }  ///< As it was given.
    [[nodiscard]] AssetId tag() const { return tag_; }      ///< The current one, done or not.

    void reflect(auto& field) {
        field("sheet", sheet_);
        field("tag", tag_);
        field("options", options_);
        field("since", since_);
        field("played", played_);
        field("asked", asked_);
    }

private:
    [[nodiscard]] Duration played(const Clocks& now) const;
    void set_options(const Tick& t, const AnimatorOptions& options);

    AssetId sheet_{};
    AssetId tag_{};
    AnimatorOptions options_{};
    Instant since_{};    // the last change of tag, speed or clock
    Duration played_{};  // until then
    detail::AskedFrames asked_{};
};

}  // namespace rondo
