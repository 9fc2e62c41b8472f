// Text from a string table, with a named argument and a plural. The language is remembered between runs.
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
        c.text({40, 80}, localized(c, "greeting", {{"name", "Zoë"}}));
        c.text({40, 110}, localized(c, "coins", {{"count", coins}}));
        c.text({40, 200}, "{} ({})", localized(c, "help"), localized(c, "language"));
        talk.draw(c);
    }
};

int main(int argc, char** argv) {
    return run<Purse>(argc, argv, {.title = "Languages"});
}
