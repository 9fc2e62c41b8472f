#include "project/build.hpp"

#include <algorithm>
#include <cstdlib>

#include <rondo/base/parse.hpp>
#include <rondo/platform/files.hpp>

#include "cook/source.hpp"

namespace rondo::project {

using cook::native_path;
using cook::utf8_path;

namespace {

std::string text_in(const fs::path& file) {
    const auto bytes = platform::read_file(utf8_path(file), 1 << 20);
    return bytes ? std::string(text_of(*bytes)) : "";
}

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

Expected<Build> Build::open(const Choice& choice, std::string_view preset) {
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
    build.folder_ = build.source_ / "build" / preset;
    build.preset_ = preset;
    build.game_ = choice.game;
    build.needs_ = preset == "web" ? Needs::web : Needs::desktop;
    return build;
}

Expected<> Build::step(Command command, std::string_view failure) const {
    auto child = platform::ChildProcess::start(equipped(std::move(command)), {.output = platform::ChildOutput::log});
    if (!child) return fail("{}; install it, and put it on PATH", child.error().message);
    if (child->wait() != 0) return fail("{}: {}; mend what is reported above", utf8_path(source_), failure);
    return {};
}

// The build itself notices a change to CMakeLists.txt. This notices the rest.
Expected<> Build::configure() const {
    const fs::path stamp = folder_ / "configured.txt";
    const std::string places = format_text("{}\n{}\n", utf8_path(source_), utf8_path(rondo_.package));
    const std::string presets = text_in(source_ / "CMakePresets.json");
    const std::string wanted = places + presets;
    const std::string found = text_in(stamp);
    if (found == wanted && fs::exists(folder_ / "CMakeCache.txt")) return {};

    if (!(presets + text_in(source_ / "CMakeUserPresets.json")).contains(format_text("\"{}\"", preset_))) {
        log_line("note: if {} has no preset '{}', copy that from {}", utf8_path(source_), preset_,
                 utf8_path(rondo_.sources / "template/CMakePresets.json"));
    }
    Command command{"cmake",
                    "-S",
                    utf8_path(source_),
                    "-B",
                    utf8_path(folder_),
                    "--preset",
                    preset_,
                    "--log-level=NOTICE",
                    "-Drondo_DIR:PATH=" + utf8_path(rondo_.package)};
    if (needs_ == Needs::web) command.push_back("-DRONDO_HOST_TOOL:FILEPATH=" + utf8_path(rondo_.program));
    // CMake's cache does not survive a move of the project, or of Rondo.
    if (!found.starts_with(places)) command.emplace_back("--fresh");
    if (auto done = step(std::move(command), "could not be configured"); !done) return done;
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
    if (auto made = make("rondo_games"); !made) return fail(made.error());

    std::string games = text_in(folder_ / "games.txt");
    std::erase(games, '\r');
    if (game_.empty()) return games.substr(0, games.find('\n'));
    if (("\n" + games).contains("\n" + game_ + "\n")) return game_;
    std::ranges::replace(games, '\n', ' ');
    return fail("{}: has no game '{}'; choose from: {}", utf8_path(source_), game_, games);
}

std::string Build::program(const std::string& game) const {
    const std::string path = utf8_path(folder_ / "games" / game / game);
    return platform::file_exists(path + ".exe") ? path + ".exe" : path;
}

Expected<int> play(const Choice& choice, const std::vector<std::string>& flags) {
    const auto build = Build::open(choice, "dev");
    if (!build) return fail(build.error());
    return build->make_game().and_then([&](const std::string& game) {
        Command command{build->program(game)};
        command.insert(command.end(), flags.begin(), flags.end());
        return become(build->equipped(std::move(command)));
    });
}

Expected<int> test(const std::string& folder, const std::vector<std::string>& flags) {
    const auto build = Build::open({folder}, "dev");
    if (!build) return fail(build.error());
    if (auto made = build->make("all"); !made) return fail(made.error());
    Command command{"ctest", "--test-dir", utf8_path(build->folder()), "--output-on-failure", "--no-tests=error"};
    if (!jobs().empty()) command.push_back("-j" + jobs());
    command.insert(command.end(), flags.begin(), flags.end());
    return build->step(std::move(command), "a test failed").transform([] { return 0; });
}

}  // namespace rondo::project
