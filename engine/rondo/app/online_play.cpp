#include <chrono>
#include <cstdio>
#include <thread>

#include <rondo/app/engine.hpp>
#include <rondo/app/game_identity.hpp>
#include <rondo/link/open_link.hpp>
#include <rondo/net/lagging_link.hpp>
#include <rondo/net/seat/online_seat.hpp>
#include <rondo/platform/files.hpp>

namespace rondo::detail {
namespace {

// A page's own clock stands still while it is hidden, and a headless platform's is no real one.
Duration real_time() {
    using Flicks = std::chrono::duration<std::int64_t, std::ratio<1, Duration::per_second>>;
    static const auto start = std::chrono::steady_clock::now();
    const auto passed = std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::steady_clock::now() - start);
    return {std::chrono::duration_cast<Flicks>(passed).count()};
}

}  // namespace

// The engine as what lies beyond an `OnlineSeat`.
class MatchPlay final : public OnlinePlay, private OnlineOutside {
public:
    MatchPlay(Engine& engine, const Companions& companions)
        : engine_(engine),
          flags_(engine.flags_),
          companions_(companions),
          seat_(*engine.seat_, *this, engine.watchers_, {Rect::between({}, Vec2(engine.options_.size)), flags_.ticks}) {
        for (const RelayUrl& relay : engine.options_.relays) relays_.push_back(relay.url);
        if (!flags_.host.empty()) seat_.host({flags_.host}, flags_.players);
        if (!flags_.join.empty()) seat_.take({.value = requests::JoinMatch{flags_.join}});
        if (!flags_.spectate.empty()) seat_.take({.value = requests::JoinMatch{flags_.spectate, 0}});
        by_flag_ = seat_.stage() != Stage::offline;
    }

    void take(const Request& request) override { seat_.take(request); }

    Expected<> update(bool closing) override {
        if (seat_.stage() == Stage::offline) return {};
        if (flags_.headless) idle();
        if (closing) seat_.take({.value = requests::LeaveMatch{}});
        // A display shows frames at an even beat however late the loop wakes.
        const Duration now = real_time();
        time_ += smoother_.smooth(now - std::exchange(last_update_, now).value_or(now));
        if (auto updated = seat_.update(time_); !updated) return updated;
        tell_of_entry();
        return seat_.stage() == Stage::over ? conclude(closing) : Expected<>();
    }

    [[nodiscard]] bool has_world() const override { return by_flag_ || seat_.home() != nullptr; }
    [[nodiscard]] bool running() const override {
        return seat_.stage() != Stage::over && seat_.stage() != Stage::offline;
    }
    [[nodiscard]] bool catching_up() const override { return seat_.match() != nullptr && seat_.match()->catching_up(); }
    [[nodiscard]] float alpha() const override { return seat_.match() != nullptr ? seat_.match()->alpha() : 1; }

    bool note_shared(Store& store) const override {
        const Home* home = seat_.home();
        if (home != nullptr) store.note(home->shared(), home->time());
        return home != nullptr;
    }

    void draw(DrawList& list, const Catalog& assets) const override {
        using Wait = Match::Wait;
        const Wait wait = seat_.match() != nullptr ? seat_.match()->wait() : Wait::nothing;
        if (wait == Wait::connection) draw_status(list, assets, "rondo.match.connecting", "Connecting...");
        if (wait == Wait::players) draw_status(list, assets, "rondo.match.players", "Waiting for players...");
        if (wait == Wait::host) draw_status(list, assets, "rondo.match.host", "Waiting for the host...");
    }

    void stop() override { seat_.stop(); }
    void go_home() override { seat_.go_home(false); }

private:
    using Stage = OnlineSeat::Stage;

    GameVersion version() override {
        const GameIdentity identity = identity_of(companions_, engine_.game().assets());
        return {engine_.options_.title, identity.engine, identity.sources, identity.assets};
    }

    void tell_of_entry() {
        const Match* match = seat_.match();
        if (!by_flag_ || seat_.founder() || match == nullptr || !match->plays() || std::exchange(entered_, true))
            return;
        log_line("note: this seat plays as player {}", engine_.game().match().players.front());
    }

    // With no display to wait for. A game that is still its own runs a tick in each frame.
    void idle() const {
        if (catching_up()) return;
        std::this_thread::sleep_for(
            std::chrono::microseconds(has_world() ? 2000 : 1'000'000 / engine_.options_.tick_rate));
    }

    // The program ends with a match that it was started for, and otherwise goes on with its own game.
    Expected<> conclude(bool closing) {
        const Match::Ending& ending = seat_.ending();
        const bool began = seat_.home() != nullptr;
        if (ending.failed && !began && !closing && !untried_.empty()) {
            seat_.retry();
            return {};
        }
        untried_.clear();
        const bool was_all = by_flag_ && (!began || !seat_.founder() || flags_.ticks);
        if (ending.failed && was_all) return fail("{}", ending.trouble);

        const bool done = began && flags_.ticks && engine_.world().ticks() >= *flags_.ticks;
        const bool game_over = began && engine_.world().finished() && (seat_.founder() || by_flag_);
        if (!ending.trouble.empty() && !done && !game_over)
            log_line("{}: {}", ending.failed ? "warning" : "note", ending.trouble);
        if (!closing && !seat_.quits() && !done && !game_over && (!was_all || ending.trouble.empty())) {
            by_flag_ = false;
            seat_.go_home(true);
        }
        return {};
    }

    Expected<std::unique_ptr<Transport>> with_lag(Expected<std::unique_ptr<Transport>> link) const {
        if (!link || !flags_.lag) return link;
        const LaggingLink::Lag lag{1_ms * flags_.lag->round_trip, 1_ms * flags_.lag->jitter, flags_.lag->loss / 100};
        return std::make_unique<LaggingLink>(*std::move(link), lag, real_time,
                                             static_cast<std::uint64_t>(real_time().flicks));
    }

    Expected<std::unique_ptr<Transport>> open_as_host(const std::string& where) override {
        if (engine_.options_.open_transport) return with_lag(engine_.options_.open_transport({true, where}));
        if (!where.empty()) return with_lag(host_link(where));
        if (untried_.empty()) untried_ = relays_;
        if (untried_.empty()) return fail("this game lists no relay; give a relay's URL, or ADDRESS:PORT");
        // Any of them, so that a game's players are spread over its relays.
        std::swap(untried_.back(),
                  untried_[static_cast<std::size_t>(real_time().flicks / (1_ms).flicks) % untried_.size()]);
        const std::string relay = std::move(untried_.back());
        untried_.pop_back();
        return with_lag(host_link(relay));
    }

    Expected<std::unique_ptr<Transport>> open_as_guest(const std::string& invitation) override {
        const auto& own = engine_.options_.open_transport;
        return with_lag(own ? own({false, invitation}) : join_link(invitation, relays_));
    }

    std::string announce(const std::string& invitation, bool founder) override {
        if (founder && (by_flag_ || flags_.headless)) {
            std::puts(("invite=" + invitation).c_str());
            std::fflush(stdout);
        }
        return engine_.options_.open_transport ? invitation : link_to_share(invitation, relays_);
    }

    void copy_text(const std::string& text) override { engine_.platform_->copy_text(text); }
    Duration stopwatch() override { return real_time(); }
    void drive(TickNumber tick, std::span<const int> players) override {
        engine_.drive(tick, {engine_.latch(), engine_.actions_, players.front(), players});
    }
    void restart_recording() override { engine_.restart_recording(); }

    Expected<std::string> keep_save(const std::string& name, ByteView save) override {
        const std::string& folder = engine_.store_->folder().path();
        std::string path = folder.empty() ? name : folder + "desyncs/" + name;
        return platform::write_file(path, save, platform::Readers::owner).transform([&] { return std::move(path); });
    }

    void report(const MatchStats& stats, TransportTraffic traffic) override {
        log_line("match: rollbacks={} stalls={} desyncs={} sent={} received={} deepest={} delay={}", stats.rollbacks,
                 stats.stalls, stats.desyncs, traffic.sent, traffic.received, stats.deepest_rollback,
                 stats.longest_delay);
    }

    Engine& engine_;
    const Flags& flags_;
    Companions companions_;
    OnlineSeat seat_;
    std::vector<std::string> relays_;
    std::vector<std::string> untried_;  // of those, for the match that is being opened
    bool by_flag_ = false;              // whether the match is what the program was started for
    bool entered_ = false;              // whether that has taken this seat's players in
    FrameSmoother smoother_;
    std::optional<Duration> last_update_;
    Duration time_{};
};

void start_online_play(Engine& engine, const Companions& companions) {
    if (engine.timeline().live()) engine.play_online_with(std::make_unique<MatchPlay>(engine, companions));
}

}  // namespace rondo::detail
