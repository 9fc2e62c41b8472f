#include <filesystem>

#include <gmock/gmock.h>

#include "link/sockets.hpp"
#include "support/shell.hpp"

namespace linked {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;

TEST(RelayCommand, PrintsItsUrlAtOnceServesAndStopsWhenAsked) {
    const test::TempDir folder;
    test::Process relay({"env", "-C", folder.path(), RONDO_TOOL, "relay", "--listen", "127.0.0.1:0"});
    Sockets all;
    ASSERT_TRUE(all.until([&] { return relay.out().ends_with('\n'); })) << relay.err();
    const std::string line = test::lines_of(relay.out()).at(0);
    ASSERT_THAT(line, testing::MatchesRegex("relay=ws://127.0.0.1:[0-9]+"));
    EXPECT_EQ(all.join(all.host(line.substr(6)).link->invitation()).id, 2U);
    EXPECT_TRUE(all.all_hear_each_other());

    EXPECT_THAT(test::run({RONDO_TOOL, "relay", "--listen", line.substr(11)}),
                FieldsAre(1, "", HasSubstr("a free port")));
    EXPECT_THAT(relay.stop(), FieldsAre(0, line + "\n", ""));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(RelayCommand, ABadAddressIsOneLine) {
    EXPECT_THAT(test::run({RONDO_TOOL, "relay", "--listen", "9000"}),
                FieldsAre(1, "", "error: '9000' is not an address to listen on; give ADDRESS:PORT\n"));
}

TEST(ChecksumCommand, FollowsAGamesCodeAndNothingElseOfItsFolder) {
    const auto checksum = [](const std::map<std::string, std::string>& files) {
        const test::TempDir project;
        for (const auto& [name, text] : files) project.write(name, text);
        return test::run({RONDO_TOOL, "checksum", project.path()}).out;
    };
    const std::string first = checksum({{"src/main.cpp", "int a;\n"}, {"src/b.hpp", "int b;\n"}});
    EXPECT_THAT(first, testing::MatchesRegex("[0-9a-f]{16}\n"));
    EXPECT_NE(checksum({{"src/main.cpp", "int a;\n"}, {"src/b.hpp", "int c;\n"}}), first);
    EXPECT_EQ(checksum({{"src/main.cpp", "int a;\r\n"},
                        {"src/b.hpp", "int b;\r\n"},
                        {"README.md", "new"},
                        {"tests/t.cpp", "int t;"},
                        {"build/web/x.cpp", "int x;"},
                        {"other/CMakeCache.txt", ""},
                        {"other/y.cpp", "int y;"}}),
              first);
}

}  // namespace
}  // namespace linked
