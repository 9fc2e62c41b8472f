#pragma once

#include <chrono>
#include <thread>

namespace test {

/// Asks until the answer is yes. It gives up only after a time that no working machine needs.
inline bool eventually(const auto& done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!done()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

}  // namespace test
