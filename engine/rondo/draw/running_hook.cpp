#include <rondo/draw/running_hook.hpp>

namespace rondo::detail {

const RunningHook*& RunningHook::innermost() {
    thread_local const RunningHook* hook = nullptr;
    return hook;
}

}  // namespace rondo::detail
