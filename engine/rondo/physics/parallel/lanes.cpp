#include <algorithm>
#include <atomic>

#include <rondo/physics/parallel/lanes.hpp>

namespace rondo::detail {
namespace {

int lanes_of_processor() {
#if RONDO_MOST_LANES == 16 && defined(__GNUC__)
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        return 16;
    return __builtin_cpu_supports("avx2") ? 8 : 4;
#else
    return RONDO_MOST_LANES;
#endif
}

std::atomic<int>& lanes_in_use() {
    static std::atomic<int> count{lanes_of_processor()};
    return count;
}

}  // namespace

int lane_count() { return lanes_in_use().load(std::memory_order_relaxed); }

void limit_lanes(int most) {
    lanes_in_use() = std::min(lanes_of_processor(), most >= 16 ? 16 : most >= 8 ? 8 : most >= 4 ? 4 : 1);
}

}  // namespace rondo::detail
