#pragma once

#include <map>
#include <string>
#include <vector>

#include <rondo/hunt/play/checks.hpp>

namespace rondo::detail::hunt {

/// A function that was running.
struct StackFrame {
    std::string function;
    std::string place;  ///< `src/main.cpp:12`; empty if the program does not say.
    bool own = false;   ///< Whether it is the game's, and not Rondo's or a library's.
};

/// A symptom, as people read it.
struct Fault {
    Suspicion suspicion;  ///< What finds it again.
    std::uint64_t tick = 0;
    std::string message;
    std::vector<StackFrame> stack;  ///< The innermost first.
    /// Two faults are one if this is equal: the kind, and the line of the game's code, the field or the words.
    std::string identity;

    /// That identity, as a folder's name: `assertion-main.cpp-42`.
    [[nodiscard]] std::string name() const;
    /// The message, with the line of the game's code if it does not have that.
    [[nodiscard]] std::string headline() const;
};

/// Turns symptoms into faults. It asks addr2line about each address once.
class Diagnoser {
public:
    /// Sources under `project` are named from there.
    explicit Diagnoser(std::string project) : project_(std::move(project)) {}

    /// `output` is what the process printed, if that was kept.
    [[nodiscard]] Fault diagnose(const Symptom& symptom, std::string_view output = {});

private:
    [[nodiscard]] std::vector<StackFrame> stack_of(const platform::Death& death);
    void look_up(const std::vector<std::uint64_t>& addresses);

    std::string project_;
    std::map<std::uint64_t, std::vector<StackFrame>> frames_;  // more than one where calls were inlined
};

/// A path from the project's folder, if it lies in that.
[[nodiscard]] std::string path_within(std::string_view project, std::string_view path);

}  // namespace rondo::detail::hunt
