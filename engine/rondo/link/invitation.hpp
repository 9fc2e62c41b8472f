#pragma once

#include <rondo/link/place.hpp>
#include <rondo/link/protocol/crypto.hpp>

namespace rondo::detail::wire {

/// All that it takes to join a match. As text it is a code of letters and digits, an `@`, and the place.
struct Invitation {
    Token secret{};  ///< Random. Every key of the match comes of it, and no relay learns it.
    Place place{};
    Token host{};  ///< With no relay: the `fingerprint` of the host's key, so that no guest can pose as the host.

    /// Blanks around the text, and the case of its code, do not matter. An error never repeats the code.
    [[nodiscard]] static Expected<Invitation> parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    bool operator==(const Invitation&) const = default;
};

[[nodiscard]] Token fingerprint(const Key& public_key);

}  // namespace rondo::detail::wire
