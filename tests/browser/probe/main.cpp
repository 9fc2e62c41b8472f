// A game that says on its log what it is told, and does one thing for each key.
#include <rondo/rondo.hpp>
using namespace rondo;

namespace {

struct Say {
    std::string line;
};

struct Visits {
    static constexpr SharedFor shared_for = SharedFor::profile;
    int count = 0;
};

struct Note {
    int number = 0;
};

// Too large for the page's journal.
struct Ballast {
    std::vector<std::uint32_t> words;

    static Ballast made() {
        Ballast ballast;
        for (std::uint32_t i = 0; i < 1'500'000; ++i) ballast.words.push_back(i * 2'654'435'761U);
        return ballast;
    }
};

struct Probe {
    Vec2 move;
    Vec2 aim;
    Rect view;
    std::optional<detail::TextEdit> field;
    bool typing = false;
    bool secret = false;
    bool tells_label = false;
    bool tells_blend = false;
    bool awaits_group = false;
    bool heavy = false;
    int saves = 0;
    int ticks = 0;

    void load(Tick& t) { t.play_loop("music/motor", {.pan = 1}); }

    // Once it has saved, it saves as it ends too.
    void destroy(Tick& t) const {
        if (saves > 0) t.save_value("last", Note{ticks});
        if (heavy) t.save_value("ballast", Ballast::made());
    }

    void update(Tick& t) {
        const auto say = [&]<class... Args>(fmt::format_string<Args...> format, Args&&... args) {
            t.emit(Say{format_text(format, std::forward<Args>(args)...)});
        };
        if (++ticks == 1) say("visits {}", t.shared<Visits>().count);
        if (ticks <= 20) {
            for (int i = 0; i < 100; ++i) t.play("zap", {.pan = -1});
            if (ticks == 20) say("2000 shots");
        }

        if (std::exchange(move, t.input.axis("move")) != move) say("move {:.1f} {:.1f}", move.x, move.y);
        if (std::exchange(aim, t.input.axis("aim")) != aim) say("aim {:.1f} {:.1f}", aim.x, aim.y);
        if (std::exchange(view, t.view) != view) say("view {:.0f}x{:.0f}", view.w, view.h);
        if (t.input.pointer.pressed) say("pointer {:.0f} {:.0f}", t.input.pointer.pos.x, t.input.pointer.pos.y);
        if (t.input.pointer.wheel.y != 0) say("wheel {:.0f}", t.input.pointer.wheel.y);
        if (t.input.pressed("fire")) say("fire");
        if (t.input.pressed("tell")) say("ticks {}", ticks);

        if (t.input.pressed("label")) tells_label = true;
        if (t.input.pressed("blend")) tells_blend = true;

        if (t.input.pressed("back")) typing = !typing;
        if (t.input.pressed("secret")) secret = !secret;
        if (typing) t.text_entry({10, 10, 100, 20});
        if (secret) t.secret_entry("password", {10, 10, 100, 20});
        if (t.input.pressed("back")) say("typing {}", typing);
        for (const char c : t.input.text.typed) say("typed {:02x}", static_cast<unsigned char>(c));

        if (t.input.pressed("field")) field.emplace();
        if (field) {
            const std::string before = detail::edited_text(*field);
            static_cast<void>(detail::edit_text(*field, t, t.input, {.limit = 20, .box = {10, 10, 100, 20}}));
            if (detail::edited_text(*field) != before) say("field [{}]", detail::edited_text(*field));
        }

        if (t.input.pressed("visit")) say("visits {}", ++t.shared<Visits>().count);
        if (t.input.pressed("save")) t.save_value("Slot/1", Note{++saves});
        if (t.input.pressed("heavy")) heavy = true;
        if (t.input.pressed("load")) {
            t.load_value<Note>("Slot/1");
            t.list_slots();
        }
        for (const auto& saved : t.replies<replies::SlotSaved>()) say("saved [{}]", saved.error);
        for (const auto& note : t.replies<replies::SlotValue<Note>>()) say("note {}", note.value.number);
        for (const auto& list : t.replies<replies::SlotList>()) {
            for (const std::string& slot : list.slots) say("slot {}", slot);
        }

        if (t.input.pressed("group")) {
            t.load_group("far");
            awaits_group = true;
        }
        if (t.assets.loaded("far") && std::exchange(awaits_group, false)) {
            t.play("far/chime", {.pan = -1});
            say("group loaded");
        }
        if (t.input.pressed("german")) t.set_language("de");
        if (t.input.pressed("fullscreen")) t.set_fullscreen(true);
        if (t.input.pressed("quit")) t.quit();
        RONDO_ASSERT(!t.input.pressed("crash"), "the probe was told to crash");
        if (t.input.pressed("trap")) {
            t.shared<Visits>().count = -1;  // by a tick that never ends, so it must not be stored
            __builtin_trap();
        }
    }

    void draw(Canvas& c) const {
        c.rect({100, 100, 200, 100}, {rgb(0x292929)});
        c.text({400, 200}, "Probe");
        if (tells_blend) log_line("between ticks: {}", c.time() % (1_s / 60) != Duration{});
        if (tells_label) log_line("up is {}", c.control_label("move", {AxisSide::up}));
    }
};

}  // namespace

int main(int argc, char** argv) {
    const std::vector<ActionSpec> actions{
        {"tell", {Keyboard::t}},  {"label", {Keyboard::l}},      {"blend", {Keyboard::b}},  {"visit", {Keyboard::v}},
        {"save", {Keyboard::f5}}, {"load", {Keyboard::f9}},      {"group", {Keyboard::g}},  {"quit", {Keyboard::q}},
        {"crash", {Keyboard::c}}, {"fullscreen", {Keyboard::f}}, {"german", {Keyboard::n}}, {"secret", {Keyboard::f2}},
        {"trap", {Keyboard::x}},  {"heavy", {Keyboard::h}},      {"field", {Keyboard::f4}},
    };
    const auto log = [](const Say& say) { log_line("{}", say.line); };
    return run<Probe>(argc, argv,
                      {.title = "<b>Probe</b> & co",
                       .id = "probe",
                       .scale_mode = scale_modes::expand,
                       .background = rgb(0x292929),
                       .actions = actions,
                       .handlers = {handle<Say>(log)}});
}
