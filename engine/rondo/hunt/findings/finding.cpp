#include <algorithm>
#include <ranges>

#include <rondo/hunt/findings/finding.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/process/terminal.hpp>

namespace rondo::detail::hunt {
namespace {

using Words = std::vector<std::string>;

std::string command_line(std::initializer_list<Words> parts) {
    std::string line = " ";
    for (const Words& part : parts) {
        for (const std::string& word : part) line += ' ' + platform::shell_word(word);
    }
    return line + '\n';
}

Words flags_to_play(const Finding& finding, std::uint64_t last_tick) {
    Words flags{"--headless", "--script", finding.folder + "script.txt", "--ticks", format_text("{}", last_tick)};
    if (finding.failing.run.start.save > 0)
        flags.insert(flags.end(), {"--load-state", finding.folder + std::string(start_file)});
    return flags;
}

// Gives what it printed. One that is known to hang in its last tick is not waited for.
std::string run_engine(const Target& target, const Words& flags, std::optional<std::uint64_t> hangs_at) {
    const platform::SharedArray<std::atomic<std::uint64_t>> tick;
    platform::Fork child = platform::Fork::start(
        [&] { target.game.run(flags, [&](std::uint64_t done) { *tick = done + 1; }); }, platform::Fork::Output::kept);
    std::uint64_t last_tick = 0;
    for (int waits = 0; !child.wait(100); ++waits) {
        if (std::exchange(last_tick, *tick) != last_tick) waits = 0;
        if (waits > (hangs_at && last_tick >= *hangs_at ? 3 : 300)) child.kill();
    }
    return child.output();
}

// Leaves out what every run prints, and what a sanitiser says of the engine's frames and of its own memory.
std::string without_clutter(std::string_view output) {
    std::string kept;
    for (const auto part : std::views::split(output.substr(0, output.find("Shadow bytes around")), '\n')) {
        const std::string_view line(part);
        const bool is_engines = line.starts_with("    #") && line.contains(" rondo::");
        if (!is_engines && !line.starts_with("tick=") && !line.starts_with("the run up to here is recorded"))
            kept.append(line) += '\n';
    }
    kept.erase(kept.find_last_not_of('\n') + 1);
    return kept.empty() ? kept : kept + '\n';
}

}  // namespace

std::string describe(const Fault& fault) {
    const Suspicion& what = fault.suspicion;
    std::string text =
        format_text("{}\n\ntick: {}{}\n", fault.headline(), fault.tick,
                    std::array{"", ", as it is drawn", ", as the game closes"}[std::to_underlying(what.phase)]);
    const bool names_field = what.kind >= FaultKind::nan && what.kind <= FaultKind::bad_save;
    if (names_field && !what.subject.contains(' ')) text += format_text("field: {}\n", what.subject);

    if (!fault.stack.empty()) text += "stack:\n";
    for (const StackFrame& frame : std::span(fault.stack).first(std::min<std::size_t>(fault.stack.size(), 24))) {
        const std::string_view place = frame.place;
        text += format_text("  {}{}{}\n", frame.function, place.empty() ? "" : "  ",
                            frame.own ? place : place.substr(place.rfind('/') + 1));
    }
    return text;
}

Expected<> Finding::write(const Target& target, const HuntOptions& options) const {
    const auto& [run, fault] = failing;
    const FaultKind kind = fault.suspicion.kind;
    const std::string script = script_text(run);
    const auto lines = std::ranges::count(script, '\n');
    std::string report = describe(fault);
    if (kind == FaultKind::reached) report += format_text("condition: {}\n", options.reach);
    report += format_text("script: {} line{}{}\n", lines, lines == 1 ? "" : "s",
                          first_lines > run.lines.size() ? format_text(", shrunk from {}", first_lines) : "");
    if (fault.suspicion.twinned && is_fatal(kind))
        report += "\nIt came in a copy of the game that had been saved and loaded.\n";
    if (!repeats) {
        report +=
            "\nIt did not come again in a fresh process, so it depends on the runs that came before. Look for a "
            "static, "
            "a global or an uninitialised value.\n";
    }

    const Words& own = target.game.flags;
    report += "\nTo reproduce it, with the code as it is then:\n";
    report += command_line({options.command,
                            {"--play", folder + "script.txt"},
                            kind == FaultKind::reached ? Words{"--reach", options.reach} : Words(),
                            own.empty() ? Words() : Words{"--"},
                            own});
    const bool needs_check = fault.suspicion.twinned ||
                             (kind >= FaultKind::nan && kind <= FaultKind::nondeterminism && kind != FaultKind::growth);
    report += "\nTo play it in the game that was hunted, as in a debugger:\n";
    report += command_line({{target.game.program},
                            own,
                            flags_to_play(*this, run.last_tick),
                            needs_check ? Words{"--check-determinism"} : Words()});
    report += "\nTo watch it:\n" + command_line({{target.game.program, "--replay", folder + "run.replay"}}) + notes;

    const std::string save = folder + std::string(start_file);
    return platform::write_file(folder + "script.txt", bytes_of(script))
        .and_then([&] {
            return run.start.save > 0 ? platform::write_file(save, target.saves[run.start.save - 1])
                                      : platform::remove_file(save);
        })
        .and_then([&] { return platform::write_file(folder + "report.txt", bytes_of(report)); });
}

void Finding::record(const Target& target) {
    const auto& [run, fault] = failing;
    const bool is_stuck = fault.suspicion.kind == FaultKind::hang || fault.suspicion.kind == FaultKind::memory;
    const std::string picture = folder + "last.png";
    std::ignore = platform::remove_file(picture);

    Words flags = flags_to_play(*this, run.last_tick);
    flags.insert(flags.end(), {"--record", folder + "run.replay"});
    std::string output =
        without_clutter(run_engine(target, flags, is_stuck ? std::optional(run.last_tick) : std::nullopt));
    if (fault.suspicion.kind != FaultKind::reached && !output.empty()) notes += "\nWhat the game printed:\n" + output;

    // The last frame that there is: a tick that fails has none.
    const bool is_unfinished = is_fatal(fault.suspicion.kind) && fault.suspicion.phase != Phase::close;
    flags = flags_to_play(*this, run.last_tick - (is_unfinished && run.last_tick > run.start.tick ? 1 : 0));
    flags.insert(flags.end(), {"--screenshot", picture});
    output = run_engine(target, flags, {});
    if (!platform::file_exists(picture))
        notes += "\nThere is no last.png, since the game could not draw one:\n" + output;
}

}  // namespace rondo::detail::hunt
