#include <algorithm>
#include <cmath>

#include <rondo/kit/dialogue/dialogue_box.hpp>
#include <rondo/kit/story/next_sign.hpp>
#include <rondo/kit/ui/menu_layout.hpp>

namespace rondo {
namespace {

// By the speaker's name as the writer has it, so that it is the same in every language. Empty if there is none.
std::string portrait_for(const DialogueLine& line, const Catalog& assets, const std::string& folder) {
    const std::string who(line.tag("portrait").value_or(line.localized(assets, {}).speaker));
    for (const std::string& name : {folder + who, folder + lower_case(who)}) {
        if (!who.empty() && assets.has_sprite(name)) return name;
    }
    return {};
}

}  // namespace

void DialogueBox::draw(Canvas& c, const DialogueRunner& runner) const {
    if (runner.line() == nullptr && runner.options().empty()) return;
    const auto scope = c.scope();
    c.hud();
    if (looking_back_) return draw_history(c);

    const float em = em_in(c.view);
    if (runner.line() != nullptr) {
        draw_line(c, *runner.line());
        const Vec2 tip = strip_in(c.view).max() - Vec2{1.2f * em, 0.8f * em};
        if (!typing(c)) detail::draw_next_sign(c, tip, em, options_.colors.accent);
    } else if (asks_ && !history_.empty()) {
        draw_line(c, history_.back().line);
    }
    for (int row = -1; row <= 1 && options_.history > 0; ++row) {
        const Vec2 middle = history_button(c.view).center() + Vec2{0, 0.28f * em * static_cast<float>(row)};
        c.line(middle - Vec2{0.35f * em, 0}, middle + Vec2{0.35f * em, 0}, {options_.colors.dim, em / 10});
    }
    if (runner.turn() == turn_ && !runner.options().empty()) draw_options(c, runner.options());
}

void DialogueBox::draw_line(Canvas& c, const DialogueLine& line) const {
    const float em = em_in(c.view);
    const DialogueText text = line.localized(c);
    const std::string portrait = portrait_for(line, c.assets, options_.portraits);
    const float indent = portrait.empty() ? em : 6.2f * em;
    const float heading = text.speaker.empty() ? 0 : 1.4f * em;

    Rect box = strip_in(c.view);
    const Phrase speech = text.rich_speech();
    TextOptions style{.size = em,
                      .color = options_.colors.accent,
                      .align = TextAlign::start,
                      .wrap = box.w - indent - 2.4f * em,
                      .font = options_.font};
    const float more = std::max(0.0f, heading + c.assets.measure(speech, style).y + 1.4f * em - box.h);
    box = {box.x, box.y - more, box.w, box.h + more};
    detail::draw_panel(c, box, em, options_.colors);
    if (!portrait.empty()) {
        const Vec2i size = c.assets.sprite_size(portrait);
        c.sprite(portrait, box.min() + Vec2{3 * em, 3 * em},
                 {.scale = 4.8f * em / static_cast<float>(std::max(size.x, size.y))});
    }
    const Vec2 corner = box.min() + Vec2{indent, 0.7f * em};
    if (heading > 0) c.text(corner, text.speaker, style);
    style.color = options_.colors.text;
    style.reveal = typing_.progress(c);
    c.text(corner + Vec2{0, heading}, speech, style);
}

void DialogueBox::draw_options(Canvas& c, std::span<const DialogueLine> options) const {
    choices_.draw(c);
    const float em = em_in(c.view);
    const MenuColors& colors = options_.colors;
    const auto clip = c.clip(choices_.list_area(c.view));
    int row = 0;
    for (const DialogueLine& option : options) {
        if (!option.available && !options_.shows_unavailable) continue;
        const Rect area = choices_.row_area(row, c.view);
        const Color ink = !option.available         ? colors.dim.faded(0.6f)
                          : row == choices_.focus() ? colors.accent
                                                    : colors.text;
        TextOptions style{.size = em,
                          .color = ink,
                          .align = TextAlign::start,
                          .anchor = TextAnchor::middle,
                          .wrap = area.w - 1.5f * em,
                          .font = options_.font};
        // Rows are equally high in every language, so that a click means the same at every seat.
        const Phrase text = option.localized(c).rich();
        while (*style.size > em / 4 && c.assets.measure(text, style).y > area.h) *style.size *= 0.9f;
        c.text(area.at({0, 0.5f}) + Vec2{0.75f * em, 0}, text, style);
        ++row;
    }
}

// From the foot upwards, and only as much as shows.
void DialogueBox::draw_history(Canvas& c) const {
    const float em = em_in(c.view);
    const MenuColors& colors = options_.colors;
    const Rect panel = c.view.grown(-0.75f * em);
    const Rect inside = panel.grown(-em);
    detail::draw_panel(c, panel, em, colors);
    const auto clip = c.clip(inside);

    const float below = clamped(*looking_back_, 0, static_cast<float>(history_.size()));
    float hidden = below - std::floor(below);  // of the lowest entry
    float y = inside.max().y;
    for (auto index = std::ssize(history_) - 1 - static_cast<int>(below); index >= 0 && y > inside.y; --index) {
        const Entry& entry = history_[index];
        const DialogueText text = entry.line.localized(c);
        if (text.text.empty()) continue;
        const float indent = entry.chosen ? 2 * em : 0;
        const TextOptions style{.size = em,
                                .color = entry.chosen ? colors.dim : colors.text,
                                .align = TextAlign::start,
                                .wrap = inside.w - indent,
                                .font = options_.font};
        const float heading = text.speaker.empty() ? 0 : 1.2f * em;
        const Phrase speech = text.rich_speech();
        y -= (heading + c.assets.measure(speech, style).y + 0.5f * em) * (1 - std::exchange(hidden, 0.0f));
        if (heading > 0)
            c.text(
                {inside.x + indent, y}, text.speaker,
                {.size = em, .color = colors.accent, .align = style.align, .wrap = style.wrap, .font = options_.font});
        c.text({inside.x + indent, y + heading}, speech, style);
    }
}

}  // namespace rondo
