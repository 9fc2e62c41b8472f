#include <limits>

#include <rondo/base/time/duration.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/document/json.hpp>

#include "state/samples.hpp"
#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;
using namespace samples;
using namespace std::string_view_literals;
using test::error_of;
using testing::HasSubstr;

template <class T>
std::string json_of(const T& value) {
    return print_json(to_document(type_of<T>(), &value));
}

template <class T>
Expected<T> read(std::string_view json, UnknownFields unknown = UnknownFields::refuse) {
    const auto document = parse_json(bytes_of(json));
    if (!document) return fail(document.error());
    T value{};
    const auto done = from_document(*document, type_of<T>(), &value, unknown);
    if (!done) return fail(done.error());
    return value;
}

struct Squad {
    std::uint8_t count = 1;
    Mood mood = Mood::calm;
    Vec2 at{};
    Color tint{};
    Duration delay{};
};
using Squads = std::map<std::string, std::vector<Squad>>;

TEST(Document, EveryKindOfFieldComesBackThroughJsonAndThroughBytes) {
    Everything value;
    for (const auto change : changes) change(value);

    const auto from_json = read<Everything>(json_of(value));
    ASSERT_TRUE(from_json) << error_of(from_json);
    EXPECT_EQ(hash_of(*from_json), hash_of(value));

    const auto decoded = decode(encode(to_document(type_of<Everything>(), &value)));
    Everything from_bytes;
    ASSERT_TRUE(from_document(decoded.value(), type_of<Everything>(), &from_bytes, UnknownFields::refuse));
    EXPECT_EQ(hash_of(from_bytes), hash_of(value));
}

TEST(Document, FloatsComeBackToTheBit) {
    Rng rng(1);
    std::vector<float> floats{std::numeric_limits<float>::max(), -std::numeric_limits<float>::infinity(), -0.0f};
    while (floats.size() < 2000) {
        if (const auto x = std::bit_cast<float>(rng.bits()); !std::isnan(x)) floats.push_back(x);
    }
    EXPECT_EQ(hash_of(read<std::vector<float>>(json_of(floats)).value()), hash_of(floats));
}

TEST(Document, NamesFieldsAlternativesAndEnumerators) {
    EXPECT_EQ(json_of(Vec2{0.1f, 2}), "{\"x\": 0.1, \"y\": 2.0}\n");
    EXPECT_EQ(json_of(std::vector{Mood::angry, Mood::glad, static_cast<Mood>(3)}), "[\"angry\", \"glad\", 3]\n");
    EXPECT_EQ(json_of(std::variant<int, Suit>(hearts)), "{\"Suit\": \"hearts\"}\n");
}

TEST(Document, ReadsWhatAPersonWouldWrite) {
    const auto squad = read<Squad>(R"({"at": [320, 180.5], /* a note */ "tint": "#ff800040", "delay": "1.5s"})");
    ASSERT_TRUE(squad) << error_of(squad);
    EXPECT_EQ(squad->count, 1);
    EXPECT_EQ(squad->at, (Vec2{320, 180.5f}));
    EXPECT_EQ(squad->tint, (Color{255, 128, 0, 64}));
    EXPECT_EQ(squad->delay, 1500_ms);
    EXPECT_EQ(read<Duration>("\"300 ms\"").value(), 300_ms);
    EXPECT_EQ(read<int>("3.0").value(), 3);
}

TEST(Document, AnErrorNamesTheField) {
    const auto error = [](std::string_view squad) {
        return error_of(read<Squads>(format_text(R"({{"easy": [{{}}, {}]}})", squad)));
    };
    EXPECT_EQ(error(R"({"count": 256})"), "easy[1].count: found 256 instead of a whole number from 0 to 255");
    EXPECT_EQ(error(R"({"count": -1})"), "easy[1].count: found -1 instead of a whole number from 0 to 255");
    EXPECT_EQ(error(R"({"count": 1.5})"), "easy[1].count: found 1.5 instead of a whole number from 0 to 255");
    EXPECT_EQ(error(R"({"mood": "sad"})"), "easy[1].mood: found \"sad\" instead of one of: angry, calm, glad");
    EXPECT_EQ(error(R"({"at": [1]})"), "easy[1].at: found a list of 1 instead of an object with: x, y");
    EXPECT_EQ(error(R"({"at": [1e39, 0]})"), "easy[1].at.x: found 1e+39 instead of a number that fits in a float");
    EXPECT_EQ(error(R"({"delay": 2})"), "easy[1].delay: 2 is not a duration; write it as 1.5s or 300ms");
    EXPECT_EQ(error(R"({"cuont": 2})"),
              "easy[1]: there is no field \"cuont\"; there are: count, mood, at, tint, delay");
}

TEST(Document, AStoredValueSurvivesEditsToItsStruct) {
    struct Before {
        std::int8_t lives = 3;
        float removed = 1;
        std::array<int, 2> best{5, 6};
    };
    struct After {
        std::array<int, 3> best{0, 0, 9};
        std::string added = "default";
        std::int64_t lives = 0;
    };
    const After after = read<After>(json_of(Before{}), UnknownFields::ignore).value();
    EXPECT_THAT(after, testing::FieldsAre(testing::ElementsAre(5, 6, 9), "default", 3));
}

TEST(Json, ReadsAsEditorsSaveIt) {
    for (const std::string_view file :
         {"\xEF\xBB\xBF\"é😀\"\r\n"sv, "// note\r\"é😀\""sv, "\xFF\xFE\"\0\xE9\0\x3D\xD8\0\xDE\"\0"sv,
          "\xFE\xFF\0\"\0\xE9\xD8\x3D\xDE\0\0\""sv}) {
        EXPECT_EQ(read<std::string>(file).value_or("(error)"), "é😀");
    }
}

TEST(Json, BadInputGetsItsCause) {
    EXPECT_THAT(error_of(parse_json(bytes_of("{\n\"a\": 1,,\n}"))), HasSubstr("line 2"));
    EXPECT_THAT(error_of(parse_json(bytes_of(R"({"a": 1, "a": 2})"))), HasSubstr("\"a\" twice"));
    EXPECT_THAT(parse_json(bytes_of(R"({"b": [1], "a": 2, "b": [1]})")).value().keys, testing::ElementsAre("b", "a"));
    EXPECT_THAT(error_of(parse_json(bytes_of(std::string(1'000'000, '[')))), HasSubstr("deeper than 100"));
    EXPECT_THAT(error_of(parse_json({})), HasSubstr("is not JSON"));
}

TEST(Document, BytesThatAreCutShortOrEndlessAreRefused) {
    const Bytes whole = encode(parse_json(bytes_of(R"({"a": [1, -2, 3.5, "x", null, true]})")).value());
    for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_FALSE(decode(ByteView(whole).first(size))) << size;
    EXPECT_FALSE(decode(bytes_of("\x06\xFF\xFF\xFF\xFF\xFF\xFF\x7F")));
    EXPECT_FALSE(decode(bytes_of(std::string(100'000, '\x06'))));
}

}  // namespace
