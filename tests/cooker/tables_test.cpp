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
                     "\"Wasp, \"\"Queen\"\"\nII\",\"1,200.0\",0.25,TRUE,Big Boss,3,-4,300ms,7,\"[1, 2]\",too strong?\n"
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
            "name;hit_points;speed\nGuêpe;1.200,0;1,5\nAnt;3;-2\n"sv,
            "name;hit_points;speed\nGuêpe;1\u00A0"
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

TEST_F(Tables, NoCellChangesHowAnotherIsRead) {
    const auto speed_beside = [&](char separator, std::string_view speed, std::string_view other) {
        const auto foes = read(format_text("name{0}speed{0}size.x{0}#notes\n\"{2}\"{0}\"{1}\"{0}\"{2}\"{0}\"{2}\"\n",
                                           separator, speed, other));
        return foes ? format_text("{}", foes->at(0).speed) : foes.error().message;
    };
    for (const char* other : {"1", "2.5", "2,5"}) {
        SCOPED_TRACE(other);
        EXPECT_THAT(speed_beside(';', "1,250", other), HasSubstr(R"(row 2: speed: "1,250" may have decimals or)"));
        EXPECT_THAT(speed_beside('\t', "1.250", other), HasSubstr(R"("1.250" may have decimals or thousands)"));
        EXPECT_EQ(speed_beside(';', "1,25", other), "1.25");
        EXPECT_EQ(speed_beside(',', "1.250", other), "1.25");
    }
}

TEST_F(Tables, TheManifestSaysWhichMarkComesBeforeDecimals) {
    const auto with = [&](const char* mark) {
        save("rondo.json", format_text(R"({{"files": {{"foes.csv": {{"decimal": "{}"}}}}}})", mark));
        return read("name;speed;#notes\nsword;1,250;2.5\n");
    };
    EXPECT_EQ(with(",").value().at(0).speed, 1.25f);
    EXPECT_EQ(with(".").value().at(0).speed, 1250);
    EXPECT_THAT(test::error_of(with("comma")), HasSubstr(R"(has a wrong "decimal")"));
}

TEST_F(Tables, InAnotherEncodingAreRefusedUnlessTheManifestNamesIt) {
    const std::string russian = "name,speed\nant,1\n\xCE\xF1\xE0,2\n";
    const std::string japanese = "name,speed\n\x96\x49\x83\x5C,2\n";
    EXPECT_THAT(why(russian), HasSubstr("foes.csv: line 3: is not UTF-8; save it as UTF-8"));
    EXPECT_THAT(why(japanese), HasSubstr("line 2: is not UTF-8"));
    EXPECT_THAT(why("name\r\nGuêpe\r\nant\r\nbee\xA0\r\n"), HasSubstr("line 4: is not UTF-8"));

    const auto name_in = [&](const char* encoding, std::string_view csv) {
        save("rondo.json", format_text(R"({{"files": {{"foes.csv": {{"encoding": "{}"}}}}}})", encoding));
        const auto foes = read(csv);
        return foes ? foes->back().name : foes.error().message;
    };
    EXPECT_EQ(name_in("windows-1251", russian), "Оса");
    EXPECT_EQ(name_in("Shift_JIS", japanese), "蜂ソ");
    EXPECT_THAT(name_in("Shift_JIS", "name\nant\n\x96\n"), HasSubstr("line 3: is not Shift_JIS"));
    EXPECT_THAT(name_in("windows-1251", "name\nОса\n"), HasSubstr("is UTF-8, but rondo.json gives it"));
    EXPECT_THAT(name_in("klingon", russian), HasSubstr(R"(the unknown "encoding" "klingon")"));
}

TEST_F(Tables, ALineThatMayBeARowOrACommentIsRefused) {
    const std::string csv = "# The foes\nname,speed\n# of lives,3\nant,1\n";
    EXPECT_THAT(why(csv), HasSubstr(R"(row 3: "# of lives" may begin a row or a comment)"));
    EXPECT_EQ(read("# The foes,\nname,speed\n\"# of lives\",3\n# slow ones\nant,1\n").value().size(), 2U);
    save("rondo.json", R"({"files": {"foes.csv": {"comments": true}}})");
    EXPECT_EQ(read(csv).value().size(), 1U);
    save("rondo.json", R"({"files": {"foes.csv": {"comments": false}}})");
    EXPECT_EQ(read(csv).value().at(0).name, "# of lives");
}

TEST_F(Tables, ARowOfSumsIsRefusedAndAFoeCalledTotalIsNot) {
    EXPECT_THAT(why("name,speed\nant,2\nbee,1.5\nTotal,3.5\n"), HasSubstr("foes.csv: row 4: adds up the rows above"));
    EXPECT_EQ(read("```csv\nname,speed\nant,2\nTotal,7\n```\n").value().size(), 2U);
    EXPECT_THAT(cook().notes, ElementsAre(HasSubstr("foes.csv: row 4 is called a total")));
}

TEST_F(Tables, NoRowOfValuesIsTakenForATitleOrForTheHeadings) {
    constexpr auto refusal = "row 1: has values, and no headings above it";
    EXPECT_THAT(why("ant,1\nname,speed\nwasp,2\n"), HasSubstr(refusal));
    EXPECT_THAT(test::error_of(read<std::vector<int>>("1\n2\n")), HasSubstr(refusal));
    EXPECT_THAT(test::error_of(read<std::map<std::string, int>>("ant,1\nbee,2\n")), HasSubstr(refusal));
    EXPECT_EQ(read("What it is called,In pixels\nname,speed\nant,1\n").value().size(), 1U);
    EXPECT_EQ(read("name,#notes\nant,\nspeed,size\nbee,\n").value().size(), 3U);
}

TEST_F(Tables, BecomeMapsAndGrids) {
    using Foes = std::map<std::string, Foe>;
    EXPECT_THAT(read<Foes>("id,speed\nant,2\n").value(), ElementsAre(Pair("ant", Foe{.speed = 2})));
    EXPECT_THAT(read<Foes>("name,speed\nant,2\n").value(), ElementsAre(Pair("ant", Foe{.name = "ant", .speed = 2})));
    EXPECT_THAT(test::error_of(read<Foes>("id,speed\nant,2\nant,3\n")), HasSubstr("row 3: an earlier row has the key"));
    EXPECT_THAT(read<Foes>("id,speed\nant,2\nant,2\n").value(), ElementsAre(Pair("ant", Foe{.speed = 2})));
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
    EXPECT_THAT(why("speed,name\n1.250,ant\n\"3,4\",bee\n"), HasSubstr("may have decimals or thousands"));
    EXPECT_THAT(why("size,size.x\n,1\n"), HasSubstr(R"(two columns give "size.x")"));
    EXPECT_THAT(why("name,drops\nant,[1\n"), HasSubstr("is not JSON"));
    EXPECT_THAT(why("name,speed\n\"ant,1\n"), HasSubstr("foes.csv: row 2: has a quote that is never closed"));
    EXPECT_THAT(why("ant,1\n"), HasSubstr(R"(there is no field "ant")"));
    EXPECT_THAT(why("\n"), HasSubstr("foes.csv: is empty"));
    EXPECT_THAT(why("PK\x03\x04"), HasSubstr("is a workbook"));
    EXPECT_THAT(why(std::string(2'000'001, ',')), HasSubstr("more than 2000000 cells"));
}

}  // namespace
