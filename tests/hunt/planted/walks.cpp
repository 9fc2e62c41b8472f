// Games whose bug lies at the end of a way.
#include <algorithm>

#include "planted.hpp"

namespace planted {

template <std::size_t Rows>
void draw_walls(Canvas& c, const std::array<std::string_view, Rows>& plan, float size) {
    for (std::size_t y = 0; y < Rows; ++y) {
        for (std::size_t x = 0; x < plan[y].size(); ++x) {
            if (plan[y][x] != '.')
                c.rect({float(x) * size, float(y) * size, size, size},
                       {plan[y][x] == '#' ? colors::gray : colors::yellow});
        }
    }
}

// The key is at one end of a maze, and the door at the other. Behind it an assertion fails.
struct Maze {
    static constexpr std::array<std::string_view, 25> plan{"#################################################",  //
                                                           "#...#...........#...........#.....#.......#.....#",  //
                                                           "###.#.#######.#.#######.###.#.#.###.#.###.###.#.#",  //
                                                           "#x#.#.#.......#.......#...#...#.....#.#k#.....#.#",  //
                                                           "#.#.###.#############.###############.#.#######.#",  //
                                                           "#D#...#.#...........#...#.............#.....#...#",  //
                                                           "#.###.#.###.#####.#####.#.#################.#.###",  //
                                                           "#...#.#...#.....#...#...#.#.............#...#...#",  //
                                                           "#.###.#.#.#####.###.#.###.#.###########.#.#.###.#",  //
                                                           "#.....#.#.#.....#.#...#...#.#.......#...#.#.#...#",  //
                                                           "#.#####.#.#.#####.#####.###.###.#####.###.###.###",  //
                                                           "#.....#.#.#.#.........#...#...#.....#...#.......#",  //
                                                           "#####.###.#.#.#######.###.###.#####.###.#########",  //
                                                           "#...#.....#...#.....#...#.#.........#...#.......#",  //
                                                           "#.#.###############.###.#.#.#########.###.#####.#",  //
                                                           "#.#...................#.#.#...#.....#.........#.#",  //
                                                           "###.#################.#.#.#.###.###.#.#########.#",  //
                                                           "#...#.#...............#.#...#...#...#.....#...#.#",  //
                                                           "#.###.#.###############.#.###.###.###.#####.#.#.#",  //
                                                           "#.#.....#.............#.#...#...#...#.#.....#...#",  //
                                                           "#.#.#########.#######.#.#####.#.###.#.#.#########",  //
                                                           "#.#...........#.....#.#.....#.#...#.#.#.........#",  //
                                                           "#.#############.###.#######.#####.#.###########.#",  //
                                                           "#.................#...............#.............#",  //
                                                           "#################################################"};
    int x = 1;
    int y = 1;
    int rest = 0;
    bool has_key = false;

    void update(Tick& t) {
        const Vec2i step = step_of(t.input.axis("move"));
        if (rest > 0) --rest;
        const char tile = plan[y + step.y][x + step.x];
        if (rest > 0 || step == Vec2i{} || tile == '#' || (tile == 'D' && !has_key)) return;
        x += step.x;
        y += step.y;
        rest = 6;
        has_key |= tile == 'k';
        if (tile == 'x') spring();
        RONDO_ASSERT(tile != 'x', "there is no level after this one");
    }
    void draw(Canvas& c) const {
        draw_walls(c, plan, 12);
        c.circle({12 * float(x) + 6, 12 * float(y) + 6}, 4);
    }
};

// Three gems lie in three corners, and a guard sends whoever it touches back without them. With all three on the altar,
// an index is out of range.
struct Cavern {
    TileGrid rock = TileGrid::from_text({"####################",  //
                                         "#....#........#....#",  //
                                         "#.##.#.######.#.##.#",  //
                                         "#..#...#....#...#..#",  //
                                         "########.##.########",  //
                                         "#........##........#",  //
                                         "#.######....######.#",  //
                                         "#.#....#.####....#.#",  //
                                         "#.#.##...#..#.##.#.#",  //
                                         "#...#..#....#..#...#",  //
                                         "####################"},
                                        32);
    Body hero{.pos = {336, 304}, .size = {20, 20}, .kind = BodyKind::kinematic};
    Body guard{.pos = {48, 176}, .vel = {70, 0}, .radius = 6};
    std::vector<Vec2> gems{{208, 304}, {432, 304}, {272, 112}};
    std::vector<int> sockets{0, 0, 0};

    void update(Tick& t) {
        hero.vel = t.input.axis("move") * 130;
        move_and_slide(t, hero, {rock}, {.top_down = true});
        if (guard.pos.x < 48 || guard.pos.x > 200) guard.vel.x = guard.pos.x < 48 ? 70 : -70;
        guard.move(t);
        if (touching(hero, guard) || t.input.pressed("back")) return t.replace(Cavern{});
        std::erase_if(gems, [&](Vec2 gem) { return distance(gem, hero.pos) < 20; });
        if (distance(hero.pos, {592, 176}) > 20) return;
        if (gems.empty()) spring();
        sockets[3 - gems.size()] = 1;
    }
    void draw(Canvas& c) const {
        for (const Vec2 gem : gems) c.circle(gem, 5, {colors::yellow});
        c.circle(guard.at(c), guard.radius, {colors::red});
        c.rect(hero.bounds(c));
    }
};

// Nine jumps over pits, where a fall starts it over. On the last ledge, a number becomes NaN.
struct Cliffs {
    TileGrid ground = TileGrid::from_text({"#..................................................#",  //
                                           "#..................................................#",  //
                                           "#...............................##.................#",  //
                                           "#.............##...........##........##............#",  //
                                           "#........##.......##...##.................##...#####",  //
                                           "#####..............................................#"},
                                          24);
    Body hero{.pos = {48, 108}, .size = {12, 24}, .kind = BodyKind::kinematic};
    SlideResult footing;
    float glory = 0;

    void update(Tick& t) {
        hero.vel.x = t.input.axis("move").x * 170;
        hero.vel.y += 1100 * t.dt;
        if (footing.on_floor && t.input.pressed("fire")) hero.vel.y = -380;
        footing = move_and_slide(t, hero, {ground});
        if (hero.pos.y > 200) return t.replace(Cliffs{});
        if (!footing.on_floor || hero.pos.x < 47 * 24) return;
        spring();
        glory = hero.vel.y / glory;
    }
    void draw(Canvas& c) const {
        c.camera({.center = hero.at(c)});
        c.rect(hero.bounds(c));
    }
};

// Eight plates are trodden in their order. Then the fountain's drops are never removed.
struct Garden {
    static constexpr std::array<Vec2i, 8> plates{{{9, 1}, {9, 9}, {1, 9}, {1, 4}, {6, 4}, {6, 7}, {3, 7}, {3, 2}}};
    Vec2i pos{1, 1};
    Timer rest;
    int trodden = 0;
    std::vector<Vec2> drops;

    void update(Tick& t) {
        if (trodden == std::ssize(plates) && t.tick % 4 == 0) drops.push_back(t.rng.in_disc(30));
        const Vec2i next = pos + step_of(t.input.axis("move"));
        if (!rest.done(t) || next == pos || std::min(next.x, next.y) < 0 || std::max(next.x, next.y) > 10) return;
        pos = next;
        rest = t.after(100_ms);
        if (trodden == std::ssize(plates) || !std::ranges::contains(plates, pos)) return;
        trodden = pos == plates[trodden] ? trodden + 1 : 0;
        if (trodden == std::ssize(plates)) spring();
    }
    void draw(Canvas& c) const { c.circle(Vec2(pos) * 30, 8); }
};

// Two players each wind their way to the middle. Their meeting is counted in a static.
struct Meeting {
    static constexpr std::array<std::string_view, 7> plan{"#########################",  //
                                                          "#...#...#.......#...#...#",  //
                                                          "#.#.#.#.#.#.#.#.#.#.#.#.#",  //
                                                          "#.#.#.#.#.#.#.#.#.#.#.#.#",  //
                                                          "#.#.#.#.#.#.#.#.#.#.#.#.#",  //
                                                          "#.#...#...#.#.#...#...#.#",  //
                                                          "#########################"};
    std::array<Vec2i, 2> players{{{1, 5}, {23, 5}}};
    int greeting = 0;

    void update(Tick& t) {
        if (t.tick % 4 != 0) return;
        for (int player = 0; player < 2; ++player) {
            const Vec2i next = players[player] + step_of(t.input.player(player).axis("move"));
            const bool own_half = player == 0 ? next.x <= 12 : next.x >= 12;
            if (plan[next.y][next.x] != '#' && own_half) players[player] = next;
            if (t.input.player(player).down("back")) players = Meeting().players;
        }
        if (players[0] != players[1]) return;
        spring();
        static int meetings = 0;
        greeting = ++meetings;
    }
    void draw(Canvas& c) const {
        draw_walls(c, plan, 24);
        for (const Vec2i player : players) c.circle(Vec2(player) * 24 + Vec2{12, 12}, 8);
    }
};

// A count that saves leave out.
class Bonus {
public:
    void win() { turns_ = 500; }
    void update() { total_ += turns_ > 0 ? turns_-- : 0; }
    void reflect(auto& field) { field("total", total_); }

private:
    int total_ = 0;
    int turns_ = 0;
};

// Three crates are pushed onto their marks. The bonus for that does not outlast a save.
struct Warehouse {
    static constexpr std::array<std::string_view, 7> plan{"###########",  //
                                                          "#....#....#",  //
                                                          "#.........#",  //
                                                          "#..#...#.o#",  //
                                                          "#.........#",  //
                                                          "#o...#...o#",  //
                                                          "###########"};
    Vec2i keeper{1, 1};
    std::vector<Vec2i> crates{{2, 2}, {4, 2}, {4, 4}};
    Bonus bonus;
    bool solved = false;

    [[nodiscard]] bool is_free(Vec2i cell) const {
        return plan[cell.y][cell.x] != '#' && !std::ranges::contains(crates, cell);
    }
    void update(Tick& t) {
        bonus.update();
        const Vec2i step = step_of(t.input.axis("move"));
        if (solved || t.tick % 5 != 0 || step == Vec2i{}) return;
        if (t.input.down("back")) return t.replace(Warehouse{});
        const auto crate = std::ranges::find(crates, keeper + step);
        if (crate != crates.end() && is_free(*crate + step)) *crate = *crate + step;
        if (is_free(keeper + step)) keeper = keeper + step;
        int placed = 0;
        for (const Vec2i cell : crates) {
            if (plan[cell.y][cell.x] == 'o') ++placed;
        }
        if (placed < 3) return;
        spring();
        solved = true;
        bonus.win();
    }
    void draw(Canvas& c) const {
        draw_walls(c, plan, 40);
        for (const Vec2i cell : crates) c.circle(Vec2(cell) * 40 + Vec2{20, 20}, 16, {colors::orange});
    }
};

// A snake that never stops. At 20 long, a recursion has no end.
struct Snake {
    std::vector<Vec2i> body{{8, 8}};
    Vec2i heading{1, 0};
    Vec2i food{12, 8};
    int shine = 0;

    // NOLINTNEXTLINE(misc-no-recursion)
    int glint(std::size_t part) { return part >= body.size() ? 0 : glint((part + 1) % 20) / 2 + shine++ % 3; }
    void update(Tick& t) {
        const Vec2i step = step_of(t.input.axis("move"));
        if (t.tick % 5 != 0) return;
        if (step != Vec2i{} && step + heading != Vec2i{}) heading = step;
        const Vec2i head = body.front() + heading;
        if (std::min(head.x, head.y) < 0 || std::max(head.x, head.y) > 15 || std::ranges::contains(body, head))
            return t.replace(Snake{});
        body.insert(body.begin(), head);
        if (head != food) return body.pop_back();
        food = {t.rng.integer(0, 15), t.rng.integer(0, 15)};
        if (body.size() == 20) spring();
        shine = glint(0);
    }
    void draw(Canvas& c) const {
        for (const Vec2i part : body) c.rect(Rect::around(Vec2(part) * 20, {18, 18}));
    }
};

std::optional<int> play_walk(std::string_view name, Program& program) {
    if (name == "maze") return program.play<Maze>();
    if (name == "cavern") return program.play<Cavern>();
    if (name == "cliffs") return program.play<Cliffs>();
    if (name == "garden") return program.play<Garden>();
    if (name == "meeting") return program.play<Meeting>();
    if (name == "warehouse") return program.play<Warehouse>();
    if (name == "snake") return program.play<Snake>();
    return {};
}

}  // namespace planted
