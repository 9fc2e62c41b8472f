#include <span>

#include "support/print.hpp"
#include "support/shell.hpp"

namespace {

using rondo::format_text;
using testing::HasSubstr;

test::Outcome compile(const std::string& source, const std::string& flag = "-O0") {
    const test::TempDir folder;
    return test::run({COMPILER, "-std=c++23", "-fsyntax-only", flag, "-I" SOURCE_DIR "/engine", "-isystem" PFR_DIR,
                      "-isystem" FMT_DIR, folder.write("game.cpp", source)});
}

struct Mistake {
    std::string_view scene;    // the inside of a scene
    std::string_view message;  // each has its own, so that one run of the compiler can check them all
};

constexpr auto wrong_fields = std::to_array<Mistake>({
    {"int* target;", "cannot hold a pointer"},
    {"std::function<void()> callback;", "cannot hold a function"},
    {"std::unordered_map<int, int> lookup;", "Use std::map or std::set"},
    {"int score; int cells[4];", "Use std::array"},
    {"struct A { int a; }; struct B : A { int b; }; std::vector<B> list;", "cannot have a base class"},
    {"std::minstd_rand generator;", "Use t.rng, or keep an Rng"},
    {"void update(Tick& t) { std::array a{1, 2}; std::shuffle(a.begin(), a.end(), t.rng); }",
     "Use the Rng's own shuffle"},
    {"class Secret { int x; }; Secret secret;", "give a class `void reflect(auto& field)`"},
});

constexpr auto wrong_hooks = std::to_array<Mistake>({
    {"void draw(Canvas&) {}", "write `void draw(Canvas& c) const`"},
    {"void update(float) {} void update(int) {}", "Write `void update(Tick& t)`"},
    {"struct Ping {}; Events<Ping> events;", "needs `void on(Tick&, Kind)`"},
    {"struct Bee { void update() {} }; Entities<Bee> entities;", "an entity's hooks are"},
    {"using Result = int; void on(int) {} void load(Tick&) { Sim<std::remove_cvref_t<decltype(*this)>>(); }",
     "Put the Tick& first"},
    {"bool overlay = true;", "write `static constexpr bool overlay = true;`"},
    {"static constexpr auto beneath = Beneath::running;", "only an overlay can"},
    {"struct Nod { void start(int) {} void start(float) {} }; SequenceOf<Nod> s; void update(Tick& t) { s.update(t); }",
     "a step's start, update, choose and finish take"},
    {"Entities<Vec2> all; void load(Tick&) { all.add(1); }", "add this kind to the scene's Entities"},
});

void expect_remedies(std::span<const Mistake> mistakes) {
    std::string source =
        "#include <algorithm>\n#include <functional>\n#include <random>\n#include <unordered_map>\n"
        "#include <rondo/sim.hpp>\nusing namespace rondo;\n";
    for (int n = 0; const Mistake& mistake : mistakes) {
        source +=
            format_text("struct S{0} {{ {1} }};\ntemplate struct rondo::CompiledScene<S{0}>;\n", n++, mistake.scene);
    }
    const test::Outcome outcome = compile(source);
    EXPECT_NE(outcome.status, 0);
    std::string failures;
    for (const std::string& line : test::lines_of(outcome.err)) {
        if (line.contains("assertion failed")) failures += line + '\n';
    }
    for (const Mistake& mistake : mistakes) EXPECT_THAT(failures, HasSubstr(mistake.message)) << mistake.scene;
}

TEST(CompileErrors, AFieldThatIsNoValueGetsOurOwnRemedy) { expect_remedies(wrong_fields); }
TEST(CompileErrors, AHookThatCannotBeCalledGetsOurOwnRemedy) { expect_remedies(wrong_hooks); }

// As a system header, which is how an installed Rondo is included.
TEST(CompileErrors, AnEnumeratorThatCannotBeFoundIsNamedWithTheRemedy) {
    const test::Outcome outcome = compile(R"(
        #include <rondo/state/reflect/reflect.hpp>
        enum class Alone { alone = 54321 };
        enum class Above { found, above = 54321 };
        enum class Between : long long { low = -1000, between = -777, high = 0 };
        enum Unlisted { listed = 12345, unlisted = 23456 };
        constexpr auto enumerators(Unlisted) { return std::array{listed}; }
        auto& type = rondo::detail::type_of<std::tuple<Alone, Above, Between, Unlisted>>();
    )",
                                          "-isystem" SOURCE_DIR "/engine");
    EXPECT_NE(outcome.status, 0);
    for (const char* name : {"alone", "above", "between", "unlisted"})
        EXPECT_THAT(outcome.err,
                    testing::ContainsRegex(format_text("constexpr auto enumerators[^\n]*error[^\n]*{}", name)));
}

TEST(CompileErrors, FastMathsIsRefused) {
    EXPECT_EQ(compile("#include <rondo/base/math/math.hpp>\n").status, 0);
    EXPECT_THAT(compile("#include <rondo/base/math/math.hpp>\n", "-ffast-math").err, HasSubstr("Remove -ffast-math"));
}

}  // namespace
