#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace rondo::detail {

/// A queue from one producing thread to one consuming thread. Once it is made, no call waits, locks or allocates.
template <class T, std::size_t Capacity>
class SpscRing {
    static_assert(std::has_single_bit(Capacity), "make the capacity a power of two, so that the counts may wrap");
    static_assert(std::is_trivially_copyable_v<T>, "send plain values, so that the consumer never frees anything");
    static_assert(std::atomic<std::size_t>::is_always_lock_free);

public:
    static constexpr std::size_t capacity = Capacity;

    /// For the producer: at least this many values can be pushed.
    [[nodiscard]] std::size_t room() const {
        return Capacity -
               (pushed_.count.load(std::memory_order_relaxed) - popped_.count.load(std::memory_order_acquire));
    }
    /// For the producer: appends all of `values`, or none if they do not fit.
    [[nodiscard]] bool push(std::span<const T> values) {
        if (values.size() > room()) return false;
        std::size_t end = pushed_.count.load(std::memory_order_relaxed);
        for (const T& value : values) slots_[end++ % Capacity] = value;
        pushed_.count.store(end, std::memory_order_release);
        return true;
    }
    /// For the producer: appends a value, unless the ring is full.
    [[nodiscard]] bool push(const T& value) { return push(std::span(&value, 1)); }

    /// For the consumer: at least this many values wait.
    [[nodiscard]] std::size_t size() const {
        return pushed_.count.load(std::memory_order_acquire) - popped_.count.load(std::memory_order_relaxed);
    }
    /// For the consumer: a waiting value, the oldest first. `index` is less than a `size` that it has seen.
    [[nodiscard]] const T& peek(std::size_t index = 0) const {
        return slots_[(popped_.count.load(std::memory_order_relaxed) + index) % Capacity];
    }
    /// For the consumer: forgets the oldest values. `count` is at most a `size` that it has seen.
    void pop(std::size_t count = 1) {
        popped_.count.store(popped_.count.load(std::memory_order_relaxed) + count, std::memory_order_release);
    }

private:
    /// Padded, so that neither thread's writes evict the other's cache line.
    struct Counter {
        std::byte padding[128]{};
        std::atomic<std::size_t> count = 0;
    };

    std::unique_ptr<T[]> slots_ = std::make_unique_for_overwrite<T[]>(Capacity);
    Counter pushed_;
    Counter popped_;
};

}  // namespace rondo::detail
