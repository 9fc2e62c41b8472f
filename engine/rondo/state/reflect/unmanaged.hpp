#pragma once

#include <memory>
#include <utility>

#include <rondo/base/error.hpp>

namespace rondo {

/// A field for what cannot be a plain value, such as a Box2D world or an EnTT registry. Its contents are not hashed.
/// The game still replays and tests without a window, but it cannot be copied, so it neither rewinds nor saves whole.
template <class T>
class Unmanaged {
public:
    /// Holds a default `T` if there is such a thing, and else nothing until `emplace`.
    Unmanaged() {
        if constexpr (std::is_default_constructible_v<T>) emplace();
    }

    /// Replaces the contents with a `T` made from these arguments. It never moves.
    template <class... Args>
    T& emplace(Args&&... args) {
        value_ = std::make_shared<T>(std::forward<Args>(args)...);
        return *value_;
    }

    /// The contents, which must exist.
    T& operator*() { return *get(); }
    const T& operator*() const { return *get(); }
    T* operator->() { return get(); }
    const T* operator->() const { return get(); }

private:
    [[nodiscard]] T* get() const {
        RONDO_ASSERT(value_ != nullptr, "this Unmanaged holds nothing yet; call emplace() in the scene's load()");
        return value_.get();
    }

    std::shared_ptr<T> value_;  // shared with the picture of a scene that is fading out
};

}  // namespace rondo
