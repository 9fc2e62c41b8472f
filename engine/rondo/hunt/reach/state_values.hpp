#pragma once

#include <vector>

#include <rondo/world/simulation.hpp>

namespace rondo::detail::hunt {

/// A scene or a shared value of a running game: where a field's path begins.
struct StateValue {
    const Type* type = nullptr;
    const void* value = nullptr;
    const SceneRecord* scene = nullptr;  ///< Null for a shared value.
    bool is_backdrop = false;  ///< Whether it runs under another scene and gets no input, as a title's demo does.
};

/// The types that those can have: the game's scenes in their order, and then all its shared types.
class StateTypes {
public:
    explicit StateTypes(const SceneList& scenes);

    [[nodiscard]] const std::vector<const Type*>& all() const { return types_; }
    [[nodiscard]] std::size_t scenes() const { return types_.size() - shared_.size(); }
    /// Replaces `values` with the game's scenes from the bottom up, local ones too, and then player 0's shared values.
    void list(const Simulation& game, std::vector<StateValue>& values) const;

private:
    std::vector<const Type*> types_;
    std::vector<const SharedType*> shared_;
};

/// Whether a type is one of Rondo's `Pool`s, whose first field has the values and whose second says which are alive.
[[nodiscard]] bool is_pool(const Type& type);

}  // namespace rondo::detail::hunt
