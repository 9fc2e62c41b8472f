#pragma once

#include <map>
#include <memory>
#include <set>

#include <rondo/link/transport.hpp>

namespace linked {

using namespace rondo;

/// A link, and all that it has told.
struct Seat {
    std::unique_ptr<Transport> link{};
    SeatId id = 0;
    SeatId host = 0;
    std::uint32_t epoch = 0;
    std::set<SeatId> peers{};
    std::map<SeatId, std::vector<std::string>> got{};
    std::string closed{};
    bool asleep = false;

    void poll() {
        if (!link || asleep) return;
        while (const std::optional<TransportEvent> event = link->poll()) {
            switch (event->kind) {
                case TransportEvent::Kind::opened:
                    id = event->seat;
                    break;
                case TransportEvent::Kind::host:
                    host = event->seat, epoch = event->epoch;
                    break;
                case TransportEvent::Kind::joined:
                    peers.insert(event->seat);
                    break;
                case TransportEvent::Kind::left:
                    peers.erase(event->seat);
                    break;
                case TransportEvent::Kind::datagram:
                    got[event->seat].emplace_back(text_of(event->bytes));
                    break;
                case TransportEvent::Kind::closed:
                    closed = event->reason;
                    break;
            }
        }
    }
    void say(const Seat& to, std::string_view words) const {
        link->send(to.id, bytes_of(words));
        link->flush();
    }
};

}  // namespace linked
