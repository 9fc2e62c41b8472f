#pragma once

#include <rondo/app/options.hpp>

namespace rondo {

namespace detail {

class Engine;

/// Gives a started engine the inspector, closed. A program that never names this does not link it.
void attach_inspector(Engine& engine);

/// What `rondo_add_game` has put beside the program.
struct Companions {
    bool pak = false;
    void (*inspector)(Engine& engine) = nullptr;
    std::string_view project_id{};  ///< For a game whose options have none.
    bool shipped = false;
    std::uint64_t sources = 0;  ///< Their checksum.
};

/// It is in a file that `rondo_add_game` writes.
unsigned long long sources_checksum();

/// The options with an `id`, and with every name that the game's data may have been stored under in `former_ids`.
[[nodiscard]] RunOptions identified(RunOptions options, const Companions& companions);

/// Makes the scene that starts, once the flags have been read. Without one, that is a default one of the first type.
using FirstScene = std::function<Boxed()>;

int run_game(int argc, const char* const* argv, const RunOptions& options, SceneList scenes, Companions companions,
             const FirstScene& first);
/// Likewise, unless `rondo hunt` has started the program. Only a build for that links it.
int hunt_or_run_game(int argc, const char* const* argv, const RunOptions& options, SceneList scenes,
                     Companions companions, const FirstScene& first);

}  // namespace detail

/// Plays a game, and returns the exit status for `main`. List every scene; the first one starts. It reads the flags
/// that every game has, and the `assets.pak` that `rondo_add_game` puts beside the program.
///
/// `make_first` is called once the flags have been read, and returns the scene to start with instead: the way to hand
/// it a flag's value. A recording keeps that scene, so its replay needs no flag.
template <class... Scenes, class MakeFirst = std::nullptr_t>
int run(int argc, const char* const* argv, const RunOptions& options = {},
        [[maybe_unused]] MakeFirst make_first = nullptr) {
    detail::FirstScene first;
    if constexpr (!std::is_null_pointer_v<MakeFirst>) {
        static_assert(
            (std::is_invocable_r_v<Scenes, MakeFirst&> || ...),
            "Rondo: run's last argument returns one of the listed scenes: [&] { return Cave{.level = level}; }");
        first = [make_first]() mutable {
            auto scene = make_first();
            return detail::Boxed(detail::box_type<decltype(scene)>, detail::move_to_box(scene));
        };
    }
    detail::Companions companions;
#ifdef RONDO_HAS_PAK
    companions.pak = true;
#endif
#ifdef RONDO_HAS_INSPECTOR
    companions.inspector = detail::attach_inspector;
#endif
#ifdef RONDO_PROJECT_ID
    companions.project_id = RONDO_PROJECT_ID;
    companions.sources = detail::sources_checksum();
#endif
#ifdef RONDO_SHIPPED
    companions.shipped = true;
#endif
#ifdef RONDO_HAS_HUNT
    return detail::hunt_or_run_game(argc, argv, options, detail::list_scenes<Scenes...>(), companions, first);
#else
    return detail::run_game(argc, argv, options, detail::list_scenes<Scenes...>(), companions, first);
#endif
}

}  // namespace rondo
