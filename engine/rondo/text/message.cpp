#include <algorithm>
#include <utility>

#include <rondo/base/parse.hpp>
#include <rondo/text/marks.hpp>
#include <rondo/text/message.hpp>
#include <rondo/text/numbers.hpp>
#include <rondo/text/plurals.hpp>

namespace rondo::detail {
namespace {

constexpr int max_message_depth = 8;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// Whether a message that has come this far is giving a mark its value, as after `[size=` or `[icon=gem`.
bool ends_in_mark_value(std::string_view read) {
    constexpr std::size_t longest_mark = 256;
    read.remove_prefix(read.size() - std::min(read.size(), longest_mark));
    const std::size_t bracket = read.find_last_of("[]");
    if (bracket == std::string_view::npos || read[bracket] == ']' || read.substr(0, bracket).ends_with('\\'))
        return false;
    const std::string_view mark = read.substr(bracket + 1);
    if (!mark.substr(0, mark.find('{')).contains('=')) return false;
    // The choices of Yarn's [plural value={0} other="{0} coins"/] are words.
    const bool chooses = lists_word(" select plural ordinal ", mark.substr(0, mark.find(' ')));
    const std::string_view property = mark.substr(0, mark.find_last_not_of("= ", mark.rfind('=')) + 1);
    return !chooses || property.ends_with("value");
}

class MessageFiller {
public:
    MessageFiller(const Message& message, std::span<const MessageArgument> arguments, const FillOptions& options,
                  std::vector<ArgumentUse>* uses = nullptr)
        : whole_(message.text),
          rest_(message.text),
          language_(message.language),
          arguments_(arguments),
          options_(options),
          uses_(uses) {}

    Expected<FilledMessage> fill() {
        FilledMessage filled = read_text({}, 0);
        if (!rest_.empty()) refuse("has a } that closes nothing; write '}' for a plain one");
        if (!problem_.empty()) return fail("{}", problem_);
        return filled;
    }

private:
    // Up to the end or a closing brace. `number` is what # stands for, inside a plural.
    FilledMessage read_text(std::optional<std::string_view> number, int depth) {
        FilledMessage out;
        while (!rest_.empty() && rest_[0] != '}') {
            if (take('{')) {
                const FilledMessage inner = read_argument(number, depth + 1);
                out.text += inner.text;
                if (out.lacking.empty()) out.lacking = inner.lacking;
            } else if (number && !out.text.ends_with("[color=") && take('#')) {
                const MessageArgument* counted = argument_called(counted_);
                out.text += counted != nullptr ? shown(*counted) : std::string(*number);
                use(counted_, true);
            } else if (take('\'')) {
                read_apostrophe(out.text, number ? "{}#" : "{}");
            } else {
                out.text += rest_[0];
                rest_.remove_prefix(1);
            }
        }
        return out;
    }

    // As in ICU: two are one; one before a special sign quotes up to the next; any other is itself.
    void read_apostrophe(std::string& out, std::string_view special) {
        if (take('\'') || rest_.empty() || !special.contains(rest_[0])) {
            out += '\'';
            return;
        }
        // ICU would show "l'{item}" as "l{item}", and "l'{item} d'or" as "l{item} dor".
        const std::size_t read = whole_.size() - rest_.size();
        const bool elision = read > 1 && is_letter(whole_[read - 2]) && !rest_.substr(1).starts_with('\'');
        while (!rest_.empty() && !elision) {
            if (!take('\'')) {
                out += rest_[0];
                rest_.remove_prefix(1);
            } else if (take('\'')) {
                out += '\'';
            } else {
                return;
            }
        }
        refuse("has an apostrophe just before a brace or #, which starts a quote; write it twice, or as ’");
    }

    FilledMessage read_argument(std::optional<std::string_view> number, int depth) {
        const std::string_view name = take_word();
        if (name.empty()) return refuse("has a { with no name after it; write {name}, or '{' for a plain one");
        if (depth > max_message_depth) return refuse("nests its choices too deep; split it");
        const MessageArgument* argument = argument_called(name);
        FilledMessage value{argument != nullptr ? shown(*argument) : format_text("{{{}}}", name),
                            argument != nullptr ? "" : name};
        use(name, rest_.starts_with('}'));
        if (take('}')) return value;

        const std::string_view form = take(',') ? take_word() : "";
        if (form == "number") {
            use(name, true);
            const std::string_view word = take(',') ? take_word() : "";
            const NumberStyle style = word == "integer"   ? NumberStyle::integer
                                      : word == "percent" ? NumberStyle::percent
                                                          : NumberStyle::usual;
            if (argument != nullptr && parse_real(argument->text))
                value.text = number_in(in_mark_value() ? "en" : language_, argument->text, style);
            if ((style != NumberStyle::usual || word.empty()) && take('}')) return value;
            return refuse("has a number of no known style; use integer, percent or none");
        }
        if ((form != "plural" && form != "select") || !take(',')) {
            return refuse(format_text(
                "has an argument that is not {{{0}}}, {{{0}, number}}, {{{0}, plural, ...}} or {{{0}, select, ...}}; "
                "write it as one of those",
                name));
        }
        const std::string_view outer = std::exchange(counted_, form == "plural" ? name : counted_);
        FilledMessage chosen = read_choices(form == "plural", argument, form == "plural" ? value.text : number, depth);
        counted_ = outer;
        if (argument == nullptr) chosen.lacking = name;
        return chosen;
    }

    [[nodiscard]] const MessageArgument* argument_called(std::string_view name) const {
        const auto found = std::ranges::find(arguments_, name, &MessageArgument::name);
        return found != arguments_.end() ? &*found : nullptr;
    }

    // A number there is read by a program, which knows no language's signs.
    [[nodiscard]] bool in_mark_value() const {
        return ends_in_mark_value(whole_.substr(0, whole_.size() - rest_.size()));
    }

    [[nodiscard]] std::string shown(const MessageArgument& argument) const {
        using enum MessageArgument::Kind;
        if (argument.kind == number)
            return in_mark_value() ? argument.text : number_in(language_, argument.text, NumberStyle::bare);
        if (!options_.for_marks) return argument.text;
        if (argument.kind == marked) return rich_argument + argument.text + part_end;
        std::string apart;
        append_plain(apart, plain_argument, argument.text);
        return apart;
    }

    FilledMessage read_choices(bool plural, const MessageArgument* argument, std::optional<std::string_view> number,
                               int depth) {
        FilledMessage best;
        int best_fit = 0;
        bool has_other = false;
        int place = 0;
        for (std::string_view label = take_word(); !label.empty(); label = take_word(), ++place) {
            int fit = label == "other" ? 1 : plural ? plural_fit(label, argument) : select_fit(label, argument);
            if (options_.branch >= 0) fit = place <= options_.branch ? place + 1 : 0;
            has_other = has_other || label == "other";
            if (!take('{')) return refuse(format_text("has no {{ after \"{}\"; write {} {{the words}}", label, label));
            FilledMessage branch = read_text(number, depth);
            if (!take('}')) break;
            if (fit <= best_fit) continue;
            best = std::move(branch);
            best_fit = fit;
        }
        if (!take('}')) return refuse("has a { that is never closed; add the }");
        if (!has_other) return refuse("has a choice with no \"other\"; add other {the words}");
        return best;
    }

    static int select_fit(std::string_view label, const MessageArgument* argument) {
        return argument != nullptr && argument->text == label ? 2 : 0;
    }

    int plural_fit(std::string_view label, const MessageArgument* argument) {
        constexpr std::string_view categories[] = {"zero", "one", "two", "few", "many"};
        std::optional<std::int64_t> whole = argument != nullptr ? argument->whole : std::nullopt;
        if (argument != nullptr && !whole) whole = parse_int(argument->text);  // 1.0f is shown as 1
        const bool counted = whole.has_value();
        const std::int64_t count = whole.value_or(0);
        const auto bits = static_cast<std::uint64_t>(count);
        if (const auto exact = label.starts_with('=') ? parse_unsigned(label.substr(1)) : std::nullopt) {
            return counted && count >= 0 && bits == *exact ? 3 : 0;
        }
        const auto category = plural_category(language_, count < 0 ? 0 - bits : bits);
        if (!std::ranges::contains(categories, label)) {
            refuse(format_text(
                "has the plural form \"{}\"; use zero, one, two, few, many, other, or a number such as =0", label));
        } else if (!category) {
            refuse(
                format_text("has the plural form \"{}\", and the rules of '{}' are not known; use numbers such as =1",
                            label, language_));
        }
        return counted && category == label ? 2 : 0;
    }

    void use(std::string_view name, bool shown) {
        if (uses_ != nullptr) uses_->push_back({name, shown});
    }

    bool take(char sign) {
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    // With the spaces on both sides of it.
    std::string_view take_word() {
        const auto skip_spaces = [&] { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size())); };
        skip_spaces();
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n{},:'#"));
        rest_.remove_prefix(word.size());
        skip_spaces();
        return word;
    }

    FilledMessage refuse(std::string cause) {
        if (problem_.empty()) problem_ = std::move(cause);
        rest_ = {};
        return {};
    }

    std::string_view whole_;
    std::string_view rest_;
    std::string_view language_;
    std::span<const MessageArgument> arguments_;
    FillOptions options_;
    std::vector<ArgumentUse>* uses_;
    std::string_view counted_;  // the argument that # stands for
    std::string problem_;
};

}  // namespace

Expected<FilledMessage> fill_message(const Message& message, std::span<const MessageArgument> arguments,
                                     const FillOptions& options) {
    return MessageFiller(message, arguments, options).fill();
}

std::vector<ArgumentUse> arguments_of(const Message& message) {
    std::vector<ArgumentUse> uses;
    if (!MessageFiller(message, {}, {}, &uses).fill()) return {};
    std::ranges::sort(uses, {}, [](const ArgumentUse& use) { return std::pair(use.name, !use.shown); });
    uses.erase(std::ranges::unique(uses, {}, &ArgumentUse::name).begin(), uses.end());
    return uses;
}

}  // namespace rondo::detail
