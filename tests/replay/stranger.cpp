#include <csignal>
#include <cstdlib>
#include <ctime>

#include <sys/times.h>

#include <rondo/rondo.hpp>

using namespace rondo;

namespace {

// They stand for edits to the code, and so lie outside the state.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
std::string fault;
int fault_tick = 100;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

struct Best {
    static constexpr auto shared_for = SharedFor::profile;
    int shots = 0;
};

struct Unlock {};

struct Drifter {
    Body body;

    void update(Tick& t) { body.move(t); }
};

// Its total is left out of `reflect`, and so out of a save.
class Tally {
public:
    int add() { return ++total_; }
    void reflect(auto& /*field*/) {}

private:
    int total_ = 0;
};

int deeper(int depth) {
    volatile char room[512] = {};
    return depth < 0 ? 0 : deeper(depth + 1) + room[depth % 512];
}

struct Meadow {
    Body ship{.pos = {320, 180}};
    Entities<Drifter> entities;
    Tally tally;
    int shots = 0;
    int seen = 0;
    int lists = 0;
    float ratio = 0;

    void load(Tick& t) {
        static int loads = 0;
        if (fault == "first") seen = ++loads;
        t.play("start");
        t.list_slots();
    }

    void update(Tick& t) {
        ship.vel = t.input.axis("move") * 100;
        ship.move(t);
        if (t.input.pressed("fire")) {
            entities.add(Drifter{{.pos = ship.pos, .vel = {12.5f, t.rng.unit()}}});
            t.shared<Best>().shots = std::max(t.shared<Best>().shots, ++shots);
            t.emit(Unlock{});
        }
        if (t.input.pressed("confirm")) t.save_game("quick");
        if (t.input.pressed("back")) t.load_game("quick");
        for (const auto& saved : t.replies<replies::SlotSaved>()) seen += saved.error.empty() ? 1 : -1;
        lists += static_cast<int>(t.replies<replies::SlotList>().size());
        const int count = tally.add();
        if (t.tick == static_cast<std::uint64_t>(fault_tick)) go_wrong(count);
    }

    void go_wrong(int count) {
        static int calls = 0;
        if (fault == "static") seen = ++calls;
        if (fault == "time") seen = static_cast<int>(std::time(nullptr));
        if (fault == "clock") seen = static_cast<int>(times(nullptr));  // one that no tick is watched for
        if (fault == "sine") ratio = std::sin(ship.pos.x);
        if (fault == "scratch") seen = count;
        if (fault == "nan") ratio = ratio / (ratio * 2);
        if (fault == "crash") std::raise(SIGSEGV);
        if (fault == "overflow") seen = deeper(0);
        if (fault == "kill") std::raise(SIGKILL);
        RONDO_ASSERT(fault != "assert", "the stranger has {} shots", shots);
        if (fault == "edit") entities.pool<Drifter>().each([](Drifter& drifter) { drifter.body.vel.x = 12.75f; });
    }

    void draw(Canvas& c) const { c.circle(ship.at(c), 5); }
};

struct Outsider {
    Unmanaged<std::vector<int>> world;
    int sum = 0;

    void update(Tick& t) {
        world->push_back(t.rng.integer(0, 9));
        sum += world->front() + world->back() + (fault == "edit" ? 1 : 0);
    }
};

}  // namespace

int main(int argc, char** argv) {
    RunOptions options{.title = "Stranger",
                       .flags = {{"--fault", "what goes wrong", &fault}, {"--at", "at which tick", &fault_tick}},
                       .handlers = {handle<Unlock>([](Unlock) { log_line("unlocked"); })}};
    if (std::getenv("UNMANAGED") != nullptr) return run<Outsider>(argc, argv, options);
    return run<Meadow>(argc, argv, options);
}
