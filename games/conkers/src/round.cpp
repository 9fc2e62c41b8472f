#include "round.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "look.hpp"
#include "menus.hpp"

namespace conkers {
namespace {

constexpr Duration before_blow = 1100_ms;  // of the replay
constexpr Duration after_blow = 800_ms;    // until the round ends

Phrase about(const char* key, int seat) { return phrase(key, {{"name", phrase(animals.at(seat).name)}}); }

// Each animal, above a conker for each round that it has won.
void draw_score(Canvas& c, int winner, float risen) {
    const Party& party = c.shared<Party>();
    const std::vector<int> seats = party.seats(c.roster());
    const float count = static_cast<float>(seats.size());
    const float scale = std::min(hud_scale(c), field.w / 112 / count);
    const auto strip = c.transform(c.safe_area().at({0.5f, 1}) + Vec2{0, 260 * (1 - risen)}, {.scale = scale});
    c.rect({-2000, -92, 4000, 400}, {.color = palette::ink.faded(0.85f)});
    float x = -56 * (count - 1);
    for (const int seat : seats) {
        const float hop = seat == winner ? 9 * std::abs(sin(c.time().seconds() * 6)) : 0;
        draw_animal(c, seat, {x, -54 - hop}, {.scale = seat == winner ? 1.1f : 0.85f});
        for (int win = 0; win < party.goal; ++win) {
            const Vec2 pos{x + 10 * static_cast<float>(2 * win + 1 - party.goal), -16};
            c.circle(pos, 9, {.color = win < party.wins.at(seat) ? palette::gold : palette::cream.faded(0.2f)});
            if (win < party.wins.at(seat)) c.sprite("conker", pos, {.scale = 0.16f});
        }
        x += 112;
    }
}

}  // namespace

Round Round::next(Tick& t) {
    Party& party = t.shared<Party>();
    if (party.deck.empty()) {  // the plainest stage, and then the others by lot
        party.deck.resize(stage_names.size() - 1);
        std::iota(party.deck.begin(), party.deck.end(), 1);
        t.rng.shuffle(party.deck);
        party.deck.push_back(0);
    }
    const int stage = party.stage > 0 ? party.stage - 1 : party.deck.back();
    if (party.stage == 0) party.deck.pop_back();
    return {.seats = party.seats(t.roster()), .brawl = {.stage = stage}};
}

void Round::load(Tick& t) {
    brawl.start(t, seats, t.shared<Party>().skill);
    for (Balloon& balloon : brawl.balloons) balloon.person = t.shared<Party>().has_person(t.roster(), balloon.seat);
    t.play_music("music/polka", {.fade = 500_ms});
    t.bus("music") = {.fade = 400_ms};
}

void Round::update(Tick& t) {
    open_options(t);
    for (Balloon& balloon : brawl.balloons) balloon.person = t.shared<Party>().has_person(t.roster(), balloon.seat);
    const auto is_playing = [](const Balloon& balloon) { return balloon.person && balloon.alive(); };
    // Nobody wants to watch bots for long.
    if (std::ranges::any_of(brawl.balloons, &Balloon::person) && std::ranges::none_of(brawl.balloons, is_playing))
        brawl.wasps_at = std::min(brawl.wasps_at, brawl.age);

    const float before = brawl.age;
    brawl.step(t);
    for (const float beat : {-1.8f, -1.2f, -0.6f, 0.0f}) {
        if (before < beat && brawl.age >= beat) t.play(beat < 0 ? "count" : "go");
    }
    if (brawl.age > brawl.wasps_at && !t.is_playing(buzz)) buzz = t.play_loop("wasps", {.fade = 2_s});
    if (brawl.left() > 1) return;
    if (!ending) ending = t.after(after_blow);
    const int winner = std::ranges::find_if(brawl.balloons, &Balloon::alive)->seat;
    if (ending->done(t)) t.replace(Replay{.winner = winner}, transitions::fade(200_ms, palette::cream));
}

void Round::draw(Canvas& c) const {
    draw_brawl(c, brawl);
    const std::string name = stage_names.at(brawl.stage);
    const Vec2 middle = c.view.center();
    const float scale = hud_scale(c);
    if (brawl.age < 0) {
        caption(c, middle - Vec2{0, 60 * scale}, phrase(name), 60, palette::gold);
        caption(c, middle + Vec2{0, 10 * scale}, phrase(name + ".hint"), 24);
    } else if (brawl.age < 0.6f) {
        caption(c, middle, phrase("go"), 70 + 60 * brawl.age, palette::gold.faded(1 - brawl.age / 0.6f));
    } else if (brawl.age > brawl.wasps_at && brawl.age < brawl.wasps_at + 2 && !ending) {
        caption(c, middle - Vec2{0, 215 * scale}, phrase("wasps"), 36, palette::gold);
    }
    const auto me = std::ranges::find(brawl.balloons, c.local_player(), &Balloon::seat);
    const Vec2 foot = middle + Vec2{0, scale > 1 ? -520.0f : 222.0f};
    if (me == brawl.balloons.end()) return caption(c, foot, phrase("next_round"), 20);
    if (brawl.age < 1) caption(c, foot, how_to_play(c), 20);
    if (me->person && !me->alive() && !ending) caption(c, foot, phrase("ghost"), 20);
}

void Replay::load(Tick& t) {
    film = Playback::last(t, before_blow + after_blow, {.speed = 0.45f});
    t.shared<Party>().wins.at(winner) += 1;
    t.bus("music") = {.volume = 0.6f, .low_pass = 500, .fade = 300_ms};
    t.play("win");
}

void Replay::update(Tick& t) {
    open_options(t);
    if (film.position(t) >= before_blow && !std::exchange(popped, true)) {  // a playback has no sound of its own
        for (const char* name : {"pop", "deflate"}) t.play(std::string_view(name), {.pitch = 0.5f});
    }
    if (!film.done(t)) return;
    const Party& party = t.shared<Party>();
    if (party.wins.at(winner) >= party.goal) return t.replace(Champion{.winner = winner}, transitions::fade(400_ms));
    t.replace(Round::next(t), transitions::slide({-1, 0}, 350_ms));
}

void Replay::draw(Canvas& c) const {
    film.draw(c);
    const auto top = c.safe_area().at({0.5f, 0});
    const Color color = mix(animals.at(winner).color, palette::cream, 0.25f);
    c.rect(c.view, {.color = color, .outline = 8});
    caption(c, top + Vec2{0, 40 * hud_scale(c)}, about("wins", winner), 36, color);
    caption(c, top + Vec2{0, 80 * hud_scale(c)}, phrase("replay"), 18);
    // Only after the blow, which it might hide.
    draw_score(c, winner, clamped((film.position(c) - before_blow).seconds() * 7, 0, 1));
}

void Champion::load(Tick& t) const {
    t.stop_music(300_ms);
    t.bus("music") = {};
    t.play("fanfare");
}

void Champion::update(Tick& t) {
    if (t.tick % 12 == 0) {
        const Color color = t.rng.pick(animals).color;
        confetti.emit(t, t.rng.point_in(field),
                      {.count = 30, .life = 1500_ms, .speed = 240, .gravity = {0, 200}, .size = 10, .color = color});
    }
    if (t.time() > t.sound_length("fanfare")) t.play_music("music/waltz");
    if (t.time() > 5_s) t.pop(transitions::fade(400_ms));
}

void Champion::draw(Canvas& c) const {
    const float time = c.time().seconds();
    const Vec2 middle = c.view.center() - Vec2{0, 10};
    c.background(palette::ink);
    for (int ray = 0; ray < 12; ++ray) {
        const float angle = time * 0.3f + static_cast<float>(ray) * 30_deg;
        const std::array beam{middle, middle + direction(angle) * 2000, middle + direction(angle + 15_deg) * 2000};
        c.polygon(beam, {.color = animals.at(winner).color.faded(0.25f)});
    }
    confetti.draw(c);
    draw_animal(c, winner, middle, {.scale = 3.6f * hud_scale(c), .angle = 0.2f * sin(time * 4)});
    caption(c, middle - Vec2{0, 195 * hud_scale(c)}, about("champion", winner), 44, palette::gold);
    draw_score(c, winner, 1);
}

}  // namespace conkers
