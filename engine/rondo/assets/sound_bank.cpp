#include <algorithm>

#include <rondo/assets/sound_bank.hpp>

namespace rondo {
namespace {

using detail::SoundEncoding;
using detail::SoundHeader;

static_assert(sizeof(SoundHeader) == 24, "the header is stored as it lies in memory");

/// What is wrong with a sound, or null.
const char* fault_of(const SoundHeader& header, ByteView data) {
    if (header.channels != 1 && header.channels != 2) return "is neither mono nor stereo";
    if (header.rate < SoundHeader::min_rate || header.rate > SoundHeader::max_rate) return "has an impossible rate";
    if (header.frames == 0 || header.frames > SoundHeader::max_frames) return "has an impossible length";
    if (header.loop_start >= header.loop_end || header.loop_end > header.frames) return "loops outside itself";
    switch (header.encoding) {
        case SoundEncoding::pcm16: {
            const std::uint64_t size = std::uint64_t{header.frames} * header.channels * sizeof(std::int16_t);
            return data.size() == size ? nullptr : "has the wrong number of samples";
        }
        case SoundEncoding::vorbis:
            return text_of(data).starts_with("OggS") ? nullptr : "is not Ogg Vorbis";
    }
    return "has an unknown encoding";
}

}  // namespace

struct SoundBank::Contents {
    detail::Pak pak;
    std::vector<detail::SoundAsset> sounds;
};

Expected<SoundBank> SoundBank::open(const detail::Pak& pak) {
    Contents contents{.pak = pak.only(detail::sound_kind)};
    for (const detail::PakEntry& entry : pak.entries(detail::sound_kind)) {
        detail::ByteReader reader(entry.bytes);
        const auto header = reader.get<SoundHeader>();
        const ByteView data = reader.get_bytes(reader.remaining());
        const char* fault = reader.ok() ? fault_of(header, data) : "is cut short";
        if (fault != nullptr) return pak.damaged(format_text("the sound '{}' {}", entry.name, fault));
        contents.sounds.push_back({entry.hash, entry.name, header, data, entry.checksum});
    }
    SoundBank bank;
    bank.missing_ = pak.missing();
    bank.contents_ = std::make_shared<const Contents>(std::move(contents));
    return bank;
}

Duration SoundBank::length(HashedName name) const {
    const int index = detail::sound_index(*this, name);
    if (index >= 0) return contents_->sounds[index].length();
    missing_.report("sound", name, ".wav");
    return {};
}

std::span<const detail::SoundAsset> detail::sounds_in(const SoundBank& bank) {
    if (!bank.contents_) return {};
    return bank.contents_->sounds;
}

int detail::sound_index(const SoundBank& bank, HashedName name) {
    if (bank.contents_) name = bank.contents_->pak.present_name(detail::sound_kind, name);
    const auto sounds = sounds_in(bank);
    const auto found = std::ranges::lower_bound(sounds, name.hash, {}, &detail::SoundAsset::hash);
    return found != sounds.end() && found->hash == name.hash ? static_cast<int>(found - sounds.begin()) : -1;
}

}  // namespace rondo
