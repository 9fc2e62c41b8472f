#pragma once

#include <variant>

#include <rondo/base/error.hpp>
#include <rondo/net/protocol/ruling.hpp>

// What a guest and its host say through their `Channel`.
namespace rondo::detail {

/// What two seats must share to play together. Its form never changes, so that any two builds can say how they differ.
struct GameVersion {
    std::string game{};
    std::string engine{};
    std::uint64_t sources = 0;
    std::uint64_t assets = 0;
};

/// What a guest's version lacks, as a line for its player; empty if it will do.
[[nodiscard]] std::string version_refusal(const GameVersion& host, const GameVersion& guest);

namespace messages {

/// From the host: why the guest may not come in. Its form never changes either.
struct Refusal {
    std::string why{};
};

/// From a guest, after its `GameVersion`, and again to each new host.
struct Hello {
    std::uint8_t players = 0;  ///< How many play there; 0 to watch.
    std::int8_t wanted = -1;   ///< The number that its first had before.
    Blob profiles{};           ///< See profiles.hpp.
    /// The tick that it has confirmed, and under which host, if it has a world to go on from.
    std::optional<TickNumber> tick{};
    Term term{};
};

/// From the host: the guest is in. It comes again with each world that the guest is sent.
struct Welcome {
    std::vector<int> players{};
    Blob world{};  ///< Empty if the guest's own will do.
    Lineup lineup{};
    std::optional<TickNumber> desync{};  ///< The first tick at which the two worlds differed, if that is why.

    [[nodiscard]] bool well_formed() const { return players.empty() || Member{0, players}.well_formed(); }
};

/// From the host: its ruling for a tick to come.
struct Notice {
    TickNumber tick = 0;
    Ruling ruling{};
};

/// From the host: confirmed ticks, in full.
struct Records {
    TickNumber first = 0;
    Blob ticks{};         ///< See `write_records`.
    bool answer = false;  ///< Whether a `Want` has asked for them.
};

/// From a guest: it cannot put this tick together.
struct Want {
    TickNumber tick = 0;
    bool world = false;  ///< It would rather skip to the present.
};

/// From a guest: the part of its input that is too large or too rare for a datagram.
struct News {
    std::uint32_t serial = 0;
    std::vector<Reply> replies{};
    std::vector<SettingChange> settings{};  ///< Only the host's count.
};

/// From a guest: the groups that its world waits for, and that it has.
struct Groups {
    std::vector<std::uint64_t> ready{};
};

/// From a guest: its hash is not the host's.
struct Desync {
    TickNumber last = 0;
    std::vector<std::uint32_t> hashes{};  ///< Of that tick and those before, the latest first.
};

/// From a guest: its own world at the tick of the one that has healed it.
struct Evidence {
    Blob world{};
    std::string fields{};  ///< That differ.
};

}  // namespace messages

using MatchMessage = std::variant<GameVersion, messages::Refusal, messages::Hello, messages::Welcome, messages::Notice,
                                  messages::Records, messages::Want, messages::News, messages::Groups, messages::Desync,
                                  messages::Evidence>;

[[nodiscard]] Bytes write_match_message(const MatchMessage& message);
/// Nothing if it is malformed. It takes memory in proportion to its size.
[[nodiscard]] std::optional<MatchMessage> read_match_message(ByteView bytes);

/// About the bytes that some news takes.
[[nodiscard]] std::size_t size_of(const messages::News& news);

/// The most ticks in one `Records`.
inline constexpr std::size_t most_records = 4096;
[[nodiscard]] Blob write_records(std::span<const TickRecord* const> records);
[[nodiscard]] std::optional<std::vector<TickRecord>> read_records(ByteView bytes);

}  // namespace rondo::detail
