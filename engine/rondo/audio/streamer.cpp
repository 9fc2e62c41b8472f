#include <algorithm>

#include <rondo/audio/streamer.hpp>

namespace rondo::audio {
namespace {

constexpr std::size_t chunk_frames = 1024;
constexpr std::size_t fewest_opening_frames = 6000;

}  // namespace

int Streamer::open(const SoundBank& bank, int sound, std::uint32_t first_frame, bool loop, int spare) {
    int index = no_stream;
    int free = 0;
    for (int i = max_streams - 1; i >= 0; --i) {
        if (feeds_[i].busy.load(std::memory_order_acquire)) continue;
        index = i;
        ++free;
    }
    if (free <= spare) return no_stream;

    streams_[index].restart();
    feeds_[index].decoder.emplace(bank, sound, first_frame, loop);
    // An eighth of a second, in which the refilling thread has many turns.
    const std::size_t opening =
        std::max<std::size_t>(detail::sounds_in(bank)[sound].header.rate / 8, fewest_opening_frames);
    for (std::size_t done = 0; done < opening; done += chunk_frames) decode_chunk(index);
    feeds_[index].busy.store(true, std::memory_order_release);
    return index;
}

void Streamer::refill() {
    // A chunk for each in turn, so that filling one cannot starve another.
    for (bool more = true; more;) {
        more = false;
        for (int i = 0; i < max_streams; ++i) {
            if (!feeds_[i].busy.load(std::memory_order_acquire)) continue;
            if (streams_[i].wanted.load(std::memory_order_acquire)) {
                more = decode_chunk(i) || more;
            } else {
                feeds_[i].decoder.reset();
                feeds_[i].busy.store(false, std::memory_order_release);
            }
        }
    }
}

bool Streamer::decode_chunk(int index) {
    Stream& stream = streams_[index];
    if (stream.complete || stream.frames.room() < chunk_frames) return false;
    std::array<StreamFrame, chunk_frames> chunk{};
    const std::size_t count = feeds_[index].decoder->read(chunk);
    static_cast<void>(stream.frames.push(std::span(chunk).first(count)));
    if (count < chunk_frames) stream.complete = true;
    return true;
}

}  // namespace rondo::audio
