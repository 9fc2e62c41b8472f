#include <cmath>

#include <rondo/kit/dialogue/dialogue_hook.hpp>

namespace rondo {

Expected<std::optional<DialogueValue>> DialogueHook::call(std::vector<DialogueValue> arguments) const {
    if (parameters_ == std::vector{Takes::all}) return call_(arguments);
    if (arguments.size() != parameters_.size()) {
        return fail("the game's '{}' takes {} value{}, and is given {}; change one to suit the other", name_,
                    parameters_.size(), parameters_.size() == 1 ? "" : "s", arguments.size());
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Takes wanted = parameters_[i];
        if (wanted > Takes::real) continue;
        const std::optional<DialogueValue> given =
            arguments[i].to(wanted == Takes::boolean ? DialogueValue::Kind::boolean : DialogueValue::Kind::number);
        const float number = given ? given->number() : 0;
        const bool whole = number == std::trunc(number) && std::abs(number) < 0x1p31f;
        if (!given || (wanted != Takes::real && !whole) || (wanted == Takes::natural && number < 0)) {
            constexpr std::string_view names[] = {"true or false", "a whole number from 0 up", "a whole number",
                                                  "a number"};
            return fail("the game's '{}' takes {} in place {}, and is given \"{}\"; correct it", name_,
                        names[static_cast<int>(wanted)], i + 1, arguments[i].text());
        }
        arguments[i] = *given;
    }
    return call_(arguments);
}

}  // namespace rondo
