#include <ranges>

#include <rondo/hunt/findings/fault.hpp>
#include <rondo/hunt/unreached.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/process/child_process.hpp>
#include <rondo/platform/sandbox/instruments.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>

namespace rondo::detail::hunt {
namespace {

Expected<std::string> output_of(const std::vector<std::string>& command) {
    auto child = platform::ChildProcess::start(command, {.output = platform::ChildOutput::pipe});
    if (!child) return fail("{}; install LLVM's tools", child.error().message);
    std::string text = child->read_output();
    if (child->wait() != 0) return fail("{} has failed; it must be of Clang's version", command[0]);
    return text;
}

}  // namespace

std::vector<UnreachedLines> read_lcov(std::string_view text, std::string_view project) {
    std::vector<UnreachedLines> files;
    std::size_t range_at = 0;  // where the last line of the open range is written; 0 if none is open
    for (const auto part : std::views::split(text, '\n')) {
        const std::string_view line(part);
        if (line.starts_with("SF:")) {
            files.push_back({path_within(project, line.substr(3))});
            range_at = 0;
        }
        if (!line.starts_with("DA:") || files.empty()) continue;
        UnreachedLines& file = files.back();
        file.lines += 1;
        if (!line.ends_with(",0")) {
            range_at = 0;
            continue;
        }
        file.unreached += 1;
        const std::string_view number = line.substr(3, line.size() - 5);
        if (range_at != 0) {
            file.ranges.erase(range_at).append("-").append(number);
        } else {
            range_at = file.ranges.append(file.ranges.empty() ? "" : ", ").append(number).size();
        }
    }
    return files;
}

Expected<std::vector<UnreachedLines>> find_unreached_lines(std::span<const std::uint64_t> totals,
                                                           const std::string& folder, std::string_view project) {
    const std::span<std::uint64_t> counters = platform::region_counters();
    for (std::size_t index = 0; index < totals.size(); ++index) counters[index] += totals[index];
    const std::string raw = folder + "/coverage.profraw";
    const std::string merged = folder + "/coverage.profdata";
    const Expected<std::string> lcov =
        platform::write_file(raw, platform::raw_profile())
            .and_then([&] { return output_of({"llvm-profdata", "merge", raw, "-o", merged}); })
            .and_then([&](const std::string&) {
                return output_of({"llvm-cov", "export", "--format=lcov", "--skip-functions", "--skip-branches",
                                  "--instr-profile", merged, platform::program_path()});
            });
    for (const std::string& file : {raw, merged}) std::ignore = platform::remove_file(file);
    return lcov.transform([&](const std::string& text) { return read_lcov(text, project); });
}

}  // namespace rondo::detail::hunt
