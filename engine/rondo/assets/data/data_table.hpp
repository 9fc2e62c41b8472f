#pragma once

#include <rondo/state/document/document.hpp>
#include <rondo/state/reflect/type.hpp>

namespace rondo::detail {

/// Whether a row of values that would be passed over as a title or as the headings is an error.
enum class TopRows : std::uint8_t { checked, unchecked };

/// Sets a list or a map from a spreadsheet's rows. The error names the row and the column.
///
/// Only the game's struct can say whether "007" is a number, so the cooker keeps both readings. The table is a list of
/// rows; a row is a list of its number and then its cells. A cell is its text, or a list of its text and what else it
/// can be read as: a value, or a text that says why it is not clear which.
[[nodiscard]] Expected<> from_table(const Document& table, const Type& type, void* value,
                                    TopRows top = TopRows::checked);

}  // namespace rondo::detail
