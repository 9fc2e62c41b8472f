#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/state/reflect/reflect.hpp>

namespace rondo {

namespace detail {
struct Document;
class SchemaResolver;
}  // namespace detail

/// A struct as an older version of the game stored it. A struct with `static constexpr int saved_version` is handed
/// this in `void migrate(const SavedFields& old)`, once the fields that kept their names have been read.
class SavedFields {
public:
    SavedFields(const detail::Document& record, int stored_version, detail::SchemaResolver& resolver)
        : version(stored_version), record_(record), resolver_(resolver) {}

    const int version;  ///< The `saved_version` that it was stored with; 0 if it had none.

    /// A field by the name that it had then, or `otherwise` if there was none. Either way it is no loss.
    template <class T>
    [[nodiscard]] T get(std::string_view field, T otherwise = {}) const {
        read(field, detail::type_of<T>(), &otherwise);
        return otherwise;
    }
    /// Names fields whose meaning has changed, so that the same play no longer gives what this migration leaves in
    /// them. A replay does not compare those with an older recording's keyframes.
    void mark_approximate(std::initializer_list<std::string_view> fields) const {
        approximate_.insert(approximate_.end(), fields.begin(), fields.end());
    }

private:
    friend detail::SchemaResolver;

    void read(std::string_view field, const detail::Type& type, void* value) const;

    const detail::Document& record_;
    detail::SchemaResolver& resolver_;
    mutable std::vector<std::string_view> asked_;
    mutable std::vector<std::string> missing_;
    mutable std::vector<std::string> approximate_;
};

}  // namespace rondo
