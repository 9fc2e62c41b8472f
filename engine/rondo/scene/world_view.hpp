#pragma once

#include <rondo/scene/game_state.hpp>

namespace rondo {

namespace detail {
/// The topmost scene with this type tag, or null.
[[nodiscard]] const void* find_scene(const GameState& state, const void* tag);
}  // namespace detail

/// The world as a local scene may read it: `t.world()` or `c.world()`. It borrows, so do not keep it.
class WorldView {
public:
    explicit WorldView(const detail::GameState& state) : state_(state) {}

    /// The topmost scene of a type, or null.
    template <class Scene>
    [[nodiscard]] const Scene* find() const {
        return static_cast<const Scene*>(detail::find_scene(state_, &detail::type_tag<Scene>));
    }
    /// The game's one `T`; see `Tick::shared`.
    template <class T>
    [[nodiscard]] const T& shared() const {
        return state_.shared.get<T>();
    }
    /// One player's own `T`.
    template <class T>
    [[nodiscard]] const T& shared(int player) const {
        return state_.shared.get<T>(player);
    }

private:
    const detail::GameState& state_;
};

}  // namespace rondo
