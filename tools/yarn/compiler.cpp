#include "yarn/compiler.hpp"

#include <algorithm>

#include <rondo/kit/dialogue/script/built_ins.hpp>

#include "yarn/generator.hpp"
#include "yarn/scanner.hpp"
#include "yarn/slips.hpp"
#include "yarn/type_checker.hpp"

namespace rondo::yarn {
namespace {

void check_line_tags(Project& project) {
    std::map<std::string_view, const Spoken*> owners;
    for (const Spoken& line : project.lines) {
        if (line.text.shadows) continue;
        const Spoken* first = owners.try_emplace(line.text.key, &line).first->second;
        if (first == &line || (!line.text.tagged && !first->text.tagged && first->text.message == line.text.message))
            continue;
        project.refuse(line.site, format_text("has the tag #{}, as {} has; change one, or make one a #shadow:",
                                              line.text.key, project.place_of(first->site, line.site)));
    }
    for (const auto& [site, text] : project.lines) {
        if (!text.shadows) continue;
        if (const auto source = owners.find(text.key); source == owners.end()) {
            project.refuse(site, format_text("is a shadow of #{}, and no line has that tag; correct it", text.key));
        } else if (source->second->text.message != text.message) {
            project.refuse(site, format_text("is a shadow of {}, and has other words; make them the same",
                                             project.place_of(source->second->site, site)));
        }
    }
}

// Finds the smart variables that are made of themselves, and whatever else would nest too deep to be worked out.
class DepthGauge {
public:
    DepthGauge(Project& project, const detail::Story& story)
        : project_(project), story_(story), depths_(project.expressions.size()) {}

    void check() {
        for (ExpressionId id = 0; id < depths_.size() && project_.errors.empty(); ++id) {
            if (measure(id, 1) <= Expression::max_depth || !project_.errors.empty()) continue;
            project_.refuse(
                project_.expressions[id].site,
                format_text("has an expression more than {} operators deep; split it", Expression::max_depth));
        }
    }

private:
    static constexpr int under_way = -1;

    int measure(ExpressionId id, int level) {
        const Expression& expression = project_.expressions[id];
        if (level > Expression::max_depth || !project_.errors.empty()) return level;
        if (depths_[id] == under_way) {
            project_.refuse(expression.site,
                            format_text("makes the smart variable {} depend on itself; break the loop", smart_));
        }
        if (depths_[id] != 0) return depths_[id];
        depths_[id] = under_way;
        int deepest = 0;
        for (const ExpressionId operand : expression.operands) deepest = std::max(deepest, measure(operand, level + 1));
        if (expression.op == Expression::Op::variable && story_.variables[expression.variable].formula) {
            const std::string_view outer = std::exchange(smart_, story_.variables[expression.variable].name);
            deepest = measure(*story_.variables[expression.variable].formula, level + 1);
            smart_ = outer;
        }
        return depths_[id] = deepest + 1;
    }

    Project& project_;
    const detail::Story& story_;
    std::vector<int> depths_;
    std::string_view smart_;  // the innermost that is being measured
};

const DialogueValue* constant_string(const Project& project, ExpressionId id) {
    const Expression& expression = project.expressions[id];
    return expression.op == Expression::Op::constant && expression.value.kind() == ValueKind::string ? &expression.value
                                                                                                     : nullptr;
}

void check_command(Project& project, const detail::Story& story, const detail::StoryStep& step) {
    const std::vector<std::string>& pieces = step.choices[0].pieces;
    const std::string_view start = pieces[0];
    const std::string_view name = start.substr(0, start.find_first_of(" \t"));
    if ((pieces.size() > 1 && name == start) || std::ranges::contains(project.commands, name)) return;
    if (name == "wait") {
        const auto length = DialogueValue(trimmed(start.substr(name.size()))).to(ValueKind::number);
        if (pieces.size() == 1 && !length)
            project.refuse(step.site, "has a wait with no length; give it one number of seconds");
    } else if (!project.commands.empty()) {
        project.refuse(
            step.site,
            format_text(
                R"(has the command '{}', which is not among the "commands" in rondo.json; correct it, or list it)",
                name));
    } else {
        note_slips_in_command(project, story, step);
    }
}

// What is written out need not wait until it runs to be found wrong.
void check_names(Project& project, const detail::Story& story) {
    for (const detail::StoryStep& step : story.steps) {
        if (step.op == detail::StoryStep::Op::command) check_command(project, story, step);
        if (step.op != detail::StoryStep::Op::jump && step.op != detail::StoryStep::Op::detour) continue;
        const DialogueValue* name = constant_string(project, step.expression);
        if (name == nullptr || story.node(name->text()) != nullptr) continue;
        project.refuse(step.site,
                       format_text("goes to the node '{}', and there is none; correct the name", name->text()));
    }
    for (const Expression& call : project.expressions) {
        if (call.op != Expression::Op::call || call.operands.empty()) continue;
        const std::string function = call.value.text();
        const DialogueValue* first = constant_string(project, call.operands[0]);
        if (first == nullptr) continue;
        if (function == "format") {
            if (const auto text = detail::format_value(first->text(), 0); !text)
                project.refuse(call.site, text.error().message);
        } else if ((function == "visited" || function == "visited_count" || function == "has_any_content") &&
                   story.node(first->text()) == nullptr) {
            project.note(call.site,
                         format_text("asks after the node '{}', and there is none; correct the name", first->text()));
        }
    }
}

}  // namespace

detail::Story compile(Project& project) {
    detail::Story story;
    // A node that did not parse is missing, and all that refers to it would seem wrong.
    if (!project.errors.empty()) return story;
    story.variables = check_types(project);
    DepthGauge(project, story).check();
    check_line_tags(project);
    generate_steps(project, story);
    check_names(project, story);
    note_slips_in_variables(project);
    for (const Project::File& file : project.files) story.files.push_back(file.name);
    story.expressions = std::move(project.expressions);
    return story;
}

}  // namespace rondo::yarn
