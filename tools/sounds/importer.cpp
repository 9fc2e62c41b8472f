#include "sounds/importer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <rondo/audio/vorbis_file.hpp>
#include <rondo/state/reflect/reflect.hpp>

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

void add_sound_facts(Import& import, const DecodedSound& sound, bool streamed) {
    const auto frames = static_cast<double>(sound.header.frames);
    import.fact("kind", "sound");
    import.fact("channels", sound.file_channels);
    import.fact("rate", sound.header.rate);
    import.fact("frames", sound.header.frames);
    import.fact("seconds", frames / sound.header.rate);
    import.fact("rms", std::sqrt(sound.energy / frames / sound.file_channels));
    import.fact("loop_start", sound.header.loop_start);
    import.fact("loop_end", sound.header.loop_end);
    import.fact("streamed", detail::Document{detail::Document::Kind::boolean, streamed ? 1U : 0U});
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
    if (sound->may_be_cut) import.note(source.path + ": has no end mark, so it may be cut short; listen to its end");
    if (settings->loop) {
        const auto [start, end] = *settings->loop;
        if (start >= end || end > sound->header.frames) {
            return import.fail("has {} frames, so it cannot loop from {} to {}; correct its \"loop\" in the manifest",
                               sound->header.frames, start, end);
        }
        sound->header.loop_start = start;
        sound->header.loop_end = end;
    } else if (sound->loops_backwards) {
        // To write the reversed part out would change the sound where it is played once.
        return import.fail(
            "has a ping-pong or backward loop, and loops play only forwards; make it a forward loop in its editor, or "
            "give it \"loop\": [{}, {}] in rondo.json",
            sound->header.loop_start, sound->header.loop_end);
    }

    const detail::SoundHeader& header = sound->header;
    const bool streamed = settings->stream.value_or(is_streamed(source, header));
    add_sound_facts(import, *sound, streamed);
    if (!streamed) {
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
