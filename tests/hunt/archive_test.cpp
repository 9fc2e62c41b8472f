#include <rondo/hunt/search/archive.hpp>
#include <rondo/hunt/unreached.hpp>

#include "support/print.hpp"

namespace archives {
namespace {

using namespace rondo;
using namespace detail::hunt;

Bytes packed(const detail::ScriptLine& line) {
    detail::ByteWriter bytes;
    pack_line(line, bytes);
    return bytes.take();
}

TEST(Archive, KnowsTheWholeWayToAState) {
    Archive archive(1 << 20, 1);
    const Lines lines{{3, Verb::axis, 1, {0.5f, -1}, 0, "move"}, {12, Verb::type, 7, {}, 0, "Zoë"}};
    const NodeId middle = archive.add_node(archive.add_start({.seed = 9}), 10, packed(lines[0])).value();
    std::ignore = archive.add_node(middle, 11, packed({11, Verb::erase}));
    const detail::hunt::Run run = archive.run_to(archive.add_node(middle, 20, packed(lines[1])).value());
    EXPECT_EQ(run.start.seed, 9U);
    EXPECT_EQ(run.lines, lines);
    EXPECT_EQ(run.last_tick, 20U);
}

TEST(Archive, WantsACellOnceAndThenOnlyAMuchQuickerWayToIt) {
    Archive archive(1 << 20, 1);
    const Cell cell{Novelty::value, 1, 2, 3, 0};
    EXPECT_TRUE(archive.wants(cell, 1000));
    EXPECT_TRUE(archive.keep(cell, archive.add_node(archive.add_start({}), 1000, {}).value()));
    EXPECT_FALSE(archive.wants(cell, 990));
    EXPECT_TRUE(archive.wants(cell, 300));
    EXPECT_TRUE(archive.wants({Novelty::value, 1, 2, 4, 0}, 5000));
}

TEST(Archive, NoiseDoesNotStarveAFieldWithFewValues) {
    Archive archive(8 << 20, 1);
    const NodeId start = archive.add_start({});
    const NodeId noise = archive.add_node(start, 1, {}).value();
    const NodeId rare = archive.add_node(start, 2, {}).value();
    archive.keep({Novelty::value, 1, 0, 0, 0}, rare);
    for (std::uint64_t value = 0; value < 10'000; ++value) archive.keep({Novelty::value, 2, 0, value, 0}, noise);
    Rng rng(1);
    int picks = 0;
    for (int i = 0; i < 1000; ++i) picks += archive.pick(rng).node == rare ? 1 : 0;
    EXPECT_GT(picks, 100);
}

TEST(Archive, StopsAtItsSize) {
    Archive archive(1 << 20, 1);
    const NodeId start = archive.add_start({});
    for (std::uint64_t value = 0; value < 100'000; ++value) archive.keep({Novelty::code, 1, 0, value, 0}, start);
    EXPECT_TRUE(archive.full());
    EXPECT_LT(archive.cells(), 10'000U);
    EXPECT_FALSE(archive.add_node(start, 1, {}));
}

TEST(UnreachedLines, NeighboursAreOneRangeAcrossLinesWithNoCode) {
    EXPECT_THAT(read_lcov("SF:/game/src/a.cpp\nDA:1,5\nDA:2,0\nDA:3,0\nDA:7,0\nDA:8,10\nDA:9,0\nend_of_record\n"
                          "SF:/other/b.hpp\nDA:4,0\nend_of_record\n",
                          "/game"),
                testing::ElementsAre(testing::FieldsAre("src/a.cpp", 6U, 4U, "2-7, 9"),
                                     testing::FieldsAre("/other/b.hpp", 1U, 1U, "4")));
}

}  // namespace
}  // namespace archives
