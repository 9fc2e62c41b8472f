#include <algorithm>

#include <rondo/replay/format/input_model.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo::detail {
namespace {

// `move` and `aim` are the first two actions and the first two axes, and are down when pushed past half.
std::uint64_t down_by_sticks(const PlayerFrame& player) {
    const auto past_half = [](std::array<std::int8_t, 2> axis) {
        return axis[0] * axis[0] + axis[1] * axis[1] > 60 * 60;
    };
    return (past_half(player.axes[0]) ? 1U : 0U) | (past_half(player.axes[1]) ? 2U : 0U);
}

// Edges nearly always follow from what is down, so only surprises are left. Doing it twice undoes it.
void toggle_edges(PlayerFrame& player, std::uint64_t& last_down) {
    player.pressed ^= player.down & ~last_down;
    player.released ^= ~player.down & last_down;
    last_down = player.down;
}

// A frame of format 1 has these once, and each of its four players sees them.
struct CommonInput {
    PointerInput pointer{};
    TextInput text{};
};
constexpr std::size_t format_1_places = 256;

bool has_common_input(const Schema& schema) {
    return std::ranges::contains(schema.root().fields, "pointer", &StoredType::Field::name);
}

}  // namespace

std::uint8_t InputModel::code_byte(auto& coder, std::size_t place, std::uint8_t value) {
    if (table_of_place_[place] == 0) {
        byte_tables_.emplace_back();
        table_of_place_[place] = static_cast<std::uint16_t>(byte_tables_.size());
    }
    ByteProbabilities& probability = byte_tables_[table_of_place_[place] - 1];
    unsigned so_far = 1;
    for (int bit = 7; bit >= 0; --bit)
        so_far = 2 * so_far + (coder.code(probability[so_far], ((value >> bit) & 1) != 0) ? 1 : 0);
    return static_cast<std::uint8_t>(so_far);
}

bool InputModel::code(auto& coder, ByteView flat) {
    if (resized_.code(coder, flat.size() != last_.size())) {
        std::size_t size = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            size |= std::size_t{code_byte(coder, places_, static_cast<std::uint8_t>(flat.size() >> shift))} << shift;
        }
        if (size > max_frame_size) return false;
        last_.resize(size);
    }
    const auto step_at = [&](std::size_t at) {
        return at < flat.size()
                   ? static_cast<std::uint8_t>(std::to_integer<int>(flat[at]) - std::to_integer<int>(last_[at]))
                   : std::uint8_t{0};
    };
    for (std::size_t start = 0; start < last_.size() && coder.ok(); start += block_size) {
        const std::size_t end = std::min(start + block_size, last_.size());
        const bool changed = !flat.empty() && std::memcmp(&flat[start], &last_[start], end - start) != 0;
        if (!blocks_[std::min(start / block_size, places_ / block_size - 1)].code(coder, changed)) continue;
        for (std::size_t at = start; at < end; ++at) {
            const std::size_t place = std::min(at, places_ - 1);
            if (!bytes_[place].code(coder, step_at(at) != 0)) continue;
            last_[at] = static_cast<std::byte>(std::to_integer<int>(last_[at]) + code_byte(coder, place, step_at(at)));
        }
    }
    return coder.ok();
}

void InputModel::write(BitEncoder& out, InputFrame frame) {
    for (std::size_t i = 0; i < frame.players.size(); ++i) {
        toggle_edges(frame.players[i], last_down_[i]);
        frame.players[i].down ^= down_by_sticks(frame.players[i]);
    }
    const auto flat = flatten(type_of<InputFrame>(), &frame);
    RONDO_ASSERT(flat && flat->size() <= max_frame_size, "one tick's input passes {} MiB; give smaller replies",
                 max_frame_size >> 20);
    code(out, *flat);
}

Expected<InputFrame> InputModel::read(BitDecoder& in, const Schema& schema) {
    const bool format_1 = has_common_input(schema);
    if (format_1) places_ = format_1_places;
    if (!code(in, {})) return fail("its input is malformed");
    InputFrame frame;
    if (const auto read = unflatten(schema, last_, type_of<InputFrame>(), &frame, "input"); !read)
        return fail(read.error());
    // A `migrate` would turn each byte of a reply into a document of its own, which a large one does not survive.
    if (CommonInput common; format_1 && unflatten(schema, last_, type_of<CommonInput>(), &common, "input")) {
        for (PlayerFrame& player : frame.players)
            std::tie(player.pointer, player.text) = std::tie(common.pointer, common.text);
    }
    for (std::size_t i = 0; i < frame.players.size(); ++i) {
        frame.players[i].down ^= down_by_sticks(frame.players[i]);
        toggle_edges(frame.players[i], last_down_[i]);
    }
    return frame;
}

}  // namespace rondo::detail
