#include <rondo/base/containers/chunked_grid.hpp>
#include <rondo/state/document/grid_from_list.hpp>

namespace rondo::detail {
namespace {

struct GridFields {
    GridFields(const Type& type, void* grid)
        : size(*static_cast<Vec2i*>(field(grid, type.fields[0]))), cells(chunk_table(field(grid, type.fields[1]))) {}

    static void* field(void* grid, const Type::Field& field) { return static_cast<std::byte*>(grid) + field.offset; }

    Vec2i& size;
    ChunkTable& cells;
};

}  // namespace

bool is_chunked_grid(const Type& type) {
    return type.kind == Type::Kind::record && type.fields.size() == 2 && type.fields[1].type->chunked &&
           type.name.starts_with("ChunkedGrid<");
}

void grid_from_cells(SchemaResolver& resolver, const Type& type, void* grid, CellReader read) {
    const GridFields own(type, grid);
    ChunkTable cells(own.cells.layout());
    read(*type.fields[1].type, &cells);
    const auto count = static_cast<int>(cells.size());
    if (count > 0 && (own.size.x == 0 || count % own.size.x != 0)) {
        return resolver.mismatch(
            format_text("was a list of {}, which does not fill rows of {} (give the grid its width where it is "
                        "declared, or write a migrate)",
                        count, own.size.x));
    }
    own.size.y = count > 0 ? count / own.size.x : 0;
    own.cells = std::move(cells);
}

void grid_from_rows(SchemaResolver& resolver, const Type& type, void* grid, std::size_t rows, CellReader read) {
    const GridFields own(type, grid);
    const ChunkLayout& layout = own.cells.layout();
    ChunkTable cells(layout);
    std::size_t columns = 0;
    bool even = true;
    for (std::size_t y = 0; y < rows; ++y) {
        const SchemaResolver::PathScope at(resolver, y);
        ChunkTable row(layout);
        read(*type.fields[1].type, &row);
        if (y == 0) columns = row.size();
        even = even && row.size() == columns;
        row.walk(0, even ? columns : 0, [&](const void* first, std::size_t count) {
            const auto* next = static_cast<const std::byte*>(first);
            cells.append(count, [&](void* to, std::size_t run) {
                std::memcpy(to, next, run * layout.size);
                next += run * layout.size;
            });
        });
    }
    if (!even) return resolver.mismatch("had rows of different lengths");
    own.size = {static_cast<int>(columns), static_cast<int>(rows)};
    own.cells = std::move(cells);
}

}  // namespace rondo::detail
