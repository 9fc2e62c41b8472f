// The input is a list of steps, each a kind, a seat and a text. Two seats are in a room, and a third is a stranger.
#include <utility>

#include <rondo/base/error.hpp>
#include <rondo/link/protocol/forwarder.hpp>

#include "link/by_hand.hpp"

using namespace linked;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    detail::ByteReader steps(std::as_bytes(std::span(data, size)));
    const bool direct = (steps.get<std::uint8_t>() & 1) != 0;
    std::map<Address, Bytes> last;
    std::size_t to_stranger = 0;
    Forwarder forwarder({.direct = direct, .udp_port = 9}, [&](const Address& to, ByteView packet) {
        RONDO_ASSERT(packet.size() <= max_packet, "it has sent too large a packet");
        last[to].assign(packet.begin(), packet.end());
        if (to.port == 3) to_stranger += packet.size();
    });

    Milliseconds now = 100'000;
    std::vector<std::pair<std::uint32_t, Key>> members;
    for (const Address from : {Address{.stream = 1}, direct ? Address{.port = 2} : Address{.stream = 2}}) {
        from.is_stream() ? forwarder.greet(from.stream) : forwarder.receive(from, write_knock(), now);
        const ByHand hand({}, members.empty() ? Role::founder : Role::guest, *read_challenge(last[from]));
        forwarder.receive(from, write_entry(hand.entry, hand.hop), now);
        members.emplace_back(std::get<rondo::detail::wire::Roster>(read_notice(last[from], hand.hop)->news).handle,
                             hand.hop);
    }
    forwarder.greet(3);

    for (std::uint32_t count = 1; steps.ok() && steps.remaining() > 0; ++count) {
        const auto kind = steps.get<std::uint8_t>();
        const auto seat = static_cast<std::uint16_t>(steps.get<std::uint8_t>() % 3 + 1);
        const ByteView text = bytes_of(steps.get_text());
        Bytes packet(text.begin(), text.end());
        if ((kind & 2) != 0) {  // sealed as a member's status
            const auto& [handle, hop] = members[seat % 2 == 0 ? 1 : 0];
            detail::ByteWriter status;
            status.put(Type::status);
            status.put(handle);
            status.put(count);
            status.put_bytes(seal(hop, {std::to_underlying(Type::status), count}, text));
            packet = status.take();
        }
        forwarder.receive((kind & 1) != 0 ? Address{.stream = seat} : Address{.port = seat}, packet, now);
        RONDO_ASSERT(std::exchange(to_stranger, 0) <= packet.size(), "it has amplified");
        if ((kind & 4) != 0) forwarder.lose(seat, now);
        now += std::int64_t{1} << (kind >> 4);
        forwarder.flush(now);
        forwarder.sweep(now);
    }
    return 0;
}
