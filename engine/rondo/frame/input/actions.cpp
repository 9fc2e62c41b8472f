#include <algorithm>

#include <rondo/base/error.hpp>
#include <rondo/frame/input/actions.hpp>

namespace rondo {

bool ControlBinding::rivals(const ControlBinding& other) const {
    return action == other.action && side == other.side && player == other.player &&
           std::holds_alternative<Gamepad>(control) == std::holds_alternative<Gamepad>(other.control);
}

namespace detail {

ActionMap::ActionMap(std::span<const ActionSpec> own) {
    add({.name = "move", .axis = {axes::wasd, axes::arrows, axes::left_stick, axes::dpad}});
    add({.name = "aim", .axis = {axes::right_stick}});
    add({"fire", {Keyboard::space, MouseButton::left, Gamepad::right_trigger, Gamepad::south}});
    add({"confirm", {Keyboard::enter, Keyboard::keypad_enter, Gamepad::south}});
    add({"back", {Keyboard::escape, Keyboard::backspace, Gamepad::east}});
    add({"pause", {Keyboard::escape, Gamepad::start}});
    for (const ActionSpec& spec : own) add(spec);
    reset();
}

void ActionMap::add(const ActionSpec& spec) {
    const std::string& name = spec.name;
    RONDO_ASSERT(!name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos,
                 "'{}' cannot name an action; use lower-case letters, digits and _", name);
    if (!find(name)) {
        const auto axes =
            static_cast<int>(std::ranges::count_if(actions_, [](const Action& a) { return a.axis >= 0; }));
        actions_.push_back({name, hash_name(name), spec.axis.empty() ? -1 : axes});
        RONDO_ASSERT(actions_.size() <= max_actions && actions_.back().axis < max_axes,
                     "'{}' is one action too many; a game may have {}, of which {} are axes", name, max_actions,
                     max_axes);
    }

    const auto concerns = [&](int player) { return spec.player.value_or(player) == player; };
    std::erase_if(defaults_, [&](const ControlBinding& old) { return old.action == name && concerns(old.player); });
    const auto bind = [&](InputControl control, AxisSide side) {
        const int first = spec.player.value_or(0);
        const int last = !spec.player && std::holds_alternative<Gamepad>(control) ? max_players - 1 : first;
        for (int player = first; player <= last; ++player) {
            defaults_.push_back({name, control, side, player});
            RONDO_ASSERT(accepts(defaults_.back()),
                         "the action '{}' is malformed; give a button .controls, an axis .axis, and a player under {}",
                         name, max_players);
        }
    };
    for (const InputControl control : spec.controls) bind(control, AxisSide::none);
    for (const AxisControls& four : spec.axis) {
        bind(four.left, AxisSide::left);
        bind(four.right, AxisSide::right);
        bind(four.up, AxisSide::up);
        bind(four.down, AxisSide::down);
    }
}

std::optional<int> ActionMap::find(HashedName name) const {
    const auto found = std::ranges::find(actions_, name.hash, &Action::hash);
    if (found == actions_.end()) return {};
    return static_cast<int>(found - actions_.begin());
}

int ActionMap::index_of(HashedName name) const {
    const auto index = find(name);
    RONDO_ASSERT(index, "there is no action '{}'; add it to the options' .actions, or use one of: {}", name.text,
                 names());
    return *index;
}

int ActionMap::axis_of(HashedName name) const {
    const int axis = actions_[index_of(name)].axis;
    RONDO_ASSERT(axis >= 0, "the action '{}' is a button, not an axis; use down() or pressed()", name.text);
    return axis;
}

std::vector<std::string> ActionMap::name_list() const {
    std::vector<std::string> list(actions_.size());
    std::ranges::transform(actions_, list.begin(), &Action::name);
    return list;
}

std::string ActionMap::names() const {
    std::string list;
    for (const Action& action : actions_) list.append(list.empty() ? "" : ", ").append(action.name);
    return list;
}

bool ActionMap::accepts(const ControlBinding& binding) const {
    const auto index = find(binding.action);
    return index && binding.control >= InputControl(Keyboard::a) &&
           (actions_[*index].axis < 0) == (binding.side == AxisSide::none) && binding.side <= AxisSide::down &&
           binding.player >= 0 && binding.player < max_players;
}

void ActionMap::rebind(const ControlBinding& binding) {
    const auto first = std::ranges::find_if(bindings_, [&](const ControlBinding& old) { return old.rivals(binding); });
    (first != bindings_.end() ? *first : bindings_.emplace_back()) = binding;
}

void ActionMap::set_key_label(Keyboard key, std::string label) {
    key_labels_.resize(256);
    key_labels_[static_cast<std::size_t>(key)] = std::move(label);
}

std::string_view ActionMap::key_label(Keyboard key) const {
    return key_labels_.empty() ? std::string_view() : key_labels_[static_cast<std::size_t>(key)];
}

std::optional<InputControl> ActionMap::control_of(HashedName action, ControlChoice which) const {
    const ControlBinding wanted = rival_of(action, which);
    for (const ControlBinding& binding : bindings_) {
        if (binding.rivals(wanted)) return binding.control;
    }
    return {};
}

std::vector<ControlBinding> ActionMap::conflicts(HashedName action, ControlChoice which) const {
    const ControlBinding wanted = rival_of(action, which);
    std::vector<ControlBinding> found;
    for (const ControlBinding& own : bindings_) {
        if (!own.rivals(wanted)) continue;
        for (const ControlBinding& other : bindings_) {
            // Players share the keyboard, and each has a gamepad of their own.
            const bool shared = other.control == own.control && (!which.gamepad || other.player == own.player);
            if (shared && !other.rivals(own) && !(is_default(own) && is_default(other))) found.push_back(other);
        }
    }
    return found;
}

ControlBinding ActionMap::rival_of(HashedName action, ControlChoice which) const {
    const InputControl device = which.gamepad ? InputControl(Gamepad::south) : InputControl(Keyboard::a);
    return {actions_[index_of(action)].name, device, which.side, which.player};
}

bool ActionMap::is_default(const ControlBinding& binding) const {
    return std::ranges::any_of(defaults_, [&](const ControlBinding& given) {
        return given.rivals(binding) && given.control == binding.control;
    });
}

}  // namespace detail

}  // namespace rondo
