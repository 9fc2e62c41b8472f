#include <map>

#include "kitchen.hpp"

namespace {

using namespace rondo;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

enum class Rank : std::uint8_t { grunt, big_boss };

struct Foe {
    std::string name;
    int hit_points = 1;
    float speed = 0;
    bool flies = false;
    Rank rank = Rank::grunt;
    Vec2 size{};
    Duration reload{};
    std::optional<int> prize{};
    std::vector<int> drops{};

    friend bool operator==(const Foe&, const Foe&) = default;
};

class Tables : public test::Kitchen {
protected:
    template <class T = std::vector<Foe>>
    Expected<T> read(std::string_view csv) {
        save("foes.csv", csv);
        if (const std::string why = errors(); !why.empty()) return fail("{}", why);
        const Catalog assets = open_assets(pak).value();
        return assets.find_data<T>("foes").transform([](const T* value) { return *value; });
    }
    std::string why(std::string_view csv) { return test::error_of(read(csv)); }
};

TEST_F(Tables, GiveEachKindOfField) {
    const Foe queen{"Wasp, \"Queen\"\nII", 1200, 0.25f, true, Rank::big_boss, {3, -4}, 300_ms, 7, {1, 2}};
    EXPECT_THAT(read("Name,Hit Points,speed,flies,rank,size.x,size.y,reload,prize,drops,# notes\n"
                     "\"Wasp, \"\"Queen\"\"\nII\",\"1,200\",0.25,TRUE,Big Boss,3,-4,300ms,7,\"[1, 2]\",too strong?\n"
                     "007,,25%\n")
                    .value(),
                ElementsAre(queen, Foe{.name = "007", .speed = 0.25f}));
}

TEST_F(Tables, ReadTheSameHoweverASpreadsheetExportsThem) {
    using namespace std::string_view_literals;
    const std::vector<Foe> foes{{"Guêpe", 1200, 1.5f}, {"Ant", 3, -2}};
    for (
        const std::string_view csv : {
            "\xEF\xBB\xBFname,hit_points,speed\r\nGuêpe,1200,1.5\r\nAnt,3,-2"sv,
            "name;hit_points;speed\nGuêpe;1.200;1,5\nAnt;3;-2\n"sv,
            "name;hit_points;speed\nGu\xEApe;1\xA0"
            "200;1,50\nAnt;3;-2\n"sv,
            "sep=|\nspeed|name|hitPoints\n1.5|Guêpe|1.2E+03\n−2|Ant|+3\n"sv,
            "name\thit_points\tspeed\rGuêpe\t1200\t1.5\rAnt\t3.0\t-2\r"sv,
            "Foes of level 1,,,\n,,,\nname,hit_points,speed,\n\n\"Guêpe\",\"1200\",\"1,5\",\n# a comment, \"\nAnt,3,-2,\n,,,\n"sv,
            ",name , hit_points, speed\n, Guêpe , 1200 , 1.5\n, \"Ant\" , 3, -2\n"sv,
        }) {
        const auto got = read(csv);
        EXPECT_EQ(got, foes) << csv << test::error_of(got);
    }
}

TEST_F(Tables, ARowOfSumsIsPointedOut) {
    EXPECT_EQ(read("```csv\nname,speed\nant,2\nTotal,2\n```\n").value().size(), 2U);
    EXPECT_THAT(cook().notes, ElementsAre(HasSubstr("foes.csv: row 4 looks like a sum")));
}

TEST_F(Tables, BecomeMapsAndGrids) {
    using Foes = std::map<std::string, Foe>;
    EXPECT_THAT(read<Foes>("id,speed\nant,2\n").value(), ElementsAre(Pair("ant", Foe{.speed = 2})));
    EXPECT_THAT(read<Foes>("name,speed\nant,2\n").value(), ElementsAre(Pair("ant", Foe{.name = "ant", .speed = 2})));
    EXPECT_THAT(test::error_of(read<Foes>("id,speed\nant,2\nant,3\n")), HasSubstr("row 3: an earlier row has the key"));
    EXPECT_THAT((read<std::map<Rank, int>>("rank,prize\nbig_boss,9\n").value()), ElementsAre(Pair(Rank::big_boss, 9)));
    EXPECT_THAT(read<std::vector<std::vector<int>>>("1,2,3\n4,,-1\n").value(),
                ElementsAre(ElementsAre(1, 2, 3), ElementsAre(4, 0, -1)));
    EXPECT_THAT(test::error_of(read<Foe>("name\nant\n")), HasSubstr("read it as a std::vector"));
}

TEST_F(Tables, MistakesNameTheFileTheRowAndTheColumn) {
    EXPECT_EQ(why("name,Speed\nant,1\n\nwasp,fast\n"),
              R"(assets/foes.csv: row 4: Speed: found "fast" instead of a number)");
    EXPECT_THAT(why("name,sped\nant,1\n"),
                HasSubstr(R"(row 1: there is no field "sped"; there are: name, hit_points)"));
    EXPECT_THAT(why("name,speed\nant,1,5\n"), HasSubstr(R"(row 2: "5" is under no heading)"));
    EXPECT_THAT(why("name,speed\nant,\"1,234\"\n"),
                HasSubstr(R"(row 2: speed: "1,234" may have decimals or thousands)"));
    EXPECT_THAT(why("name;speed\nant;1.234\n"), HasSubstr("may have decimals or thousands"));
    EXPECT_THAT(why("speed,name\n1.250,\"3,4\"\n"), HasSubstr("may have decimals or thousands"));
    EXPECT_THAT(why("size,size.x\n,1\n"), HasSubstr(R"(two columns give "size.x")"));
    EXPECT_THAT(why("name,drops\nant,[1\n"), HasSubstr("is not JSON"));
    EXPECT_THAT(why("name,speed\n\"ant,1\n"), HasSubstr("foes.csv: row 2: has a quote that is never closed"));
    EXPECT_THAT(why("ant,1\n"), HasSubstr(R"(there is no field "ant")"));
    EXPECT_THAT(why("\n"), HasSubstr("foes.csv: is empty"));
    EXPECT_THAT(why("PK\x03\x04"), HasSubstr("is a workbook"));
    EXPECT_THAT(why(std::string(2'000'001, ',')), HasSubstr("more than 2000000 cells"));
}

}  // namespace
