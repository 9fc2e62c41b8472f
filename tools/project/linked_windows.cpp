#include "project/linked_windows.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <thread>

#include <rondo/platform/process/interrupt_handler.hpp>

#include "cook/source.hpp"

namespace rondo::project {
namespace {

// What makes the match, or names a file to write, is the host's alone. The lag is the guests', or it would count twice.
constexpr auto hosts_flags =
    std::to_array<std::string_view>({"--audio-out", "--data-dir", "--dump-state", "--host", "--load-state", "--players",
                                     "--record", "--save-state", "--screenshot", "--seed"});
constexpr auto guests_flags = std::to_array<std::string_view>({"--lag"});

// Each of those named has a value.
Command without(const Command& flags, std::span<const std::string_view> names) {
    Command kept;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        if (!std::ranges::contains(names, flags[i].substr(0, flags[i].find('=')))) {
            kept.push_back(flags[i]);
        } else if (!flags[i].contains('=')) {
            ++i;
        }
    }
    return kept;
}

bool has_flag(const Command& flags, std::string_view name) { return without(flags, {&name, 1}) != flags; }

class LinkedWindows {
public:
    LinkedWindows(const Launcher& launcher, const fs::path& program) : launcher_(launcher), program_(program) {}
    LinkedWindows(const LinkedWindows&) = delete;
    LinkedWindows& operator=(const LinkedWindows&) = delete;
    ~LinkedWindows() {
        for (platform::ChildProcess& window : windows_) {
            if (!window.status()) window.kill();
        }
    }

    /// The first is the host.
    [[nodiscard]] Expected<> open(Command flags) {
        const auto output = windows_.empty() ? platform::ChildOutput::pipe : platform::ChildOutput::shared;
        return launcher_.command(program_, std::move(flags))
            .and_then([&](const Command& words) { return platform::ChildProcess::start(words, {.output = output}); })
            .transform([&](platform::ChildProcess window) { windows_.push_back(std::move(window)); });
    }

    /// Empty if the host has ended without one.
    [[nodiscard]] std::string await_invitation() {
        constexpr std::string_view mark = "invite=";
        while (goes_on()) {
            const std::size_t start = printed_.find(mark);
            const std::size_t end = printed_.find_first_of("\r\n", start);
            if (end != std::string::npos) return printed_.substr(start, end - start).substr(mark.size());
        }
        return "";
    }

    [[nodiscard]] int await_end() {
        while (goes_on()) printed_.clear();
        for (platform::ChildProcess& window : windows_) {
            if (const int status = window.status().value_or(1); status != 0) return status;
        }
        return 0;
    }

private:
    using Clock = std::chrono::steady_clock;

    // Ctrl-C reaches the games too, and they have a moment to store their data.
    bool goes_on() {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        if (platform::InterruptHandler::take()) deadline_ = std::min(deadline_, Clock::now() + std::chrono::seconds(3));
        const bool running = std::ranges::any_of(windows_, [](auto& window) { return !window.status(); });
        for (std::string text; !(text = windows_.front().take_output()).empty(); printed_ += text) {
            std::fwrite(text.data(), 1, text.size(), stdout);
            std::fflush(stdout);
        }
        return running && Clock::now() < deadline_;
    }

    const Launcher& launcher_;
    const fs::path& program_;
    platform::InterruptHandler interrupts_;
    std::vector<platform::ChildProcess> windows_;
    std::string printed_;
    Clock::time_point deadline_ = Clock::time_point::max();
};

}  // namespace

Expected<int> play_linked(const Launcher& launcher, const fs::path& program, int players, const Command& flags,
                          const fs::path& guests_data) {
    Command host = without(flags, guests_flags);
    if (!has_flag(flags, "--host")) host.insert(host.end(), {"--host", "127.0.0.1:0"});
    if (!has_flag(flags, "--players")) host.insert(host.end(), {"--players", std::to_string(players)});
    LinkedWindows windows(launcher, program);
    if (auto opened = windows.open(host); !opened) return fail(opened.error());

    const std::string invitation = windows.await_invitation();
    for (int player = 2; player <= players && !invitation.empty(); ++player) {
        Command guest = without(flags, hosts_flags);
        const std::string data = cook::utf8_path(guests_data / std::to_string(player));
        guest.insert(guest.end(), {"--join", invitation, "--data-dir", data});
        if (auto opened = windows.open(guest); !opened) return fail(opened.error());
    }
    return windows.await_end();
}

}  // namespace rondo::project
