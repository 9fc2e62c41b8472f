// Text from string tables, with arguments, plurals and marks. The language is remembered between runs.
#include <algorithm>

#include <rondo/rondo.hpp>
using namespace rondo;

struct Purse {
    int coins = 0;
    SequenceOf<> talk;

    void update(Tick& t) {
        talk.update(t);
        if (t.input.pressed("fire")) {
            coins += 1;
            const Phrase price = phrase("coins", {{"count", coins + 1}});
            talk = {steps::Say{phrase("baker"), phrase("offer", {{"price", price}})}};
        }
        if (t.input.pressed("pause")) {
            const auto all = t.assets.languages();
            const auto next = std::ranges::upper_bound(all, t.assets.language());
            t.set_language(next == all.end() ? all.front() : *next);
        }
    }

    void draw(Canvas& c) const {
        const TextOptions column{.align = TextAlign::start, .wrap = 560};
        c.text({40, 80}, phrase("greeting", {{"name", "Zoë"}}), column);
        c.text({40, 110}, phrase("coins", {{"count", coins}}), column);
        c.text({40, 200}, phrase("help"), column);
        c.text({320, 8}, "< {} >", localized(c, "language"), {.align = TextAlign::center});
        talk.draw(c);
    }
};

int main(int argc, char** argv) {
    return run<Purse>(argc, argv, {.title = "Languages"});
}
