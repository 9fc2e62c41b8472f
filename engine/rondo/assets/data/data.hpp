#pragma once

#include <rondo/pak/pak.hpp>
#include <rondo/state/reflect/boxed.hpp>

namespace rondo::detail {

enum class DataShape : std::uint8_t {
    tree,         ///< As JSON has it.
    loose_table,  ///< A `table` in the paks of the first release, which is read with `TopRows::unchecked`.
    table,        ///< As a spreadsheet has it; see assets/data/data_table.hpp.
};

/// Sets a new value from a data entry and gives it back, or else destroys it. The error names the file and the field.
[[nodiscard]] Expected<void*> read_data(ByteView entry, const Type& type, void* value, void (*destroy)(void* value));

/// How to make one type from a pak's entry. Its address stands for the type.
struct DataReader {
    PakKind kind;
    Expected<void*> (*create)(ByteView entry);
    void (*destroy)(void* value);
};

template <class T>
Expected<void*> create_from_data(ByteView entry) {
    return read_data(entry, type_of<T>(), create_boxed<T>(), destroy_boxed<T>);
}

/// A game's own struct comes from a data file. A type that has a kind of entry to itself specialises this.
template <class T>
inline constexpr DataReader data_reader{data_kind, create_from_data<T>, destroy_boxed<T>};

}  // namespace rondo::detail
