#pragma once

#include <cstdint>
#include <vector>

#include <rondo/physics/arcade/contacts.hpp>
#include <rondo/physics/collision/proxy.hpp>

namespace rondo::detail {

/// The convex pieces of the fixed rigid bodies, which a `Body` meets as it does tiles.
class FixedPieces : public ScratchPart {
public:
    struct Piece {
        Shape shape;
        BodyId id;
        const Body* body;  ///< One that stands for the rigid body.
    };

    std::vector<Piece> pieces;  ///< In the order of their ids.

    /// Adds the pairs of a body with the pieces that it may touch, which are numbered from `first`.
    virtual void pair(std::uint32_t number, const Proxy& proxy, std::uint32_t first, std::vector<PairKey>& pairs) = 0;
};

}  // namespace rondo::detail
