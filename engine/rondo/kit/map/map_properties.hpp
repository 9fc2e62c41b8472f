#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <rondo/frame/asset_id.hpp>
#include <rondo/state/binary/blob.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo {

/// What a reference to an object is read as. A scene can keep it.
struct MapLink {
    AssetId map{};         ///< The map that holds the object.
    std::uint64_t id = 0;  ///< Its `MapObject::id`; 0 if the reference is unset.

    /// Whether it is set.
    constexpr explicit operator bool() const { return id != 0; }
    friend constexpr bool operator==(MapLink, MapLink) = default;
};

/// Tiled's custom properties, or LDtk's fields. Their names, and those of enumerators, match whatever their letter
/// case, spaces, hyphens and underscores. Each call decodes them afresh.
class MapProperties {
public:
    MapProperties() = default;
    /// From an encoded document. `owner` says whose they are, in messages.
    MapProperties(detail::Blob encoded, std::string owner) : encoded_(std::move(encoded)), owner_(std::move(owner)) {}

    /// All of them as the game's own struct, whose defaults stand for those that are not set. The error names the map,
    /// the owner and the property that does not fit, or that the struct lacks.
    template <class T>
    [[nodiscard]] Expected<T> read() const {
        T value{};
        if (auto done = read_into({}, detail::type_of<T>(), &value); !done) return fail(std::move(done.error()));
        return value;
    }
    /// Likewise, but that error ends the program.
    template <class T>
    [[nodiscard]] T as() const {
        return get<T>({});
    }
    /// One of them, or `value` if it is not set. One that does not fit ends the program.
    template <class T>
    [[nodiscard]] T get(std::string_view name, T value = {}) const {
        if (const auto done = read_into(name, detail::type_of<T>(), &value); !done) exit_with(done.error());
        return value;
    }
    /// Whether one is set.
    [[nodiscard]] bool has(std::string_view name) const;
    /// Whether none is.
    [[nodiscard]] bool empty() const { return encoded_.empty(); }

    static constexpr int saved_version = 1;
    void migrate(const SavedFields& old);
    void reflect(auto& field) {
        field("encoded", encoded_);
        field("owner", owner_);
    }

private:
    [[nodiscard]] Expected<> read_into(std::string_view name, const detail::Type& type, void* value) const;

    detail::Blob encoded_;
    std::string owner_;
};

namespace detail {
/// Whether two names are equal but for letter case, spaces, hyphens and underscores.
[[nodiscard]] bool same_word(std::string_view a, std::string_view b);
}  // namespace detail

}  // namespace rondo
