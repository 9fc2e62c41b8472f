#pragma once

#include <memory>
#include <string>
#include <vector>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/platform/surface.hpp>
#include <rondo/render/plan.hpp>

namespace rondo::render {

/// The layers of a texture array. Each page lies in the top-left corner of its own.
struct PageStack {
    std::vector<detail::Page> pages;
    Vec2i size{1, 1};

    explicit PageStack(std::vector<detail::Page> all);
};

/// The size of some whole rows of a page of glyphs.
[[nodiscard]] inline Vec2i size_of_glyph_rows(ByteView rows) {
    return {detail::glyph_page_side, static_cast<int>(rows.size() / sizeof(Color)) / detail::glyph_page_side};
}

/// What a back end is started with, all borrowed until it has.
struct DeviceSetup {
    platform::Surface* surface;  ///< Null to draw offscreen. It outlives the device.
    bool vsync;
    PageStack atlas;
    PageStack glyphs;
    std::span<const detail::Cut> cuts;
    std::span<const detail::ShaderCode> shaders;
    /// For `Device::set_art`: the parts that it has already, and should pass over.
    bool keep_atlas = false;
    bool keep_glyphs = false;
    bool keep_shaders = false;
};

/// A back end. It is used by one thread at a time. After any error it is of no more use.
class Device {
public:
    virtual ~Device() = default;

    /// The GPU's name.
    [[nodiscard]] virtual std::string name() const = 0;
    /// Whether it is a driver that draws on the CPU.
    [[nodiscard]] virtual bool software() const = 0;
    /// The longest side that it can draw.
    [[nodiscard]] virtual int max_side() const = 0;
    /// The most quads that a plan may have if it uses `indices`.
    [[nodiscard]] virtual std::uint32_t max_indexed() const = 0;
    /// Whether the last error was the loss of the GPU or the surface, which a new device may mend.
    [[nodiscard]] virtual bool lost() const = 0;

    /// Replaces the art, once the GPU has finished with the old.
    [[nodiscard]] virtual Expected<> set_art(const DeviceSetup& setup) = 0;
    /// Replaces whole rows of one page of glyphs, for the frames that follow. Called on the window's thread.
    [[nodiscard]] virtual Expected<> write_glyphs(int page, int first_row, ByteView rows) = 0;
    /// Empties `quads`, and may give it room for `count` that the GPU reads in place.
    virtual void lend(QuadBuffer& quads, std::uint32_t count) = 0;
    /// Waits until a frame may be shown. False if none can be just now. Called on the window's thread.
    [[nodiscard]] virtual Expected<bool> acquire() = 0;
    /// Does what any thread may do of the frame that `acquire` allowed. `plan` must last until `present`.
    [[nodiscard]] virtual Expected<> prepare(const Plan& plan) = 0;
    /// Does the rest, and shows it. Called on the window's thread.
    [[nodiscard]] virtual Expected<> present() = 0;
    /// Draws offscreen, and waits for the premultiplied pixels.
    [[nodiscard]] virtual Expected<> capture(const Plan& plan, std::span<Color> pixels) = 0;
    /// Waits until the GPU has drawn everything.
    virtual void finish() = 0;
};

[[nodiscard]] Expected<std::unique_ptr<Device>> make_vulkan_device(const DeviceSetup& setup);
[[nodiscard]] Expected<std::unique_ptr<Device>> make_gles_device(const DeviceSetup& setup);
/// Whether OpenGL has a driver here that draws on a GPU. It opens no window.
[[nodiscard]] bool has_hardware_gles();

}  // namespace rondo::render
