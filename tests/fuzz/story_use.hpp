#pragma once

#include <rondo/assets/catalog.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/kit/dialogue/dialogue_runner.hpp>
#include <rondo/kit/dialogue/script/story.hpp>

namespace test {

/// Plays some way into each of a story's first nodes, and puts all that it meets into words.
inline void play_story(const rondo::Catalog& assets) {
    using namespace rondo;
    const auto story = assets.find_data<detail::Story>(detail::story_name);
    if (!story) return;
    const DialogueHooks hooks = {{"tell", [](int number) { return number; }}};
    DialogueRunner runner;
    Rng rng;
    for (std::size_t node = 0; node < (*story)->nodes.size() && node < 4; ++node) {
        runner.start((*story)->nodes[node].name);
        for (int turn = 0; turn < 24 && runner.running(); ++turn) {
            runner.run(assets, rng, hooks);
            static_cast<void>(runner.header(assets, "tags"));
            if (runner.line() != nullptr) static_cast<void>(runner.line()->localized(assets).speech());
            for (const DialogueLine& option : runner.options()) static_cast<void>(option.localized(assets).speech());
            const auto count = static_cast<int>(runner.options().size());
            count > 0 ? runner.choose(turn % count) : runner.advance();
        }
    }
}

}  // namespace test
