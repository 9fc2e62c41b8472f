// Games whose bug lies behind a code.
#include <algorithm>

#include "planted.hpp"

namespace planted {

// Fourteen presses in the right order, and a wrong one starts it over. Then it divides by zero.
struct Combination {
    int progress = 0;
    int reward = 0;

    void update(Tick& t) {
        constexpr std::string_view code = "cadbbdacdcabda";
        for (const char* button : {"a", "b", "c", "d"}) {
            if (t.input.pressed(button)) progress = button[0] == code[progress] ? progress + 1 : 0;
            if (progress < std::ssize(code)) continue;
            spring();
            reward = 1000 / (progress - 14);
            progress = 0;
        }
    }
    void draw(Canvas& c) const { c.text({8, 8}, "Locked"); }
};

// Seven dials, which say nothing until all are right. Then it follows a null pointer.
struct Safe {
    std::array<int, 7> dials{};
    int cursor = 0;
    std::vector<int> jewels;

    void update(Tick& t) {
        if (t.input.pressed("next")) cursor = (cursor + 1) % 7;
        if (t.input.pressed("up")) dials[cursor] = (dials[cursor] + 1) % 10;
        if (t.input.pressed("down")) dials[cursor] = (dials[cursor] + 9) % 10;
        if (!t.input.pressed("confirm") || dials != std::array{3, 8, 1, 4, 7, 2, 6}) return;
        spring();
        *jewels.data() += 1;  // NOLINT(readability-simplify-subscript-expr)
    }
    void draw(Canvas& c) const {
        for (int i = 0; i < 7; ++i) c.text({100 + 40 * float(i), i == cursor ? 90.0f : 100.0f}, "{}", dials[i]);
    }
};

// The last eleven presses are compared with a cheat code. Then it hangs.
struct Cheat {
    enum class Press { north, south, east, west };
    std::vector<Press> last;
    int lives = 3;

    void update(Tick& t) {
        using enum Press;
        const std::size_t before = last.size();
        if (t.input.pressed("north")) last.push_back(north);
        if (t.input.pressed("south")) last.push_back(south);
        if (t.input.pressed("east")) last.push_back(east);
        if (t.input.pressed("west")) last.push_back(west);
        if (last.size() == before) return;
        while (last.size() > 11) last.erase(last.begin());
        if (last != std::vector{north, north, south, south, west, east, west, east, south, north, west}) return;
        spring();
        while (lives != 30) lives = (lives + 2) % 100 + t.rng.integer(0, 0);
    }
    void draw(Canvas& c) const { c.text({8, 8}, "Lives {}", lives); }
};

// A number is clicked in on small keys. Then it throws.
struct Keypad {
    int number = 0;
    std::vector<std::string> rooms{"hall"};

    static Rect key(int digit) { return {250 + 24 * float(digit % 3), 120 + 24 * float(int{digit / 3}), 18, 18}; }
    void update(Tick& t) {
        for (int digit = 0; digit < 10 && t.input.pointer.pressed; ++digit) {
            if (key(digit).contains(t.input.pointer.pos)) number = (number * 10 + digit) % 10'000'000;
        }
        if (number != 4'815'162) return;
        spring();
        rooms.at(1) = "vault";
    }
    void draw(Canvas& c) const {
        for (int digit = 0; digit < 10; ++digit) c.rect(key(digit), {.color = colors::gray});
    }
};

// Two words are typed in turn. Then it draws a sprite that there is none of.
struct Terminal {
    std::string line;
    int accepted = 0;

    void update(Tick& t) {
        t.text_entry({8, 8, 200, 20});
        for (const char letter : t.input.text.typed) {
            if (letter != '\b' && line.size() < 24) line += letter;
            if (letter == '\b' && !line.empty()) line.pop_back();
        }
        if (!t.input.pressed("confirm")) return;
        if (accepted == 1 && line == "open sesame") {
            spring();
            accepted = 2;
        }
        if (accepted < 2) accepted = line == "wizard" ? 1 : 0;
        line.clear();
    }
    void draw(Canvas& c) const {
        c.text({8, 8}, "> {}", line);
        if (accepted == 2) c.sprite("treasure", {320, 180});
    }
};

std::optional<int> play_lock(std::string_view name, Program& program) {
    if (name == "combination") return program.play<Combination>({"a", "b", "c", "d"});
    if (name == "safe") return program.play<Safe>({"next", "up", "down"});
    if (name == "cheat") return program.play<Cheat>({"north", "south", "east", "west"});
    if (name == "keypad") return program.play<Keypad>();
    if (name == "terminal") return program.play<Terminal>();
    return {};
}

}  // namespace planted
