#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <rondo/base/bytes.hpp>
#include <rondo/state/reflect/type.hpp>

namespace rondo::detail {

/// What the build that stored a value knew of one type. Other types are places in the same `Schema`.
struct StoredType {
    struct Field {
        std::string name;
        std::size_t type = 0;
        bool kept = false;
    };

    Type::Kind kind = Type::Kind::record;
    std::size_t size = 0;  ///< A number's width in bytes, or an array's length.
    int version = 0;
    int depth = 0;                ///< How deep the types that it holds in place go.
    std::vector<Field> fields{};  ///< Of a record, or a variant's alternatives.
    std::size_t element = 0;
    bool chunked = false;  ///< As `Type::chunked`.
    Enumerators enumerators{};
    std::optional<std::size_t> fixed_size{};  ///< As `Type::fixed_size`.
};

/// The description of a stored value, by which a build with other structs can read it; see docs/formats.md.
class Schema {
public:
    static constexpr std::size_t max_types = 65536;
    static constexpr int max_depth = 32;  ///< Of types that hold one another in place.

    /// The stored form of a type's description.
    [[nodiscard]] static Bytes describe(const Type& type);
    /// The reverse; nothing if it is malformed.
    [[nodiscard]] static std::optional<Schema> read(ByteView bytes);
    /// Both: the schema of one of this build's own types.
    [[nodiscard]] static Schema of(const Type& type);

    /// Whether the two describe one value, though they may list its types in different ways.
    [[nodiscard]] bool same_as(const Schema& other) const;

    /// Whether a `flat` type is just as it was stored, so that its bytes can be copied.
    [[nodiscard]] bool is_unedited(const StoredType& stored, const Type& type) const;

    [[nodiscard]] const StoredType& root() const { return types_[root_]; }
    [[nodiscard]] const StoredType& operator[](std::size_t place) const { return types_[place]; }

private:
    [[nodiscard]] bool read_type(ByteReader& in, std::size_t count);

    std::shared_ptr<const Bytes> bytes_;  // in which the names of enumerators lie
    std::vector<StoredType> types_;
    std::size_t root_ = 0;
};

}  // namespace rondo::detail
