#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include <rondo/sim.hpp>

namespace test {

/// A scene that puts Rondo's maths through fresh arguments on each tick, so that a replay names the function at fault.
struct Sweep {
    std::map<std::string, std::uint64_t> results{};  ///< For each function, a hash of what it gave in this tick.
    std::int64_t rolls = 0;                          ///< With `cards`, the list that tests/base/rng_test.cpp stores.
    std::array<int, 10> cards{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

    void load(rondo::Tick& t);
    void update(rondo::Tick& t);
};

}  // namespace test
