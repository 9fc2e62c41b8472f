#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace rondo::detail {

/// A vector whose elements stay where they are when it grows. It keeps them in chunks of one size.
template <class T>
class StableVector {
public:
    using value_type = T;
    static constexpr std::size_t chunk_size = 128;

    StableVector() = default;
    StableVector(const StableVector& other) { *this = other; }
    StableVector(StableVector&&) noexcept = default;
    StableVector& operator=(StableVector&&) noexcept = default;
    ~StableVector() = default;

    // A vector's own copy would drop the spare capacity that keeps the last chunk in place.
    StableVector& operator=(const StableVector& other) {
        if (this == &other) return *this;
        chunks_.resize(other.chunks_.size());
        for (std::size_t i = 0; i < chunks_.size(); ++i) {
            chunks_[i].reserve(chunk_size);
            chunks_[i].assign(other.chunks_[i].begin(), other.chunks_[i].end());
        }
        return *this;
    }

    T& push_back(T value) {
        if (chunks_.empty() || chunks_.back().size() == chunk_size) chunks_.emplace_back().reserve(chunk_size);
        return chunks_.back().emplace_back(std::move(value));
    }
    void clear() { chunks_.clear(); }

    [[nodiscard]] std::size_t size() const {
        return chunks_.empty() ? 0 : (chunks_.size() - 1) * chunk_size + chunks_.back().size();
    }
    [[nodiscard]] T& operator[](std::size_t i) { return chunks_[i / chunk_size][i % chunk_size]; }
    [[nodiscard]] const T& operator[](std::size_t i) const { return chunks_[i / chunk_size][i % chunk_size]; }
    [[nodiscard]] const std::vector<std::vector<T>>& chunks() const { return chunks_; }

private:
    std::vector<std::vector<T>> chunks_;
};

}  // namespace rondo::detail
