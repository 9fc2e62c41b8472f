// What each_width.inl puts in each namespace.
#ifndef RONDO_HAS_LANE_OPS
#include <rondo/physics/parallel/lane_ops.inl>
#endif
#include RONDO_KERNELS
#undef RONDO_LANES
