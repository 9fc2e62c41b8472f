#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/arcade/body_contact.hpp>

namespace rondo::detail {

/// A body that gets through only a part of its travel.
struct PathStop {
    float time;            ///< The fraction of the sub-step.
    std::uint32_t number;  ///< In the `BodyTable`.

    friend auto operator<=>(const PathStop&, const PathStop&) = default;
};

/// The rigid step, which takes turns with the arcade one. A `Body` near a rigid body is its guest for one sub-step.
class RigidPartner {
public:
    /// Runs a sub-step, and renames the rigid bodies among the last tick's contacts. Gives the guests that it stopped
    /// short, earliest first.
    virtual std::span<const PathStop> lead(int part, int parts, std::vector<BodyContact>& before) = 0;
    /// Gives each guest's result to its `Body`, in place of what arcade physics made of it.
    virtual void send_guests_home() = 0;

protected:
    ~RigidPartner() = default;
};

}  // namespace rondo::detail
