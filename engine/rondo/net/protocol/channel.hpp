#pragma once

#include <deque>
#include <map>
#include <optional>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>
#include <rondo/base/time/duration.hpp>

namespace rondo::detail {

/// Carries messages of any size between two seats, each once and in order, as chunks that fit in a datagram.
class Channel {
public:
    static constexpr std::size_t max_chunk = 1000;  ///< Bytes.
    static constexpr std::size_t max_window = 256;  ///< Chunks on their way.

    struct Chunk {
        std::uint64_t number = 0;
        Bytes bytes{};
    };
    /// Which chunks have come.
    struct Ack {
        std::uint64_t next = 0;  ///< All before this one have.
        Bytes later{};           ///< A bit for each from that one on.
    };

    void send(ByteView message);
    /// Bytes that the other end has yet to acknowledge.
    [[nodiscard]] std::size_t backlog() const { return backlog_; }
    /// The chunks to send now, for the first time or again; at most `most`.
    [[nodiscard]] std::vector<Chunk> take_due(Duration now, Duration round_trip, std::size_t most);
    void take_in(const Ack& ack);

    void take_in(const Chunk& chunk);
    /// What to tell the other end, if a chunk has come since the last call.
    [[nodiscard]] std::optional<Ack> take_ack();
    /// The next message, if it is whole. It fails as soon as one is seen to pass the limit.
    [[nodiscard]] Expected<std::optional<Bytes>> receive(std::size_t limit);

private:
    struct Outgoing {
        Bytes bytes{};
        Duration sent{};
        int sends = 0;
        bool acked = false;
    };

    void append(ByteView bytes);

    std::deque<Outgoing> outgoing_;
    std::uint64_t first_outgoing_ = 0;
    std::size_t backlog_ = 0;
    std::size_t window_ = 48;
    Duration last_cut_{};

    std::map<std::uint64_t, Bytes> early_;
    std::uint64_t next_incoming_ = 0;
    Bytes incoming_;
    std::size_t read_ = 0;  // of that
    bool owes_ack_ = false;
};

}  // namespace rondo::detail
