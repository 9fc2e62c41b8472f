#pragma once

#include <deque>

#include <rondo/net/seat/online_seat.hpp>
#include <rondo/replay/recorder.hpp>
#include <rondo/seat/virtual_input.hpp>

#include "net/network.hpp"

namespace test {

using rondo::detail::TickNumber;

/// How many updates the tests' own games have run on this thread, by which a machine's stopwatch goes.
[[nodiscard]] std::uint64_t& updates_run();

/// What every machine of a party plays.
struct PartyGame {
    rondo::detail::SceneList scenes{};
    rondo::detail::GameSetup setup{};
    std::function<void(const rondo::Simulation& game, TickNumber tick, rondo::VirtualInput input)> bot{};
    std::optional<TickNumber> last_tick{};
    bool records = true;
};

class Party;

/// A seat with all that `run` would give it, in memory and in simulated time.
class Machine final : private rondo::detail::Outside,
                      private rondo::detail::OnlineOutside,
                      private rondo::detail::Watcher {
public:
    Machine(Party& party, Line its_line, const rondo::detail::GameVersion& version);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    Line line;
    rondo::Duration frame_time = rondo::seconds(1.0 / 60);
    double clock_rate = 1;
    rondo::Duration tick_cost{};
    bool hidden = false;     ///< It gets no frames.
    bool has_groups = true;  ///< Whether a group is ready when it is asked for.
    bool goes_home = false;  ///< Whether it goes on offline when a match is over.
    bool has_bot = true;
    std::string language{};

    rondo::Simulation game;
    rondo::detail::MemorySlots slots;
    std::vector<rondo::detail::Request> requests;  ///< That it has carried out.
    std::vector<rondo::PlayedSound> shots;         ///< That its mixer has been given.
    std::vector<std::uint32_t> cancelled;
    std::map<std::string, rondo::Bytes> saves;
    std::string clipboard;
    rondo::detail::MatchStats stats;  ///< Of the last match that is over.
    rondo::TransportTraffic traffic;
    rondo::SeatId seat_id = 0;
    std::uint64_t updates = 0;  ///< Its part of `updates_run`.
    int ticks_with_away = 0;
    int skips = 0;  ///< How often its recording has had to start anew.

    void host(int hold_for = 0, int local_players = 1) { online_->host({"here", local_players}, hold_for); }
    void join(int local_players = 1) { ask(rondo::requests::JoinMatch{"the invitation", local_players}); }
    void watch() { join(0); }
    void leave() { ask(rondo::requests::LeaveMatch{}); }
    /// As a tick of its own would.
    void ask(std::any request) { online_->take({.value = std::move(request)}); }
    /// As a crash would.
    void vanish() { online_->stop(); }

    [[nodiscard]] rondo::detail::OnlineSeat& online() { return *online_; }
    [[nodiscard]] rondo::detail::Match& match() { return *online_->match(); }
    [[nodiscard]] bool over() const { return online_->stage() == rondo::detail::OnlineSeat::Stage::over; }
    [[nodiscard]] bool plays() const { return online_->match() != nullptr && online_->match()->plays(); }
    [[nodiscard]] int player() const { return game.match().players.at(0); }
    /// The world as of its last confirmed tick.
    [[nodiscard]] rondo::detail::World& confirmed();
    /// Its first player's hands.
    [[nodiscard]] rondo::VirtualInput input();
    [[nodiscard]] const rondo::detail::Recording& recording() const override { return recorder_->recording(); }
    [[nodiscard]] rondo::DrawList draw() const;

    template <class Kind>
    [[nodiscard]] std::vector<Kind> carried_out() const {
        std::vector<Kind> found;
        for (const rondo::detail::Request& request : requests) {
            if (const Kind* value = request.as<Kind>()) found.push_back(*value);
        }
        return found;
    }

private:
    friend Party;
    using World = rondo::detail::World;

    void frame();

    void complete(rondo::detail::InputFrame& input, const World& world) override;
    void carry_out(std::span<const rondo::detail::Request> asked, bool preferences_changed) override;
    std::vector<rondo::detail::SlotJob> exchange(std::vector<rondo::detail::SlotJob> jobs, bool wait) override;
    void before_jump(const World& world) override { std::ignore = recorder_->finish(world); }

    rondo::Expected<std::unique_ptr<rondo::Transport>> open_as_host(const std::string& where) override {
        return open_as_guest(where);
    }
    rondo::Expected<std::unique_ptr<rondo::Transport>> open_as_guest(const std::string& invitation) override;
    rondo::detail::GameVersion version() override { return version_; }
    std::string announce(const std::string& invitation, bool /*founder*/) override { return invitation; }
    void copy_text(const std::string& text) override { clipboard = text; }
    rondo::Duration stopwatch() override { return tick_cost * static_cast<double>(updates_run()); }
    void drive(TickNumber tick, std::span<const int> players) override;
    void restart_recording() override;
    rondo::Expected<std::string> keep_save(const std::string& name, rondo::ByteView save) override;
    void report(const rondo::detail::MatchStats& its_stats, rondo::TransportTraffic its_traffic) override;

    rondo::Expected<> after_tick(const rondo::detail::ConfirmedTick& tick) override;
    void on_shown(const World& world) override;
    void on_jump(const World& world) override { last_hash_ = world.hash(); }

    Party& party_;
    rondo::detail::GameVersion version_;
    World& world_;
    rondo::detail::InputLatch latch_;
    rondo::detail::Preferences preferences_;
    rondo::detail::Projector projector_;
    rondo::detail::Seat seat_;
    std::optional<rondo::detail::Recorder> recorder_;
    std::optional<rondo::detail::Runner> runner_;
    std::optional<rondo::detail::OnlineSeat> online_;
    rondo::Duration next_frame_{};
    std::uint64_t last_hash_ = 0;
};

/// Some machines on one network.
class Party {
public:
    Party(PartyGame game, std::uint64_t seed, bool has_relay = true)
        : game_(std::move(game)), network_(seed, has_relay), rng_(seed + 1) {}

    /// A machine that is offline, at the game's start. It runs no tick of its own unless it `goes_home`.
    Machine& add(const Line& line = {}, const rondo::detail::GameVersion& version = {});
    /// A seat with no game behind it, for a test to speak through.
    [[nodiscard]] std::unique_ptr<rondo::Transport> connect(Line& line) { return network_.connect(line); }
    void grant_any_claim() { network_.grants_any_claim = true; }
    /// A host and its guests, who all play from the first tick.
    void gather(int players, const Line& line);

    [[nodiscard]] Machine& operator[](int index) { return machines_.at(static_cast<std::size_t>(index)); }
    [[nodiscard]] std::deque<Machine>& machines() { return machines_; }
    [[nodiscard]] rondo::Duration now() const { return network_.now; }

    void run(rondo::Duration length);
    /// Says whether `done` came about within this time.
    [[nodiscard]] bool run_until(const std::function<bool()>& done, rondo::Duration most);
    /// Until no machine is in a match.
    [[nodiscard]] bool run_out(rondo::Duration most);

    /// The hash of a plain run, with no network and no guess, of the confirmed input that has led to this world. That
    /// input is whatever any machine has confirmed, so the world must have come of ticks alone.
    [[nodiscard]] std::optional<std::uint64_t> replay(const rondo::detail::World& last) const;

private:
    friend Machine;
    struct Step {
        rondo::detail::InputFrame input;
        std::uint64_t hash_before = 0;
    };

    PartyGame game_;
    Network network_;
    rondo::Rng rng_;
    std::map<std::pair<TickNumber, std::uint64_t>, Step> steps_;  // by the tick, and the hash that it left
    std::deque<Machine> machines_;
};

/// The line that puts this round trip, this jitter each way and this loss each way between any two machines.
[[nodiscard]] Line line_for(rondo::Duration round_trip, rondo::Duration jitter = {}, float loss = 0);

}  // namespace test
