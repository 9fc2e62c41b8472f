#pragma once

#include <optional>

#include <rondo/state/binary/pack.hpp>

namespace rondo::detail {

/// The ways in which a flat form is written.
enum class FlatForm : std::uint8_t {
    stored,              ///< As `flatten` gives it.
    moment,              ///< Of a history: see moment.hpp.
    moment_of_format_1,  ///< As `stored`, but without the fields that are `Kept`.
};

/// Takes a flat form apart by its schema. After anything malformed or past a limit it gives only zeros and empty
/// containers, so check `error` once, at the end.
class FlatReader {
public:
    FlatReader(const Schema& schema, Bytes flat, FlatForm form);

    /// The next value as a document.
    [[nodiscard]] Document document(const StoredType& type, LongLists long_lists);
    /// Likewise, but each long list in it is passed over, and left as an empty one whose `bits` are not 0.
    [[nodiscard]] Document outline(const StoredType& type);
    /// Makes such a list the next value, while `read` runs.
    void revisit(const Document& list, Callback<const StoredType&> read);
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
    [[nodiscard]] bool has(const StoredType::Field& field) const { return !field.kept || form_ == FlatForm::stored; }
    /// Whether a value of this type is only the number and the hash of a list that is kept apart.
    [[nodiscard]] bool kept_apart(const StoredType& type) const { return type.chunked && form_ == FlatForm::moment; }
    /// Reads that number.
    [[nodiscard]] std::size_t list_number();
    /// Ends the reading with an error.
    void malformed();

    [[nodiscard]] const Schema& schema() const { return schema_; }
    [[nodiscard]] std::size_t remaining() const { return flat_.size() - next_; }
    /// Gives the flat form back.
    [[nodiscard]] Bytes release() && { return std::move(flat_); }
    [[nodiscard]] bool ok() const { return !error_; }
    /// What went wrong, or whether bytes are left over.
    [[nodiscard]] Expected<> finish();

private:
    [[nodiscard]] Document part(const StoredType& type);
    [[nodiscard]] Document container_document(const StoredType& type);
    [[nodiscard]] Document summary(const StoredType& element, std::size_t count);
    [[nodiscard]] bool is_long_list(const StoredType& type) const;

    struct PassedList {
        const StoredType* type;
        std::size_t at;
        int depth;
    };

    const Schema& schema_;
    Bytes flat_;
    std::size_t next_ = 0;
    std::size_t unxored_to_ = 0;
    FlatForm form_;
    std::optional<LongLists> long_lists_;  // or else they are passed over
    std::vector<PassedList> passed_;
    std::uint64_t visits_left_;
    std::uint64_t parts_left_ = 0;
    std::uint64_t memory_ = 0;
    int depth_ = 0;
    std::optional<Error> error_;
};

}  // namespace rondo::detail
