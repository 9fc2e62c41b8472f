#include <algorithm>

#include <rondo/net/lagging_link.hpp>

namespace rondo::detail {

LaggingLink::~LaggingLink() {
    for (const auto& [due, datagram] : outgoing_) link_->send(datagram.seat, datagram.bytes);
}

void LaggingLink::hold(Queue& queue, TransportEvent datagram, Duration earliest) {
    if (rng_.chance(lag_.loss)) return;
    const Duration delay = (lag_.round_trip + lag_.jitter * rng_.range(-1, 1)) / 2;
    queue.emplace(std::max(clock_() + delay, earliest), std::move(datagram));
}

std::optional<TransportEvent> LaggingLink::poll() {
    while (std::optional<TransportEvent> event = link_->poll()) {
        if (event->kind == TransportEvent::Kind::datagram) {
            hold(incoming_, *std::move(event), last_news_);
        } else {
            // No datagram overtakes it, and it overtakes none.
            last_news_ = incoming_.empty() ? clock_() : std::max(clock_(), incoming_.rbegin()->first);
            incoming_.emplace(last_news_, *std::move(event));
        }
    }
    if (incoming_.empty() || incoming_.begin()->first > clock_()) return {};
    return std::move(incoming_.extract(incoming_.begin()).mapped());
}

void LaggingLink::send(SeatId to, ByteView datagram) {
    hold(outgoing_, {.seat = to, .bytes = Bytes(datagram.begin(), datagram.end())}, {});
}

void LaggingLink::flush() {
    const auto end = outgoing_.upper_bound(clock_());
    for (auto due = outgoing_.begin(); due != end; due = outgoing_.erase(due))
        link_->send(due->second.seat, due->second.bytes);
    link_->flush();
}

}  // namespace rondo::detail
