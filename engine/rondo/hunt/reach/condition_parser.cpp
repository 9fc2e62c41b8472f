#include <algorithm>

#include <rondo/base/parse.hpp>
#include <rondo/hunt/reach/condition.hpp>

namespace rondo::detail::hunt {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

// One side of a comparison as it is written. What a bare word or a text means depends on the other side.
struct Written {
    enum class Kind : std::uint8_t { number, text, word, path };

    Kind kind = Kind::number;
    std::string_view text{};
    long double number = 0;
    FieldPath path{};
};

// Makes a literal into what a field of this type is compared with.
Expected<Condition::Operand> operand_for(const FieldPath& field, const Written& other) {
    const Type& type = field.type();
    const bool is_text = type.kind == Type::Kind::text;
    if (!is_text && !is_number(type))
        return fail("{} is no number or text; compare a part of it, such as {}", field.text(), field.some_parts());
    if (other.kind == Written::Kind::path) {
        const Type& second = other.path.type();
        if (is_text ? second.kind == Type::Kind::text : is_number(second)) return other.path;
        return fail("{} cannot be compared with {}", field.text(), other.path.text());
    }
    if (is_text) return std::string(other.text);
    if (&type == &type_of<AssetId>()) return hash_name(other.text) * 1.0L;
    if (other.kind == Written::Kind::number)
        return type.kind == Type::Kind::real && type.size == sizeof(float) && std::abs(other.number) < 1e38L
                   ? static_cast<long double>(static_cast<float>(other.number))
                   : other.number;
    if (type.kind == Type::Kind::boolean) {
        const std::string word = lower_case(other.text);
        if (word == "true" || word == "false") return word == "true" ? 1.0L : 0.0L;
        return fail("{} is true or false, and not '{}'", field.text(), other.text);
    }
    const Enumerators& known = type.enumerators;
    if (known.empty()) return fail("{} is a number, and '{}' is none", field.text(), other.text);
    const std::string_view name = other.text.substr(other.text.rfind(':') + 1);
    const auto found = std::ranges::find(known.names, name);
    if (found != known.names.end()) return known.values[found - known.names.begin()] * 1.0L;
    const std::vector<std::string> names(known.names.begin(), known.names.end());
    return fail("{} cannot be '{}'; the nearest are {}", field.text(), name, nearest_names(name, names));
}

class ConditionParser {
public:
    ConditionParser(std::string_view text, std::span<const Type* const> roots) : rest_(text), roots_(roots) {}

    Expected<Condition> whole() {
        Expected<Condition> condition = joined(Condition::Kind::any, 0);
        skip_blanks();
        if (condition && !rest_.empty()) return instead_of("&&, || or the end");
        return condition;
    }

private:
    using Kind = Condition::Kind;

    void skip_blanks() {
        while (!rest_.empty() && (std::string_view(" \t\r\n").contains(rest_[0]) || rest_.starts_with("\xC2\xA0")))
            rest_.remove_prefix(rest_[0] == '\xC2' ? 2 : 1);
    }

    bool take(std::string_view token) {
        skip_blanks();
        if (!rest_.starts_with(token)) return false;
        const std::string_view after = rest_.substr(token.size());
        if (is_letter(token.back()) && !after.empty() && (is_letter(after[0]) || is_digit(after[0]))) return false;
        rest_ = after;
        return true;
    }

    std::string_view take_while(const auto& belongs) {
        const auto length = static_cast<std::size_t>(std::ranges::find_if_not(rest_, belongs) - rest_.begin());
        return std::exchange(rest_, rest_.substr(length)).substr(0, length);
    }

    std::string_view take_name() {
        skip_blanks();
        return take_while([](char c) { return is_letter(c) || is_digit(c) || c == ':'; });
    }

    std::unexpected<Error> instead_of(std::string_view wanted) {
        skip_blanks();
        if (rest_.empty()) return fail("it ends where {} should come", wanted);
        return fail("found '{}' instead of {}", rest_.substr(0, 40), wanted);
    }

    // Word processors turn quotes.
    Expected<std::optional<std::string_view>> quoted() {
        constexpr std::string_view quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
        for (const auto& [open, close] : quotes) {
            if (!take(open)) continue;
            const std::size_t end = rest_.find(close);
            if (end == std::string_view::npos) return fail("a text has no closing {}", close);
            return std::exchange(rest_, rest_.substr(end + close.size())).substr(0, end);
        }
        return std::nullopt;
    }

    Expected<> subscript(FieldPath& path) {
        const auto text = quoted();
        if (!text) return fail(text.error());
        const std::string_view key = *text ? **text : take("*") ? "" : take_name();
        if (!take("]")) return instead_of("]");
        if (!*text && (key.empty() || parse_unsigned(key))) return path.add_element(parse_unsigned(key));
        return path.add_key(key);
    }

    Expected<Written> path_from(std::string_view root) {
        auto path = FieldPath::at(root, roots_);
        if (!path) return fail(path.error());
        for (;;) {
            Expected<> step;
            if (take(".") || take("->")) {
                const std::string_view name = take_name();
                if (name.empty()) return instead_of("a field's name");
                if (name == "size") take("()");
                step = path->add_name(name);
            } else if (take("[")) {
                step = subscript(*path);
            } else {
                break;
            }
            if (!step) return fail(step.error());
        }
        path->open_optionals();
        return Written{.kind = Written::Kind::path, .text = root, .path = *std::move(path)};
    }

    Expected<Written> operand() {
        const auto text = quoted();
        if (!text) return fail(text.error());
        if (*text) return Written{Written::Kind::text, **text};
        if (!rest_.empty() && (is_digit(rest_[0]) || rest_[0] == '-' || rest_[0] == '.')) {
            const std::string_view digits =
                take_while([](char c) { return is_digit(c) || is_letter(c) || std::string_view("+-.,").contains(c); });
            if (const auto whole = parse_unsigned(digits)) return Written{Written::Kind::number, digits, *whole * 1.0L};
            if (const auto real = parse_real(digits)) return Written{Written::Kind::number, digits, *real};
            return fail("'{}' is no number; write one as 1250 or -0.5, and a duration in seconds", digits);
        }
        const std::string_view name = take_name();
        if (name.empty()) return instead_of("a field such as Level.score, or a value");
        if (rest_.starts_with('.')) return path_from(name);
        return Written{Written::Kind::word, name};
    }

    Expected<Condition> comparison() {
        static constexpr std::pair<std::string_view, Kind> relations[] = {
            {"==", Kind::equal}, {"!=", Kind::unequal}, {"<=", Kind::at_most}, {">=", Kind::at_least},
            {"<", Kind::less},   {">", Kind::more},     {"=", Kind::equal}};
        Expected<Written> left = operand();
        if (!left) return fail(left.error());
        const auto* relation = std::ranges::find_if(relations, [&](const auto& one) { return take(one.first); });
        const bool stands_alone = relation == std::end(relations);
        Expected<Written> right = stands_alone ? Written() : operand();
        if (!right) return fail(right.error());
        if (left->kind == Written::Kind::word && right->kind != Written::Kind::path) left = path_from(left->text);
        if (!left) return fail(left.error());

        const bool turned = left->kind != Written::Kind::path;
        if (turned) std::swap(left, right);
        if (left->kind != Written::Kind::path) return fail("'{}' is compared with no field of the game", right->text);
        if (stands_alone) {
            const bool is_text = left->path.type().kind == Type::Kind::text;
            left->path.count_elements();
            return Condition{Kind::truth, {}, left->path, is_text ? Condition::Operand(std::string()) : 0.0L};
        }
        return operand_for(left->path, *right).transform([&](Condition::Operand value) {
            Condition condition{relation->second, {}, left->path, std::move(value)};
            if (turned) std::swap(condition.left, condition.right);
            return condition;
        });
    }

    Expected<Condition> single(int depth) {
        if (depth > Condition::max_depth) return fail("it nests more than {} deep", Condition::max_depth);
        if (take("!") || take("not"))
            return single(depth + 1).transform([](Condition part) { return Condition{Kind::none, {std::move(part)}}; });
        if (!take("(")) return comparison();
        Expected<Condition> inner = joined(Kind::any, depth + 1);
        return !inner || take(")") ? inner : instead_of(")");
    }

    Expected<Condition> joined(Kind kind, int depth) {
        Condition whole{kind};
        do {
            Expected<Condition> part = kind == Kind::any ? joined(Kind::all, depth) : single(depth);
            if (!part) return part;
            whole.parts.push_back(*std::move(part));
        } while (kind == Kind::any ? take("||") || take("or") : take("&&") || take("and"));
        if (whole.parts.size() == 1) return std::move(whole.parts[0]);
        return whole;
    }

    std::string_view rest_;
    std::span<const Type* const> roots_;
};

}  // namespace

Expected<Condition> Condition::parse(std::string_view text, std::span<const Type* const> roots) {
    if (text.size() > max_size) return fail("it has more than {} bytes", max_size);
    return ConditionParser(text, roots).whole();
}

}  // namespace rondo::detail::hunt
