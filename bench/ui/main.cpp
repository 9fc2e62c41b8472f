// What a screen costs: a whole tick with its hash, while the pointer moves, and then its drawing.
#include <rondo/sim.hpp>
#include <rondo/world/simulation.hpp>

#include "support/report.hpp"

namespace {

using namespace rondo;

constexpr int rounds = 301;
constexpr int ticks_a_round = 20;
constexpr double hundredth_of_a_tick = 1e6 / 60 / 100;

// 200 widgets, none of them hidden: a grid of 40 buttons that each hold a name, a number and a bar, and 39 texts.
struct Sheet {
    UiScreen ui;
    int presses = 0;

    void update(Tick& t) {
        UiBuilder screen = ui.update(t, {.text_size = 5});
        screen.grid(10, [&] {
            for (int cell = 0; cell < 40; ++cell) {
                const auto face = [&] { screen.text("Healing potion").text(format_text("{}", cell)).bar(0.5f); };
                presses += screen.button(face) ? 1 : 0;
            }
            for (int note = 0; note < 39; ++note)
                screen.text(format_text("A note that is long enough to wrap, {}", note));
        });
    }
    void draw(Canvas& c) const { ui.draw(c); }
};

template <int Count>
struct Rows {
    UiScreen ui;
    int presses = 0;

    void update(Tick& t) {
        UiBuilder screen = ui.update(t);
        screen.list(Count, [&](int row) { presses += screen.button(format_text("Row {}", row)) ? 1 : 0; });
    }
    void draw(Canvas& c) const { ui.draw(c); }
};

enum class Work : std::uint8_t { idle, pointing, drawing };

template <class Scene>
double microseconds(Work work) {
    const Sim<Scene> sim;
    detail::World world = detail::SimulationParts::world(sim);
    detail::InputFrame input{.view = {0, 0, 640, 360}};
    world.step(input);
    DrawList list;
    std::vector<double> samples;
    for (int round = 0; round < rounds; ++round) {
        const double start = bench::thread_seconds();
        for (int tick = 0; tick < ticks_a_round; ++tick) {
            if (work == Work::drawing) {
                list.begin({640, 360}, {input.view}, colors::black);
                world.draw(list, 1, nullptr);
                continue;
            }
            const auto along = static_cast<float>(tick);
            if (work == Work::pointing)
                input.use_player(0).pointer = {.pos = {200 + 12 * along, 100 + 4 * along},
                                               .wheel = {0, round % 2 == 0 ? -1.0f : 1.0f},
                                               .moved = true};
            world.step(input);
            RONDO_ASSERT(world.hash() != 0, "the hash is used, so that it is taken");
        }
        samples.push_back((bench::thread_seconds() - start) * 1e6 / ticks_a_round);
    }
    return bench::median(samples);
}

}  // namespace

int main(int argc, char** argv) {
    const bench::Report report(argc, argv, {"idle", "pointing", "drawing", "list"});
    for (const auto& [name, work] :
         {std::pair("idle", Work::idle), {"pointing", Work::pointing}, {"drawing", Work::drawing}}) {
        if (report.wants(name))
            report.print(name, "us",
                         {{"rondo", microseconds<Sheet>(work)}, {"limit", hundredth_of_a_tick, "1% of a tick"}});
    }
    if (report.wants("list")) {
        report.print("list", "us",
                     {{"rondo", microseconds<Rows<10'000>>(Work::pointing)},
                      {"limit", microseconds<Rows<100>>(Work::pointing), "a list of 100"}});
    }
}
