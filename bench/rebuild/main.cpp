// The CPU time of `rondo run`, from a saved edit to the new build's first tick. RONDO_COMMAND names another `rondo`.
#include <cstdlib>
#include <filesystem>

#include <sys/resource.h>
#include <unistd.h>

#include <rondo/platform/files.hpp>
#include <rondo/platform/process/child_process.hpp>

#include "support/report.hpp"

namespace {

using namespace rondo;
namespace fs = std::filesystem;

constexpr int rounds = 5;
constexpr int scene_count = 30;

// What a small C++ program costs with no engine at all.
constexpr std::string_view bare_is = "eight lines with std::string and std::vector, built by GCC at -Og";
constexpr std::string_view bare_program = R"(#include <cmath>
#include <cstdio>
#include <string>
#include <vector>
int main(int argc, char** argv) {
    const std::vector<std::string> words(argv, argv + argc);
    std::printf("%f\n", std::sqrt(words.size()));
}
)";

// A scene with entities, events, a timer and a tween. {0} is its number, {1} an edit, and {2} what follows it.
constexpr std::string_view scene_header = R"(#pragma once
#include <rondo/sim.hpp>
using namespace rondo;
struct Walker{0} {{
    Body body;
    int health = 3;
    void update(Tick& t) {{ body.move(t); }}
    void draw(Canvas& c) const {{ c.sprite("ship", body.at(c)); }}
}};
struct Alarm{0} {{ int count = 0; }};
struct Scene{0} {{
    {1}
    Entities<Walker{0}> entities;
    Events<Alarm{0}> events;
    std::vector<Vec2> marks;
    std::string name = "Scene {0}";
    Timer reload;
    Tween<float> bump{{1}};
    void on(Tick& t, Alarm{0} alarm);
    void update(Tick& t);
    void draw(Canvas& c) const;
}};
{2}
)";

// It pushes the scenes {1} and {2}. {3} comes before each function.
constexpr std::string_view scene_source = R"(#include "scene{0}.hpp"
#include "scene{1}.hpp"
#include "scene{2}.hpp"
{3}void Scene{0}::on(Tick& t, Alarm{0} alarm) {{
    entities.add(Walker{0}{{{{.pos = t.rng.point_in(t.view)}}, alarm.count}});
}}
{3}void Scene{0}::update(Tick& t) {{
    if (reload.done(t)) reload = t.after(1_s), events.send(t, Alarm{0}{{2}});
    if (t.input.pressed("fire")) t.push(Scene{1}{{}});
    if (t.input.pressed("confirm")) t.push(Scene{2}{{}});
    if (t.input.pressed("back")) t.pop();
}}
{3}void Scene{0}::draw(Canvas& c) const {{ c.text({{8, 8}}, "{{}}: {{}}", name, marks.size()); }}
)";

// A project from `rondo new`, that goes with this object.
class Project {
public:
    Project() = default;
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;
    ~Project() {
        std::error_code ignored;
        fs::remove_all(root_, ignored);
    }

    double create() { return seconds_of({"new", root_}) + run(); }
    double run() { return seconds_of({"run", root_, "--", "--headless", "--ticks", "1"}); }

    double build_bare_program() {
        save("../bare.cpp", bare_program);
        return seconds_of({"exec", "g++", "-std=c++23", "-Og", "-g1", root_ / "bare.cpp", "-o", root_ / "bare"});
    }

    void save(const std::string& name, std::string_view text) {
        if (auto written = platform::write_file(root_ / "src" / name, bytes_of(text)); !written)
            exit_with(written.error());
    }

    void add_field_before(std::string_view field, int round) {
        const auto file = platform::read_file(root_ / "src/main.cpp", 1 << 20);
        if (!file) exit_with(file.error());
        std::string text(text_of(*file));
        save("main.cpp", text.insert(text.find(field), format_text("int added{} = 0;\n", round)));
    }

    void copy_whole_game() {
        fs::copy_file(GAME_DIR "/main.cpp", root_ / "src/main.cpp", fs::copy_options::overwrite_existing);
        fs::copy(GAME_DIR "/assets", root_ / "assets");
    }

    void save_scene_header(int n, bool split, std::string_view edit) {
        const std::string apart = split ? format_text("extern template struct rondo::CompiledScene<Scene{}>;", n) : "";
        save(format_text("scene{}.hpp", n), format_text(scene_header, n, edit, apart));
    }

    /// `split` compiles each scene in its own file. Else all are compiled with main.
    void generate_scenes(bool split) {
        fs::remove_all(root_ / "src");
        std::string includes = "#include <rondo/rondo.hpp>\n";
        std::string list;
        for (int n = 0; n < scene_count; ++n) {
            save_scene_header(n, split, "");
            std::string source =
                format_text(scene_source, n, (n + 1) % scene_count, (n + 7) % scene_count, split ? "" : "inline ");
            if (split) source += format_text("template struct rondo::CompiledScene<Scene{}>;\n", n);
            save(format_text("scene{}.{}", n, split ? "cpp" : "inl"), source);
            includes += format_text("#include \"scene{}.{}\"\n", n, split ? "hpp" : "inl");
            list += format_text("{}Scene{}", n > 0 ? ", " : "", n);
        }
        save("main.cpp",
             format_text("{}int main(int argc, char** argv) {{ return run<{}>(argc, argv); }}\n", includes, list));
    }

private:
    // Of all the processes that have been waited for, and of theirs.
    static double children_seconds() {
        rusage used{};
        getrusage(RUSAGE_CHILDREN, &used);
        return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
               static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
    }

    static double seconds_of(std::vector<std::string> words) {
        const char* other = std::getenv("RONDO_COMMAND");
        words.insert(words.begin(), other != nullptr ? other : RONDO);
        const double start = children_seconds();
        auto child = platform::ChildProcess::start(words, {.output = platform::ChildOutput::log});
        if (!child || child->wait() != 0) exit_with({"the build failed, so there is no figure"});
        return children_seconds() - start;
    }

    fs::path root_ = fs::temp_directory_path() / format_text("rondo-rebuild-{}", getpid());
};

}  // namespace

int main(int argc, char** argv) {
    const bench::Report report(argc, argv, {"first", "one_file", "game", "scenes", "scenes_joined"});
    Project project;
    const double first = project.create();
    if (report.wants("first"))
        report.print("first", "s", {{"rondo", first}, {"bare", project.build_bare_program(), bare_is}});

    const auto time_edits = [&](std::string_view name, const auto& edit) {
        std::vector<double> ours;
        std::vector<double> bare;
        for (int round = 0; round < rounds; ++round) {
            edit(round);
            ours.push_back(project.run());
            bare.push_back(project.build_bare_program());
        }
        report.print(name, "s", {{"rondo", bench::median(ours)}, {"bare", bench::median(bare), bare_is}});
    };
    if (report.wants("one_file"))
        time_edits("one_file", [&](int round) { project.add_field_before("int score", round); });
    if (report.wants("game")) {
        project.copy_whole_game();
        project.run();
        time_edits("game", [&](int round) { project.add_field_before("int combo", round); });
    }
    for (const bool split : {true, false}) {
        const std::string_view name = split ? "scenes" : "scenes_joined";
        if (!report.wants(name)) continue;
        project.generate_scenes(split);
        project.run();
        time_edits(name,
                   [&](int round) { project.save_scene_header(12, split, format_text("int added{} = 0;", round)); });
    }
}
