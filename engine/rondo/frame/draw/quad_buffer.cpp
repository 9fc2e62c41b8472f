#include <algorithm>
#include <bit>

#include <rondo/base/error.hpp>
#include <rondo/frame/draw/quad_buffer.hpp>

namespace rondo::detail {

QuadBuffer::QuadBuffer(std::span<Quad> memory, std::shared_ptr<void> owner)
    : next_(memory.data()), end_(memory.data() + memory.size()), first_(memory.data()), owner_(std::move(owner)) {}

QuadBuffer::QuadBuffer(const QuadBuffer& other) { std::ranges::copy(other.all(), add(other.size()).begin()); }

std::span<Quad> QuadBuffer::add(std::uint32_t count) {
    if (count > capacity() - size()) reserve(size() + count);
    next_ += count;
    return {next_ - count, count};
}

void QuadBuffer::reserve(std::uint32_t count) {
    RONDO_ASSERT(count <= max_size, "a frame holds at most {} sprites, shapes and letters; skip those out of view",
                 max_size);
    const std::uint32_t room = std::bit_ceil(std::max(count, 1024U));
    const auto memory = std::make_shared<Quad[]>(room);
    next_ = std::ranges::copy(all(), memory.get()).out;
    first_ = memory.get();
    end_ = first_ + room;
    owner_ = memory;
}

void QuadBuffer::swap(QuadBuffer& other) noexcept {
    std::swap(next_, other.next_);
    std::swap(end_, other.end_);
    std::swap(first_, other.first_);
    owner_.swap(other.owner_);
}

}  // namespace rondo::detail
