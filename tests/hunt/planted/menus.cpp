// Games whose bug lies behind menus.
#include <algorithm>

#include "planted.hpp"

namespace planted {

// A list with a focus, worked by flicks of the stick.
struct Rows {
    int focus = 0;
    bool pushed = false;

    [[nodiscard]] std::optional<int> update(const Tick& t, int count) {
        const int step = step_of(t.input.axis("move")).y;
        if (!std::exchange(pushed, step != 0)) focus = std::clamp(focus + step, 0, count - 1);
        return t.input.pressed("confirm") ? std::optional(focus) : std::nullopt;
    }
};

struct Wardrobe {
    bool cloak_lent = false;
    bool cloak_worn = false;
};

// One of five pages of rows, of which one leads deeper and the others lead out.
template <class Self, class Next, int... Ways>
void turn_pages(Tick& t, Self& menu) {
    constexpr std::array ways{Ways...};
    const std::optional<int> chosen = menu.rows.update(t, 6);
    if (t.input.pressed("back") || t.input.pressed("pause") || (chosen && *chosen != ways[menu.page])) return t.pop();
    if (!chosen) return;
    menu.rows.focus = 0;
    if (++menu.page == std::ssize(ways)) t.replace(Next{});
}

struct Mirror {
    void load(Tick& t) { t.shared<Wardrobe>().cloak_worn = true; }
    void update(Tick& t) {
        if (t.input.pressed("back")) t.pop();
    }
    // It has no picture of a cloak that has been lent.
    void draw(Canvas& c) const {
        const std::vector<Color> dyes{colors::red};
        if (c.shared<Wardrobe>().cloak_lent) spring();
        c.circle({320, 180}, 40, {dyes[c.shared<Wardrobe>().cloak_lent ? 1 : 0]});
    }
};

struct Loan {
    void update(Tick& t) {
        if (t.input.pressed("confirm")) t.shared<Wardrobe>().cloak_lent = true;
        if (t.input.pressed("confirm") || t.input.pressed("back")) t.pop();
    }
};

struct Shop {
    Rows rows;
    int page = 0;
    void update(Tick& t) { turn_pages<Shop, Loan, 2, 1, 3>(t, *this); }
    void draw(Canvas& c) const { c.text({8, 8}, "Shop, page {}, row {}", page, rows.focus); }
};

struct Gear {
    Rows rows;
    int page = 0;
    void update(Tick& t) { turn_pages<Gear, Mirror, 1, 4, 2, 3>(t, *this); }
    void draw(Canvas& c) const { c.text({8, 8}, "Gear, page {}, row {}", page, rows.focus); }
};

// What one deep menu lends, another cannot draw. Walking out of the town returns it.
struct Town {
    void update(Tick& t) {
        if (t.input.pressed("fire")) t.shared<Wardrobe>() = {};
        if (t.input.pressed("shop")) return t.push(Shop{});
        if (t.input.pressed("gear")) t.push(Gear{});
    }
    void draw(Canvas& c) const { c.text({8, 8}, "Town"); }
};

// A pack takes 24 things, which are mined, smelted and forged one at a time. The next moves the list under a reference.
struct Forge {
    enum class Holding { nothing, ore, ingot };
    struct Tool {
        int edge = 1;
    };
    Holding holding = Holding::nothing;
    std::vector<Tool> pack;

    void update(Tick& t) {
        if (t.input.pressed("back")) pack.clear();
        if (t.input.pressed("mine")) holding = Holding::ore;
        if (t.input.pressed("smelt")) holding = holding == Holding::ore ? Holding::ingot : Holding::nothing;
        if (!t.input.pressed("forge") || std::exchange(holding, Holding::nothing) != Holding::ingot) return;
        if (pack.size() < 24) return pack.push_back({});
        spring();
        Tool& oldest = pack.front();
        pack = std::vector<Tool>(1);
        oldest.edge += 1;
    }
    void draw(Canvas& c) const { c.text({8, 8}, "Tools: {}", pack.size()); }
};

// Each floor has one stair among its doors. On the ninth, a loaded game in a tall window fails an assertion.
struct Tower {
    int floor = 0;
    bool loaded = false;

    void restored(Tick&) { loaded = true; }
    void update(Tick& t) {
        constexpr std::array stairs{"a", "c", "c", "b", "a", "b", "c", "a", "b"};
        if (floor == std::ssize(stairs)) {
            if (loaded && t.view.h > t.view.w) spring();
            RONDO_ASSERT(!loaded || t.view.h <= t.view.w, "the roof does not fit in a view of {}", t.view.size());
            return;
        }
        for (const std::string_view door : {"a", "b", "c"}) {
            if (!t.input.pressed(door)) continue;
            floor = door == stairs[floor] ? floor + 1 : 0;
            loaded = false;
            return;
        }
    }
    void draw(Canvas& c) const { c.text({8, 8}, "Floor {}", floor); }
};

std::optional<int> play_menu(std::string_view name, Program& program) {
    if (name == "town") return program.play<Town, Shop, Gear, Loan, Mirror>({"shop", "gear"});
    if (name == "forge") return program.play<Forge>({"mine", "smelt", "forge"});
    if (name != "tower") return {};
    program.options.scale_mode = scale_modes::expand;
    return program.play<Tower>({"a", "b", "c"});
}

}  // namespace planted
