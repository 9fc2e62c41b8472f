#pragma once

#include <rondo/dialogue.hpp>

#include "lantern/journey.hpp"

namespace lantern {

/// A conversation of `assets/story.yarn`, in the kit's box.
struct Speech {
    static constexpr int saved_version = 1;

    DialogueRunner talk;
    DialogueBox box;

    void update(Tick& t, const DialogueHooks& hooks = {});
    void draw(Canvas& c) const;
    void migrate(const SavedFields& old);
};

/// A few lines, over a scene that holds still.
struct Dialogue {
    static constexpr bool overlay = true;

    Speech lines;

    [[nodiscard]] static Dialogue of(std::string_view node);

    void update(Tick& t);
    void draw(Canvas& c) const { lines.draw(c); }
};

}  // namespace lantern
