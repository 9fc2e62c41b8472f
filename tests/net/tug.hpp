#pragma once

#include <rondo/sim.hpp>

#include "net/party.hpp"

// A game that knows nothing of the network, and whose hash depends on all of its input.
namespace test::tug {

using namespace rondo;

struct Medals {
    static constexpr auto shared_for = SharedFor::profile;
    int won = 0;
};
struct Taste {
    static constexpr auto shared_for = SharedFor::settings;
    int shake = 0;
};
/// Is asked for each press of `confirm`.
struct Trophy {
    float press = 0;  ///< A bot moves its pointer to a new height for each.
};
/// A reply.
struct Word {
    int serial = 0;
};

struct Tug {
    std::uint64_t mix = 0;
    std::array<int, max_players> presses{};
    std::array<int, max_players> held{};  ///< Ticks of `fire`.
    std::array<std::vector<int>, max_players> words{};
    std::string typed;
    std::vector<std::string> news;

    void update(Tick& t);
};

/// Two sticks that move on every tick, as Arena's bot's do, and now and then a button or a reply.
void play(const Simulation& game, TickNumber tick, VirtualInput input);

[[nodiscard]] PartyGame game(std::optional<TickNumber> last_tick = {});

/// Plays one match with whatever faults the seed brings. Gives what has gone wrong, or nothing.
[[nodiscard]] std::string trial(std::uint64_t seed);

}  // namespace test::tug
