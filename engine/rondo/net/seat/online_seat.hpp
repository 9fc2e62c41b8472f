#pragma once

#include <rondo/net/match.hpp>
#include <rondo/net/seat/home.hpp>
#include <rondo/net/seat/sound_ledger.hpp>
#include <rondo/seat/seat.hpp>

namespace rondo::detail {

/// What lies beyond a seat that goes online: the machine, or a test's network.
class OnlineOutside {
public:
    virtual ~OnlineOutside() = default;

    /// Of the game as it is now, whose assets may have been reloaded.
    [[nodiscard]] virtual GameVersion version() = 0;
    /// Neither waits.
    [[nodiscard]] virtual Expected<std::unique_ptr<Transport>> open_as_host(const std::string& where) = 0;
    [[nodiscard]] virtual Expected<std::unique_ptr<Transport>> open_as_guest(const std::string& invitation) = 0;
    /// The link has opened. Gives its invitation as a player should hand it on.
    [[nodiscard]] virtual std::string announce(const std::string& invitation, bool founder) = 0;
    virtual void copy_text(const std::string& text) = 0;

    /// A clock that runs during an update.
    [[nodiscard]] virtual Duration stopwatch() = 0;
    /// Has a script or a bot give these players' input for a tick.
    virtual void drive(TickNumber tick, std::span<const int> players) = 0;
    /// The world is now at a tick that does not follow from those recorded.
    virtual void restart_recording() = 0;
    /// Writes a save under this name, and gives its path.
    [[nodiscard]] virtual Expected<std::string> keep_save(const std::string& name, ByteView save) = 0;
    /// A match is over.
    virtual void report(const MatchStats& stats, TransportTraffic traffic) = 0;
};

/// Takes a `Seat` in and out of matches. In one, it gives the seat's controls to its own players' numbers, and has it
/// carry out only their requests.
class OnlineSeat final : private MatchSeat, private Watcher {
public:
    struct Setup {
        Rect view{};  ///< That the ticks of a match see.
        std::optional<TickNumber> last_tick{};
    };
    enum class Stage : std::uint8_t {
        offline,
        connecting,  ///< The world is still the seat's own.
        in_match,
        over,  ///< The world is the match's last, until `go_home`.
    };

    /// Borrows the seat and the outside. The watchers are those of the seat's own runner.
    OnlineSeat(Seat& seat, OnlineOutside& outside, std::vector<Watcher*> watchers, Setup setup);

    /// Takes a request if it is about a match, and says whether it was.
    bool take(const Request& request);
    /// As the request does, but runs no tick until there are this many players.
    void host(HostOptions options, int hold_for);
    /// Does what has been asked, and runs the ticks that are due. An error is a watcher's.
    [[nodiscard]] Expected<> update(Duration now);
    /// Tries again to open the match that has failed to begin.
    void retry();
    /// Ends any match at once.
    void stop();
    /// Gives the seat its own game back, after a match or a failure to begin one. If that `goes_on`, it and the
    /// watchers are told.
    void go_home(bool goes_on);

    [[nodiscard]] Stage stage() const;
    /// Null unless it is connecting or in a match.
    [[nodiscard]] Match* match() { return match_ ? &*match_ : nullptr; }
    [[nodiscard]] const Match* match() const { return match_ ? &*match_ : nullptr; }
    /// Null unless the world is a match's.
    [[nodiscard]] const Home* home() const { return home_ ? &*home_ : nullptr; }
    /// Once it is `over`.
    [[nodiscard]] const Match::Ending& ending() const { return *ending_; }
    [[nodiscard]] bool founder() const { return founder_; }
    /// Whether its player has asked to end the program, and not only the match.
    [[nodiscard]] bool quits() const { return quits_; }

private:
    using Wish = std::variant<requests::HostMatch, requests::JoinMatch>;

    void open(const Wish& wish);
    void take_input_without_ticks(Duration now);
    void follow_match();
    [[nodiscard]] InputFrame numbered(InputFrame own) const;
    [[nodiscard]] int place_of(int player) const;
    [[nodiscard]] Request for_place(Request request, int place) const;
    void take_local_events();
    [[nodiscard]] bool stand_in(std::span<const Request> requests, World& confirmed, std::string_view error);
    void keep_lasting(const World& confirmed);

    Duration stopwatch() override { return outside_.stopwatch(); }
    Expected<Blob> profiles() override;
    void begin(std::span<const int> players) override;
    SeatInput take_input(TickNumber tick) override;
    bool carry_out(World& confirmed, bool had_before) override;
    void before_jump(const World& confirmed) override { seat_.parts().outside.before_jump(confirmed); }
    void after_jump(const World& confirmed, Jump jump) override;
    std::string on_desync(const DesyncFinding& finding) override;

    void on_shown(const World& world) override;
    void on_rerun(const World& world) override;

    Seat& seat_;
    World& shown_;
    LocalScenes& local_;
    OnlineOutside& outside_;
    std::vector<Watcher*> watchers_;
    Setup setup_;

    std::optional<Wish> wish_;
    Wish last_wish_;
    Duration last_moved_{};  // when the match was last seen not to wait
    bool stuck_ = false;
    int hold_for_ = 0;
    int local_players_ = 1;
    bool founder_ = false;
    bool quits_ = false;
    std::unique_ptr<Transport> link_;
    std::optional<Match> match_;
    std::optional<Match::Ending> ending_;
    std::optional<Home> home_;
    std::string last_invitation_;  // and the number that it had in that match, for which it asks when it comes back
    int last_player_ = -1;

    TickOutput local_events_;  // that wait for the next tick
    // What a player has typed that no tick has had room for yet, and the presses that wait behind it.
    struct Backlog {
        std::string text;
        std::uint64_t pressed = 0;
        bool clicked = false;

        void hold_presses(PlayerFrame& frame);
    };
    std::array<Backlog, max_players> backlogs_{};
    SoundLedger ledger_;
    MemorySlots stand_in_slots_;
    TickNumber settings_due_ = 0;  // when the world will have the founder's last change
    std::uint64_t settings_seen_ = 0;
    int desyncs_kept_ = 0;
};

}  // namespace rondo::detail
