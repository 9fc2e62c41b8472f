// The input is what a forwarder sends to a seat that has asked to enter: a list of steps, each a kind and a text.
#include <utility>

#include <rondo/link/protocol/seat_link.hpp>

using namespace rondo;
using namespace rondo::detail::wire;

namespace {

struct Scripted final : Carrier {
    Milliseconds now() override { return time; }
    std::vector<Arrival> receive() override { return std::exchange(inbox, {}); }
    void send(Way /*way*/, ByteView packet) override {
        RONDO_ASSERT(packet.size() <= max_packet, "it has sent too large a packet");
        if (const std::optional<Entry> entry = read_entry(packet))
            hop = hop_key(*entry, *shared_secret(secret, entry->seat), *shared_secret(secret, entry->room));
    }
    bool open_udp(std::uint16_t /*port*/) override { return true; }

    Key secret{};
    Key hop{};
    Milliseconds time = 0;
    std::vector<Arrival> inbox;
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    auto owned = std::make_unique<Scripted>();
    Scripted& carrier = *owned;
    SeatLink link(std::move(owned), {.place = *Place::parse("ws://a.test")}, Role::guest);
    detail::ByteReader steps(std::as_bytes(std::span(data, size)));
    for (std::uint32_t count = 1; steps.ok() && steps.remaining() > 0; ++count) {
        const auto kind = steps.get<std::uint8_t>();
        const ByteView text = bytes_of(steps.get_text());
        Bytes packet(text.begin(), text.end());
        if ((kind & 4) != 0) packet = write_challenge({.forwarder = public_key(carrier.secret)});
        if ((kind & 2) != 0) {  // sealed as a notice
            detail::ByteWriter notice;
            notice.put(Type::notice);
            notice.put(count);
            notice.put_bytes(seal(carrier.hop, {std::to_underlying(Type::notice), count}, text));
            packet = notice.take();
        }
        carrier.inbox.push_back({(kind & 1) != 0 ? Way::udp : Way::stream, packet});
        carrier.time += std::int64_t{1} << (kind >> 4);
        while (const std::optional<TransportEvent> event = link.poll()) {
            if (event->kind == TransportEvent::Kind::closed) return 0;  // and the carrier has gone
            RONDO_ASSERT(event->kind != TransportEvent::Kind::datagram, "a forwarder has made up a datagram");
            link.send(event->seat, text.first(std::min(text.size(), Transport::max_datagram)));
            link.drop(event->seat);
            link.name_heir(event->seat);
            link.claim_host();
        }
    }
    return 0;
}
