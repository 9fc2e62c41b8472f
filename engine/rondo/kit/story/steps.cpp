#include <rondo/draw/canvas.hpp>
#include <rondo/kit/story/next_sign.hpp>
#include <rondo/kit/story/steps.hpp>
#include <rondo/kit/ui/widgets/style_sheet.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo::steps {
namespace {

bool any_player(const Tick& t, auto did) {
    for (int player = 0; player < max_players; ++player) {
        if (did(t.input.player(player))) return true;
    }
    return false;
}

}  // namespace

bool WaitForPress::update(const Tick& t) const {
    // A touch screen has no control for `confirm`.
    return any_player(t, [&](const Input& input) {
        const bool tapped = input.device() == InputDevice::touch && input.pointer.released;
        return input.pressed(action) || (action == "confirm" && tapped);
    });
}

void Play::start(Tick& t) const { t.play(sound); }

void Fade::start(const Tick& t) { timer = t.after(length); }

void Fade::draw(Canvas& c) const {
    const auto scope = c.scope();
    c.hud();
    c.rect(c.view.grown(1), {mix(from, to, timer.progress(c))});
}

void Say::start(const Tick& t) {
    if (letters_per_second <= 0) return;
    // Whether a press completes the line or closes it must not depend on the language in use.
    const int letters = t.assets.count_letters(text);
    typing = t.after(seconds(letters / double{letters_per_second}), Clock::unscaled);
}

bool Say::update(const Tick& t) {
    if (!any_player(t, [](const Input& input) { return input.pressed("confirm") || input.pointer.released; }))
        return false;
    return std::exchange(typing, {}).done(t);
}

void Say::draw(Canvas& c) const {
    const float em = text_size > 0 ? text_size : detail::text_size_for(c.view);
    const Rect room = c.view.grown(-0.75f * em);
    const float width = room.w < 34 * em ? room.w : 34 * em;
    TextOptions style{
        .size = em, .color = colors.accent, .align = TextAlign::start, .wrap = width - 3 * em, .font = font};
    const float heading = speaker.empty() ? 0 : 1.4f * em;
    const float lines = c.assets.measure(text, style).y;
    const float height = heading + (lines > 2.5f * em ? lines : 2.5f * em) + 1.4f * em;
    const Rect box{room.center().x - width / 2, room.max().y - height, width, height};

    const auto scope = c.scope();
    c.hud();
    detail::draw_panel(c, box, em, colors);
    const Vec2 corner = box.min() + Vec2{em, 0.7f * em};
    if (!speaker.empty()) c.text(corner, speaker, style);
    style.color = colors.text;
    style.reveal = typing.progress(c);
    c.text(corner + Vec2{0, heading}, text, style);
    if (typing.done(c)) detail::draw_next_sign(c, box.max() - Vec2{1.2f * em, 0.8f * em}, em, colors.accent);
}

void Ask::start(Tick& t) {
    RONDO_ASSERT(!answers.empty(), "the question '{}' has no answers; give it one at least",
                 std::string_view(question));
    static_cast<void>(choose(t));  // a new menu takes no input, and only lays out its rows
}

std::optional<int> Ask::choose(Tick& t) {
    std::optional<int> chosen;
    MenuBuilder rows = menu.update(t, options);
    if (!question.empty()) rows.label(question);
    for (int index = 0; index < std::ssize(answers); ++index) {
        if (rows.button(answers[index])) chosen = index;
    }
    return chosen;
}

}  // namespace rondo::steps
