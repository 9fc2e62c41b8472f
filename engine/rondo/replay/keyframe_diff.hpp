#pragma once

#include <rondo/state/document/diff.hpp>
#include <rondo/world/world.hpp>

namespace rondo::detail {

/// The fields in which a world differs from a keyframe, which any build may have stored: of those that both builds
/// have and hash. The game's own come first, and at most `most` have lines.
[[nodiscard]] Expected<Differences> diff_keyframe(ByteView keyframe, const World& world, std::size_t most);

}  // namespace rondo::detail
