// Crypt: a dungeon shooter in one file, written as a game jam's would be. `./dev bench rebuild` edits and rebuilds it.
#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <rondo/rondo.hpp>
using namespace rondo;

constexpr int tile = 16;
constexpr Vec2i floor_size{60, 40};
constexpr int last_floor = 8;
constexpr std::size_t scores_kept = 8;
constexpr Color gold_color = rgb(0xFFD166);
constexpr Color blood_color = rgb(0xEF476F);

namespace layers {
constexpr std::uint16_t walls = 1;
constexpr std::uint16_t hero = 2;
constexpr std::uint16_t monsters = 4;
constexpr std::uint16_t shots = 8;
constexpr std::uint16_t things = 16;
}  // namespace layers

enum class Difficulty { easy, normal, hard };
enum class Habit { chase, flutter, shoot, charge, split };
enum class Perk { damage, haste, spread, pierce, vigour, magnet };
enum class Loot { coin, heart, key };
enum class Mood { asleep, hunting, winding_up, charging };

// A row of assets/monsters.csv.
struct Species {
    std::string name;
    Habit habit = Habit::chase;
    int health = 1;
    float speed = 40;
    float radius = 6;
    int damage = 1;
    int gold = 1;
    int first_floor = 1;
    Color color;
};

const std::vector<Species>& bestiary(const Catalog& assets) { return assets.data<std::vector<Species>>("monsters"); }

struct Preferences {
    static constexpr auto shared_for = SharedFor::settings;
    std::string name = "Ada";
    Difficulty difficulty = Difficulty::normal;
    float shake = 1;
    bool numbers = true;
};

struct Score {
    std::string name;
    int points = 0;
    int floor = 0;
    Duration time;
};

struct Records {
    static constexpr auto shared_for = SharedFor::profile;
    std::vector<Score> best;
    std::map<std::string, int> slain;
    int runs = 0;
};

// What the hero carries from floor to floor.
struct Journey {
    int floor = 1;
    int health = 6;
    int gold = 0;
    int points = 0;
    std::array<int, 6> perks{};
    Duration started;

    [[nodiscard]] int rank(Perk perk) const { return perks[static_cast<std::size_t>(perk)]; }
    [[nodiscard]] int most_health() const { return 6 + 2 * rank(Perk::vigour); }
};

const char* name_of(Perk perk) {
    switch (perk) {
        case Perk::damage:
            return "Sharper bolts";
        case Perk::haste:
            return "Quicker hands";
        case Perk::spread:
            return "One more bolt";
        case Perk::pierce:
            return "Piercing";
        case Perk::vigour:
            return "Another heart";
        case Perk::magnet:
            return "Lodestone";
    }
    return "";
}

void draw_bar(Canvas& c, Rect area, float full, Color color) {
    c.rect(area.grown(1), {.color = colors::black.faded(0.6f), .corner = 2, .layer = 5});
    c.rect({area.x, area.y, area.w * clamped(full, 0, 1), area.h}, {.color = color, .corner = 1, .layer = 5});
}

struct Dungeon;

struct Hero {
    Body body{
        .radius = 6, .layer = layers::hero, .mask = layers::walls | layers::monsters | layers::shots | layers::things};
    Vec2 aim{1, 0};
    Timer reload;
    Timer dash;
    Timer dash_again;
    Timer shield;
    Tween<float> squash{1};
    bool has_key = false;
};

struct Monster {
    Body body;
    int species = 0;
    int health = 1;
    bool small = false;
    Mood mood = Mood::asleep;
    Timer think;
    Tween<Color> flash{colors::white};

    void update(Tick& t, Dungeon& dungeon);
    void draw(Canvas& c) const {
        const Species& kind = bestiary(c.assets)[species];
        const Vec2 pos = body.at(c);
        const Color color = flash.done(c) ? kind.color : flash.at(c);
        c.sprite("ship", pos, {.angle = body.vel.angle(), .scale = body.radius / 10, .tint = color, .y_sort = true});
        if (mood == Mood::asleep) c.text(pos + Vec2{4, -18}, "z", {.size = 8});
        if (mood == Mood::winding_up) c.circle(pos, body.radius + 3, {.color = blood_color, .outline = 1});
        if (health < kind.health && !small) {
            const float full = static_cast<float>(health) / static_cast<float>(kind.health);
            draw_bar(c, Rect::around(pos - Vec2{0, body.radius + 5}, {16, 2}), full, blood_color);
        }
    }
};

struct Bolt {
    static constexpr int layer = 2;
    Body body;
    int damage = 1;
    int pierces = 0;
    bool hostile = false;
    Timer life;

    void update(Tick& t, Dungeon& dungeon, Id<Bolt> self);
    void draw(Canvas& c) const {
        const Vec2 pos = body.at(c);
        c.line(pos - body.vel * 0.02f, pos,
               {.color = hostile ? blood_color : colors::cyan, .width = 2, .blend = BlendMode::additive});
        c.light(pos, 30, {.color = hostile ? blood_color : colors::cyan, .shadows = false});
    }
};

struct Pickup {
    Body body;
    Loot loot = Loot::coin;
    int amount = 1;
    Tween<float> bob;

    void update(Tick& t, Dungeon& dungeon);
    void draw(Canvas& c) const {
        const Vec2 pos = body.at(c) - Vec2{0, bob.at(c)};
        if (loot == Loot::coin) c.sprite("coin", pos, {.scale = 0.6f});
        if (loot == Loot::heart) c.circle(pos, 4, {.color = blood_color});
        if (loot == Loot::key) c.rect(Rect::around(pos, {10, 4}), {.color = gold_color, .corner = 2});
    }
};

struct Barrel {
    Body body{.radius = 7, .layer = layers::monsters, .mass = 4, .drag = 6};
    bool lit = false;

    void draw(Canvas& c) const { c.circle(body.at(c), 7, {.color = lit ? colors::orange : rgb(0x7F5539)}); }
};

// A number or a word that floats up and fades.
struct Popup {
    std::string text;
    Vec2 pos;
    Color color;
    Timer life;
};

struct Ambush {
    int count = 0;
};
struct Blast {
    Id<Barrel> barrel;
};
struct Death {};

struct Options {
    static constexpr bool local = true;
    MenuPanel menu;

    void load(Tick& t) { update(t); }
    void update(Tick& t) {
        Preferences& mine = t.shared<Preferences>();
        MenuBuilder rows = menu.update(t, {.title = "Options"});
        rows.text_field("Name", mine.name, 12);
        rows.choice("Difficulty", mine.difficulty, {"Easy", "Normal", "Hard"});
        rows.slider("Screen shake", mine.shake);
        rows.toggle("Damage numbers", mine.numbers);
        if (float level = t.volume("effects"); rows.slider("Sound", level)) t.set_volume("effects", level);
        if (bool full = t.fullscreen(); rows.toggle("Fullscreen", full)) t.set_fullscreen(full);
        rows.binding("Fire", "fire");
        rows.binding("Dash", "dash");
        if (rows.button("Reset the controls")) t.reset_bindings();
        if (rows.button("Done") || rows.pressed("back")) t.pop(transitions::slide({1, 0}));
    }
    void draw(Canvas& c) const { menu.draw(c); }
};

struct Pause {
    static constexpr bool overlay = true;
    static constexpr bool transient = true;
    struct Result {
        bool give_up = false;
    };
    MenuPanel menu;
    MenuQuestion sure;
    std::string notice;

    void load(Tick& t) { update(t); }
    void update(Tick& t) {
        for (const replies::SlotSaved& saved : t.replies<replies::SlotSaved>())
            notice = saved.error.empty() ? "Saved" : saved.error;
        if (sure.is_open()) {
            if (sure.confirmed(t)) t.pop(Result{.give_up = true});
            return;
        }
        MenuBuilder rows = menu.update(t, {.title = "Paused"});
        if (rows.button("Go on") || rows.pressed("back")) t.pop();
        if (rows.button("Save")) t.save_game("journey");
        if (rows.button("Options")) t.push(Options{}, transitions::slide());
        if (rows.button("Give up")) sure.ask(t, {"Leave the crypt?"});
    }
    void draw(Canvas& c) const {
        c.background(colors::black.faded(0.6f));
        if (!sure.is_open()) menu.draw(c);
        sure.draw(c);
        c.text(c.view.at({0.5f, 0.9f}), notice, {.align = TextAlign::center});
    }
};

struct Shop {
    static constexpr bool overlay = true;
    struct Result {};
    struct Offer {
        Perk perk = Perk::damage;
        int price = 0;
        bool sold = false;
    };
    std::vector<Offer> offers;
    MenuPanel menu;
    ParticleCloud glitter;

    void load(Tick& t) {
        std::vector perks{Perk::damage, Perk::haste, Perk::spread, Perk::pierce, Perk::vigour, Perk::magnet};
        t.rng.shuffle(perks);
        perks.resize(3);
        for (const Perk perk : perks) offers.push_back({perk, 8 + 6 * t.shared<Journey>().rank(perk)});
        update(t);
    }
    void update(Tick& t) {
        Journey& journey = t.shared<Journey>();
        MenuBuilder rows = menu.update(t, {.title = format_text("The pedlar ({} gold)", journey.gold)});
        for (Offer& offer : offers) {
            rows.enable(!offer.sold && offer.price <= journey.gold);
            if (!rows.button(format_text("{}: {}", name_of(offer.perk), offer.price))) continue;
            offer.sold = true;
            journey.gold -= offer.price;
            ++journey.perks[static_cast<std::size_t>(offer.perk)];
            glitter.emit(t, t.view.center(), {.count = 60, .speed = 200, .gravity = {0, 300}, .color = gold_color});
            t.play("coin");
        }
        rows.enable(journey.gold >= 5 && journey.health < journey.most_health());
        if (rows.button("Bandages: 5")) {
            journey.gold -= 5;
            journey.health = journey.most_health();
        }
        rows.enable(true);
        if (rows.button("Go down")) t.pop(Result{});
    }
    void draw(Canvas& c) const {
        c.background(rgb(0x1B1024).faded(0.85f));
        menu.draw(c);
        glitter.draw(c);
    }
};

struct Title {
    MenuPanel menu;
    ParticleCloud embers;
    Timer next_ember;
    Tween<Vec2> logo;
    bool can_go_on = false;

    void load(Tick& t) {
        next_ember = t.every(120_ms);
        logo = t.tween(Vec2{320, -40}, {320, 60}, 700_ms, Ease::out_bounce);
        t.list_slots();
        update(t);
    }
    void update(Tick& t);
    void draw(Canvas& c) const {
        embers.draw(c);
        c.text(logo.at(c), "CRYPT", {.size = 56, .color = gold_color, .align = TextAlign::center, .outline = 2});
        const Records& records = c.shared<Records>();
        if (!records.best.empty()) {
            const Score& top = records.best.front();
            c.text({320, 130}, {.align = TextAlign::center}, "Best: {} by {}", top.points, top.name);
        }
        menu.draw(c);
    }
};

struct Ending {
    bool won = false;
    std::optional<std::size_t> place;
    Tween<float> tally;
    Timer wait;

    void load(Tick& t) {
        const Journey& journey = t.shared<Journey>();
        Records& records = t.shared<Records>();
        const Duration took = t.time(Clock::game) - journey.started;
        const Score score{t.shared<Preferences>().name, journey.points, journey.floor, took};
        const auto worse = std::ranges::find_if(records.best, [&](const Score& s) { return s.points < score.points; });
        place = static_cast<std::size_t>(worse - records.best.begin());
        records.best.insert(worse, score);
        if (records.best.size() > scores_kept) records.best.pop_back();
        if (*place >= scores_kept) place.reset();
        tally = t.tween(0, static_cast<float>(journey.points), 1_s, Ease::out_cubic);
        wait = t.after(800_ms);
        t.delete_slot("journey");
    }
    void update(Tick& t) {
        if (wait.done(t) && t.input.pressed("confirm")) t.replace_all(Title{}, transitions::fade());
    }
    void draw(Canvas& c) const {
        const TextOptions heading{.size = 32, .color = won ? gold_color : blood_color, .align = TextAlign::center};
        c.text({320, 24}, won ? "Daylight at last" : "The crypt keeps you", heading);
        c.text({320, 68}, {.size = 20, .align = TextAlign::center}, "{:.0f} points", tally.at(c));
        const Records& records = c.shared<Records>();
        Vec2 pos{90, 110};
        for (std::size_t i = 0; i < records.best.size(); ++i, pos.y += 20) {
            const Score& score = records.best[i];
            const Color color = place == i ? gold_color : colors::white;
            c.text(pos, {.color = color}, "{}. {}", i + 1, score.name);
            c.text(pos + Vec2{140, 0}, {.color = color}, "{:5} floor {} {:.0f}", score.points, score.floor, score.time);
        }
        pos = {470, 110};
        for (const auto& [name, count] : records.slain) {
            c.text(pos, {.size = 12, .color = colors::gray}, "{} x{}", name, count);
            pos.y += 16;
        }
    }
};

struct Dungeon {
    Hero hero;
    Entities<Monster, Bolt, Pickup, Barrel> entities;
    Pool<Popup> popups;
    Events<Ambush, Blast, Death> events;
    TileGrid grid{floor_size, tile};
    std::vector<Rect> rooms;
    Body stairs{
        .size = {14, 14}, .kind = BodyKind::fixed, .sensor = true, .layer = layers::things, .mask = layers::hero};
    Contacts contacts;
    ParticleCloud sparks;
    CameraRig rig{.zoom = 1.5f, .dead_zone = {16, 16}};
    Tween<float> banner;
    int combo = 0;
    Timer combo_ends;

    void carve(Vec2i from, Vec2i to) {
        for (int y = std::min(from.y, to.y); y <= std::max(from.y, to.y); ++y) {
            for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) grid.set({x, y}, TileShape::empty);
        }
    }

    void dig_rooms(Tick& t) {
        for (int y = 0; y < floor_size.y; ++y) {
            for (int x = 0; x < floor_size.x; ++x) grid.set({x, y}, TileShape::solid);
        }
        for (int attempt = 0; attempt < 40; ++attempt) {
            const Vec2i size{t.rng.integer(6, 12), t.rng.integer(5, 9)};
            const Vec2i at{t.rng.integer(1, floor_size.x - size.x - 2), t.rng.integer(1, floor_size.y - size.y - 2)};
            const Rect room = Rect::between(Vec2(at) * tile, Vec2(at + size) * tile);
            if (std::ranges::any_of(rooms, [&](Rect other) { return other.grown(tile).overlaps(room); })) continue;
            carve(at, at + size - Vec2i{1, 1});
            rooms.push_back(room);
        }
        std::ranges::stable_sort(rooms, {}, [](Rect room) { return room.center().x; });
        for (std::size_t i = 1; i < rooms.size(); ++i) {
            const Vec2i from = grid.cell_at(rooms[i - 1].center());
            const Vec2i to = grid.cell_at(rooms[i].center());
            carve(from, {to.x, from.y + 1});
            carve({to.x + 1, from.y}, to);
        }
    }

    void spawn(Tick& t, Vec2 pos, Mood mood) {
        const std::vector<Species>& all = bestiary(t.assets);
        std::vector<int> allowed;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (all[i].first_floor <= t.shared<Journey>().floor) allowed.push_back(static_cast<int>(i));
        }
        const int species = t.rng.pick(allowed);
        const Body body{.pos = pos, .radius = all[species].radius, .layer = layers::monsters, .drag = 2};
        entities.add(Monster{.body = body, .species = species, .health = all[species].health, .mood = mood});
    }

    void drop(Tick& t, Vec2 pos, Loot loot, int amount = 1) {
        const Body body{.pos = pos,
                        .vel = t.rng.in_disc(60),
                        .radius = 5,
                        .sensor = true,
                        .layer = layers::things,
                        .mask = layers::hero,
                        .drag = 5};
        const auto bob = t.tween(0, 3, 500_ms, Ease::in_out_sine, {.plays = forever, .yoyo = true});
        entities.add(Pickup{body, loot, amount, bob});
    }

    void shoot(Tick& t, Vec2 from, Vec2 vel, int damage, bool hostile) {
        const std::uint16_t mask = layers::walls | (hostile ? layers::hero : layers::monsters);
        const Body body{.pos = from, .vel = vel, .radius = 2, .sensor = true, .layer = layers::shots, .mask = mask};
        const int pierces = hostile ? 0 : t.shared<Journey>().rank(Perk::pierce);
        entities.add(Bolt{body, damage, pierces, hostile, t.after(2_s)});
    }

    void say(Tick& t, Vec2 pos, std::string text, Color color) {
        popups.add({std::move(text), pos, color, t.after(700_ms)});
    }

    void load(Tick& t) {
        dig_rooms(t);
        hero.body.place(rooms.front().center());
        stairs.place(rooms.back().center());
        drop(t, rooms[rooms.size() / 2].center(), Loot::key);
        const int crowd = t.shared<Journey>().floor + static_cast<int>(t.shared<Preferences>().difficulty);
        for (std::size_t i = 1; i < rooms.size(); ++i) {
            for (int n = t.rng.integer(1, crowd); n > 0; --n)
                spawn(t, t.rng.point_in(rooms[i].grown(-12)), Mood::asleep);
            if (!t.rng.chance(0.6f)) continue;
            Barrel barrel;
            barrel.body.place(t.rng.point_in(rooms[i].grown(-12)));
            entities.add(barrel);
        }
        rig.bounds = grid.bounds();
        rig.follow(t, hero.body.pos);
        banner = t.tween(1, 0, 2_s, Ease::in_cubic);
        events.send(t, 25_s, Ambush{crowd});
    }

    void hurt_hero(Tick& t, int damage, Vec2 push) {
        Journey& journey = t.shared<Journey>();
        if (!hero.shield.done(t) || !hero.dash.done(t) || journey.health <= 0) return;
        journey.health -= damage;
        hero.shield = t.after(1_s);
        hero.body.vel += push * 200;
        combo = 0;
        sparks.emit(t, hero.body.pos, {.count = 24, .speed = 120, .drag = 3, .color = blood_color});
        rig.shake(t, 6, 300_ms);
        t.set_time_scale(0, 80_ms);
        t.rumble(0.7f, 150_ms);
        if (journey.health <= 0) events.send(t, 1_s, Death{});
    }

    void hurt(Tick& t, Id<Monster> id, int damage) {
        Monster& monster = *entities.find(id);
        const Species& kind = bestiary(t.assets)[monster.species];
        monster.health -= damage;
        monster.flash = t.tween(colors::white, kind.color, 150_ms);
        if (monster.mood == Mood::asleep) monster.mood = Mood::hunting;
        if (t.shared<Preferences>().numbers) say(t, monster.body.pos, format_text("{}", damage), colors::white);
        if (monster.health > 0) return;

        entities.remove(id);
        combo_ends = t.after(2_s);
        t.shared<Journey>().points += 10 * kind.health * ++combo;
        ++t.shared<Records>().slain[kind.name];
        sparks.emit(t, monster.body.pos, {.count = 20, .life = 400_ms, .size = 3, .color = kind.color});
        drop(t, monster.body.pos, t.rng.chance(0.08f) ? Loot::heart : Loot::coin, kind.gold);
        if (kind.habit != Habit::split || monster.small) return;
        for (const float side : {-6.0f, 6.0f}) {
            Monster half = monster;
            half.body.place(monster.body.pos + Vec2{side, 0});
            half.body.radius /= 2;
            half.health = 1;
            half.small = true;
            entities.add(half);
        }
    }

    void on(Tick& t, Ambush ambush) {
        const Rect room = t.rng.pick(rooms);
        for (int i = 0; i < ambush.count; ++i) spawn(t, t.rng.point_in(room.grown(-12)), Mood::hunting);
        say(t, hero.body.pos, "Something stirs", blood_color);
        events.send(t, 20_s, Ambush{ambush.count + 1});
    }
    void on(Tick& t, Blast blast) {
        const Barrel* barrel = entities.find(blast.barrel);
        if (barrel == nullptr) return;
        const Vec2 pos = barrel->body.pos;
        entities.remove(blast.barrel);
        sparks.emit(t, pos,
                    {.count = 80, .speed = 180, .drag = 4, .color = colors::orange, .blend = BlendMode::additive});
        rig.shake(t, 10, 400_ms);
        entities.pool<Monster>().each([&](const Monster& monster, Id<Monster> id) {
            if (distance(monster.body.pos, pos) < 48) hurt(t, id, 5);
        });
        if (distance(hero.body.pos, pos) < 40) hurt_hero(t, 2, (hero.body.pos - pos).normalized());
    }
    void on(Tick& t, Death /*death*/) { t.replace(Ending{}, transitions::fade(600_ms, blood_color)); }
    void on(Tick& t, Pause::Result result) {
        if (result.give_up) t.replace(Ending{}, transitions::fade());
    }
    void on(Tick& t, Shop::Result /*result*/) {
        ++t.shared<Journey>().floor;
        t.replace(Dungeon{}, transitions::fade());
    }

    void steer_hero(Tick& t) {
        const Journey& journey = t.shared<Journey>();
        const Vec2 move = journey.health > 0 ? t.input.axis("move") : Vec2{};
        if (t.input.pressed("dash") && hero.dash_again.done(t) && move != Vec2{}) {
            hero.dash = t.after(160_ms);
            hero.dash_again = t.after(900_ms);
            hero.body.vel = move.normalized() * 340;
            hero.squash = t.tween(1.5f, 1.0f, 250_ms, Ease::out_back);
        }
        if (hero.dash.done(t)) hero.body.vel = approach(hero.body.vel, move * 110, 900 * t.dt);

        const Vec2 stick = t.input.axis("aim");
        if (stick != Vec2{}) hero.aim = stick.normalized();
        if (t.input.pointer.moved) hero.aim = (rig.pointer(t) - hero.body.pos).normalized();
        if (!t.input.down("fire") || !hero.reload.done(t) || journey.health <= 0) return;
        hero.reload = t.after(seconds(0.35 / (1 + 0.25 * journey.rank(Perk::haste))));
        const int extra = journey.rank(Perk::spread);
        for (int i = -extra; i <= extra; i += 2) {
            const Vec2 way = hero.aim.rotated(static_cast<float>(i) * 4_deg);
            shoot(t, hero.body.pos + way * 8, way * 320, 1 + journey.rank(Perk::damage), false);
        }
        t.play("coin", {.gain = 0.3f, .pitch = t.rng.range(1.8f, 2.2f)});
    }

    void collect(Tick& t, const Pickup& pickup) {
        Journey& journey = t.shared<Journey>();
        switch (pickup.loot) {
            case Loot::coin:
                journey.gold += pickup.amount;
                say(t, pickup.body.pos, format_text("+{}", pickup.amount), gold_color);
                break;
            case Loot::heart:
                journey.health = std::min(journey.health + 2, journey.most_health());
                break;
            case Loot::key:
                hero.has_key = true;
                say(t, pickup.body.pos, "The stairs are open", gold_color);
                break;
        }
        t.play("coin", {.position = pickup.body.pos});
    }

    void update(Tick& t) {
        if (t.input.pressed("pause") || !t.replies<replies::FocusLost>().empty()) t.push(Pause{});
        if (combo_ends.fired(t)) combo = 0;
        steer_hero(t);
        popups.remove_if([&](const Popup& popup) { return popup.life.done(t); });

        const ContactView hits = contacts.step(t, hero, entities, stairs, grid);
        hits.began<Bolt, Monster>([&](Bolt& bolt, Monster& monster, auto how) {
            monster.body.vel += bolt.body.vel * 0.2f;
            hurt(t, how.b, bolt.damage);
            if (bolt.pierces-- == 0) entities.remove(how.a);
        });
        hits.began<Bolt, Barrel>([&](Bolt&, Barrel& barrel, auto how) {
            entities.remove(how.a);
            if (!std::exchange(barrel.lit, true)) events.send(t, 400_ms, Blast{how.b});
        });
        hits.began<Bolt>(grid, [&](TileGrid&, Bolt&, auto how) {
            sparks.emit(t, how.point, {.count = 5, .life = 200_ms, .size = 2});
            entities.remove(how.b);
        });
        hits.began<Bolt>(hero, [&](Hero&, Bolt& bolt, auto how) {
            hurt_hero(t, bolt.damage, how.normal);
            entities.remove(how.b);
        });
        hits.each<Monster>(hero, [&](Hero&, Monster& monster, auto how) {
            hurt_hero(t, bestiary(t.assets)[monster.species].damage, how.normal);
        });
        hits.each<Pickup>(hero, [&](Hero&, Pickup& pickup, auto how) {
            collect(t, pickup);
            entities.remove(how.b);
        });
        hits.began(hero, stairs, [&](Hero&, Body&) {
            if (!hero.has_key) return say(t, stairs.pos, "Locked", colors::gray);
            if (t.shared<Journey>().floor < last_floor) return t.push(Shop{});
            t.replace(Ending{.won = true}, transitions::fade(1_s, colors::white));
        });
        rig.follow(t, hero.body.pos + hero.aim * 20);
        t.listener().position = hero.body.pos;
    }

    void draw_floor(Canvas& c) const {
        const Rect seen = c.visible().cropped(grid.bounds().grown(-1));
        const Vec2i first = grid.cell_at(seen.min());
        const Vec2i last = grid.cell_at(seen.max());
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (grid.at({x, y}) == TileShape::solid) continue;
                c.rect(grid.bounds({x, y}), {.color = rgb((x + y) % 2 == 0 ? 0x4A4E69 : 0x43465E), .layer = -1});
            }
        }
        c.rect(stairs.bounds(), {.color = hero.has_key ? gold_color : colors::gray, .outline = 2, .layer = -1});
    }

    void draw_hud(Canvas& c) const {
        const Journey& journey = c.shared<Journey>();
        c.hud();
        for (int i = 0; i < journey.most_health(); ++i) {
            const float outline = i < journey.health ? 0 : 1;
            c.circle({14 + 12 * static_cast<float>(i), 14}, 5, {.color = blood_color, .outline = outline});
        }
        draw_bar(c, {9, 26, 60, 3}, hero.dash_again.progress(c), colors::cyan);
        c.text({632, 6}, {.align = TextAlign::right}, "{:06}", journey.points);
        c.text({632, 24}, {.color = gold_color, .align = TextAlign::right}, "{} gold", journey.gold);
        if (combo > 1) c.text({320, 6}, {.size = 20, .align = TextAlign::center}, "x{}", combo);
        const Color fading = colors::white.faded(banner.at(c));
        c.text({320, 90}, {.size = 36, .color = fading, .align = TextAlign::center}, "Floor {}", journey.floor);
        for (const Rect room : rooms) {
            const Color color = room.contains(hero.body.pos) ? colors::white : colors::gray;
            c.rect(Rect::between(room.min() / 12, room.max() / 12).moved({552, 300}), {.color = color.faded(0.5f)});
        }
    }

    void draw(Canvas& c) const {
        c.camera(rig.at(c, c.shared<Preferences>().shake));
        draw_floor(c);
        const Vec2 pos = hero.body.at(c);
        const bool blinks = !hero.shield.done(c) && c.time() % 160_ms < 80_ms;
        c.sprite("ship", pos,
                 {.angle = hero.aim.angle(),
                  .scale = 0.7f * hero.squash.at(c),
                  .tint = colors::white.faded(blinks ? 0.3f : 1),
                  .y_sort = true});
        sparks.draw(c);
        c.lighting(rgb(0x404060), 4);
        c.light(pos, 170, {.color = rgb(0xFFE0B0)});
        for (const Popup& popup : popups) {
            const float age = popup.life.progress(c);
            c.text(popup.pos - Vec2{0, 10 + 14 * age}, popup.text,
                   {.size = 8, .color = popup.color.faded(1 - age), .align = TextAlign::center, .layer = 5});
        }
        draw_hud(c);
    }
};

void Monster::update(Tick& t, Dungeon& dungeon) {
    const Species& kind = bestiary(t.assets)[species];
    const Vec2 to_hero = dungeon.hero.body.pos - body.pos;
    const Vec2 way = to_hero.normalized();
    switch (mood) {
        case Mood::asleep:
            if (to_hero.length() < 130 && !Colliders{dungeon.grid}.ray(body.pos, dungeon.hero.body.pos))
                mood = Mood::hunting;
            return;
        case Mood::winding_up:
            if (!think.done(t)) return;
            body.vel = way * kind.speed * 6;
            mood = Mood::charging;
            think = t.after(600_ms);
            return;
        case Mood::charging:
            if (!think.done(t)) return;
            mood = Mood::hunting;
            think = t.after(1500_ms);
            return;
        case Mood::hunting:
            break;
    }
    Vec2 wanted = way * kind.speed;
    if (kind.habit == Habit::flutter) wanted = wanted.rotated(sin(t.time().seconds() * 5));
    if (kind.habit == Habit::shoot && to_hero.length() < 90) wanted = -wanted;
    body.vel = approach(body.vel, wanted, 400 * t.dt);
    if (!think.done(t)) return;
    if (kind.habit == Habit::shoot) {
        dungeon.shoot(t, body.pos, way * 140, kind.damage, true);
        think = t.after(1800_ms);
    } else if (kind.habit == Habit::charge && to_hero.length() < 100) {
        mood = Mood::winding_up;
        think = t.after(500_ms);
    }
}

void Bolt::update(Tick& t, Dungeon& dungeon, Id<Bolt> self) {
    if (life.done(t)) dungeon.entities.remove(self);
}

void Pickup::update(Tick& t, Dungeon& dungeon) {
    const Vec2 to_hero = dungeon.hero.body.pos - body.pos;
    const float reach = 24 + 24 * static_cast<float>(t.shared<Journey>().rank(Perk::magnet));
    if (loot == Loot::coin && to_hero.length() < reach) body.vel += to_hero.normalized() * 900 * t.dt;
}

void Title::update(Tick& t) {
    for (const replies::SlotList& list : t.replies<replies::SlotList>()) can_go_on = !list.slots.empty();
    if (next_ember.fired(t)) {
        embers.emit(t, {t.rng.range(0, 640), 370},
                    {.count = 2, .life = 4_s, .angle = -90_deg, .spread = 40_deg, .size = 3, .color = colors::orange});
    }
    MenuBuilder rows =
        menu.update(t, {.anchor = {0.5f, 0.8f}, .colors = {.panel = colors::clear, .accent = gold_color}});
    if (rows.button("Enter the crypt")) {
        t.shared<Journey>() = {.started = t.time(Clock::game)};
        ++t.shared<Records>().runs;
        t.replace(Dungeon{}, transitions::fade());
    }
    rows.enable(can_go_on);
    if (rows.button("Go on")) t.load_game("journey");
    rows.enable(true);
    if (rows.button("Options")) t.push(Options{}, transitions::slide());
    if (rows.button("Quit")) t.quit();
}

int main(int argc, char** argv) {
    return run<Title, Options, Dungeon, Pause, Shop, Ending>(
        argc, argv, {.title = "Crypt", .actions = {{"dash", {Keyboard::left_shift, Gamepad::east}}}});
}
