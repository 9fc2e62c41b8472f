#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace rondo::detail {

/// The memory of a `StableVector`: all of it that does not depend on its type, and so is compiled once.
class StableStorage {
public:
    static constexpr std::size_t chunk_size = 128;

    StableStorage() = default;
    StableStorage(const StableStorage&) = delete;
    StableStorage(StableStorage&& other) noexcept;
    StableStorage& operator=(const StableStorage&) = delete;
    StableStorage& operator=(StableStorage&& other) noexcept;
    ~StableStorage();

    [[nodiscard]] std::size_t size() const { return size_; }
    void clear() { shrink(0); }

protected:
    struct Element {
        std::size_t size;
        std::align_val_t alignment;
        void (*destroy)(void* value);  ///< Null if there is nothing to do.
    };
    /// Copies a value over a live one, or into raw memory.
    using Copier = void (*)(void* to, const void* from, bool live);

    /// Raw memory for the value after the last. Count it in `size_` once it is made.
    [[nodiscard]] void* room(const Element& element);
    /// Reuses the values that it has. Without `copy`, their bytes are copied.
    void assign(const StableStorage& other, Copier copy);

    std::vector<void*> chunks_;
    std::size_t size_ = 0;

private:
    [[nodiscard]] void* at(std::size_t i) const;
    void add_chunk();
    void shrink(std::size_t size);

    const Element* element_ = nullptr;  // known from the first value on, so that a type can hold a list of itself
};

/// A vector whose elements stay where they are when it grows. It keeps them in chunks of one size.
template <class T>
class StableVector : public StableStorage {
public:
    using value_type = T;

    StableVector() = default;
    StableVector(const StableVector& other) : StableStorage() { *this = other; }
    StableVector(StableVector&&) noexcept = default;
    StableVector& operator=(StableVector&&) noexcept = default;
    ~StableVector() = default;

    StableVector& operator=(const StableVector& other) {  // NOLINT(bugprone-unhandled-self-assignment): assign does
        if constexpr (std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T>) {
            assign(other, nullptr);
        } else {
            assign(other, copy);
        }
        return *this;
    }

    void push_back(T&& value) {
        if constexpr (std::is_trivially_destructible_v<T>) {
            static constexpr Element element{sizeof(T), std::align_val_t{alignof(T)}, nullptr};
            ::new (room(element)) T(std::move(value));
        } else {
            static constexpr Element element{sizeof(T), std::align_val_t{alignof(T)}, destroy};
            ::new (room(element)) T(std::move(value));
        }
        ++size_;
    }

    [[nodiscard]] T& operator[](std::size_t i) { return static_cast<T*>(chunks_[i / chunk_size])[i % chunk_size]; }
    [[nodiscard]] const T& operator[](std::size_t i) const {
        return static_cast<const T*>(chunks_[i / chunk_size])[i % chunk_size];
    }

private:
    static void destroy(void* value) { static_cast<T*>(value)->~T(); }
    static void copy(void* to, const void* from, bool live) {
        if (live) {
            *static_cast<T*>(to) = *static_cast<const T*>(from);
        } else {
            ::new (to) T(*static_cast<const T*>(from));
        }
    }
};

}  // namespace rondo::detail
