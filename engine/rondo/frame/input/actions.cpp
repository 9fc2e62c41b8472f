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
            static_cast<int>(std::ranges::count_if(declared_->actions, [](const Action& a) { return a.axis >= 0; }));
        declared_->actions.push_back({name, hash_name(name), spec.axis.empty() ? -1 : axes});
        RONDO_ASSERT(declared_->actions.size() <= max_actions && declared_->actions.back().axis < max_axes,
                     "'{}' is one action too many; a game may have {}, of which {} are axes", name, max_actions,
                     max_axes);
    }

    const auto concerns = [&](int player) { return spec.player.value_or(player) == player; };
    std::erase_if(declared_->defaults,
                  [&](const ControlBinding& old) { return old.action == name && concerns(old.player); });
    const auto bind = [&](InputControl control, AxisSide side) {
        const int first = spec.player.value_or(0);
        const int last = !spec.player && std::holds_alternative<Gamepad>(control) ? max_players - 1 : first;
        for (int player = first; player <= last; ++player) {
            declared_->defaults.push_back({name, control, side, player});
            RONDO_ASSERT(accepts(declared_->defaults.back()),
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
    const auto found = std::ranges::find(declared_->actions, name.hash, &Action::hash);
    if (found == declared_->actions.end()) return {};
    return static_cast<int>(found - declared_->actions.begin());
}

int ActionMap::index_of(HashedName name) const {
    const auto index = find(name);
    RONDO_ASSERT(index, "there is no action '{}'; add it to the options' .actions, or use one of: {}", name.text,
                 names());
    return *index;
}

int ActionMap::axis_of(HashedName name) const {
    const int axis = declared_->actions[index_of(name)].axis;
    RONDO_ASSERT(axis >= 0, "the action '{}' is a button, not an axis; use down() or pressed()", name.text);
    return axis;
}

std::vector<std::string> ActionMap::name_list() const {
    std::vector<std::string> list(declared_->actions.size());
    std::ranges::transform(declared_->actions, list.begin(), &Action::name);
    return list;
}

std::string ActionMap::names() const {
    std::string list;
    for (const Action& action : declared_->actions) list.append(list.empty() ? "" : ", ").append(action.name);
    return list;
}

bool ActionMap::accepts(const ControlBinding& binding) const {
    const auto index = find(binding.action);
    return index && binding.control >= InputControl(Keyboard::a) &&
           (declared_->actions[*index].axis < 0) == (binding.side == AxisSide::none) &&
           binding.side <= AxisSide::down && binding.player >= 0 && binding.player < max_players;
}

void ActionMap::rebind(const ControlBinding& binding) {
    std::vector<ControlBinding> all = bindings();
    const auto first = std::ranges::find_if(all, [&](const ControlBinding& old) { return old.rivals(binding); });
    (first != all.end() ? *first : all.emplace_back()) = binding;
    bindings_ = std::make_shared<const std::vector<ControlBinding>>(std::move(all));
}

void ActionMap::set_key_label(Keyboard key, std::string label) {
    std::vector<std::string> labels = key_labels_ ? *key_labels_ : std::vector<std::string>(256);
    labels[static_cast<std::size_t>(key)] = std::move(label);
    key_labels_ = std::make_shared<const std::vector<std::string>>(std::move(labels));
}

std::string_view ActionMap::key_label(Keyboard key) const {
    return !key_labels_ ? std::string_view() : (*key_labels_)[static_cast<std::size_t>(key)];
}

std::optional<InputControl> ActionMap::control_of(HashedName action, ControlChoice which) const {
    const ControlBinding wanted = rival_of(action, which);
    for (const ControlBinding& binding : bindings()) {
        if (binding.rivals(wanted)) return binding.control;
    }
    return {};
}

std::vector<ControlBinding> ActionMap::conflicts(HashedName action, ControlChoice which) const {
    const ControlBinding wanted = rival_of(action, which);
    std::vector<ControlBinding> found;
    for (const ControlBinding& own : bindings()) {
        if (!own.rivals(wanted)) continue;
        for (const ControlBinding& other : bindings()) {
            // Players share the keyboard, and each has a gamepad of their own.
            const bool shared = other.control == own.control && (!which.gamepad || other.player == own.player);
            if (shared && !other.rivals(own) && !(is_default(own) && is_default(other))) found.push_back(other);
        }
    }
    return found;
}

ControlBinding ActionMap::rival_of(HashedName action, ControlChoice which) const {
    const InputControl device = which.gamepad ? InputControl(Gamepad::south) : InputControl(Keyboard::a);
    return {declared_->actions[index_of(action)].name, device, which.side, which.player};
}

bool ActionMap::is_default(const ControlBinding& binding) const {
    return std::ranges::any_of(declared_->defaults, [&](const ControlBinding& given) {
        return given.rivals(binding) && given.control == binding.control;
    });
}

}  // namespace detail

}  // namespace rondo
