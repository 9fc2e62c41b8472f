// The CPU time of a tick of `rondo hunt`, with all that the search does for it, beside that of the same tick alone.
#include <rondo/base/parse.hpp>
#include <rondo/platform/process/child_process.hpp>

#include "support/report.hpp"

namespace {

using namespace rondo;

constexpr std::string_view bare_is = "the same ticks in the same build, with no search";

// From the hunt's last line, which is all `name=number`.
double figure(const std::string& line, const std::string& name) {
    const std::size_t at = (' ' + line).find(' ' + name + '=');
    const std::string rest = at != std::string::npos ? line.substr(at + name.size() + 1) : "";
    const std::optional<double> value = detail::parse_real(rest.substr(0, rest.find_first_of(" \n")));
    if (!value) exit_with(fail("the hunt gave no figure for {}", name).error());
    return *value;
}

}  // namespace

int main(int argc, char** argv) {
    const bench::Report report(argc, argv, {"arena", "lantern"});
    for (const std::string game : {"arena", "lantern"}) {
        if (!report.wants(game)) continue;
        auto hunt = platform::ChildProcess::start({RONDO, "hunt", SOURCE_DIR, "--game", game, "--ticks", "600000",
                                                   "--jobs", "1", "--measure", "-o", BENCH_FOLDER "/" + game},
                                                  {.output = platform::ChildOutput::pipe});
        if (!hunt) exit_with(hunt.error());
        const std::string line = hunt->read_output();
        const double to_microseconds = 1e6 / figure(line, "ticks");
        report.print(game, "us",
                     {{"rondo", figure(line, "cpu") * to_microseconds},
                      {"limit", figure(line, "bare") * to_microseconds, bare_is}});
    }
}
