#pragma once

#include <rondo/hunt/play/field_table.hpp>
#include <rondo/hunt/play/playthrough.hpp>
#include <rondo/hunt/reach/condition.hpp>

namespace rondo::detail::hunt {

/// What is being hunted. It is made before any child process, and is constant from then on.
struct Target {
    explicit Target(const HuntedGame& hunted) : game(hunted) {}
    Target(const Target&) = delete;
    Target& operator=(const Target&) = delete;

    const HuntedGame& game;
    const StateTypes types{game.scenes};
    const FieldTable table{types, game.hint};
    const ActionMap actions{game.setup.actions};
    std::optional<Condition> goal;
    std::vector<Bytes> saves;    ///< That runs may start from.
    std::size_t job_memory = 0;  ///< The most bytes that one process may take.
    int supervisor = 0;          ///< The id of the process that the others must not outlive.

    [[nodiscard]] Playthrough begin(const Start& start, Witness& witness) const {
        return {game, witness, start, start.save > 0 ? ByteView(saves[start.save - 1]) : ByteView()};
    }
};

}  // namespace rondo::detail::hunt
