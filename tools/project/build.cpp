#include "project/build.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <rondo/base/parse.hpp>
#include <rondo/platform/files.hpp>

#include "cook/source.hpp"
#include "project/launcher.hpp"
#include "project/linked_windows.hpp"
#include "project/presets.hpp"
#include "project/project_files.hpp"

namespace rondo::project {

using cook::native_path;
using cook::utf8_path;

namespace {

// What RONDO_JOBS says; empty if it is not set.
std::string jobs() {
    const char* set = std::getenv("RONDO_JOBS");
    return set != nullptr ? set : "";
}

}  // namespace

Expected<fs::path> project_folder(const std::string& given) {
    if (given.empty()) return fail("the project's folder has no name; give one");
    fs::path folder = fs::weakly_canonical(fs::absolute(native_path(given)));
    if (!folder.has_filename()) folder = folder.parent_path();
    // CMake and Ninja split, expand or cannot quote these.
    const std::string path = utf8_path(folder);
    const auto bad = std::ranges::find_if(
        path, [](char c) { return (c & 0xE0) == 0 || std::string_view(";\"\\[]$`|#*?<>").contains(c); });
    if (bad != path.end()) return fail("{}: CMake cannot build in a path with '{}'; use another folder", path, *bad);
    return folder;
}

Build::For Build::to_run_with(const std::vector<std::string>& flags) {
    return std::ranges::contains(flags, "--check-determinism") ? For::checking : For::editing;
}

Expected<Build> Build::open(const Choice& choice, For purpose) {
    auto rondo = Installation::find();
    if (!rondo) return fail(rondo.error());
    auto source = project_folder(choice.folder);
    if (!source) return fail(source.error());
    if (!jobs().empty() && detail::parse_int(jobs()).value_or(0) < 1)
        return fail("RONDO_JOBS cannot be '{}'; give a number from 1 up", jobs());
    if (!fs::exists(*source / "CMakeLists.txt"))
        return fail("{}: has no CMakeLists.txt; name a project, or make one with `rondo new`", choice.folder);
    if (const fs::path presets = *source / "CMakePresets.json"; !fs::exists(presets)) {
        fs::copy_file(rondo->sources / "template/CMakePresets.json", presets);
        log_line("note: {}: was missing, and now has Rondo's presets", utf8_path(presets));
    }

    Build build;
    build.rondo_ = *std::move(rondo);
    build.source_ = *std::move(source);
    constexpr std::string_view presets[][2] = {{"dev", "ship"}, {"windows-dev", "windows"}, {"web", "web"}};
    build.preset_ = presets[std::to_underlying(choice.target)][purpose == For::players ? 1 : 0];
    build.game_ = choice.game;
    build.target_ = choice.target;
    build.needs_ = std::array{Needs::desktop, Needs::windows, Needs::web}[std::to_underlying(choice.target)];
    if (purpose == For::hunting) {
        build.preset_ = "hunt";
        build.needs_ = Needs::hunt;
    }
    // Rondo's `dev` takes the pinned Clang. A project with a `dev` and no `dev-check` has the one build for all.
    if (build.preset_ == "dev" && (has_preset(build.source_, "dev-check") || !has_preset(build.source_, "dev"))) {
        if (purpose == For::editing && RONDO_PINNED_TOOLCHAIN != 0) {
            build.needs_ = Needs::quick;
        } else {
            build.preset_ = "dev-check";
        }
    }
    build.folder_ = build.source_ / "build" / build.preset_;
    return build;
}

Expected<> Build::step(Command command, std::string_view failure) const {
    return rondo_.run(needs_, std::move(command), format_text("{}: {}", utf8_path(source_), failure));
}

Expected<> Build::prepare() const {
    if (auto found = rondo_.require(needs_, "cmake"); !found || target_ != Target::windows) return found;
    fs::remove(folder_ / "icons.txt");
    if (auto configured = configure(true); !configured) return configured;
    for (const std::string& icon : lines_in(folder_ / "icons.txt")) {
        const Command trial{utf8_path(rondo_.program), "icon", icon, "-o", utf8_path(folder_ / "trial.ico")};
        auto child = platform::ChildProcess::start(trial, {});
        if (!child) return fail(child.error());
        if (child->wait() != 0) return fail(Error{});
    }
    return {};
}

// The build itself notices a change to CMakeLists.txt. This notices the rest.
Expected<> Build::configure(bool again) const {
    const fs::path stamp = folder_ / "configured.txt";
    const std::string places = format_text("{}\n{}\n", utf8_path(source_), utf8_path(rondo_.package));
    const std::string lent = lent_presets(rondo_, source_, preset_);
    const std::string wanted = places + text_in(source_ / "CMakePresets.json") + lent;
    const std::string found = text_in(stamp);
    if (!again && found == wanted && fs::exists(folder_ / "CMakeCache.txt")) return {};

    Command command{"cmake",
                    "-S",
                    utf8_path(source_),
                    "-B",
                    utf8_path(folder_),
                    "--preset",
                    preset_,
                    "--log-level=NOTICE",
                    "-Drondo_DIR:PATH=" + utf8_path(rondo_.package)};
    if (!lent.empty()) {
        const std::string file = utf8_path(folder_ / "presets.json");
        if (auto written = platform::write_file(file, bytes_of(lent)); !written) return written;
        command.insert(command.end(), {"--presets-file", file});
    }
    if (target_ != Target::native) command.push_back("-DRONDO_HOST_TOOL:FILEPATH=" + utf8_path(rondo_.program));
    // CMake's cache does not survive a move of the project, or of Rondo; nor a change of compiler, which `dev` names.
    if (!found.starts_with(places) || (needs_ >= Needs::quick && found != wanted)) command.emplace_back("--fresh");
    if (auto done = rondo_.run(needs_, std::move(command), utf8_path(source_) + ": could not be configured", again);
        !done)
        return done;
    return platform::write_file(utf8_path(stamp), bytes_of(wanted));
}

Expected<> Build::make(const std::string& target) const {
    Command command{"cmake", "--build", utf8_path(folder_), "--target", target};
    if (!jobs().empty()) command.push_back("-j" + jobs());
    return configure().and_then([&] { return step(command, "did not build"); });
}

Expected<std::string> Build::make_game() const {
    if (auto configured = configure(); !configured) return fail(configured.error());
    if (!fs::exists(folder_ / "games.txt")) {
        fs::remove(folder_ / "configured.txt");
        return fail("{}: has no game; call rondo_add_game in it", utf8_path(source_ / "CMakeLists.txt"));
    }
    // The build may list other games than the last one did.
    if (auto made = make(needs_ == Needs::hunt ? "build.ninja" : "rondo_games"); !made) return fail(made.error());

    std::string games = text_in(folder_ / "games.txt");
    std::erase(games, '\r');
    std::string game = game_.empty() ? games.substr(0, games.find('\n')) : game_;
    if (("\n" + games).contains("\n" + game + "\n"))
        return (needs_ == Needs::hunt ? make(game) : Expected<>()).transform([&] { return game; });
    std::ranges::replace(games, '\n', ' ');
    return fail("{}: has no game '{}'; choose from: {}", utf8_path(source_), game_, games);
}

fs::path Build::program(const std::string& game) const {
    const fs::path path = folder_ / "games" / native_path(game) / native_path(game);
    const fs::path exe = fs::path(path) += ".exe";
    return fs::exists(exe) ? exe : path;
}

Expected<int> play(const Choice& choice, const std::vector<std::string>& flags) {
    // For Windows it is the build that players get: what is to be tried there, and no second engine to compile.
    const auto build =
        Build::open(choice, choice.target == Target::windows ? Build::For::players : Build::to_run_with(flags));
    const auto launcher =
        build.and_then([&](const Build& opened) { return Launcher::open(opened.rondo(), choice.target); });
    if (!launcher) return fail(launcher.error());
    if (auto ready = choice.target == Target::windows ? build->prepare() : Expected<>(); !ready)
        return fail(ready.error());
    return build->make_game().and_then([&](const std::string& game) {
        if (choice.players == 1) return launcher->play(build->program(game), flags);
        return play_linked(*launcher, build->program(game), choice.players, flags, build->folder() / "players" / game);
    });
}

Expected<int> test(const std::string& folder, const std::vector<std::string>& flags) {
    const auto build = Build::open({folder}, Build::For::checking);
    if (!build) return fail(build.error());
    if (auto made = build->make("all"); !made) return fail(made.error());
    Command command{"ctest", "--test-dir", utf8_path(build->folder()), "--output-on-failure", "--no-tests=error"};
    if (!jobs().empty()) command.push_back("-j" + jobs());
    command.insert(command.end(), flags.begin(), flags.end());
    return build->step(std::move(command), "a test failed").transform([] { return 0; });
}

}  // namespace rondo::project
