// Requests: a tick may not touch the outside. It asks, `main` does the work, and the answer comes back as input.
#include <rondo/rondo.hpp>
using namespace rondo;

struct PostScore {  // a request is any value
    int score = 0;
};
struct Ranking {  // and so is a reply
    int place = 0;
    int of = 0;
};

struct Dice {
    int score = 0;
    std::optional<Ranking> ranking;

    void update(Tick& t) {
        if (t.input.pressed("fire")) {
            score = t.rng.integer(1, 100);
            t.emit(PostScore{score});
        }
        for (const Ranking& reply : t.replies<Ranking>()) ranking = reply;
    }
    void draw(Canvas& c) const {
        c.rect(Rect::around({320, 140}, {130, 130}), {.color = rgb(0x3D6FD9), .corner = 24});
        c.text({320, 140}, {.size = 56, .align = TextAlign::center, .anchor = TextAnchor::middle}, "{}", score);
        if (ranking) c.text({320, 230}, {.align = TextAlign::center}, "Place {} of {}", ranking->place, ranking->of);
        c.text({320, 320}, "Space: roll and post the score", {.color = rgb(0xA9B1CC), .align = TextAlign::center});
    }
};

int main(int argc, char** argv) {
    // Neither of these is game state. The list stands for a leaderboard service.
    std::vector<int> board{90, 75, 50, 25};
    Duration slowest;

    const auto post = [&](const PostScore& request) {
        board.push_back(request.score);
        Ranking ranking{.place = 1, .of = static_cast<int>(board.size())};
        for (const int other : board) ranking.place += other > request.score ? 1 : 0;
        return ranking;
    };
    // It runs once a frame, in real time, and can look at the game but not change it.
    const auto watch = [&](const FrameInfo& frame) {
        if (frame.elapsed > slowest) slowest = frame.elapsed;
        if (frame.input.pressed("confirm")) {
            log_line("tick {}: the slowest frame took {:.1f} ms", frame.game.ticks(), slowest.seconds() * 1000);
        }
    };
    return run<Dice>(argc, argv, {.title = "Requests", .handlers = {handle<PostScore>(post)}, .on_frame = watch});
}
