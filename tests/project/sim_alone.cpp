// A game that links only rondo::sim, and that takes for itself the names which games like best.

#include <rondo/rondo.hpp>
using namespace rondo;

#define OWN(Name)   \
    struct Name {}; \
    static_assert(sizeof(Name) == 1)
// clang-format off
OWN(Action); OWN(Ball); OWN(Block); OWN(Board); OWN(Boss); OWN(Box); OWN(Bullet); OWN(Button); OWN(Card); OWN(Cell);
OWN(Coin); OWN(Door); OWN(Enemy); OWN(Engine); OWN(Entity); OWN(Event); OWN(Field); OWN(Grid); OWN(Hit); OWN(Hud);
OWN(Item); OWN(Key); OWN(Level); OWN(Map); OWN(Menu); OWN(Mouse); OWN(Node); OWN(Options); OWN(Particle); OWN(Path);
OWN(Pause); OWN(Piece); OWN(Platform); OWN(Player); OWN(Profile); OWN(Result); OWN(Scene); OWN(Sequence); OWN(Settings);
OWN(Shape); OWN(Ship); OWN(Sprite); OWN(State); OWN(Tile); OWN(Title); OWN(Type); OWN(Wall); OWN(Wave); OWN(World);
OWN(Animation); OWN(Frame); OWN(Sheet); OWN(Slice); OWN(Tag);
// clang-format on

struct Game {
    Body ball{.vel = {60, 0}, .radius = 1};
    Contacts contacts;

    void update(Tick& t) {
        contacts.step(t, ball);
        t.play("bounce");
    }
    void draw(Canvas& c) const { c.text({}, "{:.0f}", ball.at(c).x); }
};

int main() {
    Sim<Game> sim;
    sim.tick(120);
    fmt::println("{}", sim.draw().texts().at(0).text);
}
