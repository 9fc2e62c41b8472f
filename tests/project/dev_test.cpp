#include <filesystem>

#include "project/file_server.hpp"
#include "support/print.hpp"
#include "support/shell.hpp"

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Stands in for an installer: it notes how it was called, and makes the folder that it was asked for.
constexpr std::string_view installer = "#!/bin/sh\necho \"$0 $*\" >> \"$HOME/calls\"\nmkdir -p \"$4/conda-meta\"\n";

// A machine with a shell and its usual tools, and nothing from conda.
class Dev : public testing::Test {
protected:
    Dev() {
        std::filesystem::create_directory(home / "bin");
        for (const char* tool : {"awk", "bash", "cat", "chmod", "cut", "dirname", "getconf", "mkdir", "mv", "rm",
                                 "rmdir", "sha256sum", "tr", "uname"}) {
            provide(tool);
        }
    }

    bool provide(const std::string& tool) const {
        const auto found = test::lines_of(test::run({"bash", "-c", "type -P \"$0\"", tool}).out);
        if (!found.empty()) std::filesystem::create_symlink(found[0], home / ("bin/" + tool));
        return !found.empty();
    }

    // Runs ./dev with releases on a local server, which publishes this checksum for `installer`.
    [[nodiscard]] test::Outcome dev(const std::vector<std::string>& words, const std::string& checksum = "") const {
        std::map<std::string, std::string> files;
        for (const std::string name : {"/2.9.0-0/micromamba-linux-64", "/2.9.0-0/micromamba-linux-aarch64"}) {
            files[name] = installer;
            if (!checksum.empty()) files[name + ".sha256"] = checksum + "\n";
        }
        const test::FileServer server(files);
        std::vector<std::string> command{"env",
                                         "-i",
                                         "HOME=" + home.path(),
                                         "PATH=" + home / "bin",
                                         "RONDO_MICROMAMBA_RELEASES=" + server.url(),
                                         SOURCE_DIR "/dev"};
        command.insert(command.end(), words.begin(), words.end());
        return test::run(command);
    }

    [[nodiscard]] std::string true_checksum() const {
        return test::run({"sha256sum", home.write("copy", installer)}).out.substr(0, 64);
    }
    [[nodiscard]] std::string calls() const { return test::content_of(home / "calls"); }

    test::TempDir home;
    std::string fetched = home / ".cache/rondo/bin/micromamba";
};

TEST_F(Dev, FetchesMicromambaAndInstallsOnlyWhatPlayingNeeds) {
    ASSERT_TRUE(provide("curl") || provide("wget"));
    const test::Outcome outcome = dev({"exec", "bash", "-c", "echo ran"}, true_checksum());
    EXPECT_THAT(outcome, testing::FieldsAre(0, "ran\n", ""));
    EXPECT_THAT(calls(), AllOf(testing::StartsWith(fetched + " create"), HasSubstr(home / ".cache/rondo/toolchain"),
                               HasSubstr(" sdl3="), Not(HasSubstr("gtest")), Not(HasSubstr("clang"))));

    EXPECT_EQ(dev({"exec", "bash", "-c", "exit 7"}).status, 7);
    EXPECT_EQ(test::lines_of(calls()).size(), 1U);
}

TEST_F(Dev, NeverRunsADownloadWithTheWrongChecksum) {
    ASSERT_TRUE(provide("curl") || provide("wget"));
    const test::Outcome outcome = dev({"run"}, std::string(64, '0'));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("does not have its published checksum"));
    EXPECT_THAT(dev({"run"}).err, HasSubstr("could not download"));
    EXPECT_EQ(calls(), "");
    EXPECT_TRUE(std::filesystem::is_empty(home / ".cache/rondo/bin"));
}

TEST_F(Dev, SaysWhatToInstallWhenItCannotDownload) {
    const test::Outcome outcome = dev({"test"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("install micromamba, mamba or conda"));
}

TEST_F(Dev, UsesACondaThatIsThere) {
    std::filesystem::permissions(home.write("bin/conda", installer), std::filesystem::perms::owner_all);
    EXPECT_EQ(dev({"exec", "bash", "-c", ":"}).status, 0);
    EXPECT_THAT(calls(), AllOf(HasSubstr("bin/conda create"), HasSubstr("--override-channels --channel conda-forge")));
    EXPECT_FALSE(test::exists(fetched));
}

TEST_F(Dev, LeavesAloneAFolderThatItDidNotMake) {
    std::filesystem::permissions(home.write("bin/conda", installer), std::filesystem::perms::owner_all);
    const std::string mine = home.write(".cache/rondo/toolchain/mine.txt", "precious");
    EXPECT_THAT(dev({"build"}), testing::FieldsAre(1, "", HasSubstr("is not a toolchain of ours")));
    EXPECT_EQ(test::content_of(mine), "precious");
}

TEST_F(Dev, AWrongCommandIsOneLineAndStatusTwo) {
    EXPECT_THAT(dev({"fly"}), testing::FieldsAre(2, "", "dev: there is no command 'fly'; see ./dev help\n"));
}

}  // namespace
