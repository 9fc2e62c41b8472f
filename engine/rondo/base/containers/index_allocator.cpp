#include <algorithm>

#include <rondo/base/containers/index_allocator.hpp>

namespace rondo::detail {

std::uint32_t IndexAllocator::take() {
    std::uint32_t index = end();
    if (free_.empty()) {
        marks_.push_back(0);
    } else {
        index = free_.back();
        free_.pop_back();
    }
    marks_[index] = (marks_[index] + 1) | fresh;
    taken_.push_back(index);
    return index;
}

void IndexAllocator::retire(std::uint32_t index) {
    marks_[index] = (marks_[index] + 1) & ~fresh;
    retired_.push_back(index);
}

void IndexAllocator::settle() {
    for (const std::uint32_t index : taken_) marks_[index] &= ~fresh;
    free_.insert(free_.end(), retired_.begin(), retired_.end());
    taken_.clear();
    retired_.clear();
}

bool IndexAllocator::well_formed() const {
    std::vector<bool> listed(end());
    for (const auto* unused : {&free_, &retired_}) {
        for (const std::uint32_t index : *unused) {
            if (index >= end() || listed[index]) return false;
            listed[index] = true;
        }
    }
    for (std::uint32_t index = 0; index < end(); ++index) {
        if (listed[index] == in_use(index)) return false;
    }
    return std::ranges::all_of(taken_, [&](std::uint32_t index) { return index < end(); });
}

}  // namespace rondo::detail
