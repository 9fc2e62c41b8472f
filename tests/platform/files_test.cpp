#include <csignal>
#include <filesystem>

#include <sys/resource.h>

#include <rondo/platform/files.hpp>

#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace {

using namespace rondo;
using namespace rondo::platform;
using test::error_of;
using testing::AllOf;
using testing::HasSubstr;

TEST(Files, ComeBackWholeFromAnyPath) {
    const test::TempDir folder;
    const std::string path = folder / "Zoë/игра/日本.bin";
    ASSERT_TRUE(write_file(path, bytes_of("old and longer")));
    ASSERT_TRUE(write_file(path, bytes_of("new")));
    EXPECT_EQ(text_of(read_file(path, 3).value()), "new");
}

TEST(Files, AnErrorNamesTheFileAndTheCause) {
    const test::TempDir folder;
    EXPECT_THAT(error_of(read_file(folder / "absent", 9)),
                AllOf(HasSubstr(folder / "absent"), HasSubstr("No such file")));
    EXPECT_THAT(error_of(read_file(folder.path(), 9)), HasSubstr("Is a directory"));
    EXPECT_THAT(error_of(read_file(folder.write("big", "0123456789"), 9)), HasSubstr("limit of 9 bytes"));
    EXPECT_THAT(error_of(read_file("/dev/zero", 9)), HasSubstr("limit of 9 bytes"));
    EXPECT_THAT(error_of(write_file(folder / "big/inside", {})), HasSubstr("big/inside: cannot be written"));
}

TEST(Files, AWriteThatRunsOutOfRoomLeavesTheOldFileAndNoOther) {
    const test::TempDir folder;
    const std::string path = folder.write("save", "precious");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tight{100, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const auto outcome = write_file(path, Bytes(1000));
    setrlimit(RLIMIT_FSIZE, &before);

    EXPECT_FALSE(outcome);
    EXPECT_EQ(test::content_of(path), "precious");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, AWriteGoesThroughALink) {
    const test::TempDir folder;
    std::filesystem::create_symlink(folder.write("real", "old"), folder / "link");
    ASSERT_TRUE(write_file(folder / "link", bytes_of("new")));
    EXPECT_EQ(test::content_of(folder / "real"), "new");
}

}  // namespace
