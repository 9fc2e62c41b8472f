#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <utility>

#include <rondo/base/containers/id.hpp>
#include <rondo/base/containers/index_allocator.hpp>
#include <rondo/base/containers/stable_vector.hpp>
#include <rondo/base/error.hpp>

namespace rondo {

/// Values that are found by `Id`. Adding moves no other value, and adding or removing inside a loop over it is safe.
///
/// A removed value leaves every query at once, but stays readable until `settle` recycles its place. The engine
/// settles the pools in a scene's fields, `Entities` among them, on each tick; settle any other yourself.
template <class T>
class Pool {
public:
    /// Adds a value, in constant time.
    Id<T> add(T value) {
        const std::uint32_t index = indices_.take();
        if (index == values_.size()) {
            values_.push_back(std::move(value));
        } else {
            values_[index] = std::move(value);
        }
        return id_at(index);
    }

    /// Removes a value, and says whether it was there: of two removals in one tick, only the first is true.
    bool remove(Id<T> id) {
        if (!contains(id)) return false;
        indices_.retire(id.index);
        return true;
    }
    /// Removes each value for which `doomed(value)` is true.
    void remove_if(auto&& doomed) {
        each([&](T& value, Id<T> id) {
            if (doomed(value)) remove(id);
        });
    }
    /// Removes every value. Old ids stay dead.
    void clear() {
        remove_if([](const T&) { return true; });
    }
    /// Destroys the removed values, and lets later ones take their places.
    void settle() {
        for (const std::uint32_t index : indices_.retired()) values_[index] = T{};
        indices_.settle();
    }

    /// Whether the value still exists.
    [[nodiscard]] bool contains(Id<T> id) const { return indices_.holds(id.index, id.generation); }
    /// The value, or null if it is gone.
    [[nodiscard]] T* find(Id<T> id) { return contains(id) ? &values_[id.index] : nullptr; }
    [[nodiscard]] const T* find(Id<T> id) const { return contains(id) ? &values_[id.index] : nullptr; }
    /// The value, which must exist.
    [[nodiscard]] T& operator[](Id<T> id) { return values_[checked(id)]; }
    [[nodiscard]] const T& operator[](Id<T> id) const { return values_[checked(id)]; }
    /// How many values there are.
    [[nodiscard]] int size() const { return static_cast<int>(indices_.used()); }
    /// Whether there are none.
    [[nodiscard]] bool empty() const { return size() == 0; }

    /// Calls `visit(value)` or `visit(value, id)` on each value, in an order that is the same on every machine.
    void each(auto&& visit) { visit_all<false>(*this, visit); }
    void each(auto&& visit) const { visit_all<false>(*this, visit); }
    /// Like `each`, without the values added since the last `settle`.
    void each_settled(auto&& visit) { visit_all<true>(*this, visit); }

    /// Walks the values, for a range-for.
    template <class Owner>
    class Iterator {
    public:
        using value_type = T;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        explicit Iterator(Owner& pool) : pool_(&pool), end_(pool.indices_.end()) { skip_unused(); }

        auto& operator*() const { return pool_->values_[index_]; }
        auto* operator->() const { return &**this; }
        Iterator& operator++() {
            ++index_;
            skip_unused();
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t) const { return index_ == end_; }

    private:
        void skip_unused() {
            while (index_ < end_ && !pool_->indices_.in_use(index_)) ++index_;
        }

        Owner* pool_ = nullptr;
        std::uint32_t index_ = 0;
        std::uint32_t end_ = 0;
    };

    [[nodiscard]] auto begin() { return Iterator<Pool>(*this); }
    [[nodiscard]] auto begin() const { return Iterator<const Pool>(*this); }
    [[nodiscard]] std::default_sentinel_t end() const { return {}; }

    /// Whether what a save held makes a pool.
    [[nodiscard]] bool well_formed() const { return values_.size() == indices_.end(); }
    void reflect(auto& field) {
        field("values", values_);
        field("slots", indices_);
    }

private:
    [[nodiscard]] Id<T> id_at(std::uint32_t index) const { return {index, indices_.generation(index)}; }

    [[nodiscard]] std::uint32_t checked(Id<T> id) const {
        RONDO_ASSERT(contains(id), "this id's value is gone; use find(id), which gives null for a removed one");
        return id.index;
    }

    template <bool SettledOnly>
    static void visit_all(auto& pool, auto& visit) {
        for (std::uint32_t index = 0, end = pool.indices_.end(); index < end; ++index) {
            if (SettledOnly ? !pool.indices_.settled(index) : !pool.indices_.in_use(index)) continue;
            if constexpr (requires { visit(pool.values_[index], Id<T>()); }) {
                visit(pool.values_[index], pool.id_at(index));
            } else {
                visit(pool.values_[index]);
            }
        }
    }

    detail::StableVector<T> values_;
    detail::IndexAllocator indices_;
};

}  // namespace rondo
