#include "support/print.hpp"
#include "support/shell.hpp"

namespace {

using testing::HasSubstr;

// `rondo test` on a project with no code, whose CMakeLists.txt ends with these lines.
test::Outcome test_with_jobs(const std::string& jobs, const std::string& lines) {
    const test::TempDir project;
    project.write("CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.29)\nproject(P NONE)\nenable_testing()\n" + lines);
    return test::run({"env", "RONDO_JOBS=" + jobs, RONDO, "test", project.path()});
}

TEST(RondoJobs, OfOneBuildsOneThingAtATime) {
    const test::Outcome outcome = test_with_jobs("1", R"(
        add_custom_target(a ALL COMMAND mkdir lock COMMAND sleep 0.2 COMMAND rmdir lock)
        add_custom_target(b ALL COMMAND mkdir lock COMMAND sleep 0.2 COMMAND rmdir lock)
        add_test(NAME passes COMMAND true))");
    EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST(RondoJobs, OfTwoRunsTwoTestsAtOnce) {
    const test::Outcome outcome = test_with_jobs("2", R"(
        add_test(NAME a COMMAND sh -c "touch a && until test -e b\ndo sleep 0.01\ndone")
        add_test(NAME b COMMAND sh -c "touch b && until test -e a\ndo sleep 0.01\ndone")
        set_tests_properties(a b PROPERTIES TIMEOUT 20))");
    EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST(RondoJobs, MustBeANumberFromOneUp) {
    for (const char* jobs : {"0", "-1", "many"}) {
        EXPECT_THAT(test_with_jobs(jobs, "").err, HasSubstr("give a number from 1 up")) << jobs;
    }
}

}  // namespace
