#pragma once

#include <optional>
#include <vector>

#include <rondo/base/math/rng.hpp>
#include <rondo/base/time/time.hpp>
#include <rondo/frame/draw/draw_options.hpp>

namespace rondo {

class Canvas;
class Painter;

/// How one burst of particles looks and moves.
struct ParticleStyle {
    AssetId sprite{};                    ///< Without one, each is a disc.
    int count = 16;                      ///< How many there are.
    Duration life = 500_ms;              ///< The longest that one lasts.
    float speed = 80;                    ///< The fastest that one sets out, in units a second.
    float variety = 0.5f;                ///< Each has its life and speed cut by a random part, up to this.
    float angle = 0;                     ///< The middle of their directions, in radians.
    float spread = tau;                  ///< The width of the fan of their directions, in radians.
    float radius = 0;                    ///< Each starts within this distance of the burst.
    Vec2 gravity{};                      ///< In units a second, each second.
    float drag = 0;                      ///< Speed falls to 1/e of itself this many times a second.
    float spin = 0;                      ///< A sprite faces the way that it set out, and turns up to this fast.
    float size = 4;                      ///< A disc's diameter or a sprite's scale, at birth.
    std::optional<float> end_size{};     ///< The same at death, if it differs.
    Color color{};                       ///< At birth.
    std::optional<Color> end_color{};    ///< At death; unless given, `color` faded right out.
    BlendMode blend = BlendMode::alpha;  ///< How they are laid on.
    std::optional<int> layer{};          ///< In place of the current layer.
};

namespace detail {
/// One call of `emit`, with its `ParticleStyle` spelt out. It holds no `optional`, so it is hashed in one piece.
struct ParticleBurst {
    Instant start{};
    AssetId sprite{};
    Duration life{};
    Vec2 pos{};
    Vec2 gravity{};
    std::uint32_t seed = 0;
    int count = 0;
    float speed = 0;
    float variety = 0;
    float angle = 0;
    float spread = 0;
    float radius = 0;
    float drag = 0;
    float spin = 0;
    float size = 0;
    float end_size = 0;
    Color color{};
    Color end_color{};
    int layer = 0;
    bool has_layer = false;
    BlendMode blend = BlendMode::alpha;
};
}  // namespace detail

/// Particles, as a field of a scene. Only the bursts are state: each particle is worked out from the time when it is
/// drawn. So they cost a tick nothing, are smooth at any frame rate, and pause, rewind and load with the game.
class ParticleCloud {
public:
    /// Starts a burst; pass `t`. For a stream, emit a few in every tick. It leaves the game's random numbers alone.
    void emit(const Clocks& now, Vec2 pos, const ParticleStyle& style = {});
    /// Whether any burst may still have a particle alive.
    [[nodiscard]] bool active(const Clocks& now) const;

    /// Draws them, oldest first.
    void draw(Canvas& c) const;
    /// Draws them as they are at some moment.
    void draw(Painter& painter, const Clocks& now) const;

    void reflect(auto& field) {
        field("bursts", bursts_);
        field("rng", rng_);
    }

private:
    std::vector<detail::ParticleBurst> bursts_;
    Rng rng_;
};

}  // namespace rondo
