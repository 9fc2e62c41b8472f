#include "sounds/vorbis_encoder.hpp"

#include <algorithm>
#include <memory>

#include <vorbis/vorbisenc.h>

namespace rondo::cook {
namespace {

constexpr float quality = 0.5f;
constexpr int stream_serial = 1;  // usually random, which would make each cook differ
constexpr std::size_t chunk_frames = 4096;

/// Calls a C library's `clear` on one of its structs when the scope ends.
template <class T, class Clear>
auto cleared_later(T& state, Clear clear) {
    return std::unique_ptr<T, Clear>(&state, clear);
}

void put_pages(ogg_stream_state& stream, int (*next_page)(ogg_stream_state*, ogg_page*), detail::ByteWriter& file) {
    for (ogg_page page{}; next_page(&stream, &page) != 0;) {
        file.put_bytes(std::as_bytes(std::span(page.header, page.header_len)));
        file.put_bytes(std::as_bytes(std::span(page.body, page.body_len)));
    }
}

}  // namespace

Expected<Bytes> encode_vorbis(const DecodedSound& sound) {
    const std::size_t channels = sound.header.channels;
    vorbis_info info{};
    vorbis_info_init(&info);
    const auto info_guard = cleared_later(info, vorbis_info_clear);
    if (vorbis_encode_init_vbr(&info, static_cast<long>(channels), sound.header.rate, quality) != 0) {
        return fail("cannot be encoded as Ogg Vorbis at {} Hz; export it at 48000", sound.header.rate);
    }
    vorbis_dsp_state dsp{};
    vorbis_analysis_init(&dsp, &info);
    const auto dsp_guard = cleared_later(dsp, vorbis_dsp_clear);
    vorbis_block block{};
    vorbis_block_init(&dsp, &block);
    const auto block_guard = cleared_later(block, vorbis_block_clear);
    ogg_stream_state stream{};
    ogg_stream_init(&stream, stream_serial);
    const auto stream_guard = cleared_later(stream, ogg_stream_clear);

    detail::ByteWriter file;
    vorbis_comment no_comments{};
    ogg_packet headers[3]{};
    vorbis_analysis_headerout(&dsp, &no_comments, &headers[0], &headers[1], &headers[2]);
    for (ogg_packet& header : headers) ogg_stream_packetin(&stream, &header);
    put_pages(stream, ogg_stream_flush, file);  // the format wants sound to start on a page of its own

    std::span rest(sound.samples);
    for (bool ended = false; !ended;) {
        const std::size_t frames = std::min(chunk_frames, rest.size() / channels);
        float** planes = vorbis_analysis_buffer(&dsp, chunk_frames);
        for (std::size_t i = 0; i < frames * channels; ++i) {
            planes[i % channels][i / channels] = static_cast<float>(rest[i]) / 32'768;
        }
        rest = rest.subspan(frames * channels);
        vorbis_analysis_wrote(&dsp, static_cast<int>(frames));
        ended = frames == 0;

        while (vorbis_analysis_blockout(&dsp, &block) == 1) {
            vorbis_analysis(&block, nullptr);
            vorbis_bitrate_addblock(&block);
            for (ogg_packet packet{}; vorbis_bitrate_flushpacket(&dsp, &packet) != 0;)
                ogg_stream_packetin(&stream, &packet);
            put_pages(stream, ogg_stream_pageout, file);
        }
    }
    put_pages(stream, ogg_stream_flush, file);
    return file.take();
}

}  // namespace rondo::cook
