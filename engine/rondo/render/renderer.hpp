#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <rondo/assets/art/art.hpp>
#include <rondo/frame/draw/draw_list.hpp>
#include <rondo/platform/surface.hpp>
#include <rondo/render/picture.hpp>

namespace rondo::render {

/// `automatic` is Vulkan, or OpenGL ES where that cannot start, or only OpenGL has the GPU.
enum class Backend { automatic, vulkan, gles };

/// How a renderer starts.
struct RendererOptions {
    Backend backend = Backend::automatic;
    bool vsync = true;  ///< Whether `present` keeps to the display's rate.
};

/// What the last frame took, and on what.
struct RenderStats {
    int draw_calls = 0;
    int passes = 0;           ///< One, and more for offscreen pictures and effects.
    int quads = 0;            ///< Sprites, shapes, letters, triangles and chunks of tiles.
    int chunks_uploaded = 0;  ///< Of tiles that the GPU did not have yet.
    int restarts = 0;         ///< How often, in all, a lost GPU or surface has been replaced.
    Backend backend = Backend::automatic;
};

/// Turns draw lists into pixels. Use it from the window's thread; it has another of its own.
class Renderer {
    struct Impl;

public:
    /// Starts a GPU, and gives it `art`. `surface` must outlive the renderer; with null it draws offscreen.
    [[nodiscard]] static Expected<std::unique_ptr<Renderer>> create(platform::Surface* surface, const Art& art,
                                                                    const RendererOptions& options = {});
    /// For `create`.
    explicit Renderer(std::unique_ptr<Impl> impl);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Draws with other art from now on. It costs nothing if that is the same; or else it waits for the GPU, and
    /// uploads the atlas, the glyphs or the shaders, whichever differ. An error is reported by the next frame.
    void set_art(const Art& art);
    /// Waits for the display, then takes the frame and shows it. A large one is prepared in the background, and shown
    /// by the next call. `list` is left empty, often with memory that the GPU reads in place. A lost GPU is replaced;
    /// any other error is reported by the next call.
    [[nodiscard]] Expected<> present(DrawList& list);
    /// Draws a frame offscreen and reads it back. `list` still holds it afterwards.
    [[nodiscard]] Expected<Picture> capture(DrawList& list);
    /// Waits until the GPU has drawn every frame.
    void finish();

    /// Waits until the last frame has been handed to the GPU.
    [[nodiscard]] RenderStats stats() const;
    /// The GPU's name, as its driver gives it.
    [[nodiscard]] std::string gpu_name() const;

private:
    std::unique_ptr<Impl> impl_;
};

}  // namespace rondo::render
