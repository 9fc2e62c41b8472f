#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>
#include <rondo/base/name.hpp>
#include <rondo/pak/group_source.hpp>
#include <rondo/pak/missing_names.hpp>

namespace rondo::detail {

/// What an entry holds, as four letters. Each kind has names of its own, so a sprite and a sound may share one.
enum class PakKind : std::uint32_t {};

[[nodiscard]] consteval PakKind pak_kind(const char (&letters)[5]) {
    return static_cast<PakKind>(letters[0] | (letters[1] << 8) | (letters[2] << 16) | (letters[3] << 24));
}

/// A data file: its path under the assets folder as a text, a `DataShape`, then an encoded document.
inline constexpr PakKind data_kind = pak_kind("DATA");
/// A `TileMap`; docs/formats.md gives its layout.
inline constexpr PakKind map_kind = pak_kind("TMAP");
/// Named by a name that an asset once had. It holds a byte for `FormerName::shared`, and then the present name.
inline constexpr PakKind former_name_kind = pak_kind("WAS ");

/// What has become of a name that the manifest lists under "renamed". Its text is borrowed from the pak.
struct FormerName {
    std::string_view present{};  ///< Empty if the asset was removed on purpose.
    bool shared = false;         ///< Whether something else still has the old name, so that an id may mean either.
};

/// A pak as the outside hands it in: all that differs between one platform and another.
struct PakFile {
    std::shared_ptr<const void> owner{};  ///< Keeps `bytes` alive: a mapping, or a buffer.
    ByteView bytes{};                     ///< Aligned to `Pak::alignment`.
    std::string path{};                   ///< Only for messages.
    /// Unpacks a raw deflate stream, and says whether it filled `out` exactly. Any thread may call it.
    bool (*inflate)(ByteView stream, std::span<std::byte> out) = nullptr;
    GroupSource* groups = nullptr;  ///< For the head of a split pak. It must outlast every `Pak` of the file.
};

/// A pak as a site has it, so that a game can start before its groups have come.
struct SplitPak {
    Bytes head{};                 ///< The table, and the entries that are in no group.
    std::vector<Bytes> groups{};  ///< A file for each of `Pak::groups`, which depends only on that group's contents.
};

/// One cooked asset. Its text and bytes are borrowed from the pak.
struct PakEntry {
    PakKind kind{};
    std::uint64_t hash = 0;  ///< Of the name.
    std::string_view name{};
    ByteView bytes{};                        ///< Unpacked, and aligned to `Pak::alignment`.
    std::uint64_t checksum = 0;              ///< Tells it from another version of itself.
    std::shared_ptr<const void> unpacked{};  ///< Owns `bytes`, unless they lie in the file as they are.
};

/// Entries that are loaded together, and only when asked for.
struct PakGroup {
    std::uint64_t hash = 0;  ///< Of the name.
    std::string_view name{};
    std::uint64_t size = 0;  ///< Of its entries, unpacked.
};

/// A checked, read-only file of cooked assets, with some of its groups loaded; docs/formats.md gives its layout. An
/// entry of any other group is absent. Copies are cheap, and any thread may use them.
class Pak {
public:
    static constexpr std::string_view magic = "RONDOPAK";
    static constexpr std::string_view split_magic = "RONDOWEB";
    static constexpr std::uint32_t version = 2;
    static constexpr std::size_t header_size = 32;
    static constexpr std::size_t alignment = 8;
    static constexpr std::uint64_t max_size = std::uint64_t{1} << 31;
    /// Of one entry, unpacked: a source of 1 GiB and a header.
    static constexpr std::uint64_t max_entry_size = (std::uint64_t{1} << 30) + 4096;

    /// A pak with no entries.
    Pak();

    /// Checks a file's header and table, and loads the entries that are in no group.
    [[nodiscard]] static Expected<Pak> open(PakFile file);
    /// Likewise, for one in memory that has nothing compressed.
    [[nodiscard]] static Expected<Pak> open(Bytes file, std::string path);
    /// What `identity` would give, from the header alone; 0 if there is none.
    [[nodiscard]] static std::uint64_t identity_of(ByteView file);

    /// The same file with just these groups loaded. It reads only those that no other `Pak` of this file has loaded.
    /// A group that the file lacks is passed over. Of a split pak, `fetch` must have said that they are here.
    [[nodiscard]] Expected<Pak> with_groups(std::span<const std::uint64_t> hashes) const;
    /// Only the entries of one kind, so that keeping them keeps no others in memory.
    [[nodiscard]] Pak only(PakKind kind) const;

    /// Checks every entry, and gives each group a file of its own. With no groups, the head is the pak as it is.
    [[nodiscard]] Expected<SplitPak> split() const;
    /// Whether its groups come from a `GroupSource`.
    [[nodiscard]] bool is_split() const;
    /// Whether these groups can be loaded now, as those of a whole pak always can. It asks for any that cannot.
    bool fetch(std::span<const std::uint64_t> hashes) const;  // NOLINT(modernize-use-nodiscard): to ask is of use
    /// How much of a group is at hand, from 0 to 1. It depends on timing, so no tick may learn of it.
    [[nodiscard]] float progress(std::uint64_t hash) const;

    /// The entries of one kind, in order of their hashes.
    [[nodiscard]] std::span<const PakEntry> entries(PakKind kind) const;
    /// The entry, or null; a binary search.
    [[nodiscard]] const PakEntry* find(PakKind kind, HashedName name) const;
    /// Every group of the file, loaded or not, in order of their names.
    [[nodiscard]] std::span<const PakGroup> groups() const;
    /// The group with this hash, or null.
    [[nodiscard]] const PakGroup* group(std::uint64_t hash) const;
    /// The group that the file has this entry in, loaded or not; null if it is in none.
    [[nodiscard]] const PakGroup* group_of(PakKind kind, HashedName name) const;
    /// The name of the file's entry, loaded or not; empty if it has none.
    [[nodiscard]] std::string_view name_of(PakKind kind, HashedName name) const;
    /// Nothing unless the manifest lists this as a former name.
    [[nodiscard]] std::optional<FormerName> former(HashedName name) const;
    /// The name to look an entry up by: the one given, unless that is a former name and no entry of the kind has it.
    [[nodiscard]] HashedName present_name(PakKind kind, HashedName name) const;

    /// Equal for files with equal contents.
    [[nodiscard]] std::uint64_t identity() const;
    /// Calls `PakFile::inflate`, for an entry that has compressed parts. False if there is no such function.
    [[nodiscard]] bool inflate(ByteView stream, std::span<std::byte> out) const;
    /// As it was given to `open`.
    [[nodiscard]] const std::string& path() const;
    /// The file's one record of missing names. It is silent about those that are only waiting for their group.
    [[nodiscard]] const MissingNames& missing() const;
    /// The error for an entry whose contents make no sense: `return pak.damaged("a sprite lies outside its page");`.
    [[nodiscard]] std::unexpected<Error> damaged(std::string_view cause) const;

private:
    struct Table;
    struct Loaded;

    std::shared_ptr<Table> table_;
    std::shared_ptr<const Loaded> loaded_;
};

}  // namespace rondo::detail
