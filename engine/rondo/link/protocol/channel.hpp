#pragma once

#include <rondo/link/protocol/packets.hpp>
#include <rondo/link/protocol/replay_window.hpp>

namespace rondo::detail::wire {

/// Seals datagrams between two seats. Its key takes the invitation, which the relay lacks, and the secret key of one of
/// the two, which every other guest lacks.
class Channel {
public:
    /// Nothing if the peer's key is unusable.
    [[nodiscard]] static std::optional<Channel> between(const Roster::Seat& self, const Key& secret_key,
                                                        const Roster::Seat& peer, const Token& invitation);

    [[nodiscard]] SeatId peer() const { return peer_; }

    [[nodiscard]] Bytes seal(ByteView datagram);
    /// Nothing if it is altered, replayed, or not from the peer.
    [[nodiscard]] std::optional<Bytes> open(ByteView sealed);

private:
    SeatId self_ = 0;
    SeatId peer_ = 0;
    Key key_{};
    std::uint64_t sent_ = 0;
    ReplayWindow received_;
};

}  // namespace rondo::detail::wire
