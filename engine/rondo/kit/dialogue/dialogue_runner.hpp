#pragma once

#include <rondo/kit/dialogue/dialogue_hook.hpp>
#include <rondo/kit/dialogue/dialogue_state.hpp>

namespace rondo {

class Rng;
class Tick;

/// Plays the game's `.yarn` files, one conversation at a time, and remembers their variables. It is a plain value, so
/// it saves and rewinds at any moment. It reads no input and draws nothing: a `DialogueBox` or the game does that.
class DialogueRunner {
public:
    DialogueMemory memory;
    Saliency saliency = Saliency::random_best_least_recent;

    /// Begins at a node, or at a line's key such as "line:greeting", in the next `update`. It drops any conversation.
    void start(std::string_view node);
    /// Drops the conversation where it stands.
    void stop();
    /// Runs on to the next line or options, through commands that are done at once. Call it on every tick.
    void update(Tick& t, const DialogueHooks& hooks = {});
    /// Likewise with no tick, for a test or a tool. It also rests at each command, and at options that are all
    /// unavailable.
    void run(const Catalog& assets, Rng& rng, const DialogueHooks& hooks = {});
    /// Goes past the line or the command, or past the options without choosing one, in the next `update`.
    void advance();
    /// Takes one of `options()` in the next `update`. As in Yarn Spinner, the game may take an unavailable one.
    void choose(int option);

    /// Whether a conversation has been started, and has not ended.
    [[nodiscard]] bool running() const { return state_.phase != detail::DialogueState::Phase::idle; }
    /// The line that waits to be read, or null.
    [[nodiscard]] const DialogueLine* line() const;
    /// The options that wait for a choice, if any do.
    [[nodiscard]] std::span<const DialogueLine> options() const;
    /// While options wait, the last line before them, as the story now has it. Null if there has been none since the
    /// last choice, or if it has left the story.
    [[nodiscard]] const DialogueLine* question() const;
    /// The command that is being carried out, or null.
    [[nodiscard]] const DialogueCommand* command() const;
    /// Differs for each line, set of options and command, even if one is repeated. Keep a copy to notice a new one.
    [[nodiscard]] std::uint32_t turn() const { return state_.turn; }
    /// Why the last conversation ended early: a mistake in the story, or a saved place that is gone. Otherwise empty.
    [[nodiscard]] const std::string& error() const { return state_.error; }
    /// A header of the node that it rests in, such as "title" or "tags"; empty if there is none. The assets own it.
    [[nodiscard]] std::string_view header(const Catalog& assets, std::string_view name) const;

    /// A variable such as "$coins"; of an enum, its case's name. One that the story lacks is false, and is logged once.
    /// Nothing changes, so a smart variable's `dice` always gives the same.
    [[nodiscard]] DialogueValue get(const Catalog& assets, std::string_view variable,
                                    const DialogueHooks& hooks = {}) const;
    /// Sets one. If the story lacks it, or it is smart or of another type, that is logged once and the result is false.
    bool set(const Catalog& assets, std::string_view variable, const DialogueValue& value);
    /// How often a node has been left, as `visited_count` gives it.
    [[nodiscard]] int visits(std::string_view node) const;
    /// Whether there is such a node, and if it is a node group whether any member could run now.
    [[nodiscard]] bool has_content(const Catalog& assets, std::string_view node, const DialogueHooks& hooks = {}) const;

    void reflect(auto& field) {
        field("memory", memory);
        field("saliency", saliency);
        field("state", state_);
    }

private:
    detail::DialogueState state_;
};

}  // namespace rondo
