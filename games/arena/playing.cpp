#include "arena/playing.hpp"

#include <algorithm>

#include "arena/scores.hpp"

namespace arena {
namespace {

enum class FormerHands : std::uint8_t { keys, mouse, pad, touch };

// Somewhere that is clear of the blocks, if a few tries find such a place.
Vec2 open_spot(Rng& rng, const Level& level) {
    const Rect room = level.floor.grown(-200);
    Body spot{.pos = rng.point_in(room), .radius = 80};
    const auto touches = [&](const Body& block) { return touching(spot, block); };
    for (int tries = 0; tries < 20 && std::ranges::any_of(level.blocks(), touches); ++tries)
        spot.pos = rng.point_in(room);
    return spot.pos;
}

}  // namespace

void Playing::load(Tick& t) {
    const auto usable = check_tables(t.data<Breeds>("breeds"), t.data<Weapons>("weapons"), t.data<Upgrades>("upgrades"),
                                     t.data<Campaign>("waves"));
    if (!usable) exit_with(usable.error());

    first_tick = t.tick;
    if (mode != Mode::demo && t.roster().online()) {
        follow_roster(t);
    } else {
        t.set_local_players(players);
        for (int player = 0; player < players; ++player)
            entities.add(Ship{.player = player, .shield = t.after(1500_ms)});
    }
    if (mode == Mode::demo) waves.number = 3;
    start_wave(t);
    aim_camera(t);
    if (mode != Mode::demo) return;

    // The title opens on a fight that is already under way.
    loadout.barrels = 1;
    for (const Squad& squad : waves.waiting) add_enemy(t, squad.breed, open_spot(t.rng, level)).age = 1;
    t.push(Title{});
}

void Playing::update(Tick& t) {
    collide(t);
    aim_camera(t);
    if (!over) run_wave(t);
    if (mode == Mode::demo) return;

    for (int player = 0; player < max_players; ++player) {
        if (player > 0 && !t.roster().has(player)) continue;
        std::int64_t& best = t.shared<Records>(player).best_score;
        best = std::max(best, score);
    }
    if (over) return;
    if (online || t.roster().online()) follow_roster(t);
    if (opens_lobbies(t)) return;
    // A press in the first moment outran the title's news of a saved game, and so its question.
    if (std::ranges::any_of(t.replies<replies::SlotList>(), has_saved_game)) {
        over = true;
        return show_title(t);
    }
    if (!t.replies<replies::SlotLoaded>().empty()) {
        t.set_time_scale(0.25f, 1200_ms);
        banner = {"GET READY", "", palette::ship, t.after(1200_ms, Clock::unscaled)};
    }
    if (asks_to_pause(t.input) || !t.replies<replies::FocusLost>().empty()) t.push(Paused{});
}

// A game whose score is yet to be entered ends only with its window or its tab, and then it is suspended.
void Playing::destroy(Tick& t) const {
    if (mode != Mode::demo && !online && (!over || events.pending<End>())) t.save_game(suspended_slot);
}

// A ship for each of the first four players of a match. Once that is over, only the host's is left.
void Playing::follow_roster(Tick& t) {
    online = true;
    const auto plays = [&](int player) { return t.roster().online() ? t.roster().has(player) : player == 0; };
    std::array<bool, max_players> flies{};
    entities.pool<Ship>().each([&](const Ship& ship, Id<Ship> id) {
        if (plays(ship.player)) {
            flies.at(ship.player) = true;
        } else {
            explode(t, ship.body.pos, 40, ship.color());
            entities.remove(id);
        }
    });
    players = static_cast<int>(std::ranges::count(flies, true));
    for (int player = 0; player < max_players && players < Ship::most; ++player) {
        if (!plays(player) || flies.at(player)) continue;
        Ship ship{.player = player, .shield = t.after(waves.number == 0 ? 1500_ms : 3_s)};
        if (waves.number > 0) ship.place(t.data<TileMap>(level.map).object("Start").pos);
        entities.add(ship);
        players += 1;
    }
}

void Playing::start_wave(Tick& t) {
    waves.advance(t, mode, players);
    const AssetId map = level_for(t.data<Campaign>("waves"), waves.number);
    const TileMap& tiles = t.data<TileMap>(map);
    banner = {format_text("WAVE {}", waves.number), "", palette::gold, t.after(1800_ms, Clock::unscaled)};
    if (map != level.map) {
        level = Level::open(t.assets, map);
        contacts = {};
        entities.pool<Crate>().clear();
        for (int place = 0; Ship& ship : entities.pool<Ship>()) {
            ship.place(tiles.object("Start").pos + Vec2{static_cast<float>(100 * place++ - 50 * (players - 1)), 0});
        }
        banner.detail = tiles.properties.as<Theme>().title;
    }

    // From the second wave on, each player is offered a weapon other than their own.
    const auto weapons = static_cast<int>(t.data<Weapons>("weapons").size());
    for (const Ship& ship : entities.pool<Ship>()) {
        if (waves.number == 1 || weapons == 1) break;
        const int other = (ship.weapon + t.rng.integer(1, weapons - 1)) % weapons;
        entities.add(Crate{open_spot(t.rng, level), other, t.after(14_s)});
    }
    if (mode == Mode::demo) return;
    t.play("wave");
    t.play_music("music/battle", {.fade = 600_ms});
}

void Playing::run_wave(Tick& t) {
    if (is_crowded() || waves.cleared) return;
    if (const auto squad = waves.take_squad(t, enemies_alive())) bring_in(t, *squad);
    if (!waves.waiting.empty() || enemies_alive() > 0) return;

    waves.cleared = true;
    entities.pool<Shot>().clear();
    if (mode == Mode::campaign && waves.number == std::ssize(t.data<Campaign>("waves").waves)) {
        return finish(t, true, ship_near({}));
    }
    banner = {"CLEAR", "", palette::gem, t.after(1400_ms, Clock::unscaled)};
    events.send(t, 1500_ms, Cleared{});
    if (mode != Mode::demo) t.play("clear");
}

void Playing::on(Tick& t, Cleared /*cleared*/) {
    if (mode != Mode::demo) {
        return t.push(Choosing{.taken = upgrades, .changes_level = waves.number % Campaign::waves_per_level == 0});
    }
    waves.number %= 2 * Campaign::waves_per_level;  // the bot has no upgrades, so it keeps to the easier waves
    start_wave(t);
}

void Playing::on(Tick& t, Choosing::Result choice) {
    if (choice.leaving) return on(t, *choice.leaving);
    upgrades.push_back(choice.upgrade);
    loadout.add(t.data<Upgrades>("upgrades").at(choice.upgrade).gain);
    start_wave(t);
    if (!online) t.save_game(suspended_slot);  // against a crash, which runs no `destroy`
}

void Playing::on(Tick& t, Paused::Result leaving) {
    over = true;
    if (leaving.suspended) return show_title(t);
    on(t, End{});
}

// The last moment, in slow motion and from close by.
void Playing::finish(Tick& t, bool won, Vec2 where) {
    over = true;
    focus = where;
    close_up = t.tween(0, 1, 1500_ms, Ease::out_cubic, {.clock = Clock::unscaled});
    t.set_time_scale(0.2f);
    t.stop_music(1_s);
    t.play(won ? AssetId("victory") : AssetId("death"), {.priority = 2});
    events.send(t, 1800_ms, End{won}, Clock::unscaled);
}

void Playing::on(Tick& t, End end) {
    const Outcome outcome{score, waves.number, mode, players, end.won, kills, t.time()};
    Records& records = t.shared<Records>();
    t.emit(outcome);

    const Playback last_moments = Playback::since(t, std::max(first_tick + 300, t.tick) - 300);
    t.push(GameOver{outcome, records.enter(t, outcome, Playback::since(t, first_tick)), last_moments});
    if (!online) t.delete_slot(suspended_slot);
    if (loadout.lives == 0) t.push(Watching{last_moments, "REPLAY"}, transitions::fade(300_ms, palette::night));
}

void Playing::draw(Canvas& c) const {
    c.background(palette::night);
    c.camera(framed(rig.at(c, c.shared<Comfort>().shake), c.view));
    level.paint(c);
    sparks.draw(c);
    if (mode != Mode::demo) draw_hud(c, *this);
}

// Version 0 also kept each player's device, for the hints.
void Playing::migrate(const SavedFields& old) {
    const bool by_mouse = old.get<FormerHands>("hands") == FormerHands::mouse;
    for (Ship& ship : entities.pool<Ship>()) ship.mouse_aims = by_mouse && ship.player == 0;
    std::ignore = old.get<bool>("second_has_pad");
}

bool is_flying(const Simulation& game) {
    const auto* playing = game.top<Playing>();
    return playing != nullptr && !playing->over;
}

float axis_angle(const Simulation& game, Rect view) { return game.top<Playing>() != nullptr ? turn_in(view) : 0; }

}  // namespace arena
