#pragma once

namespace rondo::detail {

struct Unseal;

/// The engine's own field in a struct that games build with designated initialisers, which therefore cannot have
/// private ones. Only `Owner` and `unsealed` reach or replace the value. It is stored and hashed as a plain `T` is.
template <class Owner, class T>
class Sealed {
public:
    constexpr Sealed() = default;
    constexpr Sealed(const Sealed&) = default;
    constexpr Sealed(Sealed&&) = default;

private:
    friend Owner;
    friend Unseal;

    constexpr Sealed& operator=(const Sealed&) = default;
    constexpr Sealed& operator=(Sealed&&) = default;

    T value_{};
};

struct Unseal {
    [[nodiscard]] constexpr auto& operator()(auto& sealed) const { return sealed.value_; }
};

/// The value in a `Sealed` field. It is an object, so that argument-dependent lookup does not offer it to games.
inline constexpr Unseal unsealed{};

}  // namespace rondo::detail
