// Compiles the file that RONDO_KERNELS names once for each width, in the namespaces rondo::detail::lanes1, lanes4 and
// so on, after lane_ops.inl. Include this outside any namespace, and after all that the kernels need: they must include
// nothing themselves, or shared inline code would be compiled for instructions that a processor may lack.
#include <rondo/physics/parallel/lanes.hpp>

namespace rondo::detail::lanes1 {
#define RONDO_LANES 1
#include <rondo/physics/parallel/one_width.inl>
}  // namespace rondo::detail::lanes1

#if RONDO_MOST_LANES >= 4
namespace rondo::detail::lanes4 {
#define RONDO_LANES 4
#include <rondo/physics/parallel/one_width.inl>  // NOLINT(readability-duplicate-include)
}  // namespace rondo::detail::lanes4
#endif

#if RONDO_MOST_LANES == 16
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif
namespace rondo::detail::lanes8 {
#define RONDO_LANES 8
#include <rondo/physics/parallel/one_width.inl>  // NOLINT(readability-duplicate-include)
}  // namespace rondo::detail::lanes8

#ifdef __clang__
#pragma clang attribute pop
#pragma clang attribute push(__attribute__((target("avx2,avx512f,avx512dq,avx512vl"))), apply_to = function)
#else
#pragma GCC target("avx2,avx512f,avx512dq,avx512vl")
#endif
namespace rondo::detail::lanes16 {
#define RONDO_LANES 16
#include <rondo/physics/parallel/one_width.inl>  // NOLINT(readability-duplicate-include)
}  // namespace rondo::detail::lanes16

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif

// Several files of kernels may be compiled as one.
#define RONDO_HAS_LANE_OPS
#undef RONDO_KERNELS
