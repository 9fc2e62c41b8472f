#include "cook/plural_forms.hpp"

#include <array>
#include <string>

namespace rondo::cook {
namespace {

constexpr std::size_t longest_expression = 500;  // which also bounds how deep it nests

// C's expressions, as far as gettext takes them.
class PluralExpression {
public:
    PluralExpression(std::string_view text, std::uint64_t count) : rest_(text), count_(count) {}

    std::optional<std::uint64_t> value() {
        const std::uint64_t result = choice();
        return sound_ && rest_.empty() ? std::optional(result) : std::nullopt;
    }

private:
    std::uint64_t choice() {
        const std::uint64_t condition = binary(0);
        if (!take("?")) return condition;
        const std::uint64_t yes = choice();
        sound_ = take(":") && sound_;
        const std::uint64_t no = choice();
        return condition != 0 ? yes : no;
    }

    std::uint64_t binary(std::size_t level) {
        // From the loosest to the tightest.
        static constexpr std::array<std::array<std::string_view, 4>, 6> signs{
            {{"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}}};
        if (level == signs.size()) return operand();
        std::uint64_t left = binary(level + 1);
        for (std::size_t i = 0; i < 4 && !signs[level][i].empty();) {
            const std::string_view sign = signs[level][i++];
            if (!take(sign)) continue;
            left = applied(sign, left, binary(level + 1));
            i = 0;
        }
        return left;
    }

    std::uint64_t applied(std::string_view sign, std::uint64_t a, std::uint64_t b) {
        if (sign == "/" || sign == "%") {
            sound_ = sound_ && b != 0;
            return b == 0 ? 0 : sign == "/" ? a / b : a % b;
        }
        if (sign == "+" || sign == "-" || sign == "*") return sign == "+" ? a + b : sign == "-" ? a - b : a * b;
        if (sign == "||" || sign == "&&") return (sign == "||" ? a != 0 || b != 0 : a != 0 && b != 0) ? 1 : 0;
        const bool holds =
            sign == "!=" ? a != b
                         : (sign.ends_with('=') && a == b) || (sign[0] == '<' && a < b) || (sign[0] == '>' && a > b);
        return holds ? 1 : 0;
    }

    std::uint64_t operand() {
        if (take("n")) return count_;
        if (take("!")) return operand() == 0 ? 1 : 0;
        std::uint64_t number = 0;
        if (take("(")) {
            number = choice();
            sound_ = take(")") && sound_;
            return number;
        }
        const auto at_digit = [this] { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; };
        sound_ = sound_ && at_digit();
        for (; at_digit(); rest_.remove_prefix(1)) number = number * 10 + static_cast<std::uint64_t>(rest_[0] - '0');
        return number;
    }

    bool take(std::string_view sign) {
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }

    std::string_view rest_;
    std::uint64_t count_;
    bool sound_ = true;
};

}  // namespace

std::optional<std::uint64_t> gettext_plural(std::string_view plural_forms, std::uint64_t count) {
    if (plural_forms.size() > 2 * longest_expression) return {};
    std::string bare(plural_forms);
    std::erase_if(bare, [](char c) { return c == ' ' || c == '\t'; });
    const std::size_t start = bare.find("plural=");
    if (start == std::string::npos) return {};
    std::string_view expression = std::string_view(bare).substr(start + 7);
    expression = expression.substr(0, expression.find(';'));
    return expression.size() > longest_expression ? std::nullopt : PluralExpression(expression, count).value();
}

}  // namespace rondo::cook
