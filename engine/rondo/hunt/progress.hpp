#pragma once

#include <chrono>

#include <rondo/hunt/findings/findings.hpp>

namespace rondo::detail::hunt {

/// What a hunt prints on standard error. On a terminal its progress is one line that is rewritten, and anywhere else
/// a line now and then.
class Progress {
public:
    /// Borrows both, and starts the clock.
    Progress(const Search& search, const Findings& findings) : search_(search), findings_(findings) {}

    [[nodiscard]] double seconds() const;
    /// Shows how the search stands, if that is due or is the `last` time.
    void show(std::size_t cells, bool last = false);
    /// Prints a line that stays.
    void say(std::string_view line);
    /// Says what was never reached, and writes all of that to unreached.txt.
    [[nodiscard]] Expected<> list_unreached();
    /// Writes fields.txt: what each field that changed was taken for, and how far it went.
    [[nodiscard]] Expected<> list_fields() const;
    /// Says where each finding is.
    void list_findings();

private:
    const Search& search_;
    const Findings& findings_;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    double due_ = 1;
    bool line_open_ = false;
};

}  // namespace rondo::detail::hunt
