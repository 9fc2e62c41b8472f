// Milliseconds a step for elastic bodies, on one thread. A case fails if Rondo loses energy or leaves bodies
// overlapping.
#include <algorithm>
#include <cmath>
#include <string_view>

#include <rondo/physics/physics.hpp>

#include "scenes.hpp"
#include "support/report.hpp"

namespace {

using namespace rondo;

class Ours : public bench::Contender {
public:
    explicit Ours(const bench::PhysicsScene& scene) : bodies(scene.bodies), walls(scene.walls) {}

    int step() override {
        ++time_.count;
        contacts_.step(time_, bodies, walls);
        return static_cast<int>(std::ranges::count(contacts_.all(), ContactPhase::begin, &BodyContact::phase));
    }

    std::vector<Body> bodies;
    std::vector<Body> walls;

private:
    Contacts contacts_;
    Step time_;
};

double energy(const std::vector<Body>& bodies) {
    double sum = 0;
    for (const Body& body : bodies) sum += 0.5 * body.mass * body.vel.length_squared();
    return sum;
}

// Pixels a body, by a sweep along x that shares no code with the engine.
double overlap(std::vector<Body> bodies, const std::vector<Body>& walls) {
    const auto count = static_cast<double>(bodies.size());
    bodies.insert(bodies.end(), walls.begin(), walls.end());
    std::ranges::sort(bodies, {}, [](const Body& body) { return body.bounds().x; });
    double sum = 0;
    for (auto a = bodies.begin(); a != bodies.end(); ++a) {
        const float right = a->bounds().max().x;
        for (auto b = a + 1; b != bodies.end() && b->bounds().x < right; ++b) {
            const float x = std::fabs(a->pos.x - b->pos.x) - (a->size.x + b->size.x) / 2;
            const float y = std::fabs(a->pos.y - b->pos.y) - (a->size.y + b->size.y) / 2;
            const float reach = a->radius + b->radius;
            if (y < reach) sum += std::max(0.0f, reach - (x > 0 && y > 0 ? std::hypot(x, y) : std::max(x, y)));
        }
    }
    return sum / count;
}

struct Timing {
    std::unique_ptr<bench::Contender> contender;
    int steps_a_round;
    std::vector<double> samples{};
    int began = 0;

    void run_round() {
        for (int i = 0; contender && i < steps_a_round; ++i) {
            const double start = bench::thread_seconds();
            began = contender->step();
            samples.push_back((bench::thread_seconds() - start) * 1000);
        }
    }
    [[nodiscard]] double ms() const { return bench::median(samples); }
};

enum class Peers { none, box2d, box2d_and_limit };

bool run_case(const bench::Report& report, std::string_view name, const bench::Recipe& recipe, Peers peers) {
    if (!report.wants(name)) return true;
    const bench::PhysicsScene scene = bench::make_scene(recipe);
    Timing rondo{std::make_unique<Ours>(scene), 30};
    Timing limit{peers == Peers::box2d_and_limit ? bench::make_limit(scene) : nullptr, 30};
    Timing box2d{peers == Peers::none ? nullptr : bench::make_box2d(scene), 100'000 / recipe.bodies};
    // In turns, so that a change in the machine's speed falls on all alike.
    for (int round = 0; round < 11; ++round) {
        for (Timing* timing : {&rondo, &limit, &box2d}) {
            timing->run_round();
            if (round == 0) timing->samples.clear();
        }
    }

    if (peers == Peers::none) {
        report.print(name, "ms", {{"rondo", rondo.ms()}});
    } else if (peers == Peers::box2d) {
        report.print(name, "ms", {{"rondo", rondo.ms()}, {"box2d", box2d.ms()}});
    } else {
        report.print(name, "ms",
                     {{"rondo", rondo.ms()},
                      {"box2d", box2d.ms()},
                      {"limit", limit.ms(), "a bare grid that only bounces circles"}});
    }

    const auto& ours = static_cast<const Ours&>(*rondo.contender);
    const double drift = energy(ours.bodies) / energy(scene.bodies) - 1;
    const double sunk = overlap(ours.bodies, ours.walls);
    log_line("  after 330 steps: energy {:+.4f}%, overlap {:.5f} px a body; {} contacts began in the last{}",
             drift * 100, sunk, rondo.began, box2d.contender ? format_text(" (Box2D: {})", box2d.began) : "");
    const bool sound = std::fabs(drift) < 0.01 && sunk < 0.01;
    if (!sound) log_line("error: {} must keep its energy within 1%, and overlap under 0.01 px a body", name);
    return sound;
}

}  // namespace

int main(int argc, char** argv) {
    const bench::Report report(argc, argv, {"circles", "circles_10k", "mixed", "giants", "clusters", "sparse"});
    bool sound = run_case(report, "circles", {}, Peers::box2d_and_limit);
    sound &= run_case(report, "circles_10k", {.bodies = 10'000}, Peers::box2d_and_limit);
    sound &= run_case(report, "mixed", {.boxes = 1000}, Peers::box2d);
    sound &= run_case(report, "giants", {.giants = 10}, Peers::none);
    sound &= run_case(report, "clusters", {.clusters = 10, .side = 1e6f}, Peers::none);
    sound &= run_case(report, "sparse", {.side = 1e6f}, Peers::none);
    return sound ? 0 : 1;
}
