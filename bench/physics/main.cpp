// Milliseconds a step beside Box2D 3, on one thread unless a case says otherwise. A case fails if Rondo's world ends
// less right than it must: see each one's `Demands`.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <string_view>
#include <thread>

#include <rondo/base/error.hpp>
#include <rondo/physics/parallel/lanes.hpp>
#include <rondo/physics/parallel/workers.hpp>

#include "quality.hpp"
#include "support/report.hpp"

namespace {

using namespace bench;
using rondo::format_text;
using rondo::log_line;

double wall_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// One contender's milliseconds for each step.
struct Timing {
    std::unique_ptr<Contender> world;
    double (*clock)() = thread_seconds;
    std::vector<double> samples{};

    void time(auto&& work) {
        const double start = clock();
        work();
        samples.push_back((clock() - start) * 1000);
    }
    void run(int steps) {
        for (int i = 0; world && i < steps; ++i) {
            world->steer();
            time([&] { world->step(); });
        }
    }
    [[nodiscard]] double mean_from(int first) const {
        return std::accumulate(samples.begin() + first, samples.end(), 0.0) /
               static_cast<double>(samples.size() - first);
    }
};

std::unique_ptr<Contender> make_rondo(const Scene& scene) {
    return scene.rigid ? make_rigid(scene) : make_arcade(scene);
}

// In turns, so that a change in the machine's speed falls on both alike.
void run_in_turns(Timing& ours, Timing& peer, int steps) {
    constexpr int turn = 25;
    for (int done = 0; done < steps; done += turn) {
        ours.run(turn);
        peer.run(turn);
    }
}

void print(const Report& report, std::string_view name, const Timing& ours, const Timing& peer, auto&& cost) {
    if (peer.world) return report.print(name, "ms", {{"rondo", cost(ours)}, {"box2d3", cost(peer)}});
    report.print(name, "ms", {{"rondo", cost(ours)}});
}

Quality describe(std::string_view who, const Scene& scene, const Timing& timing) {
    // A body that is pushed out of another moves with no velocity to show for it.
    const std::vector<Pose> before = timing.world->poses();
    timing.world->steer();
    timing.world->step();
    std::vector<Pose> poses = timing.world->poses();
    for (std::size_t i = 0; i < poses.size(); ++i) poses[i].vel = (poses[i].pos - before[i].pos) * 60;
    const Quality q = measure(scene, poses);
    log_line(
        "  {:<6} all steps {:.3f} ms; drift {:.3f}, overlap {:.3f} (worst {:.2f}, {:.3f} a body), joint error {:.3f} "
        "(worst {:.2f}) px; speed {:.2f} px/s",
        who, timing.mean_from(0), q.drift, q.overlap, q.worst_overlap, q.total_overlap, q.joint_error,
        q.worst_joint_error, q.speed);
    return q;
}

bool holds(std::string_view name, std::string_view what, double value, double most) {
    if (!(value <= most)) log_line("error: {} ends with a {} of {:.4f}, above {:.4f}", name, what, value, most);
    return value <= most;
}

// Overlap and joint error, the mean and the worst, must always be no worse than Box2D's.
struct Demands {
    int steps = 500;
    int untimed = 0;      // so many of them come first, and count only in a second figure
    bool stands = false;  // its drift must be no worse either
    double most_speed = INFINITY;
    double most_overlap = INFINITY;
};

bool run_scene(const Report& report, std::string_view name, const Scene& scene, const Demands& demands) {
    Timing ours{make_rondo(scene)};
    Timing peer{make_box2d(scene)};
    run_in_turns(ours, peer, demands.steps);
    print(report, name, ours, peer, [&](const Timing& timing) { return timing.mean_from(demands.untimed); });
    if (demands.untimed > 0 && !scene.sleep)
        print(report, format_text("{}_all", name), ours, peer,
              [](const Timing& timing) { return timing.mean_from(0); });

    const Quality own = describe("rondo", scene, ours);
    bool sound = holds(name, "speed", own.speed, demands.most_speed);
    sound &= holds(name, "mean overlap", own.overlap, demands.most_overlap);
    if (!peer.world) return sound;
    const Quality other = describe("box2d3", scene, peer);
    if (demands.stands) sound &= holds(name, "drift", own.drift, other.drift);
    sound &= holds(name, "mean overlap", own.overlap, other.overlap);
    sound &= holds(name, "total overlap", own.total_overlap, other.total_overlap);
    sound &= holds(name, "worst overlap", own.worst_overlap, other.worst_overlap);
    sound &= holds(name, "mean joint error", own.joint_error, other.joint_error);
    sound &= holds(name, "worst joint error", own.worst_joint_error, other.worst_joint_error);
    return sound;
}

// By the clock on the wall, with one thread and with several.
bool run_threads(const Report& report, std::string_view name, const Scene& scene, int cores) {
    Timing many{make_rondo(scene), wall_seconds};
    Timing one{make_rondo(scene), wall_seconds};
    for (int turn = 0; turn < 8; ++turn) {
        rondo::set_physics_threads(cores);
        many.run(25);
        rondo::set_physics_threads(1);
        one.run(25);
    }
    report.print(
        name, "ms",
        {{"rondo", median(many.samples), format_text("on {} threads", cores)}, {"one_thread", median(one.samples)}});
    const bool same = std::ranges::equal(many.world->poses(), one.world->poses(), {}, &Pose::pos, &Pose::pos);
    if (!same) log_line("error: {} ends differently on {} threads", name, cores);
    return same;
}

bool run_snapshot(const Report& report, std::string_view name, const Scene& scene) {
    Timing ours{make_rondo(scene)};
    Timing peer{make_box2d(scene)};
    run_in_turns(ours, peer, 50);
    ours.samples.clear();
    peer.samples.clear();
    bool same = true;
    for (int round = 0; round < 21; ++round) {
        for (Timing* timing : {&ours, &peer}) {
            Contender* const world = timing->world.get();
            if (!world) continue;
            // As in a rollback, steps come between the two.
            timing->time([&] { world->save(); });
            world->step();
            const std::vector<Pose> next = world->poses();
            const double saving = timing->samples.back();
            timing->samples.pop_back();
            timing->time([&] { world->restore(); });
            timing->samples.back() += saving;
            world->step();
            same &= std::ranges::equal(world->poses(), next, {}, &Pose::pos, &Pose::pos);
        }
    }
    print(report, name, ours, peer, [](const Timing& timing) { return median(timing.samples); });
    if (!same) log_line("error: a restored world did not go on as it had");
    return same;
}

enum class Peers { none, box2d, box2d_and_limit };

bool run_bouncing(const Report& report, std::string_view name, const Recipe& recipe, Peers peers) {
    const Scene scene = bouncing_scene(recipe);
    Timing ours{make_rondo(scene)};
    Timing peer{peers == Peers::none ? nullptr : make_box2d(scene)};
    Timing limit{};
    const std::unique_ptr<Stepper> bare = peers == Peers::box2d_and_limit ? make_limit(scene) : nullptr;
    const double energy = measure(scene, ours.world->poses()).energy;
    for (int round = 0; round < 11; ++round) {
        if (round == 1) ours.samples = peer.samples = limit.samples = {};
        ours.run(30);
        peer.run(200'000 / recipe.bodies);
        for (int i = 0; bare && i < 30; ++i) limit.time([&] { bare->step(); });
    }

    const auto cost = [](const Timing& timing) { return median(timing.samples); };
    if (bare) {
        const Figure least{"limit", cost(limit), "a bare grid that only bounces circles"};
        if (peer.world) report.print(name, "ms", {{"rondo", cost(ours)}, {"box2d3", cost(peer)}, least});
        if (!peer.world) report.print(name, "ms", {{"rondo", cost(ours)}, least});
    } else {
        print(report, name, ours, peer, cost);
    }
    const Quality own = measure(scene, ours.world->poses());
    const double change = own.energy / energy - 1;
    log_line("  after 330 steps: energy {:+.4f}%, overlap {:.5f} px a body", change * 100, own.total_overlap);
    return holds(name, "change of energy", std::fabs(change), 0.01) && holds(name, "overlap", own.total_overlap, 0.01);
}

Scene asleep(Scene scene) {
    scene.sleep = true;
    return scene;
}

}  // namespace

int main(int argc, char** argv) {
    const Report report(argc, argv,
                        {"pyramid", "pyramids", "tumbler", "joints", "pile", "crowd", "snapshot", "threads",
                         "all_threads", "asleep", "circles", "circles_10k", "mixed", "giants", "clusters", "sparse"});
    if (!make_box2d({})) {
        log_line("Box2D 3 was not found, so Rondo runs alone; install it, and set box2d_ROOT to where it is");
    }
    if (const char* lanes = std::getenv("RONDO_BENCH_LANES"))
        rondo::detail::limit_lanes(static_cast<int>(std::strtol(lanes, nullptr, 10)));
    log_line("Rondo's vectors are {} floats wide", rondo::detail::lane_count());
    rondo::set_physics_threads(1);

    bool sound = true;
    const auto run = [&](std::string_view name, auto&& body) { sound &= !report.wants(name) || body(name); };
    const auto scene = [&](std::string_view name, auto&& make, const Demands& demands) {
        run(name, [&](auto) { return run_scene(report, name, make(), demands); });
    };
    const auto bouncing = [&](std::string_view name, const Recipe& recipe, Peers peers) {
        run(name, [&](auto) { return run_bouncing(report, name, recipe, peers); });
    };
    scene("pyramid", [] { return pyramid_scene(100, 1); }, {.stands = true});
    scene("pyramids", [] { return pyramid_scene(10, 20); }, {.steps = 200, .stands = true});
    scene("tumbler", tumbler_scene, {.steps = 750});
    scene("joints", joints_scene, {});
    scene("pile", pile_scene, {.untimed = 400, .most_speed = 1});
    // Pixels; the most that a crowd of this size may overlap and still count as firm.
    constexpr double firm = 0.89;
    scene("crowd", crowd_scene, {.untimed = 400, .most_overlap = firm});
    run("snapshot", [&](auto name) { return run_snapshot(report, name, pyramid_scene(100, 1)); });
    run("threads", [&](auto name) { return run_threads(report, name, pyramid_scene(10, 20), 2); });
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    run("all_threads", [&](auto name) { return run_threads(report, name, pyramid_scene(10, 20), cores); });
    scene("asleep", [] { return asleep(pyramid_scene(10, 20)); }, {.steps = 300, .untimed = 200, .most_speed = 0});
    bouncing("circles", {}, Peers::box2d_and_limit);
    bouncing("circles_10k", {.bodies = 10'000}, Peers::box2d_and_limit);
    bouncing("mixed", {.boxes = 1000}, Peers::box2d);
    bouncing("giants", {.giants = 10}, Peers::none);
    bouncing("clusters", {.clusters = 10, .side = 1e6f}, Peers::none);
    bouncing("sparse", {.side = 1e6f}, Peers::none);
    return sound ? 0 : 1;
}
