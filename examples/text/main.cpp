// Text: formatting, alignment, outlines, wrapping, measuring, and a font from a file.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Letters {
    void draw(Canvas& c) const {
        const float time = c.time().seconds();

        c.text({8, 8}, "{:.1f} seconds", time);
        c.text({632, 8}, {.color = colors::yellow, .align = TextAlign::right}, "Wave {}", 3);
        {
            const auto swaying = c.transform({320, 90}, {.angle = math::sin(time) / 10});
            c.text({}, "Rondo",
                   {.size = 96,
                    .align = TextAlign::center,
                    .anchor = TextAnchor::middle,
                    .outline = 5,
                    .outline_color = rgb(0xF72585)});
        }

        const std::string_view speech = "¿Qué tal? This box is measured to fit its words, which wrap at 240 units.";
        const TextOptions style{.color = colors::black, .wrap = 240};
        const Vec2 corner{40, 200};
        c.rect(Rect::between(corner, corner + c.assets.measure(speech, style)).grown(10), {.corner = 10});
        c.text(corner, speech, style);

        c.text({340, 190}, "From a TTF file,\nand what it lacks\nfrom another: ← →", {.size = 28, .font = "mono"});
    }
};

int main(int argc, char** argv) {
    return run<Letters>(argc, argv, {.title = "Text"});
}
