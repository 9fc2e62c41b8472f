#pragma once

#include <rondo/sim.hpp>
#include <rondo/world/stored_game.hpp>

namespace fuzz {

/// Its names are those of the game that made the seeds. Half of its types are not, so conversions run too.
struct Garden {
    static constexpr int rewind_ticks = 4;
    static constexpr rondo::Renamed renamed[] = {{"elm", "ash"}};

    struct Seed {
        static constexpr int saved_version = 1;
        enum class Kind { ash, oak };

        Kind kind = Kind::oak;
        rondo::Body body;

        void migrate(const rondo::SavedFields& old) { body.mass = old.get<float>("mass", 1); }
    };
    struct Letter {
        std::string text;
    };

    rondo::Entities<Seed> entities;
    rondo::Events<Letter> post;
    std::map<int, double> sun;
    rondo::Timer rain;
    rondo::ChunkedGrid<std::int16_t> soil{{5, 3}};
    rondo::Kept<std::int8_t> presses;
    std::vector<std::string> letter;

    void on(rondo::Tick& /*t*/, const Letter& /*letter*/) {}
};

/// Does all that the engine and the tools do with a stored game, short of running it.
inline void read_stored_game(rondo::ByteView stored) {
    using namespace rondo::detail;
    World game(list_scenes<Garden>(), {});
    if (game.restore(stored)) [[maybe_unused]]
        const auto again = game.store();
    if (const auto document = game_document(stored)) static_cast<void>(diff_games(*document, *document, 1));
}

}  // namespace fuzz
