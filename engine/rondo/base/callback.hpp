#pragma once

namespace rondo::detail {

/// A borrowed callback, without the cost of `std::function`.
template <class... Args>
class Callback {
public:
    template <class F>
    Callback(const F& f) : context_(&f), call_([](const void* p, Args... a) { (*static_cast<const F*>(p))(a...); }) {}

    void operator()(Args... args) const { call_(context_, args...); }

private:
    const void* context_;
    void (*call_)(const void*, Args...);
};

}  // namespace rondo::detail
