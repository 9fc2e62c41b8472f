#pragma once

#include "lantern/speech.hpp"

namespace lantern {

/// The view from Gran's hill, at night (0), by day (1) or in between.
void draw_hilltop(Canvas& c, float day);

/// The sun rises, Gran has the last word, and the journey is added up.
struct Ending {
    Tween<float> day;
    Speech farewell;

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
};

}  // namespace lantern
