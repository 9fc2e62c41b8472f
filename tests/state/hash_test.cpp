#include <cstring>

#include <boost/pfr/tuple_size.hpp>
#include <gmock/gmock.h>

#include <rondo/base/checksum.hpp>
#include <rondo/state/binary/flat_walk.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/reflect/boxed.hpp>
#include <rondo/state/reflect/unmanaged.hpp>

#include "state/samples.hpp"

namespace {

using namespace rondo;
using namespace samples;
using namespace std::string_view_literals;

struct Hidden {};
template <class A, class B>
struct Both {};

TEST(Gather, TakesSpansOfEverySizeAndWritesNothingPastThem) {
    constexpr std::size_t count = 70;
    for (std::size_t size = 1; size < 140; ++size) {
        const detail::Type type{
            .size = size + 7, .flat = true, .spans = {{0, size}, {size + 2, 3}}, .fixed_size = size + 3};
        Bytes values(count * type.size);
        Bytes expected;
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = static_cast<std::byte>(i % 251 + 1);
            const std::size_t at = i % type.size;
            if (at < size || (at >= size + 2 && at < size + 5)) expected.push_back(values[i]);
        }
        expected.resize(expected.size() + 64);
        Bytes out(expected.size());
        detail::gather(type, values.data(), count, out.data());
        ASSERT_TRUE(out == expected) << size;
    }
}

TEST(Hash, SeesEveryKindOfField) {
    static_assert(changes.size() == boost::pfr::tuple_size_v<Everything>);
    std::set<std::uint64_t> hashes{hash_of(Everything{})};
    for (const auto change : changes) {
        Everything value;
        change(value);
        hashes.insert(hash_of(value));
    }
    EXPECT_EQ(hashes.size(), changes.size() + 1);
}

TEST(Hash, IsOfTheLittleEndianFieldsWithoutPadding) {
    struct Sample {
        Padded padded;
        std::vector<std::uint16_t> list;
    } sample;
    std::memset(static_cast<void*>(&sample.padded), 0xAB, sizeof sample.padded);
    sample.padded.flag = true;
    sample.padded.number = 2;
    sample.list.reserve(100);
    sample.list = {3, 4};
    EXPECT_EQ(hash_of(sample), detail::checksum(bytes_of("\1\2\0\0\0\0\0\0\0\2\0\0\0\3\0\4\0"sv)));
}

TEST(Hash, DoesNotDependOnHowElementsLieInMemory) {
    std::vector<int> side_by_side(5000);
    for (int i = 0; i < 5000; ++i) side_by_side[i] = i * i;
    EXPECT_EQ(hash_of(side_by_side), hash_of(std::deque(side_by_side.begin(), side_by_side.end())));
    EXPECT_NE(hash_of(std::pair<std::string, std::string>{"ab", "c"}),
              hash_of(std::pair<std::string, std::string>{"a", "bc"}));
}

TEST(Type, KnowsWhetherItHoldsSomethingUnmanaged) {
    struct Deep {
        std::vector<std::optional<Unmanaged<int*>>> inside;
    };
    EXPECT_TRUE(detail::type_of<Deep>().holds_unmanaged());
    EXPECT_FALSE(detail::type_of<Everything>().holds_unmanaged());
}

TEST(Names, TypesLoseTheirNamespaces) {
    EXPECT_EQ(detail::type_name<Padded>(), "Padded");
    EXPECT_EQ((detail::type_name<Both<Hidden, Id<Padded>>>()), "Both<Hidden,Id<Padded>>");
}

TEST(Names, EachCompilersSpellingGivesTheSame) {
    for (const char* signature :
         {"const char* type_signature() [with T = {anonymous}::A<ns::B, 2>]",
          "const char *type_signature() [T = (anonymous namespace)::A<ns::B, 2>]",
          "const char *type_signature<struct `anonymous-namespace'::A<class ns::B,2> >(void)"}) {
        EXPECT_EQ(detail::type_name_in(signature), "A<B,2>") << signature;
    }
    for (const char* signature : {"const char* f() [with auto ...Values = {(X<1, 2>::E)-1, X<1, 2>::E::a1, b}]",
                                  "const char *f() [Values = <((anonymous namespace)::E)-1, ns::E::a1, b>]",
                                  "const char *f<(enum ns::E)0xff,ns::E::a1,b>(void)"}) {
        EXPECT_THAT(detail::enumerators_in(signature, 3), testing::ElementsAre("", "a1", "b")) << signature;
    }
}

TEST(Names, TemplateArgumentsAreSpeltAlikeOnEveryTarget) {
    constexpr std::string_view name = "Both<vector<uint64_t>,Both<string,int16_t>>";
    EXPECT_EQ((detail::type_name<Both<std::vector<std::uint64_t>, Both<std::string, std::int16_t>>>()), name);
    for (const char* signature :
         {"f() [with T = Both<std::vector<long long unsigned int, std::allocator<long long unsigned int> >, "
          "Both<std::__cxx11::basic_string<char>, short int> >]",
          "f() [T = Both<std::vector<unsigned long long>, Both<std::string, short>>]",
          "type_signature<struct Both<class std::vector<unsigned __int64,class std::allocator<unsigned __int64> >,"
          "struct Both<class std::basic_string<char,struct std::char_traits<char>,class std::allocator<char> >,"
          "short> > >(void)"}) {
        EXPECT_EQ(detail::type_name_in(signature), name) << signature;
    }
    EXPECT_EQ(detail::type_name_in("f() [T = Grid<3UL, -2L>]"), "Grid<3,-2>");
}

TEST(Boxed, CopiesAsAValueDoes) {
    detail::Boxed original(detail::box_type<Branch>);
    static_cast<Branch*>(original.get())->value = 1;
    detail::Boxed copy(detail::box_type<Padded>);
    copy = original;
    static_cast<Branch*>(original.get())->value = 2;

    ASSERT_TRUE(copy.holds(&detail::type_tag<Branch>));
    EXPECT_EQ(static_cast<Branch*>(copy.get())->value, 1);
}

}  // namespace
