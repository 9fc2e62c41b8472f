#pragma once

#include "net/tug.hpp"
#include "support/print.hpp"
#include "support/world.hpp"

// What the tests of whole matches have in common.
namespace match_test {

using namespace rondo;
using namespace test::tug;
using detail::Datagram;
using test::line_for;
using test::Machine;
using test::Party;
using testing::ElementsAre;
using testing::HasSubstr;

inline int ticks_between(std::uint64_t from, std::uint64_t to) { return static_cast<int>(to - from); }
inline const Tug& tug_at(Machine& machine) { return *machine.confirmed().view().find<Tug>(); }
inline const MatchRoster& roster_at(Machine& machine) { return machine.confirmed().state().seat.roster; }

// All who are named end on the last tick, with the hash of a plain replay.
inline void expect_one_ending(Party& party, std::initializer_list<int> stayers, test::TickNumber last) {
    ASSERT_TRUE(party.run_out(1_s * (static_cast<double>(last) / 30 + 10)));
    const auto replayed = party.replay(party[*stayers.begin()].confirmed());
    for (const int index : stayers) {
        EXPECT_EQ(party[index].game.ticks(), last) << index << ": " << party[index].online().ending().trouble;
        EXPECT_EQ(party[index].game.hash(), replayed) << index;
        EXPECT_EQ(party[index].stats.desyncs, 0U) << index;
    }
}

}  // namespace match_test
