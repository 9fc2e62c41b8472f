#include <rondo/base/checksum.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/store/save_format.hpp>
#include <rondo/store/slot_summary.hpp>

namespace rondo::detail {
namespace {

// Every caption goes into one tick's input when the slots are listed.
constexpr std::size_t max_caption = 4096;
constexpr std::size_t max_summary = std::size_t{128} << 10;

}  // namespace

Expected<Bytes> write_summary(const SlotSummary& summary) {
    const auto caption = flatten(type_of<Phrase>(), &summary.caption);
    if (!caption || caption->size() > max_caption)
        return fail("its caption passes the limit of {} KiB; give a shorter one", max_caption >> 10);
    return pack(type_of<SlotSummary>(), &summary).transform([](const Blob& packed) {
        ByteWriter out;
        out.put(packed.hash());
        out.put_bytes(packed.bytes());
        return out.take();
    });
}

std::optional<SlotSummary> read_summary(ByteView tail) {
    ByteReader in(tail);
    const auto sum = in.get<std::uint64_t>();
    const ByteView packed = in.get_bytes(in.remaining());
    if (!in.ok() || packed.size() > max_summary || checksum(packed) != sum) return std::nullopt;
    SlotSummary summary;
    if (!unpack(packed, type_of<SlotSummary>(), &summary, "")) return std::nullopt;
    return summary;
}

SlotSummary summary_in(ByteView file) {
    ByteReader in(file);
    if (!read_file_start(in, save_magic, save_version, "")) return {};
    const auto size = in.get<std::uint32_t>();
    std::ignore = in.get<std::uint64_t>();
    std::ignore = in.get_bytes(size);
    return read_summary(in.get_bytes(in.remaining())).value_or(SlotSummary());
}

}  // namespace rondo::detail
