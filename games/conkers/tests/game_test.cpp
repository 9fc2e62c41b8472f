// Plays the game with no window. `conkers_rules PAK ROUNDS` plays that many on each stage, for the README's table.
#include "game.hpp"

#include <algorithm>
#include <cstdlib>

using namespace conkers;

namespace {

// A round of bots, in the seats from 0.
Game round_on(const Catalog& assets, int stage, int players, int seed) {
    Round round{.brawl = {.stage = stage}};
    for (int seat = 0; seat < players; ++seat) round.seats.push_back(seat);
    Game game{round, {.size = {960, 540}, .assets = assets, .seed = static_cast<std::uint64_t>(seed)}};
    game.edit_shared<Party>().people = 0;
    return game;
}

// Plays until one is left, and gives that one's start.
int finish(Game& game) {
    const Brawl& brawl = game.scene<Round>().brawl;
    const auto is_over = [&] {
        for (const Balloon& balloon : brawl.balloons)
            RONDO_ASSERT(!balloon.alive() || field.contains(balloon.body.pos), "out of {}", stage_names[brawl.stage]);
        return brawl.left() == 1;
    };
    RONDO_ASSERT(game.tick_until(is_over, 45 * 60), "a round in {} is stuck", stage_names[brawl.stage]);
    return static_cast<int>(std::ranges::find_if(brawl.balloons, &Balloon::alive) - brawl.balloons.begin());
}

void bots_finish_rounds_on_every_stage(const Catalog& assets, int rounds) {
    for (int stage = 0; stage < std::ssize(stage_names); ++stage) {
        for (const int players : {2, 4, 8}) {
            std::vector<float> lengths;
            std::array<int, 4> wins{};
            for (int seed = 0; seed < rounds; ++seed) {
                Game game = round_on(assets, stage, players, seed);
                wins.at(finish(game) / 2) += 1;
                lengths.push_back(game.scene<Round>().brawl.age);
            }
            std::ranges::sort(lengths);
            log_line("{:8} {} bots: {:4.1f} to {:4.1f} s, median {:4.1f}; wins by pair of starts {} {} {} {}",
                     stage_names[stage], players, lengths.front(), lengths.back(), lengths[lengths.size() / 2], wins[0],
                     wins[1], wins[2], wins[3]);
        }
    }
}

void a_throw_costs_a_life_and_a_dangling_conker_does_not(const Catalog& assets) {
    for (const bool throws : {false, true}) {
        Game game = round_on(assets, 0, 2, 1);
        game.edit_shared<Party>().people = 2;
        Brawl& brawl = game.scene<Round>().brawl;
        const Vec2 spot{400, 260};
        for (const int i : {0, 1}) {
            brawl.balloons[i].body.place(spot + Vec2{i == 0 ? 0.0f : 200.0f, 0});
            brawl.conkers[i].body.place(brawl.balloons[i].body.pos + Vec2{0, 60});
        }
        brawl.age = 0;
        for (Balloon& balloon : brawl.balloons) balloon.safe = {};
        brawl.balloons[0].facing = {1, 0};
        VirtualInput hands = game.input().player(brawl.balloons[0].seat);
        if (throws) hands.press("fire");
        if (!throws) hands.axis("move", {0.6f, -0.15f});
        game.tick(50);
        hands.release("fire");
        game.tick(40);
        RONDO_ASSERT(brawl.balloons[1].lives == (throws ? 2 : 3), "it has {} lives", brawl.balloons[1].lives);
        RONDO_ASSERT(brawl.balloons[0].lives == 3, "its own conker hurt it");
    }
}

void a_saved_or_rolled_back_round_goes_on_alike(const Catalog& assets) {
    for (int stage = 0; stage < std::ssize(stage_names); ++stage) {
        Game game = round_on(assets, stage, 8, 7);
        game.tick(400);
        const Game snapshot = game;
        Game loaded = round_on(assets, 0, 2, 0);
        RONDO_ASSERT(loaded.load(game.save()).has_value(), "a save of {} does not load", stage_names[stage]);
        Game guessed = game;
        guessed.edit_shared<Party>().people = 8;
        guessed.tick(12);
        guessed = snapshot;
        for (Game* each : {&game, &loaded, &guessed}) each->tick(90);
        RONDO_ASSERT(loaded.hash() == game.hash() && guessed.hash() == game.hash(), "{} differs", stage_names[stage]);
    }
}

void a_match_goes_from_the_title_to_a_champion_and_back(const Catalog& assets) {
    Game game({.size = {960, 540}, .assets = assets});
    game.edit_shared<Party>() = {.size = 2, .goal = 2};
    const auto play_until = [&]<class Scene>(const Scene* /*which*/) {
        const auto there = [&] { return autopilot(game, game.input()), game.top<Scene>() != nullptr; };
        RONDO_ASSERT(game.tick_until(there, 3 * 60 * 60), "the match is stuck at tick {}", game.ticks());
        game.tick(40);
    };
    play_until(game.top<Replay>());
    RONDO_ASSERT(game.draw().says("wins") && !game.draw().sprites("backdrops/orchard").empty(), "there is no replay");
    play_until(game.top<Champion>());
    RONDO_ASSERT(game.shared<Party>().wins[game.scene<Champion>().winner] == 2, "the champion has not won twice");
    play_until(game.top<Lobby>());
    play_until(game.top<Round>());
    RONDO_ASSERT(std::ranges::max(game.shared<Party>().wins) == 0, "a new match has the old score");

    game.input().tap("pause");
    game.tick(2);
    game.press("abandon");
    game.tick(40);
    game.press("yes");
    game.tick(40);
    RONDO_ASSERT(game.top<Lobby>() != nullptr, "ending the match does not lead to the lobby");
}

void a_friend_takes_over_a_bot_and_hands_it_back(const Catalog& assets) {
    using enum PlayerPresence;
    Game game = round_on(assets, 0, 4, 1);
    const auto people_with = [&](PlayerPresence friend_is) {
        game.set_roster({{here, friend_is}});
        game.tick();
        return std::ranges::count_if(game.scene<Round>().brawl.balloons, &Balloon::person);
    };
    RONDO_ASSERT(people_with(none) == 1 && people_with(here) == 2 && people_with(away) == 1, "the wrong one flies");
}

void the_couch_goes_online_together(const Catalog& assets) {
    Game game({.size = {960, 540}, .assets = assets});
    game.edit_shared<Party>().people = 3;
    game.press("online");
    game.tick(2);
    game.press("lobby.host");
    const auto asked = game.requests<requests::HostMatch>();
    RONDO_ASSERT(asked.size() == 1 && asked[0].options.local_players == 3, "some are left behind");
}

}  // namespace

int main(int argc, char** argv) {
    RONDO_ASSERT(argc > 1, "give the path of the game's assets.pak");
    const Expected<Catalog> assets = open_assets(argv[1]);
    if (!assets) exit_with(assets.error());
    bots_finish_rounds_on_every_stage(*assets, argc > 2 ? static_cast<int>(std::strtol(argv[2], nullptr, 10)) : 1);
    a_throw_costs_a_life_and_a_dangling_conker_does_not(*assets);
    a_saved_or_rolled_back_round_goes_on_alike(*assets);
    a_match_goes_from_the_title_to_a_champion_and_back(*assets);
    a_friend_takes_over_a_bot_and_hands_it_back(*assets);
    the_couch_goes_online_together(*assets);
}
