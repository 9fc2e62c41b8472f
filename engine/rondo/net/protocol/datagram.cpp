#include <algorithm>

#include <rondo/net/protocol/datagram.hpp>

namespace rondo::detail {
namespace {

// The bits of a datagram's first byte.
namespace holds {
constexpr unsigned echo = 1;
constexpr unsigned last = 2;
constexpr unsigned run = 4;
constexpr unsigned verdict = 8;
constexpr unsigned gap = 16;
constexpr unsigned pings = 32;
constexpr unsigned ack = 64;
constexpr unsigned chunk = 128;
}  // namespace holds

constexpr std::uint64_t longest_ping = 9999;

// Ticks are written as their distance from `confirmed`, which is short.
bool get_tick(ByteReader& in, TickNumber base, TickNumber& tick) {
    tick = base + static_cast<TickNumber>(get_signed(in));
    return tick <= last_possible_tick;
}

void put_run(ByteWriter& out, const Datagram::Run& run, TickNumber base) {
    put_signed(out, static_cast<std::int64_t>(run.first - base));
    out.put_varint((run.ticks.size() - 1) * max_players + run.ticks[0].size() - 1);
    out.put_varint(run.ruled);
    const Controls idle(run.ticks[0].size());
    for (const Controls* before = &idle; const Controls& controls : run.ticks) {
        for (std::size_t place = 0; place < controls.size(); ++place)
            write_frame(out, (*before)[place], controls[place]);
        before = &controls;
    }
}

bool get_run(ByteReader& in, Datagram::Run& run, TickNumber base) {
    if (!get_tick(in, base, run.first)) return false;
    const std::uint64_t shape = in.get_varint();
    if (shape >= Datagram::Run::most_ticks * max_players) return false;
    run.ruled = in.get_varint();
    Controls controls(static_cast<std::size_t>(shape % max_players) + 1);
    while (run.ticks.size() <= shape / max_players) {
        if (!std::ranges::all_of(controls, [&](PlayerFrame& frame) { return read_frame(in, frame); })) return false;
        run.ticks.push_back(controls);
    }
    return true;
}

void put_verdict(ByteWriter& out, const Datagram::Verdict& verdict, TickNumber base) {
    out.put_varint(std::uint64_t{verdict.amended} * 4 + (verdict.clock ? 2 : 0) + (verdict.hash ? 1 : 0));
    if (verdict.clock) put_signed(out, static_cast<std::int64_t>((*verdict.clock - static_cast<double>(base)) * 16));
    if (verdict.hash) out.put(*verdict.hash);
}

bool get_verdict(ByteReader& in, Datagram::Verdict& verdict, TickNumber base) {
    const std::uint64_t bits = in.get_varint();
    verdict.amended = static_cast<std::uint32_t>(bits / 4);
    if ((bits & 2) != 0) verdict.clock = static_cast<double>(base) + static_cast<double>(get_signed(in)) / 16;
    if ((bits & 1) != 0) verdict.hash = in.get<std::uint32_t>();
    return !verdict.clock || (*verdict.clock >= 0 && *verdict.clock <= static_cast<double>(last_possible_tick));
}

bool get_block(ByteReader& in, Bytes& bytes, std::size_t most) {
    const ByteView block = in.get_bytes(in.get_varint());
    if (block.size() <= most) bytes.assign(block.begin(), block.end());
    return block.size() <= most;
}

}  // namespace

Bytes Datagram::write() const {
    ByteWriter out;
    out.put(static_cast<std::uint8_t>(
        (echo ? holds::echo : 0) | (last ? holds::last : 0) | (run ? holds::run : 0) | (verdict ? holds::verdict : 0) |
        (gap ? holds::gap : 0) | (pings ? holds::pings : 0) | (ack ? holds::ack : 0) | (chunk ? holds::chunk : 0)));
    out.put_varint(epoch);
    out.put(stamp);
    if (echo) out.put(*echo);
    out.put_varint(confirmed);
    if (run) put_run(out, *run, confirmed);
    if (verdict) put_verdict(out, *verdict, confirmed);
    if (gap) put_signed(out, static_cast<std::int64_t>(*gap - confirmed));
    if (pings) {
        for (const int ping : *pings) out.put_varint(static_cast<std::uint64_t>(ping));
    }
    if (ack) {
        out.put_varint(ack->next);
        out.put_text(text_of(ack->later));
    }
    if (chunk) {
        out.put_varint(chunk->number);
        out.put_text(text_of(chunk->bytes));
    }
    return out.take();
}

std::optional<Datagram> Datagram::read(ByteView bytes) {
    ByteReader in(bytes);
    const unsigned parts = in.get<std::uint8_t>();
    const auto has = [&](unsigned part) { return (parts & part) != 0; };
    Datagram read{.epoch = static_cast<std::uint32_t>(in.get_varint()), .stamp = in.get<std::uint16_t>()};
    if (has(holds::echo)) read.echo = in.get<std::uint16_t>();
    read.confirmed = in.get_varint();
    read.last = has(holds::last);
    if (read.confirmed > last_possible_tick) return {};
    if (has(holds::run) && !get_run(in, read.run.emplace(Run{}), read.confirmed)) return {};
    if (has(holds::verdict) && !get_verdict(in, read.verdict.emplace(Verdict{}), read.confirmed)) return {};
    if (has(holds::gap) && !get_tick(in, read.confirmed, read.gap.emplace())) return {};
    if (has(holds::pings)) {
        for (int& ping : read.pings.emplace()) ping = static_cast<int>(std::min(in.get_varint(), longest_ping));
    }
    if (has(holds::ack) && !get_block(in, read.ack.emplace(in.get_varint()).later, Channel::max_window / 8)) return {};
    if (has(holds::chunk) && !get_block(in, read.chunk.emplace(in.get_varint()).bytes, Channel::max_chunk)) return {};
    if (!in.ok() || in.remaining() > 0) return {};
    return read;
}

}  // namespace rondo::detail
