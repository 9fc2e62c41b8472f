#include <rondo/assets/art/art_contents.hpp>

#include "cook/importers.hpp"
#include "kitchen.hpp"

namespace {

using namespace rondo;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Each file holds the reference to the next, and the last is empty.
Expected<> follow(cook::Import& import, const cook::File& file) {
    if (file.bytes.empty()) return import.fact("end", file.source.file_name()), Expected<>();
    return import.open(file.source, text_of(file.bytes)).and_then([&](const cook::File& next) {
        return import.inside(next.source, [&] { return follow(import, next); });
    });
}

const cook::Importer chains{
    [](std::string_view /*extension*/) { return true; },
    [](cook::Import& import) { return follow(import, {import.source(), import.read().value()}); }};

class References : public test::Kitchen {
protected:
    // Where a reference in maps/first leads, or the error.
    std::string end_of(std::string_view reference) {
        save("maps/first", reference);
        const std::string root = folder / "assets";
        products = cook::import_with(std::array{&chains}, cook::Source::under(root, "maps/first"), {root});
        return products.errors.empty() ? products.facts.find("end")->text : products.errors[0].message;
    }

    cook::Products products;
};

TEST_F(References, AreFollowedHoweverTheyAreSpelled) {
    save("Art/Été 2/Tiles.PNG", "");
    for (const char* spelling : {"../Art/Été 2/Tiles.PNG", R"(..\Art\Été 2\Tiles.PNG)", "./../art/éTÉ 2//tiles.png",
                                 "../Art/E\u0301te\u0301 2/Tiles.PNG"}) {
        EXPECT_EQ(end_of(spelling), "Art/Été 2/Tiles.PNG") << spelling;
        EXPECT_THAT(products.notes, IsEmpty());
    }
    save("maps/ȘẤΉŽŁ.png", "");
    EXPECT_EQ(end_of("șấήžł.png"), "maps/ȘẤΉŽŁ.png");
    folder.write("outside.png", "");
    EXPECT_EQ(end_of("../../outside.png"), "../outside.png");
}

TEST_F(References, ToAFileThatIsGoneAreRefusedWithASuggestion) {
    save("desert/tiles.png", "");
    save("desert/img/rock.png", "");
    for (const char* gone : {"tiles.png", "../forest/tiles.png", "../../../Desktop/tiles.png",
                             "C:/game/assets/maps/tiles.png", "/home/zoe/Desktop/tiles.png"}) {
        EXPECT_THAT(end_of(gone), AllOf(HasSubstr("first: refers to"), HasSubstr("desert/tiles.png is meant"))) << gone;
    }
    EXPECT_THAT(end_of("/game/assets/maps/img/rock.png"), HasSubstr("desert/img/rock.png is meant"));
    save("maps/tiles.png", "");
    save("forest/tree.png", "");
    EXPECT_THAT(end_of("/game/assets/forest/tiles.png"), HasSubstr("maps/tiles.png is meant"));
}

TEST_F(References, AreFollowedByInfoAsByACook) {
    save("art/hero.png", test::png_of({1, 1}, colors::red));
    save("sheets/hero.json",
         R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image": "C:/game/art/hero.png"}})");
    EXPECT_EQ(errors(), "");
    const cook::Products alone = cook::import_alone(folder / "assets/sheets/hero.json");
    EXPECT_THAT(alone.errors, IsEmpty());
    EXPECT_EQ(alone.source.name, "sheets/hero");
    EXPECT_EQ(alone.source.path, folder / "assets/sheets/hero.json");
}

TEST_F(References, OfAnotherMachineMeanTheAssetWithTheirTail) {
    save("maps/tiles.png", "");
    save("art/cave/tiles.png", "");
    EXPECT_EQ(end_of(R"(C:\Users\zoe\Desktop\Tiles.png)"), "maps/tiles.png");
    EXPECT_THAT(products.notes,
                ElementsAre(AllOf(HasSubstr(R"(first: refers to C:\Users)"), HasSubstr("maps/tiles.png"))));
    EXPECT_EQ(end_of("/home/zoe/game/cave/tiles.png"), "art/cave/tiles.png");
    save("art/my é 5%.png", "");
    EXPECT_EQ(end_of("file:///home/zoe/art/my%20%C3%A9%205%.png"), "art/my é 5%.png");
    EXPECT_THAT(end_of(folder.write("elsewhere/rock.png", "")), HasSubstr("no file of that name is there or nearby"));
}

TEST_F(References, ThatAreAmbiguousOrCyclicAreRefused) {
    save("a/art/rock.png", "");
    save("b/old/art/rock.png", "");
    EXPECT_THAT(end_of("/x/art/rock.png"),
                AllOf(HasSubstr("which may be"), HasSubstr("a/art/rock.png"), HasSubstr("b/old/art/rock.png")));
    save("maps/second", "../maps/FIRST");
    EXPECT_THAT(end_of("second"), AllOf(HasSubstr("first: refers to itself through"), HasSubstr("second")));
    for (int i = 0; i < 20; ++i) save(format_text("maps/{}", i), format_text("{}", i + 1));
    EXPECT_THAT(end_of("0"), HasSubstr("nests files more than 16 deep"));
    EXPECT_THAT(end_of("/"), HasSubstr("is no file's name"));
}

TEST_F(References, AreDependenciesOfTheCook) {
    const auto font = R"(info size=8
common lineHeight=8 base=8 pages=1
page id=0 file="../page.png"
char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0
)";
    save("font.fnt", font);
    const auto first_texel = [&] {
        return detail::ByteReader(detail::contents_of(cooked()).pages.at(0).pixels).get<Color>();
    };
    folder.write("page.png", test::png_of({4, 4}, colors::red));
    EXPECT_EQ(first_texel(), colors::red);
    folder.write("page.png", test::png_of({4, 4}, colors::blue));
    EXPECT_EQ(first_texel(), colors::blue);
}

}  // namespace
