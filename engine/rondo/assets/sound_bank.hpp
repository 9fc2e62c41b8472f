#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <rondo/base/time/duration.hpp>
#include <rondo/pak/missing_names.hpp>
#include <rondo/pak/pak.hpp>

namespace rondo {

class SoundBank;

namespace detail {

inline constexpr PakKind sound_kind = pak_kind("SOND");

/// How a sound's samples are stored.
enum class SoundEncoding : std::uint32_t {
    pcm16,   ///< Interleaved 16-bit samples, mixed where they lie.
    vorbis,  ///< An Ogg Vorbis file, decoded as it plays.
};

/// The start of a sound's pak entry; docs/formats.md gives the layout.
struct SoundHeader {
    static constexpr std::uint32_t min_rate = 1'000;
    static constexpr std::uint32_t max_rate = 192'000;
    static constexpr std::uint32_t max_frames = 1U << 30;

    SoundEncoding encoding = SoundEncoding::pcm16;
    std::uint32_t channels = 1;
    std::uint32_t rate = 48'000;
    std::uint32_t frames = 0;
    std::uint32_t loop_start = 0;  ///< The first frame of the part that repeats.
    std::uint32_t loop_end = 0;    ///< One past its last frame.
};

/// One checked sound. Its name and data are borrowed from the pak.
struct SoundAsset {
    std::uint64_t hash = 0;
    std::string_view name{};
    SoundHeader header{};
    ByteView data{};
    std::uint64_t checksum = 0;  ///< Tells it from another version of itself.

    /// At pitch 1.
    [[nodiscard]] Duration length() const { return {header.frames * Duration::per_second / header.rate}; }
};

/// Every sound of a bank, in order of their hashes.
std::span<const SoundAsset> sounds_in(const SoundBank& bank);
/// A sound's place among those, or -1; a binary search that logs nothing.
int sound_index(const SoundBank& bank, HashedName name);

}  // namespace detail

/// The read-only sounds and music of a pak. Copies are cheap, and each keeps the samples alive.
class SoundBank {
public:
    /// A bank with no sounds.
    SoundBank() = default;

    /// Checks the header and the size of every sound in a pak.
    [[nodiscard]] static Expected<SoundBank> open(const detail::Pak& pak);

    /// Whether there is such a sound. It logs nothing.
    [[nodiscard]] bool contains(HashedName name) const { return detail::sound_index(*this, name) >= 0; }
    /// How long a sound lasts at pitch 1. A missing one is logged once, and lasts no time.
    [[nodiscard]] Duration length(HashedName name) const;

private:
    friend std::span<const detail::SoundAsset> detail::sounds_in(const SoundBank& bank);
    friend int detail::sound_index(const SoundBank& bank, HashedName name);

    struct Contents;
    std::shared_ptr<const Contents> contents_;
    detail::MissingNames missing_;
};

}  // namespace rondo
