// Text: formatting, alignment, outlines, wrapping, measuring, marks, and fonts for every script.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Letters {
    void draw(Canvas& c) const {
        const float time = c.time().seconds();

        c.text({8, 8}, "{:.1f} seconds", time);
        c.text({632, 8}, {.color = colors::yellow, .align = TextAlign::right}, "Wave {}", 3);
        {
            const auto swaying = c.transform({320, 52}, {.angle = math::sin(time) / 10});
            c.text({}, "Rondo",
                   {.size = 72,
                    .align = TextAlign::center,
                    .anchor = TextAnchor::middle,
                    .outline = 4,
                    .outline_color = rgb(0xF72585)});
        }

        const std::string_view speech = "¿Qué tal? This box is measured to fit its words, which wrap at 240 units.";
        const TextOptions style{.color = colors::black, .wrap = 240};
        const Vec2 corner{30, 120};
        c.rect(Rect::between(corner, corner + c.assets.measure(speech, style)).grown(10), {.corner = 10});
        c.text(corner, speech, style);

        const Phrase offer = rich_text(
            "[color=cyan]{name}[/color], press [control=fire/] to buy the [wave][size=1.25]magic[/size] boots[/wave] "
            "for [icon=coin/][bold]{price}[/bold]. [shake]Hurry![/shake]",
            {{"name", "[AFK] Ada"}, {"price", 12500}});
        c.text({20, 210}, offer, {.wrap = 270, .reveal = time / 2});
        c.text({20, 310}, "From a TTF file, and what\nit lacks from another: ← →", {.font = "mono"});

        const std::string_view greetings =
            "مرحبًا بك يا Ada، لديك 12 قطعة\nשָׁלוֹם (עולם)\nनमस्ते, स्वागत है क्षत्रिय\nสวัสดีครับ น้ำผึ้ง\n"
            "「こんにちは」 你好 안녕하세요\nŒuvre, þjóð, dağ, cafe\u0301 👋🏽 👩‍🚀 "
            "🇧🇷";
        c.text({320, 110}, greetings, {.size = 20, .align = TextAlign::start, .wrap = 300, .line_spacing = 1.5f});
    }
};

int main(int argc, char** argv) {
    return run<Letters>(argc, argv, {.title = "Text"});
}
