#include "determinism/trial.hpp"

#include <filesystem>

#include <rondo/seat/sim.hpp>

#include "support/print.hpp"
#include "support/shell.hpp"

namespace {

using namespace rondo;
using testing::AllOf;
using testing::HasSubstr;

// One game as two machines would play it.
namespace sound {
struct Drift {
    float x = 0;
    void update(Tick&) { x += 1; }
};
}  // namespace sound

namespace faulty {
struct Drift {
    float x = 0;
    void update(Tick&) { x += x == 44 ? 1.5f : 1; }
};
}  // namespace faulty

class Trial : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(here.record(100, 25).and_then([&] { return here.play("here"); }));
    }

    static std::string error_of(const Expected<>& outcome) { return outcome ? "" : outcome.error().message; }

    test::TempDir folder;
    test::Trial here{Sim<sound::Drift>(), folder / "drift"};
    test::Trial there{Sim<faulty::Drift>(), folder / "drift"};
};

TEST_F(Trial, NamesTheTickAndTheFieldThatDiffer) {
    EXPECT_THAT(error_of(there.play("there")), AllOf(HasSubstr("diverges at tick 45;"), HasSubstr("x: 50.0 != 50.5")));
}

TEST_F(Trial, HoldsALoadedSaveToTheRecording) {
    EXPECT_EQ(error_of(here.resume("here")), "");
    EXPECT_THAT(error_of(there.resume("here")), HasSubstr("drift.here.20.save: diverges at tick 45;"));
    EXPECT_THAT(error_of(here.resume("nowhere")), HasSubstr("drift.nowhere.20.save: cannot be read"));
}

TEST_F(Trial, RefusesARecordingThatIsCutShort) {
    std::filesystem::resize_file(folder / "drift.replay", std::filesystem::file_size(folder / "drift.replay") - 1);
    EXPECT_THAT(error_of(here.play("here")), HasSubstr("is not a whole run"));
}

}  // namespace
