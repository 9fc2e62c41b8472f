#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <rondo/base/error.hpp>

namespace rondo::detail::wire {

/// Where a match's forwarder is: a host's own UDP port, or a relay.
struct Place {
    enum class Scheme : std::uint8_t { udp, ws, wss };
    static constexpr std::size_t max_text = 200;

    Scheme scheme = Scheme::udp;
    std::string host{};  ///< A name or an address, in lower case and without brackets.
    std::uint16_t port = 0;
    std::string path{};  ///< A relay's, which begins with a slash.

    /// Reads `ADDRESS:PORT`, or a `ws://` or `wss://` URL.
    [[nodiscard]] static Expected<Place> parse(std::string_view text);

    [[nodiscard]] bool is_relay() const { return scheme != Scheme::udp; }
    /// The host, and the port unless it is the scheme's usual one.
    [[nodiscard]] std::string authority() const;
    /// One spelling for all that mean the same.
    [[nodiscard]] std::string text() const;

    bool operator==(const Place&) const = default;
};

}  // namespace rondo::detail::wire
