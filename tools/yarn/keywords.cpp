#include "yarn/keywords.hpp"

#include <algorithm>
#include <cmath>

#include "yarn/expression_parser.hpp"
#include "yarn/slips.hpp"
#include "yarn/text_parser.hpp"

namespace rondo::yarn {
namespace {

constexpr std::size_t max_cases = 4096;

void parse_set(Scanner& in, Project& project, Statement& statement) {
    constexpr std::pair<std::string_view, Expression::Op> compounds[] = {{"+=", Expression::Op::add},
                                                                         {"-=", Expression::Op::subtract},
                                                                         {"*=", Expression::Op::multiply},
                                                                         {"/=", Expression::Op::divide},
                                                                         {"%=", Expression::Op::remainder}};
    statement.variable = parse_variable(in, project);
    const auto* compound = std::ranges::find_if(compounds, [&](const auto& each) { return in.take(each.first); });
    if (compound == std::end(compounds) && !in.take("=") && !in.take_word("to")) in.expected("= or to");
    statement.expression = parse_expression(in, project);
    if (compound != std::end(compounds)) {
        statement.expression =
            add_expression(project, {compound->second, in.site, {}, {statement.variable, statement.expression}});
    }
    project.demands[statement.expression] = {.by = "set", .variable = statement.variable};
}

void parse_declaration(Scanner& in, Project& project) {
    Declaration declaration{parse_variable(in, project)};
    if (!in.take("=") && !in.take_word("to")) in.expected("= and a first value");
    const bool bracketed = Scanner(in).take("(");
    declaration.value = parse_expression(in, project);
    declaration.smart = bracketed || project.expressions[declaration.value].op != Expression::Op::constant;
    if (in.take_word("as")) declaration.type = in.expect_name("a type");
    project.demands[declaration.value] = {.by = "declare", .variable = declaration.variable};
    project.declarations.push_back(std::move(declaration));
}

ExpressionId parse_destination(Scanner& in, Project& project) {
    if (!in.take("{"))
        return add_expression(project, {Expression::Op::constant, in.site, in.expect_name("a node's title")});
    const ExpressionId name = parse_expression(in, project);
    in.expect("}");
    project.demands[name] = {ValueKind::string, "a node's title"};
    return name;
}

}  // namespace

std::string_view take_keyword(Scanner& in) {
    constexpr std::string_view keywords[] = {"if",   "elseif",  "else",    "endif",  "once",   "endonce",
                                             "set",  "declare", "jump",    "detour", "return", "call",
                                             "enum", "case",    "endenum", "local"};
    Scanner ahead = in;
    const std::string_view word = ahead.take_name();
    // <<stop music>> and <<set-scene>> are the game's.
    const bool ends =
        ahead.rest.empty() || space_at(ahead.rest).bytes > 0 || std::string_view(">($!{\"").contains(ahead.rest[0]);
    if (word == "stop" ? !Scanner(ahead).take(">>") : !ends || !std::ranges::contains(keywords, word)) return {};
    in = ahead;
    return word;
}

void end_command(Scanner& in) {
    in.close_command();
    std::vector<std::string> unused;
    parse_tags(in, unused);
}

std::optional<Statement> parse_plain_command(std::string_view keyword, Scanner& in, Project& project) {
    using enum detail::StoryStep::Op;
    Statement statement{command, {{in.site}}};
    if (keyword.empty()) {
        refuse_misspelt_keyword(in);
        statement.branches[0].text = parse_command(in, project);
        return statement;
    }
    if (keyword == "local") in.refuse("has <<local>>, which the language keeps for later; use <<declare>>");
    if (keyword == "declare") {
        parse_declaration(in, project);
    } else if (keyword == "set") {
        statement.op = set;
        parse_set(in, project, statement);
    } else if (keyword == "call") {
        statement.op = call;
        statement.expression = parse_expression(in, project);
        if (project.expressions.back().op != Expression::Op::call)
            in.refuse("has a <<call>> of no function; write <<call name()>>");
    } else if (keyword == "jump" || keyword == "detour") {
        statement.op = keyword == "jump" ? jump : detour;
        statement.expression = parse_destination(in, project);
    } else {
        statement.op = keyword == "return" ? leave : stop;
    }
    end_command(in);
    if (keyword == "declare") return {};
    return statement;
}

bool parse_case(Scanner& in, Project& project, Enum& type, std::size_t written) {
    in.expect("<<");
    take_keyword(in);
    detail::StoryVariable::Case added{in.expect_name("the case's name"), type.cases.size()};
    const bool has_value = in.take("=") || in.take_word("to");
    if (has_value) {
        const ExpressionId id = parse_expression(in, project);
        added.raw = project.expressions[id].value;
        if (project.expressions[id].op != Expression::Op::constant || added.raw.kind() == ValueKind::boolean ||
            added.raw.number() != std::trunc(added.raw.number())) {
            in.refuse("gives the case {} a value that is no whole number or string; write one out", added.name);
        }
    }
    end_command(in);
    if (written != (has_value ? type.cases.size() : 0))
        in.refuse("has cases of {} with a value and without; give all of them one, or none", type.name);
    if (type.cases.size() == max_cases) in.refuse("has more than {} cases in one enum; split it", max_cases);
    for (const auto& [name, raw] : type.cases) {
        if (name == added.name) in.refuse("has the case {} twice; rename one", name);
        if (raw == added.raw) in.refuse("gives {} the same value as {}; change one", added.name, name);
        if (raw.kind() != added.raw.kind())
            in.refuse("gives the cases of {} both numbers and strings; keep to one", type.name);
    }
    type.cases.push_back(std::move(added));
    return has_value;
}

}  // namespace rondo::yarn
