#pragma once

#include "arena/menus.hpp"

namespace arena {

/// Between waves: three upgrades, of which the players take one.
struct Choosing {
    static constexpr bool overlay = true;
    static constexpr int saved_version = 1;
    struct Result {
        int upgrade = 0;                          ///< A row of assets/upgrades.json.
        std::optional<Paused::Result> leaving{};  ///< If the players paused, and left without choosing.
    };

    std::vector<int> taken;  ///< The rows that the players have already.
    bool changes_level = false;

    std::vector<int> offers;
    Timer dealing;
    UiScreen ui;

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
    void on(Tick& t, Paused::Result leaving) const { t.pop(Result{.leaving = leaving}); }

    /// Lists the card of one of the offers, and says whether it is taken.
    [[nodiscard]] bool offer(const Tick& t, UiBuilder& screen, int index) const;
    /// Version 0 kept the focus itself.
    void migrate(const SavedFields& old) { std::ignore = old.get<int>("focus") + old.get<int>("lean"); }
};

}  // namespace arena
