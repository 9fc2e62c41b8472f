#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <rondo/base/name.hpp>
#include <rondo/frame/input/controls.hpp>

namespace rondo {

/// How many players a game can have. They count from 0.
inline constexpr int max_players = 8;

/// An action that a game adds, with its default controls: `{"dash", {Keyboard::left_shift, Gamepad::east}}`. Naming one
/// that every game has (`move`, `aim`, `fire`, `confirm`, `back`, `pause`) replaces its controls.
struct ActionSpec {
    std::string name{};                    ///< Lower-case letters, digits and `_`.
    std::vector<InputControl> controls{};  ///< For a button action.
    std::vector<AxisControls> axis{};      ///< For an axis action.
    /// Whose controls these are. Without it, keys and the mouse are player 0's, and gamepad controls everyone's.
    std::optional<int> player{};
};

/// One control that drives one action.
struct ControlBinding {
    std::string action{};
    InputControl control{};
    AxisSide side = AxisSide::none;
    int player = 0;

    /// Whether rebinding to one would replace the other: keys and the mouse are one kind of device, gamepads another.
    [[nodiscard]] bool rivals(const ControlBinding& other) const;
};

/// Which of an action's controls is meant.
struct ControlChoice {
    AxisSide side = AxisSide::none;
    int player = 0;
    bool gamepad = false;  ///< Its gamepad control, and not its key or mouse button.
};

namespace detail {

/// The players of a seat that is alone.
inline constexpr std::array<int, max_players> every_player{0, 1, 2, 3, 4, 5, 6, 7};
static_assert(every_player.back() == max_players - 1);

/// A game's actions and what drives them now. It is no part of the state: a tick sees only the actions.
class ActionMap {
public:
    static constexpr int max_actions = 64;
    static constexpr int max_axes = 8;

    struct Action {
        std::string name;
        std::uint64_t hash = 0;
        int axis = -1;  ///< Its place among the axes, or -1 for a button.
    };

    /// The actions that every game has, then a game's own.
    explicit ActionMap(std::span<const ActionSpec> own = {});

    [[nodiscard]] const std::vector<Action>& actions() const { return declared_->actions; }
    [[nodiscard]] const std::vector<ControlBinding>& bindings() const { return *bindings_; }
    /// An action's place in `actions`, if there is one of this name.
    [[nodiscard]] std::optional<int> find(HashedName name) const;
    /// Likewise, and asserts with the name if there is none.
    [[nodiscard]] int index_of(HashedName name) const;
    /// An axis action's place among the axes; asserts for any other name.
    [[nodiscard]] int axis_of(HashedName name) const;
    /// The names of `actions`, as a save or a recording stores them.
    [[nodiscard]] std::vector<std::string> name_list() const;
    /// All the names, for a message.
    [[nodiscard]] std::string names() const;

    /// Whether its action, control and player exist, and the action has that side.
    [[nodiscard]] bool accepts(const ControlBinding& binding) const;
    /// Puts a binding in the place of its first rival. The others stay: the arrows outlast a change to WASD.
    void rebind(const ControlBinding& binding);
    /// Goes back to the game's defaults.
    void reset() { bindings_ = {declared_, &declared_->defaults}; }

    /// What is printed on a key in the player's layout, where that is not its US name.
    void set_key_label(Keyboard key, std::string label);
    /// What `set_key_label` was given, or nothing.
    [[nodiscard]] std::string_view key_label(Keyboard key) const;
    /// The first control that drives an action, if any does.
    [[nodiscard]] std::optional<InputControl> control_of(HashedName action, ControlChoice which) const;
    /// The other bindings of any of an action's controls, but for pairs that the defaults have.
    [[nodiscard]] std::vector<ControlBinding> conflicts(HashedName action, ControlChoice which) const;

private:
    struct Declared {
        std::vector<Action> actions;
        std::vector<ControlBinding> defaults;
    };

    void add(const ActionSpec& spec);
    /// A binding that rivals those which are meant.
    [[nodiscard]] ControlBinding rival_of(HashedName action, ControlChoice which) const;
    [[nodiscard]] bool is_default(const ControlBinding& binding) const;

    // Each snapshot of a world has a copy, so copies share all of it.
    std::shared_ptr<Declared> declared_ = std::make_shared<Declared>();  // constant once it is made
    std::shared_ptr<const std::vector<ControlBinding>> bindings_;
    std::shared_ptr<const std::vector<std::string>> key_labels_;
};

}  // namespace detail

}  // namespace rondo
