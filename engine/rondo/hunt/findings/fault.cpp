#include <algorithm>
#include <charconv>
#include <filesystem>
#include <ranges>

#include <rondo/hunt/findings/fault.hpp>
#include <rondo/platform/process/child_process.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>

namespace rondo::detail::hunt {
namespace {

using DeathCause = platform::Death::Cause;

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.contains(part); });
}

// Without its parameters and the arguments of its templates.
std::string short_function(std::string_view function) {
    constexpr std::string_view unnamed = "(anonymous namespace)::";
    std::string name;
    for (int depth = 0; !function.empty(); function.remove_prefix(1)) {
        while (function.starts_with(unnamed) && function.size() > unnamed.size())
            function.remove_prefix(unnamed.size());
        const char c = function[0];
        const std::size_t last_operator = name.rfind("operator");
        const bool in_operator =
            last_operator != std::string::npos && depth == 0 && name.size() - last_operator < (c == '(' ? 9U : 10U);
        if (!in_operator && (c == '<' || c == '(')) ++depth;
        if (depth == 0) name += c;
        if (depth > 0 && (c == '>' || c == ')')) --depth;
    }
    while (name.ends_with(" const") || name.ends_with(" &")) name.erase(name.rfind(' '));
    for (std::size_t at = 0; (at = name.find(" const::")) != std::string::npos;) name.erase(at, 6);
    return name.contains("operator") ? name : name.substr(name.rfind(' ') + 1);
}

StackFrame frame_of(std::string_view function, std::string_view place, std::string_view project) {
    StackFrame frame{short_function(function)};
    place = place.substr(0, place.find(" (discriminator"));
    if (!place.starts_with("??") && !place.ends_with(":?")) frame.place = path_within(project, place);
    if (frame.place.ends_with(":0")) frame.place.resize(frame.place.size() - 2);
    const bool of_library = has_any(place, {"/include/", "engine/rondo/", "engine/overrides/", "compiler-rt/"});
    const auto begins = [&](std::string_view start) { return frame.function.starts_with(start); };
    const bool named_so = std::ranges::any_of(std::array{"rondo::", "std::", "fmt::", "_", "?", "operator"}, begins);
    frame.own = frame.place.empty()
                    ? !named_so
                    : !begins("rondo::") && !begins("std::") && (!of_library || place.starts_with(project));
    frame.own &= !has_any(place, {"engine/rondo/", "engine/overrides/"});
    return frame;
}

// The C++ library names its own header and function, and the condition comes last.
std::string abort_message(std::string_view output) {
    output = output.substr(0, output.find_last_not_of('\n') + 1);
    const std::string_view line = output.substr(output.rfind('\n') + 1);
    const std::size_t condition = line.find("Assertion '");
    if (condition == std::string_view::npos) return line.empty() ? "abort was called" : std::string(line);
    const std::string_view plainly = has_any(line, {"size()"})         ? "an index is out of range: "
                                     : has_any(line, {"empty()"})      ? "a container is empty: "
                                     : has_any(line, {"is_engaged()"}) ? "an optional is empty: "
                                                                       : "";
    return format_text("{}the a{}", plainly,
                       line.substr(condition + 1, line.size() - condition - (line.ends_with('.') ? 2 : 1)));
}

std::string message_of(const Symptom& symptom, std::string_view output) {
    std::string words(symptom.death.message.view());
    const std::string_view hook = std::array{"a tick", "draw", "destroy"}[std::to_underlying(symptom.phase)];
    if (!is_fatal(symptom.kind)) return words;
    switch (symptom.death.cause) {
        case DeathCause::failure:
            return words;
        case DeathCause::abort:
            return "crash: " + (words.empty() ? abort_message(output) : words);
        case DeathCause::sanitizer:
            return "sanitiser: " + words;
        case DeathCause::hang:
            return format_text("hang: {} does not end; look for a loop with no way out", hook);
        case DeathCause::memory:
            return "out of memory: the game passed its job's share; look for a loop that adds without end, or raise "
                   "--memory";
        case DeathCause::unknown:
            return output.empty() ? "crash: the process ended, or was killed, without a word"
                                  : "crash: " + abort_message(output);
        default:
            return "crash: " + words;
    }
}

// Where a process is stopped in a loop or a recursion is chance. The hook that it is in is not.
std::string whereabouts(const Symptom& symptom, const std::vector<StackFrame>& stack) {
    std::vector<std::string> own;
    const bool by_chance = symptom.kind >= FaultKind::hang || symptom.death.cause == DeathCause::stack_overflow;
    for (const StackFrame& frame : stack) {
        if (frame.own) own.push_back(by_chance || frame.place.empty() ? frame.function : frame.place);
    }
    if (own.empty()) return without_numbers(symptom.death.message.view());
    if (symptom.death.cause != DeathCause::stack_overflow) return by_chance ? own.back() : own.front();
    return *std::ranges::min_element(own.begin() + std::ssize(own) / 2, own.end());
}

}  // namespace

std::string path_within(std::string_view project, std::string_view path) {
    const std::string plain = std::filesystem::path(path).lexically_normal().string();
    const bool is_within = !project.empty() && plain.starts_with(std::string(project) + '/');
    return is_within ? plain.substr(project.size() + 1) : plain;
}

std::string Fault::name() const {
    constexpr std::size_t longest = 60;
    const std::size_t space = std::min(identity.find(' '), identity.size());
    std::string_view rest = std::string_view(identity).substr(space);
    if (is_fatal(suspicion.kind))
        rest = rest.substr(0, rest.find('\n')).substr(rest.substr(0, rest.find('\n')).rfind('/') + 1);
    std::string name;
    for (const char c : identity.substr(0, space) + ' ' + std::string(rest)) {
        const bool is_plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.';
        if (name.size() < longest && (is_plain || !name.ends_with('-'))) name += is_plain ? c : '-';
    }
    return name.substr(0, name.find_last_not_of("-.") + 1);
}

std::string Fault::headline() const {
    const auto own = std::ranges::find(stack, true, &StackFrame::own);
    if (own == stack.end() || own->place.empty() || message.contains(own->place)) return message;
    return format_text("{}, at {}", message, own->place);
}

void Diagnoser::look_up(const std::vector<std::uint64_t>& addresses) {
    std::vector<std::string> command{"addr2line", "-afiC", "-e", platform::program_path()};
    for (const std::uint64_t address : addresses) command.push_back(format_text("{:#x}", address));
    auto child = platform::ChildProcess::start(command, {.output = platform::ChildOutput::pipe});
    if (!child) exit_with(fail("{}; a hunt needs it, from binutils", child.error().message).error());
    // Each address is followed by two lines for each function.
    std::vector<StackFrame>* frames = nullptr;
    std::string_view function;
    const std::string text = child->read_output();
    for (const auto part : std::views::split(text, '\n')) {
        const std::string_view line(part);
        if (std::uint64_t address = 0; line.starts_with("0x") && function.empty()) {
            std::from_chars(line.data() + 2, line.data() + line.size(), address, 16);
            frames = &frames_[address];
        } else if (function.empty()) {
            function = line;
        } else if (frames != nullptr) {
            frames->push_back(frame_of(std::exchange(function, {}), line, project_));
        }
    }
}

std::vector<StackFrame> Diagnoser::stack_of(const platform::Death& death) {
    const auto addresses = std::span(death.stack).first(death.depth);
    std::vector<std::uint64_t> unknown;
    for (const std::uint64_t address : addresses) {
        if (frames_.try_emplace(address).second) unknown.push_back(address);
    }
    if (!unknown.empty()) look_up(unknown);

    std::vector<StackFrame> stack;
    for (const std::uint64_t address : addresses) std::ranges::copy(frames_[address], std::back_inserter(stack));
    const auto is_in = [](std::initializer_list<std::string_view> parts) {
        return [=](const StackFrame& frame) { return has_any(frame.function, parts); };
    };
    // The hunt itself lies at the outer end, and the catching of the fault at the inner.
    stack.erase(std::ranges::find_if(stack, is_in({"hunt::Playthrough", "hunt::Checker", "hunt::Rollouts"})),
                stack.end());
    if (std::ranges::contains(stack, true, &StackFrame::own)) {
        while (!stack.back().own) stack.pop_back();
    }
    const auto own = std::ranges::find(stack, true, &StackFrame::own);
    const auto catching = std::ranges::find_last_if(
        stack.begin(), own, is_in({"rondo::platform::", "assertion_failed", "run_failure_hooks", "san_", "san::"}));
    if (!catching.empty()) stack.erase(stack.begin(), catching.begin() + 1);
    return stack;
}

Fault Diagnoser::diagnose(const Symptom& symptom, std::string_view output) {
    Fault fault{.suspicion = {symptom.kind, symptom.phase, symptom.twinned, std::string(symptom.subject.view())},
                .tick = symptom.tick,
                .message = message_of(symptom, output),
                .stack = stack_of(symptom.death)};
    if (const std::size_t at = fault.message.find(project_ + '/'); at != std::string::npos && !project_.empty())
        fault.message.erase(at, project_.size() + 1);
    fault.identity = format_text("{} {}", type_of<FaultKind>().enumerators.name_of(std::to_underlying(symptom.kind)),
                                 is_fatal(symptom.kind) ? whereabouts(symptom, fault.stack) : fault.suspicion.subject);
    // One line of the game may fail two of the engine's assertions.
    if (symptom.kind == FaultKind::assertion)
        fault.identity += '\n' + fault.message.substr(fault.message.rfind('(') + 1);
    return fault;
}

}  // namespace rondo::detail::hunt
