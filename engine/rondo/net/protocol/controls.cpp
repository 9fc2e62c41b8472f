#include <rondo/base/parse.hpp>
#include <rondo/net/protocol/controls.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo::detail {
namespace {

// The bits of a frame's first byte, which says what follows.
namespace changed {
constexpr unsigned down = 1;
constexpr unsigned edges = 2;
constexpr unsigned sticks = 4;
constexpr unsigned position = 8;
constexpr unsigned switches = 16;
constexpr unsigned wheel = 32;
constexpr unsigned text = 64;
constexpr unsigned control = 128;
}  // namespace changed

constexpr unsigned screen_follows = 128;  // a bit of the switches

constexpr std::int64_t most_sixteenths = 16'000'000;  // as far as the latch lets a pointer go; a float holds them all

std::int64_t sixteenths_of(float x) { return static_cast<std::int64_t>(clamped(x, -1e6f, 1e6f) * 16); }

void put_offset(ByteWriter& out, Vec2 from, Vec2 to) {
    put_signed(out, sixteenths_of(to.x) - sixteenths_of(from.x));
    put_signed(out, sixteenths_of(to.y) - sixteenths_of(from.y));
}

bool get_offset(ByteReader& in, Vec2& point) {
    for (float* part : {&point.x, &point.y}) {
        const std::int64_t before = sixteenths_of(*part);
        const std::int64_t step = get_signed(in);
        if (step < -most_sixteenths - before || step > most_sixteenths - before) return false;
        *part = static_cast<float>(before + step) / 16;
    }
    return true;
}

std::uint8_t switches_of(const PlayerFrame& frame) {
    const PointerInput& pointer = frame.pointer;
    unsigned bits = std::to_underlying(frame.device) & 3U;
    for (const bool on : {frame.has_gamepad, pointer.moved, pointer.down, pointer.pressed, pointer.released})
        bits = 2 * bits + (on ? 1 : 0);
    return static_cast<std::uint8_t>(bits);
}

void set_switches(PlayerFrame& frame, unsigned bits) {
    PointerInput& pointer = frame.pointer;
    for (bool* on : {&pointer.released, &pointer.pressed, &pointer.down, &pointer.moved, &frame.has_gamepad}) {
        *on = (bits & 1) != 0;
        bits >>= 1;
    }
    frame.device = static_cast<InputDevice>(bits & 3);
}

// Most screens differ from the match's in one thing, so only the lengths that are not 0 are written.
std::array<float*, 9> lengths_of(SeatScreen& screen) {
    auto& [left, top, right, bottom] = screen.insets;
    auto& [x, y, w, h] = screen.view;
    return {&screen.fingertip, &left, &top, &right, &bottom, &x, &y, &w, &h};
}

void put_screen(ByteWriter& out, SeatScreen screen) {
    out.put_varint(static_cast<std::uint64_t>(std::max(screen.language + 1, 0)));
    unsigned given = 0;
    ByteWriter lengths;
    for (unsigned bit = 1; const float* length : lengths_of(screen)) {
        if (const std::int64_t sixteenths = sixteenths_of(*length); sixteenths != 0) {
            given |= bit;
            put_signed(lengths, sixteenths);
        }
        bit *= 2;
    }
    out.put_varint(given);
    out.put_bytes(lengths.take());
}

bool get_screen(ByteReader& in, std::optional<SeatScreen>& read) {
    const std::uint64_t language = in.get_varint();
    std::uint64_t given = in.get_varint();
    SeatScreen screen{.language = static_cast<std::int16_t>(static_cast<int>(language & INT16_MAX) - 1)};
    for (float* length : lengths_of(screen)) {
        const std::int64_t sixteenths = (given & 1) != 0 ? get_signed(in) : 0;
        if (sixteenths < -most_sixteenths || sixteenths > most_sixteenths) return false;
        *length = static_cast<float>(sixteenths) / 16;
        given /= 2;
    }
    read = screen != SeatScreen() ? std::optional(screen) : std::nullopt;
    return language <= INT16_MAX && given == 0 && screen.fingertip >= 0;
}

// Removes as much of a text as fits in a tick, and gives it as well-formed UTF-8.
std::string take_letters(std::string_view& text) {
    std::string taken;
    while (!text.empty()) {
        std::string_view rest = text;
        std::string letter;
        append_utf8(letter, take_code_point(rest));
        if (taken.size() + letter.size() > max_typed) break;
        taken += letter;
        text = rest;
    }
    return taken;
}

bool get_letters(ByteReader& in, std::string& text) {
    const std::string_view given = in.get_text();
    std::string_view rest = given;
    text = take_letters(rest);
    return text == given;
}

// A rebinding screen would assert on any other.
bool has_name(InputControl control) {
    const auto named = []<class Kind>(Kind one) {
        return !type_of<Kind>().enumerators.name_of(std::to_underlying(one)).empty();
    };
    return std::visit(named, control);
}

bool get_control(ByteReader& in, std::optional<InputControl>& control) {
    const auto kind = in.get<std::uint8_t>();
    const auto code = in.get<std::uint8_t>();
    control = kind == 0   ? InputControl(Keyboard{code})
              : kind == 1 ? InputControl(MouseButton{code})
                          : InputControl(Gamepad{code});
    return kind <= 2 && has_name(*control);
}

}  // namespace

void put_signed(ByteWriter& out, std::int64_t value) {
    out.put_varint((static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63));
}

std::int64_t get_signed(ByteReader& in) {
    const std::uint64_t bits = in.get_varint();
    return static_cast<std::int64_t>((bits >> 1) ^ (0 - (bits & 1)));
}

void write_frame(ByteWriter& out, const PlayerFrame& before, const PlayerFrame& frame) {
    // Edges nearly always follow from what is down.
    const std::uint64_t odd_presses = frame.pressed ^ (frame.down & ~before.down);
    const std::uint64_t odd_releases = frame.released ^ (before.down & ~frame.down);
    unsigned sticks = 0;
    for (std::size_t i = 0; i < frame.axes.size(); ++i) sticks |= frame.axes[i] != before.axes[i] ? 1U << i : 0;

    unsigned parts = 0;
    ByteWriter rest;
    const auto has = [&](unsigned part, bool differs) {
        parts |= differs ? part : 0;
        return differs;
    };
    if (has(changed::down, frame.down != before.down)) rest.put_varint(frame.down ^ before.down);
    if (has(changed::edges, (odd_presses | odd_releases) != 0)) {
        rest.put_varint(odd_presses);
        rest.put_varint(odd_releases);
    }
    if (has(changed::sticks, sticks != 0)) rest.put(static_cast<std::uint8_t>(sticks));
    for (std::size_t i = 0; i < frame.axes.size(); ++i) {
        if (((sticks >> i) & 1) != 0) rest.put(frame.axes[i]);
    }
    if (has(changed::position, frame.pointer.pos != before.pointer.pos))
        put_offset(rest, before.pointer.pos, frame.pointer.pos);
    const bool new_screen = frame.screen != before.screen;
    if (has(changed::switches, new_screen || switches_of(frame) != switches_of(before)))
        rest.put(static_cast<std::uint8_t>(switches_of(frame) | (new_screen ? screen_follows : 0)));
    if (new_screen) put_screen(rest, frame.screen.value_or(SeatScreen()));
    if (has(changed::wheel, frame.pointer.wheel != Vec2{})) put_offset(rest, {}, frame.pointer.wheel);
    if (has(changed::text, !frame.text.typed.empty() || frame.text.composing != before.text.composing)) {
        rest.put_text(frame.text.typed);
        rest.put_text(frame.text.composing);
    }
    if (has(changed::control, frame.control.has_value())) {
        rest.put(static_cast<std::uint8_t>(frame.control->index()));
        rest.put(std::visit([](auto one) { return std::to_underlying(one); }, *frame.control));
    }
    out.put(static_cast<std::uint8_t>(parts));
    out.put_bytes(rest.take());
}

bool read_frame(ByteReader& in, PlayerFrame& frame) {
    const unsigned parts = in.get<std::uint8_t>();
    const auto has = [&](unsigned part) { return (parts & part) != 0; };
    const std::uint64_t before = frame.down;
    if (has(changed::down)) frame.down ^= in.get_varint();
    frame.pressed = (frame.down & ~before) ^ (has(changed::edges) ? in.get_varint() : 0);
    frame.released = (before & ~frame.down) ^ (has(changed::edges) ? in.get_varint() : 0);

    const unsigned sticks = has(changed::sticks) ? in.get<std::uint8_t>() : 0;
    for (std::size_t i = 0; i < frame.axes.size(); ++i) {
        if (((sticks >> i) & 1) != 0) frame.axes[i] = in.get<std::array<std::int8_t, 2>>();
    }
    if (has(changed::position) && !get_offset(in, frame.pointer.pos)) return false;
    if (has(changed::switches)) {
        const unsigned switches = in.get<std::uint8_t>();
        set_switches(frame, switches);
        if ((switches & screen_follows) != 0 && !get_screen(in, frame.screen)) return false;
    }
    frame.pointer.wheel = {};
    if (has(changed::wheel) && !get_offset(in, frame.pointer.wheel)) return false;
    frame.text.typed.clear();
    if (has(changed::text) && !(get_letters(in, frame.text.typed) && get_letters(in, frame.text.composing)))
        return false;
    frame.control.reset();
    return (!has(changed::control) || get_control(in, frame.control)) && in.ok();
}

PlayerFrame sendable(PlayerFrame frame, std::string& unsent) {
    unsent += frame.text.typed;
    std::string_view typed = unsent;
    std::string_view composing = frame.text.composing;
    frame.text = {take_letters(typed), take_letters(composing)};
    unsent.erase(0, unsent.size() - typed.size());
    if (frame.control && !has_name(*frame.control)) frame.control.reset();

    ByteWriter out;
    write_frame(out, {}, frame);
    const Bytes written = out.take();
    ByteReader in(written);
    PlayerFrame read;
    return read_frame(in, read) ? read : PlayerFrame();
}

}  // namespace rondo::detail
