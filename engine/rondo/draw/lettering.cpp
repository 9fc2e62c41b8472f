#include <rondo/draw/lettering.hpp>

namespace rondo::detail {

Lettering::Lettering(const TextLayout& set, Vec2 where, const TextOptions& given, double seconds)
    : layout(set), pos(where), options(given), seconds_(seconds) {
    if (options.anchor == TextAnchor::baseline) {
        top_ = -layout.lines[0].ascent * layout.scale;
    } else if (options.anchor != TextAnchor::top) {
        top_ = -snapped(layout.measure(options.line_spacing).y * (options.anchor == TextAnchor::middle ? 0.5f : 1));
    }
    if (options.align >= TextAlign::start) column_ = options.wrap > 0 ? options.wrap : layout.measure(1).x;
    // The nudge lets 3.0f / 7 of seven letters be three.
    const float letters = options.reveal * static_cast<float>(layout.letters.size()) + 1e-3f;
    if (options.reveal < 1) shown_ = letters > 0 ? static_cast<std::uint32_t>(letters) : 0;
}

float Lettering::left_of(const TextLine& line) const {
    const float width = line.width * layout.scale;
    if (options.align == TextAlign::left) return pos.x;
    if (options.align < TextAlign::start)
        return pos.x - snapped(options.align == TextAlign::center ? width / 2 : width);
    return line.right_to_left == (options.align == TextAlign::start) ? pos.x + snapped(column_ - width) : pos.x;
}

Vec2 Lettering::movement(std::uint32_t letter, const GlyphStyle& style) const {
    constexpr double jolts_a_second = 25;
    std::uint32_t noise =
        (letter * 0x9E3779B9U) ^ (static_cast<std::uint32_t>(seconds_ * jolts_a_second) * 0x85EBCA6BU);
    noise = (noise ^ (noise >> 15)) * 0x2C1B3C6DU;
    const Vec2 jolt =
        Vec2{static_cast<float>(noise >> 24), static_cast<float>(noise >> 16 & 255)} / 127.5f - Vec2{1, 1};
    const float lap = static_cast<float>(seconds_ - std::floor(seconds_)) - static_cast<float>(letter % 10) / 10;
    const Vec2 ems = jolt * (0.06f * style.shake) + Vec2{0, math::sin(lap * tau) * 0.14f * style.wave};
    const float em = layout.size * style.scale;
    return {snapped(ems.x * em), snapped(ems.y * em)};
}

}  // namespace rondo::detail
