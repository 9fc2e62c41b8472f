#pragma once

#include <cstdint>
#include <string>

namespace bench {

/// Rooms of four. Each seat sends each other a datagram of `bytes`, `rate` times a second, at a moment of its own.
struct Load {
    int rooms = 200;
    int rate = 30;
    int bytes = 64;
    bool by_websocket = false;
};

struct Delays {
    double median_ms = 0;
    double p99_ms = 0;
    double lost = 0;     ///< From 0 to 1.
    double offered = 0;  ///< The part of the load that this thread had the time to send.
};

/// Enters a relay's rooms as real seats do, and times datagrams from one seat's socket to another's. With a
/// `bare_port`, they go to that UDP port instead, each with its recipient's port in its first two bytes.
[[nodiscard]] Delays measure(const Load& load, const std::string& url, double seconds, std::uint16_t bare_port = 0);

}  // namespace bench
