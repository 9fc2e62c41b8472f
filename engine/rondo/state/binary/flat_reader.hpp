#pragma once

#include <optional>

#include <rondo/state/binary/pack.hpp>

namespace rondo::detail {

/// Takes a flat form apart by its schema. After anything malformed or past a limit it gives only zeros and empty
/// containers, so check `error` once, at the end.
class FlatReader {
public:
    FlatReader(const Schema& schema, Bytes flat, KeptFields kept);

    /// The next value as a document.
    [[nodiscard]] Document document(const StoredType& type);
    /// Passes over the next value.
    void skip(const StoredType& type);

    /// Counts one value. False if there is no going on.
    [[nodiscard]] bool visit();
    /// The next number, widened.
    [[nodiscard]] std::uint64_t number(const StoredType& type);
    /// The next bytes, or none if there are too few.
    [[nodiscard]] std::span<std::byte> take(std::uint64_t size);
    /// The next text or blob.
    [[nodiscard]] ByteView sized_bytes();
    /// Starts a container, and gives its length or, for a variant, its choice. `leave` ends it.
    [[nodiscard]] std::size_t enter(const StoredType& type);
    void leave() { --depth_; }
    /// Notes memory that elements are about to take. False if that is too much.
    [[nodiscard]] bool claim(std::uint64_t bytes);
    /// Whether the flat form has this field.
    [[nodiscard]] bool has(const StoredType::Field& field) const {
        return !field.kept || kept_ == KeptFields::included;
    }

    [[nodiscard]] const Schema& schema() const { return schema_; }
    [[nodiscard]] bool ok() const { return !error_; }
    /// What went wrong, or whether bytes are left over.
    [[nodiscard]] Expected<> finish();

private:
    [[nodiscard]] Document part(const StoredType& type);
    [[nodiscard]] Document container_document(const StoredType& type);
    void malformed();

    const Schema& schema_;
    Bytes flat_;
    std::size_t next_ = 0;
    KeptFields kept_;
    std::uint64_t visits_left_;
    std::uint64_t parts_left_ = 0;
    std::uint64_t memory_ = 0;
    int depth_ = 0;
    std::optional<Error> error_;
};

}  // namespace rondo::detail
