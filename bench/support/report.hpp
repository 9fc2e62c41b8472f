#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

/// One contender's cost in a case. Lower is better.
struct Figure {
    std::string_view who;  ///< `rondo` first, then the peers and `limit`.
    double cost;
    std::string_view is{};  ///< What it does, in a few words with no quotation mark. A `limit` must say.
};

/// A benchmark's command line, `[--json] [CASE...]`, and its output.
class Report {
public:
    /// Exits with status 2 on an unknown flag, or on a case that is not among `cases`.
    Report(int argc, char** argv, std::initializer_list<std::string_view> cases);

    /// Whether the command line asks for this case.
    [[nodiscard]] bool wants(std::string_view name) const;
    /// Prints one line on standard output: JSON, or text with each ratio to Rondo. All else goes to standard error.
    /// In JSON, what `limit` does is under `limit_is`.
    void print(std::string_view name, std::string_view unit, std::initializer_list<Figure> figures) const;

private:
    bool json_ = false;
    std::vector<std::string> chosen_;
};

/// The middle sample, which a noisy neighbour moves least.
[[nodiscard]] double median(std::vector<double> samples);

/// CPU seconds that the calling thread has used.
[[nodiscard]] double thread_seconds();

}  // namespace bench
