#include "pictures/aseprite_blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

// The modes are those of the W3C's "Compositing and Blending", and three more. What is Aseprite's own is the rounding,
// and how a mode fades out over a backdrop that is not opaque.
namespace rondo::cook::aseprite {
namespace {

using Rgb = std::array<double, 3>;

Color color_of(int r, int g, int b, int a) {
    const auto narrow = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };
    return {narrow(r), narrow(g), narrow(b), narrow(a)};
}

int quotient(int a, int b) { return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b; }
int screened(int a, int b) { return a + b - times(a, b); }
int hard_lit(int back, int top) { return top < 128 ? times(back, 2 * top) : screened(back, 2 * top - 255); }

int soft_lit(double back, double top) {
    const double lightest = back <= 0.25 ? ((16 * back - 12) * back + 4) * back : std::sqrt(back);
    const double room = top <= 0.5 ? back * (1 - back) : lightest - back;
    return static_cast<int>(std::lround((back + (2 * top - 1) * room) * 255));
}

int blend_channel(int back, int top, Mode mode) {
    switch (mode) {
        case Mode::multiply:
            return times(back, top);
        case Mode::screen:
            return screened(back, top);
        case Mode::overlay:
            return hard_lit(top, back);  // NOLINT(readability-suspicious-call-argument)
        case Mode::darken:
            return std::min(back, top);
        case Mode::lighten:
            return std::max(back, top);
        case Mode::color_dodge:
            return quotient(back, 255 - top);
        case Mode::color_burn:
            return 255 - quotient(255 - back, top);
        case Mode::hard_light:
            return hard_lit(back, top);
        case Mode::soft_light:
            return soft_lit(back / 255.0, top / 255.0);
        case Mode::difference:
            return std::abs(back - top);
        case Mode::exclusion:
            return back + top - 2 * times(back, top);
        case Mode::addition:
            return back + top;
        case Mode::subtract:
            return back - top;
        case Mode::divide:
            return quotient(back, top);
        default:
            return top;
    }
}

double luminosity_of(const Rgb& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double saturation_of(const Rgb& c) { return std::ranges::max(c) - std::ranges::min(c); }

Rgb with_luminosity(Rgb c, double wanted) {
    const double shift = wanted - luminosity_of(c);
    for (double& channel : c) channel += shift;
    const double middle = luminosity_of(c);
    const auto [low, high] = std::ranges::minmax(c);
    for (double& channel : c) {
        if (low < 0 && middle > low) channel = middle + (channel - middle) * middle / (middle - low);
        if (high > 1 && high > middle) channel = middle + (channel - middle) * (1 - middle) / (high - middle);
    }
    return c;
}

Rgb with_saturation(const Rgb& c, double wanted) {
    const auto [low, high] = std::ranges::minmax(c);
    Rgb result{};
    for (std::size_t i = 0; i < 3 && high > low; ++i) result[i] = (c[i] - low) * wanted / (high - low);
    // When green ties for the least, Aseprite's sort loses a channel, which stays as it was. That is what artists see.
    if (c[1] == low && c[0] == low) result[0] = c[0];
    if (c[1] == low && c[2] == low && c[0] > low) result[1] = c[1];
    return result;
}

Color blend_whole(Color back, Color top, Mode mode) {
    const Rgb b{back.r / 255.0, back.g / 255.0, back.b / 255.0};
    const Rgb t{top.r / 255.0, top.g / 255.0, top.b / 255.0};
    const Rgb tone = mode == Mode::hue          ? with_saturation(t, saturation_of(b))
                     : mode == Mode::saturation ? with_saturation(b, saturation_of(t))
                     : mode == Mode::color      ? t
                                                : b;
    const Rgb result = with_luminosity(tone, luminosity_of(mode == Mode::luminosity ? t : b));
    const auto level = [&](std::size_t i) { return static_cast<int>(result[i] * 255); };
    return color_of(level(0), level(1), level(2), top.a);
}

Color over(Color back, Color top, int cover) {
    const int alpha = screened(back.a, cover);
    const auto channel = [&](int b, int t) { return b + (t - b) * cover / alpha; };
    return color_of(channel(back.r, top.r), channel(back.g, top.g), channel(back.b, top.b), alpha);
}

Color towards(Color from, Color to, int amount) {
    const auto channel = [&](int a, int b) { return a + times(b - a, amount); };
    return color_of(channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a);
}

}  // namespace

Color blend(Color back, Color top, Mode mode, int opacity) {
    const int cover = times(top.a, opacity);
    if (cover == 0) return back;
    if (back.a == 0 || (cover == 255 && mode == Mode::normal)) return color_of(top.r, top.g, top.b, cover);
    const Color plain = over(back, top, cover);
    if (mode == Mode::normal) return plain;

    const Color mixed = mode >= Mode::hue && mode <= Mode::luminosity
                            ? blend_whole(back, top, mode)
                            : color_of(blend_channel(back.r, top.r, mode), blend_channel(back.g, top.g, mode),
                                       blend_channel(back.b, top.b, mode), top.a);
    const Color full = over(back, mixed, cover);
    return towards(towards(plain, full, back.a), full, times(back.a, cover));
}

}  // namespace rondo::cook::aseprite
