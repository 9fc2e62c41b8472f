#include <algorithm>
#include <cmath>

#include <rondo/kit/dialogue/script/built_ins.hpp>
#include <rondo/kit/dialogue/script/evaluator.hpp>

namespace rondo::detail {
namespace {

using Given = std::span<const DialogueValue>;

template <DialogueValue::Kind Wanted>
DialogueValue convert_given(StoryEvaluator& evaluator, Given given) {
    if (std::optional<DialogueValue> converted = given[0].to(Wanted)) return *std::move(converted);
    return evaluator.refuse(
        format_text("cannot make {} of \"{}\"; test for that first", name_of(Wanted), given[0].text()));
}

DialogueValue roll_between(StoryEvaluator& evaluator, float low, float high) {
    if (std::ceil(low) > std::floor(high) || low < -1e9f || high > 1e9f) {
        return evaluator.refuse(
            format_text("has no whole number to pick from {} to {}; give a range within a billion", low, high));
    }
    return evaluator.rng.integer(static_cast<int>(std::ceil(low)), static_cast<int>(std::floor(high)));
}

// Halves go to the even side, as they do in the writer's editor.
DialogueValue round_given(float number, float places) {
    double scale = 1;
    for (int left = static_cast<int>(clamped(places, 0, 15)); left > 0; --left) scale *= 10;
    return std::nearbyint(number * scale) / scale;
}

// From its digits, since 4.51 less 4 is 0.51000023.
DialogueValue fraction_of(const DialogueValue& number) {
    const std::string digits = number.text();
    if (std::abs(number.number()) < 1) return number;
    if (!digits.contains('.') || digits.contains('e')) return 0;
    const std::string fraction = (number.number() < 0 ? "-0" : "0") + digits.substr(digits.find('.'));
    return DialogueValue(fraction).to(DialogueValue::Kind::number).value_or(0);
}

// clang-format off
constexpr BuiltIn built_ins[] = {
    {"bool", "?", 'b', convert_given<DialogueValue::Kind::boolean>},
    {"number", "?", 'n', convert_given<DialogueValue::Kind::number>},
    {"string", "?", 's', convert_given<DialogueValue::Kind::string>},
    {"format_invariant", "n", 's', convert_given<DialogueValue::Kind::string>},
    {"format", "s?", 's', [](StoryEvaluator& e, Given a) -> DialogueValue {
        const Expected<std::string> text = format_value(a[0].text(), a[1]);
        return text ? *text : e.refuse(text.error().message); }},
    {"visited", "s", 'b', [](StoryEvaluator& e, Given a) -> DialogueValue { return e.visits_of(a[0].text()) > 0; }},
    {"visited_count", "s", 'n', [](StoryEvaluator& e, Given a) -> DialogueValue { return e.visits_of(a[0].text()); }},
    {"has_any_content", "s", 'b', [](StoryEvaluator& e, Given a) -> DialogueValue { return e.has_content(a[0].text()); }},
    {"random", "", 'n', [](StoryEvaluator& e, Given) -> DialogueValue { return e.rng.unit(); }},
    {"random_range", "nn", 'n', [](StoryEvaluator& e, Given a) { return roll_between(e, a[0].number(), a[1].number()); }},
    {"random_range_float", "nn", 'n', [](StoryEvaluator& e, Given a) -> DialogueValue {
        return e.rng.range(a[0].number(), a[1].number()); }},
    {"dice", "n", 'n', [](StoryEvaluator& e, Given a) { return roll_between(e, 1, a[0].number()); }},
    {"min", "nn", 'n', [](StoryEvaluator&, Given a) { return a[a[1].number() < a[0].number() ? 1 : 0]; }},
    {"max", "nn", 'n', [](StoryEvaluator&, Given a) { return a[a[1].number() > a[0].number() ? 1 : 0]; }},
    {"round", "n", 'n', [](StoryEvaluator&, Given a) { return round_given(a[0].number(), 0); }},
    {"round_places", "nn", 'n', [](StoryEvaluator&, Given a) { return round_given(a[0].number(), a[1].number()); }},
    {"floor", "n", 'n', [](StoryEvaluator&, Given a) -> DialogueValue { return std::floor(a[0].number()); }},
    {"ceil", "n", 'n', [](StoryEvaluator&, Given a) -> DialogueValue { return std::ceil(a[0].number()); }},
    {"inc", "n", 'n', [](StoryEvaluator&, Given a) -> DialogueValue { return std::floor(a[0].number()) + 1; }},
    {"dec", "n", 'n', [](StoryEvaluator&, Given a) -> DialogueValue { return std::ceil(a[0].number()) - 1; }},
    {"int", "n", 'n', [](StoryEvaluator&, Given a) -> DialogueValue { return std::trunc(a[0].number()); }},
    {"decimal", "n", 'n', [](StoryEvaluator&, Given a) { return fraction_of(a[0]); }},
};
// clang-format on

}  // namespace

bool BuiltIn::takes(std::span<const DialogueValue> arguments) const {
    return std::ranges::equal(parameters, arguments, [](char type, const DialogueValue& given) {
        return type == '?' || type == "bns"[static_cast<int>(given.kind())];
    });
}

const BuiltIn* find_built_in(std::string_view name) {
    const BuiltIn* found = std::ranges::find(built_ins, name, &BuiltIn::name);
    return found != std::end(built_ins) ? found : nullptr;
}

}  // namespace rondo::detail
