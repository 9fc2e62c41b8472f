#pragma once

#include <rondo/link/invitation.hpp>
#include <rondo/link/protocol/carrier.hpp>
#include <rondo/link/protocol/channel.hpp>

namespace rondo::detail::wire {

/// Rondo's own `Transport`: a seat's half of the protocol, over any carrier.
class SeatLink final : public Transport {
public:
    static constexpr Milliseconds time_to_enter = 10'000;
    static constexpr Milliseconds longest_silence = 60'000;

    SeatLink(std::unique_ptr<Carrier> carrier, Invitation invitation, Role role);
    SeatLink(const SeatLink&) = delete;
    SeatLink& operator=(const SeatLink&) = delete;
    ~SeatLink() override;

    std::optional<TransportEvent> poll() override;
    void send(SeatId to, ByteView datagram) override;
    void flush() override;
    void drop(SeatId seat) override;
    [[nodiscard]] bool can_migrate() const override { return invitation_.place.is_relay(); }
    void name_heir(SeatId seat) override;
    void claim_host() override { claiming_ = true; }
    [[nodiscard]] std::string invitation() const override { return invitation_.text(); }
    [[nodiscard]] TransportTraffic traffic() const override { return carrier_ ? carrier_->traffic : traffic_; }

private:
    static constexpr Milliseconds long_ago = -1'000'000;

    [[nodiscard]] bool is_open() const { return carrier_ && roster_.self != 0; }
    [[nodiscard]] bool hears_udp() const;
    [[nodiscard]] Way way() const;

    void add_to_status(std::vector<SeatId>& seats, SeatId seat);
    void serve();
    void take(const Arrival& arrival);
    void take_challenge(const Challenge& challenge);
    void take_roster(Roster roster);
    void take_data(ByteView pieces);
    void ask_to_enter();
    void report();
    void send_status(Way by, std::uint8_t flags);
    void send_data();
    void close(std::string reason);

    std::unique_ptr<Carrier> carrier_;  ///< Null once the link has closed.
    Invitation invitation_;
    Role role_;
    Key secret_key_ = make_random<Key>();
    Key public_key_ = public_key(secret_key_);
    TransportTraffic traffic_;

    std::vector<TransportEvent> events_;
    std::size_t told_ = 0;

    Milliseconds now_;
    /// A clock that all but stops between polls that are far apart: a seat that slept must not blame the other end.
    Milliseconds attended_ = 0;
    Milliseconds heard_ = 0;  ///< On that clock.
    Milliseconds spoke_ = long_ago;

    std::optional<Key> hop_;
    Bytes entry_;
    Milliseconds challenged_ = long_ago;
    bool met_stranger_ = false;

    Roster roster_;
    SeatId newest_seat_ = 0;
    std::vector<Channel> channels_;
    ReplayWindow notices_;
    std::uint32_t statuses_ = 0;
    std::vector<SeatId> drops_;
    std::vector<SeatId> heirs_;
    bool claiming_ = false;
    bool urgent_ = false;

    bool has_stream_;
    bool has_udp_;
    Ack ack_;  ///< The last that came by UDP.
    Milliseconds acked_ = long_ago;
    Bytes outgoing_;
};

}  // namespace rondo::detail::wire
