#include "game.hpp"

#include <algorithm>

#include "bot.hpp"

template struct rondo::CompiledScene<conkers::Title>;
template struct rondo::CompiledScene<conkers::Lobby>;
template struct rondo::CompiledScene<conkers::Round>;
template struct rondo::CompiledScene<conkers::Options>;
template struct rondo::CompiledScene<conkers::Online>;

namespace conkers {

void autopilot(const Simulation& game, VirtualInput input) {
    const Round* round = game.find<Round>();
    if (round == nullptr) {
        if (game.ticks() % 120 == 119) input.tap("confirm");
        return;
    }
    Rng rng{game.ticks() * max_players + input.index()};
    const auto me = std::ranges::find(round->brawl.balloons, input.index(), &Balloon::seat);
    if (me == round->brawl.balloons.end() || !rng.chance(alertness(me->skill))) return;
    const Controls controls = decide(round->brawl, *me, Colliders{round->brawl.props}, rng);
    input.axis("move", controls.stick);
    input.hold("fire", controls.hold);
}

}  // namespace conkers
