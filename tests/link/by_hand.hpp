#pragma once

#include <rondo/link/protocol/packets.hpp>

namespace linked {

using namespace rondo;
using namespace rondo::detail::wire;

/// A seat's side of entering, for a test that then sends what no `SeatLink` would.
struct ByHand {
    ByHand(const Token& invitation, Role role, const Challenge& challenge) {
        const Key room = keyed_hash(invitation, bytes_of("rondo room"));
        entry = {role, public_key(room), public_key(secret), challenge.cookie};
        hop = hop_key(entry, *shared_secret(secret, challenge.forwarder), *shared_secret(room, challenge.forwarder));
    }

    Key secret = make_random<Key>();
    Entry entry;
    Key hop{};
};

}  // namespace linked
