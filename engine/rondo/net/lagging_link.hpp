#pragma once

#include <functional>
#include <map>
#include <memory>

#include <rondo/base/math/rng.hpp>
#include <rondo/base/time/duration.hpp>
#include <rondo/link/transport.hpp>

namespace rondo::detail {

/// A worse network than there is: `--lag`. Each way has half of the round trip, and all of the loss.
class LaggingLink final : public Transport {
public:
    struct Lag {
        Duration round_trip{};
        Duration jitter{};  ///< A round trip is longer or shorter by up to this.
        float loss = 0;     ///< From 0 to 1.
    };

    LaggingLink(std::unique_ptr<Transport> link, const Lag& lag, std::function<Duration()> clock, std::uint64_t seed)
        : link_(std::move(link)), lag_(lag), clock_(std::move(clock)), rng_(seed) {}
    LaggingLink(const LaggingLink&) = delete;
    LaggingLink& operator=(const LaggingLink&) = delete;
    /// Sends what it holds back, as a line would have.
    ~LaggingLink() override;

    std::optional<TransportEvent> poll() override;
    void send(SeatId to, ByteView datagram) override;
    void flush() override;
    void drop(SeatId seat) override { link_->drop(seat); }
    [[nodiscard]] bool can_migrate() const override { return link_->can_migrate(); }
    void name_heir(SeatId seat) override { link_->name_heir(seat); }
    void claim_host() override { link_->claim_host(); }
    [[nodiscard]] std::string invitation() const override { return link_->invitation(); }
    [[nodiscard]] TransportTraffic traffic() const override { return link_->traffic(); }

private:
    using Queue = std::multimap<Duration, TransportEvent>;

    void hold(Queue& queue, TransportEvent datagram, Duration earliest);

    std::unique_ptr<Transport> link_;
    Lag lag_;
    std::function<Duration()> clock_;
    Rng rng_;
    Queue incoming_;
    Queue outgoing_;
    Duration last_news_{};  // when the last event that is no datagram is due
};

}  // namespace rondo::detail
