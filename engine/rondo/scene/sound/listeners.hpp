#pragma once

#include <cstdint>
#include <vector>

#include <rondo/base/math/rect.hpp>
#include <rondo/frame/sound/sound_list.hpp>

namespace rondo::detail {

/// Where a seat hears one scene from.
struct SceneListener {
    std::uint32_t scene = 0;  ///< Its serial.
    ListenerOptions options{};
};

/// Works the position of each sound into its gain and pan. A scene with no listener is heard from the view's centre.
void pan_sounds(SoundList& list, const std::vector<SceneListener>& listeners, Rect view);

}  // namespace rondo::detail
