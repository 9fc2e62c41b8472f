#include <algorithm>
#include <cmath>

#include <rondo/kit/dialogue/markup.hpp>
#include <rondo/text/marks.hpp>
#include <rondo/text/numbers.hpp>
#include <rondo/text/ordinals.hpp>
#include <rondo/text/plurals.hpp>

namespace rondo::detail {
namespace {

constexpr std::string_view wide_colon = "\xEF\xBC\x9A";

bool is_tag_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           (c < 0 && c != plain_argument);
}

// Without its backslashes, and with `percent` for each bare %.
std::string unescaped_markup(std::string_view raw, std::string_view percent = "%") {
    std::string plain;
    for (std::size_t i = 0; i < raw.size(); ++i) {
        if (raw[i] == '%') {
            plain += percent;
        } else if (raw[i] != plain_argument && raw[i] != part_end) {
            plain += raw[i] == '\\' && i + 1 < raw.size() ? raw[++i] : raw[i];
        }
    }
    return plain;
}

class MarkupReader {
public:
    MarkupReader(std::string_view line, std::string_view language) : rest_(line), language_(language) {}

    Expected<DialogueText> read(SpeakerMark mark) {
        std::size_t colon = std::string::npos;
        std::size_t colon_size = 1;
        while (!rest_.empty()) {
            if (at_tag()) {
                read_tag();
                continue;
            }
            if (rest_[0] == plain_argument || rest_[0] == part_end) {
                note_value();
                continue;
            }
            const bool wide = mark == SpeakerMark::any_colon && rest_.starts_with(wide_colon);
            if (colon == std::string::npos && mark != SpeakerMark::none && (wide || rest_[0] == ':')) {
                colon = out_.text.size();
                colon_size = wide ? wide_colon.size() : 1;
            }
            if (rest_[0] == '\\' && rest_.size() > 1) rest_.remove_prefix(1);
            out_.text += rest_[0];
            rest_.remove_prefix(1);
        }
        if (!open_.empty()) {
            refuse(format_text("never closes [{0}]; add [/{0}], or write \\[ for a plain bracket",
                               out_.ranges[open_.back()].name));
        }
        if (!problem_.empty()) return fail("{}", problem_);
        name_speaker(colon, colon_size);
        return std::move(out_);
    }

private:
    struct Written {
        std::string_view name;
        std::string_view raw;
        bool quoted = false;
    };

    // At either end of one that `as_markup` has set apart.
    void note_value() {
        if (rest_[0] == plain_argument) out_.values.emplace_back(out_.text.size(), 0);
        if (!out_.values.empty()) out_.values.back().second = out_.text.size() - out_.values.back().first;
        rest_.remove_prefix(1);
    }

    // The bracket of a smiley begins none.
    [[nodiscard]] bool at_tag() const {
        const std::size_t first = rest_[0] == '[' ? rest_.find_first_not_of(' ', 1) : std::string_view::npos;
        if (first == std::string_view::npos || !(is_tag_letter(rest_[first]) || rest_[first] == '/')) return false;
        return first == 1 || rest_.contains(']');
    }

    void read_tag() {
        take('[');
        if (take('/')) return close(take_name());
        const std::string_view name = take_name();
        std::vector<Written> written;
        if (take('=')) written.push_back(take_value(name));
        for (std::string_view key = take_name(); !key.empty(); key = take_name()) {
            if (!take('=')) {
                return refuse(format_text("has \"{0}\" with no value in [{1}]; write {0}=…, or \\[ for a plain bracket",
                                          key, name));
            }
            written.push_back(take_value(key));
        }
        const bool closes_itself = take('/');
        if (!take(']')) {
            return refuse(
                format_text("has no ] to end [{}; add it, write a # in it as \\#, or \\[ for a plain bracket", name));
        }
        if (name == "select" || name == "plural" || name == "ordinal") {
            if (!closes_itself)
                return refuse(format_text("has a [{}] that does not close itself; end it with /]", name));
            return replace(name, written);
        }

        MarkupRange& range = out_.ranges.emplace_back(std::string(name), out_.text.size());
        for (const auto& [key, raw, quoted] : written) {
            const DialogueValue text = unescaped_markup(raw);
            const auto other =
                text.to(DialogueValue::Kind::number).or_else([&] { return text.to(DialogueValue::Kind::boolean); });
            range.properties.emplace_back(std::string(key), other && !quoted ? *other : text);
        }
        const DialogueValue* trim = range.property("trimwhitespace");
        const bool spaced = out_.text.empty() || out_.text.ends_with(' ');
        if ((trim != nullptr ? trim->truth() : closes_itself && spaced) && rest_.starts_with(' '))
            rest_.remove_prefix(1);
        if (closes_itself) return;
        open_.push_back(out_.ranges.size() - 1);
        if (name == "nomarkup") out_.text += unescaped_markup(take_until_any({}, "[/nomarkup]"));
    }

    // With no name, all of them.
    void close(std::string_view name) {
        if (!take(']')) return refuse(format_text("has no ] to end [/{}; add it", name));
        for (std::size_t i = open_.size(); i-- > 0;) {
            MarkupRange& range = out_.ranges[open_[i]];
            if (!name.empty() && range.name != name) continue;
            range.length = out_.text.size() - range.start;
            open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(i));
            if (!name.empty()) return;
        }
        if (!name.empty()) refuse(format_text("closes [{0}], which is not open; add [{0}] before it", name));
    }

    void replace(std::string_view form, const std::vector<Written>& written) {
        const auto given = std::ranges::find(written, "value", &Written::name);
        if (given == written.end()) return refuse(format_text("has a [{}] with no value; add value={{$name}}", form));
        const std::string value = unescaped_markup(given->raw);
        const std::string wanted =
            form == "select" ? lower_case(value) : std::string(category_of(value, form == "ordinal"));
        auto chosen = std::ranges::find(written, wanted, [](const Written& each) { return lower_case(each.name); });
        if (chosen == written.end()) chosen = std::ranges::find(written, "other", &Written::name);
        const std::string shown = form == "select" ? value : number_in(language_, value, NumberStyle::bare);
        out_.text += chosen != written.end() ? unescaped_markup(chosen->raw, shown) : shown;
    }

    [[nodiscard]] std::string_view category_of(const DialogueValue& value, bool ordinal) const {
        const std::optional<DialogueValue> number = value.to(DialogueValue::Kind::number);
        const float size = number ? std::abs(number->number()) : 0;
        if (!number || size != std::trunc(size) || size > 1e18f) return "other";
        const auto count = static_cast<std::uint64_t>(size);
        return ordinal ? ordinal_category(language_, count)
                       : plural_category(language_, count).value_or(count == 1 ? "one" : "other");
    }

    void name_speaker(std::size_t colon, std::size_t colon_size) {
        if (const auto own = std::ranges::find(out_.ranges, "character", &MarkupRange::name);
            own != out_.ranges.end()) {
            if (const DialogueValue* name = own->property("name")) out_.speaker = name->text();
            return;
        }
        if (colon == std::string::npos || colon == 0) return;
        out_.speaker = out_.text.substr(0, colon);
        // French has a no-break space before a colon.
        for (const std::string_view space : {" ", "\u00A0", "\u202F"}) {
            while (out_.speaker.ends_with(space)) out_.speaker.resize(out_.speaker.size() - space.size());
        }
        const std::size_t end = std::min(out_.text.find_first_not_of(' ', colon + colon_size), out_.text.size());
        out_.ranges.insert(out_.ranges.begin(), {"character", 0, end, {{"name", out_.speaker}}});
    }

    Written take_value(std::string_view name) {
        const bool gap = rest_.starts_with(' ');
        if (take('"')) {
            const std::string_view raw = take_until_any("\"");
            if (!take('"')) refuse(format_text("never closes the quote after {}=; add the \"", name));
            return {name, raw, true};
        }
        // An empty string leaves nothing between its = and the next property.
        const std::string_view before = rest_;
        const std::string_view raw = take_until_any(" ]/=");
        if (!gap || !rest_.starts_with('=')) return {name, raw};
        rest_ = before;
        return {name, {}};
    }

    // Up to one of some signs, or a word, that has no backslash before it.
    std::string_view take_until_any(std::string_view signs, std::string_view word = {}) {
        std::size_t size = 0;
        while (size < rest_.size() && !signs.contains(rest_[size]) &&
               (word.empty() || !rest_.substr(size).starts_with(word))) {
            size += rest_[size] == '\\' ? 2 : 1;
        }
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view take_name() {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
        const std::string_view name = rest_.substr(0, std::ranges::find_if_not(rest_, is_tag_letter) - rest_.begin());
        rest_.remove_prefix(name.size());
        if (name.contains("\u00A0") || name.contains("\u3000"))
            refuse("has a no-break or full-width space inside the brackets of its markup; use a plain one");
        return name;
    }

    bool take(char sign) {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void refuse(std::string cause) {
        if (problem_.empty()) problem_ = std::move(cause);
        rest_ = {};
    }

    std::string_view rest_;
    std::string_view language_;
    DialogueText out_;
    std::vector<std::size_t> open_;  // among the ranges
    std::string problem_;
};

}  // namespace

Expected<DialogueText> read_markup(std::string_view line, std::string_view language, SpeakerMark mark) {
    return MarkupReader(line, language).read(mark);
}

Expected<> check_line(const Message& line) {
    std::vector<MessageArgument> zeros;
    for (const ArgumentUse& use : arguments_of(line)) zeros.emplace_back(use.name, 0);
    return fill_message(line, zeros)
        .and_then(
            [&](const FilledMessage& filled) { return read_markup(filled.text, line.language, SpeakerMark::none); })
        .transform([](const DialogueText& /*unused*/) {});
}

std::string as_markup(const DialogueValue& given, bool right_to_left) {
    const std::string value = given.text();
    std::string plain;
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (std::string_view("\\[]:\" %/=").contains(value[i]) || value.substr(i).starts_with(wide_colon))
            plain += '\\';
        plain += value[i];
    }
    // Hebrew's is the first of the scripts that run from right to left.
    const bool may_turn =
        right_to_left || std::ranges::any_of(value, [](char byte) { return byte >= '\xD6' && byte < 0; });
    if (!may_turn || value.empty() || given.kind() == DialogueValue::Kind::number) return plain;
    std::string apart;
    append_plain(apart, plain_argument, plain);
    return apart;
}

}  // namespace rondo::detail
