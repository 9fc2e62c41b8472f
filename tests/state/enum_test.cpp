#include <map>

#include <rondo/state/document/json.hpp>
#include <rondo/state/document/schema_resolver.hpp>

#include "support/print.hpp"

// NOLINTBEGIN(bugprone-invalid-enum-default-initialization): enums that start far from 0 are the subject
namespace enum_test {
namespace {

using namespace rondo;
using namespace rondo::detail;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <class T>
std::string json_of(const T& value) {
    const std::string json = print_json(to_document(type_of<T>(), &value));
    return json.substr(0, json.size() - 1);
}

template <class E>
constexpr E flags(std::initializer_list<E> all) {
    std::underlying_type_t<E> bits = 0;
    for (const E flag : all) bits |= std::to_underlying(flag);
    return static_cast<E>(bits);
}

// Each case runs through both stored forms: a save's, and the profile's JSON.
class EditedEnum : public testing::TestWithParam<bool> {
protected:
    template <class New, class Old>
    New carry(const Old& old) {
        New now{};
        if (GetParam()) {
            losses = unpack(pack(type_of<Old>(), &old)->bytes(), type_of<New>(), &now, "it").value();
        } else {
            SchemaResolver resolver(UnknownFields::ignore, "it");
            resolver.read(parse_json(bytes_of(json_of(old))).value(), type_of<New>(), &now);
            losses = resolver.finish().value();
        }
        return now;
    }

    Losses losses;
};
INSTANTIATE_TEST_SUITE_P(Packed, EditedEnum, testing::Values(true));
INSTANTIATE_TEST_SUITE_P(Json, EditedEnum, testing::Values(false));

TEST_P(EditedEnum, LargeValuesGoByName) {
    enum class Before { sword = 1000, bow };
    enum class After { axe = 1000, sword, bow };
    EXPECT_EQ(carry<After>(Before::bow), After::bow);
    EXPECT_EQ((carry<std::map<After, int>>(std::map<Before, int>{{Before::sword, 2}})),
              (std::map<After, int>{{After::sword, 2}}));
    EXPECT_THAT(losses, IsEmpty());
}

TEST_P(EditedEnum, ValuesOfEveryWidthAndSignGoByName) {
    enum class Before : std::int64_t {
        deep = -1000,
        deeper,
        last = 255,
        past,
        far = 1LL << 40,
        further,
        end = INT64_MAX
    };
    enum class After : std::uint64_t { end, further = 300, far, past, last = 1ULL << 63, deeper, deep = UINT64_MAX };
    EXPECT_THAT(
        carry<std::vector<After>>(std::vector{Before::deep, Before::deeper, Before::last, Before::past, Before::far,
                                              Before::further, Before::end}),
        ElementsAre(After::deep, After::deeper, After::last, After::past, After::far, After::further, After::end));

    enum class Small : std::int8_t { past = -128, last = -100 };
    enum class Short : std::int16_t { past = -32768, last };
    enum class Letter : char { past = '\xf0', last = ',' };
    enum class Truth : bool { last, past };
    enum class Turned : bool { past, last };
    enum Plain { past = 5000, last };
    EXPECT_EQ(carry<Short>(Small::last), Short::last);
    EXPECT_EQ(carry<Letter>(Short::past), Letter::past);
    EXPECT_EQ(carry<Truth>(Letter::past), Truth::past);
    EXPECT_EQ(carry<Turned>(Truth::past), Turned::past);
    EXPECT_EQ(carry<Plain>(Turned::last), last);
    EXPECT_EQ(carry<Small>(last), Small::last);
}

enum class Scattered { none, key = 12'345, door, gem = -777'777 };
constexpr auto enumerators(Scattered /*any*/) { return std::array{Scattered::key, Scattered::gem}; }

struct Chest {
    enum class Loot { gem = 54'321, map, door };
    friend constexpr auto enumerators(Loot /*any*/) { return std::array{Loot::door}; }
};

TEST_P(EditedEnum, ListedEnumeratorsAndTheirNeighboursGoByName) {
    EXPECT_EQ(carry<Chest::Loot>(Scattered::door), Chest::Loot::door);
    EXPECT_EQ(carry<Chest::Loot>(Scattered::gem), Chest::Loot::gem);
}

TEST_P(EditedEnum, ASetOfFlagsGoesByTheNameOfEach) {
    enum class Before : std::uint8_t { none, wet = 1, cold = 2, lit = 4, ill = 128 };
    enum class After : int { none, new_one = 1, wet = 2, cold = 4, lit = 1 << 20, ill = INT32_MIN };
    EXPECT_EQ(carry<After>(flags({Before::cold, Before::lit})), flags({After::cold, After::lit}));
    EXPECT_EQ(carry<After>(flags({Before::wet, Before::ill})), flags({After::wet, After::ill}));
    EXPECT_EQ(carry<Before>(flags({After::lit, After::ill})), flags({Before::lit, Before::ill}));
    EXPECT_EQ(carry<After>(Before::none), After::none);

    enum class SameWidth : std::uint8_t { cold = 1, lit = 2, wet = 4 };
    EXPECT_EQ(carry<SameWidth>(flags({Before::wet, Before::cold})), flags({SameWidth::wet, SameWidth::cold}));
    EXPECT_EQ(carry<SameWidth>(flags({Before::wet, Before{64}})), flags({SameWidth::wet, SameWidth{64}}));
    EXPECT_THAT(losses, IsEmpty());
}

TEST_P(EditedEnum, ARemovedFlagIsReportedAndARenamedOneFollowed) {
    enum class Before { wet = 1, cold = 2, lit = 4 };
    struct Old {
        Before state = flags({Before::wet, Before::cold, Before::lit});
    };
    enum class After { burning = 1, wet = 2 };
    static constexpr Renamed changes[] = {{"lit", "burning"}};
    const auto parsed = type_of<After>().enumerators.parse("wet|lit", sizeof(After), changes);
    EXPECT_EQ(parsed.value().value, 3);

    struct New {
        After state{};
    };
    EXPECT_EQ(carry<New>(Old{}).state, After::wet);
    EXPECT_THAT(losses, ElementsAre(HasSubstr("it.state.cold: no longer"), HasSubstr("it.state.lit: no longer")));
}

TEST_P(EditedEnum, AValueWithNoNameKeepsItsNumber) {
    enum class Id : std::uint64_t {};
    enum class Item : std::uint64_t { sword = 1000, bow };
    EXPECT_EQ(carry<Id>(Id{UINT64_MAX - 1}), Id{UINT64_MAX - 1});
    EXPECT_EQ(carry<Item>(Id{1001}), Item::bow);  // as every wide enum was in save 1

    enum class Tile { a, b, c, d, e, f, g, h, i };
    enum class MoreTiles { z, a, b, c, d, e, f, g, h, i };
    enum class Actor { nobody, player };
    EXPECT_EQ(carry<MoreTiles>(Tile{11}), MoreTiles{11});
    EXPECT_EQ(json_of(Actor{7}), "7");
}

TEST(Enum, FlagsAreWrittenAndReadAsAPersonWouldTypeThem) {
    enum class Can { walk = 1, swim = 2, fly = 1024, move = walk | swim };
    EXPECT_EQ(json_of(flags({Can::swim, Can::fly})), R"("swim|fly")");
    EXPECT_EQ(json_of(Can::move), R"("move")");

    Can can{};
    EXPECT_TRUE(from_document(Document::of_text("fly | walk"), type_of<Can>(), &can, UnknownFields::refuse));
    EXPECT_EQ(can, flags({Can::fly, Can::walk}));
    EXPECT_THAT(
        test::error_of(from_document(Document::of_text("fly|wlak"), type_of<Can>(), &can, UnknownFields::refuse)),
        HasSubstr("instead of one of: walk, swim, move, fly"));
}

}  // namespace
}  // namespace enum_test
// NOLINTEND(bugprone-invalid-enum-default-initialization)
