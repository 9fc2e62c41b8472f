#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lantern/journey.hpp"

// These hold keys of the string table, and not texts, so a change of language shows at once, even in mid-sentence.
namespace lantern {

/// A step of a sequence: somebody says something, and the player reads it.
struct Line {
    static constexpr bool cosmetic = true;
    static constexpr float width = 246;  ///< Of the text.

    std::string who;  ///< Names the portrait, the voice and the key of the name.
    std::string key;
    Timer appearing{};

    void start(Tick& t);
    [[nodiscard]] bool update(Tick& t);
    void draw(Canvas& c) const;
};

/// A step for `steps::branch`: the player picks an answer.
struct Choice {
    std::string question;
    std::vector<std::string> answers;
    MenuPanel menu{};

    void start(Tick& t) { static_cast<void>(choose(t)); }
    [[nodiscard]] std::optional<int> choose(Tick& t);
    void draw(Canvas& c) const;
};

/// A few lines, over a scene that holds still.
struct Dialogue {
    static constexpr bool overlay = true;

    SequenceOf<Line> lines;

    /// The lines `topic.1`, `topic.2` and so on.
    [[nodiscard]] static Dialogue about(const std::string& who, const std::string& topic, int count);

    void update(Tick& t);
    void draw(Canvas& c) const { lines.draw(c); }
};

}  // namespace lantern
