#include "cook/file_watcher.hpp"

#include <filesystem>

#include "cook/scan.hpp"
#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace {

// The watcher asks whether to stop about twenty times a second, and that is the tests' clock.
class FileWatcher : public testing::Test {
protected:
    // Does `edit` once the watcher is asleep, and gives up after this many of its turns.
    std::optional<std::uint64_t> wait(int turns, const std::function<void()>& edit) {
        int turn = 0;
        const auto look = [&] {
            ++looks;
            return snapshot();
        };
        return rondo::cook::wait_for_change(snapshot().checksum, look, [&] {
            if (++turn == 4) edit();
            return turn > turns;
        });
    }
    [[nodiscard]] rondo::cook::FileSnapshot snapshot() const { return rondo::cook::scan(folder / "assets").snapshot(); }

    test::TempDir folder;
    int looks = 0;
};

TEST_F(FileWatcher, IsWokenByASaveInAnyFolder) {
    folder.write("assets/deep/er/a.txt", "1");
    const auto seen = wait(12, [&] { folder.write("assets/deep/er/a.txt", "22"); });
    EXPECT_EQ(seen, snapshot().checksum);
}

TEST_F(FileWatcher, SleepsWhileNothingChanges) {
    folder.write("assets/a.txt", "1");
    EXPECT_EQ(wait(12, [] {}), std::nullopt);
    EXPECT_EQ(looks, 2);
}

TEST_F(FileWatcher, FindsAChangeOfWhichTheSystemSaysNothing) {
    folder.write("assets/a.txt", "1");
    std::filesystem::create_symlink(folder.write("elsewhere/b.txt", "1"), folder / "assets/b.txt");
    const auto seen = wait(100, [&] { folder.write("elsewhere/b.txt", "22"); });
    EXPECT_EQ(seen, snapshot().checksum);
}

}  // namespace
