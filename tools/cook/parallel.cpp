#include "cook/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace rondo::cook {

void in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work) {
    // Each thread may hold a large picture, and past this the disk and the packer set the pace.
    constexpr unsigned most_by_default = 12;
    const std::size_t threads = jobs > 0 ? jobs : std::min(std::thread::hardware_concurrency(), most_by_default);

    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto take_turns = [&] {
        try {
            for (std::size_t index = next++; index < count && !failed; index = next++) work(index);
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    std::vector<std::thread> others;
    for (std::size_t i = 1; i < std::min(threads, count); ++i) {
        try {
            others.emplace_back(take_turns);
        } catch (const std::system_error&) {
            break;  // the threads that did start share the work
        }
    }
    take_turns();
    for (std::thread& thread : others) thread.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace rondo::cook
