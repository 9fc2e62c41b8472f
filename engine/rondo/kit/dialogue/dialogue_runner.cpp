#include <algorithm>

#include <rondo/kit/dialogue/dialogue_runner.hpp>
#include <rondo/kit/dialogue/script/interpreter.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo {
namespace {

using DialoguePhase = detail::DialogueState::Phase;

// A game with no `.yarn` file has a story with nothing in it.
const detail::Story& story_in(const Catalog& assets) {
    static const detail::Story none;
    const bool has_one = detail::pak_of(assets).find(detail::story_kind, detail::story_name) != nullptr;
    return has_one ? assets.data<detail::Story>(detail::story_name) : none;
}

void warn_of_dialogue(const Catalog& assets, const std::string& line) {
    if (!line.empty() && detail::pak_of(assets).missing().is_new("dialogue", hash_name(line)))
        log_line("warning: {}", line);
}

const detail::StoryVariable* variable_in(const Catalog& assets, std::string_view name) {
    const detail::StoryVariable* variable = story_in(assets).variable(name);
    if (variable == nullptr) {
        warn_of_dialogue(
            assets, format_text("the dialogue has no variable '{}'; write its $, or declare it in a .yarn file", name));
    }
    return variable;
}

}  // namespace

bool detail::DialogueState::well_formed() const {
    const bool has_options = phase == Phase::options || phase == Phase::chosen;
    const bool under_way = phase != Phase::idle && phase != Phase::starting;
    return phase <= Phase::chosen && detours.size() <= (under_way ? max_detours : 0) &&
           (phase != Phase::line || lines.size() == 1) && (phase != Phase::command || !command.words.empty()) &&
           (!has_options || (chosen >= 0 && chosen < std::ssize(lines))) && command.elapsed >= Duration{} &&
           command.elapsed < Duration::nearest(0x1p62);
}

void DialogueRunner::start(std::string_view node) {
    state_ = {.phase = DialoguePhase::starting, .start = std::string(node), .turn = state_.turn + 1};
}

void DialogueRunner::stop() {
    if (running()) detail::end_dialogue(state_);
}

void DialogueRunner::update(Tick& t, const DialogueHooks& hooks) {
    if (!running()) return;
    detail::StoryInterpreter(story_in(t.assets), state_, memory, saliency, t.rng, hooks)
        .play(seconds(t.dt), detail::pak_of(t.assets).missing());
}

void DialogueRunner::run(const Catalog& assets, Rng& rng, const DialogueHooks& hooks) {
    detail::StoryInterpreter(story_in(assets), state_, memory, saliency, rng, hooks).run();
}

void DialogueRunner::advance() {
    if (line() != nullptr || command() != nullptr || !options().empty()) state_.phase = DialoguePhase::advanced;
}

void DialogueRunner::choose(int option) {
    RONDO_ASSERT(option >= 0 && option < std::ssize(options()),
                 "this dialogue has no option {} to choose; it has {}, from 0", option, options().size());
    state_.phase = DialoguePhase::chosen;
    state_.chosen = option;
}

const DialogueLine* DialogueRunner::line() const {
    return state_.phase == DialoguePhase::line ? state_.lines.data() : nullptr;
}

std::span<const DialogueLine> DialogueRunner::options() const {
    return std::span(state_.lines).first(state_.phase == DialoguePhase::options ? state_.lines.size() : 0);
}

const DialogueLine* DialogueRunner::question() const {
    return state_.phase == DialoguePhase::options && state_.question ? &state_.question->line : nullptr;
}

const DialogueCommand* DialogueRunner::command() const {
    return state_.phase == DialoguePhase::command ? &state_.command : nullptr;
}

std::string_view DialogueRunner::header(const Catalog& assets, std::string_view name) const {
    if (!running() || state_.phase == DialoguePhase::starting) return {};
    const detail::Story& story = story_in(assets);
    const std::optional<std::uint32_t> step = detail::find_step(story, state_.here);
    if (!step) return {};
    const auto& headers = story.nodes[story.steps[*step].node].headers;
    const auto found = std::ranges::find(headers, name, &detail::StoryNode::Header::name);
    return found != headers.end() ? found->text : std::string_view();
}

DialogueValue DialogueRunner::get(const Catalog& assets, std::string_view variable, const DialogueHooks& hooks) const {
    const detail::StoryVariable* found = variable_in(assets, variable);
    if (found == nullptr) return {};
    Rng rng;
    detail::StoryEvaluator evaluator(story_in(assets), memory, rng, hooks);
    const DialogueValue value = evaluator.value_of(*found);
    warn_of_dialogue(assets, evaluator.error());
    return evaluator.error().empty() ? detail::stored_form(*found, value).value_or(value) : DialogueValue();
}

bool DialogueRunner::set(const Catalog& assets, std::string_view variable, const DialogueValue& value) {
    const detail::StoryVariable* found = variable_in(assets, variable);
    if (found == nullptr) return false;
    const bool fits = found->cases.empty()
                          ? value.kind() == found->initial.kind() && value.well_formed()
                          : std::ranges::contains(found->cases, value.text(), &detail::StoryVariable::Case::name);
    if (found->formula) {
        warn_of_dialogue(
            assets, format_text("the dialogue's '{}' is a smart variable; set those that it is made of", variable));
    } else if (!fits) {
        warn_of_dialogue(
            assets, format_text("the dialogue's '{}' cannot hold that value; give it {}", variable,
                                found->cases.empty() ? detail::name_of(found->initial.kind()) : "the name of a case"));
    } else {
        memory.variables[found->name] = value;
    }
    return fits && !found->formula;
}

int DialogueRunner::visits(std::string_view node) const {
    const auto found = memory.visits.find(std::string(node));
    return found != memory.visits.end() ? found->second : 0;
}

bool DialogueRunner::has_content(const Catalog& assets, std::string_view node, const DialogueHooks& hooks) const {
    Rng rng;
    detail::StoryEvaluator evaluator(story_in(assets), memory, rng, hooks);
    const bool has = evaluator.has_content(node);
    warn_of_dialogue(assets, evaluator.error());
    return has;
}

}  // namespace rondo
