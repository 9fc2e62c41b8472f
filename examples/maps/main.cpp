// A platformer whose rooms are Tiled maps. Run with the move keys, jump with fire, and press up at a door.
#include <rondo/rondo.hpp>
using namespace rondo;

// The properties that lifts and doors have in the editor.
struct Route {
    MapLink path;
    float speed = 40;
};
struct Exit {
    AssetId to;
};

struct Lift {
    Body body;
    std::uint64_t object = 0;
    Route route;
    std::size_t next = 0;
};

struct Room {
    AssetId level{"meadow"};
    Body hero{.size = {10, 14}, .kind = BodyKind::kinematic};
    SlideResult footing;
    std::vector<Lift> lifts;
    CameraRig camera{.snap = true};
    int reloads = 0;

    void load(Tick& t) {
        const TileMap& map = t.data<TileMap>(level);
        hero.place(map.object("start").pos);
        for (const MapObject& object : map.objects("Lift")) {
            lifts.push_back({object.body(BodyKind::kinematic), object.id, object.properties.as<Route>()});
        }
        reloads = t.assets.reloads();
        camera.bounds = map.bounds;
        camera.follow(t, hero.pos);
    }

    void update(Tick& t) {
        if (t.assets.reloads() != reloads) return t.replace(Room{level});
        const TileMap& map = t.data<TileMap>(level);
        for (Lift& lift : lifts) {
            const std::vector<Vec2>& stops = map.object(lift.route.path.id).points;
            const Vec2 stop = stops[lift.next % stops.size()];
            lift.body.move_to(t, approach(lift.body.pos, stop, lift.route.speed * t.dt));
            if (lift.body.pos == stop) ++lift.next;
        }

        const Vec2 stick = t.input.axis("move");
        hero.vel = {stick.x * 90, hero.vel.y + 700 * t.dt};
        if (footing.on_floor && t.input.pressed("fire")) hero.vel.y = -240;
        footing = move_and_slide(t, hero, {map.grid, map.solids, lifts}, {.drop = stick.y > 0.5f});
        camera.follow(t, hero.pos);

        const MapTile* tile = map.tile_at("ground", hero.pos);
        if (tile != nullptr && tile->type == "water") t.replace(Room{.level = level});
        for (const MapObject& door : map.objects("Door")) {
            if (stick.y < -0.5f && touching(hero, door.body())) t.replace(Room{door.properties.as<Exit>().to});
        }
    }

    void draw(Canvas& c) const {
        const TileMap& map = c.assets.data<TileMap>(level);
        c.sampling(Sampling::nearest);
        c.camera(camera.at(c));
        draw_map(c, map, {.around = "things"});
        for (const MapObject& door : map.objects("Door")) draw_object(c, map, door, door.pos);
        for (const Lift& lift : lifts) draw_object(c, map, map.object(lift.object), lift.body.at(c));
        c.rect(hero.bounds(c), {.color = rgb(0xE5484D), .corner = 3});
    }
};

int main(int argc, char** argv) {
    return run<Room>(argc, argv, {.title = "Maps", .size = {320, 180}});
}
