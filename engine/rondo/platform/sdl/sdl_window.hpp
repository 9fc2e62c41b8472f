#pragma once

#include <optional>
#include <string>

#include <rondo/platform/surface.hpp>

struct SDL_Window;

namespace rondo::platform {

/// A resizable window at the display's full density. SDL's video must be started for as long as it lives.
class SdlWindow : public Surface {
public:
    /// Opens nothing yet: the kind of window depends on the back end that asks for it.
    SdlWindow(std::string title, Vec2i pixels);
    SdlWindow(const SdlWindow&) = delete;
    SdlWindow& operator=(const SdlWindow&) = delete;
    ~SdlWindow() override;

    /// Null until a renderer has been made on it.
    [[nodiscard]] SDL_Window* handle() const { return window_; }
    /// Says where to open, and how large.
    void place(Vec2i position, Vec2i pixels);
    [[nodiscard]] Vec2i position() const;

    [[nodiscard]] Vec2i pixels() const override;
    [[nodiscard]] Expected<VulkanEntry> load_vulkan() override;
    [[nodiscard]] Expected<std::uint64_t> make_vulkan_surface(void* instance) override;
    [[nodiscard]] Expected<std::unique_ptr<GlContext>> make_gl_context(bool vsync) override;

private:
    Expected<> open(std::uint64_t kind);

    std::string title_;
    Vec2i wanted_;
    std::optional<Vec2i> position_;
    SDL_Window* window_ = nullptr;
    bool has_vulkan_ = false;
};

}  // namespace rondo::platform
