#include <rondo/sim.hpp>
#include <rondo/state/document/convert.hpp>

#include "support/print.hpp"

// A peer's world may hold any number in any field.
namespace untrusted_test {
namespace {

using namespace rondo;
using namespace rondo::detail;

// Sets the first field of this name, however deep it lies.
bool set_field(Document& document, std::string_view name, const Document& to) {
    for (std::size_t i = 0; i < document.items.size(); ++i) {
        if (i < document.keys.size() && document.keys[i] == name) {
            document.items[i] = to;
            return true;
        }
        if (set_field(document.items[i], name, to)) return true;
    }
    return false;
}

template <class T>
bool is_read(const T& value, std::string_view field, std::int64_t number) {
    Document document = to_document(type_of<T>(), &value);
    EXPECT_TRUE(set_field(document, field, Document::integer(number))) << field;
    T read{};
    return from_document(document, type_of<T>(), &read, UnknownFields::ignore).has_value();
}

TEST(UntrustedWorld, TheEnginesValuesRefuseNumbersThatWouldLeadOutOfThem) {
    const TileGrid grid({3, 2}, 16);
    EXPECT_TRUE(is_read(grid, "x", 3));
    EXPECT_FALSE(is_read(grid, "x", 4));
    EXPECT_FALSE(is_read(grid, "tile_size", 0));

    const SequenceOf<> story{steps::Wait{1_s}, steps::Wait{2_s}};
    EXPECT_TRUE(is_read(story, "end", 3));
    for (const int end : {-1, 0, 4}) EXPECT_FALSE(is_read(story, "end", end)) << end;

    const UiState screen{.widgets = WidgetWriter().finish()};
    EXPECT_TRUE(is_read(screen, "end", 1));
    for (const int end : {0, 2}) EXPECT_FALSE(is_read(screen, "end", end)) << end;
    EXPECT_FALSE(is_read(screen, "widget", -2));
    EXPECT_FALSE(is_read(UiHands(), "x", 2));

    EXPECT_FALSE(is_read(SceneRecord(), "time_scale", -1));
    EXPECT_FALSE(is_read(Footage(), "first", 1));
    EXPECT_FALSE(is_read(MatchRoster(), "host", 8));
}

template <class T, class Part>
T forged(const T& value, std::string_view field, const Part& part) {
    Document document = to_document(type_of<T>(), &value);
    EXPECT_TRUE(set_field(document, field, to_document(type_of<Part>(), &part))) << field;
    T read{};
    EXPECT_TRUE(from_document(document, type_of<T>(), &read, UnknownFields::ignore));
    return read;
}

TEST(UntrustedWorld, ContactsThatClaimTheNextTickStillStep) {
    Contacts contacts = forged(Contacts(), "tick", 1);
    Body ball{.vel = {60, 0}};
    std::ignore = contacts.step(Step{.count = 1}, ball);
    EXPECT_FLOAT_EQ(ball.pos.x, 1);
}

TEST(UntrustedWorld, ARepeatingTimerWithNoPeriodFiresOnce) {
    Timer timer = forged(Timer({{}, 0, Clock::game}, 1_s, true), "length", Duration{});
    const Step later{.clocks = {.game = 2_s}};
    EXPECT_TRUE(timer.fired(later));
    EXPECT_FALSE(timer.fired(later));
}

}  // namespace
}  // namespace untrusted_test
