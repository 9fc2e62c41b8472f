#include <rondo/devtools/flags.hpp>
#include <rondo/seat/script.hpp>
#include <rondo/state/binary/hash.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;
using test::error_of;
using testing::HasSubstr;

Expected<Flags> parse(const std::vector<const char*>& words, const std::vector<CommandFlag>& own = {}) {
    return parse_flags(words, own);
}

TEST(Flags, TakeTheirValuesEitherWay) {
    const Flags flags =
        parse({"--headless", "--ticks", "5", "--seed=18446744073709551615", "--size", "800x600", "--script=a=b"})
            .value();
    EXPECT_TRUE(flags.headless);
    EXPECT_EQ(flags.ticks, 5U);
    EXPECT_EQ(flags.seed, ~std::uint64_t{0});
    EXPECT_EQ(flags.size, (Vec2i{800, 600}));
    EXPECT_EQ(flags.script, "a=b");
}

TEST(Flags, AGameCanAddItsOwn) {
    bool bot = false;
    int level = 0;
    std::string name;
    const std::vector<CommandFlag> own{
        {"--bot", "plays", &bot}, {"--level", "starts there", &level}, {"--name", "", &name}};
    ASSERT_TRUE(parse({"--level", "-3", "--bot", "--name", "Zoë"}, own));
    EXPECT_EQ(std::tie(bot, level, name), std::make_tuple(true, -3, "Zoë"));
    EXPECT_THAT(flags_help("game", own), testing::ContainsRegex("--level N +starts there"));
    EXPECT_THAT(error_of(parse({"--level", "9999999999"}, own)), HasSubstr("give a whole number"));
}

TEST(Flags, AValueIsTakenAsItIsWritten) {
    std::string name = "unset";
    const std::vector<CommandFlag> own{{"--name", "", &name}};
    for (const char* text :
         {"", "{}", "[a,b]", "[]", "[[aa]]", "[[]]", "[[a],[b]]", "%%", "++", "-x", "/x", "\"a\"", " a "}) {
        EXPECT_TRUE(parse({"--name", text, "--headless"}, own).value().headless) << text;
        EXPECT_EQ(name, text);
        ASSERT_TRUE(parse({format_text("--name={}", text).c_str()}, own)) << text;
        EXPECT_EQ(name, text);
    }
    EXPECT_TRUE(parse({"--name=", "--headless"}, own).value().headless);
    EXPECT_EQ(name, "");
    EXPECT_EQ(parse({"--seed", "1", "--seed", "010"}).value().seed, 10U);
    EXPECT_TRUE(parse({"-h"}).value().help);
}

TEST(Flags, AGamesOwnHidesAStandardOneOfThatName) {
    int size = 0;
    const std::vector<CommandFlag> own{{"--size", "of the board", &size}};
    EXPECT_EQ(parse({"--size", "9"}, own).value().size, Flags().size);
    EXPECT_EQ(size, 9);
    EXPECT_THAT(flags_help("game", own), testing::Not(HasSubstr("--size WxH")));
}

TEST(Flags, AWrongOneIsNamedWithItsRemedy) {
    EXPECT_EQ(error_of(parse({"--tick", "5"})), "there is no flag '--tick'; see --help");
    EXPECT_EQ(error_of(parse({"--headless", "stray"})), "there is no flag 'stray'; see --help");
    EXPECT_EQ(error_of(parse({"[x]"})), "there is no flag '[x]'; see --help");
    EXPECT_EQ(error_of(parse({"--ticks"})), "--ticks needs a value; write --ticks N");
    EXPECT_EQ(error_of(parse({"--screenshot", "--headless"})),
              "--screenshot needs a value; write --screenshot FILE.png");
    EXPECT_EQ(error_of(parse({"--headless=no"})), "--headless takes no value; see --help");
    EXPECT_EQ(error_of(parse({"--renderer", "metal"})), "--renderer cannot be 'metal'; give vulkan or gles");
    for (const char* lag : {"-1", "150:", "150:30:101", "1:2:3:4", "9000"})
        EXPECT_THAT(error_of(parse({"--lag", lag})), testing::HasSubstr("as in 150 or 150:30:5")) << lag;
    EXPECT_EQ(parse({"--lag", "150:30:2.5"})->lag->loss, 2.5f);
    EXPECT_EQ(error_of(parse({"--players", "9"})), "--players cannot be '9'; give from 1 to 8");
    EXPECT_THAT(error_of(parse({"--host", ":1", "--join", "a"})), testing::HasSubstr("only one of"));
    for (const char* ticks : {"-1", "1.5", "ten", "", "99999999999999999999"}) {
        EXPECT_THAT(error_of(parse({"--ticks", ticks})), HasSubstr("give a whole number from 0 up")) << ticks;
    }
    for (const char* size : {"800", "0x600", "800x", "x", "16385x1", "8x6x4"}) {
        EXPECT_THAT(error_of(parse({"--size", size})), HasSubstr("such as 1280x720")) << size;
    }
}

// The input of ticks 1 to 4, at the indices 0 to 3.
Expected<std::vector<InputFrame>> play(std::string_view text) {
    const ActionMap map;
    auto script = InputScript::parse(bytes_of(text), "moves.txt", map);
    if (!script) return fail(script.error());
    InputLatch latch;
    std::vector<InputFrame> frames;
    for (std::uint64_t tick = 1; tick <= 4; ++tick) {
        script->play(tick, {latch, map});
        frames.push_back(latch.take());
    }
    return frames;
}

TEST(Script, TickNIsSeenByTheNthUpdateAndAxesHold) {
    const auto frames = play(
                            "4 release fire\n2 press fire\n2 axis move 1 0\n2 axis move 0.5 -0.25\n3 pointer 320 180\n"
                            "3 tap pause player 2\n4 type Hello #1\n")
                            .value();
    const ActionMap map;
    const auto at = [&](int tick) { return Input(frames[tick - 1], map); };
    EXPECT_FALSE(at(1).down("fire"));
    EXPECT_TRUE(at(2).pressed("fire") && at(3).down("fire") && at(4).released("fire"));
    EXPECT_EQ(at(4).axis("move"), (Vec2{0.5f, -0.25f}));
    EXPECT_EQ(at(3).pointer.pos, (Vec2{320, 180}));
    EXPECT_TRUE(at(3).player(2).pressed("pause") && !at(3).pressed("pause"));
    EXPECT_EQ(at(4).text.typed, "Hello #1");
}

TEST(Script, DrivesAnyPlayersPointerTextAndDevice) {
    const auto frames = play("1 click 3 4 player 7\n1 player 6 type hi player 2\n1 player 5 device touch\n").value();
    EXPECT_EQ(frames[0].player(7).pointer.pos, (Vec2{3, 4}));
    EXPECT_FALSE(frames[0].player(0).pointer.pressed);
    EXPECT_EQ(frames[0].player(6).text.typed, "hi player 2");
    EXPECT_EQ(frames[3].player(5).device, InputDevice::touch);
    EXPECT_THAT(error_of(play("1 device wheel")), HasSubstr("instead of keyboard, mouse, gamepad or touch"));
}

TEST(Script, CountsItsPlayersAmongThoseOfItsSeat) {
    const ActionMap map;
    InputLatch latch;
    const std::array own{3};
    InputScript::parse(bytes_of("1 type mine\n1 player 1 type theirs"), "", map)->play(1, {latch, map, 3, own});
    const InputFrame frame = latch.take();
    for (int place = 0; place < max_players; ++place)
        EXPECT_EQ(frame.player(place).text.typed, place == 0 ? "mine" : "");
}

TEST(Script, TheLastLineOfATickDecidesAnAxis) {
    EXPECT_EQ(Input(play("1 axis move 1 0\n1 axis move 0 0\n").value()[0], ActionMap()).axis("move"), Vec2{});
}

TEST(Script, ReadsTheSameHoweverItWasSaved) {
    const std::uint64_t plain = hash_of(play("1 press fire\n2 axis move 1 0\n").value());
    for (const char* text : {"\xEF\xBB\xBF"
                             "1 press fire\r\n2 axis move 1 0",
                             "\n\t1\tPRESS  Fire # shoot\n\n# wait\r2 Axis move +1.0 0e0 \n",
                             "1\xC2\xA0press\xC2\xA0"
                             "fire#\n2 axis move 1 -0\n"}) {
        const auto frames = play(text);
        ASSERT_TRUE(frames) << error_of(frames);
        EXPECT_EQ(hash_of(*frames), plain) << text;
    }
}

TEST(Script, AnErrorGivesTheFileTheLineAndTheCause) {
    const auto error = [](std::string_view line) { return error_of(play(format_text("# first\n{}\n", line))); };
    EXPECT_EQ(error("1 press jump"),
              "moves.txt:2: there is no action 'jump'; use one of: move, aim, fire, confirm, back, pause");
    EXPECT_EQ(error("1 press move"), "moves.txt:2: 'move' is an axis; set it with 'axis'");
    EXPECT_EQ(error("1 axis move 0,5 0"), "moves.txt:2: found '0,5' instead of a number from -1 to 1");
    EXPECT_THAT(error("1 axis move nan 0"), HasSubstr("found 'nan'"));
    EXPECT_THAT(error("1 pointer 3"), HasSubstr("found '' instead of a number"));
    EXPECT_THAT(error("-1 press fire"), HasSubstr("found '-1' instead of a tick"));
    EXPECT_THAT(error("1 hold fire"), HasSubstr("found 'hold' instead of press"));
    EXPECT_THAT(error("1 press fire now"), HasSubstr("found 'now' after the end"));
    EXPECT_THAT(error("1 press fire player 8"), HasSubstr("no player '8'"));
    EXPECT_THAT(error(std::string_view("\0\1", 2)), HasSubstr("moves.txt: is not text"));
}

}  // namespace
