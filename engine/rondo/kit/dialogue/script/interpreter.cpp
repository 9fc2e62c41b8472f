#include <algorithm>
#include <limits>

#include <rondo/kit/dialogue/script/interpreter.hpp>

namespace rondo::detail {
namespace {

// A command does more than an operator, and an endless loop should not carry out a million of them.
constexpr std::size_t work_of_a_stop = 100;

int one_more(int count) { return count < std::numeric_limits<int>::max() ? count + 1 : count; }

// A quote that comes from a value is a letter like any other, so a player's name cannot undo the writer's quotes.
DialogueCommand command_of(const StoryChoice& written, const std::vector<DialogueValue>& values) {
    DialogueCommand command{.tags = written.tags};
    bool quoted = false;
    bool in_word = false;
    const auto add = [&](std::string_view text, bool is_value) {
        command.text += text;
        for (std::size_t i = 0; i < text.size(); ++i) {
            const bool parts = !quoted && (text[i] == ' ' || text[i] == '\t');
            if (!std::exchange(in_word, !parts) && in_word) command.words.emplace_back();
            if (!is_value && text[i] == '"') {
                quoted = !quoted;
            } else if (!parts) {
                const bool escapes =
                    !is_value && quoted && (text.substr(i, 2) == "\\\"" || text.substr(i, 2) == "\\\\");
                command.words.back() += text[escapes ? ++i : i];
            }
        }
    };
    for (std::size_t i = 0; i < written.pieces.size(); ++i) {
        add(written.pieces[i], false);
        if (i < values.size()) add(values[i].text(), true);
    }
    if (command.words.empty()) command.words.emplace_back();
    return command;
}

}  // namespace

void StoryInterpreter::run() {
    if (state_.phase == DialogueState::Phase::idle) return;
    if (state_.phase == DialogueState::Phase::starting || find_place()) {
        std::optional<std::uint32_t> at = first_step();
        while (at && evaluator_.error().empty()) at = take(*at);
        if (state_.phase == DialogueState::Phase::options) refresh_question();
    }
    end_if_failed();
}

void StoryInterpreter::play(Duration elapsed, const MissingNames& missing) {
    using enum DialogueState::Phase;
    if (state_.phase == command) state_.command.elapsed += elapsed;
    while (true) {
        run();
        const std::uint32_t turn = state_.turn;
        const bool done = state_.phase == command
                              ? carry_out_command(missing)
                              : state_.phase == options && std::ranges::none_of(state_.lines, &DialogueLine::available);
        end_if_failed();
        // The game's command may have started another conversation, or ended this one.
        if (state_.turn != turn) continue;
        if (!done) return;
        state_.phase = advanced;
    }
}

bool StoryInterpreter::carry_out_command(const MissingNames& missing) {
    const DialogueCommand command = state_.command;
    const std::string& name = command.words[0];
    evaluator_.site = story_.steps[state_.here.step].site;
    if (const DialogueHook* hook = evaluator_.hook(name)) {
        const auto result = hook->call({command.words.begin() + 1, command.words.end()});
        if (!result) evaluator_.refuse(result.error().message);
        return result && *result != DialogueValue(false);
    }
    if (name == "wait") {
        const auto length = DialogueValue(command.words.back()).to(DialogueValue::Kind::number);
        if (!length || command.words.size() != 2)
            evaluator_.refuse("has a wait with no length; give it one number of seconds");
        // Less a little, since a tick's length and the number are both rounded.
        return length && command.elapsed > Duration{} && command.elapsed >= seconds(length->number() - 1e-4);
    }
    if (missing.is_new("command", hash_name(name))) {
        log_line("warning: {}has the command '{}', which the game does not offer; correct the name, or add a hook",
                 evaluator_.place(), name);
    }
    return true;
}

bool StoryInterpreter::find_place() {
    using enum DialogueState::Phase;
    const auto find = [&](StoryPosition& position) {
        const std::optional<std::uint32_t> step = find_step(story_, position);
        if (!step) return false;
        position.step = *step;
        position.bookmark = story_.steps[*step].bookmark;
        return true;
    };
    const std::uint64_t source = state_.here.bookmark.source;
    const bool found = find(state_.here) && std::ranges::all_of(state_.detours, find);
    const StoryStep* step = found ? &story_.steps[state_.here.step] : nullptr;
    if (step == nullptr || step->op > StoryStep::Op::options) {
        const std::string what = state_.lines.empty() ? state_.command.text : state_.lines[0].key;
        end_dialogue(
            state_,
            format_text("the dialogue was at '{}', and that place is gone from the story; start it again", what));
        return false;
    }
    const bool edited =
        step->bookmark.source != source || (state_.phase == chosen && state_.lines.size() != step->choices.size());
    if (edited && state_.phase != advanced) {
        const std::uint32_t turn = state_.turn;
        const Duration elapsed = state_.command.elapsed;
        rest_at(state_.here.step);
        state_.turn = turn;
        state_.command.elapsed = elapsed;
    }
    return true;
}

void StoryInterpreter::refresh_question() {
    if (!state_.question) return;
    auto& [position, line] = *state_.question;
    const std::optional<std::uint32_t> index = find_step(story_, position);
    if (!index || story_.steps[*index].op != StoryStep::Op::line) return state_.question.reset();
    const StoryStep& step = story_.steps[*index];
    if (step.bookmark.source != position.bookmark.source) line = line_of(step.choices[0]);
    position.step = *index;
    position.bookmark = step.bookmark;
}

std::optional<std::uint32_t> StoryInterpreter::first_step() {
    using enum DialogueState::Phase;
    if (state_.phase == advanced) return story_.steps[state_.here.step].next;
    if (state_.phase == chosen) {
        state_.question.reset();
        return follow(story_.steps[state_.here.step].choices[state_.chosen]);
    }
    if (state_.phase != starting) return {};

    const std::string name = std::exchange(state_.start, {});
    if (const StoryNode* node = story_.node(name)) return node->entry;
    for (std::uint32_t i = 0; i < story_.steps.size() && !name.empty(); ++i) {
        if (std::ranges::contains(story_.steps[i].choices, name, &StoryChoice::key)) return i;
    }
    evaluator_.site = {};
    evaluator_.refuse(format_text("the dialogue has no node '{}'; correct the name, or add it to a .yarn file", name));
    return {};
}

// Gives the step after it, unless the conversation rests or ends there.
std::optional<std::uint32_t> StoryInterpreter::take(std::uint32_t index) {
    using enum StoryStep::Op;
    const StoryStep& step = story_.steps[index];
    evaluator_.site = step.site;
    evaluator_.spend(1);
    switch (step.op) {
        case line:
        case command:
        case options:
            rest_at(index);
            return {};
        case group: {
            const StoryChoice* choice = most_salient(step);
            return choice != nullptr ? follow(*choice) : step.next;
        }
        case branch:
            for (const StoryChoice& choice : step.choices) {
                if (evaluator_.holds(choice.guard)) return follow(choice);
            }
            return step.next;
        case go_on:
            return step.next;
        case set: {
            const StoryVariable& variable = story_.variables[step.variable];
            const DialogueValue value = evaluator_.value_of(step.expression, variable.initial.kind());
            const std::optional<DialogueValue> stored = stored_form(variable, value);
            if (!stored)
                evaluator_.refuse(format_text("gives {} \"{}\", which is not of its enum; return a case's raw value",
                                              variable.name, value.text()));
            if (evaluator_.error().empty()) memory_.variables[variable.name] = *stored;
            return step.next;
        }
        case call:
            evaluator_.perform(step.expression);
            return step.next;
        case jump:
        case detour:
            return go_to_node(index);
        case leave:
            if (state_.detours.empty()) break;
            count_visit(step);
            index = state_.detours.back().step;
            state_.detours.pop_back();
            return story_.steps[index].next;
        case stop:
            break;
    }
    leave_all(step);
    end_dialogue(state_);
    return {};
}

std::optional<std::uint32_t> StoryInterpreter::go_to_node(std::uint32_t index) {
    const StoryStep& step = story_.steps[index];
    const std::string name = evaluator_.value_of(step.expression, DialogueValue::Kind::string).text();
    const StoryNode* node = story_.node(name);
    if (node == nullptr) {
        evaluator_.refuse(format_text("goes to the node '{}', and there is none; correct the name", name));
        return {};
    }
    if (step.op == StoryStep::Op::jump) {
        leave_all(step);
    } else if (state_.detours.size() < DialogueState::max_detours) {
        state_.detours.emplace_back(index, step.bookmark);
    } else {
        evaluator_.refuse(format_text("is in an endless loop of detours, {} deep; use a jump", state_.detours.size()));
    }
    return node->entry;
}

const StoryChoice* StoryInterpreter::most_salient(const StoryStep& group) {
    std::vector<const StoryChoice*> best;
    std::pair<int, std::int64_t> lowest;
    for (const StoryChoice& choice : group.choices) {
        if (!evaluator_.holds(choice.guard)) continue;
        const std::pair<int, std::int64_t> rank{
            saliency_ >= Saliency::best_least_recent ? evaluator_.views_of(choice.guard) : 0,
            saliency_ >= Saliency::best ? -std::int64_t{choice.guard.complexity} : 0};
        if (best.empty() || rank < lowest) {
            best.clear();
            lowest = rank;
        }
        if (rank == lowest) best.push_back(&choice);
    }
    const bool draws = saliency_ == Saliency::random || saliency_ == Saliency::random_best_least_recent;
    return best.empty() ? nullptr : draws && best.size() > 1 ? evaluator_.rng.pick(best) : best[0];
}

std::uint32_t StoryInterpreter::follow(const StoryChoice& choice) {
    const int views = one_more(evaluator_.views_of(choice.guard));
    for (const std::uint64_t name : choice.guard.written_as) memory_.views[name] = views;
    return choice.target;
}

DialogueLine StoryInterpreter::line_of(const StoryChoice& choice) {
    DialogueLine line{choice.key, {}, choice.tags, evaluator_.holds(choice.guard)};
    for (const std::uint32_t value : choice.values) line.values.push_back(evaluator_.value_of(value));
    return line;
}

void StoryInterpreter::rest_at(std::uint32_t index) {
    const StoryStep& step = story_.steps[index];
    evaluator_.site = step.site;
    evaluator_.spend(work_of_a_stop);
    std::vector<DialogueLine> lines;
    lines.reserve(step.choices.size());
    for (const StoryChoice& choice : step.choices) lines.push_back(line_of(choice));
    const bool is_command = step.op == StoryStep::Op::command;
    state_.command = is_command ? command_of(step.choices[0], lines[0].values) : DialogueCommand{};
    if (is_command) lines.clear();
    state_.lines = std::move(lines);
    state_.phase = is_command                       ? DialogueState::Phase::command
                   : step.op == StoryStep::Op::line ? DialogueState::Phase::line
                                                    : DialogueState::Phase::options;
    state_.here = {index, step.bookmark};
    if (step.op == StoryStep::Op::line) state_.question = ShownLine{state_.here, state_.lines[0]};
    state_.chosen = 0;
    ++state_.turn;
}

void StoryInterpreter::count_visit(const StoryStep& step) {
    const StoryNode& node = story_.nodes[step.node];
    if (!node.tracked) return;
    memory_.visits[node.title] = one_more(evaluator_.visits_of(node.title));
    if (!node.name.empty() && node.name != node.title)
        memory_.visits[node.name] = one_more(evaluator_.visits_of(node.name));
}

void StoryInterpreter::leave_all(const StoryStep& step) {
    count_visit(step);
    for (const StoryPosition& detour : state_.detours) count_visit(story_.steps[detour.step]);
    state_.detours.clear();
}

void StoryInterpreter::end_if_failed() {
    if (!evaluator_.error().empty() && state_.phase != DialogueState::Phase::idle)
        end_dialogue(state_, evaluator_.error());
}

void end_dialogue(DialogueState& state, std::string error) {
    if (!error.empty()) log_line("error: {}", error);
    state = {.turn = state.turn + 1, .error = std::move(error)};
}

}  // namespace rondo::detail
