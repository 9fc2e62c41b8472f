#include <algorithm>
#include <cmath>

#include <rondo/kit/dialogue/script/built_ins.hpp>
#include <rondo/kit/dialogue/script/evaluator.hpp>

namespace rondo::detail {

DialogueValue StoryEvaluator::value_of(std::uint32_t expression) {
    const StorySite outer = std::exchange(site, story.expressions[expression].site);
    DialogueValue value;
    if (++depth_ > StoryExpression::max_depth) refuse("has a condition that asks for its own result; change it");
    if (spend(1)) value = checked(work_out(story.expressions[expression]));
    --depth_;
    site = outer;
    return value;
}

DialogueValue StoryEvaluator::value_of(std::uint32_t expression, DialogueValue::Kind kind) {
    DialogueValue value = value_of(expression);
    if (value.kind() == kind) return value;
    site = story.expressions[expression].site;
    return refuse(format_text("needs {}, and gets {}; have the game's function return that", name_of(kind),
                              name_of(value.kind())));
}

DialogueValue StoryEvaluator::value_of(const StoryVariable& variable) {
    if (variable.formula) return value_of(*variable.formula);
    const auto stored = memory.variables.find(variable.name);
    if (stored == memory.variables.end()) return variable.initial;
    // Since the value was stored, the writer may have changed the variable's type, or removed its case.
    if (variable.cases.empty())
        return stored->second.kind() == variable.initial.kind() ? stored->second : variable.initial;
    const auto found = std::ranges::find(variable.cases, stored->second.text(), &StoryVariable::Case::name);
    return found != variable.cases.end() ? found->raw : variable.initial;
}

DialogueValue StoryEvaluator::work_out(const StoryExpression& expression) {
    using enum StoryExpression::Op;
    const StoryExpression::Op op = expression.op;
    const auto truth = [&](int side) {
        return value_of(expression.operands[side], DialogueValue::Kind::boolean).truth();
    };
    if (op == constant) return expression.value;
    if (op == variable) return value_of(story.variables[expression.variable]);
    if (op == call) {
        if (std::optional<DialogueValue> result = this->call(expression)) return *std::move(result);
        return refuse(format_text("needs a value of '{}', which returns none; return one from the game's hook",
                                  expression.value.text()));
    }
    if (op == negate) return -value_of(expression.operands[0], DialogueValue::Kind::number).number();
    if (op == logical_not) return !truth(0);
    if (op == logical_and) return truth(0) && truth(1);
    if (op == logical_or) return truth(0) || truth(1);
    if (op == logical_xor) return truth(0) ? !truth(1) : truth(1);

    DialogueValue left = value_of(expression.operands[0]);
    const bool joins = op == add && left.kind() == DialogueValue::Kind::string;
    if (!joins && op != equal && op != not_equal && left.kind() != DialogueValue::Kind::number) {
        return refuse(
            format_text("needs a number, and gets {}; have the game's function return that", name_of(left.kind())));
    }
    const DialogueValue right = value_of(expression.operands[1], left.kind());
    if (op == equal || op == not_equal) return (left == right) == (op == equal);
    return joins ? DialogueValue(left.text() + right.text()) : calculate(op, left.number(), right.number());
}

DialogueValue StoryEvaluator::calculate(StoryExpression::Op op, float left, float right) {
    using enum StoryExpression::Op;
    if (right == 0 && (op == divide || op == remainder)) return refuse("divides by 0; test for that first");
    if (op == remainder && std::nearbyint(right) == 0)
        return refuse(format_text("divides by 0, since % rounds {} to a whole number; use a larger one", right));
    if (op == multiply) return left * right;
    if (op == divide) return left / right;
    if (op == remainder) return std::fmod(std::nearbyint(left), std::nearbyint(right));
    if (op == add) return left + right;
    if (op == subtract) return left - right;
    return op == less ? left < right : op == less_equal ? left <= right : op == greater ? left > right : left >= right;
}

std::optional<DialogueValue> StoryEvaluator::call(const StoryExpression& expression) {
    const std::string name = expression.value.text();
    std::vector<DialogueValue> arguments;
    arguments.reserve(expression.operands.size());
    for (const std::uint32_t operand : expression.operands) arguments.push_back(value_of(operand));
    if (!spend(4)) return {};

    if (const BuiltIn* built_in = find_built_in(name)) {
        if (built_in->takes(arguments)) return built_in->call(*this, arguments);
        return refuse(
            format_text("gives '{}' a value of the wrong type; have the game's function return another", name));
    }
    const DialogueHook* own = hook(name);
    if (own == nullptr) return refuse(missing_function(name));
    const Expected<std::optional<DialogueValue>> result = own->call(std::move(arguments));
    return result ? *result : refuse(result.error().message);
}

void StoryEvaluator::perform(std::uint32_t expression) { static_cast<void>(call(story.expressions[expression])); }

DialogueValue StoryEvaluator::checked(DialogueValue value) {
    if (!value.well_formed()) return refuse("comes to a number that is too large, or is no number; keep it in range");
    if (value.kind() != DialogueValue::Kind::string) return value;
    const std::size_t size = value.text().size();
    if (size > max_string_size)
        return refuse(format_text("makes a string of over {} bytes; keep it shorter", max_string_size));
    spend(size / 64);
    return value;
}

bool StoryEvaluator::holds(const StoryGuard& guard) {
    return spend(1 + guard.read_as.size() / 8) && !(guard.once && views_of(guard) > 0) &&
           std::ranges::all_of(guard.conditions, [&](std::uint32_t condition) {
               return value_of(condition, DialogueValue::Kind::boolean).truth();
           });
}

int StoryEvaluator::views_of(const StoryGuard& guard) const {
    int views = 0;
    for (const std::uint64_t mark : guard.read_as) {
        if (const auto found = memory.views.find(mark); found != memory.views.end())
            views = std::max(views, found->second);
    }
    return views;
}

int StoryEvaluator::visits_of(const std::string& node) const {
    const auto found = memory.visits.find(node);
    return found != memory.visits.end() ? found->second : 0;
}

bool StoryEvaluator::has_content(std::string_view node) {
    const StoryNode* found = story.node(node);
    if (found == nullptr || !found->is_group) return found != nullptr;
    return std::ranges::any_of(story.steps[found->entry].choices,
                               [&](const StoryChoice& member) { return holds(member.guard); });
}

const DialogueHook* StoryEvaluator::hook(std::string_view name) const {
    const auto found = std::ranges::find(hooks, name, &DialogueHook::name);
    return found != hooks.end() ? &*found : nullptr;
}

bool StoryEvaluator::spend(std::size_t work) {
    work_ += work;
    if (work_ > max_work && error_.empty()) {
        refuse("is in an endless loop, which shows no line and waits for nothing; give it a way out");
    }
    return error_.empty();
}

DialogueValue StoryEvaluator::refuse(std::string_view cause) {
    if (error_.empty()) error_ = format_text("{}{}", place(), cause);
    return {};
}

std::string StoryEvaluator::place() const {
    return site.line == 0 ? "" : format_text("{}: line {}: ", story.files[site.file], site.line);
}

std::string missing_function(std::string_view name) {
    return format_text("calls '{}', which the game does not offer; correct the name, or add a hook", name);
}

std::optional<DialogueValue> stored_form(const StoryVariable& variable, const DialogueValue& value) {
    if (variable.cases.empty()) return value.kind() == variable.initial.kind() ? std::optional(value) : std::nullopt;
    const auto found = std::ranges::find(variable.cases, value, &StoryVariable::Case::raw);
    return found != variable.cases.end() ? std::optional<DialogueValue>(found->name) : std::nullopt;
}

}  // namespace rondo::detail
