#pragma once

#include <rondo/hunt/findings/trials.hpp>
#include <rondo/hunt/search/field_history.hpp>

namespace rondo::detail::hunt {

/// Makes a failing run as short and as plain as it can: first in lines, then in ticks. It ends when no edit helps, or
/// when the trials give up. The result has passed only brief checks.
[[nodiscard]] FailingRun shrink(const Target& target, Trials& trials, FailingRun known,
                                const std::vector<FieldHistory>& histories);

}  // namespace rondo::detail::hunt
