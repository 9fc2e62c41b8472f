#pragma once

#include <gmock/gmock.h>

#include <rondo/dialogue.hpp>
#include <rondo/sim.hpp>

#include "cook/dialogue.hpp"
#include "cook/link.hpp"
#include "support/temp_dir.hpp"

namespace test {

/// A node with this body.
inline std::string node(std::string_view body, std::string_view title = "Start", std::string_view headers = {}) {
    return rondo::format_text("title: {}\n{}---\n{}\n===\n", title, headers, body);
}

/// The pak of one file called "a.yarn".
inline rondo::cook::Linked compiled(std::string_view text) {
    const TempDir folder;
    folder.write("a.yarn", text);
    const auto source = rondo::cook::Source::under(folder.path(), "a.yarn");
    const auto products = rondo::cook::import_with(std::array{&rondo::cook::dialogue}, source, {});
    return rondo::cook::make_pak({&products, 1});
}

inline rondo::Catalog story(std::string_view text) {
    rondo::cook::Linked pak = compiled(text);
    if (!pak) ADD_FAILURE() << pak.error()[0].message;
    return pak ? *rondo::Catalog::open(*rondo::detail::Pak::open(*std::move(pak), "test.pak")) : rondo::Catalog();
}

/// Plays on for as long as the choices last, and gives all that was said, parted by bars. An option has `>` before it,
/// or `x` if it is unavailable; a command has `!`, and an error `?`.
inline std::string played(rondo::DialogueRunner& runner, const rondo::Catalog& assets, std::vector<int> choices = {},
                          const rondo::DialogueHooks& hooks = {}) {
    std::string said;
    rondo::Rng rng;
    for (std::size_t taken = 0; runner.run(assets, rng, hooks), runner.running();) {
        if (runner.line() != nullptr) said += "|" + runner.line()->localized(assets).text;
        if (runner.command() != nullptr) said += "|!" + runner.command()->text;
        for (const auto& option : runner.options())
            said += (option.available ? "|>" : "|x") + option.localized(assets).text;
        if (!runner.options().empty() && taken == choices.size()) break;
        runner.options().empty() ? runner.advance() : runner.choose(choices[taken++]);
    }
    if (!runner.error().empty()) said += "|?" + runner.error();
    return said.substr(said.empty() ? 0 : 1);
}

/// Likewise from the start of a file, some number of times.
inline std::string said(std::string_view text, const std::vector<int>& choices = {}, int times = 1,
                        rondo::Saliency saliency = rondo::Saliency::best_least_recent) {
    const rondo::Catalog assets = story(text);
    rondo::DialogueRunner runner;
    runner.saliency = saliency;
    std::string all;
    for (int i = 0; i < times; ++i) {
        runner.start("Start");
        all += (i > 0 ? " / " : "") + played(runner, assets, choices);
    }
    return all;
}

}  // namespace test
