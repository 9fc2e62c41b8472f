#include "project/installation.hpp"

#include <array>
#include <cstdlib>
#include <cstring>
#include <utility>

#ifndef _WIN32
#include <unistd.h>
#endif

#include <rondo/platform/files.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>

#include "cook/source.hpp"
#include "project/commands.hpp"

namespace rondo::project {

using cook::native_path;
using cook::utf8_path;

Expected<Installation> Installation::find() {
    const fs::path program = native_path(platform::program_path());
    const fs::path prefix = program.parent_path().parent_path();
    Installation found{program, prefix / "lib/cmake/rondo", prefix / "share/rondo"};
    if (const auto note = platform::read_file(utf8_path(found.package / "checkout.txt"), 1 << 16)) {
        const std::string_view text = text_of(*note);
        found.sources = native_path(text.substr(0, text.find_last_not_of("\r\n") + 1));
    }
    if (!fs::exists(found.package / "rondoConfig.cmake") || !fs::exists(found.sources / "template")) {
        return fail("{}: lacks the lib/ and share/ that belong beside its bin/; install Rondo again, and link to it",
                    utf8_path(program));
    }
    return found;
}

Command Installation::with_toolchain(Needs needs, Command command) const {
    const bool active = std::getenv("RONDO_TOOLCHAIN_ACTIVE") != nullptr;
    // The libraries for Windows come from nowhere else.
    const bool for_windows = needs == Needs::windows || needs == Needs::wine;
    if (!for_windows && (RONDO_PINNED_TOOLCHAIN == 0 || (active && needs != Needs::web && needs < Needs::quick)))
        return command;
    constexpr std::array words{"desktop", "web", "windows", "wine", "gpu", "quick", "hunt"};
    command.insert(command.begin(),
                   {"bash", utf8_path(sources / "scripts/with_toolchain.sh"), words[std::to_underlying(needs)]});
    return command;
}

Expected<> Installation::run(Needs needs, Command command, std::string_view failure, bool quiet) const {
    auto child =
        platform::ChildProcess::start(with_toolchain(needs, std::move(command)),
                                      {.output = quiet ? platform::ChildOutput::pipe : platform::ChildOutput::log});
    if (!child) return fail("{}; install it, and put it on PATH", child.error().message);
    if (quiet) static_cast<void>(child->read_output());
    if (child->wait() != 0) return fail("{}; mend what is reported above", failure);
    return {};
}

Expected<> Installation::require(Needs needs, const std::string& tool) const {
    auto child = platform::ChildProcess::start(with_toolchain(needs, {tool, "--version"}),
                                               {.output = platform::ChildOutput::pipe});
    if (!child) return fail("{}; install it, and put it on PATH", child.error().message);
    static_cast<void>(child->read_output());
    return child->wait() == 0 ? Expected<>() : fail(Error{});
}

Expected<int> become(const Command& command, [[maybe_unused]] std::string_view remedy) {
#ifdef _WIN32
    return platform::ChildProcess::start(command, {}).transform([](auto child) { return child.wait(); });
#else
    Command owned = command;
    std::vector<char*> words;
    for (std::string& word : owned) words.push_back(word.data());
    words.push_back(nullptr);
    // execvp would hand a program that the system cannot run to the shell, as a script.
    (command[0].ends_with(".exe") && command[0].contains('/') ? execv : execvp)(words[0], words.data());
    return fail("{}: cannot be started ({}); {}", command[0], std::strerror(errno), remedy);
#endif
}

Expected<int> execute(const std::vector<std::string>& command) {
    return Installation::find().and_then(
        [&](const Installation& rondo) { return become(rondo.with_toolchain(Needs::desktop, command)); });
}

void borrow_software_gpu(const std::vector<std::string>& words) {
    const auto rondo = Installation::find();
    if (!rondo) return;
    Command again{utf8_path(rondo->program)};
    again.insert(again.end(), words.begin(), words.end());
    const Command lent = rondo->with_toolchain(Needs::gpu, again);
    if (lent == again) return;
    if (const auto became = become(lent); !became)
        log_line("warning: {}; only this machine's own drivers are tried", became.error().message);
}

}  // namespace rondo::project
