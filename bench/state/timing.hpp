#pragma once

#include <rondo/base/error.hpp>

#include "support/report.hpp"

namespace bench {

/// The CPU seconds that this thread spends on some work.
double seconds_of(auto work) {
    const double start = thread_seconds();
    work();
    return thread_seconds() - start;
}

inline void require(bool holds, std::string_view what) {
    if (!holds) rondo::exit_with({rondo::format_text("the benchmark is wrong: {}", what)});
}

/// The cases of large_states.cpp.
void large_state_cases(const Report& report);

}  // namespace bench
