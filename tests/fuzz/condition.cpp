#include "hunt/castle.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo::detail::hunt;
    const auto condition = Condition::parse({reinterpret_cast<const char*>(data), size}, castle::types());
    if (!condition) return 0;
    castle::Castle state;
    state.ghosts.add({});
    const StateValue value{castle::types()[0], &state};
    RONDO_ASSERT(condition->distance({&value, 1}) >= 0, "a distance is negative, or NaN");
    return 0;
}
