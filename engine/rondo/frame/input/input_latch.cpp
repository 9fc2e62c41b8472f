#include <algorithm>
#include <utility>

#include <rondo/base/text.hpp>
#include <rondo/frame/input/input_latch.hpp>

namespace rondo::detail {
namespace {

constexpr float farthest_pointer = 1e6f;

Vec2 finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y) ? v : Vec2{}; }
float to_sixteenths(float x) { return std::round(clamped(x, -farthest_pointer, farthest_pointer) * 16) / 16 + 0.0f; }
Vec2 to_sixteenths(Vec2 v) { return {to_sixteenths(v.x), to_sixteenths(v.y)}; }
std::int8_t to_steps(float x) { return static_cast<std::int8_t>(std::round(x * axis_steps)); }

}  // namespace

void InputLatch::set_button(Source source, int player, int action, bool down) {
    auto& held = players_[player].held;
    const std::uint64_t bit = std::uint64_t{1} << action;
    held[std::to_underlying(source)] = (held[std::to_underlying(source)] & ~bit) | (down ? bit : 0);

    PlayerFrame& frame = next_.players[player];
    const std::uint64_t now = held[0] | held[1];
    frame.pressed |= now & ~frame.down;
    frame.released |= frame.down & ~now;
    frame.down = now;
}

void InputLatch::set_axis(Source source, int player, int action, int axis, Vec2 value) {
    Axis& state = players_[player].axes[axis];
    value = Rect{-1e6f, -1e6f, 2e6f, 2e6f}.clamp(finite(value)).limited(1);
    state.held[std::to_underlying(source)] = value;
    if (source == Source::devices && value.length_squared() >= state.peak.length_squared()) state.peak = value;
    set_button(source, player, action, value.length_squared() > 0.25f);
}

void InputLatch::move_pointer(Vec2 pos) {
    pos = to_sixteenths(finite(pos));
    next_.pointer.moved |= pos != next_.pointer.pos;
    next_.pointer.pos = pos;
}

void InputLatch::set_pointer_button(bool down) {
    PointerInput& pointer = next_.pointer;
    pointer.pressed |= down && !pointer.down;
    pointer.released |= !down && pointer.down;
    pointer.down = down;
}

void InputLatch::type(std::string_view text) {
    if (!typing_secret()) {
        next_.text.typed += text;
        return;
    }
    std::string& secret = secrets_.texts_[open_secret_];
    while (!text.empty()) {
        const std::string_view rest = text;
        const char32_t letter = take_code_point(text);
        if (letter >= ' ' && secret.size() < Secrets::max_size) secret += rest.substr(0, rest.size() - text.size());
        if (letter != '\b' || secret.empty()) continue;
        while (secret.size() > 1 && (secret.back() & 0xC0) == 0x80) secret.pop_back();
        secret.pop_back();
    }
    if (secret.empty()) secrets_.texts_.erase(open_secret_);
}

void InputLatch::follow_secrets(std::span<const Request> requests) {
    open_secret_.clear();
    for (const Request& request : requests) {
        if (const auto* entry = request.as<requests::TextEntry>()) open_secret_ = entry->secret;
        if (const auto* forget = request.as<requests::ForgetSecret>()) secrets_.texts_.erase(forget->secret);
    }
    if (typing_secret()) compose({});
}

void InputLatch::resume(const InputLatch& saved, bool still_held) {
    players_ = saved.players_;
    wheel_ = saved.wheel_;
    next_.pointer = saved.next_.pointer;
    next_.replies = saved.next_.replies;
    if (!still_held) set_pointer_button(false);
    for (int player = 0; player < max_players; ++player) {
        next_.players[player] = saved.next_.players[player];
        next_.players[player].has_gamepad = false;
        auto& [held, axes] = players_[player];
        for (const Source source : {Source::devices, Source::program}) {
            if (source == Source::program && still_held) continue;
            held[std::to_underlying(source)] = 0;
            set_button(source, player, 0, false);
            for (Axis& axis : axes) axis.held[std::to_underlying(source)] = axis.peak = {};
        }
        for (Axis& axis : axes) axis.held[1] = finite(axis.held[1]);
    }
}

void InputLatch::hold_as(const InputLatch& other) {
    players_ = other.players_;
    for (int player = 0; player < max_players; ++player) next_.players[player].down = other.next_.players[player].down;
    next_.pointer.pos = other.next_.pointer.pos;
}

InputFrame InputLatch::take() {
    for (int player = 0; player < max_players; ++player) {
        for (int index = 0; index < ActionMap::max_axes; ++index) {
            Axis& axis = players_[player].axes[index];
            const Vec2 held = (axis.held[0] + axis.held[1]).limited(1);
            // A tap that began and ended between two ticks still counts, for one of them.
            const Vec2 value = held == Vec2{} && axis.taken == Vec2{} ? axis.peak : held;
            next_.players[player].axes[index] = {to_steps(value.x), to_steps(value.y)};
            axis.taken = held;
            axis.peak = {};
        }
    }
    next_.pointer.wheel = to_sixteenths(finite(wheel_));
    wheel_ = finite(wheel_) - next_.pointer.wheel;

    InputFrame frame = next_;
    for (const auto& [name, text] : secrets_.texts_) {
        const auto letters = std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
        frame.replies.push_back(secret_length_reply(name, static_cast<int>(letters)));
    }
    for (PlayerFrame& player : next_.players) player.pressed = player.released = 0;
    next_.pointer = {.pos = frame.pointer.pos, .down = frame.pointer.down};
    next_.text.typed.clear();
    next_.control.reset();
    next_.replies.clear();
    return frame;
}

}  // namespace rondo::detail
