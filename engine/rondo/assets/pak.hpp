#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>
#include <rondo/base/name.hpp>

namespace rondo::detail {

/// What an entry holds, as four letters. Each kind has names of its own, so a sprite and a sound may share one.
enum class PakKind : std::uint32_t {};

[[nodiscard]] consteval PakKind pak_kind(const char (&letters)[5]) {
    return static_cast<PakKind>(letters[0] | (letters[1] << 8) | (letters[2] << 16) | (letters[3] << 24));
}

/// One cooked asset. Its text and bytes are borrowed from the pak.
struct PakEntry {
    PakKind kind{};
    std::uint64_t hash = 0;  ///< Of the name.
    std::string_view name{};
    ByteView bytes{};  ///< Aligned to `Pak::alignment`.
};

/// A checked, read-only file of cooked assets; docs/formats.md gives its layout. Copies share its bytes.
class Pak {
public:
    static constexpr std::string_view magic = "RONDOPAK";
    static constexpr std::uint32_t version = 1;
    static constexpr std::size_t header_size = 32;
    static constexpr std::size_t alignment = 8;
    static constexpr std::uint64_t max_size = std::uint64_t{1} << 31;

    /// A pak with no entries.
    Pak() = default;

    /// Checks a file's header, checksum and table. `path` is only for messages.
    [[nodiscard]] static Expected<Pak> open(Bytes file, std::string path);

    /// The entries of one kind, in order of their hashes.
    [[nodiscard]] std::span<const PakEntry> entries(PakKind kind) const;
    /// The entry, or null; a binary search.
    [[nodiscard]] const PakEntry* find(PakKind kind, HashedName name) const;
    /// Equal for paks with equal contents.
    [[nodiscard]] std::uint64_t identity() const { return identity_; }
    /// As it was given to `open`.
    [[nodiscard]] const std::string& path() const { return path_; }
    /// The error for an entry whose contents make no sense: `return pak.damaged("a sprite lies outside its page");`.
    [[nodiscard]] std::unexpected<Error> damaged(std::string_view cause) const;

private:
    std::shared_ptr<const Bytes> file_;
    std::vector<PakEntry> entries_;
    std::string path_;
    std::uint64_t identity_ = 0;
};

}  // namespace rondo::detail
