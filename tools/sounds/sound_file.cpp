#include "sounds/sound_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <optional>

#include <sndfile.h>

#include <rondo/audio/pcm.hpp>

#include "sounds/containers.hpp"
#include "sounds/loop_tags.hpp"
#include "sounds/muted_stderr.hpp"

namespace rondo::cook {
namespace {

using detail::SoundHeader;

constexpr int max_channels = 8;
constexpr sf_count_t max_minutes = 30;
constexpr sf_count_t max_frames = max_minutes * 60 * 48'000;

/// libsndfile, opened on borrowed bytes.
class SoundFile {
public:
    explicit SoundFile(ByteView bytes) : bytes_(bytes) {
        SF_VIRTUAL_IO io{[](void* self) { return of(self).size(); }, seek, read, nullptr,
                         [](void* self) { return of(self).place_; }};
        file_ = sf_open_virtual(&io, SFM_READ, &info_, this);
    }
    SoundFile(const SoundFile&) = delete;
    SoundFile& operator=(const SoundFile&) = delete;
    ~SoundFile() {
        if (file_ != nullptr) sf_close(file_);
    }

    /// Null if it could not be opened.
    [[nodiscard]] SNDFILE* get() const { return file_; }
    [[nodiscard]] const SF_INFO& info() const { return info_; }
    [[nodiscard]] int container() const { return info_.format & SF_FORMAT_TYPEMASK; }

private:
    static SoundFile& of(void* self) { return *static_cast<SoundFile*>(self); }
    [[nodiscard]] sf_count_t size() const { return std::ssize(bytes_); }

    static sf_count_t seek(sf_count_t offset, int whence, void* user) {
        SoundFile& self = of(user);
        const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self.place_ : self.size();
        if (offset < -base) return -1;
        return self.place_ = base + std::min(offset, self.size() - base);
    }
    static sf_count_t read(void* to, sf_count_t count, void* user) {
        SoundFile& self = of(user);
        count = std::min(count, self.size() - self.place_);
        if (count <= 0) return 0;
        std::memcpy(to, &self.bytes_[self.place_], count);
        self.place_ += count;
        return count;
    }

    ByteView bytes_;
    sf_count_t place_ = 0;
    SF_INFO info_{};
    SNDFILE* file_ = nullptr;
};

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
Expected<std::uint32_t> channel_mask_of(const SoundFile& file, ByteView bytes) {
    std::uint32_t mask = 0;
    if (file.container() == SF_FORMAT_FLAC) {
        constexpr std::string_view key = "waveformatextensible_channel_mask=";
        for (const std::string& tag : tags_of(bytes)) {
            if (!lower_case(tag).starts_with(key)) continue;
            const std::string value = lower_case(tag.substr(key.size()));
            const char* end = value.data() + value.size();
            const auto parsed = std::from_chars(value.data() + (value.starts_with("0x") ? 2 : 0), end, mask, 16);
            if (parsed.ec != std::errc() || parsed.ptr != end) {
                return fail("has the channel mask '{}', which is not a number; export it as stereo",
                            value.substr(0, 60));
            }
        }
    } else if (file.container() == SF_FORMAT_WAVEX || file.container() == SF_FORMAT_RF64 ||
               file.container() == SF_FORMAT_W64) {
        if (sf_command(file.get(), SFC_WAVEX_GET_AMBISONIC, nullptr, 0) == SF_AMBISONIC_B_FORMAT) {
            return fail("is ambisonic, so its channels are for no speakers; export it as stereo");
        }
        std::array<int, max_channels> names{};
        sf_command(file.get(), SFC_GET_CHANNEL_MAP_INFO, names.data(), file.info().channels * int{sizeof(int)});
        for (std::size_t bit = 0; bit < mask_names.size(); ++bit) {
            if (std::ranges::contains(names, mask_names[bit])) mask |= 1U << bit;
        }
    }
    return mask;
}

/// The speaker of each of more than two channels: by the file's mask, or else by its format's usual order.
Expected<std::string> speakers_of(const SoundFile& file, ByteView bytes) {
    constexpr std::array wave_orders{"LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};
    constexpr std::array ogg_orders{"LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"};
    const int channels = file.info().channels;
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

/// Reads to the end, or a little past `most` frames.
void read_samples(const SoundFile& file, std::string_view speakers, sf_count_t most, DecodedSound& sound) {
    const int channels = file.info().channels;
    const auto shares = stereo_shares(speakers);
    constexpr sf_count_t chunk_frames = 4096;
    std::vector<float> chunk(chunk_frames * channels);
    for (sf_count_t done = 0; done <= most;) {
        const sf_count_t count = sf_readf_float(file.get(), chunk.data(), chunk_frames);
        if (count <= 0) break;
        done += count;
        for (const float sample : std::span(chunk).first(count * channels)) {
            if (!std::isnan(sample)) sound.energy += std::min(sample * sample, 1.0f);
        }
        for (const float* frame = chunk.data(); frame < chunk.data() + count * channels; frame += channels) {
            for (int side = 0; side < std::min(channels, 2); ++side) {
                float sample = channels > 2 ? 0 : frame[side];
                for (int i = 0; channels > 2 && i < channels; ++i) sample += frame[i] * shares[i][side];
                sound.samples.push_back(audio::to_pcm16(sample));
            }
        }
    }
}

Expected<LoopPoints> loop_of(const SoundFile& file, ByteView bytes, std::uint64_t frames, DecodedSound& sound) {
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

}  // namespace

Expected<DecodedSound> decode_sound(ByteView bytes) {
    if (bytes.empty()) return fail("is empty; export the sound again");
    const Ending ending = ending_of(bytes);
    if (ending == Ending::chained) return fail("is several Ogg streams, one after another; export it again as one");
    const std::optional<Mp3Stream> mp3 = mp3_stream_of(bytes);
    if (mp3 && !mp3->one_rate) return fail("is several MP3s of different sample rates; export it again as one");
    // libsndfile keeps the reason for a failed open in a global, and standard error is the whole process's.
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    // libsndfile lets its MP3 decoder print notes of its own, which name no file.
    std::optional<MutedStderr> muted;
    if (mp3 || begins_as_mp3(bytes)) muted.emplace();
    const SoundFile file(mp3 ? mp3->bytes : bytes);
    if (file.get() == nullptr) {
        // Whatever stops its MP3 decoder, libsndfile says that the file does not exist.
        if (mp3 || begins_as_mp3(bytes)) {
            return fail(
                "cannot be read as sound (it is an MP3 that is cut short or damaged, with no sound in its {} bytes); "
                "copy or export it again",
                bytes.size());
        }
        if (ending == Ending::cut_short) return fail("is cut short; copy or export it again");
        std::string_view reason = sf_strerror(nullptr);
        if (reason.ends_with('.')) reason.remove_suffix(1);
        return fail("cannot be read as sound ({}); export it again as WAV, Ogg Vorbis, FLAC or MP3", reason);
    }
    const SF_INFO& info = file.info();
    if (info.channels > max_channels) {
        return fail("has {} channels, and the limit is {}; export it as mono or stereo", info.channels, max_channels);
    }
    const auto rate = static_cast<std::uint32_t>(info.samplerate);
    if (rate < SoundHeader::min_rate || rate > SoundHeader::max_rate) {
        return fail("has a sample rate of {} Hz, outside {} to {}; export it at 48000", info.samplerate,
                    SoundHeader::min_rate, SoundHeader::max_rate);
    }

    const sf_count_t most = std::min(max_frames * 2 / std::max(info.channels, 2), max_minutes * 60 * rate);
    const auto too_long = [&] {
        return fail("is longer than {} seconds, the limit for its rate and channels; split it, or let it loop",
                    most / rate);
    };
    // An MP3's length may be only an estimate, and a stream may not state one.
    const bool is_mp3 = file.container() == SF_FORMAT_MPEG;
    const sf_count_t slack = is_mp3 ? 2304 : 0;  // encoders differ on whether the header and the padding count
    const bool length_known = info.frames != SF_COUNT_MAX && (!is_mp3 || (mp3 && mp3->states_length));
    if (length_known && info.frames > most) return too_long();
    DecodedSound sound{.header = {.channels = info.channels > 1 ? 2U : 1U, .rate = rate},
                       .file_channels = info.channels};
    sound.may_be_cut = ending == Ending::unmarked;
    const Expected<std::string> speakers = info.channels > 2 ? speakers_of(file, bytes) : Expected<std::string>();
    if (!speakers) return fail(speakers.error());
    read_samples(file, *speakers, most, sound);
    const sf_count_t frames = std::ssize(sound.samples) / sound.header.channels;
    if (frames > most) return too_long();
    if (ending == Ending::cut_short || (length_known && frames + slack < info.frames)) {
        return fail("is cut short or damaged after {} frames; copy or export it again", frames);
    }
    if (frames == 0) return fail("has no samples; export the sound again, or remove the file");

    const auto loop = loop_of(file, bytes, frames, sound);
    if (!loop) return fail(loop.error());
    if (loop->start >= loop->end || loop->end > static_cast<std::uint64_t>(frames)) {
        return fail(
            "has a loop from frame {} to {}, which is not a part of its {} frames; correct or remove the loop points",
            loop->start, loop->end, frames);
    }
    sound.header.frames = static_cast<std::uint32_t>(frames);
    sound.header.loop_start = static_cast<std::uint32_t>(loop->start);
    sound.header.loop_end = static_cast<std::uint32_t>(loop->end);
    return sound;
}

}  // namespace rondo::cook
