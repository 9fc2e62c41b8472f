#include <rondo/net/protocol/profiles.hpp>

#include "net/tug.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;

// Has one seat of a running match send these bytes: as a datagram, and as the next message of its channel.
void play_with(ByteView input, int sender) {
    test::Party party(test::tug::game(), 1);
    std::uint64_t next_chunk = 0;
    std::vector<Bytes> forged;
    party.add().host();
    party.run(20_ms);
    party.add().join();
    party[sender].line.filter = [&](SeatId /*to*/, Bytes& datagram) {
        if (const auto chunk = Datagram::read(datagram)->chunk) next_chunk = std::max(next_chunk, chunk->number + 1);
        if (forged.empty()) return true;
        datagram = std::move(forged.front());
        forged.erase(forged.begin());
        return true;
    };
    RONDO_ASSERT(party.run_until([&] { return party[1].plays(); }, 1_s), "the match has not begun");

    forged.emplace_back(input.begin(), input.end());
    Channel channel;
    channel.send(input);
    for (Channel::Chunk& chunk : channel.take_due({}, {}, 8)) {
        chunk.number += next_chunk;
        forged.push_back(Datagram{.epoch = 1, .chunk = std::move(chunk)}.write());
    }
    party.run(120_ms);
}

// Has a newcomer say it in the place of its hello, or after a report of a desync, or to a new host.
void greet_with(ByteView input, int stage) {
    test::Party party(test::tug::game(), 1);
    party.add().host();
    party.run(20_ms);
    test::Line line;
    const std::unique_ptr<Transport> link = party.connect(line);
    const bool to_heir = stage == 2;
    if (to_heir) {
        party.add().join();
        party.run(200_ms);
        party[0].vanish();
        party.run(300_ms);
    }
    Channel channel;
    const auto send = [&](ByteView message) {
        channel.send(message);
        for (Channel::Chunk& chunk : channel.take_due({}, 1_s, 8))
            link->send(to_heir ? 3 : 1, Datagram{.epoch = to_heir ? 2U : 1U, .chunk = std::move(chunk)}.write());
        party.run(40_ms);
    };
    send(write_match_message(GameVersion()));
    if (stage == 1) {
        send(write_match_message(messages::Hello()));
        send(write_match_message(messages::Desync()));
    }
    send(input);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView input = std::as_bytes(std::span(data, size));
    const std::optional<Datagram> datagram = Datagram::read(input);
    if (datagram) {
        const Bytes written = datagram->write();
        RONDO_ASSERT(Datagram::read(written)->write() == written, "a datagram has changed on its way");
    }
    const std::optional<MatchMessage> message = read_match_message(input);
    static_cast<void>(read_records(input));
    [[maybe_unused]] const auto profiles = read_profiles(input, std::array{1});
    if (!datagram && !message) return 0;
    for (const int sender : {0, 1}) play_with(input, sender);
    if (!message) return 0;
    for (const int stage : {0, 1, 2}) greet_with(input, stage);
    return 0;
}
