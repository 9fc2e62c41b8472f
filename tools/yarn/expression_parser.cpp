#include "yarn/expression_parser.hpp"

#include <algorithm>

#include <rondo/base/parse.hpp>

namespace rondo::yarn {
namespace {

constexpr int max_brackets = 64;

struct Operator {
    std::string_view sign;
    std::string_view word;
    Expression::Op op;
    int level;  // the higher binds the tighter
};

// A sign comes before any that it begins with. Unlike C's, `and` and `or` are of one level.
constexpr Operator operators[] = {
    {"&&", "and", Expression::Op::logical_and, 0},
    {"||", "or", Expression::Op::logical_or, 0},
    {"^", "xor", Expression::Op::logical_xor, 0},
    {"==", "is", Expression::Op::equal, 1},
    {"==", "eq", Expression::Op::equal, 1},
    {"!=", "neq", Expression::Op::not_equal, 1},
    {"<=", "lte", Expression::Op::less_equal, 2},
    {">=", "gte", Expression::Op::greater_equal, 2},
    {"<", "lt", Expression::Op::less, 2},
    {">", "gt", Expression::Op::greater, 2},
    {"+", "", Expression::Op::add, 3},
    {"-", "", Expression::Op::subtract, 3},
    {"*", "", Expression::Op::multiply, 4},
    {"/", "", Expression::Op::divide, 4},
    {"%", "", Expression::Op::remainder, 4},
};

class ExpressionParser {
public:
    ExpressionParser(Scanner& in, Project& project) : in_(in), project_(project) {}

    ExpressionId parse(int level = 0) {
        ExpressionId left = parse_operand();
        while (const Operator* found = take_operator(level)) {
            const ExpressionId right = parse(found->level + 1);
            left = add(found->op, {}, {left, right});
        }
        return left;
    }

private:
    const Operator* take_operator(int level) {
        if (in_.at_end() || in_.rest.starts_with(">>")) return nullptr;
        for (const Operator& each : operators) {
            if (each.level >= level && (in_.take(each.sign) || (!each.word.empty() && in_.take_word(each.word))))
                return &each;
        }
        return nullptr;
    }

    ExpressionId parse_operand() {
        if (++depth_ > max_brackets) in_.refuse("nests an expression more than {} deep; split it", max_brackets);
        const ExpressionId operand = parse_value();
        --depth_;
        return operand;
    }

    ExpressionId parse_value() {
        if (in_.take("(")) {
            const ExpressionId inner = parse();
            in_.expect(")");
            return inner;
        }
        if (in_.take("!") || in_.take_word("not")) return add(Expression::Op::logical_not, {}, {parse_operand()});
        // A negative number is a constant, so that a variable which is declared as one can be set.
        if (in_.take("-")) return at_digit() ? parse_number(-1) : add(Expression::Op::negate, {}, {parse_operand()});
        if (at_digit()) return parse_number(1);
        if (in_.take("\"")) return parse_string();
        if (in_.rest.starts_with('$')) return parse_variable(in_, project_);

        const std::string name(in_.take_name());
        if (name == "true" || name == "false") return add(Expression::Op::constant, name == "true");
        if (name == "null") in_.refuse("has null, which the language no longer has; use 0, false or \"\"");
        if (in_.take(".")) {
            if (at_digit()) in_.refuse("has a number that begins with a point; write a 0 before it");
            const ExpressionId constant = add(Expression::Op::constant, {});
            project_.case_names[constant] = {name, in_.expect_name("the name of an enum's case")};
            return constant;
        }
        if (name.empty()) in_.expected("a value");
        if (!in_.take("("))
            in_.refuse("has the bare word {0}; write ${0} for a variable, or \"{0}\" for a string", name);
        std::vector<ExpressionId> arguments;
        while (!in_.take(")")) {
            if (!arguments.empty() && !in_.take(",")) in_.expected("a comma or )");
            arguments.push_back(parse());
        }
        return add(Expression::Op::call, name, std::move(arguments));
    }

    [[nodiscard]] bool at_digit() const { return !in_.rest.empty() && in_.rest[0] >= '0' && in_.rest[0] <= '9'; }

    ExpressionId parse_number(float sign) {
        const std::string_view digits = in_.rest.substr(0, in_.rest.find_first_not_of("0123456789."));
        in_.rest.remove_prefix(digits.size());
        const std::optional<double> real = digits.ends_with('.') ? std::nullopt : detail::parse_real(digits);
        if (!real) in_.refuse("has {}, which is no number; write one such as 2 or 2.5", digits);
        const auto number = static_cast<float>(std::min(*real, 1e38));
        if (*real > 0x1p24 && number != *real) {
            in_.refuse("has {}, and numbers are exact only up to 16777216; use a smaller one, or a string", digits);
        }
        return add(Expression::Op::constant, sign * number);
    }

    ExpressionId parse_string() {
        std::string text;
        for (std::string_view& rest = in_.rest; !rest.starts_with('"'); rest.remove_prefix(1)) {
            if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) {
                rest.remove_prefix(1);
            } else if (rest.starts_with('\\')) {
                in_.refuse(R"(has a lone \ in a string; write \\ for a backslash, or \" for a quote)");
            }
            if (rest.empty()) in_.refuse("never closes a string; add the \"");
            text += rest[0];
        }
        in_.rest.remove_prefix(1);
        return add(Expression::Op::constant, text);
    }

    ExpressionId add(Expression::Op op, DialogueValue value, std::vector<ExpressionId> operands = {}) {
        return add_expression(project_, {op, in_.site, std::move(value), std::move(operands)});
    }

    Scanner& in_;
    Project& project_;
    int depth_ = 0;
};

}  // namespace

ExpressionId add_expression(Project& project, Expression expression) {
    project.expressions.push_back(std::move(expression));
    return static_cast<ExpressionId>(project.expressions.size() - 1);
}

ExpressionId parse_expression(Scanner& in, Project& project) { return ExpressionParser(in, project).parse(); }

ExpressionId parse_variable(Scanner& in, Project& project) {
    if (!in.take("$")) in.expected("a variable such as $coins");
    return add_expression(project, {Expression::Op::variable, in.site, '$' + in.expect_name("a variable's name")});
}

void parse_condition(Scanner& in, Project& project, detail::StoryGuard& guard) {
    const std::size_t first = project.expressions.size();
    guard.conditions.push_back(parse_expression(in, project));
    if (Scanner(in).take("=")) in.refuse("has = in a condition; write == to compare");
    project.demands[guard.conditions.back()] = {ValueKind::boolean, "a condition"};
    ++guard.complexity;
    for (const Expression& part : std::span(project.expressions).subspan(first)) {
        if (part.op >= Expression::Op::logical_and) ++guard.complexity;
    }
}

void parse_once(Scanner& in, Project& project, detail::StoryGuard& guard) {
    guard.once = true;
    ++guard.complexity;
    if (in.take_word("if")) parse_condition(in, project, guard);
}

}  // namespace rondo::yarn
