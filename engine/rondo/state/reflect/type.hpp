#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/base/callback.hpp>
#include <rondo/base/error.hpp>
#include <rondo/base/sealed.hpp>
#include <rondo/state/reflect/enum_search.hpp>
#include <rondo/state/reflect/enumerators.hpp>
#include <rondo/state/reflect/names.hpp>

namespace rondo {
template <class T>
struct Kept;
template <class T>
class ChunkedList;
class SavedFields;
}  // namespace rondo

namespace rondo::detail {

struct Type;

/// Gives a type's table. It is a function so that a type can hold a list of itself.
using TypeRef = const Type& (*)();

/// Is shown `count` elements that lie side by side.
using RunVisitor = Callback<const void*, std::size_t>;
/// Sets one default element.
struct ElementFiller : Callback<void*> {
    template <class F>
    ElementFiller(const F& set, const bool* left_out = nullptr) : Callback(set), dropped(left_out) {}

    /// Whether the element that was last set is to be left out. An array and a variant cannot do that.
    [[nodiscard]] bool drops() const { return dropped != nullptr && *dropped; }

    const bool* dropped;
};

/// All that hashing, storing and showing a value need to know of its type. `type_of<T>()` makes it once, and plain
/// functions read it, so a game compiles one small table for each type and no walk at all.
struct Type {
    /// Saves hold these numbers, so new kinds go last.
    enum class Kind : std::uint8_t {
        boolean,
        signed_integer,
        unsigned_integer,
        real,
        text,
        record,    ///< Has `fields`.
        list,      ///< Has `element`, `count`, `walk` and `fill`, as the next three do.
        array,     ///< Has a fixed `length`.
        optional,  ///< Its length is 0 or 1.
        map,       ///< Its elements are records of a key and a value.
        variant,   ///< Has `fields` for its alternatives, `count` for the chosen one's index, `walk` and `fill`.
        blob,
        unmanaged,
    };

    struct Field {
        std::string name;
        const Type* type = nullptr;
        std::size_t offset = 0;
        void (*keep)(void* to, const void* from) = nullptr;  ///< Copies it. Null unless it is `Kept`.
    };

    /// Bytes of a value that hold numbers, with no padding between.
    struct Span {
        std::size_t offset = 0;
        std::size_t size = 0;
    };
    /// A span of a record, or else a value in it that is neither `flat` nor a record.
    struct Part {
        Span span{};
        const Type* type = nullptr;
    };

    Kind kind = Kind::record;
    std::string name{};
    std::string narrow_name{};  ///< Where `long` has 32 bits, its name with each `long` in it taken at that width.
    std::size_t size = 0;       ///< In memory.
    std::vector<Field> fields{};
    Enumerators enumerators{};  ///< An enum is an integer that has these.

    bool flat = false;  ///< Whether `spans` are the whole value.
    std::vector<Span> spans{};
    std::vector<Part> parts{};                ///< A record's flat form, in as few steps as can be.
    std::optional<std::size_t> fixed_size{};  ///< Of its flat form, if every value's is the same.
    std::size_t length = 0;
    bool has_kept = false;  ///< Whether it has a `Kept` field, or a struct that has.
    bool has_real = false;  ///< Whether it is a real, or has one in a field or an array.
    bool chunked = false;   ///< Whether it is a `ChunkedList`, whose elements are written through `chunk_table` alone.

    std::span<const Renamed> renamed{};
    int version = 0;  ///< Its `saved_version`.
    void (*migrate)(void* value, const SavedFields& old) = nullptr;
    /// Null, or whether fields that were read from a file agree with one another.
    bool (*well_formed)(const void* value) = nullptr;

    TypeRef element = nullptr;
    bool writable = true;  ///< False if a write to what `walk` shows would break a set's order, or reach only a copy.
    std::size_t (*count)(const void* value) = nullptr;
    void (*walk)(const void* value, RunVisitor visit) = nullptr;
    /// Replaces the contents with `count` new elements, or with the alternative of that index.
    void (*fill)(void* value, std::size_t count, ElementFiller set) = nullptr;
    /// Null unless it is a vector of numbers, enums or small plain structs. Makes it `count` long, and gives the first.
    void* (*resize)(void* value, std::size_t count) = nullptr;
    /// Null unless the type has a `from_text`.
    Expected<> (*from_text)(void* value, std::string_view text) = nullptr;

    /// Whether a value's bytes are all numbers, so that an array of them can be read in one piece.
    [[nodiscard]] bool dense() const { return flat && spans.size() == 1 && spans[0].size == size; }
    /// Whether a value can hold an `Unmanaged`, at any depth.
    [[nodiscard]] bool holds_unmanaged() const;
    /// This type, and each that a value of it can hold.
    [[nodiscard]] std::vector<const Type*> reachable() const;
    /// Whether it is stored under this name, or once was.
    [[nodiscard]] bool answers_to(std::string_view stored_name) const;
};

template <class T>
const Type& type_of();

template <class T>
void assign_value(void* to, const void* from) {
    *static_cast<T*>(to) = *static_cast<const T*>(from);
}

/// What a field is stored as. `keep` is as in `Type::Field`.
struct FieldKind {
    TypeRef type = nullptr;
    decltype(Type::Field::keep) keep = nullptr;
};

template <class T>
inline constexpr FieldKind field_kind{type_of<T>};
template <class T>
inline constexpr FieldKind field_kind<const T> = [] {
    static_assert(sizeof(T) == 0,
                  "Rondo: game state cannot have a const field. Drop the const, or make it static constexpr.");
    return FieldKind{};
}();
/// It is stored as a plain `T` is, so that marking a field leaves older saves as they were.
template <class T>
inline constexpr FieldKind field_kind<Kept<T>>{type_of<T>, assign_value<T>};
template <class Owner, class T>
inline constexpr FieldKind field_kind<Sealed<Owner, T>> = field_kind<T>;

/// What a class's `reflect` is handed: notes where each field lies in a sample, which is never read.
class FieldLister {
public:
    FieldLister(Type& record, const void* sample) : record_(record), sample_(sample) {}

    template <class T>
    void operator()(std::string_view name, T& field) {
        add(name.data(), name.size(), field_kind<T>.type, &field, field_kind<T>.keep);
    }
    /// All of a struct's fields at once. `names` is a `values_signature` of their addresses.
    void add_all(ValuesSignature names, const FieldKind* kinds, const void* const* fields, int count);
    /// Gives the names of the fields that `next` will be shown, each ended by a zero.
    void expect(const char* names) { names_ = names; }
    template <class T>
    void next(T& field) {
        add_next(&field, field_kind<T>.type, field_kind<T>.keep);
    }

private:
    // A game has a call for each of its fields, and in wasm one that takes only numbers is far shorter.
    void add(const char* letters, std::size_t length, TypeRef type_ref, const void* field,
             decltype(Type::Field::keep) keep);
    void add_next(const void* field, TypeRef type_ref, decltype(Type::Field::keep) keep);

    Type& record_;
    const void* sample_;
    const char* names_ = nullptr;
};

/// `stored_size` is its width in hashes and saves, which for an integer may be more than `size`.
[[nodiscard]] Type number_type(Type::Kind kind, std::size_t size, std::size_t stored_size);
[[nodiscard]] Type enum_type(const char* signature, const Type& underlying, const EnumeratorRun* runs,
                             std::size_t run_count);
/// What a record's table is made from. Those from `renamed` on are as in `Type`.
struct RecordParts {
    const char* signature;
    std::size_t size;
    std::size_t alignment;
    void (*list)(void* sample, FieldLister& field);
    std::span<const Renamed> renamed{};
    int version = 0;
    decltype(Type::migrate) migrate = nullptr;
    decltype(Type::well_formed) well_formed = nullptr;
    decltype(Type::from_text) from_text = nullptr;
};
[[nodiscard]] Type record_type(const RecordParts& parts);
/// What a container's table is made from. Each is as in `Type`.
struct ContainerParts {
    Type::Kind kind;
    std::size_t size;
    TypeRef element;
    bool writable;
    decltype(Type::count) count;
    decltype(Type::walk) walk;
    decltype(Type::fill) fill;
    decltype(Type::resize) resize;
};
[[nodiscard]] Type container_type(const ContainerParts& parts);
[[nodiscard]] Type chunked_list_type(TypeRef element);
/// Completes the table of a `std::array`.
[[nodiscard]] Type array_type(Type list, std::size_t length);
/// Adds a field to a record's table, which starts as `flat`, with a `fixed_size` of 0.
void add_field(Type& record, Type::Field field);
/// Adds an alternative to a variant's table, under a name that no other has.
void add_alternative(Type& variant, const Type& alternative);

}  // namespace rondo::detail
