#include <optional>

#include <rondo/rondo.hpp>
using namespace rondo;

struct Record {
    static constexpr auto shared_for = SharedFor::profile;
    int best = 0;
};

struct Rock {
    Body body;

    void update(Tick& t) { body.move(t); }
    void draw(Canvas& c) const { c.circle(body.at(c), body.radius, {.color = colors::gray}); }
};

struct GameOver {
    static constexpr bool overlay = true;
    int score = 0;

    void load(Tick& t) const {
        Record& record = t.shared<Record>();
        if (score > record.best) record.best = score;
    }
    void update(Tick& t) const;
    void draw(Canvas& c) const {
        c.background(colors::black.faded(0.7f));
        c.text({320, 150}, {.size = 24, .align = TextAlign::center}, "Score {}, best {}\nEnter plays again", score,
               c.shared<Record>().best);
    }
};

struct Lobby {
    static constexpr bool local = true;
    static constexpr bool overlay = true;
    OnlineLobby lobby{};

    void load(Tick& t) { update(t); }
    void update(Tick& t) {
        if (lobby.update(t, {.can_start = false}) == OnlineLobby::Choice::back) t.pop();
    }
    void draw(Canvas& c) const { lobby.draw(c); }
};

struct Catch {
    Body ship{.pos = {320, 180}, .radius = 10};
    Body coin{.pos = {100, 100}, .radius = 6};
    Tween<float> bump{1};
    int score = 0;
    Entities<Rock> rocks;
    Timer next_rock;
    std::optional<Body> mate;

    void fly_mate(Tick& t) {
        if (!t.roster().has(1)) return mate.reset();
        if (!mate) mate = Body{.pos = {320, 240}, .radius = 10};
        mate->vel = t.input.player(1).axis("move") * 200;
        mate->move(t);
    }
    bool hits(const Body& other) const { return touching(ship, other) || (mate && touching(*mate, other)); }

    void update(Tick& t) {
        fly_mate(t);
        if (t.input.pressed("pause")) t.push(Lobby{});
        if (t.roster().online() && !mate) return;  // wait for the friend
        ship.vel = t.input.axis("move") * 200;
        ship.move(t);
        if (hits(coin)) {
            score += 1;
            coin.place(t.rng.point_in(t.view));
            bump = t.tween(2.0f, 1.0f, 300_ms, Ease::out_cubic);
            t.play("coin");
        }
        if (next_rock.done(t)) {
            next_rock = t.after(400_ms);
            rocks.add(Rock{{.pos = t.rng.point_in({0, -40, 640, 20}), .vel = {0, 90}, .radius = 12}});
        }
        rocks.pool<Rock>().remove_if([](const Rock& rock) { return rock.body.pos.y > 380; });
        for (const Rock& rock : rocks.pool<Rock>()) {
            if (hits(rock.body)) return t.push(GameOver{score});
        }
    }

    void draw(Canvas& c) const {
        c.sprite("coin", coin.at(c));
        c.sprite("ship", ship.at(c), {.scale = bump.at(c)});
        if (mate) c.sprite("ship", mate->at(c), {.tint = colors::orange});
        c.text({8, 8}, "Score {}", score);
    }
};

void GameOver::update(Tick& t) const {
    const bool again = t.input.pressed("confirm") || t.input.player(1).pressed("confirm");
    if (again) t.replace_all(Catch{}, transitions::fade(300_ms));
}

int main(int argc, char** argv) {
    const RunOptions options{.title = "mygame", .size = {640, 360}, .relays = {"ws://127.0.0.1:7700"}};
    return run<Catch, GameOver, Lobby>(argc, argv, options);
}
