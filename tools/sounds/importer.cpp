#include "sounds/importer.hpp"

#include <algorithm>
#include <array>

#include <rondo/audio/vorbis_file.hpp>
#include <rondo/platform/files.hpp>

#include "sounds/sound_file.hpp"
#include "sounds/vorbis_encoder.hpp"

namespace rondo::cook {
namespace {

constexpr std::uint32_t longest_unstreamed_seconds = 10;

bool takes(std::string_view extension) {
    constexpr std::array extensions{".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", ".aif", ".aiff"};
    return std::ranges::contains(extensions, extension);
}

bool is_streamed(const Source& source, const detail::SoundHeader& header) {
    const bool in_music_folder = lower_case("/" + source.name).contains("/music/");
    return in_music_folder || header.frames > longest_unstreamed_seconds * header.rate;
}

Bytes entry_of(detail::SoundHeader header, detail::SoundEncoding encoding, ByteView data) {
    header.encoding = encoding;
    detail::ByteWriter entry;
    entry.put(header);
    entry.put_bytes(data);
    return entry.take();
}

Expected<Bytes> cook_one(const Source& source) {
    const auto file = platform::read_file(source.path, max_source_size);
    if (!file) return fail(file.error());
    const auto sound = decode_sound(*file);
    if (!sound) return fail("{}: {}", source.path, sound.error().message);

    const detail::SoundHeader& header = sound->header;
    if (!is_streamed(source, header)) {
        return entry_of(header, detail::SoundEncoding::pcm16, std::as_bytes(std::span(sound->samples)));
    }
    // A file that is Ogg Vorbis already would only lose by being encoded again.
    if (audio::VorbisFile(*file).holds(header.channels, header.rate, header.frames)) {
        return entry_of(header, detail::SoundEncoding::vorbis, *file);
    }
    const auto ogg = encode_vorbis(*sound);
    if (!ogg) return fail("{}: {}", source.path, ogg.error().message);
    return entry_of(header, detail::SoundEncoding::vorbis, *ogg);
}

void cook_all(std::span<const Source> sources, Output& output) {
    for (const Source& source : sources) {
        if (auto entry = cook_one(source)) {
            output.pak.add(detail::sound_kind, source.name, std::move(*entry));
        } else {
            output.errors.push_back(entry.error());
        }
    }
}

}  // namespace

const Importer sounds{takes, cook_all};

}  // namespace rondo::cook
