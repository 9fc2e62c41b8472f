#include <algorithm>

#include <gmock/gmock.h>

#include <rondo/base/text.hpp>

#include "project/tree.hpp"
#include "support/shell.hpp"

namespace {

// The public member functions that a class declares, as clang-format lays them out.
std::vector<std::string> calls_of(const std::string& type, const std::string& header) {
    std::vector<std::string> calls;
    bool inside = false;
    bool offered = false;
    for (const std::string& line : test::lines_of(header)) {
        if (line.starts_with("class " + type + " ")) inside = true;
        if (!inside) continue;
        if (line == "};") break;
        if (line == "public:" || line == "protected:" || line == "private:") offered = line == "public:";

        const std::string code = line.substr(0, line.find("//"));
        const std::size_t bracket = code.find('(');
        if (!offered || code.find_first_not_of(' ') != 4 || bracket == std::string::npos) continue;
        const std::size_t start = code.find_last_of(" ~", bracket) + 1;
        const std::string name = code.substr(start, bracket - start);
        const bool special = name == type || code.substr(0, bracket).contains("operator") || code.contains("class ");
        if (!special) calls.push_back(name);
    }
    return calls;
}

TEST(Cheatsheet, OnlyPublicMemberFunctionsCountAsCalls) {
    const std::string header = R"(class Lamp;
class Lamp : public Thing {
    void hidden();

public:
    Lamp(int watts);
    ~Lamp();
    operator const Step&() const { return step_; }
    const int watts;  ///< At most (roughly).
    template <class T>
        requires(sizeof(T) > 1)
    [[nodiscard]] T* glow(T colour) {
        return paint(colour);
    }
    void dim();

private:
    void burn();
};
void outside();
)";
    EXPECT_THAT(calls_of("Lamp", header), testing::ElementsAre("glow", "dim"));
}

TEST(Cheatsheet, HasEachCallOfTheClassesThatAGameIsHanded) {
    struct Offer {
        std::string type;
        std::string header;
        std::string variable;
    };
    const Offer offers[] = {
        {"Tick", "scene/tick.hpp", "t"},
        {"Speaker", "scene/sound/speaker.hpp", "t"},
        {"Canvas", "draw/canvas.hpp", "c"},
        {"Painter", "draw/painter.hpp", "c"},
        {"Input", "frame/input/input.hpp", "t.input"},
        {"VirtualInput", "seat/virtual_input.hpp", "hands"},
        {"SimBase", "seat/sim.hpp", "sim"},
        {"Simulation", "world/simulation.hpp", "sim"},
    };
    const std::string page = test::content_of(SOURCE_DIR "/docs/cheatsheet.md");
    for (const Offer& offer : offers) {
        const auto calls = calls_of(offer.type, test::content_of(SOURCE_DIR "/engine/rondo/" + offer.header));
        EXPECT_FALSE(calls.empty()) << offer.header << " no longer has " << offer.type;
        for (const std::string& name : calls) {
            const std::string call = offer.variable + "." + name;
            EXPECT_TRUE(page.contains(call + "(") || page.contains(call + "<"))
                << "add " << call << " to docs/cheatsheet.md and tests/manual/cheatsheet.cpp";
        }
    }
}

TEST(Examples, EachHasOneRowWithItsControls) {
    const auto lines = test::lines_of(test::content_of(SOURCE_DIR "/docs/examples.md"));
    const auto mains = test::files_in(SOURCE_DIR, "examples", {"/main.cpp"});
    EXPECT_THAT(mains, testing::Contains("examples/catch/main.cpp"));
    for (const std::string& file : mains) {
        const std::string name = std::filesystem::path(file).parent_path().filename().string();
        const std::string start = rondo::format_text("| [{}](../{}) | ", name, file);
        const auto is_its_row = [&](const std::string& line) {
            return line.starts_with(start) && std::ranges::count(line, '|') == 4;
        };
        EXPECT_EQ(std::ranges::count_if(lines, is_its_row), 1)
            << "docs/examples.md needs the row " << start << "what it shows | its controls |";
    }
}

}  // namespace
