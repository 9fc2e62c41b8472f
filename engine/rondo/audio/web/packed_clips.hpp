#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include <rondo/audio/mixer/command.hpp>
#include <rondo/base/bytes.hpp>

// All that a `UseClips` points to, in one block, for a mixer that has another memory: the command itself, its clips,
// its places, and then the samples. Both sides are built by one compiler, so values travel as they lie.
namespace rondo::audio {

/// Calls `visit(clip, bytes)` for each clip that has samples.
template <class Clips, class Visit>
void for_each_sampled(Clips clips, Visit visit) {
    for (auto& clip : clips) {
        if (clip.samples != nullptr) visit(clip, std::size_t{clip.frames} * clip.channels * sizeof(std::int16_t));
    }
}

[[nodiscard]] inline Bytes pack_clips(const UseClips& use) {
    detail::ByteWriter block;
    block.put(use);
    block.put_bytes(std::as_bytes(std::span(use.clips, use.clip_count)));
    block.put_bytes(std::as_bytes(std::span(use.places, use.place_count)));
    for_each_sampled(std::span(use.clips, use.clip_count), [&](const Clip& clip, std::size_t size) {
        block.put_bytes({reinterpret_cast<const std::byte*>(clip.samples), size});
    });
    return block.take();
}

/// The command again, pointing into a copy of the block.
[[nodiscard]] inline UseClips unpack_clips(std::byte* block) {
    UseClips use;
    std::memcpy(&use, block, sizeof use);
    const std::span clips(reinterpret_cast<Clip*>(block + sizeof use), use.clip_count);
    std::byte* next = block + sizeof use + clips.size_bytes();
    use.clips = clips.data();
    use.places = reinterpret_cast<const std::uint32_t*>(next);
    next += use.place_count * sizeof(std::uint32_t);
    for_each_sampled(clips, [&](Clip& clip, std::size_t size) {
        clip.samples = reinterpret_cast<const std::int16_t*>(next);
        next += size;
    });
    return use;
}

}  // namespace rondo::audio
