#include <chrono>
#include <thread>
#include <utility>

#include <rondo/platform/files.hpp>

#include "cook/scan.hpp"
#include "project/build.hpp"
#include "project/launcher.hpp"
#include "project/project_files.hpp"

namespace rondo::project {

using cook::FileSnapshot;
using cook::Stamp;
using cook::utf8_path;
using namespace std::chrono_literals;

namespace {

constexpr auto time_to_save = 10s;

// The project's sources, and perhaps its assets.
FileSnapshot snapshot_of(const fs::path& project, bool with_assets) {
    FileSnapshot snapshot = with_assets ? cook::scan(utf8_path(project / "assets")).snapshot() : FileSnapshot();
    const Sources sources = Sources::of(project);
    for (const fs::path& folder : sources.folders) snapshot.folders.insert(utf8_path(folder));
    for (const fs::path& file : sources.files) snapshot.add(utf8_path(file));
    return snapshot;
}

// The game that is on the screen, if any, and the file by which each build of it hands its state to the next.
class LiveGame {
public:
    LiveGame(const Build& build, const Launcher& launcher, Command flags)
        : build_(build), launcher_(launcher), flags_(std::move(flags)) {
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
        const std::string program = utf8_path(build_.program(*game));
        if (child_ && (child_->status() || Stamp::of(program) == running_)) return {};
        stop();

        running_ = Stamp::of(program);
        return start(build_.program(*game));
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
    [[nodiscard]] Expected<> start(fs::path program) {
        if (build_.target() == Target::windows) {
            if (auto cooking = cook_for(program.parent_path()); !cooking) return cooking;
            // Windows lets no linker replace a program that is running.
            const fs::path built = std::exchange(program, fs::path(program).replace_extension(".live.exe"));
            fs::remove(program);
            fs::copy_file(built, program);
        }
        return launcher_.command(program, flags_)
            .and_then([](const Command& command) { return platform::ChildProcess::start(command, {.tethered = true}); })
            .transform([&](platform::ChildProcess child) { child_ = std::move(child); });
    }

    // A game for Windows cannot start this system's cooker. It follows its pak all the same, so the cooker runs here.
    [[nodiscard]] Expected<> cook_for(const fs::path& folder) {
        const std::vector<std::string> live = lines_in(folder / "assets.live");
        if (live.size() < 2) return {};
        Command command{utf8_path(build_.rondo().program),
                        "cook",
                        "-o",
                        utf8_path(folder / "assets.pak"),
                        "--watch",
                        "--until-eof",
                        "--allow-missing",
                        "--quiet"};
        command.insert(command.end(), live.begin() + 1, live.end());
        return platform::ChildProcess::start(command, {.tethered = true}).transform([&](platform::ChildProcess child) {
            cooker_ = std::move(child);
        });
    }

    void stop_cooking() {
        if (!cooker_) return;
        cooker_->end_input();
        static_cast<void>(cooker_->wait());
        cooker_.reset();
    }

    void stop() {
        stop_cooking();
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
    const Launcher& launcher_;
    Command flags_;
    std::optional<platform::ChildProcess> cooker_;
    std::optional<platform::ChildProcess> child_;
    Stamp running_;
    bool failed_ = false;
};

}  // namespace

Expected<int> watch(const Choice& choice, const std::vector<std::string>& flags) {
    const auto build = Build::open(choice, Build::to_run_with(flags));
    const auto launcher =
        build.and_then([&](const Build& opened) { return Launcher::open(opened.rondo(), choice.target); });
    if (!launcher) return fail(launcher.error());
    if (auto ready = choice.target == Target::windows ? build->prepare() : Expected<>(); !ready)
        return fail(ready.error());
    LiveGame game(*build, *launcher, flags);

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
