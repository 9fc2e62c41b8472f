#pragma once

#include <rondo/net/match_seat.hpp>
#include <rondo/net/protocol/datagram.hpp>
#include <rondo/net/tick_log.hpp>
#include <rondo/net/timing.hpp>
#include <rondo/pak/group_wait.hpp>
#include <rondo/run/runner.hpp>

namespace rondo::detail {

/// How a seat comes to a match.
struct MatchSetup {
    GameVersion version{};
    bool founds = false;                    ///< Whether it opens the match, with the world that it has.
    int local_players = 1;                  ///< 0 to watch.
    int wanted_player = -1;                 ///< The number that its first player had before.
    int hold_for = 0;                       ///< The founder runs no tick until there are this many players.
    Rect view{};                            ///< That the founder's ticks see.
    std::optional<TickNumber> last_tick{};  ///< It leaves once that is confirmed.
};

/// How a match has gone at one seat.
struct MatchStats {
    std::uint64_t rollbacks = 0;
    std::uint64_t stalls = 0;  ///< Ticks that were due, and had to wait for the network.
    std::uint64_t desyncs = 0;
    int deepest_rollback = 0;  ///< In ticks.
    int longest_delay = 0;     ///< In ticks.
};

/// One seat's side of an online match, as pure logic over a link and a clock. docs/architecture.md gives the protocol.
///
/// Each seat sends its controls straight to the others, who predict with them. The host alone confirms ticks, and
/// decides all else that they see. match.cpp runs the world, match_traffic.cpp is what every seat sends and hears, and
/// the other three files are the two roles, host and guest, between which a seat may change.
class Match final : private InputSource, private Watcher, private RequestSink {
public:
    /// The most news that a guest may give one tick, and a second on average, in bytes.
    static constexpr std::size_t max_news = std::size_t{32} << 10;

    /// Why a match is over at this seat.
    struct Ending {
        std::string trouble{};  ///< Empty if this seat meant to leave, or the game is over.
        bool failed = false;    ///< False if the host has ended it.
    };
    /// What the world on show is waiting for, if that is worth telling the player.
    enum class Wait : std::uint8_t { nothing, connection, players, host };

    /// Borrows all of these. It leaves `shown` alone until it has `begun`.
    Match(Transport& link, MatchSeat& seat, World& shown, std::vector<Watcher*> watchers, MatchSetup setup);
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;

    /// Hears, runs the ticks that are due at this time, and sends. An error is a watcher's.
    [[nodiscard]] Expected<> update(Duration now);
    /// Begins to leave. A host first sees that its guests have every tick.
    void leave();
    /// Shows the confirmed world, as a seat does that stops.
    void settle() { runner_.drop_guesses(); }
    /// These two do nothing at a guest.
    void remove_player(int player);
    void lock(bool on) { locked_ = hosting() ? on : locked_; }

    /// Whether the world is the match's.
    [[nodiscard]] bool begun() const { return begun_; }
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
    [[nodiscard]] bool hosting() const { return self_ != 0 && term_.host == self_; }
    /// Whether this seat's players are in the confirmed world.
    [[nodiscard]] bool plays() const { return log_.lineup().find(self_) != nullptr; }
    [[nodiscard]] const World& confirmed() const { return runner_.confirmed(); }
    /// How far through the last tick to draw.
    [[nodiscard]] float alpha() const;
    /// Whether it is running ticks that are long past.
    [[nodiscard]] bool catching_up() const;
    [[nodiscard]] Wait wait() const;
    /// Ticks from a press to its effect.
    [[nodiscard]] int delay() const { return policy_.lead() + policy_.lag(); }
    [[nodiscard]] const Datagram::Pings& pings() const { return pings_; }
    [[nodiscard]] const MatchStats& stats() const { return stats_; }

private:
    static constexpr std::size_t repeats = 4;  // how many datagrams each tick's controls go in

    static constexpr std::size_t longest_finding = 1000;
    // Controls that are further than this past a new host's world are given afresh. That world may be an old one.
    static constexpr Duration lasting_input = 1_s;

    // What the host keeps for each other seat.
    struct Guest {
        enum class Stage : std::uint8_t { new_here, greeted, admitted, refused };

        Stage stage = Stage::new_here;
        Duration since{};      // when it came, or was refused
        bool earlier = false;  // it was here before this host was
        std::vector<int> players{};
        std::vector<BroughtValue> profiles{};
        TickNumber ruled_at = 0;  // of the ruling that has it join or come back

        std::deque<messages::News> news{};
        std::size_t news_bytes = 0;
        double news_credit = max_news;
        std::uint32_t news_heard = 0;
        std::vector<std::uint64_t> groups{};

        std::optional<Duration> lacks_group_since{};
        double message_credit = 0;  // counts down from 0, and is made up with time

        Duration debt{};  // for how long it has lately kept the others waiting
        std::optional<Duration> steady_since{};
        Duration probation{};  // for how long it must be on time to come back
        Duration last_away{};

        std::optional<messages::Want> want{};
        std::optional<messages::Desync> desync{};
        std::optional<DesyncFinding> finding{};  // that lacks the guest's world
        std::optional<Duration> served{};        // when it was last sent a world or a backlog
        TickNumber pushed = 0;                   // the last tick that it has been sent in full, or need not be
        TickNumber push_until = 0;
        bool has_all = false;
    };

    struct Peer {
        Channel channel{};
        RoundTrip round_trip{};
        Duration heard{};
        std::optional<std::uint16_t> stamp{};
        Duration beaten{};  // when it was last sent the usual datagram
        Duration pinged{};
        TickNumber confirmed = 0;
        TickNumber newest = 0;                     // of its controls
        std::array<TickNumber, repeats> unsent{};  // the first of ours that each of the last beats had yet to carry
        std::optional<TickNumber> gap{};
        bool predates_lock = false;
        Guest guest{};
    };

    struct OwnInput {
        Controls controls{};
        bool ruled = false;
    };

    // What a guest keeps for its host. It starts afresh with each.
    struct Following {
        bool welcomed = false;
        TickNumber lasting = 0;  // the last tick whose controls may be sent before that
        TickNumber confirmed = 0;
        std::optional<double> clock{};    // as last heard
        std::optional<double> reading{};  // in this update
        bool last = false;
        std::optional<messages::Welcome> world{};  // that has yet to be taken in
        TickNumber world_tick = 0;
        bool awaits_answer = false;
        std::optional<Duration> blocked_since{};
        std::optional<Duration> left_at{};
    };

    // match.cpp
    void begin(std::vector<int> players);
    void run_clock(Duration elapsed);
    void steer_clock(double hosts);
    void take_input();
    void note_news(SeatInput& input);
    [[nodiscard]] Expected<> run_world();
    [[nodiscard]] Expected<bool> confirm_next();
    void predict(Duration deadline);
    void measure_lateness();
    [[nodiscard]] bool has_groups(const Blob& world, const std::vector<std::uint64_t>& loaded);
    void end(std::string trouble, bool failed = true);
    [[nodiscard]] TickNumber ticks_in(Duration length) const;
    [[nodiscard]] TickNumber clock_tick() const { return static_cast<TickNumber>(clock_.now()); }
    [[nodiscard]] TickNumber due() const;
    [[nodiscard]] TickNumber head() const { return log_.confirmed() + runner_.ticks_ahead(); }
    [[nodiscard]] bool takes_part() const;
    [[nodiscard]] bool at_last_tick() const;

    Expected<InputFrame> next_input(const World& confirmed) override;
    InputFrame guess_input(const World& predicted, const InputFrame& last) override;
    Expected<bool> take_jump(World& confirmed) override;
    Expected<> after_tick(const ConfirmedTick& tick) override;
    bool carry_out(World& confirmed) override;

    // match_traffic.cpp
    void hear(TransportEvent event);
    [[nodiscard]] bool may_host(SeatId seat) const;
    void change_host(Term term);
    void forget_others_controls(TickNumber last_kept);
    void hear(SeatId from, Peer& peer, const Datagram& datagram);
    void hear(SeatId from, Peer& peer, const Datagram::Run& run);
    void read_messages(SeatId from);
    void send(Duration elapsed);
    [[nodiscard]] std::optional<Duration> beat_interval(SeatId seat, const Peer& peer) const;
    void send_beat(SeatId to, Peer& peer);
    void send(SeatId to, Peer& peer, Datagram datagram, bool keep_oldest = false);
    [[nodiscard]] std::optional<Datagram::Run> own_run(TickNumber first, TickNumber last) const;
    [[nodiscard]] bool is_live(const Peer& peer) const;
    [[nodiscard]] Peer* find(SeatId seat);

    // match_host.cpp and match_admission.cpp
    void take_over();
    [[nodiscard]] bool hear_guest(SeatId from, Peer& peer, MatchMessage message);
    [[nodiscard]] Expected<std::vector<int>> numbers_for(const messages::Hello& hello) const;
    void admit(SeatId seat, Peer& peer, const messages::Hello& hello);
    void refuse(Peer& peer, std::string why);
    void drop(SeatId seat);
    [[nodiscard]] bool has_outstayed(SeatId seat, const Peer& peer) const;
    void tend_guests(Duration elapsed);
    void serve(Peer& peer);
    void send_records(Peer& peer, TickNumber first, bool answer);
    Blob send_world(Peer& peer, std::optional<TickNumber> desync);
    [[nodiscard]] bool has_enough_players() const;
    void rule(TickNumber tick, const SeatInput& own);
    void rule_on(SeatId seat, Peer& peer, TickNumber tick, Ruling& ruling);
    [[nodiscard]] std::optional<TickRecord> decide();
    void publish();
    void finish_hosting();

    // match_guest.cpp
    void greet_host();
    void tell_host(const MatchMessage& message);
    void hear_verdict(const Peer& host, const Datagram& datagram);
    [[nodiscard]] bool hear_host(MatchMessage message);
    void note_welcome(TickNumber hosts_tick);
    void check_hash(TickNumber tick, std::uint32_t hosts);
    void report_desync();
    void take_world();
    void ask_for_ticks();
    void watch_host();
    void finish_following();

    Transport& link_;
    MatchSeat& seat_;
    World& shown_;
    MatchSetup setup_;
    Runner runner_;
    TickLog log_;
    MatchClock clock_;
    DelayPolicy policy_;
    MatchStats stats_;

    SeatId self_ = 0;
    Term term_;
    std::map<SeatId, Peer> peers_;
    std::vector<int> players_;
    Datagram::Pings pings_{};
    std::optional<Duration> last_update_;
    Duration now_{};
    bool slept_ = false;  // since the last update, so that what it hears now may be old
    Duration woke_at_{};
    std::uint64_t received_ = 0;  // by the link
    Duration link_heard_{};
    double held_ticks_ = 0;
    double bulk_credit_ = 0;
    bool begun_ = false;
    std::optional<std::string> closed_;
    std::optional<Ending> ending_;
    std::optional<Duration> finishing_since_;

    std::map<TickNumber, OwnInput> own_;
    TickNumber next_input_ = 0;
    std::deque<messages::News> news_;  // that no confirmed tick has had
    std::uint32_t news_made_ = 0;
    std::vector<std::uint64_t> groups_;

    TickLog::Forecast forecast_;
    bool stale_ = true;  // whether anything has come since that
    InputFrame next_frame_;
    GroupWait group_wait_;
    TickNumber served_to_ = 0;
    TickNumber stalled_to_ = 0;
    TickNumber measured_at_ = 0;
    TickNumber frontier_ = 0;
    Duration frontier_moved_{};

    // As the host.
    bool holding_ = false;
    bool locked_ = false;
    bool announced_lock_ = false;
    std::optional<HostPreferences> announced_preferences_;
    std::uint32_t news_ruled_ = 0;
    std::uint32_t amended_ = 0;  // a bit for each of the last ticks
    bool amends_ = false;        // the one that is being confirmed

    // As a guest.
    Following host_;
    bool desynced_ = false;
    TickNumber verified_ = 0;
};

}  // namespace rondo::detail
