#include <algorithm>

#include <rondo/kit/ui/ui_builder.hpp>

// The widgets that edit a value: each has a label on one side, and a control on the other.
namespace rondo {

using namespace detail;

namespace {

constexpr Duration binding_timeout = 5_s;  // a player who has no such device must be able to leave
constexpr Duration binding_release = 250_ms;
constexpr float max_slider_steps = 1e6f;

// Worked out from the count of steps, so that no error builds up, and ten tenths are exactly 1.
float stepped(float value, const UiAction& action, const SliderOptions& range) {
    const double span = double{range.max} - range.min;
    const double steps = span / range.step;
    const double last = std::ceil(steps - 1e-3);
    const double now = (double{value} - range.min) / range.step;
    const double wanted = action.point        ? (action.point->x == 1 ? last : std::round(action.point->x * steps))
                          : action.step.x > 0 ? std::floor(now + 1e-3) + 1
                                              : std::ceil(now - 1e-3) - 1;
    if (!(wanted > 0)) return range.min;
    if (wanted >= last) return range.max;
    return static_cast<float>(range.min + (last - steps < 1e-3 ? span * wanted / last : range.step * wanted));
}

std::string slider_text(float value, const SliderOptions& range) {
    if (range.min == 0 && range.max == 1) return format_text("{:.0f}%", value * 100);
    int decimals = 0;
    float step = range.step;
    for (; decimals < 3 && std::abs(step - std::round(step)) > step / 1000; ++decimals) step *= 10;
    return format_text("{:.{}f}", value, decimals);
}

}  // namespace

UiTurn* UiBuilder::add_row(Kind kind, PhraseOrText label, const UiBox& box) {
    Widget& widget = open(kind, Role::row, box);
    widget.label = std::move(label.value);
    widget.focusable = widget.enabled;
    return close();
}

bool UiBuilder::toggle(PhraseOrText label, bool& value, const UiBox& box) {
    const UiTurn* turn = add_row(Kind::toggle, std::move(label), box);
    const bool changed = turn != nullptr && (turn->action.press || turn->action.step.x == (value ? -1 : 1));
    if (changed) value = !value;
    last().amount = value ? 1 : 0;
    return report(turn, changed);
}

bool UiBuilder::slider(PhraseOrText label, float& value, const SliderOptions& options, const UiBox& box) {
    const float span = options.max - options.min;
    RONDO_ASSERT(span >= 0 && options.step > 0 && span / options.step <= max_slider_steps,
                 "the slider '{}' cannot run from {} to {} by {}; give a min up to its max, and a step above 0 that "
                 "crosses them in a million",
                 std::string_view(label.value), options.min, options.max, options.step);
    const UiTurn* turn = add_row(Kind::slider, std::move(label), box);
    bool changed = false;
    if (turn != nullptr && (turn->action.point || turn->action.step.x != 0)) {
        const float next = stepped(value, turn->action, options);
        changed = std::exchange(value, next) != next;
    }
    last().value = slider_text(value, options);
    last().amount = span > 0 && value > options.min ? clamped((value - options.min) / span, 0, 1) : 0;
    return report(turn, changed);
}

bool UiBuilder::slider(PhraseOrText label, int& value, int min, int max, const UiBox& box) {
    // From 0, since a float cannot hold every large int.
    auto offset = static_cast<float>(std::int64_t{value} - min);
    const bool changed =
        slider(std::move(label), offset, {.max = static_cast<float>(std::int64_t{max} - min), .step = 1}, box);
    if (changed) value = min + static_cast<int>(offset);
    last().value = format_text("{}", value);
    return changed;
}

bool UiBuilder::add_choice(PhraseOrText label, int& index, int count, const UiBox& box) {
    RONDO_ASSERT(count > 0, "the choice '{}' has nothing to choose from; give it a name at least",
                 std::string_view(label.value));
    const int before = index;
    if (index < 0 || index >= count) index = 0;  // as a settings file from another build can leave it
    const UiTurn* turn = add_row(Kind::choice, std::move(label), box);
    if (turn != nullptr) {
        const UiAction& action = turn->action;
        const int pressed = action.point && action.point->x < 1.0f / 3 ? -1 : 1;
        index = (index + (action.press ? pressed : action.step.x) + count) % count;
    }
    return report(turn, index != before);
}

void UiBuilder::show_choice(PhraseOrText name) { last().value = std::move(name.value); }

bool UiBuilder::text_field(PhraseOrText label, std::string& value, int limit, const UiBox& box) {
    RONDO_ASSERT(limit > 0, "the text field '{}' has a limit of {}; give one above 0", std::string_view(label.value),
                 limit);
    const UiTurn* turn = add_row(Kind::text_field, std::move(label), box);
    last().value = value;
    if (turn == nullptr) return false;

    UiHands& hands = ui_.hands[index_of(*turn)];
    if (hands.editing) claim_requests(ui_.player_of(index_of(*turn)));
    EditOutcome outcome = EditOutcome::editing;
    if (hands.editing) {
        outcome = edit_text(hands.draft, t_, t_.input.player(player_),
                            {turn->action.step,
                             turn->action.press || turn->clicked_away,
                             hands.on_pad,
                             limit,
                             turn->field,
                             {.size = turn->text_size, .font = turn->font}});
    } else if (report(turn, turn->action.press)) {
        hands.editing = true;
        begin_edit(hands.draft, value, limit);
        t_.emit(requests::TextEntry{.field = turn->field, .edit_keys = true});
    }
    if (outcome == EditOutcome::accepted) value = edited_text(hands.draft);
    if (outcome != EditOutcome::editing) {
        hands.editing = false;
        hands.draft = {};
    }
    last().value = hands.editing ? hands.draft.before + hands.draft.composing + hands.draft.after : value;
    return report(turn, outcome == EditOutcome::accepted);
}

bool UiBuilder::add_secret_field(PhraseOrText label, std::string_view secret, const UiBox& box) {
    const UiTurn* turn = add_row(Kind::secret_field, std::move(label), box);
    if (turn != nullptr) claim_requests(ui_.player_of(index_of(*turn)));
    last().value = std::string(static_cast<std::size_t>(t_.secret_length(secret)), '*');
    secrets_.emplace_back(last_, secret);
    if (turn == nullptr) return false;

    bool& editing = ui_.hands[index_of(*turn)].editing;
    bool accepted = false;
    if (!editing) {
        editing = report(turn, turn->action.press);
    } else {
        accepted = turn->action.press || turn->clicked_away;
        const bool dropped = !accepted && t_.input.player(player_).pressed("back");
        if (dropped) t_.forget_secret(secret);
        editing = !accepted && !dropped;
    }
    return report(turn, accepted);
}

// Whenever a focus is on such a field, pressed or not, however it came there: or keys typed at once would be recorded.
void UiBuilder::keep_secrets() {
    for (const auto& [index, secret] : secrets_) {
        for (std::size_t which = 0; which < turns_.size(); ++which) {
            const UiFocus& focus = ui_.focus_of(which);
            if (focus.widget != index || (ui_.foci.size() > 1 && !focus.shown)) continue;
            const PlayerScope theirs = t_.for_player(ui_.player_of(which));
            t_.ask_for_secret(secret, turns_[which].field.empty() ? t_.view : turns_[which].field);
        }
    }
}

bool UiBuilder::binding(PhraseOrText label, HashedName action, ControlChoice which, const UiBox& box) {
    static_cast<void>(t_.input.down(action));  // reports a misspelt action now, and not when it is first drawn
    const UiTurn* turn = add_row(Kind::binding, std::move(label), box);
    last().value = action.text;
    last().which = which;
    if (turn == nullptr) return false;
    UiHands& hands = ui_.hands[index_of(*turn)];
    if (!hands.editing) {
        hands.editing = report(turn, turn->action.press);
        if (hands.editing) hands.wait = t_.after(binding_timeout, Clock::unscaled);
        return false;
    }

    // Escape and Start always give up, so they cannot be bound. Any other control can, even one that means `back`.
    claim_requests(ui_.player_of(index_of(*turn)));
    const Input input = t_.input.player(player_);
    const std::optional<InputControl> control = input.control();
    const bool gives_up = control == InputControl(Keyboard::escape) || control == InputControl(Gamepad::start);
    const bool fits = control && !gives_up && std::holds_alternative<Gamepad>(*control) == which.gamepad;
    if (fits) t_.rebind(action, *control, which.side, which.player);
    if (fits || gives_up || hands.wait.done(t_) || input.pointer.pressed || input.pressed("back")) {
        hands.editing = hands.armed = false;
        hands.wait = fits ? t_.after(binding_release, Clock::unscaled) : Timer{};
    }
    return report(turn, fits);
}

}  // namespace rondo
