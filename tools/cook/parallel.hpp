#pragma once

#include <cstddef>
#include <functional>

namespace rondo::cook {

/// Calls `work(0)` to `work(count - 1)` on up to `jobs` threads, or one for each core if that is 0, and waits for them.
/// If a call throws, the rest are left undone and the exception is thrown here.
void in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace rondo::cook
