#pragma once

#include <string>

#include <rondo/render/renderer.hpp>
#include <rondo/replay/thumbnail.hpp>
#include <rondo/world/local_scenes.hpp>

namespace rondo::detail {

/// Takes slots' thumbnails. Each makes the game wait for the GPU, so a slot gets a new one at most once a second.
class Photographer {
public:
    struct Subject {
        const World& game;
        const LocalScenes& seat;  ///< Whose camera and settings it is seen with.
        const Catalog& assets;    ///< Which must last until the renderer is given others.
        Color background;
    };

    /// It is empty if the GPU fails, since a save must not.
    [[nodiscard]] Thumbnail take(render::Renderer& renderer, const Subject& subject, const std::string& slot,
                                 Duration now);
    /// The last one that was taken, if that was for this slot.
    [[nodiscard]] Thumbnail last_of(const std::string& slot) const { return slot == slot_ ? last_ : Thumbnail(); }

private:
    std::string slot_;
    Duration taken_{};
    Thumbnail last_;
};

}  // namespace rondo::detail
