#include "menus.hpp"

#include <algorithm>

#include "look.hpp"
#include "round.hpp"

namespace conkers {
namespace {

UiOptions screen_style(Vec2 anchor) {
    return {.theme = "theme", .anchor = anchor, .portrait_scale = 2, .text_size = 20, .colors = palette::menu};
}

MenuOptions menu_style(const char* title) {
    return {.title = phrase(title),
            .text_size = 22,
            .colors = palette::menu,
            .move_sound = "move",
            .press_sound = "press",
            .portrait_scale = 2};
}

// A player's keys, such as WASD, or nothing.
std::string keys_of(const Canvas& c, int seat) {
    std::string keys;
    for (const AxisSide side : {AxisSide::up, AxisSide::left, AxisSide::down, AxisSide::right})
        keys += c.control_label("move", {.side = side, .player = seat});
    return keys;
}

// What flies a seat, for its card.
Phrase pilot_of(const Canvas& c, int seat) {
    if (!c.shared<Party>().has_person(c.roster(), seat)) return phrase("bot");
    if (c.roster().online()) return phrase(std::ranges::contains(c.match().players, seat) ? "you" : "friend");
    if (c.device(seat) == InputDevice::touch) return phrase("you");
    if (c.device(seat) == InputDevice::gamepad) return phrase("gamepad");
    const std::string keys = keys_of(c, seat);
    return keys.empty() ? phrase("no_gamepad") : Phrase(keys + " + " + c.control_label("fire", {.player = seat}));
}

Brawl demonstration(Tick& t) {
    Brawl brawl{.stage = t.rng.integer(0, 5), .volume = 0.25f, .age = 0};
    brawl.start(t, {0, 1, 2, 3, 4, 5, 6, 7}, Skill::gentle);
    return brawl;
}

}  // namespace

void open_options(Tick& t) {
    for (int seat = 0; seat < max_players; ++seat) {
        if (!t.input.player(seat).pressed("pause")) continue;
        const auto theirs = t.for_player(seat);
        t.push(Options{});
        if (!t.roster().online()) return;
    }
    if (!t.replies<replies::FocusLost>().empty() && t.world().find<Round>() != nullptr) t.push(Options{});
}

Phrase how_to_play(const Canvas& c) {
    return c.device(c.local_player()) == InputDevice::touch ? phrase("how.touch") : phrase("how");
}

void Title::load(Tick& t) {
    t.play_music("music/waltz", {.fade = 500_ms});
    brawl = demonstration(t);
    update(t);
}

void Title::update(Tick& t) {
    if (brawl.left() == 1 && brawl.shake.done(t)) brawl = demonstration(t);
    brawl.step(t);
    UiBuilder screen = ui.update(t, screen_style({0.5f, 0.85f}));
    screen.panel({.width = 260}, [&] {
        if (screen.button(phrase("play")) || t.roster().online()) t.replace(Lobby{}, transitions::fade(250_ms));
        if (screen.button(phrase("online"))) t.push(Online{});
        if (screen.button(phrase("options"))) t.push(Options{});
        if (screen.button(phrase("quit"))) t.quit();
    });
}

void Title::draw(Canvas& c) const {
    draw_brawl(c, brawl);
    const Vec2 top = c.view.at({0.5f, 0.17f});
    caption(c, top + Vec2{0, 4 * sin(c.time().seconds() * 2)}, "Conkers", 110, palette::gold);
    caption(c, top + Vec2{0, 82 * hud_scale(c)}, phrase("tagline"), 24);
    ui.draw(c);
}

void Lobby::load(Tick& t) {
    t.play_music("music/waltz", {.fade = 500_ms});
    t.bus("music") = {};
    update(t);
}

void Lobby::update(Tick& t) {
    Party& party = t.shared<Party>();
    const bool online = t.roster().online();
    if (online) open_options(t);
    if (!online) t.set_local_players(party.people);
    for (int seat = 0; seat < max_players; ++seat) {
        if (!t.input.player(seat).pressed("fire")) continue;
        hops.at(seat) = t.after(350_ms);
        t.play("squeak", {.pitch = 0.85f + 0.06f * static_cast<float>(seat)});
        if (!online) party.people = std::max(party.people, seat + 1);
    }
    std::vector<Phrase> stages{phrase("all_stages")};
    for (const char* name : stage_names) stages.push_back(phrase(name));

    UiBuilder screen = ui.update(t, screen_style({0.5f, 0.4f}));
    screen.grid(0, {.width = UiBox::fill}, [&] {
        for (int seat = 0; seat < max_players; ++seat)
            screen.drawing("seat", {.width = 100, .height = 124, .key = seat});
    });
    screen.column({.align = UiAlign::center}, [&] {
        screen.panel({.width = 440, .align = UiAlign::start}, [&] {
            if (screen.button(phrase("start"))) {
                party.wins = {};
                t.push(Round::next(t), transitions::fade(300_ms));
            }
            if (!online) screen.slider(phrase("people"), party.people, 1, max_players);
            screen.slider(phrase("balloons"), party.size, 2, max_players);
            screen.choice(phrase("bots"), party.skill, {phrase("gentle"), phrase("fair"), phrase("fierce")});
            screen.slider(phrase("goal"), party.goal, 1, 5);
            screen.choice(phrase("stage"), party.stage, stages);
            if (screen.button(phrase(online ? "invite" : "online"))) t.push(Online{});
            if (!online && (screen.button(phrase("back")) || screen.pressed("back")))
                t.replace(Title{}, transitions::fade(250_ms));
        });
    });
}

void Lobby::on(Tick& t, Abandon /*abandon*/) const {
    if (!t.roster().online() || t.player() == t.roster().host) t.pop_to<Lobby>(transitions::fade(300_ms));
}

void Lobby::draw(Canvas& c) const {
    const float side = 1.01f * std::max(c.view.w / field.w, c.view.h / field.h);
    c.sprite("backdrops/orchard", c.view.center(), {.tint = rgb(0x9888A8), .size = field.size() * side});
    const Party& party = c.shared<Party>();
    ui.draw(c, [&](const UiDrawing& card) {
        const int seat = card.key;
        const bool person = party.has_person(c.roster(), seat);
        const bool plays = person || seat < party.size;
        const float scale = card.area.h / 124;
        c.rect(card.area, {.color = palette::menu.panel.faded(plays ? 1 : 0.35f), .corner = 12});
        if (person) c.rect(card.area, {.color = animals.at(seat).color, .outline = 3 * scale, .corner = 12});
        const float hop = sin(hops.at(seat).progress(c) * pi);
        draw_animal(c, seat, card.area.at({0.5f, 0.45f - hop / 12}),
                    {.scale = (1.2f + hop / 5) * scale, .alpha = plays ? 1 : 0.25f});
        if (plays) caption(c, card.area.at({0.5f, 0.86f}), pilot_of(c, seat), 13 * scale / hud_scale(c));
    });
    const bool waits = c.roster().online() && c.local_player() != c.roster().host;
    const Vec2 foot = c.safe_area().at({0.5f, 1}) - Vec2{0, 20 * hud_scale(c) * hud_scale(c)};
    caption(c, foot, waits ? phrase("lobby.waiting") : how_to_play(c), 18);
}

void Options::update(Tick& t) {
    if (sure.is_open()) {
        if (!sure.confirmed(t)) return;
        t.send(Abandon{});
        return t.pop();
    }
    MenuBuilder rows = menu.update(t, menu_style("options"));
    if (rows.button(phrase("back")) || rows.pressed("back") || rows.pressed("pause")) t.pop();
    if (float level = t.volume("music"); rows.slider(phrase("music"), level)) t.set_volume("music", level);
    if (float level = t.volume("effects"); rows.slider(phrase("effects"), level)) t.set_volume("effects", level);
    rows.toggle(phrase("shake"), t.shared<Comfort>().shake);
    if (bool full = t.fullscreen(); rows.toggle(phrase("fullscreen"), full)) t.set_fullscreen(full);
    if (rows.button(phrase("language"))) {  // not a choice, whose arrows would change places on reaching Arabic
        const auto all = t.assets.languages();
        const auto next = std::ranges::upper_bound(all, t.assets.language());
        t.set_language(next == all.end() ? all.front() : *next);
    }
    const MatchRoster& roster = t.roster();
    if (roster.online() && rows.button(phrase("online"))) t.replace(Online{});
    const bool in_match = t.world().find<Round>() != nullptr || t.world().find<Replay>() != nullptr;
    if (in_match && (!roster.online() || t.player() == roster.host) && rows.button(phrase("abandon")))
        sure.ask(t, {phrase("abandon.sure"), phrase("yes"), phrase("no")}, menu_style("abandon"));
}

void Options::draw(Canvas& c) const {
    c.background(palette::ink.faded(0.7f));
    if (sure.is_open()) return sure.draw(c);
    menu.draw(c);
}

void Online::update(Tick& t) {
    const auto say = [](const char* key) { return phrase(std::string("lobby.") + key); };
    const LobbyWords words{say("host"),    say("address"),    say("invitation"), say("join"),     say("watch"),
                           phrase("back"), say("connecting"), say("cancel"),     phrase("start"), say("waiting"),
                           say("copy"),    say("copied"),     say("locked"),     say("leave"),    say("player"),
                           phrase("you"),  say("is_host"),    say("is_away"),    say("remove")};
    const int people = t.world().shared<Party>().people;
    if (lobby.update(t, {menu_style("online"), words, false, people}) == OnlineLobby::Choice::back) t.pop();
}

void Online::draw(Canvas& c) const {
    c.background(palette::ink.faded(0.85f));
    lobby.draw(c);
}

}  // namespace conkers
