#include <rondo/seat/script.hpp>

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const detail::ActionMap actions;
    auto script = detail::InputScript::parse(std::as_bytes(std::span(data, size)), "fuzz", actions);
    detail::InputLatch latch;
    for (std::uint64_t tick = 1; script && tick <= 8; ++tick) {
        script->play(tick, {latch, actions});
        static_cast<void>(latch.take());
    }
    return 0;
}
