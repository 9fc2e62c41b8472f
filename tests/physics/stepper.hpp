#pragma once

#include <rondo/physics/physics.hpp>

#include "support/print.hpp"

namespace test {

/// A `Contacts` with the clock that a scene would give it.
struct Stepper {
    rondo::Contacts contacts{};
    rondo::Step time{.count = 0};

    /// Starts the next tick.
    const rondo::Step& next() {
        ++time.count;
        return time;
    }
    /// Runs one tick.
    rondo::ContactView step(auto&... groups) { return contacts.step(next(), groups...); }
    /// Runs many.
    void run(int ticks, auto&... groups) {
        for (int i = 0; i < ticks; ++i) step(groups...);
    }
};

}  // namespace test
