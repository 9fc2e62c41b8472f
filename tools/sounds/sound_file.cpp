#include "sounds/sound_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <rondo/audio/pcm.hpp>
#include <rondo/base/parse.hpp>

#include "sounds/containers.hpp"
#include "sounds/loop_tags.hpp"
#include "sounds/mp3_reader.hpp"
#include "sounds/sndfile_reader.hpp"

namespace rondo::cook {
namespace {

using detail::SoundHeader;

constexpr int max_channels = 8;
constexpr std::int64_t max_minutes = 30;
constexpr std::int64_t max_frames = max_minutes * 60 * 48'000;

// Speakers are written as letters: L, R and C for left, right and centre, l and r for the surround sides, and - for low
// frequencies. These are the ones of a channel mask, from its lowest bit, and libsndfile's names for them.
constexpr std::string_view mask_speakers = "LRC-lrLRClrCLCRlCr";
constexpr std::array<int, mask_speakers.size()> mask_names{SF_CHANNEL_MAP_LEFT,
                                                           SF_CHANNEL_MAP_RIGHT,
                                                           SF_CHANNEL_MAP_CENTER,
                                                           SF_CHANNEL_MAP_LFE,
                                                           SF_CHANNEL_MAP_REAR_LEFT,
                                                           SF_CHANNEL_MAP_REAR_RIGHT,
                                                           SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER,
                                                           SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER,
                                                           SF_CHANNEL_MAP_REAR_CENTER,
                                                           SF_CHANNEL_MAP_SIDE_LEFT,
                                                           SF_CHANNEL_MAP_SIDE_RIGHT,
                                                           SF_CHANNEL_MAP_TOP_CENTER,
                                                           SF_CHANNEL_MAP_TOP_FRONT_LEFT,
                                                           SF_CHANNEL_MAP_TOP_FRONT_CENTER,
                                                           SF_CHANNEL_MAP_TOP_FRONT_RIGHT,
                                                           SF_CHANNEL_MAP_TOP_REAR_LEFT,
                                                           SF_CHANNEL_MAP_TOP_REAR_CENTER,
                                                           SF_CHANNEL_MAP_TOP_REAR_RIGHT};

/// A WAV or FLAC file's channel mask; 0 if it has none.
Expected<std::uint32_t> channel_mask_of(const SndfileReader& file, ByteView bytes) {
    std::uint32_t mask = 0;
    if (file.container() == SF_FORMAT_FLAC) {
        constexpr std::string_view key = "waveformatextensible_channel_mask=";
        for (const std::string& tag : tags_of(bytes)) {
            if (!lower_case(tag).starts_with(key)) continue;
            const std::string value = lower_case(tag.substr(key.size()));
            const auto bits = detail::parse_hex(value.substr(value.starts_with("0x") ? 2 : 0));
            if (!bits)
                return fail("has the channel mask '{}', which is not a number; export it as stereo",
                            value.substr(0, 60));
            mask = *bits;
        }
    } else if (file.container() == SF_FORMAT_WAVEX || file.container() == SF_FORMAT_RF64 ||
               file.container() == SF_FORMAT_W64) {
        if (sf_command(file.get(), SFC_WAVEX_GET_AMBISONIC, nullptr, 0) == SF_AMBISONIC_B_FORMAT) {
            return fail("is ambisonic, so its channels are for no speakers; export it as stereo");
        }
        std::array<int, max_channels> names{};
        sf_command(file.get(), SFC_GET_CHANNEL_MAP_INFO, names.data(), file.format().channels * int{sizeof(int)});
        for (std::size_t bit = 0; bit < mask_names.size(); ++bit) {
            if (std::ranges::contains(names, mask_names[bit])) mask |= 1U << bit;
        }
    }
    return mask;
}

/// The speaker of each of more than two channels: by the file's mask, or else by its format's usual order.
Expected<std::string> speakers_of(const SndfileReader& file, ByteView bytes) {
    constexpr std::array wave_orders{"LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};
    constexpr std::array ogg_orders{"LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"};
    const int channels = file.format().channels;
    const Expected<std::uint32_t> mask = channel_mask_of(file, bytes);
    if (!mask) return fail(mask.error());
    std::string speakers;
    for (std::size_t bit = 0; bit < mask_speakers.size() && std::ssize(speakers) < channels; ++bit) {
        if ((*mask >> bit & 1) != 0) speakers += mask_speakers[bit];
    }
    if (speakers.empty()) speakers = (file.container() == SF_FORMAT_OGG ? ogg_orders : wave_orders)[channels - 3];
    if (std::ssize(speakers) < channels) {
        return fail("has a channel mask that places {} of its {} channels; export it as stereo", speakers.size(),
                    channels);
    }
    return speakers;
}

/// Each channel's share of the left and the right. Those of a side add up to one at most, so nothing clips.
std::array<std::array<float, 2>, max_channels> stereo_shares(std::string_view speakers) {
    const auto share = [](char speaker, char front, char surround) {
        return speaker == front ? 1 : speaker == surround || speaker == 'C' ? 0.7071f : 0;
    };
    float left = 0;
    float right = 0;
    for (const char speaker : speakers) {
        left += share(speaker, 'L', 'l');
        right += share(speaker, 'R', 'r');
    }
    const float total = std::max(left, right);
    std::array<std::array<float, 2>, max_channels> shares{};
    for (std::size_t i = 0; i < speakers.size(); ++i) {
        shares[i] = {share(speakers[i], 'L', 'l') / total, share(speakers[i], 'R', 'r') / total};
    }
    return shares;
}

/// Reads all of an `SndfileReader` or an `Mp3Reader`, which may fall `slack` frames short. The sound loops whole.
Expected<DecodedSound> read_samples(auto& file, Ending ending, std::string_view speakers, int slack = 0) {
    const auto [channels, rate, stated_frames] = file.format();
    if (std::cmp_less(rate, SoundHeader::min_rate) || std::cmp_greater(rate, SoundHeader::max_rate)) {
        return fail("has a sample rate of {} Hz, outside {} to {}; export it at 48000", rate, SoundHeader::min_rate,
                    SoundHeader::max_rate);
    }
    const std::int64_t most = std::min(max_frames * 2 / std::max(channels, 2), max_minutes * 60 * rate);
    const auto shares = stereo_shares(speakers);
    DecodedSound sound{.header = {.channels = channels > 1 ? 2U : 1U, .rate = static_cast<std::uint32_t>(rate)},
                       .file_channels = channels};
    sound.may_be_cut = ending == Ending::unmarked;
    std::int64_t frames = 0;
    for (std::span<const float> chunk; std::max(frames, stated_frames) <= most && !(chunk = file.next()).empty();) {
        frames += std::ssize(chunk) / channels;
        for (const float sample : chunk) {
            if (!std::isnan(sample)) sound.energy += std::min(sample * sample, 1.0f);
        }
        for (const float* frame = chunk.data(); frame < chunk.data() + chunk.size(); frame += channels) {
            for (int side = 0; side < std::min(channels, 2); ++side) {
                float sample = channels > 2 ? 0 : frame[side];
                for (int i = 0; channels > 2 && i < channels; ++i) sample += frame[i] * shares[i][side];
                sound.samples.push_back(audio::to_pcm16(sample));
            }
        }
    }
    if (std::max(frames, stated_frames) > most) {
        return fail("is longer than {} seconds, the limit for its rate and channels; split it, or let it loop",
                    most / rate);
    }
    if (ending == Ending::cut_short || frames + slack < stated_frames) {
        return fail("is cut short or damaged after {} frames; copy or export it again", frames);
    }
    if (frames == 0) return fail("has no samples; export the sound again, or remove the file");
    sound.header.frames = sound.header.loop_end = static_cast<std::uint32_t>(frames);
    return sound;
}

Expected<LoopPoints> loop_of(const SndfileReader& file, ByteView bytes, std::uint64_t frames, DecodedSound& sound) {
    SF_INSTRUMENT instrument{};
    const bool has_instrument = sf_command(file.get(), SFC_GET_INSTRUMENT, &instrument, sizeof instrument) == SF_TRUE;
    const auto& loop = instrument.loops[0];
    // Editors leave a loop from 0 to 0 where there is none, and some count the end one too far.
    if (has_instrument && instrument.loop_count > 0 && loop.mode != SF_LOOP_NONE && loop.end > 1) {
        sound.loops_backwards = loop.mode != SF_LOOP_FORWARD;
        return LoopPoints{loop.start, loop.end == frames + 1 ? frames : loop.end};
    }
    return loop_from_tags(bytes, frames);
}

Expected<DecodedSound> decode_with_sndfile(SndfileReader& file, ByteView bytes, Ending ending) {
    const int channels = file.format().channels;
    if (channels > max_channels) {
        return fail("has {} channels, and the limit is {}; export it as mono or stereo", channels, max_channels);
    }
    const Expected<std::string> speakers = channels > 2 ? speakers_of(file, bytes) : Expected<std::string>();
    if (!speakers) return fail(speakers.error());
    Expected<DecodedSound> sound = read_samples(file, ending, *speakers);
    if (!sound) return sound;

    const std::uint32_t frames = sound->header.frames;
    const auto loop = loop_of(file, bytes, frames, *sound);
    if (!loop) return fail(loop.error());
    if (loop->start >= loop->end || loop->end > frames) {
        return fail(
            "has a loop from frame {} to {}, which is not a part of its {} frames; correct or remove the loop points",
            loop->start, loop->end, frames);
    }
    sound->header.loop_start = static_cast<std::uint32_t>(loop->start);
    sound->header.loop_end = static_cast<std::uint32_t>(loop->end);
    return sound;
}

}  // namespace

Expected<DecodedSound> decode_sound(ByteView bytes) {
    if (bytes.empty()) return fail("is empty; export the sound again");
    const Ending ending = ending_of(bytes);
    if (ending == Ending::chained) return fail("is several Ogg streams, one after another; export it again as one");
    SndfileReader file(bytes);
    if (file.get() != nullptr && !file.is_mpeg()) return decode_with_sndfile(file, bytes, ending);

    // libsndfile refuses an MP3 that has stray bytes, and stops short in one whose header is wrong or missing.
    Mp3Reader mp3(bytes);
    if (mp3.is_mp3() || (file.is_mpeg() && mp3.format().channels > 0)) {
        if (mp3.changes_rate()) return fail("is several MP3s of different sample rates; export it again as one");
        return read_samples(mp3, ending, "", 2304);  // encoders differ on whether the header and the padding count
    }
    if (ending == Ending::cut_short) return fail("is cut short; copy or export it again");
    // Of these, libsndfile says that the file does not exist.
    if (file.is_mpeg() || text_of(bytes).starts_with("ID3") || bytes[0] == std::byte{0xFF}) {
        return fail(
            "cannot be read as sound (it is an MP3 that is cut short or damaged, with no sound in its {} bytes); copy "
            "or export it again",
            bytes.size());
    }
    return fail("cannot be read as sound ({}); export it again as WAV, Ogg Vorbis, FLAC or MP3", file.failure());
}

}  // namespace rondo::cook
