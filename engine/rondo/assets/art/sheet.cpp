#include <algorithm>

#include <rondo/assets/art/sheet.hpp>

namespace rondo::detail {
namespace {

struct TagRecord {
    std::uint16_t first;
    std::uint16_t last;
    std::uint16_t order;
    std::uint16_t plays;
};

struct SliceKeyRecord {
    std::uint16_t frame;
    std::uint16_t has_pivot;
    Rect bounds;
    Rect center;
    Vec2 pivot;
};

bool read_sheet_tag(ByteReader& reader, LoadedSheet& sheet) {
    const std::string_view name = reader.get_text();
    const auto [first, last, order, plays] = reader.get<TagRecord>();
    sheet.tags.push_back({std::string(name), first, last, static_cast<PlayOrder>(order), plays});
    sheet.tag_hashes.push_back(hash_name(name));
    return first <= last && last < sheet.lengths.size() && order <= static_cast<int>(PlayOrder::ping_pong_reverse);
}

bool read_sheet_slice(ByteReader& reader, LoadedSheet& sheet) {
    SheetSlice& slice = sheet.slices.emplace_back(std::string(reader.get_text()));
    sheet.slice_hashes.push_back(hash_name(slice.name));
    slice.text = reader.get_text();
    for (std::uint64_t left = reader.get_varint(); left > 0 && reader.ok(); --left) {
        const auto [frame, has_pivot, bounds, center, pivot] = reader.get<SliceKeyRecord>();
        slice.keys.push_back({frame, bounds, center, has_pivot != 0 ? std::optional(pivot) : std::nullopt});
    }
    return std::ranges::is_sorted(slice.keys, {}, &SliceKey::frame);
}

bool read_sheet(const PakEntry& entry, LoadedSheet& sheet) {
    ByteReader reader(entry.bytes);
    sheet.hash = entry.hash;
    sheet.name = entry.name;
    sheet.size = reader.get<Vec2i>();
    const std::uint64_t frames = reader.get_varint();
    if (sheet.size.x <= 0 || sheet.size.y <= 0 || frames == 0 || frames > max_sheet_frames) return false;
    for (std::size_t i = 0; i < frames; ++i) {
        if (!is_frame_length(sheet.lengths.emplace_back(reader.get<Duration>()))) return false;
        sheet.frame_hashes.push_back(hash_name(part_name(entry.name, i)));
    }
    for (const auto read_item : {read_sheet_tag, read_sheet_slice}) {
        for (std::uint64_t left = reader.get_varint(); left > 0; --left) {
            if (!read_item(reader, sheet) || !reader.ok()) return false;
        }
    }
    return reader.ok() && reader.remaining() == 0;
}

}  // namespace

Bytes encode_sheet(const Sheet& sheet) {
    const auto word = [](auto value) { return static_cast<std::uint16_t>(value); };
    ByteWriter out;
    out.put(sheet.size);
    out.put_varint(sheet.lengths.size());
    for (const Duration length : sheet.lengths) out.put(length);
    out.put_varint(sheet.tags.size());
    for (const SheetTag& tag : sheet.tags) {
        out.put_text(tag.name);
        out.put(TagRecord{word(tag.first), word(tag.last), word(tag.order), word(tag.plays)});
    }
    out.put_varint(sheet.slices.size());
    for (const SheetSlice& slice : sheet.slices) {
        out.put_text(slice.name);
        out.put_text(slice.text);
        out.put_varint(slice.keys.size());
        for (const auto& [frame, bounds, center, pivot] : slice.keys) {
            out.put(SliceKeyRecord{word(frame), word(pivot.has_value()), bounds, center, pivot.value_or(Vec2{})});
        }
    }
    return out.take();
}

Expected<> read_sheets(const Pak& pak, std::vector<LoadedSheet>& sheets) {
    for (const PakEntry& entry : pak.entries(sheet_kind)) {
        if (!read_sheet(entry, sheets.emplace_back())) {
            return pak.damaged(format_text("the sheet '{}' makes no sense", entry.name));
        }
    }
    return {};
}

}  // namespace rondo::detail
