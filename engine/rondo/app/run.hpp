#pragma once

#include <rondo/app/options.hpp>

namespace rondo {

namespace detail {
int run_game(int argc, const char* const* argv, const RunOptions& options, SceneList scenes, bool has_pak);
}  // namespace detail

/// Plays a game, and returns the exit status for `main`. List every scene; the first one starts. It reads the flags
/// that every game has, and the `assets.pak` that `rondo_add_game` puts beside the program.
template <class... Scenes>
int run(int argc, const char* const* argv, const RunOptions& options = {}) {
#ifdef RONDO_HAS_PAK
    constexpr bool has_pak = true;
#else
    constexpr bool has_pak = false;
#endif
    return detail::run_game(argc, argv, options, detail::list_scenes<Scenes...>(), has_pak);
}

}  // namespace rondo
