#include <algorithm>

#include <rondo/base/parse.hpp>
#include <rondo/seat/script.hpp>

namespace rondo::detail {
namespace {

// Spaces, tabs, and the no-break spaces that come with text pasted from a page.
void skip_blanks(std::string_view& rest) {
    while (rest.starts_with(' ') || rest.starts_with('\t') || rest.starts_with("\xC2\xA0")) {
        rest.remove_prefix(rest.starts_with('\xC2') ? 2 : 1);
    }
}

// Removes the next word and gives it in lower case. A comment is the end of the line.
std::string take_word(std::string_view& rest) {
    skip_blanks(rest);
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t#\xC2", rest.starts_with('\xC2') ? 1 : 0));
    rest.remove_prefix(word.size());
    return lower_case(word.substr(0, 80));
}

Expected<Vec2> take_pair(std::string_view& rest, double most) {
    std::array<float, 2> pair{};
    for (float& number : pair) {
        const std::string word = take_word(rest);
        const auto value = parse_real(word);
        if (!value || std::abs(*value) > most)
            return fail("found '{0}' instead of a number from -{1} to {1}", word, most);
        number = static_cast<float>(*value);
    }
    return Vec2{pair[0], pair[1]};
}

template <class Enum>
std::optional<Enum> enumerator_called(std::string_view word) {
    const std::vector<std::string_view>& names = type_of<Enum>().enumerators.names;
    const auto found = std::ranges::find(names, word);
    if (word.empty() || found == names.end()) return {};
    return static_cast<Enum>(found - names.begin());
}

// Removes `player N`, if that comes next.
Expected<int> take_player(std::string_view& rest, int otherwise) {
    std::string_view after = rest;
    if (take_word(after) != "player") return otherwise;
    const std::string number = take_word(after);
    const std::uint64_t player = parse_unsigned(number).value_or(max_players);
    if (player >= max_players) return fail("there is no player '{}'; count them from 0 to {}", number, max_players - 1);
    rest = after;
    return static_cast<int>(player);
}

}  // namespace

Expected<InputScript::Line> InputScript::parse_line(std::string_view rest, const ActionMap& map) {
    const std::string when = take_word(rest);
    const auto tick = parse_unsigned(when);
    if (!tick) return fail("found '{}' instead of a tick; write a line as '30 press fire'", when);

    const auto leading_player = take_player(rest, 0);
    if (!leading_player) return fail(leading_player.error());

    const std::string word = take_word(rest);
    const auto verb = enumerator_called<Verb>(word);
    if (!verb)
        return fail("found '{}' instead of press, release, tap, axis, pointer, click, wheel, type or device", word);
    Line line{.tick = *tick, .verb = *verb, .player = *leading_player};
    if (line.verb == Verb::type) {
        skip_blanks(rest);
        line.text = rest.substr(0, rest.find_last_not_of(" \t") + 1);
        return line;
    }

    if (line.verb <= Verb::axis) {
        line.text = take_word(rest);
        const auto action = map.find(line.text);
        if (!action) return fail("there is no action '{}'; use one of: {}", line.text, map.names());
        const bool is_axis = map.actions()[*action].axis >= 0;
        if (is_axis != (line.verb == Verb::axis)) {
            return fail("'{}' is {}", line.text, is_axis ? "an axis; set it with 'axis'" : "a button; use 'press'");
        }
    }
    if (line.verb == Verb::device) {
        const std::string name = take_word(rest);
        const auto device = enumerator_called<InputDevice>(name);
        if (!device) return fail("found '{}' instead of keyboard, mouse, gamepad or touch", name);
        line.device = *device;
    } else if (line.verb >= Verb::axis) {
        const auto pair = take_pair(rest, line.verb == Verb::axis ? 1 : 1e6);
        if (!pair) return fail(pair.error());
        line.value = *pair;
    }

    const auto player = take_player(rest, line.player);
    if (!player) return fail(player.error());
    line.player = *player;
    const std::string extra = take_word(rest);
    if (!extra.empty()) return fail("found '{}' after the end of the command; start a comment with #", extra);
    return line;
}

Expected<InputScript> InputScript::parse(ByteView file, std::string_view path, const ActionMap& map) {
    const auto text = decode_text(file);
    if (!text) return fail("{}: {}", path, text.error().message);

    InputScript script;
    std::string_view rest = *text;
    for (int number = 1; !rest.empty(); ++number) {
        std::string_view source = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(source.size() + 1, rest.size()));
        skip_blanks(source);
        if (source.empty() || source.starts_with('#')) continue;
        auto line = parse_line(source, map);
        if (!line) return fail("{}:{}: {}", path, number, line.error().message);
        script.lines_.push_back(*std::move(line));
    }
    std::ranges::stable_sort(script.lines_, {}, &Line::tick);
    return script;
}

void InputScript::resume(std::uint64_t ticks, InputLatch& latch, const ActionMap& map) {
    if (ticks == 0) return;
    InputLatch past = latch;
    play(ticks, {past, map});
    latch.hold_as(past);
}

void InputScript::play(std::uint64_t tick, VirtualInput input) {
    for (; next_ < lines_.size() && lines_[next_].tick <= tick; ++next_) {
        const Line& line = lines_[next_];
        if (line.player >= std::ssize(input.players())) continue;
        VirtualInput hands = input.player(input.players()[line.player]);
        switch (line.verb) {
            case Verb::press:
                hands.press(line.text);
                break;
            case Verb::release:
                hands.release(line.text);
                break;
            case Verb::tap:
                hands.tap(line.text);
                break;
            case Verb::axis:
                hands.axis(line.text, line.value);
                break;
            case Verb::pointer:
                hands.pointer(line.value);
                break;
            case Verb::click:
                hands.click(line.value);
                break;
            case Verb::wheel:
                hands.wheel(line.value);
                break;
            case Verb::type:
                hands.type(line.text);
                break;
            case Verb::device:
                hands.device(line.device);
                break;
        }
    }
}

}  // namespace rondo::detail
