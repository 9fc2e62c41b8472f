#include <cstddef>

#include <rondo/base/prefetch.hpp>
#include <rondo/physics/rigid/convex.hpp>
#include <rondo/physics/rigid/step/kernel_data.hpp>

#define RONDO_KERNELS "rondo/physics/rigid/step/kernels.inl"
#include <rondo/physics/parallel/each_width.inl>

namespace rondo::detail {

static_assert(bundle_size == most_lanes);

const RigidKernels& rigid_kernels() { return RONDO_WIDEST(rigid::all)(); }

Vec2 turn_of(float radians) {
    const auto [cosine, sine] = lanes1::rigid::turn_at(radians);
    return {cosine, sine};
}

}  // namespace rondo::detail
