#include "rondo/cook_command.hpp"

#include <chrono>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <rondo/platform/files.hpp>
#include <rondo/platform/process/child_process.hpp>

#include "cook/cooker.hpp"
#include "rondo/make_rule.hpp"

namespace rondo::tool {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

// One line that is written over on a terminal. A log gets a line now and then, and so none for a short cook.
class ProgressLine {
public:
    void operator()(std::size_t done, std::size_t count) {
        if (done == count && terminal_) std::fputs("\r\x1B[K", stderr);
        if (done == count || SteadyClock::now() - shown_ < (terminal_ ? 100ms : 2s)) return;
        shown_ = SteadyClock::now();
        fmt::print(stderr, "{}cooking: {} of {} files{}", terminal_ ? "\r" : "", done, count, terminal_ ? "" : "\n");
    }

private:
    bool terminal_ = isatty(fileno(stderr)) != 0;
    SteadyClock::time_point shown_ = SteadyClock::now();
};

void print_report(const CookCommand& command, const cook::CookReport& report, bool with_notes) {
    for (const std::string& note : with_notes ? report.notes : std::vector<std::string>()) log_line("note: {}", note);
    for (const Error& error : report.errors) log_line("error: {}", error.message);
    if (command.quiet) return;
    if (report.written) {
        log_line("{}: {} files in {} bytes; {} imported", command.output, report.files,
                 cook::Stamp::of(command.output).size, report.imported);
    } else if (report.errors.empty()) {
        log_line("{}: {} files, up to date", command.output, report.files);
    }
}

void keep_cooking(const CookCommand& command, cook::Cooker& cooker) {
    const auto input = command.until_eof ? std::optional(platform::StandardInput()) : std::nullopt;
    const auto ended = [&] { return input && input->ended(); };
    const auto look = [&] { return cooker.snapshot(); };
    std::vector<std::string> notes;
    std::optional<std::uint64_t> sources = look().checksum;
    for (bool first = true; sources; first = false) {
        const cook::CookReport report = cooker.cook();
        // The build has just shown the first cook's notes.
        print_report(command, report, first ? !command.quiet : report.notes != notes);
        notes = report.notes;
        if (command.notify) {
            std::puts(command.output.c_str());
            std::fflush(stdout);
        }
        sources = cook::wait_for_change(*sources, look, ended);
    }
}

}  // namespace

int CookCommand::run() const try {
    cook::CookOptions options{folders[0], output, jobs, allow_missing, watch};
    options.more_folders.assign(folders.begin() + 1, folders.end());
    if (!quiet) options.progress = ProgressLine();
    cook::Cooker cooker(std::move(options));
    if (watch) {
        keep_cooking(*this, cooker);
        return 0;
    }

    cook::CookReport report = cooker.cook();
    if (report.errors.empty() && !depfile.empty()) {
        const Expected<> written = platform::write_file(depfile, bytes_of(make_rule(output, cooker.inputs())));
        if (!written) report.errors.push_back(written.error());
    }
    print_report(*this, report, true);
    return report.errors.empty() ? 0 : 1;
} catch (const std::bad_alloc&) {
    log_line("error: {}: needs more memory than there is; remove some assets, or cook with --jobs 1", folders[0]);
    return 1;
}

}  // namespace rondo::tool
