#pragma once

#include <rondo/state/document/diff.hpp>

namespace rondo::detail {

/// A value of today's, to set against one that an earlier build stored.
struct CurrentValue {
    const Type& type;
    const void* value;
    /// Null, or a default value of the type, which is used up. With one, a struct whose `saved_version` has changed is
    /// compared as its migration leaves it.
    void* scratch = nullptr;
};

/// As `diff`, but only in the fields that both builds have, with types that can be compared. Names are matched as a
/// load matches them, and the stored side of a line comes first.
void diff_common_fields(const Document& stored, const CurrentValue& today, std::string_view name, std::size_t most,
                        Differences& found);

}  // namespace rondo::detail
