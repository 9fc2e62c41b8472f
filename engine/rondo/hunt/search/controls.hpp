#pragma once

#include <atomic>

#include <rondo/base/math/rng.hpp>
#include <rondo/hunt/play/run.hpp>
#include <rondo/platform/sandbox/fault_trap.hpp>
#include <rondo/platform/sandbox/fork.hpp>

namespace rondo::detail::hunt {

/// One thing that a player can work.
struct Control {
    ScriptLine line;  ///< A `tap`, an `axis`, a `click`, a `wheel`, a `key`, a `window`, an `unfocus` or a `reload`.
    float least_use = 0;  ///< The share of runs that work it, where it has never been seen to do anything.
};

/// What a control has done in one scene.
struct ControlHistory {
    std::uint32_t probes;
    std::uint32_t effects;  ///< Probes in which it changed the state.
    std::uint32_t exits;    ///< Those in which it changed the scene.
    std::uint32_t uses;     ///< Runs that have worked it.
    std::uint32_t deaths;   ///< Those that ended the process just after.
};

/// A game's controls, and what all jobs have learnt of them. That lies in shared memory, and takes no lock.
class Controls {
public:
    Controls(const ActionMap& actions, std::size_t scenes);

    [[nodiscard]] const std::vector<Control>& all() const { return all_; }
    [[nodiscard]] ControlHistory& history(std::size_t scene, std::size_t control) const {
        return histories_[scene * all_.size() + control];
    }
    /// The share of the runs in a scene that should work a control.
    [[nodiscard]] float use(std::size_t scene, std::size_t control) const;
    /// Whether a scene's controls have yet to be tried a few times each.
    [[nodiscard]] bool is_strange(std::size_t scene) const { return history(scene, 0).probes < 12; }
    /// A control to try on its own.
    [[nodiscard]] std::size_t next_to_probe(std::size_t scene, Rng& rng) const;
    /// The one that a line works, if it is among them.
    [[nodiscard]] std::optional<std::size_t> worked_by(const ScriptLine& line) const;

    /// Remembers a text that the game compares others with, if a script can type it.
    void add_word(std::string_view word) const;
    /// Something to type.
    [[nodiscard]] std::string any_text(Rng& rng) const;

private:
    struct Words {
        std::atomic<std::size_t> count;
        std::array<platform::FixedText<48>, 256> all;
    };

    std::vector<Control> all_;
    platform::SharedArray<ControlHistory> histories_;
    platform::SharedArray<Words> words_;
};

}  // namespace rondo::detail::hunt
