#pragma once

#include <cstdint>

namespace rondo {

/// Sets how many threads, the caller's among them, a step of a large world may use. 0 is the default: one for each
/// core, up to 8. It holds for the whole process, and changes no result. A browser always has one.
void set_physics_threads(int count);

namespace detail {

using BlockFunction = void (*)(const void* context, std::uint32_t begin, std::uint32_t end);
void run_blocks(std::uint32_t count, std::uint32_t block_size, const void* context, BlockFunction function);

/// Calls `work(begin, end)` for each block of `block_size` items among `count`, on any threads and in any order, and
/// returns when all are done. The blocks are the same however many threads there are, so a result is too, provided that
/// no block writes what another reads or writes. Keep a sum or a list for each block, and join them in order.
///
/// A block should take a few microseconds or more. A single block starts no thread. Calls with the same `count` give
/// each thread mostly the same blocks, so that its cache stays warm. A call made while another is running, inside it or
/// by a second game, has only its own thread.
void parallel_for(std::uint32_t count, std::uint32_t block_size, const auto& work) {
    run_blocks(count, block_size, &work, [](const void* context, std::uint32_t begin, std::uint32_t end) {
        (*static_cast<decltype(&work)>(context))(begin, end);
    });
}

}  // namespace detail
}  // namespace rondo
