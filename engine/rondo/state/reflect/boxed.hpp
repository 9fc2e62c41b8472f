#pragma once

#include <utility>

#include <rondo/state/reflect/reflect.hpp>

namespace rondo::detail {

/// Its address stands for `T`, at no cost in compile time.
template <class T>
inline constexpr char type_tag = 0;

/// How to make, copy and destroy one type on the heap.
struct BoxType {
    const void* tag;
    TypeRef type;
    void* (*create)();
    void (*assign)(void* to, const void* from);
    void (*destroy)(void* value);
};

// Not a lambda in `box_type`: there Clang leaves a default such as `90_deg` as a call, which then fails to link.
template <class T>
void* create_boxed() {
    return new T{};
}

template <class T>
void* move_to_box(T& value) {
    return new T(std::move(value));
}

template <class T>
void destroy_boxed(void* value) {
    delete static_cast<T*>(value);
}

template <class T>
inline constexpr BoxType box_type{
    .tag = &type_tag<T>,
    .type = type_of<T>,
    .create = create_boxed<T>,
    .assign = assign_value<T>,
    .destroy = destroy_boxed<T>,
};

/// A state value of any type, that copies as a value does. It stays at one address when the box is moved.
class Boxed {
public:
    Boxed() = default;
    /// Holds a default value.
    explicit Boxed(const BoxType& box) : box_(&box), value_(box.create()) {}
    /// Takes over a value that `create_boxed` or `move_to_box` made.
    Boxed(const BoxType& box, void* value) : box_(&box), value_(value) {}
    Boxed(const Boxed& other) { *this = other; }
    Boxed(Boxed&& other) noexcept { swap(other); }
    ~Boxed() {
        if (value_ != nullptr) box_->destroy(value_);
    }

    /// Reuses this value's memory if it has the same type, which makes a snapshot cheap.
    Boxed& operator=(const Boxed& other) {
        if (this == &other) return *this;
        if (box_ != other.box_) *this = other.box_ != nullptr ? Boxed(*other.box_) : Boxed();
        if (box_ != nullptr) box_->assign(value_, other.value_);
        return *this;
    }
    Boxed& operator=(Boxed&& other) noexcept {
        swap(other);
        return *this;
    }

    [[nodiscard]] bool holds(const void* tag) const { return box_ != nullptr && box_->tag == tag; }
    [[nodiscard]] const Type& type() const { return box_->type(); }
    [[nodiscard]] void* get() { return value_; }
    [[nodiscard]] const void* get() const { return value_; }

private:
    void swap(Boxed& other) noexcept {
        std::swap(box_, other.box_);
        std::swap(value_, other.value_);
    }

    const BoxType* box_ = nullptr;
    void* value_ = nullptr;
};

}  // namespace rondo::detail
