// A whole puzzle game with no assets: a grid as state, key repeat from a timer, overlays and a best score that lasts.
#include <algorithm>
#include <array>
#include <vector>

#include <rondo/rondo.hpp>
using namespace rondo;

namespace blocks {

constexpr int columns = 10;
constexpr int rows = 20;
constexpr float side = 16;  // of a cell
constexpr Rect well_area{240, 20, (side * columns), (side * rows)};
constexpr Color panel = rgb(0x0B0D16);
constexpr Color dim = rgb(0x8C95B8);

enum class Kind { none, i, o, t, s, z, j, l };
using Cells = std::array<Vec2i, 4>;
using Row = std::array<Kind, columns>;

struct Shape {
    int box;  // the side of the square that it turns in
    Cells cells;
    Color color;
};

const Shape& shape_of(Kind kind) {
    static constexpr std::array<Shape, 7> shapes{{
        {4, {{{0, 1}, {1, 1}, {2, 1}, {3, 1}}}, rgb(0x4CC9F0)},
        {2, {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}, rgb(0xFFD166)},
        {3, {{{1, 0}, {0, 1}, {1, 1}, {2, 1}}}, rgb(0xB57BFF)},
        {3, {{{1, 0}, {2, 0}, {0, 1}, {1, 1}}}, rgb(0x06D6A0)},
        {3, {{{0, 0}, {1, 0}, {1, 1}, {2, 1}}}, rgb(0xFF5D73)},
        {3, {{{0, 0}, {0, 1}, {1, 1}, {2, 1}}}, rgb(0x5B7CFA)},
        {3, {{{2, 0}, {0, 1}, {1, 1}, {2, 1}}}, rgb(0xFF9F43)},
    }};
    return shapes.at(static_cast<int>(kind) - 1);
}

struct Piece {
    Kind kind = Kind::t;
    Vec2i corner;   // of its box, in the well
    int turns = 0;  // clockwise quarters

    Piece moved(Vec2i by, int turn = 0) const { return {kind, corner + by, (turns + turn + 4) % 4}; }
    Cells cells() const {
        const Shape& shape = shape_of(kind);
        Cells result = shape.cells;
        for (Vec2i& cell : result) {
            for (int i = 0; i < turns; ++i) cell = {shape.box - 1 - cell.y, cell.x};
            cell = cell + corner;
        }
        return result;
    }
};

struct Repeater {  // a key that fires when it is pressed, and again and again while it is held
    Timer wait;

    bool fires(Tick& t, const char* action, Duration first_wait) {
        const bool pressed = t.input.pressed(action);
        if (!pressed && !(t.input.down(action) && wait.done(t))) return false;
        wait = t.after(pressed ? first_wait : 45_ms);
        return true;
    }
};

struct Record {
    static constexpr auto shared_for = SharedFor::profile;
    int best = 0;
};

void draw_notice(Canvas& c, const char* title, const char* verb, const std::string& key) {
    c.background(panel.faded(0.75f));
    c.text({320, 135}, title, {.size = 40, .align = TextAlign::center});
    c.text({320, 190}, {.color = dim, .align = TextAlign::center}, "{} {}", key, verb);
}

struct Paused {
    static constexpr bool overlay = true;  // the game shows beneath, and its timers hold still

    void update(Tick& t) const {
        if (t.input.pressed("pause")) t.pop();
    }
    void draw(Canvas& c) const { draw_notice(c, "Paused", "goes on", c.control_label("pause")); }
};

struct GameOver {
    static constexpr bool overlay = true;

    void update(Tick& t) const;
    void draw(Canvas& c) const { draw_notice(c, "Game over", "plays again", c.control_label("confirm")); }
};

bool is_full(const Row& row) {
    return std::ranges::count(row, Kind::none) == 0;
}

void draw_cell(Canvas& c, Vec2 origin, Vec2i cell, Color color) {
    const Rect area = Rect{origin.x, origin.y, side, side}.moved(Vec2(cell) * side).grown(-0.5f);
    c.rect(area, {.color = mix(color, colors::black, 0.25f), .corner = 3});
    c.rect({area.x + 2, area.y + 1.5f, area.w - 4, area.h - 5}, {.color = color, .corner = 2});
}

struct Game {
    std::vector<Row> well = std::vector<Row>(rows);  // from the top down
    std::vector<Kind> bag;                           // the last is next
    std::optional<Piece> piece;                      // none while rows flash
    Timer fall, flash;
    Repeater left, right, down;
    int score = 0;
    int lines = 0;

    int level() const { return 1 + lines / 10; }
    Duration fall_time() const { return seconds(0.8f * pow(0.8f, static_cast<float>(level() - 1))); }

    bool fits(const Piece& p) const {
        return std::ranges::all_of(p.cells(), [&](Vec2i at) {
            return at.x >= 0 && at.x < columns && at.y >= 0 && at.y < rows && well[at.y][at.x] == Kind::none;
        });
    }
    Piece landed() const {
        Piece p = *piece;
        while (fits(p.moved({0, 1}))) p = p.moved({0, 1});
        return p;
    }
    bool try_move(Vec2i by, int turn = 0) {
        if (!fits(piece->moved(by, turn))) return false;
        piece = piece->moved(by, turn);
        return true;
    }
    void try_turn(int turn) {  // where it is, or else kicked off a wall, the floor or the ceiling
        for (const Vec2i kick : {Vec2i{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-2, 0}, {2, 0}}) {
            if (try_move(kick, turn)) return;
        }
    }

    void fill_bag(Tick& t) {
        bag = {Kind::i, Kind::o, Kind::t, Kind::s, Kind::z, Kind::j, Kind::l};
        t.rng.shuffle(bag);
    }
    void deal(Tick& t) {
        piece = Piece{bag.back(), {(columns - shape_of(bag.back()).box) / 2, 0}};
        bag.pop_back();
        if (bag.empty()) fill_bag(t);
        fall = t.after(fall_time());
        if (!fits(*piece)) t.push(GameOver{});
    }
    void lock(Tick& t) {
        for (const Vec2i at : piece->cells()) well[at.y][at.x] = piece->kind;
        piece.reset();
        if (std::ranges::any_of(well, is_full)) flash = t.after(250_ms);
    }
    void clear_rows(Tick& t) {
        constexpr std::array points{0, 100, 300, 500, 800};
        const auto cleared = static_cast<int>(std::erase_if(well, is_full));
        well.insert(well.begin(), cleared, Row{});
        score += points.at(cleared) * level();
        lines += cleared;
        if (cleared > 0) t.rumble(0.25f * static_cast<float>(cleared), 120_ms);
    }
    void steer(Tick& t) {
        if (left.fires(t, "left", 170_ms)) try_move({-1, 0});
        if (right.fires(t, "right", 170_ms)) try_move({1, 0});
        if (t.input.pressed("turn")) try_turn(1);
        if (t.input.pressed("turn_back")) try_turn(-1);
        if (t.input.pressed("drop")) {
            score += 2 * (landed().corner.y - piece->corner.y);
            piece = landed();
            lock(t);
        } else if (down.fires(t, "down", 45_ms) && try_move({0, 1})) {
            score += 1;
            fall = t.after(fall_time());
        } else if (fall.done(t)) {
            fall = t.after(fall_time());
            if (!try_move({0, 1})) lock(t);
        }
    }

    void load(Tick& t) {
        fill_bag(t);
        deal(t);
    }
    void update(Tick& t) {
        if (t.input.pressed("pause")) return t.push(Paused{});
        if (piece) steer(t);
        if (!piece && flash.done(t)) {
            clear_rows(t);
            deal(t);
        }
        t.shared<Record>().best = std::max(t.shared<Record>().best, score);
    }

    void draw_well(Canvas& c) const {
        c.rect(well_area.grown(4), {.color = panel, .corner = 6});
        for (int y = 0; y < rows; ++y) {
            for (int x = 0; x < columns; ++x) {
                if (well[y][x] == Kind::none) {
                    c.circle(well_area.min() + (Vec2(Vec2i{x, y}) + Vec2{0.5f, 0.5f}) * side, 1, {dim.faded(0.2f)});
                } else {
                    const Color color =
                        is_full(well[y]) ? colors::white.faded(1 - flash.progress(c)) : shape_of(well[y][x]).color;
                    draw_cell(c, well_area.min(), {x, y}, color);
                }
            }
        }
        if (!piece) return;
        const Color color = shape_of(piece->kind).color;
        for (const Vec2i at : landed().cells()) draw_cell(c, well_area.min(), at, color.faded(0.2f));
        for (const Vec2i at : piece->cells()) draw_cell(c, well_area.min(), at, color);
    }
    void draw(Canvas& c) const {
        draw_well(c);
        const auto figure = [&](float y, const char* label, int value) {
            c.text({212, y}, label, {.size = 12, .color = dim, .align = TextAlign::right});
            c.text({212, y + 14}, {.size = 26, .align = TextAlign::right}, "{}", value);
        };
        figure(20, "SCORE", score);
        figure(80, "BEST", c.shared<Record>().best);
        figure(140, "LEVEL", level());
        figure(200, "LINES", lines);

        const Shape& next = shape_of(bag.back());
        c.text({428, 20}, "NEXT", {.size = 12, .color = dim});
        c.rect({428, 38, 88, 56}, {.color = panel, .corner = 6});
        for (const Vec2i at : next.cells)
            draw_cell(c, {472 - side * static_cast<float>(next.box) / 2, 50}, at, next.color);
        c.text({428, 344}, "Arrows move\nUp or Z turns\nSpace drops\nEscape pauses",
               {.size = 12, .color = dim, .anchor = TextAnchor::bottom, .line_spacing = 1.2f});
    }
};

void GameOver::update(Tick& t) const {
    if (t.input.pressed("confirm")) t.replace_all(Game{}, transitions::fade(300_ms));
}

const std::vector<ActionSpec> actions{
    {"left", {Keyboard::left, Keyboard::a, Gamepad::dpad_left, Gamepad::left_stick_left}},
    {"right", {Keyboard::right, Keyboard::d, Gamepad::dpad_right, Gamepad::left_stick_right}},
    {"down", {Keyboard::down, Keyboard::s, Gamepad::dpad_down, Gamepad::left_stick_down}},
    {"turn", {Keyboard::up, Keyboard::w, Keyboard::x, Gamepad::south}},
    {"turn_back", {Keyboard::z, Gamepad::east}},
    {"drop", {Keyboard::space, Gamepad::dpad_up}},
};

}  // namespace blocks

int main(int argc, char** argv) {
    using namespace blocks;
    return run<Game, Paused, GameOver>(argc, argv,
                                       {.title = "Blocks", .background = rgb(0x1A1E30), .actions = actions});
}
