// Scenes: a stack of plain structs, an overlay that gives a result, transitions, and state that outlives a scene.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Session {  // lasts until the program ends
    int rounds = 0;
};
struct Record {  // kept in the player's profile
    static constexpr auto shared_for = SharedFor::profile;
    int best = 0;
};
struct Taste {  // kept in the player's settings
    static constexpr auto shared_for = SharedFor::settings;
    bool warm = false;
};

constexpr TextOptions large{.size = 40, .align = TextAlign::center, .anchor = TextAnchor::middle};
constexpr TextOptions hint{.color = rgb(0xA9B1CC), .align = TextAlign::center, .anchor = TextAnchor::middle};

struct Question {
    static constexpr bool overlay = true;  // the scene below is drawn, and holds still
    struct Result {
        bool yes = false;
    };
    std::string text;

    void update(Tick& t) {
        if (t.input.pressed("confirm")) t.pop(Result{true});
        if (t.input.pressed("back")) t.pop(Result{false});
    }
    void draw(Canvas& c) const {
        c.background(colors::black.faded(0.6f));
        c.rect(Rect::around({320, 190}, {320, 130}), {.color = rgb(0x2A3047), .corner = 12});
        c.text({320, 172}, text, large);
        c.text({320, 220}, "Enter: yes    Escape: no", hint);
    }
};

struct Round {
    int number = 0;
    int score = 0;

    void update(Tick& t) {
        if (t.input.pressed("fire")) score += 1;
        if (score > t.shared<Record>().best) t.shared<Record>().best = score;
        if (t.input.pressed("back")) t.push(Question{"Stop here?"});
    }
    void on(Tick& t, Question::Result answer) {
        if (answer.yes) t.pop(transitions::fade());
    }
    void draw(Canvas& c) const {
        c.background(c.shared<Taste>().warm ? rgb(0x5A2E24) : rgb(0x1F3A5A));
        c.text({320, 70}, large, "Round {}, score {}", number, score);
        c.text({320, 320}, "Space: score    Escape: stop", hint);
    }
};

struct Title {
    void update(Tick& t) {
        if (t.input.pressed("confirm")) t.push(Round{++t.shared<Session>().rounds}, transitions::slide());
        if (t.input.pressed("move")) t.shared<Taste>().warm = t.input.axis("move").x > 0;
        if (t.input.pressed("back")) t.pop();  // popping the last scene quits
    }
    void draw(Canvas& c) const {
        c.text({320, 140}, large, "Best score: {}", c.shared<Record>().best);
        c.text({320, 200}, hint, "←  {} colours  →", c.shared<Taste>().warm ? "Warm" : "Cool");
        c.text({320, 320}, "Enter: play    Escape: quit", hint);
    }
};

int main(int argc, char** argv) {
    return run<Title, Round, Question>(argc, argv, {.title = "Scenes"});
}
