#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <thread>
#include <utility>

#include <rondo/platform/files.hpp>

#include "cook/source.hpp"
#include "project/build.hpp"

namespace rondo::project {

using cook::Stamp;
using cook::utf8_path;
using namespace std::chrono_literals;

namespace {

constexpr auto look_period = 50ms;
constexpr auto time_to_save = 10s;

using Stamps = std::map<std::string, Stamp>;

bool is_source(const fs::path& file) {
    constexpr auto endings = std::to_array<std::string_view>(
        {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".cmake"});
    return std::ranges::contains(endings, lower_case(utf8_path(file.extension()))) ||
           file.filename() == "CMakeLists.txt" || file.filename() == "CMakePresets.json";
}

// A file may go while this looks, so errors only end a folder's listing.
void add_files(const fs::path& folder, const fs::path& builds, bool sources_only, Stamps& stamps) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
        const fs::path& path = entry->path();
        if (cook::is_clutter(utf8_path(path.filename()))) continue;
        if (std::error_code gone; entry->symlink_status(gone).type() == fs::file_type::directory) {
            if (path != builds && !fs::exists(path / "CMakeCache.txt", gone))
                add_files(path, builds, sources_only, stamps);
        } else if (!sources_only || is_source(path)) {
            stamps[utf8_path(path)] = Stamp::of(utf8_path(path));
        }
    }
}

// Assets are the running game's to watch, unless a build has failed: one of them may be why.
Stamps watched_in(const fs::path& project, bool failed) {
    Stamps stamps;
    add_files(project, project / "build", true, stamps);
    if (failed) add_files(project / "assets", {}, false, stamps);
    return stamps;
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

    Stamps built;
    for (Stamps last;; std::this_thread::sleep_for(look_period)) {
        if (const std::optional<int> status = game.outcome()) return *status;
        // A save may be several writes, so a change is built once two looks in a row agree.
        const Stamps seen = watched_in(build->source(), game.failed());
        if (std::exchange(last, seen) != seen || seen == built) continue;
        const Stamps sources = watched_in(build->source(), false);
        const Stamps with_assets = watched_in(build->source(), true);
        if (auto renewed = game.renew(); !renewed) return fail(renewed.error());
        built = game.failed() ? with_assets : sources;
    }
}

}  // namespace rondo::project
