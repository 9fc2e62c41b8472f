#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <span>

#include <rondo/audio/decoder.hpp>
#include <rondo/audio/mixer/command.hpp>
#include <rondo/audio/stream_source.hpp>

namespace rondo::audio {

/// Keeps the mixer's streams full. One thread may call `open` while another calls `refill`; neither waits.
class Streamer final : public StreamSource {
public:
    explicit Streamer(std::span<Stream, max_streams> streams) : streams_(streams) {}

    /// It decodes enough at once that the voice can begin on time.
    [[nodiscard]] int open(const SoundBank& bank, int sound, std::uint32_t first_frame, bool loop, int spare) override;
    /// Decodes until every stream is full, and frees those that the mixer is done with.
    void refill();

private:
    /// Belongs to the thread that calls `open` until it is `busy`, and then to the one that calls `refill`.
    struct Feed {
        std::optional<Decoder> decoder;
        std::atomic<bool> busy = false;
    };

    /// Decodes one chunk if there is room for it, and says whether there was.
    bool decode_chunk(int index);

    std::span<Stream, max_streams> streams_;
    std::array<Feed, max_streams> feeds_;
};

}  // namespace rondo::audio
