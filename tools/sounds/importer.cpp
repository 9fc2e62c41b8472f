#include "sounds/importer.hpp"

#include <algorithm>
#include <array>

#include <rondo/audio/vorbis_file.hpp>
#include <rondo/state/reflect.hpp>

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

// What the manifest may say of a sound.
struct SoundSettings {
    std::optional<std::array<std::uint32_t, 2>> loop;  // the first frame that repeats, and one past the last
    std::optional<bool> stream;
};

Expected<Bytes> sound_entry(Import& import) {
    const Source& source = import.source();
    const auto settings = import.settings<SoundSettings>();
    if (!settings) return fail(settings.error());
    const auto file = import.read();
    if (!file) return fail(file.error());
    auto sound = decode_sound(*file);
    if (!sound) return fail("{}: {}", source.path, sound.error().message);
    if (settings->loop) {
        const auto [start, end] = *settings->loop;
        if (start >= end || end > sound->header.frames) {
            return import.fail("has {} frames, so it cannot loop from {} to {}; correct its \"loop\" in the manifest",
                               sound->header.frames, start, end);
        }
        sound->header.loop_start = start;
        sound->header.loop_end = end;
    }

    const detail::SoundHeader& header = sound->header;
    if (!settings->stream.value_or(is_streamed(source, header))) {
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

Expected<> import_sound(Import& import) {
    return sound_entry(import).transform(
        [&](Bytes entry) { import.add(detail::sound_kind, import.source().name, std::move(entry)); });
}

}  // namespace

const Importer sounds{takes, import_sound};

}  // namespace rondo::cook
