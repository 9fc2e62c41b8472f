// The code that docs/state.md shows.

#include <gtest/gtest.h>

#include <rondo/sim.hpp>

namespace {

using namespace rondo;

class Wallet {
public:
    void earn(int coins) { coins_ += coins; }
    void reflect(auto& field) { field("coins", coins_); }

private:
    int coins_ = 0;
};

struct Cannon {
    int shots = 0;
    Wallet wallet;

    void update(Tick& t) {
        wallet.earn(t.rng.integer(0, 9));
        if (!t.input.pressed("fire")) return;
        shots += 1;
        t.play("boom");
    }
    void draw(Canvas& c) const { c.text({8, 8}, "Shots {}", shots); }
};

TEST(Sim, ShowsTheStateTheSoundsAndThePictureAndCopiesAsASnapshot) {
    Sim<Cannon> sim;
    sim.input().tap("fire");
    sim.tick();
    EXPECT_EQ(sim.scene<Cannon>().shots, 1);
    EXPECT_TRUE(sim.sounds().played("boom"));
    EXPECT_TRUE(sim.draw().says("Shots 1"));

    auto snapshot = sim;
    sim.tick(600);
    snapshot.tick(600);
    EXPECT_EQ(snapshot.hash(), sim.hash());

    snapshot.scene<Cannon>().wallet.earn(1);
    EXPECT_NE(snapshot.hash(), sim.hash());
}

}  // namespace
