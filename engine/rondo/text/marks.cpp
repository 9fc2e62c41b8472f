#include <algorithm>

#include <rondo/base/parse.hpp>
#include <rondo/text/marks.hpp>

namespace rondo::detail {
namespace {

using MarkKind = TextMark::Kind;

constexpr std::size_t max_marks = 1000;
constexpr std::uint32_t still_open = ~0U;
constexpr float control_ems = 1.6f;

// The place of a word in a list that has a space after each, or -1.
int place_in(std::string_view list, std::string_view word) {
    for (int place = 0; !list.empty(); ++place, list.remove_prefix(list.find(' ') + 1)) {
        if (list.substr(0, list.find(' ')) == word) return place;
    }
    return -1;
}

constexpr std::string_view mark_names = "color font size icon control bold wave shake ";

std::string_view mark_name(MarkKind kind) {
    std::string_view list = mark_names;
    for (int skipped = 0; skipped < static_cast<int>(kind); ++skipped) list.remove_prefix(list.find(' ') + 1);
    return list.substr(0, list.find(' '));
}

class MarkReader {
public:
    MarkReader(std::string_view marked, RichText& out) : rest_(marked), out_(out) {}

    Expected<> read() {
        while (!rest_.empty()) {
            const char byte = rest_[0];
            if (byte == '[' && read_tag()) continue;
            rest_.remove_prefix(1);
            if (byte == plain_argument || byte == rich_argument) add({.end = still_open});
            if (byte == plain_part || byte == plain_argument) out_.text += take_part();
            if (byte == plain_argument || byte == part_end) close(MarkKind::isolate);
            if (byte < plain_part || byte > part_end) out_.text += byte == '\\' && take("[") ? '[' : byte;
        }
        for (TextMark& mark : out_.marks) {
            if (mark.end != still_open) continue;
            mark.end = here();
            refuse("never closes [{0}]; add [/{0}], or write \\[ for a plain bracket", mark_name(mark.kind));
        }
        if (problem_.empty()) return {};
        return fail(Error{problem_});
    }

private:
    // False if the bracket begins none.
    bool read_tag() {
        const bool closes = rest_.starts_with("[/");
        const std::string_view after = rest_.substr(closes ? 2 : 1);
        const std::string_view name = after.substr(0, after.substr(0, 8).find_first_of("=] /"));
        const int place = place_in(mark_names, name);
        const auto kind = static_cast<MarkKind>(place);
        const std::string_view next = after.substr(name.size(), 1);
        if (closes && name.empty() && next == "]" && close_all()) return take("[/]");
        if (place < 0 || (closes ? next != "]" : next != "=" && (kind < MarkKind::bold || next != "]"))) return false;

        rest_ = after.substr(name.size());
        if (closes && !close(kind)) refuse("closes [{0}], which is not open; add [{0}] before it", name);
        if (!closes) read_opening(kind, name);
        if (!take("]")) refuse("has no ] to end [{}; add it, or write \\[ for a plain bracket", name);
        return true;
    }

    void read_opening(MarkKind kind, std::string_view name) {
        const bool pictures = kind == MarkKind::icon || kind == MarkKind::control;
        TextMark mark{.kind = kind, .end = still_open, .amount = kind == MarkKind::control ? control_ems : 1};
        if (take("=")) mark.name = take_value();
        if (kind == MarkKind::color) read_color(mark);
        if (kind == MarkKind::size || (kind > MarkKind::bold && !mark.name.empty())) read_amount(mark, mark.name);
        while (take(" ")) {
            if (kind != MarkKind::control) continue;
            if (take("width=")) read_amount(mark, take_value());
            if (!take("side=")) continue;
            mark.side = static_cast<AxisSide>(place_in("left right up down ", take_value()) + 1);
            if (mark.side == AxisSide::none) refuse("gives [{}] a wrong side; use left, right, up or down", name);
        }
        if (pictures) {
            take("/");
            mark.end = here() + 3;
        }
        add(std::move(mark));
        if (pictures) out_.text += "\uFFFC";
    }

    void read_color(TextMark& mark) {
        using namespace colors;
        constexpr Color named[] = {black, gray, white, red, orange, yellow, green, cyan, blue, magenta};
        const int place = place_in("black gray white red orange yellow green cyan blue magenta ", mark.name);
        if (const Expected<Color> color = place >= 0 ? named[place] : Color::from_text(mark.name)) {
            mark.color = *color;
        } else {
            refuse("has the colour \"{}\"; write #rrggbb, or a name such as red", mark.name);
        }
    }

    void read_amount(TextMark& mark, std::string value) {
        std::ranges::replace(value, ',', '.');  // a translator may write their own decimal sign
        if (const double amount = parse_real(value).value_or(0); amount > 0 && amount <= 8) {
            mark.amount = static_cast<float>(amount);
        } else {
            refuse("gives [{}] a wrong amount; give a multiple of up to 8, such as 1.5", mark_name(mark.kind));
        }
    }

    std::string take_value() {
        std::string value;
        const bool quoted = take("\"");
        while (!rest_.empty() &&
               !(quoted ? take("\"") : rest_[0] == ' ' || rest_[0] == ']' || rest_.starts_with("/]"))) {
            const char byte = rest_[0];
            rest_.remove_prefix(1);
            if (byte == plain_part || byte == plain_argument) value += take_part();
            if (byte < plain_part || byte > part_end) value += byte;
        }
        return value;
    }

    std::string_view take_part() {
        const std::string_view part = rest_.substr(0, rest_.find(part_end));
        rest_.remove_prefix(std::min(part.size() + 1, rest_.size()));
        return part;
    }

    void add(TextMark mark) {
        mark.start = here();
        if (out_.marks.size() < max_marks) return out_.marks.push_back(std::move(mark));
        refuse("has over {} marks and arguments; split it", "1,000");
    }

    // The last one of this kind that is open.
    bool close(MarkKind kind) {
        for (std::size_t i = out_.marks.size(); i-- > 0;) {
            TextMark& mark = out_.marks[i];
            if (mark.kind != kind || mark.end != still_open) continue;
            mark.end = here();
            return true;
        }
        return false;
    }

    bool close_all() {
        bool any = false;
        for (TextMark& mark : out_.marks) {
            if (mark.kind == MarkKind::isolate || mark.end != still_open) continue;
            mark.end = here();
            any = true;
        }
        return any;
    }

    bool take(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(out_.text.size()); }

    void refuse(fmt::format_string<std::string_view&> cause, std::string_view word) {
        if (problem_.empty()) problem_ = format_text(cause, word);
    }

    std::string_view rest_;
    RichText& out_;
    std::string problem_;
};

}  // namespace

void append_plain(std::string& marked, char kind, std::string_view text) {
    marked += kind;
    for (const char byte : text) marked += byte >= plain_part && byte <= part_end ? '\xFF' : byte;
    marked += part_end;
}

Expected<> read_marks(std::string_view marked, RichText& out) {
    out.text.clear();
    out.marks.clear();
    return MarkReader(marked, out).read();
}

}  // namespace rondo::detail
