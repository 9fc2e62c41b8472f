#include <algorithm>
#include <cstdio>

#include <rondo/hunt/progress.hpp>
#include <rondo/hunt/search/cell_finder.hpp>
#include <rondo/hunt/unreached.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/process/terminal.hpp>

namespace rondo::detail::hunt {
namespace {

std::string counted(std::size_t count, std::string_view thing) {
    return format_text("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string roughly(double count) {
    if (count < 1e4) return format_text("{:.0f}", count);
    return count < 1e6 ? format_text("{:.0f}k", count / 1e3) : format_text("{:.1f}M", count / 1e6);
}

}  // namespace

double Progress::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

void Progress::show(std::size_t cells, bool last) {
    const double now = seconds();
    if (now < due_ && !last) return;
    const bool on_terminal = platform::log_output() == platform::LogOutput::terminal;
    due_ = now + (on_terminal ? 0.25 : std::clamp(now, 4.0, 30.0));

    const auto ticks = static_cast<double>(search_.ticks());
    std::string line = format_text("{:.0f} s: {} ticks ({} a second), {} states, {}/{} scenes", now, roughly(ticks),
                                   roughly(ticks / now), roughly(static_cast<double>(cells)),
                                   std::ranges::count(search_.scenes_seen.all(), true), search_.scenes_seen.size());
    if (const std::vector<std::uint64_t> totals = search_.total_counters(); !totals.empty())
        line += format_text(", {} branches", std::ssize(totals) - std::ranges::count(totals, 0U));
    line += ", " + counted(findings_.faults(), "fault");
    if (!on_terminal || last) return say(line);
    std::fputs(("\r" + line + "\x1B[K").c_str(), stderr);
    line_open_ = true;
}

void Progress::say(std::string_view line) {
    if (std::exchange(line_open_, false)) std::fputs("\r\x1B[K", stderr);
    log_line("{}", line);
}

Expected<> Progress::list_unreached() {
    constexpr std::size_t most_files = 12;
    constexpr std::size_t longest_line = 160;
    const HuntOptions& options = search_.options;
    const std::string path = options.output + "/unreached.txt";
    std::string scenes;
    for (std::size_t scene = 0; scene < search_.scenes_seen.size(); ++scene) {
        if (!search_.scenes_seen[scene])
            scenes.append(scenes.empty() ? "" : ", ").append(search_.target.types.all()[scene]->name);
    }
    std::string text = "scenes never reached: " + (scenes.empty() ? "none" : scenes);
    say(text);
    text += '\n';

    const std::vector<std::uint64_t> totals = search_.total_counters();
    auto files = totals.empty() ? fail("the game was built without counters")
                                : find_unreached_lines(totals, options.output, options.project);
    if (!files) {
        say("note: there is no list of the lines never reached: " + files.error().message);
        return platform::write_file(path, bytes_of(text));
    }
    UnreachedLines all;
    for (const UnreachedLines& file : *files) {
        all.lines += file.lines;
        all.unreached += file.unreached;
    }
    std::erase_if(*files, [](const UnreachedLines& file) { return file.unreached == 0; });
    std::ranges::stable_sort(*files, std::greater(), &UnreachedLines::unreached);
    const std::string heading = format_text("lines never reached: {} of {}", all.unreached, all.lines);
    say(heading);
    text += heading + '\n';
    for (std::size_t shown = 0; const UnreachedLines& file : *files) {
        const std::string line = format_text("  {}: {}", file.file, file.ranges);
        text += line + '\n';
        if (++shown <= most_files)
            say(line.size() <= longest_line ? line : line.substr(0, line.rfind(',', longest_line)) + ", ...");
    }
    if (files->size() > most_files) say(format_text("  and more, in {}", path));
    return platform::write_file(path, bytes_of(text));
}

Expected<> Progress::list_fields() const {
    using Kind = FieldTable::Field::Kind;
    std::string text;
    for (std::size_t index = 0; index < search_.histories.size(); ++index) {
        const FieldTable::Field& field = search_.target.table.fields()[index];
        const FieldHistory& history = search_.histories[index];
        if (history.variety() < 2) continue;
        text += format_text("{:<10} {}",
                            type_of<FieldRole>().enumerators.name_of(std::to_underlying(role_of(field, history))),
                            field.path);
        if (field.kind != Kind::name) {
            const bool is_sum = field.listed && field.kind != Kind::point;
            text += format_text("{}: {:.7g} to {:.7g}{}", field.kind == Kind::size ? ".size" : "", history.lowest,
                                history.highest, is_sum ? " in all" : "");
        }
        text += '\n';
    }
    return platform::write_file(search_.options.output + "/fields.txt", bytes_of(text));
}

void Progress::list_findings() {
    for (const Finding& finding : findings_.all()) {
        const Bytes script =
            platform::read_file(finding.folder + "script.txt", InputScript::max_size).value_or(Bytes());
        const Bytes report =
            platform::read_file(finding.folder + "report.txt", InputScript::max_size).value_or(Bytes());
        say(format_text("{}: {}; {}", finding.folder.substr(0, finding.folder.size() - 1),
                        text_of(report).substr(0, text_of(report).find('\n')),
                        counted(static_cast<std::size_t>(std::ranges::count(text_of(script), '\n')), "line")));
    }
}

}  // namespace rondo::detail::hunt
