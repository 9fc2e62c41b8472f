#pragma once

#include <compare>
#include <cstdint>

#include <rondo/base/error.hpp>
#include <rondo/base/name.hpp>

namespace rondo {

/// An asset's name as a value that a scene can keep: `AssetId look{"enemies/wasp"}`. It is the name's hash, so it is
/// the same in every build. A name is the file's path under `assets/`, with `/` and without the extension.
class AssetId {
public:
    /// Names nothing.
    constexpr AssetId() = default;
    /// From any name. It keeps the hash, and not the text.
    constexpr AssetId(HashedName name) : hash_(name.hash) {}
    /// From any string, as a `HashedName` is.
    template <detail::text_like Text>
    RONDO_ALWAYS_INLINE constexpr AssetId(const Text& name) : hash_(hash_name(name)) {}

    /// It goes wherever a name does.
    constexpr operator HashedName() const { return HashedName(hash_); }
    /// Whether it names anything.
    constexpr explicit operator bool() const { return hash_ != 0; }
    /// `hash_name` of the name.
    [[nodiscard]] constexpr std::uint64_t hash() const { return hash_; }

    /// Reads a name, as a data file gives an asset.
    [[nodiscard]] static Expected<AssetId> from_text(std::string_view name) { return AssetId(HashedName(name)); }

    void reflect(auto& field) { field("hash", hash_); }
    friend constexpr auto operator<=>(AssetId, AssetId) = default;

private:
    std::uint64_t hash_ = 0;
};

}  // namespace rondo
