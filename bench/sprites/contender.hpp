#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <rondo/base/error.hpp>
#include <rondo/render/picture.hpp>

namespace bench {

inline constexpr rondo::Vec2i screen{1920, 1080};
inline constexpr int picture_side = 16;
inline constexpr int picture_count = 8;

/// What a game would know of one sprite.
struct Sprite {
    rondo::Vec2 pos;
    float angle;
    rondo::Color tint;
    std::uint16_t picture;
    std::int16_t layer;
};

/// A frame to draw.
struct Job {
    enum class Kind { one_picture, many_pictures, sorted };

    std::span<const Sprite> sprites;
    Kind kind = Kind::one_picture;
    float scale = 1;
};

/// One way to draw sprites, offscreen.
class Contender {
public:
    virtual ~Contender() = default;

    /// Hands a frame to the GPU, and does not wait for it.
    virtual void draw(const Job& job) = 0;
    /// Waits for the GPU.
    virtual void finish() = 0;
    /// Draws a frame and reads it back.
    virtual rondo::render::Picture picture(const Job& job) = 0;
    /// The CPU seconds that its threads have used. A software GPU's are not its own.
    [[nodiscard]] virtual double seconds() const;
};

/// Rondo, through the calls that a game makes.
class Ours : public Contender {
public:
    /// Hands the GPU a square map of tiles, seen from `corner`.
    virtual void draw_tiles(std::span<const std::uint16_t> cells, int side, rondo::Vec2 corner) = 0;
    [[nodiscard]] virtual int draw_calls() const = 0;
    [[nodiscard]] virtual std::string gpu_name() const = 0;
};

/// How SDL is given sprites.
enum class SdlCalls {
    one_a_sprite,  ///< By `SDL_RenderTextureRotated`.
    one_a_frame,   ///< By `SDL_RenderGeometry`, with a vertex array that is filled by hand.
};

/// The texels of one of the pictures, premultiplied: a patterned disc with a soft edge.
[[nodiscard]] std::vector<rondo::Color> texels(int picture);

[[nodiscard]] std::unique_ptr<Ours> with_rondo();
/// SDL3's renderer on its Vulkan GPU back end. It does not sort.
[[nodiscard]] std::unique_ptr<Contender> with_sdl(SdlCalls calls);
/// The least that could do it: a loop that fills mapped memory with 32-byte instances, and one draw call. It does not
/// sort.
[[nodiscard]] std::unique_ptr<Contender> with_vulkan();

/// The value, or the end of the program.
template <class T>
T must(rondo::Expected<T> result) {
    if (!result) rondo::exit_with(result.error());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace bench
