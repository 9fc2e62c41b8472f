// The view: a game is written for one design size, and a scale mode lays that on any window. Resize it and see.
#include <rondo/rondo.hpp>
using namespace rondo;

// A scale mode is a plain function. This one keeps pixels whole, as `integer` does, but shows more in place of bars.
ViewFit whole_pixels(Vec2 window, Vec2 design, Vec2 anchor) {
    const Vec2 scale = scale_modes::integer(window, design, anchor).scale;
    return scale_modes::open_at(scale, window, design, anchor);
}

struct NamedMode {
    const char* name;
    ScaleMode fit;
};
constexpr NamedMode modes[] = {
    {"letterbox", scale_modes::letterbox}, {"expand", scale_modes::expand},
    {"integer", scale_modes::integer},     {"fit_view", scale_modes::fit_view},
    {"fit_width", scale_modes::fit_width}, {"fit_height", scale_modes::fit_height},
    {"no_scale", scale_modes::no_scale},   {"stretch", scale_modes::stretch},
    {"whole_pixels", whole_pixels},
};

// Draws what a mode would make of a window.
void draw_sample(Canvas& c, const NamedMode& mode, Rect window) {
    const Rect design{0, 0, 64, 36};
    const ViewFit fit = mode.fit(window.size(), design.size(), {0.5f, 0.5f});
    c.text(window.at({0.5f, 1}), mode.name, {.size = 12, .align = TextAlign::center});
    c.rect(window, {colors::black});
    const auto shown = c.clip(fit.to_pixels(fit.view).moved(window.min()));
    const auto scaled = c.transform(window.min() + fit.origin, {.scale = fit.scale});
    c.rect(fit.view, {rgb(0x39405C)});
    c.rect(design, {rgb(0x2F62B8)});
    c.circle(design.center(), 14, {rgb(0x9ADCFF)});
}

struct Chart {
    Vec2 window{100, 76};

    void update(Tick& t) {
        window += t.input.axis("move") * 60 * t.dt;
        window = Rect::between({30, 20}, {180, 80}).clamp(window);
    }
    void draw(Canvas& c) const {
        for (int i = 0; i < 9; ++i) {
            const Vec2 cell = Vec2i{i % 3, i / 3};
            draw_sample(c, modes[i], Rect::around(Vec2{120, 76} + cell * Vec2{200, 106}, window));
        }
        // What is placed by `c.view` keeps to the window's edges in every mode.
        c.text(c.view.min() + Vec2{12, 8}, "The view is {:.0f} × {:.0f}", c.view.w, c.view.h);
        c.text(c.view.at({1, 0}) + Vec2{-12, 8}, "Arrows: reshape the samples", {.align = TextAlign::right});
    }
};

int main(int argc, char** argv) {
    return run<Chart>(argc, argv,
                      {.title = "Scale modes", .size = {640, 360}, .scale_mode = whole_pixels, .anchor = {0.5f, 0.5f}});
}
