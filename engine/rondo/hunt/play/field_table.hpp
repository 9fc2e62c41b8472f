#pragma once

#include <string>
#include <vector>

#include <rondo/hunt/reach/state_values.hpp>

namespace rondo::detail::hunt {

/// What one field holds. A field inside a container stands for all its elements.
struct Reading {
    double x = 0;              ///< Their sum; or of a point, where the first is.
    double y = 0;              ///< Of a point.
    std::uint64_t digest = 0;  ///< Changes when any of them does.
    std::uint64_t kinds = 0;   ///< Of whole numbers, a bit for each value that they have, modulo 64.
    std::uint32_t count = 0;   ///< Of them; 0 if the game has no such field now.
};

/// All the fields of a game at one tick.
struct Readings {
    struct Root {
        std::uint64_t instance = 0;  ///< 0 if it is not there. It changes when a scene is replaced by its like.
        bool moving = false;         ///< Whether the player's input may have changed it in the tick.
        bool is_backdrop = false;    ///< Whether it runs by itself, under a scene that has the input.
    };

    std::vector<Reading> fields;
    std::vector<Root> roots;
    std::vector<StateValue> values;
    std::uint64_t tick = 0;
    std::uint64_t stack = 0;  ///< A hash of which scenes are on top.
    std::size_t top = 0;      ///< The top scene's place among the game's.
    std::size_t visits = 0;   ///< How many values were read.
};

/// A game's scenes and shared values as a flat list of fields, which is quick to read. It leaves out what tells nothing
/// of where a game has got to: clocks, random generators, cameras, particles, animations, and the insides of physics
/// and of menus.
class FieldTable {
public:
    struct Field {
        enum class Kind : std::uint8_t {
            whole,  ///< A flag, an enum, an integer, an alternative, or whether a timer is running.
            size,   ///< Of a container or a text.
            real,
            point,  ///< In a container, the next field is the second element's alone, as for a second player.
            name,   ///< It has only a digest.
        };

        std::string path;
        Kind kind = Kind::whole;
        bool listed = false;   ///< Whether it lies in a container.
        bool integer = false;  ///< Whether a point's two numbers are.
    };

    /// The fields of one of the `StateTypes`. One more root has the depth of the stack, and the game's hint.
    struct Root {
        std::size_t first = 0;
        std::size_t end = 0;
        bool is_scene = false;
    };

    /// Borrows the types.
    FieldTable(const StateTypes& types, double (*hint)(const Simulation& game));

    [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }
    [[nodiscard]] const std::vector<Root>& roots() const { return roots_; }
    [[nodiscard]] std::size_t depth_field() const { return roots_.back().first; }
    [[nodiscard]] std::size_t hint_field() const { return depth_field() + 1; }

    void read(const Simulation& game, Readings& readings) const;

private:
    struct Step {
        enum class Op : std::uint8_t { whole, nonzero, name, real, point, timer, text, list, pool, variant };

        Op op = Op::whole;
        const Type* type = nullptr;
        std::size_t offset = 0;
        std::size_t field = 0;
        std::size_t second = 0;                  ///< The offset of a point's y, or of a pool's slots.
        std::vector<std::vector<Step>> inner{};  ///< For an element, or for each alternative.
    };
    class Planner;
    class Reader;

    const StateTypes& types_;
    double (*hint_)(const Simulation& game);
    std::vector<Field> fields_;
    std::vector<Root> roots_;
    std::vector<std::vector<Step>> plans_;  // for each type
};

}  // namespace rondo::detail::hunt
