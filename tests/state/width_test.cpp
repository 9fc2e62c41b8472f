// `long` and `std::size_t` have 32 bits in a browser. Here two enums are given the tables that those have there.
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/document/json.hpp>

#include "support/print.hpp"

namespace width_test {
enum class Long : std::int32_t {};
enum class Size : std::uint32_t {};
}  // namespace width_test

template <>
rondo::detail::Type rondo::detail::describe<width_test::Long>() {
    return number_type(Type::Kind::signed_integer, 4, 8);
}
template <>
rondo::detail::Type rondo::detail::describe<width_test::Size>() {
    return number_type(Type::Kind::unsigned_integer, 4, 8);
}

namespace width_test {
namespace {

using namespace rondo;
using namespace rondo::detail;

template <class Signed, class Unsigned>
struct Counts {
    Signed debt{};
    std::array<Unsigned, 2> pair{};
    std::vector<Unsigned> list{};

    friend bool operator==(const Counts&, const Counts&) = default;
};

using Desktop = Counts<std::int64_t, std::uint64_t>;
using Browser = Counts<Long, Size>;

const Desktop on_desktop{-5, {1, UINT64_MAX}, {7, 4'000'000'000, 9}};
const Browser in_browser{Long{-5}, {Size{1}, Size{UINT32_MAX}}, {Size{7}, Size{4'000'000'000}, Size{9}}};

template <class New, class Old>
std::pair<New, Losses> reloaded(const Old& old) {
    New now;
    Losses losses = unpack(pack(type_of<Old>(), &old)->bytes(), type_of<New>(), &now, "it").value();
    return {now, losses};
}

TEST(NarrowLong, HashesAndIsStoredAsAWideOne) {
    EXPECT_EQ(hash_of(in_browser), hash_of(on_desktop));
    EXPECT_EQ(flatten(type_of<Browser>(), &in_browser).value(), flatten(type_of<Desktop>(), &on_desktop).value());
    EXPECT_EQ(print_json(to_document(type_of<Browser>(), &in_browser)),
              print_json(to_document(type_of<Desktop>(), &on_desktop)));
    EXPECT_TRUE(reloaded<Browser>(on_desktop) == std::pair(in_browser, Losses()));
    EXPECT_TRUE(reloaded<Desktop>(in_browser) == std::pair(on_desktop, Losses()));
}

TEST(NarrowLong, GivesTheSameSaveBesideAnInt64WhichIsAnotherTypeThere) {
    const std::pair<Desktop, Desktop> one_type{on_desktop, on_desktop};
    const std::pair<Desktop, Browser> two_types{on_desktop, in_browser};
    const auto saved = []<class T>(const T& value) { return pack(type_of<T>(), &value)->hex(); };
    EXPECT_EQ(saved(two_types), saved(one_type));
}

TEST(NarrowLong, OpensASaveThatHasItAt32Bits) {
    const Counts<std::int32_t, std::uint32_t> old{-5, {1, UINT32_MAX}, {7, 4'000'000'000, 9}};
    EXPECT_TRUE(reloaded<Browser>(old) == std::pair(in_browser, Losses()));
    EXPECT_EQ(type_name_in("f() [T = Box<unsigned long, long>]"), "Box<uint64_t,int64_t>");
    EXPECT_EQ(type_name_in("f() [T = Box<unsigned long, long>]", 4), "Box<uint32_t,int>");
}

TEST(NarrowLong, ReportsANumberThatItCannotHold) {
    EXPECT_THAT(reloaded<Browser>(Desktop{.debt = 1LL << 40}).second,
                testing::ElementsAre(testing::HasSubstr("it.debt: found 1099511627776")));
}

}  // namespace
}  // namespace width_test
