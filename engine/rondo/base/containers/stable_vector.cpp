#include <algorithm>
#include <cstring>

#include <rondo/base/containers/stable_vector.hpp>

namespace rondo::detail {

StableStorage::StableStorage(StableStorage&& other) noexcept
    : chunks_(std::move(other.chunks_)), size_(std::exchange(other.size_, 0)), element_(other.element_) {}

// The old values go last, since `other` may lie inside one of them.
StableStorage& StableStorage::operator=(StableStorage&& other) noexcept {
    StableStorage taken(std::move(other));
    chunks_.swap(taken.chunks_);
    std::swap(size_, taken.size_);
    std::swap(element_, taken.element_);
    return *this;
}

StableStorage::~StableStorage() { shrink(0); }

void* StableStorage::at(std::size_t i) const {
    return static_cast<std::byte*>(chunks_[i / chunk_size]) + i % chunk_size * element_->size;
}

void StableStorage::add_chunk() { chunks_.push_back(::operator new(chunk_size * element_->size, element_->alignment)); }

void* StableStorage::room(const Element& element) {
    element_ = &element;
    if (size_ == chunks_.size() * chunk_size) add_chunk();
    return at(size_);
}

void StableStorage::shrink(std::size_t size) {
    for (std::size_t i = size; i < size_ && element_->destroy != nullptr; ++i) element_->destroy(at(i));
    size_ = size;
    for (; chunks_.size() * chunk_size >= size + chunk_size; chunks_.pop_back())
        ::operator delete(chunks_.back(), element_->alignment);
}

void StableStorage::assign(const StableStorage& other, Copier copy) {
    if (this == &other) return;
    if (other.size_ < size_) shrink(other.size_);
    if (other.size_ == 0) return;
    element_ = other.element_;
    while (chunks_.size() * chunk_size < other.size_) add_chunk();
    if (copy != nullptr) {
        for (std::size_t i = 0; i < other.size_; ++i) copy(at(i), other.at(i), i < size_);
    } else {
        for (std::size_t i = 0; i < other.size_; i += chunk_size)
            std::memcpy(at(i), other.at(i), std::min(chunk_size, other.size_ - i) * element_->size);
    }
    size_ = other.size_;
}

}  // namespace rondo::detail
