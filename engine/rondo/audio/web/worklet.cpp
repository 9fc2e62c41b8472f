#include <deque>
#include <utility>

#include <rondo/audio/mixer/mixer.hpp>
#include <rondo/audio/web/packed_clips.hpp>

// The mixer as a wasm module of its own. web/page/worklet.js calls it, all on the audio thread.
namespace rondo::audio {

struct WorkletMixer {
    Mixer mixer{Mixer::Timing::live};
    Bytes message;                 // as the script has just written it
    std::deque<Bytes> banks;       // as `pack_clips` made them, the oldest first
    std::uint32_t first_bank = 0;  // its serial
    std::deque<Command> waiting;   // for room in the ring
    std::vector<float> samples;
};

extern "C" {

// It lasts as long as the module's memory does.
WorkletMixer* mixer_open() { return std::make_unique<WorkletMixer>().release(); }

// Room for the message that the next call takes.
std::byte* mixer_reserve(WorkletMixer* self, std::size_t size) {
    self->message.resize(size);
    return self->message.data();
}

void mixer_take_clips(WorkletMixer* self) {
    for (; self->first_bank < self->mixer.status().oldest_clips; ++self->first_bank) self->banks.pop_front();
    self->banks.push_back(std::exchange(self->message, {}));
}

void mixer_take_commands(WorkletMixer* self) {
    for (std::size_t at = 0; at < self->message.size(); at += sizeof(Command)) {
        Command& command = self->waiting.emplace_back();
        std::memcpy(&command, &self->message[at], sizeof command);
        if (auto* use = std::get_if<UseClips>(&command.what))
            *use = unpack_clips(self->banks[use->serial - self->first_bank].data());
    }
}

void mixer_open_stream(WorkletMixer* self, int index) { self->mixer.streams()[index].restart(); }

// The frames that a stream can take; -1 once its voice has ended.
int mixer_stream_room(WorkletMixer* self, int index) {
    const Stream& stream = self->mixer.streams()[index];
    return stream.wanted ? static_cast<int>(stream.frames.room()) : -1;
}

void mixer_take_frames(WorkletMixer* self, int index, bool last) {
    Stream& stream = self->mixer.streams()[index];
    static_cast<void>(stream.frames.push(std::span(reinterpret_cast<const StreamFrame*>(self->message.data()),
                                                   self->message.size() / sizeof(StreamFrame))));
    stream.complete = last;
}

// Interleaved stereo.
const float* mixer_render(WorkletMixer* self, std::size_t frames, int rate) {
    while (!self->waiting.empty() && self->mixer.commands().push(self->waiting.front())) self->waiting.pop_front();
    self->samples.resize(2 * frames);
    self->mixer.render(self->samples, rate);
    return self->samples.data();
}
}

}  // namespace rondo::audio
