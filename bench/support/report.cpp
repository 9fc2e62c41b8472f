#include "support/report.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include <rondo/base/error.hpp>

namespace bench {

Report::Report(int argc, char** argv, std::initializer_list<std::string_view> cases) {
    for (int i = 1; i < argc; ++i) {
        const std::string_view word = argv[i];
        if (word == "--json") {
            json_ = true;
        } else if (std::ranges::contains(cases, word)) {
            chosen_.emplace_back(word);
        } else {
            std::string known;
            for (const std::string_view name : cases) known += rondo::format_text(" {}", name);
            rondo::log_line("error: '{}' is neither --json nor one of the cases:{}", word, known);
            std::exit(2);
        }
    }
}

bool Report::wants(std::string_view name) const { return chosen_.empty() || std::ranges::contains(chosen_, name); }

void Report::print(std::string_view name, std::string_view unit, std::initializer_list<Figure> figures) const {
    using rondo::format_text;
    std::string line = json_ ? format_text(R"({{"case": "{}", "unit": "{}")", name, unit) : format_text("{:<12}", name);
    for (const Figure& figure : figures) {
        RONDO_ASSERT(figure.who != "limit" || !figure.is.empty(), "{}: say what its limit is, after the cost", name);
        if (json_) {
            line += format_text(R"(, "{}": {:.5g})", figure.who, figure.cost);
            if (!figure.is.empty()) line += format_text(R"(, "{}_is": "{}")", figure.who, figure.is);
            continue;
        }
        line += format_text("  {} {:.4g} {}", figure.who, figure.cost, unit);
        if (&figure != figures.begin()) line += format_text(" ({:.2f}x ours)", figure.cost / figures.begin()->cost);
    }
    for (const Figure& figure : figures) {
        if (!json_ && !figure.is.empty()) line += format_text("; {} is {}", figure.who, figure.is);
    }
    fmt::println("{}{}", line, json_ ? "}" : "");
    std::fflush(stdout);
}

double median(std::vector<double> samples) {
    RONDO_ASSERT(!samples.empty(), "median() needs at least one sample");
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

}  // namespace bench
