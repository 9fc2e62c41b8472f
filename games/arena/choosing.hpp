#pragma once

#include "arena/menus.hpp"

namespace arena {

/// Between waves: three upgrades, of which the players take one.
struct Choosing {
    static constexpr bool overlay = true;
    struct Result {
        int upgrade = 0;                          ///< A row of assets/upgrades.json.
        std::optional<Paused::Result> leaving{};  ///< If the players paused, and left without choosing.
    };

    std::vector<int> taken;  ///< The rows that the players have already.
    bool changes_level = false;

    std::vector<int> offers;
    int focus = 0;
    int lean = 0;  ///< Which way the sticks were pushed in the last tick.
    Timer dealing;

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
    void on(Tick& t, Paused::Result leaving) const { t.pop(Result{.leaving = leaving}); }

    /// Where one of the offers lies: in a row, or upright in a column.
    [[nodiscard]] Rect card(int index, Rect view) const;
};

}  // namespace arena
