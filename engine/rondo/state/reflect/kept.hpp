#pragma once

namespace rondo {

/// A field of a scene that `t.rewind` leaves alone: `Kept<int> deaths;`. It may lie in a struct of the scene's, but not
/// inside a container. It is hashed and saved as a plain `T` is.
template <class T>
struct Kept {
    T value{};

    constexpr T& operator*() { return value; }
    constexpr const T& operator*() const { return value; }
    constexpr T* operator->() { return &value; }
    constexpr const T* operator->() const { return &value; }
};

}  // namespace rondo
