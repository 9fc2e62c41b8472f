// How long the `rondo cook` command takes, start-up and all, and how soon a game shows its menu, and a saved sprite.
#include <chrono>
#include <filesystem>
#include <fstream>
#include <thread>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/base/parse.hpp>
#include <rondo/platform/headless/headless_platform.hpp>
#include <rondo/render/png.hpp>
#include <rondo/render/renderer.hpp>
#include <rondo/sim.hpp>

#include "arena/game.hpp"
#include "support/report.hpp"

namespace {

using namespace rondo;
namespace fs = std::filesystem;

constexpr int rounds = 5;
constexpr const char* japanese_font = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

template <class T>
T must(Expected<T> result) {
    if (!result) exit_with(result.error());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

double milliseconds_of(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

// A shaded, speckled blob of 16 to 64 pixels a side. No two are alike, so none shares another's texels.
render::Picture make_sprite(Rng& rng) {
    const int width = rng.integer(16, 64);
    render::Picture picture{{width, rng.integer(16, 64)}};
    const Color base = rgb(static_cast<std::uint32_t>(rng.integer(0, 0xFFFFFF)));
    for (int y = 0; y < picture.size.y; ++y) {
        for (int x = 0; x < picture.size.x; ++x) {
            const float out = (Vec2(Vec2i{2 * x + 1, 2 * y + 1}) / Vec2(picture.size) - Vec2{1, 1}).length();
            const float shade = std::floor(out * 6 + static_cast<float>(rng.integer(0, 1))) / 10;
            picture.pixels.push_back(out < 1 ? mix(base, colors::black, shade) : colors::clear);
        }
    }
    return picture;
}

// A folder of sprites, a hundred to a subfolder, that goes with this object.
class Project {
public:
    explicit Project(int sprites) : root_(fs::temp_directory_path() / format_text("rondo-{}-{}", getpid(), sprites)) {
        for (int i = 0; i < sprites; ++i) save(i);
    }
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;
    ~Project() {
        std::error_code ignored;
        fs::remove_all(root_, ignored);
    }

    void save(int number) {
        const fs::path folder = root_ / "assets" / format_text("{}", number / 100);
        fs::create_directories(folder);
        std::ofstream(folder / format_text("{}.png", number), std::ios::binary)
            << text_of(render::encode_png(make_sprite(rng_)));
    }

    // A whole font, and a table of 2,000 kanji in which the key "new" is one that none has been before.
    [[nodiscard]] std::string save_kanji(int round) const {
        const auto kanji = [](int number) {
            std::string text;
            detail::append_utf8(text, U'一' + static_cast<char32_t>(number));
            return text;
        };
        fs::create_directories(root_ / "assets");
        if (round == 0) fs::copy_file(japanese_font, root_ / "assets/japanese.ttc");
        std::ofstream table(root_ / "assets/strings.csv");
        table << "key,ja\nnew," << kanji(2000 + round) << '\n';
        for (int number = 0; number < 2000; ++number) table << "old" << number << ',' << kanji(number) << '\n';
        return kanji(2000 + round);
    }

    double cook_afresh() {
        fs::remove_all(root_ / "out");
        return cook();
    }

    double cook() {
        std::string words[] = {RONDO, "cook", root_ / "assets", "-o", root_ / "out/assets.pak", "--quiet"};
        std::vector<char*> arguments;
        for (std::string& word : words) arguments.push_back(word.data());
        arguments.push_back(nullptr);
        return milliseconds_of([&] {
            pid_t child = 0;
            int status = 1;
            if (posix_spawn(&child, RONDO, nullptr, nullptr, arguments.data(), environ) == 0)
                waitpid(child, &status, 0);
            if (status != 0) exit_with({"the cook failed, so there is no figure"});
        });
    }

    // Its pak, marked as a development build's is, so that a game keeps it cooked.
    std::string live_pak() {
        cook();
        std::ofstream(root_ / "out/assets.live") << RONDO << '\n' << (root_ / "assets").string() << '\n';
        return root_ / "out/assets.pak";
    }

private:
    fs::path root_;
    Rng rng_{1};
};

void time_cooks(const bench::Report& report) {
    Project small(1'000);
    Project large(10'000);
    std::vector<double> few;
    std::vector<double> many;
    std::vector<double> unchanged;
    std::vector<double> one_changed;
    // In turns, so that a busy moment on the machine costs all alike.
    for (int round = 0; round < rounds; ++round) {
        few.push_back(small.cook_afresh());
        many.push_back(large.cook_afresh());
        unchanged.push_back(large.cook());
        large.save(round);
        one_changed.push_back(large.cook());
    }
    const auto print = [&](std::string_view name, std::initializer_list<bench::Figure> figures) {
        if (report.wants(name)) report.print(name, "ms", figures);
    };
    print("cook_1k", {{"rondo", bench::median(few)}});
    print("cook_10k", {{"rondo", bench::median(many)}, {"ten_of_1k", 10 * bench::median(few)}});
    print("cook_unchanged", {{"rondo", bench::median(unchanged)}, {"full", bench::median(many)}});
    print("cook_one_changed", {{"rondo", bench::median(one_changed)}, {"full", bench::median(many)}});
}

struct Onlooker {
    int reloads = 0;

    void update(Tick& t) { reloads = t.assets.reloads(); }
};

// The worst time from `save` to the first tick that has what it saved, at 60 frames a second, and to the end of `show`.
double worst_reload(Project& project, const auto& save, const auto& show) {
    detail::DesktopEngine engine(std::make_unique<platform::HeadlessPlatform>(Vec2i{640, 360}, 1_s / 60), {}, {});
    must(engine.start(detail::list_scenes<Onlooker>(), project.live_pak()));
    const auto frame = [&] {
        must(engine.frame());
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    };
    double worst = 0;
    for (int round = 0; round < rounds; ++round) {
        for (int i = 0; i < 60 + round; ++i) frame();
        const auto save_and_wait = [&] {
            save(round);
            for (int i = 0; engine.game().template find<Onlooker>()->reloads == round; ++i) {
                if (i == 3600) exit_with({"the file never arrived, so there is no figure"});
                frame();
            }
            show(engine.game().assets());
        };
        worst = std::max(worst, milliseconds_of(save_and_wait));
    }
    return worst;
}

struct Sign {
    void draw(Canvas& c) const { c.text({}, phrase("new"), {.size = 64}); }
};

// Up to the pixels of a kanji that no string had before, read back.
double time_new_character() {
    if (!fs::exists(japanese_font)) exit_with({"new_character needs Debian's fonts-noto-cjk"});
    Project project(0);
    std::string kanji = project.save_kanji(0);
    const auto renderer = must(render::Renderer::create(nullptr, Art()));
    const auto show = [&](const Catalog& assets) {
        renderer->set_art(assets);
        DrawList list = Sim<Sign>({.assets = assets}).draw();
        RONDO_ASSERT(list.says(kanji) && !detail::drawing_of(list).glyphs.empty(), "the kanji is not on show");
        must(renderer->capture(list));
    };
    return worst_reload(project, [&](int round) { kanji = project.save_kanji(round + 1); }, show);
}

// Of one sprite among a thousand.
double time_reload() {
    Project project(1'000);
    return worst_reload(project, [&](int round) { project.save(round); }, [](const Catalog&) {});
}

// From a GPU device with no art on it to the menu's pixels, read back. It counts the opening of the pak, which a game
// does before it starts the GPU, and the building of the pipelines.
double time_menu() {
    const auto renderer = must(render::Renderer::create(nullptr, Art()));
    return milliseconds_of([&] {
        using namespace arena;
        Game game({.actions = actions(), .assets = must(open_assets(ARENA_PAK))});
        renderer->set_art(game.assets());
        game.tick();
        DrawList list = game.draw();
        RONDO_ASSERT(!list.texts().empty(), "the menu is not on show, so the figure would be wrong");
        must(renderer->capture(list));
    });
}

}  // namespace

int main(int argc, char** argv) {
    const bench::Report report(
        argc, argv,
        {"cook_1k", "cook_10k", "cook_unchanged", "cook_one_changed", "reload", "new_character", "to_menu"});
    for (const char* name : {"cook_1k", "cook_10k", "cook_unchanged", "cook_one_changed"}) {
        if (!report.wants(name)) continue;
        time_cooks(report);
        break;
    }
    if (report.wants("reload")) report.print("reload", "ms", {{"rondo", time_reload()}});
    if (report.wants("new_character")) report.print("new_character", "ms", {{"rondo", time_new_character()}});
    // Once, since a second time would find the driver's caches warm.
    if (report.wants("to_menu")) report.print("to_menu", "ms", {{"rondo", time_menu()}});
}
