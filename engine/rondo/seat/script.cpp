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
std::optional<std::uint64_t> enumerator_called(std::string_view word) {
    const Enumerators& known = type_of<Enum>().enumerators;
    const auto found = std::ranges::find(known.names, word);
    if (word.empty() || found == known.names.end()) return {};
    return known.values[found - known.names.begin()];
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

using ScriptVerb = ScriptLine::Verb;

// Removes what follows a verb that is not `type`.
Expected<> take_operands(std::string_view& rest, const ActionMap& map, ScriptLine& line) {
    if (line.verb <= ScriptVerb::axis) {
        line.text = take_word(rest);
        const auto action = map.find(line.text);
        if (!action) return fail("there is no action '{}'; use one of: {}", line.text, map.names());
        const bool is_axis = map.actions()[*action].axis >= 0;
        if (is_axis != (line.verb == ScriptVerb::axis)) {
            return fail("'{}' is {}", line.text, is_axis ? "an axis; set it with 'axis'" : "a button; use 'press'");
        }
    }
    if (line.has_value()) {
        const bool is_window = line.verb == ScriptVerb::window;
        const auto pair = take_pair(rest, line.verb == ScriptVerb::axis ? 1 : is_window ? 16384 : 1e6);
        if (!pair) return fail(pair.error());
        if (is_window && std::min(pair->x, pair->y) < 1) return fail("a window has at least one pixel each way");
        line.value = *pair;
    }
    const auto take_number = [&](const auto& read, std::string_view wanted) -> Expected<> {
        const std::string word = take_word(rest);
        const std::optional<std::uint64_t> number = read(word);
        if (!number) return fail("found '{}' instead of {}", word, wanted);
        line.number = *number;
        return {};
    };
    if (line.verb == ScriptVerb::device)
        return take_number(enumerator_called<InputDevice>, "keyboard, mouse, gamepad or touch");
    if (line.verb == ScriptVerb::key) return take_number(enumerator_called<Keyboard>, "a key, such as a, f1 or space");
    if (line.verb != ScriptVerb::seed) return {};
    if (line.tick != 0) return fail("a seed comes before the first tick; write '0 seed N'");
    return take_number(parse_unsigned, "a whole number from 0 up");
}

Expected<ScriptLine> parse_script_line(std::string_view rest, const ActionMap& map) {
    const std::string when = take_word(rest);
    const auto tick = parse_unsigned(when);
    if (!tick) return fail("found '{}' instead of a tick; write a line as '30 press fire'", when);

    const auto leading_player = take_player(rest, 0);
    if (!leading_player) return fail(leading_player.error());

    const std::string word = take_word(rest);
    const auto verb = enumerator_called<ScriptVerb>(word);
    if (!verb) {
        std::string verbs;
        for (const std::string_view name : type_of<ScriptVerb>().enumerators.names)
            verbs.append(verbs.empty() ? "" : ", ").append(name);
        return fail("found '{}' instead of {}", word, verbs.replace(verbs.rfind(','), 1, " or"));
    }
    ScriptLine line{.tick = *tick, .verb = static_cast<ScriptVerb>(*verb), .player = *leading_player};
    if (line.verb == ScriptVerb::type) {
        skip_blanks(rest);
        line.text = rest.substr(0, rest.find_last_not_of(" \t") + 1);
        return line;
    }
    if (const Expected<> taken = take_operands(rest, map, line); !taken) return fail(taken.error());

    const auto player = take_player(rest, line.player);
    if (!player) return fail(player.error());
    line.player = *player;
    const std::string extra = take_word(rest);
    if (!extra.empty()) return fail("found '{}' after the end of the command; start a comment with #", extra);
    return line;
}

}  // namespace

void ScriptLine::play(VirtualInput hands) const {
    switch (verb) {
        case Verb::press:
        case Verb::release:
            return hands.hold(text, verb == Verb::press);
        case Verb::tap:
            return hands.tap(text);
        case Verb::axis:
            return hands.axis(text, value);
        case Verb::pointer:
            return hands.pointer(value);
        case Verb::click:
            return hands.click(value);
        case Verb::pointer_down:
        case Verb::pointer_up:
            hands.pointer(value);
            return hands.hold_pointer(verb == Verb::pointer_down);
        case Verb::wheel:
            return hands.wheel(value);
        case Verb::type:
            return hands.type(text);
        case Verb::erase:
            return hands.type("\b");
        case Verb::key:
            return hands.control(static_cast<Keyboard>(number));
        case Verb::device:
            return hands.device(static_cast<InputDevice>(number));
        case Verb::unfocus:
            return hands.reply(replies::FocusLost{});
        case Verb::window:
        case Verb::reload:
        case Verb::seed:
        case Verb::wait:
            return;
    }
}

std::string ScriptLine::to_text() const {
    std::string line = format_text("{} {}{}", tick, player != 0 ? format_text("player {} ", player) : "",
                                   type_of<Verb>().enumerators.name_of(std::to_underlying(verb)));
    if (!text.empty()) line += ' ' + text;
    if (has_value()) line += format_text(" {} {}", value.x + 0.0f, value.y + 0.0f);
    if (verb == Verb::seed) line += format_text(" {}", number);
    if (verb == Verb::key || verb == Verb::device) {
        const Type& names = verb == Verb::key ? type_of<Keyboard>() : type_of<InputDevice>();
        line += format_text(" {}", names.enumerators.name_of(static_cast<std::int64_t>(number)));
    }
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
        auto line = parse_script_line(source, map);
        if (!line) return fail("{}:{}: {}", path, number, line.error().message);
        script.lines_.push_back(*std::move(line));
    }
    std::ranges::stable_sort(script.lines_, {}, &ScriptLine::tick);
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
        const ScriptLine& line = lines_[next_];
        if (line.verb == ScriptVerb::window) window_ = line.value;
        if (line.player < std::ssize(input.players())) line.play(input.player(input.players()[line.player]));
    }
}

std::optional<std::uint64_t> InputScript::seed() const {
    const auto found = std::ranges::find(lines_, ScriptVerb::seed, &ScriptLine::verb);
    return found != lines_.end() ? std::optional(found->number) : std::nullopt;
}

bool InputScript::reloads_at(std::uint64_t tick) const {
    for (std::size_t next = next_; next < lines_.size() && lines_[next].tick <= tick; ++next) {
        if (lines_[next].verb == ScriptVerb::reload) return true;
    }
    return false;
}

}  // namespace rondo::detail
