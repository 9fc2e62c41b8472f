#include <algorithm>
#include <map>
#include <set>

#include "project/tree.hpp"
#include "support/print.hpp"
#include "support/shell.hpp"

namespace {

using rondo::format_text;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// The table in docs/architecture.md. `app` may include any folder.
const std::map<std::string, std::set<std::string>> may_include{
    {"base", {}},
    {"state", {"base"}},
    {"frame", {"base", "state"}},
    {"platform", {"base", "frame"}},
    {"link", {"base", "platform"}},
    {"pak", {"base", "state"}},
    {"text", {"base", "frame", "pak"}},
    {"assets", {"base", "state", "frame", "pak", "text"}},
    {"audio", {"base", "frame", "assets", "platform"}},
    {"render", {"base", "frame", "pak", "assets", "platform"}},
    {"physics", {"base"}},
    {"shared", {"base", "state", "frame", "assets"}},
    {"draw", {"base", "frame", "pak", "text", "assets", "shared"}},
    {"scene", {"base", "state", "frame", "text", "assets", "shared", "draw"}},
    {"world", {"base", "state", "frame", "text", "assets", "shared", "scene"}},
    {"run", {"state", "world"}},
    {"replay", {"base", "state", "frame", "pak", "draw", "scene", "world", "run"}},
    {"store", {"base", "state", "frame", "platform", "shared", "world", "replay"}},
    {"seat", {"base", "state", "frame", "scene", "world", "run", "replay", "store"}},
    {"net", {"base", "state", "frame", "link", "pak", "shared", "scene", "world", "run", "seat"}},
    {"kit", {"base", "state", "frame", "pak", "text", "assets", "physics", "draw", "scene"}},
    {"devtools", {"base", "state", "frame", "assets", "physics", "draw", "world"}},
};

// The places that may include each library of the outside world.
const std::multimap<std::string, std::string> library_homes{{"SDL3", "platform/sdl/"},
                                                            {"SDL3", "platform/posix/"},
                                                            {"vulkan", "render/vulkan/"},
                                                            {"GLES3", "render/gles/"},
                                                            {"vorbis", "audio/"},
                                                            {"png.h", "render/"},
                                                            {"hb.h", "text/shaping/"},
                                                            {"hb-ot.h", "text/shaping/"},
                                                            {"SheenBidi", "text/shaping/"},
                                                            {"linebreak.h", "text/shaping/"},
                                                            {"graphemebreak.h", "text/shaping/"},
                                                            {"CLI", "devtools/"},
                                                            {"mbedtls", "link/desktop/"},
                                                            {"sodium.h", "link/sodium/"},
                                                            {"imgui.h", "devtools/inspector/panels/"},
                                                            {"imgui_internal.h", "devtools/inspector/panels/"}};

// What each include of a file names, with its opening quote or bracket.
std::vector<std::string> includes_of(const std::string& path) {
    std::vector<std::string> found;
    for (std::string line : test::lines_of(test::content_of(path))) {
        std::erase(line, ' ');
        if (line.starts_with("#include")) found.push_back(line.substr(8, line.find_first_of("\">", 9) - 8));
    }
    return found;
}

std::string first_folder(std::string_view path) { return std::string(path.substr(0, path.find('/'))); }

std::vector<std::string> wrong_arrows(const std::string& engine) {
    std::vector<std::string> wrong;
    for (const std::string& file : test::files_in(engine, ".", {".hpp", ".cpp"})) {
        const std::string layer = first_folder(file);
        const bool conductor = layer == "app" || layer == file;  // the umbrella headers stand beside the folders
        if (!conductor && !may_include.contains(layer)) wrong.push_back(file + " is in no layer");
        for (const std::string& include : includes_of(format_text("{}/{}", engine, file))) {
            // A quoted path could lead anywhere; a bare name is in the same folder, or is generated for it.
            bool allowed = !(include.starts_with('"') && include.contains('/')) && !include.contains("..");
            if (const auto [home, end] = library_homes.equal_range(first_folder(include.substr(1))); home != end) {
                allowed =
                    allowed && std::any_of(home, end, [&](const auto& one) { return file.starts_with(one.second); });
            } else if (include.starts_with("<rondo/") && may_include.contains(layer)) {
                const std::string target = first_folder(include.substr(7));
                allowed = allowed && (target == layer || may_include.at(layer).contains(target));
            }
            if (!allowed) wrong.push_back(format_text("{} includes {}", file, include.substr(1)));
        }
    }
    return wrong;
}

TEST(Layers, EachFolderIncludesOnlyThoseBeneathIt) {
    const std::string engine = SOURCE_DIR "/engine/rondo";
    ASSERT_GT(test::files_in(engine, ".", {".hpp"}).size(), 50U);
    EXPECT_THAT(wrong_arrows(engine), IsEmpty());
}

TEST(Layers, TheCheckCatchesEachKindOfWrongArrow) {
    const test::TempDir engine;
    engine.write("physics/a.cpp", "#include <rondo/base/containers/id.hpp>\n#  include <rondo/scene/tick.hpp>\n");
    engine.write("scene/b.hpp",
                 "#include \"../render/renderer.hpp\"\n#include <SDL3/SDL.h>\n#include <rondo/sim.hpp>\n");
    engine.write("utils/c.hpp", "");
    EXPECT_THAT(
        wrong_arrows(engine.path()),
        testing::UnorderedElementsAre("physics/a.cpp includes rondo/scene/tick.hpp",
                                      "scene/b.hpp includes ../render/renderer.hpp", "scene/b.hpp includes SDL3/SDL.h",
                                      "scene/b.hpp includes rondo/sim.hpp", "utils/c.hpp is in no layer"));
}

TEST(Layers, GamesAndExamplesUseOnlyThePublicApi) {
    for (const char* folder : {"games", "examples"}) {
        for (const std::string& file : test::files_in(SOURCE_DIR, folder, {".hpp", ".cpp"})) {
            const std::string path = SOURCE_DIR "/" + file;
            EXPECT_FALSE(test::content_of(path).contains("detail::")) << file;
            for (const std::string& include : includes_of(path)) {
                if (!include.starts_with("<rondo/")) continue;
                EXPECT_THAT(include, testing::AnyOf("<rondo/sim.hpp", "<rondo/rondo.hpp", "<rondo/dialogue.hpp"))
                    << file;
            }
        }
    }
}

TEST(Layers, TheEngineNamesNoGame) {
    for (const std::string& file : test::files_in(SOURCE_DIR, "engine", {".hpp", ".cpp", ".txt"})) {
        EXPECT_FALSE(test::content_of(SOURCE_DIR "/" + file).contains("Arena")) << file;
    }
}

TEST(Layers, TheSimLinksAndRunsWithoutAWindowGpuOrAudioLibrary) {
    EXPECT_EQ(test::run({SIM_ALONE}).out, "120\n");
    const std::string libraries = test::run({"ldd", SIM_ALONE}).out;
    EXPECT_THAT(libraries, HasSubstr("libc.so"));
    for (const char* name : {"libSDL", "libvulkan", "libEGL", "libGLES", "libvorbis", "libsndfile"}) {
        EXPECT_THAT(libraries, Not(HasSubstr(name)));
    }
}

}  // namespace
