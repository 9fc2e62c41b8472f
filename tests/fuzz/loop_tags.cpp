#include "sounds/loop_tags.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto loop = cook::loop_from_tags(std::as_bytes(std::span(data, size)), 9000);
    RONDO_ASSERT(loop || !loop.error().message.empty(), "a refusal gives no cause");
    return 0;
}
