#pragma once

#include <rondo/kit/dialogue/script/evaluator.hpp>

namespace rondo::detail {

/// Moves one conversation through a story. It lasts for one tick, and all that it does in it counts towards the limit
/// on endless loops. A mistake ends the conversation, and is left in the state's `error`.
class StoryInterpreter {
public:
    StoryInterpreter(const Story& story, DialogueState& state, DialogueMemory& memory, Saliency saliency, Rng& rng,
                     const DialogueHooks& hooks)
        : story_(story), state_(state), memory_(memory), saliency_(saliency), evaluator_(story, memory, rng, hooks) {}

    /// Finds its place if the story has changed. Then, unless it is waiting, runs to the next line, options or command.
    void run();
    /// Likewise, and carries out commands and passes options that nobody can choose, until something takes time.
    void play(Duration elapsed, const MissingNames& missing);

private:
    [[nodiscard]] bool find_place();
    [[nodiscard]] std::optional<std::uint32_t> first_step();
    [[nodiscard]] std::optional<std::uint32_t> take(std::uint32_t index);
    [[nodiscard]] std::optional<std::uint32_t> go_to_node(std::uint32_t index);
    [[nodiscard]] const StoryChoice* most_salient(const StoryStep& group);
    [[nodiscard]] std::uint32_t follow(const StoryChoice& choice);
    [[nodiscard]] bool carry_out_command(const MissingNames& missing);
    [[nodiscard]] DialogueLine line_of(const StoryChoice& choice);
    void refresh_question();
    void rest_at(std::uint32_t index);
    void count_visit(const StoryStep& step);
    void leave_all(const StoryStep& step);
    void end_if_failed();

    const Story& story_;
    DialogueState& state_;
    DialogueMemory& memory_;
    Saliency saliency_;
    StoryEvaluator evaluator_;
};

/// Ends a conversation. An error is kept in it, and logged.
void end_dialogue(DialogueState& state, std::string error = {});

}  // namespace rondo::detail
