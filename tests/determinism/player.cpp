// Runs on every target of `./dev check determinism`, in a folder that has arena.replay, and arena.pak and text.pak
// uncompressed.
//
//   record          makes the other recordings
//   play TARGET     plays them all, as that target, and leaves saves
//   resume TARGET   goes on from the saves that a target left

#include <cstdio>

#include <rondo/platform/files.hpp>

#include "arena/game.hpp"
#include "determinism/foreign_names.hpp"
#include "determinism/menagerie.hpp"
#include "determinism/sweep.hpp"
#include "determinism/trial.hpp"
#include "determinism/typesetting.hpp"
#include "physics/quarry.hpp"
#include "physics/scrapyard.hpp"
#include "physics/skirmish.hpp"

namespace {

using namespace rondo;

struct Physics {
    test::Skirmish skirmish{.population = 30};

    void update(Tick& /*t*/) { skirmish.tick(); }
};

struct Heap {
    test::Quarry quarry;

    void update(Tick& /*t*/) { quarry.tick(); }
};

struct Rigid {
    test::Scrapyard yard{.population = 30};

    void update(Tick& /*t*/) { yard.tick(); }
};

Catalog assets_in(const std::string& path) {
    auto assets = platform::read_file(path, detail::Pak::max_size)
                      .and_then([&](Bytes file) { return detail::Pak::open(std::move(file), path); })
                      .and_then(Catalog::open);
    if (!assets) exit_with(assets.error());
    return *std::move(assets);
}

}  // namespace

int main(int argc, char** argv) {
    const std::string command = argc > 1 ? argv[1] : "";
    const std::string target = argc > 2 ? argv[2] : "";
    const test::Trial sweep(Sim<test::Sweep>(), "sweep");
    const test::Trial physics(Sim<Physics>(), "physics");
    const test::Trial heap(Sim<Heap>(), "heap");
    const test::Trial rigid(Sim<Rigid>(), "rigid");
    const test::Trial menagerie(Sim<test::Menagerie>(), "menagerie");
    const test::Trial text(Sim<test::Typesetting>({.assets = assets_in("text.pak")}), "text");
    const test::Trial game(arena::Game({.actions = arena::actions(), .assets = assets_in("arena.pak")}), "arena");

    int status = 0;
    const auto report = [&](const char* what, const Expected<>& outcome) {
        if (outcome) return;
        std::fprintf(stderr, "%s: %s\n", what, outcome.error().message.c_str());
        status = 1;
    };
    if (command == "record") {
        report("sweep", sweep.record(400, 1));
        report("menagerie", menagerie.record(100, 1));
        report("text", text.record(1000, 10));
        report("physics", physics.record(3600, 10));
        report("heap", heap.record(150, 10));
        report("rigid", rigid.record(900, 10));
    } else if ((command == "play" || command == "resume") && !target.empty()) {
        const auto act = command == "play" ? &test::Trial::play : &test::Trial::resume;
        // The sweep's saves would only have it run again, several times over.
        if (command == "play") report("sweep", sweep.play(target));
        report("menagerie", (menagerie.*act)(target));
        report("text", (text.*act)(target));
        report("physics", (physics.*act)(target));
        report("heap", (heap.*act)(target));
        report("rigid", (rigid.*act)(target));
        report("arena", (game.*act)(target));
        if (command == "play") report("files", test::try_foreign_names(target));
    } else {
        log_line("usage: determinism_player record | play TARGET | resume TARGET");
        return 2;
    }
    return status;
}
