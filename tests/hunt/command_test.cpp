#include "support/print.hpp"
#include "support/shell.hpp"

namespace commands {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;

test::Outcome rondo_hunt(std::vector<std::string> words) {
    words.insert(words.begin(), {RONDO, "hunt"});
    return test::run(words);
}

TEST(HuntCommand, WrongUsageIsRefusedBeforeAnyBuild) {
    EXPECT_THAT(rondo_hunt({}), FieldsAre(2, "", HasSubstr("--output is required")));
    EXPECT_THAT(rondo_hunt({"-o", "x", "--seconds", "0"}), FieldsAre(2, "", HasSubstr("--seconds cannot be '0'")));
    EXPECT_THAT(rondo_hunt({"-o", "x", "--seed", "-1"}), FieldsAre(2, "", HasSubstr("--seed cannot be '-1'")));
    EXPECT_THAT(rondo_hunt({"-o", "x", "--jobs", "two"}), FieldsAre(2, "", HasSubstr("--jobs cannot be 'two'")));
    EXPECT_THAT(rondo_hunt({"-o", "x", "--level", "3"}), FieldsAre(2, "", HasSubstr("a game's flags go after --")));
}

TEST(HuntCommand, WrongPathsAreRefusedBeforeAnyBuild) {
    const test::TempDir folder;
    EXPECT_THAT(rondo_hunt({folder.path(), "-o", folder / "out"}),
                FieldsAre(1, "", HasSubstr("has no CMakeLists.txt")));
    EXPECT_THAT(rondo_hunt({folder.path(), "-o", folder.write("file", "")}),
                FieldsAre(1, "", HasSubstr("is not a folder")));
    EXPECT_THAT(rondo_hunt({folder.path(), "-o", folder / "out", "--from", folder / "gone.replay"}),
                FieldsAre(1, "", HasSubstr("gone.replay: is not a file")));
}

}  // namespace
}  // namespace commands
