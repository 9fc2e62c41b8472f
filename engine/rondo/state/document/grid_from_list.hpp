#pragma once

#include <rondo/state/document/schema_resolver.hpp>

// Reads a `ChunkedGrid` from the list that its field used to be. If that does not fit, the grid keeps its default.
namespace rondo::detail {

/// Reads the next stored list into a `ChunkedList` of this type.
using CellReader = Callback<const Type&, void*>;

[[nodiscard]] bool is_chunked_grid(const Type& type);
/// From all the cells, row by row. The grid keeps the width that it has.
void grid_from_cells(SchemaResolver& resolver, const Type& type, void* grid, CellReader read);
/// From so many lists of one length.
void grid_from_rows(SchemaResolver& resolver, const Type& type, void* grid, std::size_t rows, CellReader read);

}  // namespace rondo::detail
