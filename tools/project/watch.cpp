#include <algorithm>
#include <array>
#include <chrono>
#include <thread>
#include <utility>

#include <rondo/platform/files.hpp>

#include "cook/scan.hpp"
#include "project/build.hpp"

namespace rondo::project {

using cook::FileSnapshot;
using cook::Stamp;
using cook::utf8_path;
using namespace std::chrono_literals;

namespace {

constexpr auto time_to_save = 10s;

bool is_source(const fs::path& file) {
    constexpr auto endings = std::to_array<std::string_view>(
        {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".cmake"});
    return std::ranges::contains(endings, lower_case(utf8_path(file.extension()))) ||
           file.filename() == "CMakeLists.txt" || file.filename() == "CMakePresets.json";
}

// Adds the sources in a folder of the project. One may go while this looks, so errors only end a folder's listing.
void add_sources(FileSnapshot& sources, const fs::path& folder, const fs::path& project) {
    sources.folders.insert(utf8_path(folder));
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
        const fs::path& path = entry->path();
        if (cook::is_clutter(utf8_path(path.filename())) || path == project / "build" || path == project / "assets")
            continue;
        if (std::error_code gone; entry->symlink_status(gone).type() == fs::file_type::directory) {
            if (!fs::exists(path / "CMakeCache.txt", gone)) add_sources(sources, path, project);
        } else if (is_source(path)) {
            sources.add(utf8_path(path));
        }
    }
}

// The project's sources, and perhaps its assets.
FileSnapshot snapshot_of(const fs::path& project, bool with_assets) {
    FileSnapshot snapshot = with_assets ? cook::scan(utf8_path(project / "assets")).snapshot() : FileSnapshot();
    add_sources(snapshot, project, project);
    return snapshot;
}

// The game that is on the screen, if any, and the file by which each build of it hands its state to the next.
class LiveGame {
public:
    LiveGame(const Build& build, Command flags) : build_(build), flags_(std::move(flags)) {
        const fs::path state = build.folder() / "live.save";
        fs::remove(state);
        fs::remove(fs::path(state) += ".window");
        flags_.insert(flags_.end(), {"--live-edit", utf8_path(state)});
    }

    /// Builds the game, and has it take over if it has changed.
    [[nodiscard]] Expected<> renew() {
        const auto game = build_.make_game();
        failed_ = !game;
        if (!game) {
            log_line("error: {}. {}", game.error().message,
                     child_ ? "The old game goes on" : "It is tried again at the next save");
            return {};
        }
        const std::string program = build_.program(*game);
        if (child_ && (child_->status() || Stamp::of(program) == running_)) return {};
        stop();

        running_ = Stamp::of(program);
        Command command{program};
        command.insert(command.end(), flags_.begin(), flags_.end());
        auto child = platform::ChildProcess::start(build_.equipped(std::move(command)), {.tethered = true});
        if (!child) return fail(child.error());
        child_ = *std::move(child);
        return {};
    }

    /// Whether the last build failed.
    [[nodiscard]] bool failed() const { return failed_; }

    /// The exit status, once the game has ended of its own accord. A crash is only one more thing to mend.
    [[nodiscard]] std::optional<int> outcome() {
        const std::optional<int> status = child_ ? child_->status() : std::nullopt;
        if (!status || *status <= 2) return status;
        child_.reset();
        log_line("error: the game crashed; at the next save it goes on from where this build began");
        return std::nullopt;
    }

private:
    void stop() {
        if (!child_) return;
        child_->end_input();
        const auto deadline = std::chrono::steady_clock::now() + time_to_save;
        while (!child_->status() && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(5ms);
        if (child_->status()) return;
        log_line("warning: the game hangs, and is killed; the new build goes on from where that one began");
        child_->kill();
        static_cast<void>(child_->wait());
    }

    const Build& build_;
    Command flags_;
    std::optional<platform::ChildProcess> child_;
    Stamp running_;
    bool failed_ = false;
};

}  // namespace

Expected<int> watch(const Choice& choice, const std::vector<std::string>& flags) {
    const auto build = Build::open(choice, "dev");
    if (!build) return fail(build.error());
    LiveGame game(*build, flags);

    const fs::path& project = build->source();
    for (std::optional<int> status;;) {
        const std::uint64_t sources = snapshot_of(project, false).checksum;
        const std::uint64_t with_assets = snapshot_of(project, true).checksum;
        if (auto renewed = game.renew(); !renewed) return fail(renewed.error());
        // Assets are the running game's to watch, unless the build has failed: one of them may be why.
        const auto look = [&] { return snapshot_of(project, game.failed()); };
        const auto ended = [&] { return status || (status = game.outcome()); };
        if (!cook::wait_for_change(game.failed() ? with_assets : sources, look, ended)) return *status;
    }
}

}  // namespace rondo::project
