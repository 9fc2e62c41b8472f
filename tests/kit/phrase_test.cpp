// Words in the state: phrases, and the menus and dialogue that hold them.
#include <array>

#include <rondo/sim.hpp>

#include "cooker/kitchen.hpp"

namespace {

using namespace rondo;

constexpr Rect wide{0, 0, 640, 360};

struct Language {
    std::string tag;
};

struct Inn {
    SequenceOf<> talk;
    MenuPanel menu;
    MenuQuestion sure;
    int coins = 1;
    int drink = 0;

    void update(Tick& t) {
        for (const Language& chosen : t.replies<Language>()) t.set_language(chosen.tag);
        if (!talk.done()) return talk.update(t);
        if (sure.is_open()) return static_cast<void>(sure.confirmed(t));
        MenuBuilder rows = menu.update(t, {.title = phrase("inn"), .prompt = phrase("press")});
        if (rows.button(phrase("pay", {{"count", coins}}))) sure.ask(t, {phrase("sure"), phrase("yes"), phrase("no")});
        rows.choice(phrase("drink"), drink, {phrase("milk"), "Cola"});
        rows.slider("Coins", coins, 0, 100);
        rows.binding("Fire", "fire");
    }
    void draw(Canvas& c) const {
        talk.draw(c);
        sure.is_open() ? sure.draw(c) : menu.draw(c);
    }
};

class Words : public test::Kitchen {
protected:
    void SetUp() override {
        save("strings.csv",
             "key,en,de\n"
             "inn,Inn,Gasthaus\n"
             "host,Host,Wirtin\n"
             "hello,Hello you!,Herzlich willkommen!\n"
             "pay,\"Pay {count, plural, one {a coin} other {# coins}}\","
             "\"{count, plural, one {Eine Münze} other {# Münzen}} auf den Tresen legen und dann weitergehen\"\n"
             "drink,Drink,Getränk\n"
             "milk,Milk,Milch\n"
             "order,{who} orders {what},{who} bestellt {what}\n"
             "press,Press,Drücken\n"
             "sure,Really?,Wirklich?\n"
             "yes,Yes,Ja\n"
             "no,No,Nein\n");
        assets = cooked();
    }

    static void speak(Sim<Inn>& sim, const char* tag) {
        sim.input().reply(Language{tag});
        sim.tick(2);
    }
    static void tap(Sim<Inn>& sim, HashedName action) {
        sim.input().tap(action);
        sim.tick();
    }

    Catalog assets;
};

TEST_F(Words, APhraseIsFilledInWithItsNumbersTextsAndOtherPhrases) {
    EXPECT_EQ(phrase("pay", {{"count", 1}}).localized(assets), "Pay a coin");
    EXPECT_EQ(phrase("pay", {{"count", 2.5}}).localized(assets), "Pay 2.5 coins");
    const Phrase order = phrase(AssetId("order"), {{"who", "milk"}, {"what", phrase("milk")}});
    EXPECT_FALSE(order.empty());
    EXPECT_EQ(order.localized(assets, "de"), "milk bestellt Milch");
    EXPECT_EQ(Phrase("{who} inn").localized(assets, "de"), "{who} inn");
    EXPECT_EQ(phrase("no.such.key").localized(assets), "no.such.key");
    EXPECT_TRUE(phrase(AssetId{}).empty());
}

TEST_F(Words, JoinedPhrasesAreEachTranslated) {
    Phrase line = "> " + phrase("drink") + ':' + std::string(" ");
    line += phrase("milk") + "!";
    EXPECT_EQ(line.localized(assets, "de"), "> Getränk: Milch!");
    EXPECT_TRUE((Phrase("a") + "b").is_plain());
}

TEST_F(Words, PhrasesAreEqualIfTheySayTheSame) {
    EXPECT_TRUE(phrase("milk") == phrase(AssetId("milk")));
    EXPECT_FALSE(phrase("milk") == Phrase("milk"));
    EXPECT_FALSE(phrase("pay", {{"count", 1}}) == phrase("pay", {{"count", 2}}));
    EXPECT_FALSE(Phrase("a") == Phrase("b"));
    EXPECT_NE(hash_of(phrase("pay", {{"count", 1}})), hash_of(phrase("pay", {{"count", 2}})));
}

TEST_F(Words, ADataFileGivesAPhraseAsTextOrByItsKey) {
    save("lines.json", R"(["milk", {"key": "milk"}])");
    assets = cooked();
    const auto& lines = assets.data<std::vector<Phrase>>("lines");
    EXPECT_EQ(lines.at(0).localized(assets, "de"), "milk");
    EXPECT_EQ(lines.at(1).localized(assets, "de"), "Milch");
}

TEST_F(Words, ASaveKeepsPhrasesWithinPhrases) {
    const Phrase line = phrase("order", {{"who", phrase("host")}, {"what", phrase("pay", {{"count", 1}})}});
    Sim<Inn> sim(Inn{.talk = {steps::Say{"", line, 0}}}, {.assets = assets});
    sim.tick();
    Sim<Inn> other({.assets = assets});
    EXPECT_THAT(other.load(sim.save()).value(), testing::IsEmpty());
    EXPECT_TRUE(other.draw().says("Host orders Pay a coin"));
}

TEST_F(Words, ALineChangesLanguageWhileItIsTyped) {
    Sim<Inn> sim(Inn{.talk = {steps::Say{phrase("host"), phrase("hello"), 10}}}, {.assets = assets});
    sim.tick(32);
    EXPECT_EQ(sim.draw().texts().at(1).text, "Hello");
    speak(sim, "de");
    EXPECT_EQ(sim.draw().texts().at(0).text, "Wirtin");
    EXPECT_THAT(sim.draw().texts().at(1).text, testing::AnyOf("Herzlich w", "Herzlich wi"));
    sim.tick(27);  // a second after it began, as the ten English letters take
    EXPECT_EQ(sim.draw().texts().at(1).text, "Herzlich willkommen!");
}

TEST_F(Words, AQuestionOfASequenceAMenuAndItsQuestionFollowTheLanguage) {
    Sim<Inn> sim(Inn{.talk = {steps::Ask{phrase("drink"), {phrase("milk"), "Cola"}}}}, {.assets = assets});
    const auto says = [&](std::initializer_list<const char*> words) {
        return std::ranges::all_of(words, [&](const char* word) { return sim.draw().says(word); });
    };
    sim.tick();
    EXPECT_TRUE(says({"Drink", "Milk", "Cola"}));
    speak(sim, "de");
    EXPECT_TRUE(says({"Getränk", "Milch", "Cola"}));

    tap(sim, "confirm");
    sim.tick(2);
    EXPECT_TRUE(says({"Gasthaus", "Eine Münze", "Milch"}));
    tap(sim, "confirm");
    EXPECT_TRUE(says({"Wirklich?", "Ja", "Nein"}));
    speak(sim, "en");
    EXPECT_TRUE(says({"Really?", "Yes", "No"}));

    tap(sim, "back");
    sim.scene<Inn>().menu.set_focus(3);
    tap(sim, "confirm");
    speak(sim, "de");
    EXPECT_TRUE(says({"Drücken"}));
}

TEST_F(Words, AMenuHasRoomForItsLongestLanguage) {
    Sim<Inn> sim({.assets = assets});
    sim.tick();
    const float german = assets.measure("Eine Münze auf den Tresen legen und dann weitergehen", {.size = 16}).x;
    EXPECT_GT(sim.scene<Inn>().menu.row_area(0, wide).w, german);
}

TEST_F(Words, TheSameKeysAndClicksLeaveTheSameSceneInAnyLanguage) {
    const steps::Say hello{phrase("host"), phrase("hello"), 60};
    Sim<Inn> english({.assets = assets});
    Sim<Inn> german = english;
    speak(english, "en");
    speak(german, "de");
    for (int round = 0; round < 30; ++round) {
        for (Sim<Inn>* sim : {&english, &german}) {
            sim->scene<Inn>().talk = {hello, steps::Ask{phrase("sure"), {phrase("yes"), phrase("no")}}};
        }
        for (int tick = 0; tick < 120; ++tick) {
            for (Sim<Inn>* sim : {&english, &german}) {
                Rng hands(sim->ticks());
                if (hands.chance(0.08f)) sim->input().tap("confirm");
                if (hands.chance(0.08f)) sim->input().click(hands.point_in(wide));
                sim->input().axis("move", hands.chance(0.1f) ? hands.direction() : Vec2{});
                sim->tick();
            }
            ASSERT_EQ(hash_of(english.scene<Inn>()), hash_of(german.scene<Inn>())) << english.ticks();
        }
    }
    EXPECT_EQ(german.assets().language(), "de");
    EXPECT_NE(german.scene<Inn>().coins, 1);
}

// Each way in which a game that has no phrases may treat these fields.
TEST(PlainWords, AreStillStrings) {
    struct Shop {
        MenuPanel menu;
        int size = 0;

        void load(Tick& t) {
            const std::string name = "Shop";
            MenuBuilder rows = menu.update(t, {.title = name + "!"});
            rows.label(std::string_view("Buy now").substr(0, 3));
            rows.choice(name, size, std::vector<std::string>{"S", "M"});
            rows.choice(size == 0 ? "Small" : "Large", size, std::array<std::string_view, 2>{"s", "m"});
        }
        void draw(Canvas& c) const {
            for (const MenuRow& row : menu.rows()) {
                c.text({}, row.label);
                c.text({}, "{}={}", row.label, row.value.empty() ? std::string("none") : row.value);
            }
            c.text({}, "> " + menu.options().title);
        }
    };
    Sim<Shop> sim;
    const DrawList frame = sim.draw();
    EXPECT_TRUE(frame.says("Buy=none") && frame.says("Shop=S") && frame.says("Small=s") && frame.says("> Shop!"));
    const auto& rows = sim.scene<Shop>().menu.rows();
    EXPECT_EQ(std::ranges::find(rows, std::string_view("Shop"), &MenuRow::label) - rows.begin(), 1);

    const std::vector<std::string> answers{"Yes", "No"};
    steps::Ask ask{answers[0], answers};
    ask.answers.emplace_back("Maybe");
    steps::Say say{.text = ask.answers[1]};
    say.text += ", thanks";
    EXPECT_STREQ(say.text.c_str(), "No, thanks");
    const steps::Say said{"Ada", "Hi"};
    EXPECT_EQ(said.speaker.empty() ? said.text : said.speaker + ':' + std::string(" ") + said.text, "Ada: Hi");
}

}  // namespace
