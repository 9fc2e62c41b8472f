#pragma once

#include <optional>
#include <string>
#include <vector>

#include <rondo/state/binary/pack.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/document/provenance.hpp>

namespace rondo::detail {

/// How the one kind of loss ends that drops nothing.
inline constexpr std::string_view new_field_loss = "is new, so it has its default";

/// The name in a key such as `gold#2`, which `merge` gives to a second value of one field.
[[nodiscard]] std::string_view without_serial(std::string_view key);
/// The hash of the key in an element of a map.
[[nodiscard]] std::uint64_t key_hash(const Type& entry, const void* value);

/// Reads what was stored into today's structs: follows renames, runs migrations, and notes whatever does not fit.
class SchemaResolver {
public:
    /// `name` starts each path. It borrows any `provenance`, and fills that in as it reads a document.
    SchemaResolver(UnknownFields unknown, std::string_view name, Provenance* provenance = nullptr);

    /// One more step of the path, while it lasts.
    class PathScope {
    public:
        static constexpr std::size_t no_index = ~std::size_t{0};

        PathScope(SchemaResolver& resolver, std::string_view field) : resolver_(resolver) {
            resolver.path_.push_back({field});
        }
        PathScope(SchemaResolver& resolver, std::size_t index) : resolver_(resolver) {
            resolver.path_.push_back({{}, index});
        }
        PathScope(const PathScope&) = delete;
        PathScope& operator=(const PathScope&) = delete;
        ~PathScope() { resolver_.path_.pop_back(); }

    private:
        SchemaResolver& resolver_;
    };

    /// A struct's renames apply while it lasts.
    class RenameScope {
    public:
        RenameScope(SchemaResolver& resolver, const Type& type);
        RenameScope(const RenameScope&) = delete;
        RenameScope& operator=(const RenameScope&) = delete;
        ~RenameScope() { resolver_.renames_.resize(before_); }

    private:
        SchemaResolver& resolver_;
        std::size_t before_;
    };

    /// A container that is being filled. A default in the place of a key, a member of a set or an optional's value
    /// would pass for something that was stored, so if one of those does not fit, its element is dropped.
    class ContainerScope {
    public:
        ContainerScope(SchemaResolver& resolver, const Type& container);
        ContainerScope(const ContainerScope&) = delete;
        ContainerScope& operator=(const ContainerScope&) = delete;
        ~ContainerScope() { resolver_.containers_.pop_back(); }

        /// Call it once the path has reached the element.
        void next();

        bool dropped = false;
        bool in_key = false;  ///< For a key that is read with no step of its own.

    private:
        friend SchemaResolver;
        [[nodiscard]] bool drops_for_mismatch() const;

        SchemaResolver& resolver_;
        const Type& container_;
        std::size_t depth_ = 0;
    };

    /// Which of a struct's fields were stored. It allocates nothing while they come in order.
    class FieldSet {
    public:
        void add(std::size_t place);
        [[nodiscard]] bool has(std::size_t place) const;

    private:
        std::size_t leading_ = 0;
        std::vector<std::size_t> others_;
    };

    /// Reads a list that a document only stands for; see `FlatReader::outline`.
    using ListReader = Callback<const Document&, const Type&, void*>;
    const ListReader* passed_lists = nullptr;

    /// Sets `value` from a document. What does not fit keeps its default.
    void read(const Document& document, const Type& type, void* value);

    /// The field or alternative that was stored under this name, or null. `hint` is the place to try first.
    [[nodiscard]] const Type::Field* field_named(const Type& type, std::string_view name, std::size_t hint = 0) const;
    /// Those of each struct that it is inside.
    [[nodiscard]] std::span<const Renamed> renames() const { return renames_; }
    /// Notes the fields that were not given, and checks the whole.
    void end_record(const Type& type, const void* value, const FieldSet& given);
    /// Notes a stored field that has no place.
    void dropped(std::string_view field);
    /// Notes that an array has another length.
    void resized(std::size_t stored, std::size_t now);
    /// Notes a stored value that its field cannot take.
    void mismatch(std::string_view cause);

    /// The first mismatch or failure, as `waves[2].count: found ...`.
    [[nodiscard]] const Expected<>& first_mismatch() const { return first_mismatch_; }
    /// Whether a struct was stored at a higher `saved_version` than this build's.
    [[nodiscard]] bool too_new() const { return too_new_; }
    /// Whether a migration has said so of a field.
    [[nodiscard]] bool is_approximate(const Type::Field& field) const;
    /// All that was noted, or why the value cannot be used at all.
    [[nodiscard]] Expected<Losses> finish();

private:
    struct Step {
        std::string_view field;
        std::size_t index = PathScope::no_index;
    };

    void read_value(const Document& document, const Type& type, void* value);
    void read_integer(const Document& document, const Type& type, void* value);
    void read_real(const Document& document, const Type& type, void* value);
    void read_record(const Document& document, const Type& type, void* value);
    void read_grid(const Document& list, const Type& type, void* value);
    bool read_field(const Document& record, std::size_t item, const Type::Field& field, void* value);
    void migrate(const Document& record, int version, const Type& type, void* value, FieldSet& given,
                 std::vector<std::string_view>& unknown);
    void read_optional(const Document& document, const Type& type, void* value);
    void read_list(const Document& document, const Type& type, void* value);
    void read_map(const Document& document, const Type& type, void* value);
    void read_variant(const Document& document, const Type& type, void* value);
    void expected(const Document& found, std::string_view wanted);

    /// What the innermost struct that says so has renamed this to; empty if none has.
    [[nodiscard]] std::string_view renamed(std::string_view name) const;
    [[nodiscard]] std::string at_path(std::string_view cause, bool indices) const;
    void note(std::string_view cause);
    void add_loss(std::string line);
    /// Takes back what was noted of a field of the struct that is being read, and perhaps of its parts.
    void forget(std::string_view field, bool with_parts = true);
    void refuse(std::string_view cause);

    UnknownFields unknown_fields_;
    std::vector<Step> path_;
    std::vector<ContainerScope*> containers_;
    std::vector<Renamed> renames_;
    std::vector<const Type::Field*> approximate_;
    Losses losses_;
    Expected<> first_mismatch_;
    std::optional<Error> failure_;
    bool too_new_ = false;
    std::size_t mismatches_ = 0;
    std::size_t unread_ = 0;  // mismatches, and all else that a value has not taken in
    Provenance* provenance_;
    Provenance::Outcome* outcome_ = nullptr;
};

}  // namespace rondo::detail
