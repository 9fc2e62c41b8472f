#include <algorithm>

#include <rondo/hunt/play/awkward_texts.hpp>
#include <rondo/hunt/search/archive.hpp>
#include <rondo/hunt/search/controls.hpp>

namespace rondo::detail::hunt {
namespace {

// A game surely reads the actions that it has added, even if only somewhere that has yet to be reached.
std::vector<Control> list_controls(const ActionMap& actions) {
    const std::size_t standard = ActionMap().actions().size();
    std::vector<Control> all;
    for (const int player : every_player) {
        const float share = player == 0 ? 1 : player == 1 ? 0.02f : 0;
        for (std::size_t index = 0; index < actions.actions().size(); ++index) {
            const ActionMap::Action& action = actions.actions()[index];
            const bool is_axis = action.axis >= 0;
            const float use = index == 0 || index >= standard ? 0.4f : is_axis ? 0.06f : 0.2f;
            all.push_back(
                {{.verb = is_axis ? Verb::axis : Verb::tap, .player = player, .text = action.name}, use * share});
        }
        all.push_back({{.verb = Verb::click, .player = player}, 0.06f * share});
    }
    for (const Verb verb : {Verb::wheel, Verb::key, Verb::window, Verb::unfocus, Verb::reload})
        all.push_back({{.verb = verb}, verb >= Verb::unfocus ? 0.008f : 0.025f});
    return all;
}

bool is_probed(const Control& control) {
    return control.line.verb != Verb::window && control.line.verb < Verb::unfocus;
}

}  // namespace

Controls::Controls(const ActionMap& actions, std::size_t scenes)
    : all_(list_controls(actions)), histories_(scenes * all_.size()) {}

float Controls::use(std::size_t scene, std::size_t control) const {
    const ControlHistory& past = history(scene, control);
    const ScriptLine& line = all_[control].line;
    float use = all_[control].least_use;
    if (past.effects > 0) {
        use = line.verb == Verb::axis ? 0.85f : line.verb == Verb::tap ? 0.6f : line.verb == Verb::click ? 0.3f : 0.1f;
        // One that always leaves the scene, as pause does, would cut most runs short.
        if (4 * past.exits > 3 * past.probes) use = 0.08f;
        if (line.player > 0) use *= 0.6f;
    }
    return use / (1 + 40 * static_cast<float>(past.deaths) / static_cast<float>(past.uses + 20));
}

std::size_t Controls::next_to_probe(std::size_t scene, Rng& rng) const {
    // Each has its turns in proportion to its use, and those of other players somewhat more.
    std::size_t next = 0;
    float most_due = 0;
    for (std::size_t control = 0; control < all_.size(); ++control) {
        const float due =
            (use(scene, control) + 0.04f) * rng.range(0.5f, 1) / static_cast<float>(history(scene, control).probes + 1);
        if (!is_probed(all_[control]) || due < most_due) continue;
        most_due = due;
        next = control;
    }
    return next;
}

std::optional<std::size_t> Controls::worked_by(const ScriptLine& line) const {
    const auto found = std::ranges::find_if(all_, [&](const Control& one) { return same_control(one.line, line); });
    return found != all_.end() ? std::optional(static_cast<std::size_t>(found - all_.begin())) : std::nullopt;
}

void Controls::add_word(std::string_view word) const {
    const auto known = std::span(words_->all).first(std::min<std::size_t>(words_->count, words_->all.size()));
    const bool is_plain = std::ranges::all_of(word, [](char c) { return c >= ' ' && c <= '~'; });
    if (word.size() < 2 || word.size() > words_->all[0].letters.size() || !is_plain || word.starts_with(' ') ||
        word.ends_with(' ') || std::ranges::contains(known, word, &platform::FixedText<48>::view))
        return;
    words_->all[words_->count++ % words_->all.size()].assign(word);
}

std::string Controls::any_text(Rng& rng) const {
    constexpr std::string_view letters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+.,/\\%{}[]'\"";
    const std::size_t words = words_->count;
    const float way = rng.unit();
    if (way < 0.4f && words > 0) {
        const std::size_t age = log_uniform(rng, 1, static_cast<std::uint32_t>(std::min(words, words_->all.size())));
        const std::string_view word = words_->all[(words - age) % words_->all.size()].view();
        if (!word.empty()) return std::string(word);
    }
    if (way > 0.93f) return std::string(rng.pick(awkward_texts));
    const std::string_view kinds[] = {letters.substr(0, 26), letters.substr(52, 10), letters};
    const std::string_view from = rng.pick(kinds);
    std::string text(rng.chance(0.5f) ? 1 : log_uniform(rng, 2, 40), ' ');
    for (char& letter : text) letter = rng.pick(from);
    return text;
}

}  // namespace rondo::detail::hunt
