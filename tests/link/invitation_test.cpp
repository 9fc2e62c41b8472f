#include <gmock/gmock.h>

#include <rondo/link/invitation.hpp>
#include <rondo/link/open_link.hpp>

namespace linked {
namespace {

using namespace rondo;
using namespace rondo::detail::wire;
using testing::HasSubstr;

constexpr std::string_view some_code = "0123456789abcdefghjkmnpqr7";

TEST(Place, HasOneSpelling) {
    const std::pair<const char*, const char*> cases[] = {{"127.0.0.1:0", "127.0.0.1:0"},
                                                         {"[::1]:7", "[::1]:7"},
                                                         {"WSS://A.Test:443/", "wss://a.test"},
                                                         {"ws://a.test:443/Rooms?x=1", "ws://a.test:443/Rooms?x=1"},
                                                         {"ws://[::1]", "ws://[::1]"}};
    for (const auto& [given, spelt] : cases) EXPECT_EQ(Place::parse(given).value().text(), spelt);
}

TEST(Place, RefusesWhatABrowserOrAServerCouldReadOtherwise) {
    for (const char* text :
         {"", "a.test", ":9", "a.test:", "a.test:65536", "a.test:-1", "a.test:9/x", "::1:9", "[a]:9", "[::1",
          "http://a.test", "ws://", "ws://a.test:0", "wss://a.test@b.test", "wss://a.test\\b", "wss://a.test#b",
          "ws://a.test/x y", "ws://a.test/\r\nHost: b", "ws://é.test"}) {
        EXPECT_FALSE(Place::parse(text)) << text;
    }
    EXPECT_THAT(Place::parse("ws://" + std::string(1 << 20, 'a')).error().message, HasSubstr("at most 200"));
}

TEST(Invitation, SurvivesBeingCopiedAndEveryBitOfItCounts) {
    for (const char* where : {"wss://a.test/relay", "127.0.0.1:9"}) {
        Invitation invitation{make_random<Token>(), *Place::parse(where)};
        if (!invitation.place.is_relay()) invitation.host = make_random<Token>();
        EXPECT_EQ(Invitation::parse(" " + invitation.text() + "\r\n").value(), invitation);
        std::set<std::string> texts;
        for (std::size_t bit = 0; bit < 128; ++bit) {
            invitation.secret[bit / 8] ^= static_cast<std::byte>(1 << bit % 8);
            texts.insert(invitation.text());
            EXPECT_EQ(Invitation::parse(invitation.text()).value(), invitation);
        }
        EXPECT_EQ(texts.size(), 128U);
    }
    EXPECT_EQ(Invitation::parse("0123456789ABCDEFGHJKMNPQR7@ws://a.test").value().text(),
              format_text("{}@ws://a.test", some_code));
}

TEST(Invitation, OneThatIsCutShortIsRefusedWithoutBeingRepeated) {
    for (const std::string& text :
         {std::string(), std::string(" \n"), std::string(some_code), format_text("{}@", some_code),
          format_text("{}@ws://a.test", some_code.substr(1)), format_text("{}@a.test:9", some_code),
          format_text("{0}{0}@a.test:0", some_code), format_text("u{}@ws://a.test", some_code.substr(1))}) {
        EXPECT_EQ(Invitation::parse(text).error().message,
                  "that is not a whole invitation; copy all of it from the host");
    }
}

TEST(Invitation, ALinkCanNameNoRelayButTheGamesOwn) {
    const std::vector<std::string> relays{"/relay", "WS://127.0.0.1:9/"};
    const auto join = [&](std::string_view before, std::string_view place) {
        return detail::join_link(format_text("{}{}@{}", before, some_code, place), relays);
    };
    EXPECT_TRUE(join("https://a.test/#join=", "ws://127.0.0.1:9"));
    EXPECT_TRUE(join("", "ws://127.0.0.1:8")) << "the player has given it";
    for (const char* other : {"ws://127.0.0.1:8", "ws://127.0.0.1:9/x", "wss://127.0.0.1:9", "ws://127.0.0.2:9"})
        EXPECT_THAT(join("#join=", other).error().message, HasSubstr("not one of the game's relays"));
    EXPECT_FALSE(join(format_text("#join={}", some_code), "127.0.0.1:9"));
}

TEST(Invitation, OnADesktopABarePathIsNoRelayWhateverPageALinkClaims) {
    const std::vector<std::string> relays{"/relay"};
    const std::string link = format_text("https://127.0.0.1:9/arena/#join={}@wss://127.0.0.1:9/relay", some_code);
    EXPECT_THAT(detail::join_link(link, relays).error().message, HasSubstr("join with what follows #join="));
    EXPECT_THAT(detail::host_link("/relay").error().message, HasSubstr("give a relay's URL"));
}

}  // namespace
}  // namespace linked
