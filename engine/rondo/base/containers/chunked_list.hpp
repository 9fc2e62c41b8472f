#pragma once

#include <bit>
#include <compare>
#include <initializer_list>
#include <iterator>
#include <type_traits>

#include <rondo/base/containers/chunk_table.hpp>
#include <rondo/base/error.hpp>

namespace rondo {

namespace detail {

template <class T>
void construct_element(void* place) {
    ::new (place) T{};
}

/// Chunks of about 1 KiB, and of at least 64 elements.
template <class T>
inline constexpr ChunkLayout chunk_layout{sizeof(T), static_cast<unsigned>(std::bit_width(1024 / sizeof(T) | 64)) - 1,
                                          construct_element<T>};

}  // namespace detail

/// A list for megabytes of data, whose copies, hashes and history cost only what has changed. Read it as a const
/// `std::vector`, and write it with `set` or `edit`. A reference to an element lasts until the next write.
template <class T>
class ChunkedList {
public:
    using value_type = T;

    /// Steps through the elements, which it cannot change.
    class Iterator {
    public:
        using iterator_category = std::random_access_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using reference = const T&;

        Iterator() = default;
        Iterator(const ChunkedList& list, difference_type index) : list_(&list), index_(index) {}

        const T& operator*() const { return (*list_)[static_cast<std::size_t>(index_)]; }
        const T* operator->() const { return &**this; }
        const T& operator[](difference_type n) const { return *(*this + n); }
        Iterator& operator+=(difference_type n) { return *this = *this + n; }
        Iterator& operator-=(difference_type n) { return *this += -n; }
        Iterator& operator++() { return *this += 1; }
        Iterator& operator--() { return *this -= 1; }
        Iterator operator++(int) { return ++*this - 1; }
        Iterator operator--(int) { return --*this + 1; }
        friend Iterator operator+(Iterator at, difference_type n) { return {*at.list_, at.index_ + n}; }
        friend Iterator operator+(difference_type n, Iterator at) { return at + n; }
        friend Iterator operator-(Iterator at, difference_type n) { return at + -n; }
        friend difference_type operator-(Iterator a, Iterator b) { return a.index_ - b.index_; }
        friend bool operator==(Iterator a, Iterator b) { return a.index_ == b.index_; }
        friend auto operator<=>(Iterator a, Iterator b) { return a.index_ <=> b.index_; }

    private:
        const ChunkedList* list_ = nullptr;
        difference_type index_ = 0;
    };
    using iterator = Iterator;
    using const_iterator = Iterator;

    ChunkedList() : table_(layout()) {}
    /// So many copies of a value. They share their memory until they are written to.
    explicit ChunkedList(std::size_t count, const T& value = {}) : ChunkedList() { resize(count, value); }
    ChunkedList(std::initializer_list<T> values) : ChunkedList(values.begin(), values.end()) {}
    /// A copy of any range, such as a vector's.
    template <std::input_iterator Source>
    ChunkedList(Source first, Source last) : ChunkedList() {
        for (; first != last; ++first) push_back(*first);
    }

    [[nodiscard]] std::size_t size() const { return table_.size(); }               ///< How many.
    [[nodiscard]] bool empty() const { return size() == 0; }                       ///< Whether none.
    [[nodiscard]] Iterator begin() const { return {*this, 0}; }                    ///< The first.
    [[nodiscard]] Iterator end() const { return begin() + std::ssize(*this); }     ///< Past the last.
    [[nodiscard]] const T& front() const { return (*this)[0]; }                    ///< There must be one.
    [[nodiscard]] const T& back() const { return (*this)[size() - 1]; }            ///< There must be one.
    [[nodiscard]] const T& at(std::size_t index) const { return (*this)[index]; }  ///< As `[]`.
    /// An element. It asserts that there is one.
    [[nodiscard]] const T& operator[](std::size_t index) const {
        check(index);
        return *static_cast<const T*>(table_.at(index, layout()));
    }

    /// Replaces an element.
    void set(std::size_t index, T value) {
        check(index);
        table_.set(index, &value);
    }
    /// Changes a part of one: `edit(i, [](Tile& tile) { tile.hp -= 1; })`.
    void edit(std::size_t index, auto change) {
        T value = (*this)[index];
        change(value);
        set(index, value);
    }
    /// Adds an element at the end.
    void push_back(T value) { table_.push_back(&value); }
    /// Removes the last element, which must exist.
    void pop_back() {
        check(0);
        table_.pop_back();
    }
    /// Removes elements from the end, or adds copies of a value there.
    void resize(std::size_t count, T value = {}) { table_.resize(count, &value); }
    /// Removes all.
    void clear() { table_.clear(); }
    /// Removes those that pass a test, and keeps the order. It rewrites all that follow the first of them.
    void erase_if(auto test) {
        std::size_t kept = 0;
        for (std::size_t index = 0; index < size(); ++index) {
            if (!test((*this)[index])) set(kept++, (*this)[index]);
        }
        table_.resize(kept);
    }

    friend bool operator==(const ChunkedList& a, const ChunkedList& b)
        requires std::equality_comparable<T>
    {
        bool same = a.size() == b.size();
        for (std::size_t index = 0; same && index < a.size(); ++index) same = a[index] == b[index];
        return same;
    }

private:
    // Not a constant, so that a list may be declared in the struct that holds its element's.
    static const detail::ChunkLayout& layout() {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t),
                      "Rondo: a ChunkedList or ChunkedGrid holds numbers, enums, and structs and arrays of them. Keep "
                      "a text or a list elsewhere, and its index or AssetId here.");
        return detail::chunk_layout<T>;
    }
    void check(std::size_t index) const {
        RONDO_ASSERT(index < size(), "this ChunkedList of {} has no element {}; check size() first", size(), index);
    }

    detail::ChunkTable table_;  // its only field, so reflection takes the one for the other
};

namespace detail {
/// The inside of any `ChunkedList`.
[[nodiscard]] inline const ChunkTable& chunk_table(const void* list) { return *static_cast<const ChunkTable*>(list); }
[[nodiscard]] inline ChunkTable& chunk_table(void* list) { return *static_cast<ChunkTable*>(list); }
}  // namespace detail

}  // namespace rondo
