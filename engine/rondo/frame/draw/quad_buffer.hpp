#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <rondo/base/prefetch.hpp>
#include <rondo/frame/draw/quad.hpp>

namespace rondo::detail {

/// A growing array of quads, whose memory a renderer can lend, so that a game writes straight to what the GPU reads.
class QuadBuffer {
public:
    static constexpr std::uint32_t max_size = 1U << 24;

    QuadBuffer() = default;
    /// Empty, in lent memory that `owner` keeps alive. It moves to the heap if it outgrows that.
    QuadBuffer(std::span<Quad> memory, std::shared_ptr<void> owner);
    /// A copy is on the heap.
    QuadBuffer(const QuadBuffer& other);
    QuadBuffer(QuadBuffer&& other) noexcept { swap(other); }
    QuadBuffer& operator=(QuadBuffer other) noexcept {
        swap(other);
        return *this;
    }

    /// Room for one more, to be filled in.
    [[nodiscard]] Quad& add() {
        if (next_ == end_) [[unlikely]] {
            reserve(size() + 1);
        }
        return *next_++;
    }
    /// Room for `count` more, to be filled in.
    [[nodiscard]] std::span<Quad> add(std::uint32_t count);
    void clear() { next_ = first_; }

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(next_ - first_); }
    [[nodiscard]] std::uint32_t capacity() const { return static_cast<std::uint32_t>(end_ - first_); }
    [[nodiscard]] std::span<const Quad> all() const { return {first_, next_}; }

private:
    void reserve(std::uint32_t count);
    void swap(QuadBuffer& other) noexcept;

    Quad* next_ = nullptr;
    Quad* end_ = nullptr;
    Quad* first_ = nullptr;
    std::shared_ptr<void> owner_;
};

}  // namespace rondo::detail
