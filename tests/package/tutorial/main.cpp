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

struct Catch {
    Body ship{.pos = {320, 180}, .radius = 10};
    Body coin{.pos = {100, 100}, .radius = 6};
    Tween<float> bump{1};
    int score = 0;
    Entities<Rock> rocks;
    Timer next_rock;

    void update(Tick& t) {
        ship.vel = t.input.axis("move") * 200;
        ship.move(t);
        if (touching(ship, coin)) {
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
            if (touching(ship, rock.body)) return t.push(GameOver{score});
        }
    }

    void draw(Canvas& c) const {
        c.sprite("coin", coin.at(c));
        c.sprite("ship", ship.at(c), {.scale = bump.at(c)});
        c.text({8, 8}, "Score {}", score);
    }
};

void GameOver::update(Tick& t) const {
    if (t.input.pressed("confirm")) t.replace_all(Catch{}, transitions::fade(300_ms));
}

int main(int argc, char** argv) {
    return run<Catch, GameOver>(argc, argv, {.title = "mygame", .size = {640, 360}});
}
