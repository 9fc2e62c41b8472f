#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/state/binary/pack.hpp>

namespace rondo::detail {
namespace {

enum class Chunk : std::uint8_t { none = 0, header = 'H', keyframe = 'K', ticks = 'T', end = 'E' };

constexpr std::string_view end_mark = "RONDOEND";
constexpr std::size_t last_chunks_overhead = 64;  // of a keyframe and an end, at the most
constexpr std::size_t most_chunks = 2'000'000;
constexpr std::uint64_t last_possible_tick = std::uint64_t{1} << 48;

// Its contents are `payload` and then `rest`.
std::uint32_t put_chunk(ByteWriter& out, Chunk kind, ByteView payload, ByteView rest, std::uint32_t before) {
    constexpr std::size_t room_for_ticks = 4096;
    const std::size_t start = out.size();
    out.reserve_more(payload.size() + rest.size() + (rest.empty() ? last_chunks_overhead : room_for_ticks));
    out.put(kind);
    out.put_varint(payload.size() + rest.size());
    out.put_bytes(payload);
    out.put_bytes(rest);
    const std::uint32_t check = chunk_check(out.view().subspan(start), before);
    out.put(check);
    return check;
}

Bytes keyframe_head(const Segment& segment) {
    ByteWriter out;
    out.put_varint(segment.tick);
    out.put(segment.jump);
    return out.take();
}

Bytes stretch_payload(const TickStretch& stretch) {
    ByteWriter out;
    out.put_varint(stretch.ticks);
    out.put_varint(stretch.hashes.size());
    out.put_bytes(std::as_bytes(std::span(stretch.hashes)));
    out.put_bytes(stretch.inputs);
    return out.take();
}

bool read_header(ByteView payload, RecordingHeader& header) {
    return unpack(payload, type_of<RecordingHeader>(), &header, "") && header.tick_rate >= 1 &&
           header.actions.size() <= ActionMap::max_actions && header.axes.size() <= ActionMap::max_axes &&
           Schema::read(header.input_schema.bytes());
}

bool read_keyframe(ByteReader in, std::vector<Segment>& segments) {
    const std::uint64_t tick = in.get_varint();
    const auto jump = in.get<std::uint8_t>();
    const ByteView state = in.get_bytes(in.remaining());
    if (!in.ok() || tick > last_possible_tick || (!segments.empty() && tick != segments.back().end())) return false;
    segments.push_back({tick, jump != 0, Blob(Bytes(state.begin(), state.end()))});
    return true;
}

bool read_stretch(ByteReader in, std::vector<TickStretch>& stretches) {
    const std::uint64_t ticks = in.get_varint();
    const std::uint64_t hashes = in.get_varint();
    if (ticks == 0 || ticks > TickStretch::most_ticks || hashes > ticks) return false;
    if (!stretches.empty() && stretches.back().ticks != TickStretch::most_ticks) return false;
    TickStretch stretch{static_cast<std::uint32_t>(ticks)};
    while (stretch.hashes.size() < hashes) stretch.hashes.push_back(in.get<std::uint32_t>());
    const ByteView inputs = in.get_bytes(in.remaining());
    stretch.inputs.assign(inputs.begin(), inputs.end());
    stretches.push_back(std::move(stretch));
    return in.ok();
}

bool read_chunk(Chunk kind, ByteView payload, bool first, Recording& recording) {
    if (first || kind == Chunk::header) return first && kind == Chunk::header && read_header(payload, recording.header);
    if (kind == Chunk::keyframe) return read_keyframe(ByteReader(payload), recording.segments);
    if (recording.segments.empty()) return false;
    if (kind == Chunk::ticks) return read_stretch(ByteReader(payload), recording.segments.back().stretches);
    recording.whole = kind == Chunk::end;
    return recording.whole;
}

// A cut, a torn last write and the zeros that a power failure leaves all spoil only the end of a file that has no end.
bool is_only_cut(ByteView file, ByteView after_chunk, bool complete_end) {
    constexpr std::size_t end_size = end_mark.size() + sizeof(std::uint32_t);
    if (complete_end || text_of(file.last(end_size)).starts_with(end_mark)) return false;
    return std::ranges::all_of(after_chunk, [](std::byte byte) { return byte == std::byte{0}; });
}

}  // namespace

std::uint32_t chunk_check(ByteView chunk, std::uint32_t before) {
    return static_cast<std::uint32_t>(checksum(chunk, before));
}

RecordingWriter::Patch RecordingWriter::catch_up(const Recording& recording, bool last) {
    const std::uint64_t offset = settled_;
    ByteWriter out;
    const auto settle = [&](Chunk kind, ByteView payload, ByteView rest = {}) {
        check_ = put_chunk(out, kind, payload, rest, check_);
        settled_ = offset + out.size();
    };
    bool begins_file = offset == 0;
    if (begins_file) {
        out.put_bytes(bytes_of(recording_magic));
        out.put(recording_version);
        settle(Chunk::header, pack(type_of<RecordingHeader>(), &recording.header).value_or(Blob()).bytes());
    }

    for (;; ++segment_, chunks_ = 0) {
        const auto place = static_cast<std::size_t>(segment_ - recording.dropped);
        const Segment& segment = recording.segments[place];
        const bool newest = place + 1 == recording.segments.size();
        if (chunks_ == 0) {
            const bool needed = (std::exchange(begins_file, false) && segment.tick > 0) || segment.jump;
            left_out_ = !needed && settled_ + segment.state.size() > limit_ / 4 * 3;
            settle(Chunk::keyframe, keyframe_head(segment), left_out_ ? ByteView() : segment.state.bytes());
            chunks_ = 1;
        }
        const bool ends_file = newest && last && segment.stretches.empty();
        if (ends_file && left_out_ && settled_ + segment.state.size() + last_chunks_overhead <= limit_)
            settle(Chunk::keyframe, keyframe_head(segment), segment.state.bytes());
        for (; chunks_ <= segment.stretches.size(); ++chunks_) {
            const Bytes payload = stretch_payload(segment.stretches[chunks_ - 1]);
            if (newest && !last && chunks_ == segment.stretches.size()) {
                put_chunk(out, Chunk::ticks, payload, {}, check_);
                break;
            }
            settle(Chunk::ticks, payload);
        }
        if (newest) break;
    }
    if (last) settle(Chunk::end, bytes_of(end_mark));
    return {offset, out.take()};
}

Bytes write_recording(const Recording& recording) {
    return RecordingWriter(recording.dropped).catch_up(recording, true).bytes;
}

Expected<Recording> read_recording(ByteView file, std::string_view path) {
    ByteReader in(file);
    if (auto opened = read_file_start(in, recording_magic, recording_version, path); !opened)
        return fail(opened.error());

    Recording recording{.whole = false};
    std::uint32_t check = 0;
    for (std::size_t count = 0; in.remaining() > 0; ++count) {
        if (count == most_chunks) return fail("{}: has more than the limit of {} chunks", path, most_chunks);
        const std::size_t start = file.size() - in.remaining();
        const auto kind = in.get<Chunk>();
        const ByteView payload = bytes_of(in.get_text());
        check = chunk_check(file.subspan(start, file.size() - in.remaining() - start), check);
        const bool intact = in.get<std::uint32_t>() == check && in.ok();
        if (!intact && !recording.whole &&
            is_only_cut(file, in.ok() ? file.last(in.remaining()) : ByteView(), kind == Chunk::end && in.ok())) {
            break;
        }
        if (!intact || recording.whole || !read_chunk(kind, payload, count == 0, recording)) {
            return fail("{}: is damaged at byte {}; use another copy, or cut it there to play what comes before", path,
                        start);
        }
    }
    if (recording.segments.empty()) return fail("{}: is cut short before its first tick; use another copy", path);
    return recording;
}

}  // namespace rondo::detail
