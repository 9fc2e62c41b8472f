#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <rondo/physics/collision/shape.hpp>

namespace rondo::detail {

/// All that the broad phase knows of a body: it lies within both a box and a disc about one centre.
struct Proxy {
    Vec2 center{};
    float reach = 0;  ///< The disc's radius; 0 leaves the proxy out.
    std::uint16_t layer = 0;
    std::uint16_t mask = 0;
    Vec2 extent{};  ///< Half the box's size.
};

/// 1 if they overlap and their layers meet. It has no branch, so that the loads for many pairs are under way at once.
[[nodiscard]] inline unsigned overlap(const Proxy& a, const Proxy& b) {
    const Vec2 offset = a.center - b.center;
    const Vec2 clear = absolute(offset) - (a.extent + b.extent);
    const float reach = a.reach + b.reach;
    const float outside = greater(greater(clear.x, clear.y), offset.length_squared() - reach * reach);
    return unsigned{(a.layer & b.mask) != 0} & unsigned{(b.layer & a.mask) != 0} & unsigned{outside <= 0};
}

/// Where the proxies are and how large, counted as they are made, which saves a pass over them.
struct SizeHistogram {
    /// A proxy's class is its reach's exponent and first bits. Class 0 is for those left out.
    static constexpr int classes_in_a_doubling = 16;
    static constexpr int classes = 42 * classes_in_a_doubling;
    static constexpr float least_reach = contact_skin / 2;

    Vec2 low{4 * world_limit, 4 * world_limit};
    Vec2 high{-4 * world_limit, -4 * world_limit};
    std::array<std::uint32_t, classes> counts{};

    [[nodiscard]] static std::uint32_t class_of(float reach) {
        const auto above = std::bit_cast<std::int32_t>(reach) - std::bit_cast<std::int32_t>(least_reach);
        return static_cast<std::uint32_t>(above > 0 ? above : 0) >> 19;
    }
    /// Each reach in the class is less.
    [[nodiscard]] static float top_of(std::uint32_t size_class) {
        return std::bit_cast<float>(std::bit_cast<std::uint32_t>(least_reach) + ((size_class + 1) << 19));
    }
};

/// Two indices, the lesser in the upper half, so that pairs sort as numbers.
using PairKey = std::uint64_t;

[[nodiscard]] constexpr PairKey pair_key(std::uint32_t a, std::uint32_t b) {
    return a < b ? PairKey{a} << 32 | b : PairKey{b} << 32 | a;
}
[[nodiscard]] constexpr std::uint32_t first_of(PairKey pair) { return static_cast<std::uint32_t>(pair >> 32); }
[[nodiscard]] constexpr std::uint32_t second_of(PairKey pair) { return static_cast<std::uint32_t>(pair); }

}  // namespace rondo::detail
