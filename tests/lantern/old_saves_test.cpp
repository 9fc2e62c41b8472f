// Saves of the first release, in which a conversation was a sequence.
#include "playing.hpp"

namespace first_release {

using namespace rondo;

// Each lasts for a tick or two.
struct Line {
    static constexpr bool cosmetic = true;
    std::string who;
    std::string key;
    Timer appearing{};

    [[nodiscard]] static bool update(Tick& /*t*/) { return true; }
};
struct WalkTo {
    static constexpr bool cosmetic = true;
    std::string object;

    [[nodiscard]] static bool update(Tick& /*t*/) { return true; }
};
struct TakeFlame {
    lantern::Flame share{};
    Duration length = 30_ms;
};
struct Choice {
    std::string question;
    std::vector<std::string> answers;
    MenuPanel menu{};

    [[nodiscard]] static std::optional<int> choose(Tick& t) {
        return t.tick % 2 == 0 ? std::nullopt : std::optional(1);
    }
};

struct House {
    lantern::Parlour parlour;
    SequenceOf<Line, Choice, WalkTo, TakeFlame> cutscene;
    bool holding_up = true;

    void update(Tick& t) { cutscene.update(t); }
};

}  // namespace first_release

namespace lantern {
namespace {

struct OldSave : Lantern {
    // Where today's game stands after it has loaded each tick's save.
    std::vector<std::string> places_in(decltype(first_release::House::cutscene) cutscene) {
        Sim<first_release::House> old(first_release::House{.cutscene = std::move(cutscene)},
                                      {.size = design_size, .actions = actions(), .assets = game.assets()});
        std::vector<std::string> places;
        for (int tick = 0; tick < 12; ++tick, old.tick()) {
            const auto losses = game.load(old.save());
            EXPECT_EQ(losses.value_or(std::vector<std::string>{"refused"}), std::vector<std::string>());
            game.tick();
            const DialogueRunner& talk = game.scene<House>().cutscene.talk;
            const std::string place = talk.line() != nullptr      ? talk.line()->key
                                      : talk.command() != nullptr ? talk.command()->text
                                      : !talk.options().empty()   ? "asks"
                                                                  : "over" + talk.error();
            if (places.empty() || places.back() != place) places.push_back(place);
        }
        return places;
    }
};

TEST_F(OldSave, GoesOnFromTheLineThatItWasAtOrHadReadLast) {
    using namespace first_release;
    using Places = std::vector<std::string>;
    EXPECT_EQ(places_in({WalkTo{"rug"}, Line{"pim", "house.2"}, WalkTo{"fireside"},
                         steps::branch(Choice{"house.ask", {"house.take_half", "house.take_all"}},
                                       Line{"pim", "house.half.1"},
                                       steps::in_order(TakeFlame{Flame::whole}, Line{"gran", "house.whole.2"}))}),
              (Places{"walk rug", "line:house.2", "line:house.3", "line:house.ask", "line:house.whole.1",
                      "line:house.whole.2", "over"}));
    EXPECT_EQ(places_in({steps::Wait{30_ms}, Line{"gran", "end.last"}}), (Places{"wait 4", "line:end.last", "over"}));
}

}  // namespace
}  // namespace lantern
