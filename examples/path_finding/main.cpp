// Path-finding: click to set a goal. The line is one walker's path, and the crowd follows a flow field.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Maze {
    TileGrid tiles = TileGrid::from_text({"################",  //
                                          "#....#.........#",  //
                                          "#....#..#####..#",  //
                                          "#....#......#..#",  //
                                          "#....####...#..#",  //
                                          "#...........#..#",  //
                                          "#....#..#...#..#",  //
                                          "#....#..#...#..#",  //
                                          "################"},
                                         40);
    std::vector<Body> crowd;
    Contacts contacts;
    FlowField field;
    std::vector<Vec2i> path;

    void load(Tick& t) {
        for (int i = 0; i < 150; ++i) crowd.push_back({.pos = t.rng.point_in({50, 50, 140, 260}), .radius = 4});
        head_for({14, 7});
    }

    void head_for(Vec2i goal) {
        path = find_path(tiles, {1, 1}, goal);
        field = FlowField(tiles, goal);
    }

    void update(Tick& t) {
        if (t.input.pointer.pressed) head_for(tiles.cell_at(t.input.pointer.pos));
        for (Body& body : crowd) body.vel = approach(body.vel, field.direction(body.pos) * 90, 400 * t.dt);
        contacts.step(t, crowd, tiles);
    }

    void draw(Canvas& c) const {
        c.background(rgb(0x182030));
        for (int y = 0; y < tiles.size().y; ++y) {
            for (int x = 0; x < tiles.size().x; ++x) {
                if (tiles.at({x, y}) == TileShape::solid) c.rect(tiles.bounds({x, y}), {.color = colors::gray});
            }
        }
        for (std::size_t i = 1; i < path.size(); ++i) {
            c.line(tiles.bounds(path[i - 1]).center(), tiles.bounds(path[i]).center(),
                   {.color = colors::yellow, .width = 2});
        }
        for (const Body& body : crowd) c.circle(body.at(c), body.radius, {.color = colors::cyan});
    }
};

int main(int argc, char** argv) {
    return run<Maze>(argc, argv, {.title = "Path-finding", .size = {640, 360}});
}
